"""Checks a statement by evaluating it on actual values, such as lists, with no lowering.

`evaluated` comes first for every statement. `declined` takes over if lowering refuses, and
`improved` follows up what the solvers leave open.
"""

from collections.abc import Callable

from checker.engines import rounds
from checker.engines.evidence import Budget, Engine, Evidence, Outcome
from checker.engines.lowering import generalised
from checker.engines.rounds import Round
from checker.judge.pointwise import pointwise
from checker.judge.settings import Settings
from checker.judge.verdict import Judgement, Verdict, decide, undecided, unsupported
from checker.library.mathlib.complex import COMPLEX
from checker.logic.errors import Unsupported
from checker.logic.statement import Statement, project_definitions
from checker.logic.terms import FALSE

FEW_CASES = 4096  # these are judged before anything is lowered
MANY_CASES = 200_000
FEW_INSTANCES = 10  # as when only those on an empty type are settled

# Puts a statement to the prover, saying whether its hypotheses may clash.
Solve = Callable[[Statement, bool], Judgement]


def is_decisive(evidence: Evidence | None) -> bool:
    decisive = (Outcome.PROVED, Outcome.REFUTED, Outcome.CONTRADICTORY)
    return evidence is not None and evidence.outcome in decisive


def evaluated(
    statement: Statement, settings: Settings, budget: Budget, work: int | None = None
) -> Evidence | None:
    """What evaluation alone shows of a statement with few cases."""
    if Engine.SEARCH not in settings.engines:
        return None
    from checker.engines.search import exhaust

    if any(var.type == COMPLEX for var in statement.variables):
        # Its roots are soon found, while z3 may labour on the real and imaginary parts.
        from checker.engines.search.solving import by_solving

        solved = by_solving(statement, budget.share(0.3), may_draw=False)
        return solved if is_decisive(solved) else None
    return exhaust(statement, budget.share(0.5), FEW_CASES, work or rounds.CASES[budget.round])


def _at_length(closed: Statement, settings: Settings, budget: Budget) -> Evidence | None:
    """Evaluate a closed statement with much more work. It comes last, as lowering is often
    quicker."""
    work = rounds.CLOSED[budget.round]
    is_more = work > rounds.CASES[budget.round]
    return evaluated(closed, settings, budget, work) if is_more else None


def declined(
    statement: Statement,
    settings: Settings,
    budget: Budget,
    why: Unsupported,
    first: Evidence | None,
    solve: Solve,
) -> Judgement:
    """Judge a statement that lowering refused, for the reason `why`.

    `first` is what `evaluated` gave. `solve` puts a generalisation to the prover, and only a full
    proof or a clash carries back from that. `0 ≤ f l` is false of some function f, which says
    nothing of `0 ≤ score l`; but `0 ≤ (f l) ^ 2` holds of every f, and so of `score`.
    """
    is_closed = not (statement.types or statement.variables)
    if is_closed and not first:
        first = _at_length(statement, settings, budget)
    evidence = [first] if first else []
    searches = Engine.SEARCH in settings.engines and not is_closed and not is_decisive(first)
    if searches:
        evidence += _first_look(statement, budget)
    is_open = not any(map(is_decisive, evidence))
    if (
        is_open
        and Engine.SYMBOLIC in settings.engines
        and (general := generalised(statement, budget.round))
    ):
        found = solve(general, not any(each.instance for each in evidence))
        if found.verdict in (Verdict.PROVED, Verdict.VACUOUS):
            evidence += [each for each in found.evidence if each.engine is Engine.SYMBOLIC]
    if searches and not any(each.blocker or is_decisive(each) for each in evidence):
        evidence = _with_equations_solved(statement, budget, evidence)
    is_refuted = any(each.outcome is Outcome.REFUTED for each in evidence)
    is_challenged = settings.challenge_proofs and not is_refuted
    if searches and (is_challenged or not any(map(is_decisive, evidence))):
        evidence = _further_look(statement, budget, evidence)
    if not evidence and is_closed and Engine.SEARCH in settings.engines:
        work = rounds.CLOSED[budget.round]
        return undecided(f"Evaluating it takes more than the limit of {work:,} steps.")
    if not evidence:
        return unsupported(why.reason, why.blocker)
    blocked = next((each for each in evidence if each.blocker), None)
    if blocked and not any(map(is_decisive, evidence)):
        return unsupported(blocked.summary, blocked.blocker)
    is_wanted = bool(statement.hypotheses) and statement.conclusion != FALSE
    lacks_instance = is_wanted and searches and not any(each.instance for each in evidence)
    return decide(evidence, lacks_instance=lacks_instance)


