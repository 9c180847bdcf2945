"""Bayes' rule for the posterior kernel, exactly, at observations of positive mass."""

from checker import (
    Context,
    Countable,
    ENNReal,
    Expr,
    Finset,
    Fintype,
    IsFiniteKernel,
    IsFiniteMeasure,
    IsProbabilityMeasure,
    IsSFiniteKernel,
    Kernel,
    Measurable,
    MeasurableSingletonClass,
    MeasurableSpace,
    Measure,
    Module,
    Nonempty,
    Prop,
    Proposition,
    Real,
    SFinite,
    StandardBorelSpace,
    Type,
    almost_everywhere,
    antivary,
    card,
    cond,
    deterministic,
    forall,
    monovary,
    posterior,
    preimage,
    total,
    uniform_on,
    univ,
)

bayes = Module(
    "Linglib.Core.Probability.Kernel.Posterior", "ProbabilityTheory", "https://linglib.io/docs"
)

POINTS = (MeasurableSpace, MeasurableSingletonClass)
STATES = (*POINTS, StandardBorelSpace, Nonempty)


def model(given: Context, states: Type, observations: Type) -> tuple[Expr, Expr]:
    """A finite likelihood κ and a finite prior μ."""
    κ = given.var("κ", Kernel(states, observations))
    μ = given.var("μ", Measure(states), IsFiniteMeasure)
    given.instance(IsFiniteKernel(κ))
    return κ, μ


def observe(given: Context, observations: Type, κ: Expr, μ: Expr) -> Expr:
    """An observation x of positive mass."""
    x = given.var("x", observations, implicit=True)
    given.assume("hx", μ.bind(κ)({x}) != 0)
    return x


def observed_model(given: Context) -> tuple[Type, Expr, Expr, Expr]:
    Ω, X = given.type("Ω", *STATES), given.type("𝓧", *POINTS)
    κ, μ = model(given, Ω, X)
    return Ω, κ, μ, observe(given, X, κ, μ)


def observed_product_model(given: Context) -> tuple[Type, Type, Expr, Expr, Expr]:
    X, A, B = given.type("𝓧", *POINTS), given.type("A", *STATES), given.type("B", *STATES)
    κ, μ = model(given, A * B, X)
    return A, B, κ, μ, observe(given, X, κ, μ)


def supporting_pair(given: Context, states: Type, μ: Expr) -> list[Expr]:
    """Two states outside of which the prior has no mass."""
    ω, other = given.vars("ω ω'", states, implicit=True)
    given.assume("hne", ω != other)
    given.assume("hsupp", forall(states, lambda v: (μ({v}) != 0).implies((v == ω) | (v == other))))
    return [ω, other]


def two_state_model(given: Context) -> tuple[Expr, Expr, Expr, Expr, Expr]:
    Ω, X = given.type("Ω", *STATES, Fintype), given.type("𝓧", *POINTS)
    κ, μ = model(given, Ω, X)
    ω, other = supporting_pair(given, Ω, μ)
    given.instance(IsProbabilityMeasure(μ))
    x = observe(given, X, κ, μ)
    given.assume("hω", μ({ω}) != 0)
    given.assume("hω'", μ({other}) != 0)
    return κ, μ, x, ω, other


def statistic_model(given: Context) -> tuple[Type, Expr, Expr, Expr, Expr]:
    Ω, X = given.type("Ω", *STATES, Fintype), given.type("𝓧", *POINTS)
    κ, μ = model(given, Ω, X)
    given.instance(IsProbabilityMeasure(μ))
    x = observe(given, X, κ, μ)
    return Ω, κ, μ, x, given.var("f", Ω >> Real, implicit=True)


def joint(κ: Expr, μ: Expr, state: Expr | tuple[Expr, Expr], x: Expr) -> Expr:
    """Prior times likelihood, as a real number."""
    return μ.real({state}) * κ(state).real({x})


def mean(states: Type, μ: Expr, f: Expr) -> Expr:
    return total(states, lambda ω: μ.real({ω}) * f(ω))


@bayes.theorem("MeasureTheory.ae_of_singleton_ne_zero")
def almost_everywhere_covers_atoms(given: Context) -> Prop:
    """A property that fails only on a null set cannot fail at a point that has mass."""
    α = given.type("α", MeasurableSpace)
    ν = given.var("ν", Measure(α), implicit=True)
    P = given.var("P", α >> Proposition, implicit=True)
    given.assume("h", almost_everywhere(ν, lambda x: P(x)))
    x = given.var("x", α, implicit=True)
    given.assume("hx", ν({x}) != 0)
    return P(x)


