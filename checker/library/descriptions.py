"""What Mathlib's constants mean, in a line each, for the reader of a report.

`$…$` is LaTeX in the notation of `printing`, and backticks mark Lean. An equation gives the meaning
on finite types in which every set is measurable, which is where the engines use it.
"""

_THEORY, _PROBABILITY = "MeasureTheory.", "ProbabilityTheory."
_MEASURE, _KERNEL = f"{_THEORY}Measure.", f"{_PROBABILITY}Kernel."

_GENERAL = {
    "Countable": "The type is finite or countably infinite.",
    "DecidableEq": "Lean can compute whether two values are equal. It restricts nothing.",
    "Finite": "The type has finitely many values.",
    "Fintype": "The type is finite, and Lean has a list of its values.",
    "Fintype.card": "The number of values of a finite type.",
    "Inhabited": "The type has a value, and one is singled out as the default.",
    "Nonempty": "The type has a value.",
    "Equiv": "A bijection, given with its inverse. `Equiv.Perm α` is a permutation of `α`.",
    "Equiv.symm": "The inverse bijection.",
    "Fin.cons": "The sequence $s$, with one more entry $c$ at the front.",
    "Fin.snoc": "The sequence $s$ of length $n$, with one more entry $c$ at the end.",
    "Finset": "A finite set.",
    "Finset.card": "The number of members of a finite set.",
    "Finset.filter": "The members of a finite set that have a property.",
    "Finset.prod": "The product over a finite set. It is 1 over the empty set.",
    "Finset.range": "The natural numbers below a bound.",
    "Finset.sum": "The sum over a finite set.",
    "Finset.toSet": "A finite set, taken as a set.",
    "Finset.univ": "All the values of a finite type.",
    "Multiset": "A finite collection with repeats and no order.",
    "Set": "Any subset of a type.",
    "Set.image": "The values that a function takes on a set.",
    "Set.indicator": "The function on the set, and 0 outside it.",
    "Set.ncard": "The number of members of a set, or 0 if it is infinite.",
    "Set.preimage": "The points that a function sends into a set.",
    "Set.singleton": "The set with just one member.",
    "Set.univ": "All the values of a type.",
    "Function.comp": "One function after another.",
    "Function.update": "The function with its value at one point replaced.",
    "Monotone": "The function preserves `≤`.",
    "Antitone": "The function reverses `≤`.",
    "StrictMono": "The function preserves `<`.",
    "StrictAnti": "The function reverses `<`.",
    "Monovary": "Where $g$ is larger, $f$ is no smaller.",
    "Antivary": "Where $g$ is larger, $f$ is no larger.",
    "MonovaryOn": "Within a set, where the second function is larger, the first is no smaller.",
    "AntivaryOn": "Within a set, where the second function is larger, the first is no larger.",
    "ascPochhammer.eval": "The rising factorial: $k$ factors that count up from $a$.",
    "descPochhammer.eval": "The falling factorial: $k$ factors that count down from $a$.",
    "Nat.choose": "The binomial coefficient. It is 0 where more are chosen than there are.",
    "Nat.Coprime": "The greatest common divisor is 1.",
    "Nat.divisors": "The set of divisors. That of 0 is empty.",
    "Nat.totient": "How many numbers below this one are coprime to it.",
    "Real.log": "The natural logarithm of the absolute value. It is 0 at 0.",
    "Real.sqrt": "The square root. It is 0 at a negative number.",
    "ENNReal.toReal": r"A number of $[0, \infty]$ as a real number, with $\infty$ sent to 0.",
    "ENNReal.ofReal": r"A real number in $[0, \infty]$, with negative numbers sent to 0.",
    "tsum": "The sum of a series, in any order. It is 0 if there is no such sum.",
    "MeasurableSpace": "The type has a σ-algebra, which says which sets are measurable.",
    "MeasurableSingletonClass": "Every set of one point is measurable.",
    "DiscreteMeasurableSpace": "Every set is measurable.",
    "StandardBorelSpace": "The measurable sets are the Borel sets of some separable complete "
    "metric. On a finite type, every set is then measurable.",
    "MeasurableSet": "The set is in the σ-algebra.",
    "Measurable": "The preimage of every measurable set is measurable.",
    "InformationTheory.klDiv": "The Kullback–Leibler divergence of one measure from another.",
    "InformationTheory.klFun": r"The function $x \log x + 1 - x$.",
}

