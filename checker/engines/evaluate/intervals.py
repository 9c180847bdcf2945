"""Interval arithmetic, with exact rational bounds, for `boxes`.

A test that is decided at an interval has that truth value at every number in it. So `x * y = 100`
is false for all `x ≥ 11` and `y ≥ 10`, with no need to try any.
"""

import sys
from collections.abc import Callable

from flint import fmpq

from checker.engines.evaluate.limits import Undecided, charge
from checker.engines.evaluate.numbers import (
    RATIONAL,
    Symbolic,
    Value,
    bits,
    floor,
    inverse,
    rational,
)
from checker.engines.evaluate.reals import Real

Bound = Value  # a rational, or None where there is none

MAX_BITS = 4096  # of a bound
MAX_EXPONENT = 256
_GRID = 2**20  # an irrational number is enclosed between two multiples of one over this
_OBSTACLE = "the bounds of a number do not decide a comparison"


class Interval(Symbolic):
    """An unknown number with `low ≤ x ≤ high`.

    One object is one number, so `x * x ≥ 0` and `x = x` are decided. Arithmetic with any other kind
    of varying number, such as a swept one, is undecided.
    """

    __slots__ = ("high", "low")
    rank = sys.maxsize - 1

    def __init__(self, low: Bound, high: Bound) -> None:
        self.low, self.high = low, high

    def plus(self, other: Value) -> Value:
        low, high = _bounds(other)
        return between(
            None if low is None or self.low is None else low + self.low,
            None if high is None or self.high is None else high + self.high,
        )

    def times(self, other: Value) -> Value:
        ends, falls, rises = [], False, False  # the last two: whether it is unbounded below, above
        for left, side in zip((self.low, self.high), (-1, 1), strict=True):
            for right, other_side in zip(_bounds(other), (-1, 1), strict=True):
                if left is not None and right is not None:
                    ends.append(left * right)
                    continue
                sign = (side if left is None else left) * (other_side if right is None else right)
                falls, rises = falls or sign < 0, rises or sign > 0
                ends += [] if sign else [0]
        low = None if falls else min(ends)
        if other is self and (low is None or low < 0):
            low = 0
        return between(low, None if rises else max(ends))

    def signs(self, other: Value) -> tuple[int, int]:
        if other is self:
            return 0, 0
        low, high = _bounds(other)
        return _compared(self.low, high, -1), _compared(self.high, low, 1)

    def inverse(self) -> Value:
        """The caller has decided `self ≠ 0`, so both bounds are on one side of 0."""
        ends = [0 if each is None else inverse(each) for each in (self.high, self.low)]
        return between(*ends)

    def floor(self) -> Value:
        return _mapped(floor, self)

    def obstacle(self) -> str:
        return _OBSTACLE


def between(low: Bound, high: Bound) -> Value:
    """An interval, or just the number if its bounds are equal."""
    charge(3)
    if any(each is not None and bits(each) > MAX_BITS for each in (low, high)):
        raise Undecided(_OBSTACLE)
    return rational(low) if low is not None and low == high else Interval(low, high)


def involved(*operands: Value) -> bool:
    return any(type(each) is Interval for each in operands)


def truncated(left: Value, right: Value) -> Value:
    """Subtraction that stops at 0, as in ℕ."""
    low, high = _bounds(left - right)
    return between(0 if low is None else max(low, 0), None if high is None else max(high, 0))


def remainder(left: Value, right: Value) -> Value:
    """Of integers, with a divisor that is not 0."""
    (low, high), (least, most) = _bounds(left), _bounds(right if right > 0 else -right)
    if low is not None and high is not None and low >= 0 and high < least:
        return left
    return between(0, None if most is None else most - 1)


def power(base: Value, exponent: Value, exactly: Callable[[Value, Value], Value]) -> Value:
    """`base ^ exponent`, where it is monotone. `exactly` computes it at plain numbers.

    It is monotone in a base ≥ 0 if the exponent is a fixed positive number, and in both if the base
    is ≥ 1 and the exponent ≥ 0.
    """
    if isinstance(exponent, RATIONAL) and exponent > 0 and base >= 0:
        return _mapped(lambda end: exactly(end, exponent), base)
    return growing(base, exponent, exactly)


def growing(base: Value, count: Value, exactly: Callable[[Value, Value], Value]) -> Value:
    """Bounds on a function that is monotone in both arguments, for `base ≥ 1` and `count ≥ 0`.

    A power is one, and so is a rising factorial. The bounds of `count` are rounded outwards to
    integers.
    """
    if not (base >= 1 and count >= 0):
        raise Undecided(_OBSTACLE)
    (low, high), (least, most) = _bounds(base), _bounds(count)
    is_bounded = high is not None and most is not None and most <= MAX_EXPONENT
    return between(
        exactly(low, min(floor(least), MAX_EXPONENT)),
        exactly(high, -floor(-most)) if is_bounded else None,
    )


def _mapped(rises: Callable[[Value], Value], number: Value) -> Value:
    """The image of an interval under a monotone function."""
    low, high = _bounds(number)
    return between(
        None if low is None else _bounds(rises(low))[0],
        None if high is None else _bounds(rises(high))[1],
    )


def _bounds(number: Value) -> tuple[Bound, Bound]:
    if type(number) is Interval:
        return number.low, number.high
    if isinstance(number, RATIONAL):
        return number, number
    if isinstance(number, Real):
        below = floor(number * _GRID)
        return fmpq(below, _GRID), fmpq(below + 1, _GRID)
    raise Undecided(_OBSTACLE)


def _compared(left: Bound, right: Bound, unbounded: int) -> int:
    if left is None or right is None:
        return unbounded
    return 0 if left == right else 1 if left > right else -1
