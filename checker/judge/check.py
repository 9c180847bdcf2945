"""Gives one statement its verdict."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import islice

from checker.engines.evidence import Budget, Engine, Evidence, Outcome
from checker.engines.lowering import Problem, lower
from checker.judge import real_values
from checker.judge.finite_models import beyond_finite
from checker.judge.real_values import is_decisive
from checker.judge.results import Settings
from checker.judge.schedule import Schedule
from checker.judge.special_cases import (
    SpecialCase,
    at_naturals,
    at_types,
    with_choices,
    without_laws,
)
from checker.judge.verdict import Judgement, Verdict, decide, undecided, unsupported
from checker.library.assumptions import generic_types, specialisations
from checker.logic.errors import Unsupported
from checker.logic.statement import Declaration, Statement
from checker.logic.terms import FALSE, TRUE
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
    if not generic_types(statement):
        return check_plain(statement, settings, budget, second_opinion)
    try:
        return _check_generic(statement, settings, budget)
    except Unsupported as error:
        return unsupported(error.reason, error.blocker)


def check_plain(
    statement: Statement, settings: Settings, budget: Budget, second_opinion: bool = False
) -> Judgement:
    """Of a statement that assumes no algebraic structure."""
    first = real_values.evaluated(statement, settings, budget)
    is_settled, is_challenged = is_decisive(first), settings.challenge_proofs or second_opinion
    if first and is_settled and (first.outcome is Outcome.REFUTED or not is_challenged):
        return decide([first])
    try:
        problem = lower(statement)
    except Unsupported as why:
        solve = partial(_prove, settings=settings, budget=budget)
        return real_values.declined(statement, settings, budget, why, first, solve)
    judgement = _check_lowered(problem, settings, budget, second_opinion)
    if judgement.verdict is Verdict.PROVED:
        return judgement
    if first and is_settled:
        return decide([first, *judgement.evidence])
    if judgement.verdict.fails:
        return judgement
    return real_values.improved(statement, settings, budget, judgement)


def _prove(general: Statement, settings: Settings, budget: Budget) -> Judgement:
    """The other engines have nothing to add but a challenge."""
    if not settings.challenge_proofs:
        settings = replace(settings, engines=(Engine.SYMBOLIC,))
    try:
        return _check_lowered(lower(general), settings, budget.share(0.5), False)
    except Unsupported as error:
        return unsupported(error.reason, error.blocker)


def _check_lowered(
    problem: Problem, settings: Settings, budget: Budget, second_opinion: bool
) -> Judgement:
    schedule = Schedule(problem, settings, budget)
    schedule.gather(second_opinion)
    beyond = schedule.beyond()
    judgement = decide(schedule.evidence, beyond, lacks_instance=schedule.lacks_instance)
    if not beyond or judgement.verdict.fails:
        return judgement
    # What held on finite types does not disagree with a counterexample on an infinite one.
    if found := _refutation(at_naturals(schedule.problem), settings, budget):
        return decide([found])
    if judgement.verdict is Verdict.PROVED_FINITE and (wider := _unmet(schedule, budget)):
        reason = f"No finite discrete type was found to meet its hypotheses, but {wider}."
        return replace(undecided(reason), evidence=judgement.evidence)
    return judgement


def _refutation(
    cases: Iterable[SpecialCase], settings: Settings, budget: Budget
) -> Evidence | None:
    if Engine.SEARCH not in settings.engines:
        return None
    from checker.engines.search.numeric import search

    for case in cases:
        found = search(case.problem, budget.share(0.5), effort=case.effort)
        if found.outcome is Outcome.REFUTED:
            return with_choices(found, case.choices)
    return None


def _unmet(schedule: Schedule, budget: Budget) -> str:
    """How the hypotheses range wider than finite types, if no finite type is known to meet them.

    A proof for finite types says nothing of `[Infinite α] : False`, as it covers no case at all.
    The instance is thus part of the proof, and is looked for whichever engines are chosen.
    """
    problem = schedule.problem
    wider = beyond_finite(problem, with_goal=False)
    if problem.goal == FALSE:
        return wider
    if not (wider and problem.premises) or schedule.has_instance:
        return ""
    from checker.engines.search.numeric import search

    # If search has run, it may have been only the conclusion that could not be evaluated.
    found = search(replace(problem, goal=TRUE), budget.share(0.5))
    return "" if found.outcome is Outcome.TESTED else wider


def _check_generic(statement: Statement, settings: Settings, budget: Budget) -> Judgement:
    """Search a statement about any ring, say, at the number types that are rings."""
    choices = list(islice(specialisations(statement), MAX_SPECIALISATIONS))
    if not choices:
        return undecided("No known type has all the algebraic structure that it assumes.")
    if Engine.SEARCH not in settings.engines:
        return undecided("Only search applies to a statement generic in an algebraic structure.")
    if found := _refutation(without_laws(statement), settings, budget.share(0.5)):
        return decide([found])
    evidence: list[Evidence] = []
    hunts_left = MAX_GENERIC_HUNTS
    for index, choice in enumerate(choices):
        share = budget.share(1 / (len(choices) - index))
        try:
            schedule = Schedule(lower(statement.instantiate(choice)), settings, share)
        except Unsupported:
            if found := _refutation(at_types(statement, choice), settings, share):
                return decide([found])
            if evidence or index + 1 < len(choices):
                continue  # it may be known at the other types
            raise
        schedule.search(effort=min(1, GENERIC_EFFORT / len(choices)))
        is_tested = any(item.outcome is Outcome.TESTED for item in (*evidence, *schedule.evidence))
        if hunts_left and not schedule.is_settled and (index == 0 or not is_tested):
            hunts_left -= 1
            schedule.look_further(search_again=False)
        evidence += [_at_instances(item, choice) for item in schedule.evidence]
        if schedule.found(Outcome.REFUTED):
            break
        if index == 0 and (found := _refutation(at_naturals(schedule.problem), settings, share)):
            return decide([_at_instances(found, choice)])
    return decide(evidence)


def _at_instances(evidence: Evidence, choice: dict[TypeVar, Type]) -> Evidence:
    """Evidence about a special case, as evidence about the generic statement."""
    outcome = evidence.outcome
    if outcome in (Outcome.PROVED, Outcome.CONTRADICTORY):
        outcome = Outcome.TESTED if evidence.instance else Outcome.INCONCLUSIVE
    return with_choices(replace(evidence, outcome=outcome, clash=()), dict(choice.items()))