_MEASURE_THEORY = {
    "Measure": r"It gives each set a mass in $[0, \infty]$. On a finite type with measurable "
    "points, that is the sum of the masses of the set's points.",
    "IsFiniteMeasure": "The total mass is finite.",
    "IsProbabilityMeasure": "The total mass is 1.",
    "IsZeroOrProbabilityMeasure": "The total mass is 0 or 1.",
    "SFinite": "The measure is a countable sum of finite ones. On a finite type, every measure is.",
    "SigmaFinite": "Countably many sets of finite mass cover the space.",
    "StronglyMeasurable": "The function is a pointwise limit of simple functions.",
    "AEStronglyMeasurable": "Outside a null set, the function is a limit of simple functions.",
    "AEDisjoint": "The two sets meet in a null set.",
    "NullMeasurableSet": "The set differs from a measurable one by a null set.",
    "MeasurePreserving": "The function is measurable, and pushes the first measure to the second.",
    "MeasureSpace.volume": "The type's own measure.",
    "Integrable": "The function is measurable outside a null set, and its norm has a finite "
    "integral.",
    "IntegrableOn": "The function is integrable for the measure restricted to the set.",
    "MemLp": "The function is in $L^p$.",
    "integral": "The integral. It is 0 if the function is not integrable.",
    "lintegral": r"The integral of a function with values in $[0, \infty]$.",
    "average": "The integral, over the total mass.",
    "llr": "The logarithm of the density of one measure against another.",
}

_MEASURES = {
    "real": r"The mass of a set as a real number. An infinite mass becomes 0.",
    "almostEverywhere": "The property holds outside a set of mass 0.",
    "AbsolutelyContinuous": "Every null set of the second measure is null for the first.",
    "MutuallySingular": "The two measures live on disjoint sets.",
    "HaveLebesgueDecomposition": "The first measure is a density times the second, plus a part "
    "that is singular to the second.",
    "singularPart": "The part of the first measure that has no density against the second.",
    "rnDeriv": "The density of one measure against another: the Radon–Nikodym derivative.",
    "dirac": "Mass 1 at one point.",
    "count": "Mass 1 at every point.",
    "restrict": "The measure with all the mass outside a set removed.",
    "map": "The pushforward: the law of a function of a point that is drawn from the measure.",
    "comap": "The pullback of a measure along an injective function.",
    "bind": "Draw $ω$ from $μ$, and then $x$ from $κ$ at $ω$: this is the law of $x$. With a prior "
    "$μ$ and a likelihood $κ$, it is the evidence.",
    "compProd": "Draw $a$ from $μ$, and then $b$ from $κ$ at $a$: this is the law of the pair.",
    "prod": "The product of two measures.",
    "pi": "The product of a finite family of measures.",
    "sum": "The sum of a family of measures.",
    "fst": "The first marginal of a measure on pairs.",
    "snd": "The second marginal of a measure on pairs.",
    "condKernel": "The conditional law of a pair's second part, given the first.",
    "withDensity": "The measure, reweighted at each point by a function.",
    "tilted": "The measure, reweighted by the exponential of a function, and normalised.",
    "toPMF": "The masses that a probability measure gives to points.",
}

