"""Decides a quantifier over numbers, by cutting the type into pieces of one truth value each.

The proposition is evaluated at `start + t`, for a symbolic t just above 0, so each number in it
becomes a polynomial in t. A comparison answers for the least t, and records the first root at which
its answer would change. Up to the nearest such root every comparison comes out the same, and so
does the proposition. The next piece starts there.

Take `x * x < 4` on ℝ. At `0 + t` the difference `t² - 4` is negative up to t = 2, so it is true on
(0, 2). The point 2 is tested alone. At `2 + t` the difference `t² + 4 t` has no positive root, so
it is false on (2, ∞). The negative numbers are swept likewise.

Sweeps nest: the coefficients of an inner one may be polynomials in the t of an outer one.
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

next_rank = count(3).__next__  # an inner variable treats each outer one as a constant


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
    """Pieces that cover the type, outward from 0.

    An undecided ray of integers may be split into at most `classes` residue classes. Their pieces
    have a `direction` other than ±1, and come in no order.
    """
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
    return _Polynomial(_Variable(NAT, meter, is_far=True), [0, 1])


@frozen
class Trend:
    """How a monotone function on ℕ ends: it rises (1), falls (-1) or stays (0), towards a limit."""

    direction: int
    limit: Value | None  # None where it has no bound


def trend(value: Callable[[Value], Value], start: int, meter: Meter) -> Trend:
    """How a function on ℕ behaves from `start` on. It raises `Undecided` unless that is monotone.

    Two kinds are recognised: a polynomial in `n - start` whose coefficients have one sign, the
    constant apart; and a quotient of linear functions, such as `1 / (n + 1)`, past the root of its
    divisor.
    """
    variable = _Variable(NAT, meter)
    # An unknown does not move with t, and so `sin n` would pass for a constant.
    found = known(value(_Polynomial(variable, [start, 1])))

    def coefficients(part: Value) -> list[Value]:
        return part.coefficients if getattr(part, "variable", None) is variable else [part, 0]

    if variable.length is INFINITY:
        if getattr(found, "variable", None) is not variable:
            return Trend(0, found)
        if type(found) is _Polynomial:
            signs = set(map(sign, found.coefficients[1:]))
            if not {-1, 1} <= signs:
                return Trend(sum(signs), None if any(signs) else found.coefficients[0])
        else:
            match coefficients(found.above), coefficients(found.below):
                case [a, b], [c, d] if d:
                    return Trend(sign(b * c - a * d), b * inverse(d))
    raise Undecided("a series or a bound over ℕ is not settled by finitely many cases")


def attempt(test: Test, point: Value) -> Truth:
    """The test's result, with `Undecided` returned rather than raised."""
    try:
        return test(point)
    except Undecided as undecided:
        return undecided


def _outward(
    type_: Type, start: Value, direction: int, test: Test, meter: Meter, classes: int = 1
) -> Iterator[Piece]:
    for _ in range(MAX_PIECES):
        variable = _Variable(type_, meter)
        truth = attempt(test, _Polynomial(variable, [start, direction]))
        piece = Piece(start, direction, variable.length, truth)
        is_periodic = isinstance(truth, Undecided) and 1 < variable.modulus <= classes
        if is_periodic and piece.length is INFINITY:
            yield from _by_classes(type_, piece, variable.modulus, test, meter, classes)
            return
        yield piece
        if piece.length is INFINITY:
            return
        start = piece.at(piece.length)
        if not variable.is_discrete:
            member = attempt(is_rational, start) if type_ in (RAT, NNRAT) else True
            if member is not False:
                yield Piece(start, 1, 0, attempt(test, start) if member is True else member)
    yield Piece(start, direction, INFINITY, Undecided(why_unsettled(type_)))


def _by_classes(
    type_: Type, ray: Piece, modulus: int, test: Test, meter: Meter, classes: int
) -> Iterator[Piece]:
    """Sweep each residue class of a ray: `n % 7` is no polynomial in n, but at `3 + 7 t` it is 3.

    If a class stays undecided, the whole ray is yielded as undecided. It then overlaps the true
    pieces that were yielded before it, which remain right.
    """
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


class _Variable:
    """The variable t of one piece. Every comparison so far holds for all t below `length`."""

    __slots__ = ("is_discrete", "is_far", "length", "meter", "modulus", "rank", "type")

    def __init__(self, type_: Type, meter: Meter, is_far: bool = False) -> None:
        self.type, self.meter = type_, meter
        self.is_far = is_far  # t is not just above 0, but as large as need be
        self.is_discrete = is_integral(type_)
        self.rank = next_rank()
        self.length: Value = INFINITY
        self.modulus = 1  # steps of this size would decide the floors that were undecided

    def stop_at(self, root: Value) -> None:
        if self.is_discrete:
            root = -floor(-root)
        if self.length is INFINITY or root < self.length:
            self.length = root


