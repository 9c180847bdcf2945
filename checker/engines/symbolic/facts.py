"""What is known on a branch of a proof, and where it came from."""

from __future__ import annotations

from dataclasses import dataclass, replace

from checker.engines.symbolic.normal.forms import Form, Formula
from checker.engines.symbolic.rules import Rule

GOAL = "the goal, denied"

Phrase = tuple[str | Form, ...]  # printed only if the proof succeeds


@dataclass(frozen=True, eq=False)
class Origin:
    """A hypothesis by its name, or a rule and what it established."""

    name: str
    rule: Rule | None = None
    reason: Phrase = ()
    is_goal: bool = False  # it bears on the claim in hand, so the search attends to it first


@dataclass(frozen=True)
class Fact:
    formula: Formula
    origin: Origin

    def restated(self, formula: Formula) -> Fact:
        return replace(self, formula=formula)


def by_rule(rule: Rule, formula: Formula, *reason: str | Form) -> Fact:
    return Fact(formula, Origin(rule.title, rule, reason))


def denial(formula: Formula, name: str = GOAL) -> Fact:
    """An assumption that the proof sets out to refute."""
    return Fact(formula, Origin(name, is_goal=True))
