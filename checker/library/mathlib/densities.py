"""The density of one measure against another, and the divergence that is built on it.

`μ = ξ + f • ν`, with ξ singular to ν, is an equation at each point. So ξ is the part of μ where ν
is 0, and f is the quotient of the weights. But f is free where ν is 0, and free to be anything but
0 where both are ∞. Mathlib takes some such f by choice, and 0 if there is none.
"""

from checker.library.constants import define
from checker.library.mathlib.generics import sum_over, α
from checker.library.mathlib.measures import Measure, integrable, measure, weight
from checker.library.mathlib.numbers import of_real
from checker.library.mathlib.sets import universe
from checker.library.notation import Expr, fin_type, forall, fun, infinity, ite, number
from checker.logic.build import prim
from checker.logic.terms import Op
from checker.logic.types import ENNREAL

_TWO = Measure(α), Measure(α)


@define("MeasureTheory.Measure.HaveLebesgueDecomposition", *_TWO)
def _decomposes(μ: Expr, ν: Expr) -> Expr:
    def is_multiple(x: Expr) -> Expr:
        return (weight(μ, x) == 0) | (weight(μ, x) == infinity)

    return forall(α, lambda x: (weight(ν, x) == infinity).implies(is_multiple(x)))


@define("MeasureTheory.Measure.singularPart", *_TWO)
def _singular_part(μ: Expr, ν: Expr) -> Expr:
    return measure(α, lambda x: ite(_decomposes(μ, ν) & (weight(ν, x) == 0), weight(μ, x), 0))


def _chosen(μ: Expr, ν: Expr, x: Expr) -> Expr:
    """An unspecified value of ℝ≥0∞, for each μ, ν and x.

    The conditional law of zero weights is unspecified, so the ratio of its two masses is too.
    """
    nothing = fun(α, lambda y: fun(fin_type(2), lambda side: number(0, ENNREAL)))
    law = Expr(prim(Op.CONDITIONAL, nothing.term, μ.term, ν.term))
    return law(x, 0) / law(x, 1)


def _quotient(μ: Expr, ν: Expr, x: Expr) -> Expr:
    return ite(_decomposes(μ, ν), weight(μ, x) / weight(ν, x), 0)


@define("MeasureTheory.Measure.rnDeriv", *_TWO, α)
def _density(μ: Expr, ν: Expr, x: Expr) -> Expr:
    chosen, has_density = _chosen(μ, ν, x), _decomposes(μ, ν)
    both_infinite = has_density & (weight(μ, x) == infinity) & (weight(ν, x) == infinity)
    elsewhere = ite(both_infinite, ite(chosen == 0, 1, chosen), _quotient(μ, ν, x))
    return ite(has_density & (weight(ν, x) == 0), chosen, elsewhere)


llr = define("MeasureTheory.llr", *_TWO, α)(lambda μ, ν, x: _density(μ, ν, x).toReal.log)


@define("InformationTheory.klDiv", *_TWO)
def _divergence(μ: Expr, ν: Expr) -> Expr:
    """A point adds to the integral only if μ is finite and not 0 there. With `μ ≪ ν`, the density
    at such a point is the quotient."""
    mean = sum_over(α, lambda x: weight(μ, x).toReal * _quotient(μ, ν, x).toReal.log)
    whole = universe(α=α)
    is_finite = μ.AbsolutelyContinuous(ν) & integrable(llr(μ, ν), μ)
    return ite(is_finite, of_real(mean + ν.real(whole) - μ.real(whole)), infinity)
