"""Arithmetic and order at each number type, with Lean's junk values."""

from collections.abc import Sequence

from checker.engines.bounded.values import Extended, Value, is_zero, lifted
from checker.engines.smt import polynomials as poly
from checker.engines.smt.arithmetic import Arithmetic
from checker.engines.smt.formulas import FALSE, Formula, negation
from checker.logic.errors import Unhandled
from checker.logic.terms import Op
from checker.logic.types import ENNREAL, Type, is_integral, is_signed


def total(smt: Arithmetic, type_: Type, terms: Sequence[Value]) -> Value:
    if type_ != ENNREAL:
        return poly.add(*terms)
    is_infinite = smt.any_of(term.is_infinite for term in terms)
    return Extended(is_infinite, poly.add(*(term.finite for term in terms)))


def product(smt: Arithmetic, type_: Type, factors: Sequence[Value]) -> Value:
    if type_ != ENNREAL:
        return smt.product(factors)
    is_infinite = smt.any_of(factor.is_infinite for factor in factors)
    if is_infinite != FALSE:  # 0 * ∞ = 0
        is_infinite = smt.all_of([is_infinite, *(negation(is_zero(smt, f)) for f in factors)])
    return Extended(is_infinite, smt.product(factor.finite for factor in factors))


def difference(smt: Arithmetic, type_: Type, left: Value, right: Value) -> Value:
    if type_ != ENNREAL:
        exact = poly.subtract(left, right)
        return exact if is_signed(type_) else smt.clamp(exact)
    takes_finite = negation(right.is_infinite)
    finite = smt.where(takes_finite, smt.clamp(poly.subtract(left.finite, right.finite)))
    return Extended(smt.both(left.is_infinite, takes_finite), finite)


def inverse(smt: Arithmetic, type_: Type, value: Value) -> Value:
    if type_ != ENNREAL:
        return smt.inverse(value)
    return Extended(is_zero(smt, value), smt.inverse(finite_part(smt, value)))


def quotient(smt: Arithmetic, type_: Type, left: Value, right: Value) -> Value:
    if is_integral(type_):
        return smt.quotient(left, right)
    return product(smt, type_, (left, inverse(smt, type_, right)))


def power(smt: Arithmetic, type_: Type, base: Value, exponent: int) -> Value:
    if exponent < 0:
        return inverse(smt, type_, power(smt, type_, base, -exponent))
    if type_ == ENNREAL and exponent:
        return Extended(base.is_infinite, smt.power(base.finite, exponent))
    return smt.power(base, exponent) if exponent else lifted(type_, poly.ONE)


def finite_part(smt: Arithmetic, value: Extended) -> Value:
    return smt.where(negation(value.is_infinite), value.finite)


def less(smt: Arithmetic, left: Value, right: Value) -> Formula:
    if not isinstance(left, Extended):
        return smt.less(left, right)
    below = smt.either(right.is_infinite, smt.less(left.finite, right.finite))
    return smt.both(negation(left.is_infinite), below)


def apply(smt: Arithmetic, op: Op, type_: Type, args: Sequence[Value]) -> Value:
    """An operation that always has an exact encoding. `type_` is that of its result."""
    match op:
        case Op.ADD:
            return total(smt, type_, args)
        case Op.MUL:
            return product(smt, type_, args)
        case Op.CAST:
            return lifted(type_, args[0])
        case Op.FINITE_PART:
            return finite_part(smt, *args)
        case Op.LT:
            return less(smt, *args)
        case Op.LE:
            return negation(less(smt, args[1], args[0]))
        case Op.SUB:
            return difference(smt, type_, *args)
        case Op.DIV:
            return quotient(smt, type_, *args)
        case Op.INV:
            return inverse(smt, type_, *args)
        case Op.NEG:
            return poly.scale(args[0], -1)
        case Op.MOD:
            return smt.remainder(*args)
        case Op.CLAMP:
            return smt.clamp(*args)
        case Op.FLOOR:
            return smt.floor(*args)
        case Op.FIN_MK:
            return args[0]
    raise Unhandled(op)
