"""A proof that a theorem's hypotheses contradict each other."""

from checker.confirm.certificates.tactics import Tactic
from checker.confirm.names import lean_name
from checker.judge.results import Certificate
from checker.judge.verdict import Judgement
from checker.logic.statement import Statement
from checker.logic.terms import FALSE
from checker.printing.dialects import Dialect
from checker.printing.lean import show_statement


def clash(
    name: str, statement: Statement, judgement: Judgement, tactic: Tactic, dialect: Dialect
) -> Certificate:
    name = lean_name(f"{name}.vacuous")
    claim = show_statement(Statement(statement.binders, FALSE), dialect)
    text = f"theorem {name} {claim} := by\n  intros\n  grind"
    doubt = "Lean's tactics may not find the clash"
    return Certificate(name, text, tactic.lemmas, is_clash=True, missing=doubt)
