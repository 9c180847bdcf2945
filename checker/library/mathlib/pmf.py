"""Probability mass functions on finite types."""

from checker.library.constants import Explicit, define, define_type, instance, proof
from checker.library.mathlib.basics import BOOL
from checker.library.mathlib.classes import Nonempty
from checker.library.mathlib.finsets import Finset, card, tsum
from checker.library.mathlib.generics import sum_over, α, β
from checker.library.mathlib.measures import ONE, IsProbabilityMeasure, Measure
from checker.library.mathlib.sets import Set, set_of
from checker.library.notation import (
    Body,
    Expr,
    exists,
    fin_type,
    forall,
    infinity,
    ite,
    unwrap,
    wrap,
)
from checker.logic.types import ENNREAL, NAT, NNREAL, Type

PMF = define_type("PMF", (α,), α >> ENNREAL, lambda p: sum_over(α, p) == 1, finite=(α,))


def pmf(type_: Type, weights: Body) -> Expr:
    """The caller knows that the weights sum to 1."""
    return wrap(PMF(type_), weights)


define("PMF.coeFn", PMF(α))(lambda p: unwrap(p))
define("PMF.support", PMF(α))(lambda p: set_of(α, lambda a: p(a) != 0))
define("PMF.toOuterMeasure", PMF(α), Set(α))(
    lambda p, s: sum_over(α, lambda a: p(a), lambda a: s.has(a))
)
define("PMF.toMeasure", PMF(α))(lambda p: wrap(Measure(α), unwrap(p)))
define("PMF.pure", α)(lambda a: pmf(α, lambda x: ite(x == a, ONE, 0)))


@define("PMF.bind", PMF(α), α >> PMF(β))
def _bind(p: Expr, f: Expr) -> Expr:
    return pmf(β, lambda b: sum_over(α, lambda a: p(a) * f(a, b)))


@define("PMF.map", α >> β, PMF(α))
def _map(f: Expr, p: Expr) -> Expr:
    return pmf(β, lambda b: sum_over(α, lambda a: p(a), lambda a: f(a) == b))


@define(
    "PMF.normalize",
    α >> ENNREAL,
    proof(lambda f: tsum(f) != 0),
    proof(lambda f: tsum(f) != infinity),
)
def normalize(f: Expr) -> Expr:
    return pmf(α, lambda a: f(a) * tsum(f).inv())


@define(
    "PMF.filter", PMF(α), Set(α), proof(lambda p, s: exists(α, lambda a: s.has(a) & (p(a) != 0)))
)
def _filter(p: Expr, s: Expr) -> Expr:
    return normalize(s.indicator(p))


define("PMF.ofFintype", α >> ENNREAL, proof(lambda f: tsum(f) == 1))(lambda f: pmf(α, f))
define("PMF.mk", α >> ENNREAL, proof(lambda f: tsum(f) == 1))(lambda f: pmf(α, f))
define(
    "PMF.ofFinset",
    α >> ENNREAL,
    Finset(α),
    proof(lambda f, s: s.sum(f) == 1),
    proof(lambda f, s: forall(α, lambda a: (~s.has(a)).implies(f(a) == 0))),
)(lambda f, s: pmf(α, f))
define("PMF.uniformOfFinset", Finset(α), proof(lambda s: s.Nonempty))(
    lambda s: pmf(α, lambda a: ite(s.has(a), s.card.to(ENNREAL).inv(), 0))
)
define("PMF.uniformOfFintype", Explicit(α), instance(lambda: Nonempty(α)))(
    lambda: pmf(α, lambda a: card(α).to(ENNREAL).inv())
)
define("PMF.bernoulli", NNREAL, proof(lambda p: p <= 1))(
    lambda p: pmf(BOOL, lambda b: ite(unwrap(b), p, 1 - p).to(ENNREAL))
)
define("MeasureTheory.Measure.toPMF", Measure(α), instance(lambda μ: IsProbabilityMeasure(μ)))(
    lambda μ: pmf(α, lambda a: μ({a}))
)


@define("PMF.binomial", NNREAL, proof(lambda p: p <= 1), NAT)
def _binomial(p: Expr, n: Expr) -> Expr:
    def chance(k: Expr) -> Expr:
        return p**k * (1 - p) ** (n - k) * n.choose(k).to(NNREAL)

    return pmf(fin_type(n + 1), lambda i: chance(i.to(NAT)).to(ENNREAL))
