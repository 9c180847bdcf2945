"""What the tableau records of a proof. `explain` tells it to a reader."""

from __future__ import annotations

from typing import NamedTuple

from checker.engines.symbolic.facts import Fact, ProofText, Provenance
from checker.engines.symbolic.normal.forms import Formula, Poly, Symbol
from checker.engines.symbolic.rules import ProofRule
from checker.engines.symbolic.solver.session import Method
from checker.engines.symbolic.translate.problems import EmptinessCase
from checker.logic.frozen import frozen


@frozen
class Remark:
    """A change to all the facts, named so that it can follow "by"."""

    rule: ProofRule
    text: str


@frozen
class Decision:
    """The facts so far settle a condition."""

    formula: Formula


@frozen
class Case:
    """One branch of a split, or one part of an induction."""

    rule: ProofRule
    heading: ProofText
    proof: Proof
    at: tuple[Symbol, Poly] | None = None  # in an induction on a number: its value in the goal


@frozen
class Absurdity:
    """A fact has become `False`."""

    fact: Fact


@frozen
class Closure:
    """The solver found that these facts cannot all hold."""

    method: Method
    facts: dict[Formula, Provenance]


ProofEntry = Fact | Remark | Decision | Case | Absurdity | Closure  # a fact is one that was used
Proof = list[ProofEntry]


class CaseProof(NamedTuple):
    case: EmptinessCase
    proof: Proof


def rules_of(proof: Proof) -> set[ProofRule]:
    """Those of its entries. The rules of the normal forms leave no entry."""
    found = set()
    for entry in proof:
        match entry:
            case Fact():
                found.add(ProofRule.REWRITE)
            case Decision():
                found.add(ProofRule.DECIDE)
            case Absurdity():
                found.add(ProofRule.NORMALISE)
            case Closure():
                found.add(ProofRule.SOLVER)
            case Remark(rule):
                found.add(rule)
            case Case(rule, _, inner):
                found |= {rule, *rules_of(inner)}
    return found