class _Polynomial(Symbolic):
    """A polynomial in the t of one piece, lowest degree first."""

    __slots__ = ("coefficients", "variable")

    def __init__(self, variable: _Variable, coefficients: list[Value]) -> None:
        self.variable, self.coefficients = variable, coefficients
        variable.meter.spend(8 * len(coefficients))

    @property
    def rank(self) -> float:
        return self.variable.rank

    def plus(self, other: Value) -> Value:
        if not self._same_variable(other):
            return _Polynomial(
                self.variable, [self.coefficients[0] + other, *self.coefficients[1:]]
            )
        pairs = zip_longest(self.coefficients, other.coefficients, fillvalue=0)
        return self._trimmed([left + right for left, right in pairs])

    def times(self, other: Value) -> Value:
        if not self._same_variable(other):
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
        self.variable.meter.spend(15)
        if self._same_variable(other):
            result = sign(self - other)
        else:
            result = self._sign([self.coefficients[0] - other, *self.coefficients[1:]])
        return result, result

    def inverse(self) -> Value:
        return _RationalFunction(self.variable, 1, self)

    def floor(self) -> Value:
        """For an integer t, `⌊c + p(t)⌋ = ⌊c⌋ + p(t)` if p has integer coefficients."""
        constant, *slopes = self.coefficients
        if not self.variable.is_discrete:
            raise Undecided(self.obstacle())
        if (modulus := lcm(*(int(plain(slope).denominator) for slope in slopes))) > 1:
            self.variable.modulus = lcm(self.variable.modulus, modulus)
            raise Undecided(self.obstacle())
        return _Polynomial(self.variable, [floor(constant), *map(floor, slopes)])

    def is_rational(self) -> bool:
        if self.variable.type in (*INTEGRAL, RAT, NNRAT) and all(
            map(is_rational, self.coefficients)
        ):
            return True
        raise Undecided(self.obstacle())

    def obstacle(self) -> str:
        return why_unsettled(self.variable.type)

    def _sign(self, coefficients: list[Value]) -> int:
        """The sign at the least t. The piece is cut at the first point where that sign may change.

        Near 0 the lowest nonzero coefficient gives the sign. By Descartes' rule there is no
        positive root unless another coefficient has the opposite sign.
        """
        if self.variable.is_far:
            return next(filter(None, map(sign, reversed(coefficients))), 0)
        signs = list(map(sign, coefficients))
        if self.variable.is_discrete and not signs[0]:
            self.variable.stop_at(1)
            return 0
        first = next(filter(None, signs), 0)
        if first and -first in signs:
            root = self._least_positive_root(coefficients[signs.index(first) :])
            if root is not None:
                self.variable.stop_at(root)
        return first

    def _least_positive_root(self, coefficients: list[Value]) -> Value | None:
        if len(coefficients) == 2:
            constant, slope = coefficients
            if type(slope) is int and abs(slope) == 1:
                return constant * -slope
            return -constant * inverse(slope)
        if not all(isinstance(coefficient, RATIONAL) for coefficient in coefficients):
            raise Undecided(self.obstacle())
        self.variable.meter.spend(100 * len(coefficients))
        return next((root for root in real_roots(coefficients) if root > 0), None)

    def _same_variable(self, other: Value) -> bool:
        return type(other) is _Polynomial and other.variable is self.variable

    def _trimmed(self, coefficients: list[Value]) -> Value:
        while coefficients[1:] and isinstance(coefficients[-1], RATIONAL) and not coefficients[-1]:
            coefficients.pop()
        return _Polynomial(self.variable, coefficients) if coefficients[1:] else coefficients[0]


class _RationalFunction(Symbolic):
    """A quotient of polynomials in the t of one piece, in which the divisor is never 0."""

    __slots__ = ("above", "below", "variable")

    def __init__(self, variable: _Variable, above: Value, below: Value) -> None:
        self.variable, self.above, self.below = variable, above, below

    @property
    def rank(self) -> float:
        return self.variable.rank + 0.5

    def plus(self, other: Value) -> Value:
        above, below = self._parts(other)
        if below is self.below:
            return _RationalFunction(self.variable, self.above + above, below)
        return _RationalFunction(
            self.variable, self.above * below + above * self.below, self.below * below
        )

    def times(self, other: Value) -> Value:
        if isinstance(other, RATIONAL) and not other:
            return 0
        above, below = self._parts(other)
        divisor = self.below if type(below) is int and below == 1 else self.below * below
        return _RationalFunction(self.variable, self.above * above, divisor)

    def inverse(self) -> Value:
        return _RationalFunction(self.variable, self.below, self.above)

    def floor(self) -> Value:
        """Guess from the quotient of polynomial division, and confirm by two comparisons.

        The comparisons cut the piece to where the guess is right.
        """
        above, below = (
            fmpq_poly([*map(plain, part.coefficients if self._is_own(part) else [part])])
            for part in (self.above, self.below)
        )
        self.variable.meter.spend(30)
        first, *rest = (above // below).coeffs() or [fmpq(0)]
        near = floor(_Polynomial(self.variable, [first, *rest]) if rest else first)
        for whole in (near, near - 1):
            if self >= whole and self < whole + 1:
                return whole
        raise Undecided(self.obstacle())

    def _is_own(self, part: Value) -> bool:
        return type(part) is _Polynomial and part.variable is self.variable

    def signs(self, other: Value) -> tuple[int, int]:
        above, below = self._parts(other)
        result = sign(self.above * below - above * self.below) * sign(self.below) * sign(below)
        return result, result

    def obstacle(self) -> str:
        return why_unsettled(self.variable.type)

    def _parts(self, other: Value) -> tuple[Value, Value]:
        if type(other) is _RationalFunction and other.variable is self.variable:
            return other.above, other.below
        return other, 1
