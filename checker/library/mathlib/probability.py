"""Independence and moments."""

from functools import reduce
from operator import and_

from checker.library.constants import define
from checker.library.mathlib.generics import α, β, γ, ι
from checker.library.mathlib.measures import Measure, integral, lintegral, same_atom
from checker.library.mathlib.numbers import of_real
from checker.library.mathlib.sets import Set, set_of, universe
from checker.library.notation import Expr, binder, forall, fun
from checker.logic.terms import Binding
from checker.logic.types import NAT, REAL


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


def _preimages_factorise(f: Expr, g: Expr, μ: Expr) -> Expr:
    return forall(
        Set(α), lambda s, t: (_is_preimage(f, s) & _is_preimage(g, t)).implies(_factorises(μ, s, t))
    )


# Where every set is measurable, masses add, so what holds of fibres holds of all preimages.
@define("ProbabilityTheory.fibre✝", α >> β, β)
def _fibre(f: Expr, value: Expr) -> Expr:
    return set_of(α, lambda x: same_atom(f(x), value))


@define(
    "ProbabilityTheory.IndepFun",
    α >> β,
    α >> γ,
    Measure(α),
    discrete=(α,),
    coarse=_preimages_factorise,
)
def _independent_functions(f: Expr, g: Expr, μ: Expr) -> Expr:
    return forall(α, lambda x, y: _factorises(μ, _fibre(f, f(x)), _fibre(g, g(y))))


@define("ProbabilityTheory.iIndepFun", ι >> (α >> β), Measure(α), discrete=(α,))
def _independent_family(f: Expr, μ: Expr) -> Expr:
    def factorises(points: Expr) -> Expr:
        fibres = fun(ι, lambda i: _fibre(f(i), f(i, points(i))))
        common = set_of(α, lambda x: forall(ι, lambda i: fibres(i).has(x)))
        return μ(common) == binder(Binding.PRODUCT, ι, lambda i: μ(fibres(i)))

    return (μ(universe(α=α)) == 1) & forall(ι >> α, factorises)


define("ProbabilityTheory.iIndepSet", ι >> Set(α), Measure(α))(
    lambda s, μ: _independent_family(fun(ι, lambda i: fun(α, lambda x: s(i).has(x))), μ)
)


@define("ProbabilityTheory.IdentDistrib", α >> γ, β >> γ, Measure(α), Measure(β), discrete=(α, β))
def _identically_distributed(f: Expr, g: Expr, μ: Expr, ν: Expr) -> Expr:
    def agree(value: Expr) -> Expr:
        return μ(_fibre(f, value)) == ν(_fibre(g, value))

    return forall(α, lambda x: agree(f(x))) & forall(β, lambda y: agree(g(y)))


@define("ProbabilityTheory.evariance", α >> REAL, Measure(α))
def _extended_variance(f: Expr, μ: Expr) -> Expr:
    return lintegral(μ, lambda x: of_real((f(x) - integral(μ, f)) ** 2))


define("ProbabilityTheory.variance", α >> REAL, Measure(α))(
    lambda f, μ: _extended_variance(f, μ).toReal
)
define("ProbabilityTheory.moment", α >> REAL, NAT, Measure(α))(
    lambda f, k, μ: integral(μ, lambda x: f(x) ** k)
)
define("ProbabilityTheory.centralMoment", α >> REAL, NAT, Measure(α))(
    lambda f, k, μ: integral(μ, lambda x: (f(x) - integral(μ, f)) ** k)
)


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
