"""Carries a verdict back from a statement in which defined variables were replaced by their
values."""

from dataclasses import replace

from checker.engines.evidence import Engine, Outcome
from checker.engines.reduction.reduction import Reduction
from checker.judge.verdict import Judgement, Verdict, decide


def restored(reduction: Reduction, judgement: Judgement) -> Judgement:
    """The judgement, in terms of the original statement, which is equivalent to the reduced one.

    One verdict can change. If no variable is left, evaluation finds a statement with a false
    hypothesis to be simply true, whereas the original is vacuous. So that is checked here.
    """
    statement = reduction.statement
    is_closed = not (statement.types or statement.variables)
    was_evaluated = any(
        each.engine is Engine.SEARCH and each.outcome is Outcome.PROVED
        for each in judgement.evidence
    )
    if is_closed and was_evaluated and not judgement.example:
        from checker.engines.search.exhaustion import closed_clash

        if found := closed_clash(statement):
            judgement = decide([found])
    evidence = tuple(map(reduction.restored, judgement.evidence))
    if judgement.verdict is Verdict.VACUOUS:
        return decide(evidence)
    return replace(judgement, evidence=evidence)