@bayes.theorem("posterior_apply_singleton")
def bayes_rule(given: Context) -> Prop:
    """Bayes' rule: the posterior is prior times likelihood, divided by the evidence."""
    Ω, κ, μ, x = observed_model(given)
    ω = given.var("ω", Ω)
    return posterior(κ, μ)(x)({ω}) == μ({ω}) * κ(ω)({x}) / μ.bind(κ)({x})


@bayes.theorem("posterior_apply_singleton_ne_zero_iff")
def posterior_support(given: Context) -> Prop:
    """A state survives an observation just when it was possible and could have produced it."""
    Ω, κ, μ, x = observed_model(given)
    ω = given.var("ω", Ω)
    return (posterior(κ, μ)(x)({ω}) != 0).iff((μ({ω}) != 0) & (κ(ω)({x}) != 0))


@bayes.theorem("posterior_apply_singleton_congr")
def alike_states_stay_alike(given: Context) -> Prop:
    """The posterior cannot tell apart states that agree in both prior and likelihood."""
    Ω, κ, μ, x = observed_model(given)
    one, other = given.vars("ω₁ ω₂", Ω, implicit=True)
    given.assume("hrow", κ(one)({x}) == κ(other)({x}))
    given.assume("hμ", μ({one}) == μ({other}))
    return posterior(κ, μ)(x)({one}) == posterior(κ, μ)(x)({other})


@bayes.theorem("posterior_real_finset_lt_iff")
def comparing_events(given: Context) -> Prop:
    """The posterior ranks finite events as their joint masses with the observation do."""
    Ω, κ, μ, x = observed_model(given)
    one, other = given.vars("E₁ E₂", Finset(Ω))
    after = posterior(κ, μ)(x)
    lighter = total(one, lambda ω: joint(κ, μ, ω, x)) < total(other, lambda ω: joint(κ, μ, ω, x))
    return (after.real(one) < after.real(other)).iff(lighter)


@bayes.theorem("posterior_apply_finset")
def bayes_rule_for_events(given: Context) -> Prop:
    """A finite event's posterior is its joint mass with the observation, over the evidence."""
    Ω, κ, μ, x = observed_model(given)
    event = given.var("E", Finset(Ω))
    together = total(event, lambda ω: μ({ω}) * κ(ω)({x}))
    return posterior(κ, μ)(x)(event) == together / μ.bind(κ)({x})


@bayes.theorem("posterior_deterministic_eq_cond")
def noiseless_observation(given: Context) -> Prop:
    """Observing a function of the state without noise is plain conditioning on its value."""
    Ω, X = given.type("Ω", *STATES, Countable), given.type("𝓧", *POINTS)
    μ = given.var("μ", Measure(Ω), IsFiniteMeasure)
    f = given.var("f", Ω >> X, implicit=True)
    given.assume("hf", Measurable(f))
    x = given.var("x", X, implicit=True)
    fibre = preimage(f, {x})
    given.assume("hx", μ(fibre) != 0)
    return posterior(deterministic(f), μ)(x) == cond(μ, fibre)


@bayes.theorem("MeasureTheory.Measure.comp_apply_singleton")
def total_probability(given: Context) -> Prop:
    """The law of total probability, which holds even with infinite masses."""
    Ω, X = given.type("Ω", *POINTS, Fintype), given.type("𝓧", *POINTS)
    κ, μ, x = given.var("κ", Kernel(Ω, X)), given.var("μ", Measure(Ω)), given.var("x", X)
    return μ.bind(κ)({x}) == total(Ω, lambda ω: μ({ω}) * κ(ω)({x}))


@bayes.theorem("MeasureTheory.Measure.comp_real_singleton")
def total_probability_in_reals(given: Context) -> Prop:
    """With finite masses, the law of total probability carries over to real numbers."""
    Ω, X = given.type("Ω", *POINTS, Fintype), given.type("𝓧", *POINTS)
    κ, μ = model(given, Ω, X)
    x = given.var("x", X)
    return μ.bind(κ).real({x}) == total(Ω, lambda ω: joint(κ, μ, ω, x))


