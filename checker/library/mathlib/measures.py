"""Measures on finite types: a weight at each point.

Under a coarse σ-algebra a set has the weight of all the atoms that it meets. A constant that reads
weights through `weight` or `measure` is given no meaning there.
"""

from checker.library.constants import Constant, Explicit, define, define_type
from checker.library.mathlib.functions import injective
from checker.library.mathlib.generics import R, sum_over, α, β, ι
from checker.library.mathlib.numbers import to_real
from checker.library.mathlib.sets import Set, set_of, universe
from checker.library.notation import (
    Body,
    Expr,
    binder,
    exists,
    forall,
    fun,
    infinity,
    ite,
    number,
    operation,
    smul,
    true,
    unwrap,
    wrap,
)
from checker.logic.terms import Binding, Op
from checker.logic.types import ENNREAL, NNREAL, PROP, REAL, SIGNED, Type

ONE = number(1, ENNREAL)


def same_atom(x: Expr, y: Expr) -> Expr:
    return operation(Op.SAME_ATOM, x, y)


def _meets(s: Expr, x: Expr) -> Expr:
    return exists(α, lambda y: same_atom(x, y) & s.has(y))


def _points_are_atoms() -> Expr:
    return forall(α, lambda x, y: same_atom(x, y).implies(x == y))


def _discrete_class(name: str) -> Constant:
    return define(name, Explicit(α), discrete=(α,), coarse=_points_are_atoms)(lambda: true)


MeasurableSpace = define("MeasurableSpace", Explicit(α))(lambda: true)
MeasurableSingletonClass = _discrete_class("MeasurableSingletonClass")
StandardBorelSpace = _discrete_class("StandardBorelSpace")
_discrete_class("DiscreteMeasurableSpace")
MeasurableSet = define(
    "MeasurableSet",
    Set(α),
    discrete=(α,),
    coarse=lambda s: forall(α, lambda x, y: (same_atom(x, y) & s.has(x)).implies(s.has(y))),
)(lambda s: true)
Measurable = define(
    "Measurable",
    α >> β,
    discrete=(α,),
    coarse=lambda f: forall(α, lambda x, y: same_atom(x, y).implies(same_atom(f(x), f(y)))),
)(lambda f: true)
define("MeasureTheory.StronglyMeasurable", α >> β, discrete=(α,))(lambda f: true)

Measure = define_type(
    "MeasureTheory.Measure",
    (α,),
    α >> ENNREAL,
    lifted=frozenset({Op.ADD, Op.SMUL, Op.LE, Op.LT}),
    finite=(α,),
    coarse_view=fun(
        α >> ENNREAL, lambda w: fun(α, lambda x: sum_over(α, w, lambda y: same_atom(x, y)))
    ).term,
)

weight = define("MeasureTheory.Measure.weight✝", Measure(α), α, discrete=(α,))(
    lambda μ, x: unwrap(μ)(x)
)
_of_weights = define("MeasureTheory.Measure.ofWeights✝", α >> ENNREAL, discrete=(α,))(
    lambda w: wrap(Measure(α), w)
)


def measure(type_: Type, weights: Body) -> Expr:
    return _of_weights(fun(type_, weights))


@define(
    "MeasureTheory.Measure.coeFn",
    Measure(α),
    discrete=(α,),
    coarse=lambda μ: fun(Set(α), lambda s: sum_over(α, unwrap(μ), lambda x: _meets(s, x))),
)
def _apply(μ: Expr) -> Expr:
    return fun(Set(α), lambda s: sum_over(α, unwrap(μ), lambda x: s.has(x)))


define("MeasureTheory.Measure.real", Measure(α), Set(α), protected=True)(lambda μ, s: to_real(μ(s)))

IsFiniteMeasure = define("MeasureTheory.IsFiniteMeasure", Measure(α))(
    lambda μ: μ(universe(α=α)) != infinity
)
IsProbabilityMeasure = define("MeasureTheory.IsProbabilityMeasure", Measure(α))(
    lambda μ: μ(universe(α=α)) == 1
)
SFinite = define("MeasureTheory.SFinite", Measure(α))(lambda μ: true)
define("MeasureTheory.SigmaFinite", Measure(α))(lambda μ: IsFiniteMeasure(μ))


# Stands for `∀ᵐ x ∂μ, p x`: filters are not modelled.
@define(
    "MeasureTheory.Measure.almostEverywhere",
    Measure(α),
    α >> PROP,
    discrete=(α,),
    coarse=lambda μ, p: μ(set_of(α, lambda x: ~p(x))) == 0,
)
def almost_everywhere(μ: Expr, p: Expr) -> Expr:
    return forall(α, lambda x: (weight(μ, x) != 0).implies(p(x)))


@define("MeasureTheory.Measure.AbsolutelyContinuous", Measure(α), Measure(α))
def _absolutely_continuous(μ: Expr, ν: Expr) -> Expr:
    return forall(α, lambda x: (ν({x}) == 0).implies(μ({x}) == 0))


dirac = define("MeasureTheory.Measure.dirac", α)(
    lambda a: wrap(Measure(α), lambda x: ite(x == a, ONE, 0))
)
count = define("MeasureTheory.Measure.count")(lambda: wrap(Measure(α), lambda x: ONE))


