"""Drops one hypothesis, and finds out what becomes of the theorem."""

from checker.engines.evidence import Engine, Outcome
from checker.engines.lowering import coarsenings, lower
from checker.judge.audit.requirements import decided, required_instances, required_proofs
from checker.judge.classes import ancestors, class_name, derives, is_idle_when_finite
from checker.judge.inquiry import Inquiry
from checker.judge.results import HypothesisFinding, Need
from checker.judge.scope import beyond_finite
from checker.judge.verdict import Judgement, Verdict
from checker.logic.build import prim
from checker.logic.definitions import Hypothesis, Variable
from checker.logic.errors import Unsupported
from checker.logic.printing import label
from checker.logic.statement import Statement
from checker.logic.terms import Call, Op, Term

_FINITE_MODELS = "Finite discrete models meet it by themselves, so they cannot tell."
_FINITE_CONCLUSION = "Finite discrete models cannot tell what the conclusion needs."
_ORDER = frozenset({"LE", "LT"})
_ARITHMETIC = frozenset({"Add", "Mul", "Zero", "One", "Neg", "Sub", "Div", "Inv", "NatCast"})
# The algebraic classes, besides those named `Is…`, that state a property and carry no operation.
_PROPERTIES = frozenset(
    {"Archimedean", "CharZero", "NoZeroDivisors", "ZeroLEOneClass", "ExistsAddOfLE", "OrderedSub"}
)


def examine(statement: Statement, index: int, inquiry: Inquiry) -> HypothesisFinding:
    """The finding about the hypothesis at an index among the hypotheses."""
    hypothesis = statement.hypotheses[index]
    name = label(hypothesis)
    places = [n for n, binder in enumerate(statement.binders) if isinstance(binder, Hypothesis)]
    binders = statement.binders[: places[index]] + statement.binders[places[index] + 1 :]
    rest = Statement(binders, statement.conclusion)
    if obstacle := _obstacle(hypothesis, rest, inquiry):
        return HypothesisFinding(name, *obstacle)
    is_idle = is_idle_when_finite(hypothesis.prop)
    if is_idle and _is_out_of_reach(statement, rest):
        return HypothesisFinding(name, Need.UNDECIDED, _FINITE_MODELS)

    # An unspecified value shows a need for the hypothesis only if it lies where that fails.
    denial = Hypothesis(f"¬{name}", prim(Op.NOT, hypothesis.prop))
    outside = Statement((*binders, denial), statement.conclusion)
    if not is_idle and (finding := _needed(name, inquiry.sample(outside))):
        return finding
    judgement = inquiry.judge(rest)
    verdict = judgement.verdict
    if verdict is Verdict.PROVED_FINITE and (
        is_idle or _holds_when_finite(hypothesis, rest, inquiry)
    ):
        return HypothesisFinding(name, Need.UNDECIDED, _FINITE_MODELS, verdict)
    if verdict is Verdict.PROVED_FINITE and is_idle_when_finite(rest.conclusion):
        return HypothesisFinding(name, Need.UNDECIDED, _FINITE_CONCLUSION, verdict)
    if verdict.is_proof:
        reason = f"Without it the theorem is {verdict}. {judgement.reason}"
        return HypothesisFinding(name, Need.UNNEEDED, reason, verdict)
    reason = f"Without it there is no proof or counterexample. {judgement.reason}"
    if verdict is not Verdict.REFUTED and judgement.instance(Outcome.UNSPECIFIED):
        judgement = inquiry.judge(outside, Engine.SEARCH)
    return _needed(name, judgement) or HypothesisFinding(name, Need.UNDECIDED, reason, verdict)


def _needed(name: str, judgement: Judgement) -> HypothesisFinding | None:
    if instance := judgement.counterexample:
        reason = "Without it the theorem is false."
    elif instance := judgement.instance(Outcome.UNSPECIFIED):
        reason = "Without it the theorem turns on a value that Mathlib leaves unspecified."
    else:
        return None
    return HypothesisFinding(name, Need.NEEDED, reason, judgement.verdict, instance)


def _obstacle(hypothesis: Hypothesis, rest: Statement, inquiry: Inquiry) -> tuple[Need, str] | None:
    """Why the rest of the statement may not be well formed."""
    prop, others = hypothesis.prop, [other.prop for other in rest.hypotheses]
    supplied = [wanted for wanted in required_instances(rest) if derives(prop, wanted)]
    # Of several instances that would do, the reader marks the one that it happened to take.
    if hypothesis.structural and not (hypothesis.instance and supplied):
        return Need.STRUCTURAL, "The statement passes it to something."
    if hypothesis.instance:
        for wanted in supplied:
            if not any(derives(other, wanted) for other in others):
                return Need.STRUCTURAL, f"The statement cannot be written without {wanted}."
        if class_name(prop).startswith("Decidable") and class_name(prop) != "DecidableEq":
            subjects = prop.free.intersection(rest.variables)
            if any(subjects & condition.free for condition in decided(rest)):
                return Need.STRUCTURAL, "The statement branches on what this instance decides."
        if obstacle := _lost_operations(prop, others):
            return obstacle
    for wanted in required_proofs(rest):
        if wanted in others or wanted.free.isdisjoint(prop.free):
            continue
        verdict = Verdict.REFUTED if wanted == prop else _verdict_of(wanted, rest, inquiry)
        if verdict is Verdict.REFUTED:
            return Need.STRUCTURAL, f"The statement needs a proof of {wanted}."
        if not verdict.is_proof:
            return Need.UNDECIDED, f"The statement needs a proof of {wanted}, which may rest on it."
    return None


def _lost_operations(prop: Term, others: list[Term]) -> tuple[Need, str] | None:
    """Of a class such as `Ring R`, which gives the notation its meaning."""
    name = class_name(prop)
    if not isinstance(prop, Call) or prop.definition.instances is None:
        return None
    if name.startswith("Is") or name in _PROPERTIES:
        return None
    rivals = [class_name(o) for o in others if isinstance(o, Call) and o.args == prop.args]
    if any(name in ancestors(rival) for rival in rivals):
        return None
    for family in (_ORDER, _ARITHMETIC):
        if family & ancestors(name) and not any(family & ancestors(rival) for rival in rivals):
            return Need.STRUCTURAL, f"It gives {prop.args[0]} its operations."
    return Need.UNDECIDED, "The statement may use operations that only this instance gives."


def _verdict_of(prop: Term, context: Statement, inquiry: Inquiry) -> Verdict:
    return inquiry.judge(Statement.of(context.binders, prop)).verdict


def _holds_when_finite(hypothesis: Hypothesis, rest: Statement, inquiry: Inquiry) -> bool:
    """Whether it holds on every finite type with no help, as that a function is bounded does."""
    if hypothesis.instance:
        return False
    binders = tuple(b for b in rest.binders if isinstance(b, Variable))
    context = Statement(binders, rest.conclusion)
    return _verdict_of(hypothesis.prop, context, inquiry) is Verdict.PROVED_FINITE


def _is_out_of_reach(statement: Statement, rest: Statement) -> bool:
    """Whether the engines would meet no new model, and could not prove it as stated either."""
    try:
        before, after = lower(statement), lower(rest)
    except Unsupported:
        return False
    if len(before.premises) != len(after.premises) or not beyond_finite(after):
        return False
    return not any(coarsenings(after))
