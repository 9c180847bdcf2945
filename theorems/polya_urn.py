"""The Pólya urn: count vectors, the prediction rule, and the probability of a sequence."""

from checker import (
    Context,
    DecidableEq,
    Expr,
    Fin,
    Fintype,
    Module,
    Nat,
    Nonempty,
    Perm,
    Prop,
    Real,
    Type,
    compose,
    cons,
    everything,
    forall,
    fun,
    product,
    rising,
    snoc,
    total,
    update,
)

urn = Module("Linglib.Core.Probability.PolyaUrn", "ProbabilityTheory", "https://linglib.io/docs")

PITMAN = ["J. Pitman, Combinatorial Stochastic Processes (2006), Exercise 2.2.2"]


def draws(given: Context, colour: Type) -> tuple[Expr, Expr]:
    """A length, and a sequence of that many colours."""
    length = given.var("n", Nat, implicit=True)
    return length, given.var("s", Fin(length) >> colour)


@urn.definition("countVec")
def counts(given: Context) -> Expr:
    """The number of positions of a sequence that hold a given colour."""
    colour = given.type("α", DecidableEq)
    n, s = draws(given, colour)
    c = given.var("c", colour)
    return everything(Fin(n)).filter(lambda i: s(i) == c).card


@urn.definition("polyaUrnPredictive")
def predictive(given: Context) -> Expr:
    """A colour's share of the urn, once each draw so far has added a ball of its own colour."""
    colour = given.type("α", Fintype)
    θ, x, c = given.var("θ", colour >> Real), given.var("x", colour >> Nat), given.var("c", colour)
    balls = total(colour, lambda i: θ(i)) + total(colour, lambda i: x(i).to(Real))
    return (θ(c) + x(c).to(Real)) / balls


@urn.definition("polyaUrnProb")
def probability(given: Context) -> Expr:
    """The chance of any one sequence with the given counts, as a ratio of rising factorials."""
    colour = given.type("α", Fintype)
    θ, x = given.var("θ", colour >> Real), given.var("x", colour >> Nat)
    by_colour = product(colour, lambda c: rising(θ(c), x(c)))
    return by_colour / rising(total(colour, lambda c: θ(c)), total(colour, lambda c: x(c)))


@urn.theorem("countVec_zero")
def no_draws_no_counts(given: Context) -> Prop:
    """Before the first draw, every count is zero."""
    colour = given.type("α", DecidableEq)
    s = given.var("s", Fin(0) >> colour)
    return counts(s) == 0


@urn.theorem("countVec_cons")
def counts_after_a_first_draw(given: Context) -> Prop:
    """An extra draw at the front adds one to its own colour and leaves the others alone."""
    colour = given.type("α", DecidableEq)
    n, c = given.var("n", Nat, implicit=True), given.var("c", colour)
    s = given.var("s", Fin(n) >> colour)
    return counts(cons(c, s)) == update(counts(s), c, counts(s, c) + 1)


@urn.theorem("countVec_snoc")
def counts_after_a_last_draw(given: Context) -> Prop:
    """An extra draw at the end adds one to its own colour and leaves the others alone."""
    colour = given.type("α", DecidableEq)
    n, c = given.var("n", Nat, implicit=True), given.var("c", colour)
    s = given.var("s", Fin(n) >> colour)
    return counts(snoc(s, c)) == update(counts(s), c, counts(s, c) + 1)


@urn.theorem("countVec_comp_perm")
def counts_ignore_order(given: Context) -> Prop:
    """Counts are blind to the order of the draws."""
    colour = given.type("α", DecidableEq)
    n, s = draws(given, colour)
    σ = given.var("σ", Perm(Fin(n)))
    return counts(compose(s, σ)) == counts(s)


@urn.theorem("sum_countVec")
def counts_sum_to_the_length(given: Context) -> Prop:
    """Every draw is counted under exactly one colour."""
    colour = given.type("α", DecidableEq, Fintype)
    n, s = draws(given, colour)
    return total(colour, lambda c: counts(s, c)) == n


@urn.theorem("polyaUrnProb_zero")
def empty_sequence_is_certain(given: Context) -> Prop:
    """Drawing nothing has probability one, whatever the weights."""
    colour = given.type("α", Fintype)
    θ = given.var("θ", colour >> Real)
    return probability(θ, 0) == 1


