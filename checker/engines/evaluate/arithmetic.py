"""Lean's total arithmetic, junk values included: `x / 0 = 0`, and `2 - 3 = 0` in ℕ.

An operand may be a rational or any `Symbolic` number. A comparison such as `base < 0` may therefore
raise `Undecided`, which the functions here let through.
"""

import math
import operator
from collections.abc import Callable

from flint import fmpq, fmpz

from checker.engines.evaluate import intervals, reals
from checker.engines.evaluate.algebraic import MAX_DEGREE
from checker.engines.evaluate.limits import Undecided, charge, running
from checker.engines.evaluate.numbers import (
    INFINITY,
    RATIONAL,
    Analytic,
    Symbolic,
    Value,
    bits,
    elementary,
    floor,
    inverse,
    is_definite,
    plain,
)
from checker.engines.evaluate.trigonometry import cos, times_pi
from checker.engines.evaluate.unknowns import Unknown, is_infinite
from checker.logic.terms import Op
from checker.logic.types import ENNREAL, Type, is_integral, is_signed

Arithmetic = Callable[..., Value]

_exp, _cos = elementary("exp", reals.exp), elementary("cos", cos)
_positive_log = elementary("log", reals.log)

_SHORT = 256  # bits of a number whose arithmetic costs no more than any other step


def operation(op: Op, type_: Type) -> Arithmetic:
    """What a strict operation with a result in the given type does to its operands."""
    match op:
        case Op.SUB:
            return operator.sub if is_signed(type_) else _truncated_difference
        case Op.DIV if is_integral(type_):
            return _quotient
        case Op.DIV:
            return _extended_ratio if type_ == ENNREAL else _ratio
        case Op.INV:
            return _extended_inverse if type_ == ENNREAL else _reciprocal
        case Op.POW:
            return _extended_power if type_ == ENNREAL else _power
        case Op.RISING:
            return _rising
        case Op.CHOOSE:
            return _choose
    return _AT_EVERY_TYPE[op]


def sized(number: Value) -> Value:
    """Charge for the length of a product or a reciprocal, and return it.

    `x * x` and `x + x⁻¹` are twice as long as x, so a recursion of forty such steps would fill the
    memory.
    """
    if (size := bits(number)) > _SHORT:
        running().admit(size)
    return number


def _truncated_difference(left: Value, right: Value) -> Value:
    if right is INFINITY:
        return 0
    try:
        return left - right if right <= left else 0
    except Undecided:
        if not intervals.involved(left, right):
            raise
        return intervals.truncated(left, right)


def _quotient(left: Value, right: Value) -> Value:
    """Euclidean division of integers, whose remainder is never negative: `-7 / 2 = -4`."""
    if not right:
        return 0
    try:
        return plain(left) // right if plain(right) > 0 else -(plain(left) // -right)
    except Undecided:
        if isinstance(left, Unknown) or isinstance(right, Unknown):
            raise
        return floor(left * inverse(right)) if right > 0 else -_quotient(left, -right)


def _remainder(left: Value, right: Value) -> Value:
    if not right:
        return left
    try:
        return plain(left) % abs(plain(right))
    except Undecided:
        if intervals.involved(left, right):
            return intervals.remainder(left, right)
        return left - right * _quotient(left, right)


def _is_analytic(left: Value, right: Value) -> bool:
    return isinstance(left, Analytic) or isinstance(right, Analytic)


def _ratio(left: Value, right: Value) -> Value:
    return sized(left * inverse(right)) if isinstance(left, Analytic) or left else 0


def _reciprocal(value: Value) -> Value:
    return sized(inverse(value))


def _extended_inverse(value: Value) -> Value:
    return _reciprocal(value) if value else INFINITY


def _extended_ratio(left: Value, right: Value) -> Value:
    return sized(left * _extended_inverse(right))


def _extended_power(base: Value, exponent: Value) -> Value:
    if exponent and (base is INFINITY or not base):
        return INFINITY if (base is INFINITY) == (exponent > 0) else 0
    return _power(base, exponent)


