"""The implicit parameters of library constants, and sums over whole types."""

from checker.library.notation import Body, Expr, binder
from checker.logic.terms import Binding, Var
from checker.logic.types import NAT, Type, TypeVar

α, β, γ, ι = map(TypeVar, "αβγι")
R = TypeVar("R")  # a number type
N = Expr(Var("n", NAT))  # the size of a Fin; a parameter named n is the same variable


def sum_over(domain: Type, body: Body, where: Body | None = None) -> Expr:
    """With no condition the type must be finite. A condition must hold at finitely many points."""
    return binder(Binding.SUM, domain, body, where)
