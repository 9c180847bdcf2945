"""The rules of the normal forms, as a reader would cite them."""

from checker.engines.symbolic.explain.context import Words
from checker.engines.symbolic.rules import ProofRule
from checker.library.notation import Expr, binder, ite, number, operation
from checker.logic import build
from checker.logic.terms import Binding, Op, Term, Var
from checker.logic.types import NAT, REAL, Fun, TypeVar


def _rising_law() -> Term:
    a, n = Expr(Var("a", REAL)), Expr(Var("n", NAT))
    shorter, longer = (Expr(build.prim(Op.RISING, a.term, count.term)) for count in (n, n + 1))
    return operation(Op.EQ, longer, shorter * (a + n.to(REAL))).term


def _one_term_law() -> Term:
    points = TypeVar("A")
    a, g = Expr(Var("a", points)), Expr(Var("g", Fun(points, REAL)))
    total = binder(Binding.SUM, points, lambda i: ite(i == a, number(1, REAL), 0) * g(i))
    return operation(Op.EQ, total, g(a)).term


LAWS: dict[ProofRule, Words] = {
    ProofRule.NO_TERMS: ("an empty sum is 0, and an empty product is 1",),
    ProofRule.ENDS: ("split off the end of the range",),
    ProofRule.SHIFT: ("shift the index",),
    ProofRule.SWAP: ("exchange the two sums",),
    ProofRule.LINEAR: ("sums are linear",),
    ProofRule.COLLAPSE: (_one_term_law(),),
    ProofRule.POWER_SUM: ("the formula for a sum of powers",),
    ProofRule.FACTOR: ("only one factor of the product differs",),
    ProofRule.PRODUCT: ("split the product",),
    ProofRule.RISING: (_rising_law(),),
    ProofRule.POWER: ("laws of powers",),
    ProofRule.EXP_LOG: ("laws of exp and log",),
    ProofRule.PASCAL: ("Pascal's rule",),
    ProofRule.QUOTIENT: ("division with remainder",),
}


def worth_citing(applied: set[ProofRule]) -> set[ProofRule]:
    """Without those that the prover applies only in the course of another."""
    laws = applied & LAWS.keys()
    if ProofRule.ENDS in laws:
        laws -= {ProofRule.LINEAR, ProofRule.COLLAPSE}
    return laws - {ProofRule.NO_TERMS} or laws
