"""What is known on a branch of a proof, and where it came from."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from checker.engines.symbolic.normal.forms import Formula, NormalForm, Poly
from checker.engines.symbolic.normal.formulas import conjunction
from checker.engines.symbolic.rules import ProofRule
from checker.logic.frozen import frozen

GOAL = "the goal, denied"
INDUCTION_HYPOTHESIS = "the induction hypothesis"

ProofText = tuple[str | NormalForm, ...]  # printed only if the proof succeeds


@dataclass(frozen=True, eq=False)
class Provenance:
    """A hypothesis by its name, or a rule and what it established."""

    name: str
    rule: ProofRule | None = None
    reason: ProofText = ()
    is_goal: bool = False  # it bears on the claim in hand, so the search attends to it first
    # Of a lemma: what a reader is told that it says, and what was shown in order to apply its rule.
    conclusion: Formula | None = None
    condition: Formula | None = None
    equates: tuple[Poly, Poly] | None = None  # the sides, if it gives the value of the first


@frozen
class Fact:
    formula: Formula
    origin: Provenance

    def restated(self, formula: Formula) -> Fact:
        return replace(self, formula=formula)


def by_rule(rule: ProofRule, formula: Formula) -> Fact:
    """A fact that a reader takes for granted."""
    return Fact(formula, Provenance(rule.title, rule))


def lemma(
    rule: ProofRule,
    conclusion: Formula,
    reason: ProofText,
    condition: Formula | None = None,
    *,
    more: Iterable[Formula] = (),
    equates: tuple[Poly, Poly] | None = None,
) -> Fact:
    """A fact that a written proof must state. `more` comes with it, for the solver alone."""
    origin = Provenance(rule.title, rule, reason, False, conclusion, condition, equates)
    return Fact(conjunction(conclusion, *more), origin)


def denial(formula: Formula, name: str = GOAL) -> Fact:
    """An assumption that the proof sets out to refute."""
    return Fact(formula, Provenance(name, is_goal=True))
