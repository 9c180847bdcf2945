"""Probability mass functions on finite types."""

from checker.library.constants import define, define_type, proof
from checker.library.mathlib.finsets import tsum
from checker.library.mathlib.generics import sum_over, α, β
from checker.library.mathlib.measures import ONE, Measure
from checker.library.mathlib.sets import Set, set_of
from checker.library.notation import Body, Expr, infinity, ite, unwrap, wrap
from checker.logic.types import ENNREAL, Type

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
