"""z3, for the length of one proof. Its work is paid for in the proof's own fuel."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import z3

from checker.engines.smt.solver import Context, Status
from checker.engines.smt.watchdog import check_within
from checker.engines.symbolic.normal.forms import Formula
from checker.engines.symbolic.solver.script import Script
from checker.engines.symbolic.work import current, spend


@dataclass(frozen=True)
class Method:
    """An arithmetic, with z3's work limit for it and how much of that work is a unit of fuel."""

    name: str
    linear: bool
    integers: bool
    limit: int
    rate: int


LINEAR = Method("linear arithmetic", True, True, 200_000, 60)
WHOLE = Method("whole-number arithmetic", True, True, 20_000, 20)
PRODUCTS = Method("nonlinear arithmetic", False, True, 20_000, 8)
REAL_FIELD = Method("real algebra", False, False, 60_000, 30)


class Session(Context):
    """Every question goes through `run`, which charges for it."""

    def decide(self, formulas: Sequence[Formula], method: Method) -> Status:
        script = Script(linear=method.linear, integers=method.integers)
        for formula in formulas:
            script.add(formula)
        solver = self.solver(method)
        solver.from_string(script.take())
        spend(60 + 2 * len(formulas))
        return self.run(solver, method)

    def core(self, formulas: Sequence[Formula], method: Method) -> list[int] | None:
        """The positions of those formulas that a refutation needs, if z3 can tell."""
        script = Script(linear=method.linear, integers=method.integers)
        tracked = [
            f"(declare-const t{n} Bool)(assert (=> t{n} {script.text(f)}))"
            for n, f in enumerate(formulas)
        ]
        solver = self.solver(method)
        solver.set(unsat_core=True)
        solver.from_string("\n".join((script.take(), *tracked)))
        switches = [z3.Bool(f"t{n}", self.context) for n in range(len(formulas))]
        if self.run(solver, method, *switches) is not Status.UNSAT:
            return None
        return sorted(int(switch.decl().name()[1:]) for switch in solver.unsat_core())

    def run(self, solver: Any, method: Method, *assumptions: Any) -> Status:
        status = Status(str(check_within(current().budget.deadline, solver, *assumptions)))
        spend(10 + self.take_work(solver) / method.rate)
        return status

    def solver(self, method: Method) -> Any:
        if method is REAL_FIELD:
            solver = z3.Tactic("qfnra-nlsat", self.context).solver()
        else:
            solver = z3.SimpleSolver(ctx=self.context)
            solver.set("arith.nl.nra", False)  # its work is not counted
        if method is LINEAR:  # the newer solver can spend minutes in retracting whole-number facts
            solver.set("arith.solver", 2)
        solver.set(rlimit=method.limit, ctrl_c=False)
        return solver
