"""Cuts the reals or the integers into pieces, on each of which a function has one formula."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from flint import fmpq

from checker.engines.evaluate.analysis.formulas import INFINITE, NeedsPeriod, Variable
from checker.engines.evaluate.analysis.zeros import next_zero
from checker.engines.evaluate.limits import Undecided, running
from checker.engines.evaluate.numbers import Value, floor, plain
from checker.engines.evaluate.sweep import Test
from checker.engines.evaluate.unknowns import known, some
from checker.logic.frozen import frozen
from checker.logic.types import INTEGRAL, Type, is_signed

MAX_PIECES = 12
MAX_PERIOD = 12
MAX_HEAD = 2500  # terms of a sequence before its formula holds
_RETRIES = 4

Function = Callable[[Value], Value]
X = TypeVar("X")


def run(function: Function, point: Value) -> Value:
    """Run a function at a symbolic point. The meter's flag lets a sum inside have a symbolic
    length.
    """
    meter = running()
    meter.limits += 1
    try:
        return known(function(point))
    finally:
        meter.limits -= 1


@frozen
class Stretch:
    """The points `start ± u` for u strictly between 0 and the length, which may be `INFINITE`."""

    start: Value
    variable: Variable
    value: Value
    length: Value


def stretches(
    function: Function, start: Value, direction: int, length: Value = INFINITE
) -> Iterator[Stretch]:
    for _ in range(MAX_PIECES):
        variable = Variable(is_far=False)
        value = run(function, start + direction * variable.u)
        reach = extent(variable, length)
        yield Stretch(start, variable, value, reach)
        if reach is length:
            return
        start += direction * reach
        length = length if length is INFINITE else length - reach
    raise Undecided("a function has too many pieces")


def extent(variable: Variable, most: Value) -> Value:
    """How far u can grow, up to `most`, before a recorded comparison changes.

    The conditions are taken in order. Each is a valid formula only as far as the earlier ones hold,
    so its zero is looked for only up to there.
    """
    for condition in list(variable.conditions.values()):
        zero = next_zero(condition, variable, 0, most)
        most = most if zero is None else zero
    return most


def with_period(task: Callable[[Variable, int], X]) -> X:
    """Run `task(u, period)` for a large integer u, with a longer period each time that it needs
    one.
    """
    period = 1
    while period <= MAX_PERIOD:
        variable = Variable(is_far=True, is_integer=True)
        try:
            return task(variable, period)
        except NeedsPeriod as need:
            if need.variable is not variable:
                raise
            period *= need.period
    raise Undecided(f"a sequence has a period above the limit of {MAX_PERIOD}")


@frozen
class Tail:
    """A sequence at large indices: `values[r]` is its formula at `period * u + r`."""

    variable: Variable
    values: list[Value]

    @property
    def period(self) -> int:
        return len(self.values)

    def start(self) -> int:
        """A positive integer such that the formulas are valid for all `u > start - 1/2`."""
        start = 1
        for condition in list(self.variable.conditions.values()):
            retries = _RETRIES
            while True:
                try:
                    zero = next_zero(condition, self.variable, start - fmpq(1, 2), INFINITE)
                except Undecided:
                    if not retries:
                        raise
                    start, retries = 3 * start + 1, retries - 1
                    continue
                if zero is None:
                    break
                start = plain(floor(zero + fmpq(1, 2))) + 1
                if start * self.period > MAX_HEAD:
                    raise Undecided("a sequence keeps one formula only from a far point on")
        return start


def tail_of(sequence: Function) -> Tail:
    def task(variable: Variable, period: int) -> Tail:
        return Tail(variable, [run(sequence, period * variable.u + r) for r in range(period)])

    return with_period(task)


def has_witness(type_: Type, test: Test) -> bool:
    """Whether some number passes a test that is not polynomial. The type is ℕ, ℤ, ℝ or ℝ≥0."""
    search = _among_integers if type_ in INTEGRAL else _among_reals
    return some(partial(search, test), (1, -1) if is_signed(type_) else (1,))


def _among_integers(test: Test, direction: int) -> bool:
    tail = tail_of(lambda n: test(direction * n))
    if any(tail.values):
        return True
    return some(lambda n: test(direction * n), range(tail.start() * tail.period))


class _Found(Exception):
    """Ends the search at a witness, before the costly step of finding where its piece ends."""


def _among_reals(test: Test, direction: int) -> bool:
    def fails(point: Value) -> bool:
        if test(point):
            raise _Found
        return False

    try:
        for stretch in stretches(fails, 0, direction):
            fails(stretch.start)
    except _Found:
        return True
    return False