_PROBABILITY_THEORY = {
    "Kernel": r"A measure $κ(\,\cdot \mid ω)$ for each point $ω$, such as the law of an "
    "observation in each state. Its mass need not be 1.",
    "IsFiniteKernel": "One finite bound holds for the total masses of all the kernel's measures.",
    "IsSFiniteKernel": "The kernel is a countable sum of finite ones. Between finite types, every "
    "kernel is.",
    "IsMarkovKernel": "Each of the kernel's measures has total mass 1.",
    "IsZeroOrMarkovKernel": "The kernel is 0, or each of its measures has total mass 1.",
    "posterior": "The law of the state $ω$ given the observation $x$, for a prior $μ$ and a "
    "likelihood $κ$. It is a probability measure for each $x$. Mathlib characterises it by the "
    "first equation: evidence times posterior is prior times likelihood. "
    "Where the evidence is 0, nothing more is known of it.",
    "cond": "The measure, conditioned on a set. It is 0 if the set's mass is 0 or infinite.",
    "uniformOn": "The uniform law on a finite set. It is 0 if the set is empty.",
    "IndepSet": "The two events are independent.",
    "iIndepSet": "The events are mutually independent.",
    "IndepFun": "The two random variables are independent.",
    "iIndepFun": "The random variables are mutually independent.",
    "IdentDistrib": "The two random variables have the same law.",
    "variance": "The variance as a real number. An infinite one becomes 0.",
    "evariance": r"The variance, in $[0, \infty]$.",
    "covariance": "The mean product of two random variables' deviations from their means.",
    "moment": "The mean of a power of a random variable.",
    "centralMoment": "The mean of a power of a random variable's deviation from its mean.",
    "mgf": "The moment generating function.",
    "cgf": "The logarithm of the moment generating function.",
    "cdf": "The mass of the real numbers up to a point.",
    "avgRisk": "An estimator's expected loss, averaged over the prior.",
    "bayesRisk": "The least average risk of any estimator.",
}

_KERNELS = {
    "mk": "The kernel that a measurable family of measures gives.",
    "ofFunOfCountable": "The kernel that any family of measures on a countable type gives.",
    "deterministic": "The kernel with no noise: at $ω$, all its mass is on $f(ω)$.",
    "id": "The kernel that leaves each point where it is.",
    "const": "The kernel with the same measure at every point.",
    "boolKernel": "The kernel with one measure at `false` and another at `true`.",
    "comp": "One kernel after another: the right one draws first.",
    "compProd": "The law of both draws, where the second kernel sees the first one's draw.",
    "prod": "Two independent draws from the same point.",
    "parallelComp": "Two independent draws, one from each part of a pair.",
    "sum": "The sum of a family of kernels.",
    "map": "The kernel, with a function applied to what it draws.",
    "comap": "The kernel, with a function applied to its input.",
    "fst": "The first marginal of each of the kernel's measures.",
    "snd": "The second marginal of each of the kernel's measures.",
    "copy": "The kernel that sends a point to the pair of two copies of it.",
    "discard": "The kernel into the type with one value.",
    "swap": "The kernel that exchanges the parts of a pair.",
    "swapLeft": "The kernel, with the parts of its input exchanged.",
    "swapRight": "The kernel, with the parts of what it draws exchanged.",
    "prodMkLeft": "The kernel, taking a pair and ignoring the first part.",
    "prodMkRight": "The kernel, taking a pair and ignoring the second part.",
    "sectR": "A kernel on pairs, with the first part of its input fixed.",
}

_MASS_FUNCTIONS = {
    "mk": "The law with the given masses, which sum to 1.",
    "ofFintype": "The law on a finite type with the given masses, which sum to 1.",
    "ofFinset": "The law with the given masses, which sum to 1 on a finite set.",
    "normalize": "The given weights, divided by their sum.",
    "pure": "All the mass on one point.",
    "bind": "Draw a point, and then draw from the law that it selects.",
    "map": "The law of a function of the draw.",
    "filter": "The law, conditioned on a set.",
    "support": "The points whose mass is not 0.",
    "toMeasure": "The measure with these masses.",
    "toOuterMeasure": "The sum of the masses of a set's points.",
    "uniformOfFinset": "The uniform law on a finite set.",
    "uniformOfFintype": "The uniform law on a finite type.",
    "bernoulli": "The law of a coin that gives `true` with the given probability.",
    "binomial": "The law of the number of successes in independent trials.",
}

DESCRIPTIONS = {
    "PMF": "A probability mass function: a mass for each point, which together sum to 1.",
    **_GENERAL,
    **{_THEORY + name: text for name, text in _MEASURE_THEORY.items()},
    **{_MEASURE + name: text for name, text in _MEASURES.items()},
    **{_PROBABILITY + name: text for name, text in _PROBABILITY_THEORY.items()},
    **{_KERNEL + name: text for name, text in _KERNELS.items()},
    **{f"PMF.{name}": text for name, text in _MASS_FUNCTIONS.items()},
}