def _first_look(statement: Statement, budget: Budget) -> list[Evidence]:
    from checker.engines.search import by_cases, clash, sample

    found = sample(statement, budget.share(0.3), rounds.SAMPLES[Round.FIRST])
    if found.outcome is Outcome.REFUTED:
        return [found]
    is_met = found.outcome is Outcome.TESTED or not statement.hypotheses
    settled = (not is_met and clash(statement, budget.share(0.3))) or by_cases(
        statement, budget.share(0.3)
    )
    return [found, settled] if settled else [found]


def _with_equations_solved(
    statement: Statement, budget: Budget, earlier: list[Evidence]
) -> list[Evidence]:
    from checker.judge.equations import attempts

    first, *others = earlier
    for found in attempts(statement, budget, rounds.SOLVING_DRAWS[budget.round]):
        if is_decisive(found):
            return [first, *others, found]
        first = _better(first, found)
    return [first, *others]


def _further_look(statement: Statement, budget: Budget, earlier: list[Evidence]) -> list[Evidence]:
    from checker.engines.search import exhaust, sample

    found, *others = earlier
    effort = sampling_effort(statement, budget)
    if budget.round is not Round.FIRST:
        more = sample(statement, budget.share(0.5), effort / 10 if found.blocker else effort)
        found = _better(found, more)
    is_open = not (is_decisive(found) or found.blocker)
    if is_open and _instances(found) < FEW_INSTANCES and (at_points := pointwise(statement)):
        found = _better(found, sample(at_points, budget.share(0.5), effort))
    evidence = [found, *others]
    if budget.round is not Round.FIRST and not any(map(is_decisive, evidence)):
        evidence += filter(
            None, [exhaust(statement, budget, MANY_CASES, rounds.CASES[budget.round])]
        )
    return evidence


def sampling_effort(statement: Statement, budget: Budget) -> float:
    """How much to sample: most if the statement uses a project's own definitions.

    Those may hide a fault behind a rare branch. The library's functions show their corner cases on
    small values, and soonest when the elements are of an arbitrary type.
    """
    if project_definitions(*statement.roots):
        return rounds.PROGRAM_SAMPLES[budget.round]
    return (rounds.GENERIC_SAMPLES if statement.types else rounds.SAMPLES)[budget.round]


def _instances(evidence: Evidence) -> int:
    return int(evidence.details.get("instances", 0))


def _better(first: Evidence, second: Evidence) -> Evidence:
    has_more = _instances(second) > _instances(first)
    return second if second.outcome is Outcome.REFUTED or second.blocker or has_more else first


def improved(
    statement: Statement, settings: Settings, budget: Budget, judgement: Judgement
) -> Judgement:
    """Follow up what the solvers left open. Case analysis may prove it, and for types of any
    size."""
    if Engine.SEARCH not in settings.engines:
        return judgement
    if not (statement.types or statement.variables):
        value = _at_length(statement, settings, budget)
        return decide([value, *judgement.evidence]) if value and is_decisive(value) else judgement
    from checker.engines.search import by_cases, clash, sample
    from checker.engines.search.solving import by_solving

    evidence = list(judgement.evidence)
    if any(each.outcome in (Outcome.UNSPECIFIED, Outcome.CONTRADICTORY) for each in evidence):
        return judgement
    if not any(map(is_decisive, evidence)) and (solved := by_solving(statement, budget.share(0.3))):
        if is_decisive(solved) or judgement.verdict is Verdict.UNKNOWN:
            judgement = decide(evidence := [solved, *evidence])
        if is_decisive(solved):
            return judgement
    is_met = any(each.instance for each in evidence) or judgement.verdict is Verdict.BOUNDED
    if judgement.verdict is Verdict.UNKNOWN and not any(map(is_decisive, evidence)):
        found = sample(statement, budget.share(0.3), rounds.SAMPLES[Round.FIRST])
        if found.outcome is not Outcome.INCONCLUSIVE:
            evidence, is_met = [*evidence, found], True
            judgement = decide(evidence)
    if judgement.verdict.fails:
        return judgement
    is_met |= not statement.hypotheses
    settled = (not is_met and clash(statement, budget)) or by_cases(statement, budget)
    lacks_instance = not is_met and statement.conclusion != FALSE
    return decide([settled, *evidence], lacks_instance=lacks_instance) if settled else judgement