@define(
    "MeasureTheory.Measure.restrict",
    Measure(α),
    Set(α),
    discrete=(α,),
    coarse=lambda μ, s: wrap(Measure(α), lambda x: ite(_meets(s, x), unwrap(μ)(x), 0)),
)
def restrict(μ: Expr, s: Expr) -> Expr:
    return measure(α, lambda x: ite(s.has(x), weight(μ, x), 0))


cond = define("ProbabilityTheory.cond", Measure(α), Set(α))(
    lambda μ, s: smul(μ(s).inv(), restrict(μ, s))
)
uniform_on = define("ProbabilityTheory.uniformOn", Set(α))(lambda s: cond(count(α=α), s))


@define("MeasureTheory.Measure.map", α >> β, Measure(α))
def push_forward(f: Expr, μ: Expr) -> Expr:
    return measure(β, lambda y: sum_over(α, lambda x: weight(μ, x), lambda x: f(x) == y))


@define("MeasureTheory.Measure.bind", Measure(α), α >> Measure(β))
def bind(μ: Expr, κ: Expr) -> Expr:
    return measure(β, lambda y: sum_over(α, lambda x: weight(μ, x) * weight(κ(x), y)))


@define("MeasureTheory.Measure.prod", Measure(α), Measure(β), protected=True)
def _product(μ: Expr, ν: Expr) -> Expr:
    return measure(α * β, lambda z: weight(μ, z[0]) * weight(ν, z[1]))


@define("MeasureTheory.Measure.fst", Measure(α * β))
def _first_marginal(ρ: Expr) -> Expr:
    return measure(α, lambda x: sum_over(β, lambda y: weight(ρ, (x, y))))


@define("MeasureTheory.Measure.snd", Measure(α * β))
def _second_marginal(ρ: Expr) -> Expr:
    return measure(β, lambda y: sum_over(α, lambda x: weight(ρ, (x, y))))


@define("MeasureTheory.lintegral", Measure(α), α >> ENNREAL)
def lintegral(μ: Expr, f: Expr) -> Expr:
    return sum_over(α, lambda x: f(x) * weight(μ, x))


# A function is integrable at its own type of values: `fun x => z x / 2` divides in ℤ.
_NORMED = (*SIGNED, NNREAL)


@define("MeasureTheory.Integrable", α >> R, Measure(α), only_at=_NORMED)
def integrable(f: Expr, μ: Expr) -> Expr:
    return forall(α, lambda x: (weight(μ, x) == infinity).implies(f(x) == 0))


@define("MeasureTheory.integral", Measure(α), α >> REAL)
def integral(μ: Expr, f: Expr) -> Expr:
    return ite(integrable(f, μ), sum_over(α, lambda x: to_real(weight(μ, x)) * f(x)), 0)


define("MeasureTheory.IntegrableOn", α >> R, Set(α), Measure(α))(
    lambda f, s, μ: integrable(f, restrict(μ, s))
)
define("MeasureTheory.Measure.withDensity", Measure(α), α >> ENNREAL)(
    lambda μ, f: measure(α, lambda x: f(x) * weight(μ, x))
)
define("MeasureTheory.MemLp", α >> R, ENNREAL, Measure(α))(
    lambda f, p, μ: (p == 0) | (p == infinity) | integrable(f, μ)
)
define("MeasureTheory.Measure.comap", α >> β, Measure(β))(
    lambda f, μ: measure(α, lambda x: ite(injective(f), weight(μ, f(x)), 0))
)
define("MeasureTheory.Measure.MutuallySingular", Measure(α), Measure(α))(
    lambda μ, ν: forall(α, lambda x: (weight(μ, x) == 0) | (weight(ν, x) == 0))
)
define("MeasureTheory.Measure.sum", ι >> Measure(α))(lambda μ: sum_over(ι, lambda i: μ(i)))
define("AEMeasurable", α >> β, Measure(α), discrete=(α,))(lambda f, μ: true)
define("MeasureTheory.AEStronglyMeasurable", α >> β, Measure(α), discrete=(α,))(lambda f, μ: true)
define("MeasureTheory.AEDisjoint", Measure(α), Set(α), Set(α))(lambda μ, s, t: μ(s.inter(t)) == 0)
define("MeasureTheory.IsZeroOrProbabilityMeasure", Measure(α))(
    lambda μ: (μ(universe(α=α)) == 0) | IsProbabilityMeasure(μ)
)
define("MeasureTheory.MeasurePreserving", α >> β, Measure(α), Measure(β))(
    lambda f, μ, ν: push_forward(f, μ) == ν
)
define("MeasureTheory.Measure.pi", ι >> Measure(α), protected=True)(
    lambda μ: measure(ι >> α, lambda x: binder(Binding.PRODUCT, ι, lambda i: weight(μ(i), x(i))))
)


@define(
    "MeasureTheory.NullMeasurableSet",
    Set(α),
    Measure(α),
    discrete=(α,),
    coarse=lambda s, μ: forall(
        α, lambda x, y: (same_atom(x, y) & s.has(x) & (μ({x}) != 0)).implies(s.has(y))
    ),
)
def _null_measurable(s: Expr, μ: Expr) -> Expr:
    return true
