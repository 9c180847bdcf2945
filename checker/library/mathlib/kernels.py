"""Kernels between finite discrete types: a measure for each point."""

from checker.library.constants import Explicit, define, define_type, instance, proof
from checker.library.mathlib.basics import BOOL, UNIT
from checker.library.mathlib.classes import Nonempty
from checker.library.mathlib.generics import sum_over, α, β, γ, ι
from checker.library.mathlib.measures import (
    IsFiniteMeasure,
    IsProbabilityMeasure,
    Measurable,
    Measure,
    StandardBorelSpace,
    bind,
    dirac,
    lintegral,
    measure,
    weight,
)
from checker.library.notation import (
    Body,
    Expr,
    forall,
    fun,
    ite,
    operation,
    pair,
    true,
    unwrap,
    wrap,
)
from checker.library.registry import member
from checker.logic.terms import Op
from checker.logic.types import ENNREAL, Type

Kernel = define_type(
    "ProbabilityTheory.Kernel",
    (α, β),
    α >> Measure(β),
    lifted=frozenset({Op.ADD, Op.LE, Op.LT}),
    discrete=(α,),
)

define("ProbabilityTheory.Kernel.coeFn", Kernel(α, β))(lambda κ: unwrap(κ))


def kernel(source: Type, target: Type, row: Body) -> Expr:
    return wrap(Kernel(source, target), row)


define("ProbabilityTheory.Kernel.mk", α >> Measure(β), proof())(lambda f: kernel(α, β, f))
IsFiniteKernel = define("ProbabilityTheory.IsFiniteKernel", Kernel(α, β))(
    lambda κ: forall(α, lambda a: IsFiniteMeasure(κ(a)))
)
IsMarkovKernel = define("ProbabilityTheory.IsMarkovKernel", Kernel(α, β))(
    lambda κ: forall(α, lambda a: IsProbabilityMeasure(κ(a)))
)
IsSFiniteKernel = define("ProbabilityTheory.IsSFiniteKernel", Kernel(α, β))(lambda κ: true)


@define("ProbabilityTheory.Kernel.deterministic", α >> β, proof(lambda f: Measurable(f)))
def deterministic(f: Expr) -> Expr:
    return kernel(α, β, lambda a: dirac(f(a)))


define("ProbabilityTheory.Kernel.id", protected=True)(lambda: kernel(α, α, lambda a: dirac(a)))
define("ProbabilityTheory.Kernel.const", Explicit(α), Measure(β))(
    lambda ν: kernel(α, β, lambda a: ν)
)


@define("ProbabilityTheory.Kernel.comp", Kernel(β, γ), Kernel(α, β))
def _composition(η: Expr, κ: Expr) -> Expr:
    return kernel(α, γ, lambda a: bind(κ(a), η))


@define("MeasureTheory.Measure.compProd", Measure(α), Kernel(α, β))
def _joint(μ: Expr, κ: Expr) -> Expr:
    return measure(α * β, lambda z: weight(μ, z[0]) * weight(κ(z[0]), z[1]))


@define(
    "ProbabilityTheory.posterior",
    instance(lambda: StandardBorelSpace(α)),
    instance(lambda: Nonempty(α)),
    Kernel(α, β),
    Measure(α),
    instance(lambda μ: IsFiniteMeasure(μ)),
    instance(lambda κ: IsFiniteKernel(κ)),
)
def posterior(κ: Expr, μ: Expr) -> Expr:
    joint = fun(β, lambda x: fun(α, lambda ω: weight(μ, ω) * weight(κ(ω), x)))
    law = operation(Op.CONDITIONAL, joint)
    return kernel(β, α, lambda x: measure(α, lambda ω: law(x, ω)))


@define(
    "MeasureTheory.Measure.condKernel",
    instance(lambda: StandardBorelSpace(β)),
    instance(lambda: Nonempty(β)),
    Measure(α * β),
    instance(lambda ρ: IsFiniteMeasure(ρ)),
)
def _conditional_kernel(ρ: Expr) -> Expr:
    law = operation(Op.CONDITIONAL, fun(α, lambda x: fun(β, lambda ω: weight(ρ, (x, ω)))))
    return kernel(α, β, lambda x: measure(β, lambda ω: law(x, ω)))


