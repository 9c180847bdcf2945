"""Gives one statement its verdict."""

from dataclasses import replace
from itertools import islice

from checker.engines.evidence import Budget, Engine, Evidence, Outcome, Shown
from checker.engines.lowering import lower
from checker.judge.gathering import Gathering
from checker.judge.results import Settings
from checker.judge.verdict import Judgement, decide, undecided, unsupported
from checker.library.assumptions import generic_types, specialisations
from checker.logic.errors import Unsupported
from checker.logic.statement import Declaration, Statement
from checker.logic.types import Type, TypeVar

MAX_SPECIALISATIONS = 8
MAX_GENERIC_HUNTS = 3
GENERIC_EFFORT = 2  # shared among the specialisations


def check(declaration: Declaration, settings: Settings) -> Judgement:
    """A spec that is proved still gets the bounded engine's opinion."""
    if declaration.statement is None:
        return unsupported(declaration.reason, declaration.blocker)
    judgement = check_statement(declaration.statement, settings, second_opinion=declaration.is_spec)
    if judgement.blocker:
        return replace(judgement, reason=f"{declaration.location}: {judgement.reason}")
    return judgement


def check_statement(
    statement: Statement, settings: Settings, *, second_opinion: bool = False
) -> Judgement:
    budget = Budget.of(settings.timeout, settings.max_size)
    try:
        if generic_types(statement):
            return _check_generic(statement, settings, budget)
        gathering = Gathering(lower(statement), settings, budget)
    except Unsupported as error:
        return unsupported(error.reason, error.blocker)
    gathering.gather(second_opinion)
    return decide(gathering.evidence, gathering.beyond(), lacks_instance=gathering.lacks_instance)


def _check_generic(statement: Statement, settings: Settings, budget: Budget) -> Judgement:
    """Search a statement about any ring, say, at the number types that are rings."""
    choices = list(islice(specialisations(statement), MAX_SPECIALISATIONS))
    if not choices:
        return undecided("No known type has all the algebraic structure that it assumes.")
    if Engine.SEARCH not in settings.engines:
        return undecided("Only search applies to a statement generic in an algebraic structure.")
    evidence: list[Evidence] = []
    hunts_left = MAX_GENERIC_HUNTS
    for index, choice in enumerate(choices):
        share = budget.share(1 / (len(choices) - index))
        try:
            gathering = Gathering(lower(statement.instantiate(choice)), settings, share)
        except Unsupported:
            if evidence or index + 1 < len(choices):
                continue  # it may be known at the other types
            raise
        gathering.search(effort=min(1, GENERIC_EFFORT / len(choices)))
        is_tested = any(item.outcome is Outcome.TESTED for item in (*evidence, *gathering.evidence))
        if hunts_left and not gathering.is_settled and (index == 0 or not is_tested):
            hunts_left -= 1
            gathering.look_further(search_again=False)
        evidence += [_at_instances(item, choice) for item in gathering.evidence]
        if gathering.found(Outcome.REFUTED):
            break
    return decide(evidence)


def _at_instances(evidence: Evidence, choice: dict[TypeVar, Type]) -> Evidence:
    """Evidence about a special case, as evidence about the generic statement."""
    types = tuple(Shown(var.name, str(type_)) for var, type_ in choice.items())
    instance, outcome = evidence.instance, evidence.outcome
    if outcome in (Outcome.PROVED, Outcome.CONTRADICTORY):
        outcome = Outcome.TESTED if instance else Outcome.INCONCLUSIVE
    return replace(
        evidence,
        outcome=outcome,
        clash=(),
        summary=f"With {', '.join(f'{t.name} = {t.value}' for t in types)}: {evidence.summary}",
        instance=instance and replace(instance, variables=types + instance.variables),
    )
