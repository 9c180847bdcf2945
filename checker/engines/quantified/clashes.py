"""What instances of a statement's hypotheses show: a clash, a proof, or that the conclusion fails.

Nothing here takes a type to be finite, so each finding is about the statement as it stands.
"""

from collections.abc import Sequence

from checker.engines import rounds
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
from checker.engines.quantified.reducer import Reducer
from checker.engines.quantified.refutation import Instantiation, Refutation
from checker.engines.quantified.universals import negated
from checker.engines.reduction.unfolding import instantiated
from checker.engines.smt.solver import Solver
from checker.logic.definitions import Hypothesis
from checker.logic.statement import Statement
from checker.logic.terms import FALSE
from checker.printing.lean import label, show, show_value

MAX_INSTANCES = 240


def from_instances(
    statement: Statement, budget: Budget, *, may_clash: bool, may_settle: bool
) -> Evidence | None:
    """Evidence of a clash, of a proof, or that the conclusion is false; or None.

    `may_clash` says that no instance is known to meet the hypotheses, and `may_settle` that the
    conclusion is still open. The hypotheses are first tried alone. They then have the whole quota
    of instances, and a clash among them must not be mistaken for a proof.
    """
    hypotheses = statement.hypotheses
    facts, own = [each.prop for each in hypotheses], range(len(hypotheses))
    work = rounds.INSTANCES[budget.round]
    reducer, solver = Reducer(budget, work), Solver()
    may_clash &= bool(hypotheses) and statement.conclusion != FALSE
    if may_clash:
        with reducer.allowing(work // 2):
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
    # If the conclusion is `False`, a clash is the proof that was asked for, and is not vacuity.
    claimed = [len(own)] if statement.conclusion == FALSE else []
    return _evidence(hypotheses, [*found.facts, *claimed], found.instances)


def _evidence(
    hypotheses: Sequence[Hypothesis], needed: Sequence[int], instances: Sequence[Instantiation]
) -> Evidence | None:
    """What a refutation shows, by the positions of the facts that it `needed`.

    The facts are the hypotheses, then the negated conclusion, and then the conclusion.
    """
    names = [*map(label, hypotheses), "the denied conclusion", "the conclusion"]
    used = tuple(names[at] for at in needed if at < len(hypotheses))
    shown = tuple(consequence(names[each.fact], each) for each in instances)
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


def consequence(source: str, instance: Instantiation) -> Consequence:
    values = tuple(Shown(str(name), show_value(term)) for name, term in instance.values)
    arguments = tuple(term for _, term in instance.values)
    terms = ConsequenceTerms(instance.quantified, arguments, instance.claim)
    return Consequence(source, values, show(instantiated(instance.claim, {})), terms)
