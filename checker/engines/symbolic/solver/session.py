"""z3, for the length of one proof. Its work is paid for in the proof's own fuel."""

from collections.abc import Sequence

from checker.engines.smt.solver import Assertions, Solver, Status
from checker.engines.symbolic.normal.forms import Formula
from checker.engines.symbolic.solver.writer import Writer
from checker.engines.symbolic.work import current, spend
from checker.logic.frozen import frozen


@frozen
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


class SolverSession:
    """Every question goes through `run`, which charges for it."""

    def __init__(self) -> None:
        self._solver = Solver()

    def decide(self, formulas: Sequence[Formula], method: Method) -> Status:
        writer = Writer(linear=method.linear, integers=method.integers)
        for formula in formulas:
            writer.add(formula)
        assertions = self.open(method)
        assertions.add(writer.script.take())
        spend(60 + 2 * len(formulas))
        return self.run(assertions, method)

    def core(self, formulas: Sequence[Formula], method: Method) -> list[int] | None:
        """The positions of those formulas that a refutation needs, if z3 can tell."""
        writer = Writer(linear=method.linear, integers=method.integers)
        texts = {f"t{n}": writer.text(formula) for n, formula in enumerate(formulas)}
        for switch, text in texts.items():
            writer.script.declare(switch, "Bool")
            writer.script.require(f"(=> {switch} {text})")
        assertions = self.open(method, unsat_core=True)
        assertions.add(writer.script.take())
        if self.run(assertions, method, list(texts)) is not Status.UNSAT:
            return None
        return sorted(int(switch[1:]) for switch in assertions.core())

    def run(self, assertions: Assertions, method: Method, assumed: Sequence[str] = ()) -> Status:
        status = assertions.check(current().budget.deadline, assumed)
        spend(10 + assertions.take_work() / method.rate)
        return status

    def open(self, method: Method, **options: int) -> Assertions:
        if method is REAL_FIELD:
            return self._solver.open(("qfnra-nlsat",), method.limit, options)
        options["arith.nl.nra"] = False  # its work is not counted
        if method is LINEAR:  # the newer solver can spend minutes in retracting whole-number facts
            options["arith.solver"] = 2
        return self._solver.open((), method.limit, options)
