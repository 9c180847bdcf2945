"""A last look at a statement that the other engines leave open because of its quantifiers."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from checker.engines import rounds
from checker.engines.evidence import Budget, Engine, Evidence, Outcome, Shown
from checker.judge.real_values import is_decisive
from checker.judge.settings import Settings
from checker.judge.verdict import Judgement, Verdict, decide
from checker.logic.binding import walk
from checker.logic.statement import Statement
from checker.logic.terms import FALSE, Bind, Binding, Term
from checker.logic.types import Fun, type_name
from checker.printing.lean import show

if TYPE_CHECKING:
    from checker.engines.quantified import Oracle


Check = Callable[[Statement], Judgement]


def reconsidered(
    statement: Statement, settings: Settings, budget: Budget, judgement: Judgement, check: Check
) -> Judgement:
    """Try to improve a judgement by instantiating quantified hypotheses, or by proving subformulas.

    An instance of a `∀` holds in a type of any size. So a clash among instances gives `vacuous`
    outright, with no argument about finite types.
    """
    verdict, earlier = judgement.verdict, judgement.evidence
    is_met = verdict is Verdict.BOUNDED or any(each.instance for each in earlier)
    may_clash = bool(statement.hypotheses) and statement.conclusion != FALSE and not is_met
    is_open = verdict is Verdict.UNKNOWN
    has_doubts = is_open or (
        not verdict.is_proof and any(e.details.get("undecided") for e in earlier)
    )
    if verdict in (Verdict.REFUTED, Verdict.ERROR) or not (may_clash or has_doubts):
        return judgement
    is_unspecified = any(each.outcome is Outcome.UNSPECIFIED for each in earlier)
    if Engine.SYMBOLIC not in settings.engines or is_unspecified or not _quantifies(statement):
        return judgement
    from checker.engines.quantified.clashes import from_instances
    from checker.engines.quantified.false_hypotheses import false_hypothesis

    searches, found = Engine.SEARCH in settings.engines, list[Evidence]()
    if may_clash and searches:
        found += filter(None, [false_hypothesis(statement, budget)])
    if not found and searches and verdict is not Verdict.VACUOUS:
        found += _witnesses(statement, budget, verdict, not is_met)
    if any(each.instance for each in found):
        is_met, may_clash = True, False
    if not any(each.outcome in (Outcome.REFUTED, Outcome.CONTRADICTORY) for each in found):
        may_settle = is_open and not any(map(is_decisive, found))
        more = from_instances(statement, budget, may_clash=may_clash, may_settle=may_settle)
        found += filter(None, [more])
    denial = next((each for each in found if each.details.get("false_or_vacuous")), None)
    if denial and not verdict.is_proof and not any(map(is_decisive, found)):
        return _denied(statement, judgement, denial, check)
    return _weighed(judgement, found, lacks_instance=may_clash and searches)


def _witnesses(
    statement: Statement, budget: Budget, verdict: Verdict, wants_example: bool
) -> list[Evidence]:
    if not (work := rounds.ORACLE[budget.round]):
        return []
    from checker.engines.quantified import Oracle
    from checker.engines.recurrences import by_recurrence

    found = by_recurrence(statement, Oracle(budget.share(0.6), work))
    if verdict is Verdict.UNSUPPORTED or any(is_decisive(e) or e.instance for e in found):
        return found
    oracle = Oracle(budget.share(0.5), work)
    return found + _confirmed(statement, oracle, not verdict.is_proof, wants_example)


def _confirmed(
    statement: Statement, oracle: "Oracle", is_open: bool, wants_example: bool
) -> list[Evidence]:
    """Judges anew the instances that search draws and cannot decide."""
    from checker.engines.quantified import confirm
    from checker.engines.search import undecided

    examples: list[Evidence] = []
    for witness in undecided(statement, oracle.budget.share(0.3)):
        found = confirm(statement, witness, oracle, wants_example=wants_example and not examples)
        if found.outcome is Outcome.REFUTED:
            return [found]
        examples += [found] if found.instance else []
        if oracle.is_spent or (examples and not is_open):
            break
    return examples


def _weighed(judgement: Judgement, found: list[Evidence], lacks_instance: bool) -> Judgement:
    """Combine the new evidence with the earlier judgement.

    An earlier proof or clash that held for finite types only is dropped first. It neither supports
    nor contradicts what was found here, which may be about an infinite type.
    """
    verdict, earlier = judgement.verdict, judgement.evidence
    claims = (Outcome.PROVED, Outcome.CONTRADICTORY)
    if verdict not in (Verdict.PROVED, Verdict.VACUOUS):
        earlier = tuple(each for each in earlier if each.outcome not in claims)
    if verdict is Verdict.VACUOUS:  # known already, but instances explain the clash better
        shown = [each for each in found if each.clash and each.consequences]
        return decide([*shown[:1], *earlier]) if shown else judgement
    if any(map(is_decisive, found)):
        return decide([*found, *earlier], lacks_instance=lacks_instance)
    if any(each.instance for each in found):
        if verdict is Verdict.PROVED:
            return decide([*earlier, *found])
        return decide([*found, *earlier]) if verdict is Verdict.UNKNOWN else judgement
    return judgement


def _denied(
    statement: Statement, judgement: Judgement, denial: Evidence, check: Check
) -> Judgement:
    """The conclusion is false wherever the hypotheses hold, so look for any instance of those.

    One refutes the statement. Without one, it is either false or vacuous, and stays `unknown`.
    """
    for each in check(replace(statement, conclusion=FALSE)).evidence:
        if each.outcome is Outcome.REFUTED and each.instance:
            instance = replace(each.instance, sides=(Shown(show(statement.conclusion), "False"),))
            summary = f"{denial.summary} An instance of the hypotheses was replayed."
            return decide(
                [
                    replace(
                        each, summary=summary, instance=instance, consequences=denial.consequences
                    )
                ]
            )
    summary = f"It is false or vacuous. {denial.summary} No instance of the hypotheses was found."
    denial = replace(denial, summary=summary)
    return replace(decide([denial]), evidence=(denial, *judgement.evidence))


def _quantifies(statement: Statement) -> bool:
    """Whether it has a quantifier, or a function or a set behind which one may stand."""
    for node in walk(*statement.roots):
        if isinstance(node, Bind) and node.kind in (Binding.FORALL, Binding.EXISTS):
            return True
        if isinstance(node, Term) and (isinstance(node.type, Fun) or type_name(node.type) == "Set"):
            return True
    return False
