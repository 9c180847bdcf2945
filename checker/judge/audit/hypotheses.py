"""Drops one hypothesis, and finds out what becomes of the theorem."""

from dataclasses import replace

from checker.engines.evidence import Engine
from checker.engines.lowering import coarsenings, lower
from checker.judge.audit.reliance import derivation, possible_user
from checker.judge.audit.structure import follows, obstacle
from checker.judge.classes import mentions_trivial_when_finite
from checker.judge.finite_models import beyond_finite
from checker.judge.presentation import presented_instance
from checker.judge.results import HypothesisFinding, Need
from checker.judge.side_queries import Answer, SideQueries
from checker.judge.special_cases import at_naturals
from checker.judge.verdict import Verdict
from checker.library.hierarchy import is_class
from checker.logic.build import prim
from checker.logic.definitions import Hypothesis
from checker.logic.errors import Unsupported
from checker.logic.statement import Statement
from checker.logic.terms import Op
from checker.printing.lean import label

_IMPLIED = "The other hypotheses imply it."
_FINITE_MODELS = "Finite discrete models meet it by themselves, so they cannot tell."


def examine(statement: Statement, index: int, queries: SideQueries) -> HypothesisFinding:
    """Whether the theorem needs its hypothesis at this index."""
    hypothesis = statement.hypotheses[index]
    name = label(hypothesis)
    places = [n for n, binder in enumerate(statement.binders) if isinstance(binder, Hypothesis)]
    binders = statement.binders[: places[index]] + statement.binders[places[index] + 1 :]
    rest = Statement(binders, statement.conclusion)
    if found := obstacle(hypothesis, rest, places[index], queries):
        return HypothesisFinding(name, *found)
    finding = _without(hypothesis, statement, rest, queries)
    if finding.counterexample and finding.verdict is Verdict.REFUTED:
        shown = presented_instance(rest, finding.counterexample, holds=False)
        return replace(finding, counterexample=shown)
    is_instance = hypothesis.instance or is_class(hypothesis.prop)
    is_dropped = is_instance and finding.status is Need.UNNEEDED
    if is_dropped and (user := possible_user(hypothesis.prop, rest, places[index])):
        reason = f"The theorem holds without it, but Lean may need it for {user}."
        return HypothesisFinding(name, Need.UNDECIDED, reason)
    return finding


def _without(
    hypothesis: Hypothesis, statement: Statement, rest: Statement, queries: SideQueries
) -> HypothesisFinding:
    """Whether the theorem stays true without the hypothesis, given that it can still be stated."""
    name, binders = label(hypothesis), rest.binders
    if is_class(hypothesis.prop) and (source := derivation(hypothesis.prop, binders)):
        return HypothesisFinding(name, Need.UNNEEDED, f"Lean derives it from {source.prop}.")
    is_trivial = mentions_trivial_when_finite(hypothesis.prop)
    if is_trivial and _is_out_of_reach(statement, rest):
        if derivation(hypothesis.prop, binders):
            return HypothesisFinding(name, Need.UNNEEDED, _IMPLIED)
        return HypothesisFinding(name, Need.UNDECIDED, _FINITE_MODELS)

    # Search where the hypothesis fails. An unspecified value elsewhere would show no need for it.
    denial = Hypothesis(f"¬{name}", prim(Op.NOT, hypothesis.prop))
    outside = Statement((*binders, denial), statement.conclusion)
    if not is_trivial and (finding := _needed(name, queries.sample(outside))):
        return finding
    answer = queries.ask(rest)
    if answer.is_proved:
        reason = f"Without it the theorem is proved. {answer.reason}"
        return HypothesisFinding(name, Need.UNNEEDED, reason, answer.verdict)
    witness = queries.ask(outside, Engine.SEARCH) if answer.unspecified else answer
    if finding := _needed(name, answer if answer.counterexample else witness):
        return finding
    if follows(hypothesis.prop, binders, queries):
        return HypothesisFinding(name, Need.UNNEEDED, _IMPLIED)
    reason = f"Without it there is no proof as stated, and no counterexample. {answer.reason}"
    return HypothesisFinding(name, Need.UNDECIDED, reason, answer.verdict)


def _needed(name: str, answer: Answer) -> HypothesisFinding | None:
    if instance := answer.counterexample:
        reason = "Without it the theorem is false."
    elif instance := answer.unspecified:
        reason = "Without it the theorem turns on a value that Mathlib leaves unspecified."
    else:
        return None
    return HypothesisFinding(name, Need.NEEDED, reason, answer.verdict, instance)


def _is_out_of_reach(statement: Statement, rest: Statement) -> bool:
    """Whether it is useless to ask the engines about the statement without the hypothesis.

    So it is if lowering erased the hypothesis anyway, a proof would be for finite types only, and
    there is no coarse σ-algebra or infinite type at which to look for a counterexample.
    """
    try:
        before, after = lower(statement), lower(rest)
    except Unsupported:
        return False
    if len(before.premises) != len(after.premises) or not beyond_finite(after):
        return False
    return not any(coarsenings(after)) and not any(at_naturals(after))
