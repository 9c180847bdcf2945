"""A finished proof, and its steps for a person to read."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from checker.engines.evidence import Step
from checker.engines.symbolic.facts import ProofText, Provenance
from checker.engines.symbolic.normal.forms import Formula
from checker.engines.symbolic.rules import ProofRule
from checker.engines.symbolic.solver.session import Method, SolverSession
from checker.engines.symbolic.work import allowance
from checker.logic.frozen import frozen

MAX_STEPS = 60
MAX_FACTS = 30
CORE_FUEL = 3000

_OPENINGS = {
    ProofRule.POSTERIOR: (
        "Where the mass is not 0 or ∞, a conditional law is the joint weight over it."
    ),
}
_TOLD_APART = (*_OPENINGS, ProofRule.EXTENDED, ProofRule.DECIDE, ProofRule.CLEAR)


@frozen
class Remark:
    rule: ProofRule
    text: ProofText
    inside: Sequence[ProofEntry] = ()  # the proof of the case that it opens


@frozen
class Closure:
    """The solver found that these facts cannot all hold."""

    method: Method
    facts: dict[Formula, Provenance]


ProofEntry = Remark | Closure | Provenance  # an origin is shown if it is a lemma
Proof = list[ProofEntry]


def steps(proof: Proof, applied: list[ProofRule], session: SolverSession) -> tuple[Step, ...]:
    """Rules that are `applied` all through a proof are told once, at the start."""
    shown = [Step(rule.title, text) for rule, text in _OPENINGS.items() if rule in applied]
    if titles := [rule.title for rule in ProofRule if rule in applied and rule not in _TOLD_APART]:
        shown.append(
            Step(ProofRule.NORMALISE.title, f"Keep terms in normal form: {'; '.join(titles)}.")
        )
    for step in _steps(proof, session, set()):
        if len(shown) == MAX_STEPS:
            return (*shown, Step(ProofRule.CASES.title, "The remaining steps are left out."))
        shown.append(step)
    return tuple(shown)


def _steps(proof: Sequence[ProofEntry], session: SolverSession, told: set[str]) -> Iterator[Step]:
    for entry in proof:
        match entry:
            case Remark(rule, text, inside):
                if inside or _is_news(text, told):
                    yield Step(rule.title, _worded(text))
                yield from _steps(inside, session, set(told))
            case Provenance(_, rule, reason) if rule and reason and _is_news(reason, told):
                yield Step(rule.title, _worded(reason))
            case Closure(method):
                needed = _needed(entry, session)
                yield from _steps([origin for _, origin in needed], session, told)
                facts = [f"{formula}   ({origin.name})" for formula, origin in needed]
                if len(facts) > MAX_FACTS:
                    facts[MAX_FACTS:] = [f"and {len(facts) - MAX_FACTS} more"]
                verdict = f"By {method.name}, these facts cannot all hold."
                yield Step(ProofRule.SOLVER.title, verdict, tuple(facts))


def _needed(closure: Closure, session: SolverSession) -> list[tuple[Formula, Provenance]]:
    facts, core = list(closure.facts.items()), None
    with allowance(CORE_FUEL):
        core = session.core(list(closure.facts), closure.method)
    return facts if core is None else [facts[n] for n in core]


def _is_news(text: ProofText, told: set[str]) -> bool:
    is_new = _worded(text) not in told
    told.add(_worded(text))
    return is_new


def _worded(text: ProofText) -> str:
    return "".join(map(str, text))
