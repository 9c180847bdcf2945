"""Independence and moments."""

from functools import reduce
from operator import and_

from checker.library.constants import define
from checker.library.mathlib.generics import α, β, γ
from checker.library.mathlib.measures import Measure, integral, lintegral, same_atom
from checker.library.mathlib.numbers import of_real
from checker.library.mathlib.sets import Set, universe
from checker.library.notation import Expr, forall
from checker.logic.types import REAL


def _factorises(μ: Expr, s: Expr, t: Expr) -> Expr:
    return μ(s.inter(t)) == μ(s) * μ(t)


@define("ProbabilityTheory.IndepSet", Set(α), Set(α), Measure(α))
def _independent_events(s: Expr, t: Expr, μ: Expr) -> Expr:
    """Independence of the two generated σ-algebras, whether or not μ is a probability."""
    whole = universe(α=α)
    pairs = [(a, b) for a in (s, s.compl, whole) for b in (t, t.compl, whole)]
    return reduce(and_, (_factorises(μ, a, b) for a, b in pairs))


def _is_preimage(f: Expr, s: Expr) -> Expr:
    return forall(α, lambda x, y: (same_atom(f(x), f(y)) & s.has(x)).implies(s.has(y)))


@define("ProbabilityTheory.IndepFun", α >> β, α >> γ, Measure(α))
def _independent_functions(f: Expr, g: Expr, μ: Expr) -> Expr:
    return forall(
        Set(α), lambda s, t: (_is_preimage(f, s) & _is_preimage(g, t)).implies(_factorises(μ, s, t))
    )


@define("ProbabilityTheory.variance", α >> REAL, Measure(α))
def _variance(f: Expr, μ: Expr) -> Expr:
    return lintegral(μ, lambda x: of_real((f(x) - integral(μ, f)) ** 2)).toReal


@define("ProbabilityTheory.covariance", α >> REAL, α >> REAL, Measure(α))
def _covariance(f: Expr, g: Expr, μ: Expr) -> Expr:
    return integral(μ, lambda x: (f(x) - integral(μ, f)) * (g(x) - integral(μ, g)))


mgf = define("ProbabilityTheory.mgf", α >> REAL, Measure(α), REAL)(
    lambda f, μ, t: integral(μ, lambda x: (t * f(x)).exp)
)
define("ProbabilityTheory.cgf", α >> REAL, Measure(α), REAL)(lambda f, μ, t: mgf(f, μ, t).log)


@define("MeasureTheory.Measure.tilted", Measure(α), α >> REAL)
def _tilted(μ: Expr, f: Expr) -> Expr:
    return μ.withDensity(lambda x: of_real(f(x).exp / integral(μ, lambda y: f(y).exp)))
