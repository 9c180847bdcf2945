"""Compares the terms of a proved statement with their normal forms, at a few instances.

The prover reasons about normal forms only, so a fault in normalising would let it prove another
statement than the one given. Truth values alone would hide most such faults: if `x * x⁻¹` became
1, then `x * x⁻¹ ≤ 1` would still be true at every `x`. So the two sides of each relation are
compared as numbers too, and at `x = 0` the evaluator gives 0 where the normal form gives 1.

Instances come from search's generator, with a fixed seed and counted work. Each is used as it was
drawn, which gives zeros, ties and infinite masses, and again once it is mended to meet the
hypotheses.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from flint import fmpq

from checker.engines.evaluate.conditionals import POLICIES
from checker.engines.evaluate.limits import Exhausted, Meter, Undecided
from checker.engines.evaluate.numbers import INFINITY, Value
from checker.engines.lowering import Problem
from checker.engines.search.numeric.generate import Generator
from checker.engines.search.numeric.repair import Repair
from checker.engines.search.numeric.space import Space
from checker.engines.symbolic.crosscheck.values import FormEvaluator
from checker.engines.symbolic.translate.problems import EmptinessCase
from checker.logic.terms import Term
from checker.logic.types import NAT, TypeVar
from checker.printing.lean import show

DRAWS = 32
WORK = 15_000  # after which no more instances are drawn, unless too few have been compared
LEAST_COMPARED = 3  # in the case where every type has a point; any other case gets one
MAX_WORK = 40_000
WORK_TO_MEND = 2_000
MAX_BITS = 2**12
REACH = 12
SIZES = (2, 1, 2, 3)
MAX_SHOWN = 200  # nodes of a term
_CLOSE = fmpq(1, 2**100)

_NO_VALUE = (Undecided, Exhausted, RecursionError)


class Mismatch(Exception):
    """The prover has misread a statement. The message says where."""


@dataclass
class Tally:
    """How much was compared, counting only what had a value on both sides."""

    values: int = 0
    goals: int = 0  # instances at which the goal was among them
    meeting: int = 0  # instances that meet the hypotheses


def compare(problem: Problem, cases: Sequence[EmptinessCase]) -> Tally:
    """Raises `Mismatch` if a normal form certainly has another value than its term."""
    tally, meter = Tally(), Meter()
    meter.max_bits = MAX_BITS
    for case in meter.within(cases, 2 * MAX_WORK):
        with suppress(RecursionError):
            _Comparison(problem, case, meter, tally).run()
    return tally


def agree(one: Value, other: Value) -> bool:
    """Two ways of writing one irrational number may be too close to tell from each other."""
    if one is INFINITY or other is INFINITY:
        return one is other
    try:
        return bool(one == other)
    except Undecided:
        return bool(-_CLOSE < one - other < _CLOSE)


class _Comparison:
    def __init__(self, problem: Problem, case: EmptinessCase, meter: Meter, tally: Tally) -> None:
        self.case, self.meter, self.tally, self.random = case, meter, tally, Random(0)
        opened = replace(problem, variables=case.variables, premises=case.premises, goal=case.goal)
        self.space = Space(opened, meter)
        self.machine = self.space.machine
        meter.reach = REACH
        self.machine.choose_rows(POLICIES[0])  # a normal form is right for any admissible posterior
        self.drawing = Generator(self.space, self.random, max(SIZES), is_deep=False)
        self.repair = Repair(self.space, self.drawing, self.random)
        self.readings, self.assumed = case.readings(), case.assumed()

    def run(self) -> None:
        start, compared = self.meter.spent, 0
        seen: set[str] = set()
        for attempt in self.meter.within(range(DRAWS), MAX_WORK):
            for _ in self._instances(attempt):
                self.meter.allow(MAX_WORK)
                with suppress(*_NO_VALUE):
                    if (text := self.space.fingerprint()) not in seen:
                        seen.add(text)
                        compared += self._compare()
            is_spent = compared >= LEAST_COMPARED and self.meter.spent - start > WORK
            if is_spent or (compared and self.case.empty):
                return

    @property
    def types(self) -> Sequence[TypeVar]:
        return self.space.problem.types

    def _instances(self, attempt: int) -> Iterator[None]:
        """Put an instance in the machine, and then one near it that may meet the hypotheses."""
        self.meter.allow(MAX_WORK)
        with suppress(*_NO_VALUE):
            if self._draw(attempt):
                yield
                self.meter.allow(WORK_TO_MEND)
                if not self.case.empty and self.repair.meet_conditions():
                    yield

    def _draw(self, attempt: int) -> bool:
        for index, type_ in enumerate(self.types):
            size = SIZES[(attempt + index * (attempt // 2)) % len(SIZES)]
            self.machine.set(type_, 0 if type_ in self.case.empty else size)
        for var in self.space.dimensions:
            if var.type == NAT:
                self.machine.set(var, self.random.choice((0, *SIZES)))
            elif not self.drawing.draw(var, self.random.randrange(3)):
                return False
        return self.drawing.fill(is_plain=attempt % 2 == 0)

    def _compare(self) -> bool:
        """False if the instance is outside the ranges under which the forms were made."""
        space, tally = self.space, self.tally
        meets = all(space.truth(premise.formula) for premise in self.case.premises)
        for claim in self.assumed:
            truth = space.truth(claim)
            if meets and truth is False:
                raise self._mismatch(f"It assumed {_shown(claim)}, which is false")
            if not truth:
                return False
        tally.meeting += meets
        model = FormEvaluator(self.machine, self.case.reader.meanings)
        for index, (term, form) in enumerate(self.readings):
            if not model.has_values_for(term):
                continue
            with suppress(Undecided):
                expected, found = self.machine.value(term), model.value(form)
                if not agree(expected, found):
                    raise self._mismatch(
                        f"The value of {_shown(term)} is {expected}, and that of its normal form"
                        f" is {found}"
                    )
                tally.values += 1
                tally.goals += index == 0
        return True

    def _mismatch(self, finding: str) -> Mismatch:
        given = [f"|{type_.name}| = {self.machine.get(type_)}" for type_ in self.types]
        given += [f"{var.name} = {self.machine.get(var)}" for var in self.case.variables]
        return Mismatch(f"{finding}{' at ' if given else ''}{', '.join(given)}.")


def _shown(term: Term) -> str:
    return f"`{show(term)}`" if term.size <= MAX_SHOWN else "a part of the statement"