# The definitions that a proof may open.
EQUATIONS = {
    "ascPochhammer.eval": (
        r"\mathrm{rising}(a, k) = a \, (a + 1) \cdots (a + k - 1)",
        r"\mathrm{rising}(a, 0) = 1",
    ),
    "descPochhammer.eval": (
        r"\mathrm{falling}(a, k) = a \, (a - 1) \cdots (a - k + 1)",
        r"\mathrm{falling}(a, 0) = 1",
    ),
    "Fin.cons": (
        r"\mathrm{cons}(c, s)(j) = "
        r"\begin{cases} c & \text{if } j = 0 \\ s(j - 1) & \text{otherwise} \end{cases}",
    ),
    "Fin.snoc": (
        r"\mathrm{snoc}(s, c)(j) = "
        r"\begin{cases} s(j) & \text{if } j \lt n \\ c & \text{otherwise} \end{cases}",
    ),
    "Function.update": (
        r"f[a \mapsto b](x) = "
        r"\begin{cases} b & \text{if } x = a \\ f(x) & \text{otherwise} \end{cases}",
    ),
    "Monovary": (
        r"f \text{ varies with } g \iff " r"\forall i, j,\; (g(i) \lt g(j) \implies f(i) \le f(j))",
    ),
    "Antivary": (
        r"f \text{ varies against } g \iff "
        r"\forall i, j,\; (g(i) \lt g(j) \implies f(j) \le f(i))",
    ),
    f"{_THEORY}lintegral": (r"\int f(x) \, dμ(x) = \sum_{x} f(x) \, μ(x)",),
    f"{_THEORY}integral": (r"\int f(x) \, dμ(x) = \sum_{x} f(x) \, μ_\mathbb{R}(x)",),
    f"{_MEASURE}almostEverywhere": (
        r"P(x) \text{ for } μ\text{-almost every } x \iff "
        r"\forall x,\; (μ(x) \ne 0 \implies P(x))",
    ),
    f"{_MEASURE}bind": (r"(κ \circ μ)(x) = \sum_{ω} μ(ω) \, κ(x \mid ω)",),
    f"{_MEASURE}compProd": (r"(μ \otimes κ)(a, b) = μ(a) \, κ(b \mid a)",),
    f"{_MEASURE}prod": (r"(μ \times ν)(a, b) = μ(a) \, ν(b)",),
    f"{_MEASURE}map": (r"(f_\ast μ)(y) = \sum_{x,\; f(x) = y} μ(x)",),
    f"{_MEASURE}fst": (r"ρ^{(1)}(a) = \sum_{b} ρ(a, b)",),
    f"{_MEASURE}snd": (r"ρ^{(2)}(b) = \sum_{a} ρ(a, b)",),
    f"{_PROBABILITY}posterior": (
        r"(κ \circ μ)(x) \cdot (κ \dagger μ)(ω \mid x) = μ(ω) \, κ(x \mid ω)",
        r"(κ \dagger μ)(ω \mid x) = \frac{μ(ω) \, κ(x \mid ω)}{(κ \circ μ)(x)} "
        r"\quad \text{if } (κ \circ μ)(x) \ne 0",
    ),
    f"{_PROBABILITY}cond": (r"μ(\,\cdot \mid s)(t) = μ(s)^{-1} \, μ(s \cap t)",),
    f"{_PROBABILITY}uniformOn": (
        r"\mathrm{uniformOn}(s)(t) = \frac{\lvert s \cap t \rvert}{\lvert s \rvert}",
    ),
    f"{_KERNEL}deterministic": (
        r"\mathrm{deterministic}(f)(x \mid ω) = "
        r"\begin{cases} 1 & \text{if } f(ω) = x \\ 0 & \text{otherwise} \end{cases}",
    ),
    f"{_KERNEL}comp": (r"(η \circ κ)(c \mid a) = \sum_{b} κ(b \mid a) \, η(c \mid b)",),
    "PMF.bind": (r"\mathrm{bind}(p, f)(b) = \sum_{a} p(a) \, f(a)(b)",),
}