@bayes.theorem("posterior_real_singleton")
def bayes_rule_in_reals(given: Context) -> Prop:
    """Bayes' rule still holds when every mass is read as a real number."""
    Ω, κ, μ, x = observed_model(given)
    ω = given.var("ω", Ω)
    return posterior(κ, μ)(x).real({ω}) == joint(κ, μ, ω, x) / μ.bind(κ).real({x})


@bayes.theorem("real_lt_posterior_real_singleton_iff")
def confirmation(given: Context) -> Prop:
    """A possible state gains mass just when its likelihood is above the evidence."""
    Ω, κ, μ, x = observed_model(given)
    ω = given.var("ω", Ω, implicit=True)
    given.assume("hω", μ({ω}) != 0)
    gains = μ.real({ω}) < posterior(κ, μ)(x).real({ω})
    return gains.iff(μ.bind(κ).real({x}) < κ(ω).real({x}))


@bayes.theorem("posterior_real_singleton_lt_iff")
def disconfirmation(given: Context) -> Prop:
    """A possible state loses mass just when its likelihood is below the evidence."""
    Ω, κ, μ, x = observed_model(given)
    ω = given.var("ω", Ω, implicit=True)
    given.assume("hω", μ({ω}) != 0)
    loses = posterior(κ, μ)(x).real({ω}) < μ.real({ω})
    return loses.iff(κ(ω).real({x}) < μ.bind(κ).real({x}))


@bayes.theorem("sum_real_mul_le_sum_posterior_real_mul")
def expectation_rises(given: Context) -> Prop:
    """A statistic that rises with the likelihood has no smaller a mean after the observation."""
    Ω, κ, μ, x, f = statistic_model(given)
    given.assume("hf", monovary(f, lambda ω: κ(ω).real({x})))
    return mean(Ω, μ, f) <= mean(Ω, posterior(κ, μ)(x), f)


@bayes.theorem("sum_posterior_real_mul_le_sum_real_mul")
def expectation_falls(given: Context) -> Prop:
    """A statistic that falls as the likelihood rises has no larger a mean after the observation."""
    Ω, κ, μ, x, f = statistic_model(given)
    given.assume("hf", antivary(f, lambda ω: κ(ω).real({x})))
    return mean(Ω, posterior(κ, μ)(x), f) <= mean(Ω, μ, f)


@bayes.theorem("MeasureTheory.Measure.comp_real_singleton_of_pair")
def evidence_from_two_states(given: Context) -> Prop:
    """When only two states have mass, the evidence has only their two terms."""
    Ω, X = given.type("Ω", *POINTS, Fintype), given.type("𝓧", *POINTS)
    κ, μ = model(given, Ω, X)
    ω, other = supporting_pair(given, Ω, μ)
    x = given.var("x", X)
    return μ.bind(κ).real({x}) == joint(κ, μ, ω, x) + joint(κ, μ, other, x)


@bayes.theorem("MeasureTheory.measureReal_singleton_add_singleton_of_pair")
def two_states_share_the_mass(given: Context) -> Prop:
    """When only two states have any probability, theirs add up to one."""
    Ω = given.type("Ω", *POINTS, Fintype)
    μ = given.var("μ", Measure(Ω), IsFiniteMeasure)
    ω, other = supporting_pair(given, Ω, μ)
    given.instance(IsProbabilityMeasure(μ))
    return μ.real({ω}) + μ.real({other}) == 1


@bayes.theorem("real_lt_posterior_real_singleton_iff_of_pair")
def confirmation_between_two_states(given: Context) -> Prop:
    """Of two rival states, one gains just when it explains the observation better."""
    κ, μ, x, ω, other = two_state_model(given)
    gains = μ.real({ω}) < posterior(κ, μ)(x).real({ω})
    return gains.iff(κ(other).real({x}) < κ(ω).real({x}))


@bayes.theorem("posterior_real_singleton_lt_iff_of_pair")
def disconfirmation_between_two_states(given: Context) -> Prop:
    """Of two rival states, one loses just when it explains the observation worse."""
    κ, μ, x, ω, other = two_state_model(given)
    loses = posterior(κ, μ)(x).real({ω}) < μ.real({ω})
    return loses.iff(κ(ω).real({x}) < κ(other).real({x}))


