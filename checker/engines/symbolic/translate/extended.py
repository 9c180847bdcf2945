"""The operations of ℝ≥0∞ on normal forms."""

from collections.abc import Callable
from functools import partial
from typing import Any

from checker.engines.smt import ennreal
from checker.engines.smt.ennreal import ExtendedReal
from checker.engines.symbolic.normal.forms import FALSE, TRUE, ZERO, Formula, Poly
from checker.engines.symbolic.normal.formulas import (
    conditional,
    conjunction,
    disjunction,
    negation,
    negative,
    positive,
)
from checker.engines.symbolic.normal.functions import power, rising
from checker.engines.symbolic.normal.theory import FORMS
from checker.logic.terms import Op

ExtendedPoly = ExtendedReal[Formula, Poly]

INFINITY: ExtendedPoly = ExtendedReal(TRUE, ZERO)


def finite(value: Poly) -> ExtendedPoly:
    return ExtendedReal(FALSE, value)


def _power(base: ExtendedPoly, exponent: Poly) -> ExtendedPoly:
    grows = conjunction(base.is_infinite, positive(exponent))
    vanishes = conjunction(base.is_infinite, negative(exponent))
    has_pole = conjunction(ennreal.is_zero(FORMS, base), negative(exponent))
    return ExtendedReal(
        disjunction(grows, has_pole), conditional(vanishes, ZERO, power(base.real, exponent))
    )


def _rising(start: ExtendedPoly, count: Poly) -> ExtendedPoly:
    return ExtendedReal(conjunction(start.is_infinite, positive(count)), rising(start.real, count))


OPERATIONS: dict[Op, Callable[..., Any]] = {
    Op.EQ: partial(ennreal.equal, FORMS),
    Op.LT: partial(ennreal.less, FORMS),
    Op.LE: lambda a, b: negation(ennreal.less(FORMS, b, a)),
    Op.ADD: partial(ennreal.total, FORMS),
    Op.SUB: partial(ennreal.difference, FORMS),
    Op.MUL: partial(ennreal.product, FORMS),
    Op.DIV: lambda a, b: ennreal.product(FORMS, a, ennreal.inverse(FORMS, b)),
    Op.INV: partial(ennreal.inverse, FORMS),
    Op.POW: _power,
    Op.RISING: _rising,
    Op.FINITE_PART: partial(ennreal.finite_part, FORMS),
}