@urn.theorem("polyaUrnPredictive_zero", literature=PITMAN)
def first_draw_follows_the_weights(given: Context) -> Prop:
    """With no history, a colour's chance is its share of the total weight."""
    colour = given.type("α", Fintype)
    θ, c = given.var("θ", colour >> Real), given.var("c", colour)
    return predictive(θ, 0, c) == θ(c) / total(colour, lambda i: θ(i))


@urn.theorem("polyaUrnProb_update_succ", literature=PITMAN)
def one_more_count(given: Context) -> Prop:
    """Raising one count by one scales the probability by that colour's predicted chance."""
    colour = given.type("α", Fintype)
    θ = given.var("θ", colour >> Real)
    given.instance(DecidableEq(colour))
    x, c = given.var("x", colour >> Nat), given.var("c", colour)
    return probability(θ, update(x, c, x(c) + 1)) == probability(θ, x) * predictive(θ, x, c)


@urn.theorem("polyaUrnProb_countVec_snoc", literature=PITMAN)
def chain_rule_at_the_end(given: Context) -> Prop:
    """The chain rule: a sequence and then one more draw is as likely as the two multiplied."""
    colour = given.type("α", Fintype)
    θ = given.var("θ", colour >> Real)
    given.instance(DecidableEq(colour))
    c = given.var("c", colour)
    _, s = draws(given, colour)
    longer = probability(θ, counts(snoc(s, c)))
    return longer == probability(θ, counts(s)) * predictive(θ, counts(s), c)


@urn.theorem("polyaUrnProb_countVec_cons", literature=PITMAN)
def chain_rule_at_the_front(given: Context) -> Prop:
    """The chain rule gives the same product when the extra draw comes first."""
    colour = given.type("α", Fintype)
    θ = given.var("θ", colour >> Real)
    given.instance(DecidableEq(colour))
    c = given.var("c", colour)
    _, s = draws(given, colour)
    longer = probability(θ, counts(cons(c, s)))
    return longer == probability(θ, counts(s)) * predictive(θ, counts(s), c)


@urn.theorem("polyaUrnProb_add", literature=PITMAN)
def conjugacy(given: Context) -> Prop:
    """After some draws, the urn behaves as a new one whose weights include those draws."""
    colour = given.type("α", Fintype)
    θ = given.var("θ", colour >> Real)
    x, y = given.vars("x y", colour >> Nat)
    raised = θ + fun(colour, lambda c: x(c).to(Real))
    return probability(θ, x + y) == probability(θ, x) * probability(raised, y)


@urn.theorem("polyaUrnPredictive_nonneg", literature=PITMAN)
def prediction_is_not_negative(given: Context) -> Prop:
    """If no weight is negative, no predicted chance is."""
    colour = given.type("α", Fintype)
    θ = given.var("θ", colour >> Real, implicit=True)
    given.assume("hθ", forall(colour, lambda i: 0 <= θ(i)))
    x, c = given.var("x", colour >> Nat), given.var("c", colour)
    return 0 <= predictive(θ, x, c)


@urn.theorem("sum_polyaUrnPredictive", literature=PITMAN)
def prediction_sums_to_one(given: Context) -> Prop:
    """With positive weights and at least one colour, the predicted chances total one."""
    colour = given.type("α", Fintype)
    θ = given.var("θ", colour >> Real, implicit=True)
    given.instance(Nonempty(colour))
    given.assume("hθ", forall(colour, lambda i: 0 < θ(i)))
    x = given.var("x", colour >> Nat)
    return total(colour, lambda c: predictive(θ, x, c)) == 1


@urn.theorem("polyaUrnProb_pos", literature=PITMAN)
def every_sequence_is_possible(given: Context) -> Prop:
    """With positive weights, no sequence is ruled out."""
    colour = given.type("α", Fintype)
    θ = given.var("θ", colour >> Real, implicit=True)
    given.instance(Nonempty(colour))
    given.assume("hθ", forall(colour, lambda i: 0 < θ(i)))
    x = given.var("x", colour >> Nat)
    return 0 < probability(θ, x)
