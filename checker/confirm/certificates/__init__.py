"""Proofs in Lean that a theorem is false, or that its hypotheses clash."""

from checker.confirm.certificates.clashes import clash
from checker.confirm.certificates.context import Context
from checker.confirm.certificates.refutations import refutation
from checker.confirm.certificates.tactics import Tactic
from checker.judge.results import Certificate
from checker.judge.settings import Settings
from checker.judge.verdict import Judgement
from checker.logic.statement import Declaration
from checker.printing.dialects import Dialect

__all__ = ["Context", "certificate"]


def certificate(
    declaration: Declaration, judgement: Judgement, context: Context, settings: Settings
) -> Certificate:
    """The certificate of a refuted or vacuous theorem. The judgement must still hold its
    witness."""
    name, statement = declaration.name, declaration.statement
    assert statement
    tactic = Tactic.of(statement, context)
    dialect = Dialect(context.has_tactics, proof=f"(by {tactic})")
    if counterexample := judgement.counterexample:
        return refutation(name, statement, counterexample, context, tactic, dialect, settings)
    return clash(name, statement, judgement, tactic, dialect)
