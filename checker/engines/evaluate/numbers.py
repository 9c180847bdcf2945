"""The evaluator's numbers, and the operations that work on all of them.

A rational is an `int` or an `fmpq`. Any other number is a `Symbolic`, which overloads Python's
operators, so compiled code adds and compares numbers without knowing their kind.
"""

import sys
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from flint import fmpq

from checker.engines.evaluate.limits import NotPolynomial, Undecided

Value = Any
RATIONAL = (int, fmpq)


class Symbolic:
    """A number that is not a plain rational. A comparison is right, or raises `Undecided`.

    Of two operands, the one of higher `rank` does the operation, and treats the other as a
    constant. From low to high the ranks are: an exact irrational; an unspecified probability; swept
    variables, the innermost highest; an interval; ∞; an unknown.

    Equal numbers may be written differently, so none can be hashed.
    """

    __slots__ = ()
    __hash__: Any = None

    @property
    def rank(self) -> float:
        raise NotImplementedError

    def plus(self, other: Value) -> Value:
        raise NotImplementedError

    def times(self, other: Value) -> Value:
        raise NotImplementedError

    def signs(self, other: Value) -> tuple[int, int]:
        """The least and the greatest sign that `self - other` may have."""
        raise NotImplementedError

    def inverse(self) -> Value:
        """The reciprocal of a number known not to be 0."""
        raise Undecided(self.obstacle())

    def floor(self) -> Value:
        raise Undecided(self.obstacle())

    def is_rational(self) -> bool:
        raise Undecided(self.obstacle())

    def power(self, exponent: Value) -> Value:
        """A rational power of a positive number that varies. Exact numbers do not come here."""
        raise NotPolynomial(self.obstacle())

    def function(self, name: str) -> Value:
        """A function such as `exp` of a number that varies, away from its junk values."""
        raise NotPolynomial(self.obstacle())

    def obstacle(self) -> str:
        """Why an operation on this number may have no result."""
        raise NotImplementedError

    def __add__(self, other: Value) -> Value:
        return other.plus(self) if self._yields_to(other) else self.plus(other)

    def __mul__(self, other: Value) -> Value:
        return other.times(self) if self._yields_to(other) else self.times(other)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Value:
        return self.times(-1)

    def __sub__(self, other: Value) -> Value:
        return self + -other

    def __rsub__(self, other: Value) -> Value:
        return -self + other

    def __lt__(self, other: Value) -> bool:
        low, high = self._compare(other)
        return self._decided(high < 0, low >= 0)

    def __le__(self, other: Value) -> bool:
        low, high = self._compare(other)
        return self._decided(high <= 0, low > 0)

    def __eq__(self, other: Value) -> bool:
        low, high = self._compare(other)
        return self._decided(low == high == 0, low > 0 or high < 0)

    def __gt__(self, other: Value) -> bool:
        return not self <= other

    def __ge__(self, other: Value) -> bool:
        return not self < other

    def __bool__(self) -> bool:
        return self != 0

    def _yields_to(self, other: Value) -> bool:
        return isinstance(other, Symbolic) and other.rank > self.rank

    def _compare(self, other: Value) -> tuple[int, int]:
        if self._yields_to(other):
            low, high = other.signs(self)
            return -high, -low
        return self.signs(other)

    def _decided(self, surely: bool, surely_not: bool) -> bool:
        if surely or surely_not:
            return surely
        raise Undecided(self.obstacle())


class Analytic(Symbolic):
    """A formula or a series from `analysis`.

    Comparing one is costly, and may shrink the region in which the result of the evaluation is
    valid.
    """

    __slots__ = ()


def is_definite(value: Value) -> bool:
    """Whether it is one exact number, as opposed to one that varies or is known only in part."""
    return not isinstance(value, Symbolic) or value.rank == 1


def elementary(name: str, exact: Callable[[Value], Value]) -> Callable[[Value], Value]:
    """A real function that calls `exact` on an exact number, and leaves any other to its class."""
    return lambda x: exact(x) if is_definite(x) else x.function(name)


class _Infinity(Symbolic):
    """The top of ℝ≥0∞."""

    __hash__ = object.__hash__
    rank = sys.maxsize

    def plus(self, other: Value) -> Value:
        return self

    def times(self, other: Value) -> Value:
        return self if other else 0

    def signs(self, other: Value) -> tuple[int, int]:
        return (0, 0) if other is self else (1, 1)

    def inverse(self) -> Value:
        return 0

    def obstacle(self) -> str:
        return "∞ is not a real number"

    def __repr__(self) -> str:
        return "∞"


INFINITY = _Infinity()


def rational(value: Value) -> Value:
    """With a fraction in the evaluator's form, and as an `int` if it is whole."""
    if not isinstance(value, Fraction | fmpq):
        return value
    numerator, denominator = int(value.numerator), int(value.denominator)
    return numerator if denominator == 1 else fmpq(numerator, denominator)


def sign(value: Value) -> int:
    if isinstance(value, Symbolic):
        low, high = value.signs(0)
        if low != high:
            raise Undecided(value.obstacle())
        return low
    return 0 if not value else 1 if value.numerator > 0 else -1


def inverse(value: Value) -> Value:
    """The reciprocal, and 0 at 0."""
    if not value:
        return 0
    return value.inverse() if isinstance(value, Symbolic) else _ONE / value


def floor(value: Value) -> Value:
    if type(value) is int:
        return value
    return value.floor() if isinstance(value, Symbolic) else int(value.floor())


def is_rational(value: Value) -> bool:
    return not isinstance(value, Symbolic) or value.is_rational()


def plain(value: Value) -> Value:
    """The number itself if it is rational. For any other it raises `Undecided`."""
    if isinstance(value, Symbolic):
        raise Undecided(value.obstacle())
    return value


def bits(value: Value) -> int:
    """About how long a number is."""
    if isinstance(value, int):
        return value.bit_length()
    return int(value.height_bits()) if type(value) is fmpq else 8


_ONE = fmpq(1)