@bayes.theorem("comp_apply_singleton_ne_zero")
def one_state_makes_an_observation_possible(given: Context) -> Prop:
    """An observation has mass as soon as some state with mass can produce it."""
    Ω, X = given.type("Ω'", MeasurableSpace), given.type("𝓧'", *POINTS)
    κ, μ = given.var("κ", Kernel(Ω, X)), given.var("μ", Measure(Ω))
    w, x = given.var("w", Ω, implicit=True), given.var("x", X, implicit=True)
    given.assume("hμ", μ({w}) != 0)
    given.assume("hκ", κ(w)({x}) != 0)
    return μ.bind(κ)({x}) != 0


@bayes.theorem("MeasureTheory.Measure.compProd_apply_singleton")
def joint_at_a_point(given: Context) -> Prop:
    """The joint measure weighs a pair by the first point's mass and the second's given it."""
    Ω, Θ = given.type("Ω", *POINTS), given.type("Θ", *POINTS)
    μ, κ = given.var("μ", Measure(Ω), SFinite), given.var("κ", Kernel(Ω, Θ), IsSFiniteKernel)
    ω, θ = given.var("ω", Ω), given.var("θ", Θ)
    return μ.compProd(κ)({(ω, θ)}) == μ({ω}) * κ(ω)({θ})


@bayes.theorem("posterior_fst_real_singleton")
def first_marginal(given: Context) -> Prop:
    """Bayes' rule for the first of two parameters sums the second one out."""
    A, B, κ, μ, x = observed_product_model(given)
    given.instance(Fintype(B))
    a = given.var("a", A)
    pooled = total(B, lambda b: joint(κ, μ, (a, b), x))
    return posterior(κ, μ)(x).fst.real({a}) == pooled / μ.bind(κ).real({x})


@bayes.theorem("posterior_snd_real_singleton")
def second_marginal(given: Context) -> Prop:
    """Bayes' rule for the second of two parameters sums the first one out."""
    A, B, κ, μ, x = observed_product_model(given)
    given.instance(Fintype(A))
    b = given.var("b", B)
    pooled = total(A, lambda a: joint(κ, μ, (a, b), x))
    return posterior(κ, μ)(x).snd.real({b}) == pooled / μ.bind(κ).real({x})


@bayes.theorem("posterior_fst_real_lt_iff")
def comparing_first_marginals(given: Context) -> Prop:
    """Values of the first parameter are ranked by joint mass, summed over the second."""
    A, B, κ, μ, x = observed_product_model(given)
    given.instance(Fintype(B))
    one, other = given.vars("a₁ a₂", A)
    after = posterior(κ, μ)(x).fst

    def pooled(a: Expr) -> Expr:
        return total(B, lambda b: joint(κ, μ, (a, b), x))

    return (after.real({one}) < after.real({other})).iff(pooled(one) < pooled(other))


@bayes.theorem("posterior_snd_real_lt_iff")
def comparing_second_marginals(given: Context) -> Prop:
    """Values of the second parameter are ranked by joint mass, summed over the first."""
    A, B, κ, μ, x = observed_product_model(given)
    given.instance(Fintype(A))
    one, other = given.vars("b₁ b₂", B)
    after = posterior(κ, μ)(x).snd

    def pooled(b: Expr) -> Expr:
        return total(A, lambda a: joint(κ, μ, (a, b), x))

    return (after.real({one}) < after.real({other})).iff(pooled(one) < pooled(other))


@bayes.theorem("comp_uniformOn_univ_apply_singleton")
def evidence_under_a_uniform_prior(given: Context) -> Prop:
    """If all states are equally likely, the evidence is the average of their likelihoods."""
    X, W = given.type("𝓧", *POINTS), given.type("W", *POINTS, Fintype)
    κ, x = given.var("κ", Kernel(W, X)), given.var("x", X)
    average = card(W).to(ENNReal).inv() * total(W, lambda w: κ(w)({x}))
    return uniform_on(univ(W)).bind(κ)({x}) == average


@bayes.theorem("posterior_uniformOn_univ_apply_singleton")
def posterior_under_a_uniform_prior(given: Context) -> Prop:
    """If all states are equally likely, the posterior is each one's share of the likelihood."""
    X, W = given.type("𝓧", *POINTS), given.type("W", *STATES, Fintype)
    κ, x = given.var("κ", Kernel(W, X), IsFiniteKernel), given.var("x", X, implicit=True)
    likelihoods = total(W, lambda w: κ(w)({x}))
    given.assume("hx", likelihoods != 0)
    w = given.var("w", W)
    return posterior(κ, uniform_on(univ(W)))(x)({w}) == κ(w)({x}) / likelihoods
