"""Exact values of the circular functions, which balls alone could never show to be equal."""

from flint import fmpq, fmpz_poly

from checker.engines.evaluate import reals
from checker.engines.evaluate.algebraic import MAX_DEGREE
from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.numbers import RATIONAL, Value, inverse
from checker.library.mathlib.trigonometry import pi

MAX_DENOMINATOR = MAX_DEGREE // 4


def cos_pi(turn: fmpq) -> Value:
    """The numbers cos(πk/q) are the points where a Chebyshev polynomial is ±1."""
    k, q = int(turn.numerator), int(turn.denominator)
    if q > MAX_DENOMINATOR:
        raise Undecided(f"a fraction of a turn is beyond the limit of {MAX_DENOMINATOR} parts")
    extremes = reals.real_roots((fmpz_poly.chebyshev_t(q) ** 2 - 1).coeffs())
    return extremes[abs(q - k % (2 * q))]


def cos(angle: Value) -> Value:
    """None unless the angle is a simple fraction of π."""
    turn = angle * inverse(_pi())
    is_simple = isinstance(turn, RATIONAL) and turn.denominator <= MAX_DENOMINATOR
    return cos_pi(fmpq(turn)) if is_simple else None


def sin(angle: Value) -> Value:
    return cos(_pi() * fmpq(1, 2) - angle)


def arctan(slope: Value) -> Value:
    is_simple = isinstance(slope, RATIONAL) and slope in (0, 1, -1)
    return _pi() * fmpq(1, 4) * slope if is_simple else None


def _pi() -> Value:
    return reals.applied(pi.definition, ())
