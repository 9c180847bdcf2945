"""Proofs in Lean that a theorem is false, or that its hypotheses clash."""

from checker.judge.results import Certificate
from checker.judge.verdict import Judgement
from checker.logic.statement import Declaration


def certificate(declaration: Declaration, judgement: Judgement) -> Certificate:
    """Of a refuted or vacuous theorem. The judgement must still hold its witness."""
    if not (counterexample := judgement.counterexample):
        return Certificate(missing="there is no counterexample")
    name = f"{declaration.name}.refuted"
    values = " ".join(f"({shown.value})" for shown in counterexample.variables)
    claim = f"theorem {name} : ¬ type_of% @{declaration.name}"
    return Certificate(name, f"{claim} :=\n  fun h => absurd (h {values}) (by decide)")
