"""A proof that a theorem's hypotheses contradict each other."""

from collections.abc import Iterator
from textwrap import indent

from checker.confirm.certificates.tactics import Tactic
from checker.confirm.names import lean_name
from checker.judge.results import Certificate
from checker.judge.verdict import Judgement
from checker.logic.binding import walk
from checker.logic.statement import Statement
from checker.logic.terms import FALSE, Lit, Op, Prim, Term, Var
from checker.logic.types import INT, NAT, PROP, RAT, REAL, Type, TypeVar
from checker.printing.dialects import Dialect
from checker.printing.lean import show_statement
from checker.printing.lean_terms import TermPrinter

_LINEAR = (Op.ADD, Op.SUB, Op.NEG, Op.LE, Op.LT, Op.EQ, Op.NOT, Op.AND, Op.OR, Op.IMPLIES, Op.FALSE)


def clash(
    name: str, statement: Statement, judgement: Judgement, tactic: Tactic, dialect: Dialect
) -> Certificate:
    name = lean_name(f"{name}.vacuous")
    claim = show_statement(Statement(statement.binders, FALSE), dialect)
    steps = "\n".join(("intros", *_instances(statement, judgement, dialect), tactic.contradiction))
    clashing = {each for evidence in judgement.evidence for each in evidence.clash}
    props = [each.prop for each in statement.hypotheses if each.name in clashing]
    is_sure = len(props) == len(clashing) > 0 and all(map(_is_linear, props))
    doubt = "" if is_sure else "Lean's tactics may not find the clash"
    text = f"theorem {name} {claim} := by\n{indent(steps, '  ')}"
    return Certificate(name, text, tactic.lemmas, is_clash=True, missing=doubt)


def _instances(statement: Statement, judgement: Judgement, dialect: Dialect) -> Iterator[str]:
    """What the hypotheses say at the values where we found them to clash."""
    variables: list[Var | TypeVar] = [*statement.types, *statement.variables]
    hypotheses = {each.prop for each in statement.hypotheses}
    for terms in filter(None, (each.terms for each in judgement.consequences)):
        if terms.quantified in hypotheses and terms.claim.free <= set(variables):
            claim = TermPrinter(variables, statement.hypotheses, dialect).text(terms.claim)
            yield f"have : {claim} := by apply_assumption"


def _is_linear(claim: Term) -> bool:
    """`grind` decides linear arithmetic."""
    for node in walk(claim):
        match node:
            case Prim(Op.MUL, operands) if any(isinstance(each, Lit) for each in operands):
                pass
            case Prim(op) if op in _LINEAR:
                pass
            case Var() | Lit() if node.type in (NAT, INT, RAT, REAL, PROP):
                pass
            case _ if not isinstance(node, Type):
                return False
    return True
