"""The implicit parameters of library constants, and the forms that many are built from."""

from checker.library.notation import Body, Expr, binder, fun, operation, true
from checker.logic.terms import Binding, Op, Prim, Var
from checker.logic.types import NAT, Number, Type, TypeVar

α, β, γ, ι = map(TypeVar, "αβγι")
R = TypeVar("R")  # a number type, which `only_at` may restrict
N = Expr(Var("n", NAT))  # the size of a Fin; a parameter named n is the same variable


def sum_over(domain: Type, body: Body, where: Body | None = None) -> Expr:
    """With no condition the type must be finite. A condition must hold at finitely many points."""
    return binder(Binding.SUM, domain, body, where)


def is_finite_type(type_: Type) -> Expr:
    return operation(Op.FINITE, fun(type_, lambda x: true))


def widened(x: Expr, target: Number) -> Expr:
    """A number of the type `R` in a wider one. Lowering refuses an `R` that is not narrower."""
    return Expr(Prim(Op.CAST, (x.term,), target))


def complement(x: Expr) -> Expr:
    """Pointwise negation. Lowering refuses a type whose values are not made of propositions."""
    return Expr(Prim(Op.NOT, (x.term,), x.type))
