"""The numbers that search tries, and what makes one simpler than another."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import count, islice
from math import gcd
from random import Random

from flint import fmpq

from checker.engines.evaluate.atoms import pi_monomial
from checker.engines.evaluate.numbers import INFINITY, RATIONAL, Symbolic, Value, floor, rational
from checker.engines.evaluate.reals import Real
from checker.engines.evaluate.trigonometry import times_pi
from checker.logic.types import ENNREAL, Type, is_integral, is_signed

Pool = list[Value]

# Multiples of π, the most telling first.
_TURNS = "1/2 1 -1/2 2 1/4 1/3 -1 3/2 1/6 2/3 3/4 -1/4 5/6 -1/3 -2 3 5/4 7/4 1/5 1/12"
ANGLES = [rational(fmpq(each)) for each in _TURNS.split()]


def complexity(value: Value) -> int:
    """The one order by which numbers are small."""
    if (turn := _turn(value)) is not None:
        return 1000 + complexity(turn)
    if isinstance(value, Symbolic):
        return 5 if value is INFINITY else 10**6
    numerator, denominator = int(value.numerator), int(value.denominator)
    return 2 * (abs(numerator) + denominator - 1) + (numerator < 0) + (denominator > 1)


def _turn(value: Value) -> Value:
    """The t of `t * π`, or None."""
    is_single = isinstance(value, Real) and len(value.terms) == 1
    return value.terms.get(pi_monomial()) if is_single else None


def simpler(type_: Type, value: Value) -> Pool:
    found = list(simplest(type_, 8))
    if isinstance(value, RATIONAL):
        whole = floor(value)
        found += within(
            type_, (whole // 8, whole // 2, 3 * whole // 4, whole - 1, whole + 1, whole)
        )
    return [each for each in dict.fromkeys(found) if complexity(each) < complexity(value)]


def simpler_angles(value: Value) -> Pool:
    """For a multiple of π. They are apart from the rationals, as they cannot be hashed."""
    angles = () if _turn(value) is None else map(times_pi, ANGLES[:6])
    return [each for each in angles if complexity(each) < complexity(value)]


def is_storable(value: Value) -> bool:
    """Whether a number is one definite value, unlike a weight in an unknown row."""
    return value is INFINITY or isinstance(value, (*RATIONAL, Real))


@lru_cache(256)
def simplest(type_: Type, how_many: int) -> Pool:
    return list(islice(ascending(type_), how_many))


def within(type_: Type, values: Iterable[Value]) -> Pool:
    """Those of some rationals that are in a type."""
    kept = (rational(value) for value in values if is_signed(type_) or value >= 0)
    return [value for value in kept if not is_integral(type_) or type(value) is int]


@cache
def palettes(type_: Type) -> list[Pool]:
    """Sets of values that go well together, the plainest first."""
    random = Random(0)
    proper = [fmpq(p, q) for q in (2, 3, 4, 5, 6, 10) for p in range(1, q) if gcd(p, q) == 1]
    fractions = [fmpq(random.randint(-20, 30), random.randint(1, 9)) for _ in range(40)]
    extremes = [0, 1, 10, 100, 1000, -10, -100, fmpq(1, 10), fmpq(1, 100), fmpq(99, 100)]
    rationals: list[Pool] = [
        [0, 1],
        [0, 0, 1, 1, 2, -1, fmpq(1, 2)],
        [1, 2, 3, 4, 5],
        [0, 1, 2, 3, 4, -1, -2, -3],
        [*proper, 0, 1, 2, 3] if not is_integral(type_) else list(range(1, 9)),
        fractions if not is_integral(type_) else list(range(-9, 14)),
        extremes if not is_integral(type_) else [*range(-20, 40), 64, 100],
    ]
    found = [within(type_, values) for values in rationals]
    if type_ == ENNREAL:
        found.insert(2, [0, 1, 1, 2, INFINITY, INFINITY])
    return found


def large(type_: Type) -> Pool:
    """Values too costly for a first search."""
    magnitudes = [30, 50, 64, 100, 128, 200, 256, 365, 500, 1000, 1024, 2000, 2**16, 10**6, 2**32]
    return within(type_, [*magnitudes, *(fmpq(1, n) for n in magnitudes), -1000, 1, 2])


def near(type_: Type, constants: Iterable[Value]) -> Pool:
    """A statement's constants, and their neighbours."""
    found = []
    for constant in constants:
        found += [constant, constant + 1, constant - 1, -constant]
        if not is_integral(type_) and constant:
            found += [1 / fmpq(constant), constant * fmpq(99, 100), constant * fmpq(101, 100)]
    return within(type_, found)


def ascending(type_: Type) -> Iterator[Value]:
    yield 0
    for height in count(1):
        for denominator in range(1, 2 if is_integral(type_) else height + 1):
            numerator = height + 1 - denominator
            if gcd(numerator, denominator) == 1:
                value = numerator if denominator == 1 else fmpq(numerator, denominator)
                yield from (value, -value) if is_signed(type_) else (value,)
        if height == 1 and type_ == ENNREAL:
            yield INFINITY
