"""Runs z3 on SMT-LIB text, which costs far less than building terms through its Python API."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from functools import cached_property
from typing import Any

import z3

from checker.engines import clock
from checker.engines.smt.watchdog import check_within

ROOT_DIGITS = 12

Tactics = tuple[str, ...]  # of z3's, applied in turn


class Status(Enum):
    SAT = "sat"
    UNSAT = "unsat"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Root:
    """An irrational number: a real root of a polynomial."""

    coefficients: tuple[int, ...]  # the constant term first
    position: int  # among the real roots, from 0 upwards
    near: Fraction  # within 10 ^ -ROOT_DIGITS


Solved = bool | Fraction | Root


@dataclass(frozen=True)
class Answer:
    status: Status
    work: int = 0  # in z3's own repeatable units
    model: Mapping[str, Solved] = field(default_factory=dict)  # less the constants left free


class Context:
    """A z3 context of its own, so that answers do not depend on what the process did before.

    A context takes as long to make as ten small queries: keep one for all those of a problem.
    Scripts must not use `define-fun`, which z3 keeps in the context and puts in later models.
    """

    def __init__(self) -> None:
        self._work = 0

    @cached_property
    def context(self) -> Any:
        return z3.Context()

    def take_work(self, solver: Any) -> int:
        """The work done in the context since this was last asked, in z3's units."""
        before = self._work
        with suppress(z3.Z3Exception):  # a count of zero is left out
            self._work = int(solver.statistics().get_key_value("rlimit count")) or before
        return self._work - before


class Solver(Context):
    """Decides whole scripts, and reads their models."""

    def check(self, script: str, tactics: Tactics, work: int, seconds: float) -> Answer:
        """Decide a script's assertions. `work` is the limit, and CPU `seconds` the backstop."""
        if not _may_start(work, seconds):
            return Answer(Status.UNKNOWN)
        *steps, last = (z3.Tactic(name, self.context) for name in tactics)
        solver = (z3.Then(*steps, last) if steps else last).solver()
        _load(solver, script, work)
        return self._answer(solver, check_within(clock.now() + seconds, solver))

    def prefer(self, script: str, wishes: Sequence[str], work: int, seconds: float) -> Answer:
        """Like `check`, with some propositions true unless they clash. Later ones yield first."""
        if not _may_start(work, seconds):
            return Answer(Status.UNKNOWN)
        solver = z3.SimpleSolver(ctx=self.context)
        _load(solver, script, work)
        kept = {wish: z3.Bool(wish, self.context) for wish in wishes}
        deadline = clock.now() + seconds
        while (result := check_within(deadline, solver, *kept.values())) == z3.unsat:
            clash = [wish.decl().name() for wish in solver.unsat_core()]
            if not clash:
                break
            del kept[max(clash, key=wishes.index)]
        return self._answer(solver, result)

    def _answer(self, solver: Any, result: Any) -> Answer:
        status, work = Status(str(result)), self.take_work(solver)
        model = _values(solver.model()) if status is Status.SAT else {}
        return Answer(status, work, model)


def _may_start(work: int, seconds: float) -> bool:
    if work > 0 and seconds <= 0:
        clock.note_timeout()
    return work > 0 and seconds > 0


def _load(solver: Any, script: str, work: int) -> None:
    solver.set(rlimit=work, ctrl_c=False)
    solver.from_string(script)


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
            values[constant.name()] = Root(coefficients, value.index() - 1, near)
    return values
