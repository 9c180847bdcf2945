"""Prepares for a reader what reports show of a judgement: its proof, and one instance."""

from dataclasses import replace

from checker.engines.evidence import UNSHOWN, Budget, Instance
from checker.judge.settings import Settings
from checker.judge.small_spaces import spaces
from checker.judge.verdict import Judgement
from checker.logic.statement import Statement


def presented(statement: Statement, judgement: Judgement, settings: Settings) -> Judgement:
    if settings.shows_examples:
        budget = Budget.of(settings.timeout)
        evidence = tuple(each.explained(budget) for each in judgement.evidence)
        judgement = replace(judgement, evidence=evidence)
    return _with_instance(statement, judgement, settings)


def _with_instance(statement: Statement, judgement: Judgement, settings: Settings) -> Judgement:
    if old := judgement.counterexample:
        new = presented_instance(statement, old, holds=False)
    elif (old := judgement.example) and old.is_whole and statement.variables:
        if settings.shows_examples and settings.improves_examples:
            new = presented_instance(statement, old, holds=True)
        else:
            new = old if settings.shows_examples else UNSHOWN
    else:
        return judgement
    evidence = (replace(e, instance=new) if e.instance is old else e for e in judgement.evidence)
    return replace(judgement, evidence=tuple(evidence))


def presented_instance(statement: Statement, instance: Instance, *, holds: bool) -> Instance:
    """A topology is no variable of the statement, so it could not be put back in."""
    from checker.engines import showing

    return instance if spaces(statement) else showing.presented(statement, instance, holds)
