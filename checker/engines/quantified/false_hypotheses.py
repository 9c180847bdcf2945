"""Finds a hypothesis that is false whatever the statement's variables are, by random search.

That takes a consequence of it which mentions none of those variables. It may be a conjunct, such as
`∀ n : ℕ, n ∣ 14`. Or the variables can be replaced by `∃`: `∀ n, IsGreatest (S n) (M n)` implies
`∀ n, ∃ y, IsGreatest (S n) y`, in which M is gone.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from checker.engines import rounds
from checker.engines.evidence import Budget, Engine, Evidence, Outcome
from checker.engines.grounds import by_instances
from checker.engines.lowering.folding import exists, for_all, replaced
from checker.engines.quantified.clashes import consequence
from checker.engines.quantified.confirmation import confirm
from checker.engines.quantified.oracle import Oracle
from checker.engines.quantified.reducer import OutOfWork, Reducer
from checker.engines.quantified.refutation import Instantiation
from checker.engines.quantified.universals import Universal, universal
from checker.engines.reduction.defined import is_on_infinite_type
from checker.engines.search import sample
from checker.engines.search.local import LocalSearch
from checker.logic.binding import fresh, parts, substitute, walk
from checker.logic.build import operands, spine
from checker.logic.data import takes_proof
from checker.logic.definitions import Variable
from checker.logic.node import Node
from checker.logic.statement import Statement, unused_name
from checker.logic.terms import Op, Term, Var
from checker.printing.lean import label

SAMPLING_EFFORT = 0.1
LOCAL_WORK = 100_000
MAX_SAMPLED = 6  # parts of hypotheses
MAX_UNKNOWN = 3  # values that one part may ask for

# A part of a hypothesis, and what follows from its body with no variable of the statement left.
Weakening = tuple[Universal, Term]


def false_hypothesis(statement: Statement, budget: Budget) -> Evidence | None:
    found = [(h, *each) for h in statement.hypotheses for each in _weakenings(h.prop, budget)]
    found.sort(key=lambda each: each[1].body != each[2])
    for hypothesis, part, weaker in found[:MAX_SAMPLED]:
        if (values := _failure(part.variables, weaker, budget)) is not None:
            points = tuple((var.name, term) for var, term in values.items())
            whole, body = for_all(part.variables, part.body), substitute(part.body, values)
            instance = consequence(label(hypothesis), Instantiation(0, whole, points, body))
            summary = "A hypothesis evaluates to False at one instance"
            summary += "." if weaker == part.body else ", for every value that it may speak of."
            return by_instances(Engine.SEARCH, summary, (instance,), (label(hypothesis),))
    return None


def _failure(variables: tuple[Var, ...], claim: Term, budget: Budget) -> dict[Var, Term] | None:
    """Values of the variables at which the claim is false, if search finds some."""
    named: dict[Var, Var] = {}
    for var in variables:
        named[var] = Var(unused_name(var.name, {each.name for each in named.values()}), var.type)
    statement = Statement.of(map(Variable, named.values()), substitute(claim, named))
    found = sample(statement, budget.share(0.3), SAMPLING_EFFORT)
    if found.outcome is not Outcome.REFUTED and any(is_on_infinite_type(v.type) for v in variables):
        for witness, is_certain in islice(LocalSearch(statement, budget).proposals(LOCAL_WORK), 1):
            found = confirm(statement, witness, Oracle(budget, 0)) if is_certain else found
    if found.outcome is not Outcome.REFUTED or not found.instance:
        return None
    values = {var: found.instance.witness.get(own) for var, own in named.items()}
    terms = {var: term for var, term in values.items() if isinstance(term, Term)}
    return terms if len(terms) == len(values) else None


def _weakenings(prop: Term, budget: Budget) -> Iterator[Weakening]:
    """Closed consequences of a hypothesis: of `∀ l, p l ∧ l ≠ []`, one is `∀ l, l ≠ []`."""
    reducer = Reducer(budget, rounds.INSTANCES[budget.round])
    pending = [Universal((), (), prop)]
    with suppress(OutOfWork):
        while pending:
            outer = pending.pop(0)
            for part in operands(Op.AND, outer.claim):
                inner = universal(part, reducer)
                if any(var.type.free for var in inner.variables):
                    inner = Universal((), (), part)
                both = Universal(
                    outer.variables + inner.variables,
                    outer.conditions + inner.conditions,
                    inner.claim,
                )
                if not for_all(both.variables, both.body).free:
                    yield from [(both, both.body)] if both.variables else ()
                elif inner.claim != part:
                    pending.append(both)
                    yield from _for_some_values(both)


def _for_some_values(fact: Universal) -> Iterator[Weakening]:
    """Replace each call of a statement's variable, such as `M n`, by an `∃`.

    The `∃` goes after the last bound variable that the calls depend on.
    """
    unknown = for_all(fact.variables, fact.body).free
    terms = list(islice(dict.fromkeys(_calls(fact.body, unknown)), MAX_UNKNOWN + 1))
    needed = {var for term in terms for var in term.free} - unknown
    if len(terms) > MAX_UNKNOWN or not needed or not needed <= set(fact.variables):
        return
    if any(map(takes_proof, walk(*terms))):  # such a term has a value only where its proof exists
        return
    last = max(map(fact.variables.index, needed)) + 1
    outer, inner = fact.variables[:last], fact.variables[last:]
    early = tuple(each for each in fact.conditions if each.free <= set(outer))
    late = tuple(each for each in fact.conditions if each not in early)
    part = Universal(outer, early, for_all(inner, Universal((), late, fact.claim).body))
    claim, values = part.claim, [fresh("y", term.type) for term in terms]
    for term, value in zip(terms, values, strict=True):
        claim = replaced(claim, term, value)
    weaker = Universal(outer, early, exists(values, claim)).body
    if weaker.free <= set(outer) and not any(var.type.free for var in outer):
        yield part, weaker


def _calls(node: Node, unknown: frozenset[Node]) -> Iterator[Term]:
    """The largest terms with an unknown variable at the head."""
    if isinstance(node, Term) and spine(node)[0] in unknown:
        yield node
    elif not unknown.isdisjoint(node.free):
        for part in parts(node):
            yield from _calls(part, unknown)
