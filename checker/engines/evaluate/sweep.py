"""Splits a number type into pieces, on each of which a proposition has one truth value.

The proposition is evaluated at `start + t` for a symbolic t just above 0. Every comparison on the
way notes how far t can grow before it would come out differently; up to the nearest such point the
whole evaluation is the same. The next piece starts there. Sweeps nest: the coefficients of an inner
one may move with an outer one.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, zip_longest
from math import lcm

from flint import fmpq, fmpq_poly

from checker.engines.evaluate.limits import Meter, Undecided
from checker.engines.evaluate.numbers import (
    INFINITY,
    RATIONAL,
    Symbolic,
    Value,
    floor,
    inverse,
    is_rational,
    plain,
    sign,
)
from checker.engines.evaluate.reals import real_roots
from checker.engines.evaluate.unknowns import known
from checker.logic.frozen import frozen
from checker.logic.types import (
    ENNREAL,
    INTEGRAL,
    NAT,
    NNRAT,
    RAT,
    Type,
    is_integral,
    is_signed,
)

MAX_PIECES = 80
MAX_DEGREE = 16
MAX_MODULUS = 400
_CLASS_WORK = 150  # for each residue class that is allowed

Test = Callable[[Value], bool]
Truth = bool | Undecided

next_rank = count(3).__next__  # a later variable takes each earlier one for a constant


@dataclass(slots=True)
class Piece:
    """The points `start + direction * t` with t below `length`, which may be ∞.

    Among integers t starts at 0. Elsewhere a piece is an open interval, or one point of length 0.
    """

    start: Value
    direction: int
    length: Value
    truth: Truth

    def at(self, offset: Value) -> Value:
        return self.start + self.direction * offset


def pieces(type_: Type, test: Test, meter: Meter, classes: int = 1) -> Iterator[Piece]:
    """Pieces that cover the type, outward from 0. A ray of integers may be split into up to so many
    residue classes, whose pieces have longer steps and are in no order."""
    if is_integral(type_):
        yield from _outward(type_, 0, 1, test, meter, min(classes, MAX_MODULUS))
        if is_signed(type_):
            yield from _outward(type_, -1, -1, test, meter, min(classes, MAX_MODULUS))
        return
    for point in (0, INFINITY) if type_ == ENNREAL else (0,):
        yield Piece(point, 1, 0, attempt(test, point))
    for direction in (1, -1) if is_signed(type_) else (1,):
        yield from _outward(type_, 0, direction, test, meter)


def far_out(meter: Meter) -> Value:
    """Stands for every large enough natural number: a test that it passes, they all pass.

    Each comparison of polynomials in n comes out one way from some n on, and an evaluation makes
    finitely many. So `∃ n : ℕ, x < n` is seen to hold even while x is being swept.
    """
    return _Moving(_Stretch(NAT, meter, is_far=True), [0, 1])


@frozen
class Trend:
    """How a monotone function on ℕ ends: it rises (1), falls (-1) or stays (0), towards a limit."""

    direction: int
    limit: Value | None  # None where it has no bound


def trend(value: Callable[[Value], Value], start: int, meter: Meter) -> Trend:
    """Of a function from a point on. It raises `Undecided` unless the function plainly never turns.

    That is so of a polynomial whose terms, the constant apart, have one sign; and of a quotient of
    two linear functions, such as `1 / (n + 1)`, past the root of its divisor.
    """
    stretch = _Stretch(NAT, meter)
    # An unknown does not move with t, and so `sin n` would pass for a constant.
    found = known(value(_Moving(stretch, [start, 1])))

    def coefficients(part: Value) -> list[Value]:
        return part.coefficients if getattr(part, "stretch", None) is stretch else [part, 0]

    if stretch.length is INFINITY:
        if getattr(found, "stretch", None) is not stretch:
            return Trend(0, found)
        if type(found) is _Moving:
            signs = set(map(sign, found.coefficients[1:]))
            if not {-1, 1} <= signs:
                return Trend(sum(signs), None if any(signs) else found.coefficients[0])
        else:
            match coefficients(found.above), coefficients(found.below):
                case [a, b], [c, d] if d:
                    return Trend(sign(b * c - a * d), b * inverse(d))
    raise Undecided("a series or a bound over ℕ is not settled by finitely many cases")


def attempt(test: Test, point: Value) -> Truth:
    try:
        return test(point)
    except Undecided as undecided:
        return undecided


def _outward(
    type_: Type, start: Value, direction: int, test: Test, meter: Meter, classes: int = 1
) -> Iterator[Piece]:
    for _ in range(MAX_PIECES):
        stretch = _Stretch(type_, meter)
        truth = attempt(test, _Moving(stretch, [start, direction]))
        piece = Piece(start, direction, stretch.length, truth)
        is_periodic = isinstance(truth, Undecided) and 1 < stretch.modulus <= classes
        if is_periodic and piece.length is INFINITY:
            yield from _by_classes(type_, piece, stretch.modulus, test, meter, classes)
            return
        yield piece
        if piece.length is INFINITY:
            return
        start = piece.at(piece.length)
        if not stretch.is_discrete:
            member = attempt(is_rational, start) if type_ in (RAT, NNRAT) else True
            if member is not False:
                yield Piece(start, 1, 0, attempt(test, start) if member is True else member)
    yield Piece(start, direction, INFINITY, Undecided(why_unsettled(type_)))


def _by_classes(
    type_: Type, ray: Piece, modulus: int, test: Test, meter: Meter, classes: int
) -> Iterator[Piece]:
    """`n % 7` is no polynomial in n, but at `n = 3 + 7 * t` it is 3. If one class stays undecided,
    so does the whole ray, which then overlaps the true pieces that were given before it."""
    others, end = [], meter.spent + _CLASS_WORK * (classes + 20)
    for offset in range(modulus):
        step, within = ray.direction * modulus, classes // modulus
        for piece in _outward(type_, ray.at(offset), step, test, meter, within):
            if piece.truth is True:
                yield piece
            elif meter.spent > end or (piece.truth is not False and piece.length is INFINITY):
                yield ray
                return
            else:
                others.append(piece)
    yield from others


def why_unsettled(type_: Type) -> str:
    return f"a quantifier over {type_} is not settled by finitely many cases"


class _Stretch:
    """How far one t can grow."""

    __slots__ = ("is_discrete", "is_far", "length", "meter", "modulus", "rank", "type")

    def __init__(self, type_: Type, meter: Meter, is_far: bool = False) -> None:
        self.type, self.meter = type_, meter
        self.is_far = is_far  # t is not just above 0, but as large as need be
        self.is_discrete = is_integral(type_)
        self.rank = next_rank()
        self.length: Value = INFINITY
        self.modulus = 1  # on the multiples of this, the floors that were undecided are not

    def stop_at(self, root: Value) -> None:
        if self.is_discrete:
            root = -floor(-root)
        if self.length is INFINITY or root < self.length:
            self.length = root


class _Moving(Symbolic):
    """A polynomial in the t of a stretch, lowest degree first."""

    __slots__ = ("coefficients", "stretch")

    def __init__(self, stretch: _Stretch, coefficients: list[Value]) -> None:
        self.stretch, self.coefficients = stretch, coefficients
        stretch.meter.spend(8 * len(coefficients))

    @property
    def rank(self) -> float:
        return self.stretch.rank

    def plus(self, other: Value) -> Value:
        if not self._moves_with(other):
            return _Moving(self.stretch, [self.coefficients[0] + other, *self.coefficients[1:]])
        pairs = zip_longest(self.coefficients, other.coefficients, fillvalue=0)
        return self._trimmed([left + right for left, right in pairs])

    def times(self, other: Value) -> Value:
        if not self._moves_with(other):
            return self._trimmed([coefficient * other for coefficient in self.coefficients])
        degree = len(self.coefficients) + len(other.coefficients) - 2
        if degree > MAX_DEGREE:
            raise Undecided(self.obstacle())
        product: list[Value] = [0] * (degree + 1)
        for i, left in enumerate(self.coefficients):
            for j, right in enumerate(other.coefficients):
                product[i + j] += left * right
        return self._trimmed(product)

    def signs(self, other: Value) -> tuple[int, int]:
        self.stretch.meter.spend(15)
        if self._moves_with(other):
            result = sign(self - other)
        else:
            result = self._sign([self.coefficients[0] - other, *self.coefficients[1:]])
        return result, result

    def inverse(self) -> Value:
        return _Quotient(self.stretch, 1, self)

    def floor(self) -> Value:
        constant, *slopes = self.coefficients
        if not self.stretch.is_discrete:
            raise Undecided(self.obstacle())
        if (modulus := lcm(*(int(plain(slope).denominator) for slope in slopes))) > 1:
            self.stretch.modulus = lcm(self.stretch.modulus, modulus)
            raise Undecided(self.obstacle())
        return _Moving(self.stretch, [floor(constant), *map(floor, slopes)])

    def is_rational(self) -> bool:
        if self.stretch.type in (*INTEGRAL, RAT, NNRAT) and all(
            map(is_rational, self.coefficients)
        ):
            return True
        raise Undecided(self.obstacle())

    def obstacle(self) -> str:
        return why_unsettled(self.stretch.type)

    def _sign(self, coefficients: list[Value]) -> int:
        """The sign for the least t, which also limits the stretch to where it lasts."""
        if self.stretch.is_far:
            return next(filter(None, map(sign, reversed(coefficients))), 0)
        signs = list(map(sign, coefficients))
        if self.stretch.is_discrete and not signs[0]:
            self.stretch.stop_at(1)
            return 0
        first = next(filter(None, signs), 0)
        if first and -first in signs:
            root = self._least_positive_root(coefficients[signs.index(first) :])
            if root is not None:
                self.stretch.stop_at(root)
        return first

    def _least_positive_root(self, coefficients: list[Value]) -> Value | None:
        if len(coefficients) == 2:
            constant, slope = coefficients
            if type(slope) is int and abs(slope) == 1:
                return constant * -slope
            return -constant * inverse(slope)
        if not all(isinstance(coefficient, RATIONAL) for coefficient in coefficients):
            raise Undecided(self.obstacle())
        self.stretch.meter.spend(100 * len(coefficients))
        return next((root for root in real_roots(coefficients) if root > 0), None)

    def _moves_with(self, other: Value) -> bool:
        return type(other) is _Moving and other.stretch is self.stretch

    def _trimmed(self, coefficients: list[Value]) -> Value:
        while coefficients[1:] and isinstance(coefficients[-1], RATIONAL) and not coefficients[-1]:
            coefficients.pop()
        return _Moving(self.stretch, coefficients) if coefficients[1:] else coefficients[0]


class _Quotient(Symbolic):
    """A quotient of polynomials in the t of a stretch, all along which the divisor is not 0."""

    __slots__ = ("above", "below", "stretch")

    def __init__(self, stretch: _Stretch, above: Value, below: Value) -> None:
        self.stretch, self.above, self.below = stretch, above, below

    @property
    def rank(self) -> float:
        return self.stretch.rank + 0.5

    def plus(self, other: Value) -> Value:
        above, below = self._parts(other)
        if below is self.below:
            return _Quotient(self.stretch, self.above + above, below)
        return _Quotient(self.stretch, self.above * below + above * self.below, self.below * below)

    def times(self, other: Value) -> Value:
        if isinstance(other, RATIONAL) and not other:
            return 0
        above, below = self._parts(other)
        divisor = self.below if type(below) is int and below == 1 else self.below * below
        return _Quotient(self.stretch, self.above * above, divisor)

    def inverse(self) -> Value:
        return _Quotient(self.stretch, self.below, self.above)

    def floor(self) -> Value:
        """Far out it is near the quotient of the polynomials. The comparisons say how far."""
        above, below = (
            fmpq_poly([*map(plain, part.coefficients if self._is_own(part) else [part])])
            for part in (self.above, self.below)
        )
        self.stretch.meter.spend(30)
        first, *rest = (above // below).coeffs() or [fmpq(0)]
        near = floor(_Moving(self.stretch, [first, *rest]) if rest else first)
        for whole in (near, near - 1):
            if self >= whole and self < whole + 1:
                return whole
        raise Undecided(self.obstacle())

    def _is_own(self, part: Value) -> bool:
        return type(part) is _Moving and part.stretch is self.stretch

    def signs(self, other: Value) -> tuple[int, int]:
        above, below = self._parts(other)
        result = sign(self.above * below - above * self.below) * sign(self.below) * sign(below)
        return result, result

    def obstacle(self) -> str:
        return why_unsettled(self.stretch.type)

    def _parts(self, other: Value) -> tuple[Value, Value]:
        if type(other) is _Quotient and other.stretch is self.stretch:
            return other.above, other.below
        return other, 1
