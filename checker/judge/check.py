"""Gives one statement its verdict.

Each round puts it in a form that the engines can take, and `Schedule` runs them on that form.
"""

from dataclasses import replace
from functools import partial
from itertools import islice

from checker.engines import rounds
from checker.engines.evidence import Budget, Engine, Evidence, Outcome
from checker.engines.lowering import Problem, lower
from checker.engines.reduction.defined import without_defined_functions
from checker.engines.rounds import Round
from checker.judge import real_values
from checker.judge.algebraic import check_generic
from checker.judge.coordinates import has_coordinates, in_coordinates
from checker.judge.finite_models import beyond_finite
from checker.judge.presentation import presented
from checker.judge.quantified import reconsidered
from checker.judge.real_values import is_decisive
from checker.judge.reduced import restored
from checker.judge.rounds import in_rounds, last_round
from checker.judge.schedule import Schedule
from checker.judge.settings import SPECS_REQUIRE, Settings
from checker.judge.small_spaces import check_spaces, spaces
from checker.judge.special_cases import (
    at_naturals,
    refutation,
)
from checker.judge.verdict import Judgement, Verdict, decide, undecided, unsupported
from checker.library.assumptions import generic_types
from checker.logic.errors import Unsupported
from checker.logic.statement import Declaration, Statement
from checker.logic.terms import FALSE, TRUE

_SYMPY_SECONDS = 0.7  # its import and its check get these, should the rounds use all the time


def check(declaration: Declaration, settings: Settings) -> Judgement:
    """The rounds, and then the check in sympy. A spec gets both that and a bounded check even when
    it is proved, so that no spec passes on the word of the prover alone."""
    if declaration.statement is None:
        return unsupported(declaration.reason, declaration.blocker)
    is_spec = declaration.is_spec
    if is_spec:
        required = settings.required or SPECS_REQUIRE
        settings = replace(settings, required=required, improves_examples=True)
    has_proof = settings.trusts_proofs and declaration.is_sorry is False and not is_spec
    statement = declaration.statement
    whole = Budget.of(settings.timeout + _SYMPY_SECONDS, settings.max_size)
    if settings.engines == (Engine.SYMPY,):
        judgement = undecided("")
    else:
        judgement = check_statement(
            statement, settings, second_opinion=is_spec, has_proof=has_proof
        )
        judgement = _explained(presented(statement, judgement, settings), declaration)
    if not settings.asks_sympy(is_spec):
        return judgement
    from checker.judge.sympy_check import with_sympy

    weighed = with_sympy(statement, judgement, replace(whole, round=last_round(settings.effort)))
    has_new_instance = weighed.counterexample and not judgement.counterexample
    return presented(statement, weighed, settings) if has_new_instance else weighed


def _explained(judgement: Judgement, declaration: Declaration) -> Judgement:
    """With the place of what could not be read, or the last round of an open verdict."""
    if judgement.blocker:
        return replace(judgement, reason=f"{declaration.location}: {judgement.reason}")
    if judgement.verdict in (Verdict.BOUNDED, Verdict.TESTED, Verdict.UNKNOWN):
        reached = f"That is after round {judgement.round} of {len(Round)}."
        return replace(judgement, reason=f"{judgement.reason} {reached}".lstrip())
    return judgement


def check_statement(
    statement: Statement,
    settings: Settings,
    *,
    second_opinion: bool = False,
    has_proof: bool = False,
) -> Judgement:
    """With a `second_opinion`, a proof does not stop the bounded engine. `has_proof` says that
    Lean has one, which shortens the search."""
    one_round = partial(_in_one_round, statement, settings, second_opinion)
    return in_rounds(one_round, settings, has_proof, second_opinion or settings.challenge_proofs)


def _in_one_round(
    statement: Statement, settings: Settings, second_opinion: bool, budget: Budget
) -> Judgement:
    usual = partial(_reduced, statement, budget=budget, second_opinion=second_opinion)
    if spaces(statement):
        return check_spaces(statement, settings, budget, usual)
    judgement = usual(settings)
    if judgement.verdict is Verdict.UNKNOWN and not statement.types:
        return _at_small_parameters(statement, settings, budget) or judgement
    return judgement


def _at_small_parameters(
    statement: Statement, settings: Settings, budget: Budget
) -> Judgement | None:
    """Try again with small numbers for its parameters. A counterexample or an example found there
    is one of the statement too, while a proof would cover those numbers only."""
    if not (choices := rounds.SMALL_PARAMETERS[budget.round]):
        return None
    from checker.engines.reduction.parameters import at_small_parameters

    examples: list[Evidence] = []
    for case in islice(at_small_parameters(statement, budget), choices):
        lightly = replace(budget.share(0.6), round=Round(budget.round - 1))
        found = _reduced(case.statement, settings, lightly, second_opinion=False)
        for each in found.evidence:
            if each.outcome is Outcome.REFUTED and found.verdict is Verdict.REFUTED:
                return decide([case.restored(each)])
            if each.outcome is Outcome.TESTED and not found.verdict.fails:
                examples.append(case.restored(each))
    return decide(examples[:1]) if examples else None


