"""What instances of a statement's hypotheses show: a clash, a proof, or that the conclusion fails.

Nothing here takes a type to be finite, so each finding is about the statement as it stands.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from checker.engines.evidence import (
    Budget,
    Consequence,
    ConsequenceTerms,
    Engine,
    Evidence,
    Outcome,
    Shown,
)
from checker.engines.grounds import by_instances
from checker.engines.lowering.folding import for_all
from checker.engines.quantified.reducer import OutOfWork, Reducer
from checker.engines.quantified.refutation import Instantiation, Refutation
from checker.engines.quantified.universals import Universal, negated, universal
from checker.engines.reduction.unfolding import instantiated
from checker.engines.search import sample
from checker.engines.smt.solver import Solver
from checker.logic.binding import substitute
from checker.logic.build import operands
from checker.logic.definitions import Hypothesis, Variable
from checker.logic.statement import Statement, unused_name
from checker.logic.terms import FALSE, Op, Term, Var
from checker.printing.lean import label, show, show_value

WORK = 800_000  # in the evaluator's steps
MAX_INSTANCES = 240
SAMPLING_EFFORT = 0.1
MAX_SAMPLED = 4  # parts of hypotheses


def false_hypothesis(statement: Statement, budget: Budget) -> Evidence | None:
    """A hypothesis that the evaluator refutes at one instance, whatever the variables are."""
    parts = [(h, part) for h in statement.hypotheses for part in _closed_parts(h.prop, budget)]
    for hypothesis, part in parts[:MAX_SAMPLED]:
        named: dict[Var, Var] = {}
        for var in part.variables:
            taken = {each.name for each in named.values()}
            named[var] = Var(unused_name(var.name, taken), var.type)
        claim = Statement.of(map(Variable, named.values()), substitute(part.body, named))
        found = sample(claim, budget.share(0.3), SAMPLING_EFFORT)
        if found.outcome is Outcome.REFUTED and found.instance:
            values = {var: found.instance.witness.get(own) for var, own in named.items()}
            terms = {var: term for var, term in values.items() if isinstance(term, Term)}
            if len(terms) == len(values):
                points = tuple((var.name, term) for var, term in terms.items())
                whole, body = for_all(part.variables, part.body), substitute(part.body, terms)
                instance = _consequence(label(hypothesis), Instantiation(0, whole, points, body))
                summary = "A hypothesis evaluates to False at one instance."
                return by_instances(Engine.SEARCH, summary, (instance,), (label(hypothesis),))
    return None


def _closed_parts(prop: Term, budget: Budget) -> Iterator[Universal]:
    """What a hypothesis says for all values of some variables, with no mention of any other. In
    `∀ l, p l = Odd l.length ∧ l ≠ []`, that is `∀ l, l ≠ []`."""
    reducer = Reducer(budget, WORK)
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
                    yield from [both] if both.variables else ()
                elif inner.claim != part:
                    pending.append(both)


def from_instances(
    statement: Statement, budget: Budget, *, may_clash: bool, may_settle: bool
) -> Evidence | None:
    """`may_clash` says that no instance is known to meet the hypotheses, and `may_settle` that the
    conclusion is still open. The hypotheses are asked about alone first, as they have all the
    instances then, and a clash would prove anything."""
    hypotheses = statement.hypotheses
    facts, own = [each.prop for each in hypotheses], range(len(hypotheses))
    reducer, solver = Reducer(budget, WORK), Solver()
    may_clash &= bool(hypotheses) and statement.conclusion != FALSE
    if may_clash:
        with reducer.allowing(WORK // 2):
            alone = Refutation(statement.variables, facts, reducer, solver)
            found = alone.search([own], MAX_INSTANCES)
        if found:
            return _evidence(hypotheses, found.facts, found.instances)
    if not may_settle:
        return None
    facts += negated(statement.conclusion), statement.conclusion
    selections = [[*own, len(own)], [*own, len(own) + 1]][: 1 + may_clash]
    found = Refutation(statement.variables, facts, reducer, solver).search(
        selections, MAX_INSTANCES
    )
    if not found:
        return None
    claimed = [len(own)] if statement.conclusion == FALSE else []  # such a claim is never vacuous
    return _evidence(hypotheses, [*found.facts, *claimed], found.instances)


def _evidence(
    hypotheses: Sequence[Hypothesis], needed: Sequence[int], instances: Sequence[Instantiation]
) -> Evidence | None:
    """After the hypotheses come the denied conclusion, and then the conclusion."""
    names = [*map(label, hypotheses), "the denied conclusion", "the conclusion"]
    used = tuple(names[at] for at in needed if at < len(hypotheses))
    shown = tuple(_consequence(names[each.fact], each) for each in instances)
    how = f"{len(shown)} instance{'s' * (len(shown) != 1)} and z3" if shown else "z3"
    if len(hypotheses) + 1 in needed:
        source = f"contradicts {', '.join(used)}" if used else "is false whatever the values are"
        return denied(f"The conclusion {source}.", shown)
    if len(hypotheses) in needed:
        return by_instances(Engine.SYMBOLIC, f"Proved for types of any size, by {how}.", shown)
    summary = f"The hypotheses cannot all hold, by {how}."
    return by_instances(Engine.SYMBOLIC, summary, shown, used) if used else None


def denied(summary: str, consequences: tuple[Consequence, ...] = ()) -> Evidence:
    """The conclusion fails wherever the hypotheses hold, and it is not known whether they can."""
    details = {"false_or_vacuous": True}
    return Evidence(
        Engine.SYMBOLIC, Outcome.INCONCLUSIVE, summary, details=details, consequences=consequences
    )


def _consequence(source: str, instance: Instantiation) -> Consequence:
    values = tuple(Shown(str(name), show_value(term)) for name, term in instance.values)
    arguments = tuple(term for _, term in instance.values)
    terms = ConsequenceTerms(instance.quantified, arguments, instance.claim)
    return Consequence(source, values, show(instantiated(instance.claim, {})), terms)
