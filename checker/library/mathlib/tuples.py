"""`Fin n`, and functions on it."""

from collections.abc import Sequence

from checker.library.constants import define, proof
from checker.library.mathlib.generics import N, α
from checker.library.notation import Expr, fin_type, fun, ite
from checker.logic import build
from checker.logic.data import match
from checker.logic.terms import Call, Lit, Term, Var
from checker.logic.types import NAT, Fin, Fun, Type


def fin_of(value: Expr, type_: Fin) -> Expr:
    return Expr(build.fin_mk(value.term, type_))


M = Expr(Var("m", NAT))
FIN_M, FIN_N, FIN_NEXT = fin_type(M), fin_type(N), fin_type(N + 1)
value = define("Fin.val", FIN_N)(lambda i: i.to(NAT))
define("Fin.mk", NAT, proof(lambda k: k < N))(lambda k: fin_of(k, FIN_N))
define("Fin.succ", FIN_N)(lambda i: fin_of(value(i) + 1, FIN_NEXT))
define("Fin.castSucc", FIN_N)(lambda i: fin_of(value(i), FIN_NEXT))
define("Fin.cast", proof(lambda: N == M), FIN_N, protected=True)(lambda i: fin_of(value(i), FIN_M))
define("Fin.castLE", proof(lambda: N <= M), FIN_N)(lambda i: fin_of(value(i), FIN_M))
define("Fin.castLT", FIN_M, proof(lambda i: value(i) < N))(lambda i: fin_of(value(i), FIN_N))
define("Fin.castAdd", NAT, FIN_N)(lambda m, i: fin_of(value(i), fin_type(N + m)))
define("Fin.natAdd", NAT, FIN_M)(lambda n, i: fin_of(n + value(i), fin_type(n + M)))
define("Fin.last", NAT)(lambda n: fin_of(n, FIN_NEXT))
define("Fin.rev", FIN_N)(lambda i: fin_of(N - (value(i) + 1), FIN_N))
define("Fin.pred", FIN_NEXT, proof(lambda i: i != 0))(lambda i: fin_of(value(i) - 1, FIN_N))
define("Fin.succAbove", FIN_NEXT, FIN_N)(lambda p, i: ite(value(i) < value(p), i.castSucc, i.succ))
define("Fin.tail", FIN_NEXT >> α, FIN_N)(lambda s, i: s(i.succ))
define("Fin.init", FIN_NEXT >> α, FIN_N)(lambda s, i: s(i.castSucc))


@define("Fin.cons", α, FIN_N >> α, aliases=["Matrix.vecCons"])
def cons(x: Expr, s: Expr) -> Expr:
    return fun(FIN_NEXT, lambda i: ite(value(i) == 0, x, s(fin_of(value(i) - 1, FIN_N))))


_empty = define("Matrix.vecEmpty")(lambda: fun(fin_type(0), lambda i: Expr(match(i.term, [], α))))


def vector(type_: Type, entries: Sequence[Term]) -> Term:
    """`![a, b, c]`."""
    found = Call(_empty.definition, (type_,), Fun(Fin(Lit(0, NAT)), type_))
    for size, entry in enumerate(reversed(entries)):
        args = (type_, Lit(size, NAT), entry, found)
        found = Call(cons.definition, args, Fun(Fin(Lit(size + 1, NAT)), type_))
    return found


@define("Fin.snoc", FIN_N >> α, α)
def snoc(s: Expr, x: Expr) -> Expr:
    return fun(FIN_NEXT, lambda i: ite(value(i) < N, s(fin_of(value(i), FIN_N)), x))
