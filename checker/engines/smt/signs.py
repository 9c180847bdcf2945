"""Sign analysis. The signs that a value may have are a set of three bits."""

from fractions import Fraction
from functools import cache

NEGATIVE, ZERO, POSITIVE = 1, 2, 4
NONNEGATIVE, NONZERO, NONPOSITIVE = ZERO | POSITIVE, NEGATIVE | POSITIVE, NEGATIVE | ZERO
ANY = NEGATIVE | ZERO | POSITIVE


def of(value: int | Fraction) -> int:
    return POSITIVE if value > 0 else NEGATIVE if value < 0 else ZERO


def is_nonnegative(signs: int) -> bool:
    return not signs & NEGATIVE


@cache
def negated(signs: int) -> int:
    return signs & ZERO | bool(signs & NEGATIVE) * POSITIVE | bool(signs & POSITIVE) * NEGATIVE


@cache
def plus(left: int, right: int) -> int:
    strict = (left | right) & NONZERO
    return ANY if strict == NONZERO else strict | left & right & ZERO


@cache
def times(left: int, right: int) -> int:
    strict = bool(left & POSITIVE) * right | bool(left & NEGATIVE) * negated(right)
    return strict | (left | right) & ZERO


def power(signs: int, exponent: int) -> int:
    return signs if exponent % 2 else signs & ZERO | bool(signs & NONZERO) * POSITIVE
