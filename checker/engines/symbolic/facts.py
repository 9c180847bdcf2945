"""What is known on a branch of a proof, and where it came from."""

from __future__ import annotations

from dataclasses import dataclass, replace

from checker.engines.symbolic.normal.forms import Formula, NormalForm
from checker.engines.symbolic.rules import ProofRule
from checker.logic.frozen import frozen

GOAL = "the goal, denied"

ProofText = tuple[str | NormalForm, ...]  # printed only if the proof succeeds


@dataclass(frozen=True, eq=False)
class Provenance:
    """A hypothesis by its name, or a rule and what it established."""

    name: str
    rule: ProofRule | None = None
    reason: ProofText = ()
    is_goal: bool = False  # it bears on the claim in hand, so the search attends to it first


@frozen
class Fact:
    formula: Formula
    origin: Provenance

    def restated(self, formula: Formula) -> Fact:
        return replace(self, formula=formula)


def by_rule(rule: ProofRule, formula: Formula, *reason: str | NormalForm) -> Fact:
    return Fact(formula, Provenance(rule.title, rule, reason))


def denial(formula: Formula, name: str = GOAL) -> Fact:
    """An assumption that the proof sets out to refute."""
    return Fact(formula, Provenance(name, is_goal=True))