define("ProbabilityTheory.Kernel.ofFunOfCountable", α >> Measure(β))(lambda f: kernel(α, β, f))
define("ProbabilityTheory.Kernel.map", Kernel(α, β), β >> γ)(
    lambda κ, f: kernel(α, γ, lambda a: κ(a).map(f))
)
define("ProbabilityTheory.Kernel.comap", Kernel(α, β), γ >> α, proof(lambda g: Measurable(g)))(
    lambda κ, g: kernel(γ, β, lambda c: κ(g(c)))
)
define("ProbabilityTheory.Kernel.fst", Kernel(α, β * γ))(lambda κ: kernel(α, β, lambda a: κ(a).fst))
define("ProbabilityTheory.Kernel.snd", Kernel(α, β * γ))(lambda κ: kernel(α, γ, lambda a: κ(a).snd))
define("ProbabilityTheory.Kernel.prod", Kernel(α, β), Kernel(α, γ))(
    lambda κ, η: kernel(α, β * γ, lambda a: κ(a).prod(η(a)))
)


@define("ProbabilityTheory.Kernel.compProd", Kernel(α, β), Kernel(α * β, γ))
def _joint_kernel(κ: Expr, η: Expr) -> Expr:
    return kernel(α, β * γ, lambda a: _joint(κ(a), kernel(β, γ, lambda b: η((a, b)))))


define("ProbabilityTheory.IsZeroOrMarkovKernel", Kernel(α, β))(
    lambda κ: (κ == 0) | IsMarkovKernel(κ)
)

define("ProbabilityTheory.Kernel.copy", Explicit(α))(
    lambda: deterministic(fun(α, lambda a: pair(a, a)))
)
define("ProbabilityTheory.Kernel.discard", Explicit(α))(
    lambda: deterministic(fun(α, lambda a: UNIT))
)
define("ProbabilityTheory.Kernel.swap", Explicit(α), Explicit(β))(
    lambda: deterministic(fun(α * β, lambda p: p.swap))
)
define("ProbabilityTheory.Kernel.parallelComp", Kernel(α, β), Kernel(γ, ι))(
    lambda κ, η: kernel(α * γ, β * ι, lambda p: κ(p[0]).prod(η(p[1])))
)
define("ProbabilityTheory.Kernel.prodMkLeft", Explicit(γ), Kernel(α, β))(
    lambda κ: kernel(γ * α, β, lambda p: κ(p[1]))
)
define("ProbabilityTheory.Kernel.prodMkRight", Explicit(γ), Kernel(α, β))(
    lambda κ: kernel(α * γ, β, lambda p: κ(p[0]))
)
define("ProbabilityTheory.Kernel.swapLeft", Kernel(α * β, γ))(
    lambda κ: kernel(β * α, γ, lambda p: κ(p.swap))
)
define("ProbabilityTheory.Kernel.swapRight", Kernel(α, β * γ))(lambda κ: κ.map(lambda p: p.swap))
define("ProbabilityTheory.Kernel.sectR", Kernel(α * β, γ), α)(
    lambda κ, a: kernel(β, γ, lambda b: κ((a, b)))
)
define("ProbabilityTheory.Kernel.sum", ι >> Kernel(α, β), protected=True)(
    lambda κ: sum_over(ι, lambda i: κ(i))
)
define("ProbabilityTheory.Kernel.boolKernel", Measure(α), Measure(α))(
    lambda μ, ν: kernel(BOOL, α, lambda b: ite(unwrap(b), ν, μ))
)

_LOSS = α >> (γ >> ENNREAL)


@define("ProbabilityTheory.avgRisk", _LOSS, Kernel(α, β), Kernel(β, γ), Measure(α))
def _average_risk(loss: Expr, law: Expr, κ: Expr, π: Expr) -> Expr:
    return lintegral(π, lambda θ: lintegral(_composition(κ, law)(θ), loss(θ)))


@define("ProbabilityTheory.bayesRisk", _LOSS, Kernel(α, β), Measure(α), discrete=(γ,))
def _bayes_risk(loss: Expr, law: Expr, π: Expr) -> Expr:
    """The least risk of any Markov kernel. It is linear in each row, so a best one takes a best
    decision for each observation. With no decision to take there is none, and both are ∞."""

    def risk(x: Expr, y: Expr) -> Expr:
        return lintegral(π, lambda θ: weight(law(θ), x) * loss(θ, y))

    return sum_over(β, lambda x: member("iInf")(fun(γ, lambda y: risk(x, y))))