def _reduced(
    statement: Statement, settings: Settings, budget: Budget, second_opinion: bool
) -> Judgement:
    """Check it with points written as coordinates, or with the functions that its hypotheses
    define put in."""
    if has_coordinates(statement):
        again = partial(_check, settings=settings, budget=budget, second_opinion=second_opinion)
        return in_coordinates(statement, again)
    if reduction := without_defined_functions(statement):
        judgement = _check(reduction.statement, settings, budget, second_opinion)
        return restored(reduction, judgement)
    return _check(statement, settings, budget, second_opinion)


def _check(
    statement: Statement, settings: Settings, budget: Budget, second_opinion: bool
) -> Judgement:
    if not generic_types(statement):
        most = budget.share(0.85) if _has_cases(statement, budget) else budget
        judgement = check_plain(statement, settings, most, second_opinion)
        again = partial(_check, settings=settings, budget=most, second_opinion=False)
        judgement = reconsidered(statement, settings, most, judgement, again)
        return _by_its_cases(statement, settings, budget, judgement)
    prove = partial(_prove, settings=settings, budget=budget)
    return check_generic(statement, settings, budget, prove)


def _has_cases(statement: Statement, budget: Budget) -> bool:
    """Whether this round splits the conclusion into the ways in which it could fail."""
    return bool(rounds.LOCAL_SEARCH[budget.round]) and not statement.types


def _by_its_cases(
    statement: Statement, settings: Settings, budget: Budget, judgement: Judgement
) -> Judgement:
    """If the verdict is short of a proof, search each way to fail for a counterexample."""
    is_tested = judgement.verdict in (Verdict.TESTED, Verdict.BOUNDED)
    is_open = judgement.verdict in (Verdict.UNKNOWN, Verdict.UNSUPPORTED)
    is_due = (is_open or is_tested) and _has_cases(statement, budget)
    if Engine.SEARCH not in settings.engines or not is_due:
        return judgement
    from checker.judge.failures import counterexample

    found = counterexample(statement, settings, budget, is_tested)
    return decide([found]) if found else judgement


def check_plain(
    statement: Statement, settings: Settings, budget: Budget, second_opinion: bool = False
) -> Judgement:
    """Check a statement that is generic in no algebraic class: by evaluating it if it has few
    cases, then in its lowered form, and on real values if that leaves it open."""
    first = real_values.evaluated(statement, settings, budget)
    is_settled, is_challenged = is_decisive(first), settings.challenge_proofs or second_opinion
    if first and is_settled and (first.outcome is Outcome.REFUTED or not is_challenged):
        return decide([first])
    try:
        problem = lower(statement, round=budget.round)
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


def _prove(general: Statement, may_clash: bool, settings: Settings, budget: Budget) -> Judgement:
    """Try to prove a generalisation of the statement. A counterexample to that would be none to
    the statement, so the other engines run only if proofs are to be challenged."""
    if not settings.challenge_proofs:
        settings = replace(settings, engines=(Engine.SYMBOLIC,))
    try:
        return _check_lowered(
            lower(general, round=budget.round), settings, budget.share(0.5), False, may_clash
        )
    except Unsupported as error:
        return unsupported(error.reason, error.blocker)


def _check_lowered(
    problem: Problem,
    settings: Settings,
    budget: Budget,
    second_opinion: bool,
    may_clash: bool = True,
) -> Judgement:
    schedule = Schedule(problem, settings, budget)
    schedule.gather(second_opinion, may_clash)
    beyond = schedule.beyond()
    judgement = decide(schedule.evidence, beyond, lacks_instance=schedule.lacks_instance)
    if not beyond or judgement.verdict.fails:
        return judgement
    # The engines saw finite types only, so try ℕ in their place before any verdict passes. A
    # counterexample there does not contradict them, and replaces their evidence.
    is_due = judgement.verdict.passes or budget.round is not Round.FIRST
    if is_due and (found := refutation(at_naturals(schedule.problem), settings, budget)):
        return decide([found])
    if judgement.verdict is Verdict.PROVED_FINITE and (wider := _unmet(schedule, budget)):
        reason = f"No finite discrete type was found to meet its hypotheses, but {wider}."
        return replace(undecided(reason), evidence=judgement.evidence)
    return judgement


def _unmet(schedule: Schedule, budget: Budget) -> str:
    """Why a proof for finite types may cover no case at all, or "" if it covers some.

    `[Infinite α] : False` has such a proof, as no finite type meets its hypothesis. So
    `proved-finite` needs a finite instance, which is looked for whichever engines are chosen.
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
