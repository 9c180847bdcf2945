"""Carries a verdict back from a statement whose defined variables were put in."""

from dataclasses import replace

from checker.engines.evidence import Engine, Evidence, Outcome
from checker.engines.grounds import by_exhaustion
from checker.engines.reduction.reduction import Reduction
from checker.judge.verdict import Judgement, Verdict, decide
from checker.logic.statement import Statement
from checker.logic.terms import FALSE


def restored(reduction: Reduction, judgement: Judgement) -> Judgement:
    """The two statements are equivalent, so only the names differ, but for one thing: with no
    variable left, a false hypothesis makes a statement evaluate to true, and not vacuous."""
    statement = reduction.statement
    is_closed = not (statement.types or statement.variables)
    was_evaluated = any(
        each.engine is Engine.SEARCH and each.outcome is Outcome.PROVED
        for each in judgement.evidence
    )
    if is_closed and was_evaluated and not judgement.example and (found := _clash(statement)):
        judgement = decide([found])
    evidence = tuple(map(reduction.restored, judgement.evidence))
    if judgement.verdict is Verdict.VACUOUS:
        return decide(evidence)
    return replace(judgement, evidence=evidence)


def _clash(closed: Statement) -> Evidence | None:
    from checker.engines.evaluate import Assignment, evaluate

    for hypothesis in closed.hypotheses if closed.conclusion != FALSE else ():
        if evaluate(hypothesis.prop, Assignment()) is False:
            summary = "With the definitions put in, a hypothesis evaluates to False."
            return by_exhaustion(summary, 0, clash=(hypothesis.name,))
    return None
