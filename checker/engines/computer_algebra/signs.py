"""The rule of signs. A set of signs holds those of -1, 0 and 1 that a number may have."""

from collections.abc import Iterable, Mapping
from functools import cache, reduce

from sympy import Expr, RisingFactorial, exp, factorial

from checker.engines.computer_algebra.limits import Work

Signs = frozenset[int]

NEGATIVE, ZERO, POSITIVE = frozenset({-1}), frozenset({0}), frozenset({1})
NONNEGATIVE, NONZERO, ANY = ZERO | POSITIVE, NEGATIVE | POSITIVE, NEGATIVE | ZERO | POSITIVE


def of_rational(value: int | Expr) -> Signs:
    numerator = value if isinstance(value, int) else value.p
    return POSITIVE if numerator > 0 else NEGATIVE if numerator else ZERO


def of_product(factors: Iterable[Signs]) -> Signs:
    return reduce(_times, factors, POSITIVE)


@cache
def of_power(base: Signs, power: int) -> Signs:
    """The base of a negative power is a denominator, which is not 0."""
    return frozenset(sign ** abs(power) for sign in base if sign or power > 0)


def evident(value: Expr, facts: Mapping[Expr, Signs], work: Work) -> Signs:
    """From the form of an expression, and from what is known of its parts."""
    work.spend(1)
    if value.is_Rational:
        return of_rational(value)
    if value in facts:
        return facts[value]
    if value.is_Symbol:
        return NONNEGATIVE if value.is_nonnegative else ANY
    parts = [evident(part, facts, work) for part in value.args]
    if value.is_Add:
        return reduce(_plus, parts)
    if value.is_Mul:
        return of_product(parts)
    if value.is_Pow and value.exp.is_Integer:
        return of_power(parts[0], int(value.exp))
    if value.is_Pow or isinstance(value, RisingFactorial):
        return POSITIVE if parts[0] == POSITIVE else NONNEGATIVE if parts[0] <= NONNEGATIVE else ANY
    return POSITIVE if isinstance(value, exp | factorial) or value.is_NumberSymbol else ANY


@cache
def _times(left: Signs, right: Signs) -> Signs:
    return frozenset(a * b for a in left for b in right)


@cache
def _plus(left: Signs, right: Signs) -> Signs:
    if any(a * b < 0 for a in left for b in right):
        return ANY
    return frozenset(a or b for a in left for b in right)
