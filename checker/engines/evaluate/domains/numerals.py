"""Writes numbers as terms."""

from collections.abc import Iterable
from fractions import Fraction
from functools import reduce
from typing import Any

from flint import fmpq

from checker.engines.evaluate.atoms import Applied, Atom, Exp, Log, Monomial, Root, Sum
from checker.engines.evaluate.numbers import INFINITY, Value, plain
from checker.engines.evaluate.reals import Real
from checker.library import lookup
from checker.logic.binding import bind, fresh
from checker.logic.build import call, cast, extreme, prim
from checker.logic.terms import Binding, Lit, Op, Term
from checker.logic.types import ENNREAL, NAT, NNREAL, REAL, Type
from checker.printing.lean import show_value


def number_term(value: Value, type_: Type) -> Term:
    if value is INFINITY:
        return extreme(Op.TOP, type_)
    if not isinstance(value, Real):
        return _signed_sum([(None, plain(value))], type_)
    real = _sum(value.terms.items())
    if type_ in (NNREAL, ENNREAL):
        return cast(prim(Op.CLAMP, real), type_)
    return real


def complex_term(re: Value, im: Value, type_: Type) -> Term:
    parts = [(None, re), (call(lookup("Complex.I")), im)]
    return _signed_sum([_part(*each, type_) for each in parts if each[1]], type_)


def _part(unit: Term | None, size: Value, type_: Type) -> tuple[Term | None, Any]:
    if not isinstance(size, Real):
        return unit, size
    real = cast(number_term(size, REAL), type_)
    return prim(Op.MUL, real, unit) if unit else real, 1


def extended_term(side: int, finite: Value, type_: Type) -> Term:
    """A value of `EReal`: ⊥, a real or ⊤, as the side is -1, 0 or 1."""
    if side:
        return extreme(Op.TOP if side > 0 else Op.BOT, type_)
    return _signed_sum([_part(None, finite, type_)], type_)


def _sum(terms: Iterable[tuple[Monomial, Any]]) -> Term:
    found = [(_monomial(monomial), coefficient) for monomial, coefficient in terms]
    return _signed_sum(sorted(found, key=lambda term: _order(term[0])), REAL)


def _order(term: Term | None) -> str:
    return show_value(term) if term else ""


def _signed_sum(terms: Iterable[tuple[Term | None, Any]], type_: Type) -> Term:
    total = None
    for factor, coefficient in terms:
        size = abs(fmpq(coefficient))
        term: Term = Lit(int(size.p), type_)
        if factor and size.p == 1:
            term, factor = factor, None
        if total is None and coefficient < 0:
            term = prim(Op.NEG, term)
        if factor:
            term = prim(Op.MUL, term, factor)
        if size.q != 1:
            term = prim(Op.DIV, term, Lit(int(size.q), type_))
        total = prim(Op.SUB if coefficient < 0 else Op.ADD, total, term) if total else term
    return total or Lit(0, type_)


def _monomial(monomial: Monomial) -> Term | None:
    factors = sorted((_power(atom, exponent) for atom, exponent in monomial), key=_order)
    return reduce(lambda left, right: prim(Op.MUL, left, right), factors) if factors else None


def _power(atom: Atom, exponent: Any) -> Term:
    match atom:
        case Exp(of):
            return call(lookup("Real.exp"), _sum([(of, exponent)]))
        case Log(of):
            base = call(lookup("Real.log"), _sum(of))
        case Sum(of):
            base = _sum(of)
        case Root():
            base = _root(atom)
        case Applied(function, arguments):
            base = call(function, *map(_sum, arguments))
        case _:
            base = number_term(atom, REAL)
    if exponent == 1:
        return base
    if exponent == fmpq(1, 2):
        return call(lookup("Real.sqrt"), base)
    is_natural = exponent > 0 and exponent.denominator == 1
    return prim(Op.POW, base, number_term(exponent, NAT if is_natural else REAL))


def _root(root: Root) -> Term:
    """The least root above a decimal that is just below it."""
    x = fresh("x", REAL)
    degrees = range(2, len(root.coefficients))
    powers = [None, x, *(prim(Op.POW, x, Lit(degree, NAT)) for degree in degrees)]
    terms = [term for term in zip(powers, root.coefficients, strict=True) if term[1]]
    near = float(Real({frozenset({(root, 1)}): 1}))
    below = Fraction(f"{near - abs(near) * 1e-9:.11g}")
    bound: Term = Lit(abs(below), REAL)
    is_root = prim(Op.EQ, _signed_sum(reversed(terms), REAL), Lit(0, REAL))
    is_above = prim(Op.LT, prim(Op.NEG, bound) if below < 0 else bound, x)
    roots = call(lookup("setOf"), REAL, bind(Binding.LAMBDA, x, prim(Op.AND, is_root, is_above)))
    return call(lookup("InfSet.sInf"), REAL, roots)
