"""Carries a verdict back from a statement whose defined variables were put in."""

from dataclasses import replace

from checker.engines.evidence import Engine, Outcome
from checker.engines.reduction.reduction import Reduction
from checker.judge.verdict import Judgement, Verdict, decide


def restored(reduction: Reduction, judgement: Judgement) -> Judgement:
    """The two statements are equivalent, so only the names differ, but for one thing: with no
    variable left, a false hypothesis makes a statement evaluate to true, and not vacuous."""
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
