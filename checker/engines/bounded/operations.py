"""Arithmetic and order at each number type, with Lean's junk values."""

from collections.abc import Sequence

from checker.engines.bounded.backend import polynomials as poly
from checker.engines.bounded.backend.arithmetic import Arithmetic
from checker.engines.bounded.backend.formulas import FormulaId, negation
from checker.engines.bounded.values import Encoded, lifted
from checker.engines.smt import ennreal
from checker.engines.smt.ennreal import ExtendedReal
from checker.logic.errors import Unhandled
from checker.logic.terms import Op
from checker.logic.types import ENNREAL, Type, is_integral, is_signed


def total(smt: Arithmetic, type_: Type, terms: Sequence[Encoded]) -> Encoded:
    return ennreal.total(smt, *terms) if type_ == ENNREAL else smt.total(terms)


def product(smt: Arithmetic, type_: Type, factors: Sequence[Encoded]) -> Encoded:
    return ennreal.product(smt, *factors) if type_ == ENNREAL else smt.product(factors)


def difference(smt: Arithmetic, type_: Type, left: Encoded, right: Encoded) -> Encoded:
    if type_ == ENNREAL:
        return ennreal.difference(smt, left, right)
    exact = poly.subtract(left, right)
    return exact if is_signed(type_) else smt.clamp(exact)


def inverse(smt: Arithmetic, type_: Type, value: Encoded) -> Encoded:
    return ennreal.inverse(smt, value) if type_ == ENNREAL else smt.inverse(value)


def quotient(smt: Arithmetic, type_: Type, left: Encoded, right: Encoded) -> Encoded:
    if is_integral(type_):
        return smt.quotient(left, right)
    return product(smt, type_, (left, inverse(smt, type_, right)))


def power(smt: Arithmetic, type_: Type, base: Encoded, exponent: int) -> Encoded:
    if exponent < 0:
        return inverse(smt, type_, power(smt, type_, base, -exponent))
    if type_ == ENNREAL and exponent:
        return ExtendedReal(base.is_infinite, smt.power(base.real, exponent))
    return smt.power(base, exponent) if exponent else lifted(type_, poly.ONE)


def less(smt: Arithmetic, left: Encoded, right: Encoded) -> FormulaId:
    return (
        ennreal.less(smt, left, right) if isinstance(left, ExtendedReal) else smt.less(left, right)
    )


def apply(smt: Arithmetic, op: Op, type_: Type, args: Sequence[Encoded]) -> Encoded:
    """An operation that always has an exact encoding. `type_` is that of its result."""
    match op:
        case Op.ADD:
            return total(smt, type_, args)
        case Op.MUL:
            return product(smt, type_, args)
        case Op.CAST:
            return lifted(type_, args[0])
        case Op.FINITE_PART:
            return ennreal.finite_part(smt, *args)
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