def _power(base: Value, exponent: Value) -> Value:
    """`Real.rpow`. At a negative base, Mathlib defines it as `|b| ^ y * cos (π y)`."""
    if type(exponent) is int:
        return _whole_power(base, exponent)
    if type(exponent) is fmpq and exponent.denominator == 1:
        return _whole_power(base, int(exponent.numerator))
    if intervals.involved(base, exponent):
        return intervals.power(base, exponent, _power)
    if not base:
        return 0 if exponent else 1
    if base < 0:
        cosine = _cos(exponent * times_pi(1))
        return cosine and cosine * _power(-base, exponent)
    if type(exponent) is fmpq and not is_definite(base):
        return base.power(exponent)
    if type(exponent) is fmpq:
        running().admit(abs(floor(exponent)) * (bits(base) - 1))
        return reals.rational_power(base, exponent)
    return _exp(exponent * _positive_log(base))


def _whole_power(base: Value, exponent: int) -> Value:
    if exponent < 0:
        base, exponent = inverse(base), -exponent
    if not exponent:
        return 1
    if isinstance(base, RATIONAL):
        size = bits(base) - 1
        if size <= 0:
            return base if exponent % 2 else base * base
        if exponent > 3 or size > 64:
            running().admit(size * exponent)
        return base**exponent
    if isinstance(base, reals.Real):
        running().admit(exponent)
    elif exponent > MAX_DEGREE * 16:
        raise Undecided(f"an exponent is larger than the limit of {MAX_DEGREE * 16:,}")
    half = _whole_power(base, exponent // 2)
    return half * half * base if exponent % 2 else half * half


def _rising(base: Value, count: Value) -> Value:
    """The rising factorial `base * (base + 1) * … * (base + count - 1)`."""
    if type(count) is intervals.Interval:
        return intervals.growing(base, count, _rising)
    if isinstance(count, Analytic) and base > 0:
        from checker.engines.evaluate.analysis.elementary import gamma  # it is built on this module

        return gamma(base + count) * inverse(gamma(base))
    if plain(count) and not isinstance(base, Symbolic) and base == floor(base) <= 0 < base + count:
        return 0
    running().admit(count * max(bits(base), bits(count) - 1))
    if type(base) is int:
        return int(fmpz(base).rising(count))
    charge(2 * count)
    return math.prod([base + step for step in range(count)])


def _choose(total: Value, chosen: Value) -> Value:
    if _is_analytic(total, chosen):
        is_within = chosen <= total
        return _ratio(_rising(total - chosen + 1, chosen), _rising(1, chosen)) if is_within else 0
    if plain(chosen) > plain(total):
        return 0
    chosen = min(chosen, total - chosen)
    running().admit(min(total, chosen * bits(total)))
    return int(fmpz(total - chosen + 1).rising(chosen) // fmpz.fac_ui(chosen))


def _log(value: Value) -> Value:
    """Mathlib's `log x` is `log |x|`, and `log 0 = 0`."""
    return _positive_log(value if value > 0 else -value) if value else 0


_AT_EVERY_TYPE: dict[Op, Arithmetic] = {
    Op.ADD: operator.add,
    Op.MUL: lambda left, right: sized(left * right),
    Op.MAX: lambda left, right: right if left <= right else left,
    Op.MIN: lambda left, right: left if left <= right else right,
    Op.NEG: operator.neg,
    Op.MOD: _remainder,
    Op.EQ: operator.eq,
    Op.LT: operator.lt,
    Op.LE: operator.le,
    Op.IFF: operator.eq,
    Op.NOT: operator.not_,
    Op.FINITE_PART: lambda value: 0 if is_infinite(value) else value,
    Op.CLAMP: lambda value: value if value >= 0 else 0,
    Op.FLOOR: floor,
    Op.GCD: lambda left, right: math.gcd(plain(left), plain(right)),
    Op.EXP: _exp,
    Op.LOG: _log,
}
