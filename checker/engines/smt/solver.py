"""Runs z3 on SMT-LIB text, within a limit of counted work. Only this package imports z3."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import field
from enum import Enum
from fractions import Fraction
from functools import cached_property
from typing import Any

import z3

from checker.engines import clock
from checker.engines.smt.watchdog import check_within
from checker.logic.frozen import frozen

ROOT_DIGITS = 12

Tactics = tuple[str, ...]  # of z3's, applied in turn
SolverOptions = Mapping[str, bool | int]


class Status(Enum):
    SAT = "sat"
    UNSAT = "unsat"
    UNKNOWN = "unknown"


@frozen
class AlgebraicNumber:
    """An irrational number: a real root of a polynomial."""

    coefficients: tuple[int, ...]  # the constant term first
    position: int  # among the real roots, from 0 upwards
    near: Fraction  # within 10 ^ -ROOT_DIGITS


Solved = bool | Fraction | AlgebraicNumber


@frozen
class SolverAnswer:
    status: Status
    work: int = 0  # in z3's own repeatable units
    model: Mapping[str, Solved] = field(default_factory=dict)  # omits unconstrained constants


class Solver:
    """A z3 context of its own, so that answers do not depend on what the process did before.

    A context takes as long to make as ten small queries: keep one for all those of a problem.
    """

    def __init__(self) -> None:
        self._work = 0

    @cached_property
    def context(self) -> Any:
        return z3.Context()

    def open(
        self, tactics: Tactics, work: int, options: SolverOptions | None = None
    ) -> "Assertions":
        """With no tactics, z3's incremental solver. `work` limits each check."""
        if tactics:
            *steps, last = (z3.Tactic(name, self.context) for name in tactics)
            solver = (z3.Then(*steps, last) if steps else last).solver()
        else:
            solver = z3.SimpleSolver(ctx=self.context)
        for name, value in (options or {}).items():
            solver.set(name, value)
        solver.set(rlimit=work, ctrl_c=False)
        return Assertions(self, solver)

    def check(self, script: str, tactics: Tactics, work: int, seconds: float) -> SolverAnswer:
        """Decide a script's assertions. `work` is the limit, and CPU `seconds` the backstop."""
        if not _may_start(work, seconds):
            return SolverAnswer(Status.UNKNOWN)
        assertions = self.open(tactics, work)
        assertions.add(script)
        return assertions.answer(assertions.check(clock.now() + seconds))

    def prefer(self, script: str, wishes: Sequence[str], work: int, seconds: float) -> SolverAnswer:
        """Like `check`, but also make the propositions in `wishes` true, as far as they allow.

        While there is an unsatisfiable core, its last wish is dropped.
        """
        if not _may_start(work, seconds):
            return SolverAnswer(Status.UNKNOWN)
        assertions = self.open((), work)
        assertions.add(script)
        kept, deadline = list(dict.fromkeys(wishes)), clock.now() + seconds
        while (status := assertions.check(deadline, kept)) is Status.UNSAT:
            if not (clash := assertions.core()):
                break
            kept.remove(max(clash, key=wishes.index))
        return assertions.answer(status)

    def work_since(self, solver: Any) -> int:
        """The work done since this was last called. z3 keeps one running count for each context."""
        before = self._work
        with suppress(z3.Z3Exception):  # a count of zero is left out
            self._work = int(solver.statistics().get_key_value("rlimit count")) or before
        return self._work - before


class Assertions:
    """One of z3's solvers, and what it has been told."""

    def __init__(self, owner: Solver, solver: Any) -> None:
        self._owner, self._solver = owner, solver

    def add(self, script: str) -> None:
        self._solver.from_string(script)

    def push(self) -> None:
        self._solver.push()

    def pop(self) -> None:
        self._solver.pop()

    def check(self, deadline: float, assumed: Sequence[str] = ()) -> Status:
        """Whether the assertions can hold, with the `assumed` propositions true."""
        switches = (z3.Bool(name, self._owner.context) for name in assumed)
        return Status(str(check_within(deadline, self._solver, *switches)))

    def core(self) -> list[str]:
        """After `UNSAT`, the assumed propositions that the refutation needs."""
        return [switch.decl().name() for switch in self._solver.unsat_core()]

    def take_work(self) -> int:
        return self._owner.work_since(self._solver)

    def answer(self, status: Status) -> SolverAnswer:
        work = self.take_work()
        return SolverAnswer(
            status, work, _values(self._solver.model()) if status is Status.SAT else {}
        )


def _may_start(work: int, seconds: float) -> bool:
    if work > 0 and seconds <= 0:
        clock.note_timeout()
    return work > 0 and seconds > 0


def _values(model: Any) -> dict[str, Solved]:
    values: dict[str, Solved] = {}
    for constant in model.decls():
        if constant.arity():
            continue
        value = model.get_interp(constant)
        if isinstance(value, z3.BoolRef):
            values[constant.name()] = z3.is_true(value)
        elif isinstance(value, z3.BitVecNumRef):
            values[constant.name()] = Fraction(value.as_signed_long())
        elif isinstance(value, z3.IntNumRef | z3.RatNumRef):
            values[constant.name()] = Fraction(value.as_string())
        elif isinstance(value, z3.AlgebraicNumRef):
            coefficients = tuple(int(part.as_string()) for part in value.poly())
            near = Fraction(value.approx(ROOT_DIGITS).as_string())
            values[constant.name()] = AlgebraicNumber(coefficients, value.index() - 1, near)
    return values
