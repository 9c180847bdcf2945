"""Functions, tuples, pairs and bijections."""

from checker.library.constants import Explicit, define, define_type
from checker.library.mathlib.generics import N, R, α, β, γ, ι
from checker.library.mathlib.numbers import FIN_N, FIN_NEXT, fin_of, value
from checker.library.notation import Expr, exists, forall, fun, ite, pair, unwrap, wrap
from checker.logic.types import Named, Type

define("id", α)(lambda a: a)
compose = define("Function.comp", β >> γ, α >> β)(lambda f, g: fun(α, lambda a: f(g(a))))
define("Function.const", Explicit(β), α)(lambda a: fun(β, lambda b: a))
define("Prod.mk", α, β)(lambda a, b: pair(a, b))
define("Prod.fst", α * β)(lambda p: p[0])
define("Prod.snd", α * β)(lambda p: p[1])


@define("Function.update", α >> β, α, β)
def update(f: Expr, a: Expr, v: Expr) -> Expr:
    return fun(α, lambda x: ite(x == a, v, f(x)))


@define("Pi.single", α, R)
def single(a: Expr, v: Expr) -> Expr:
    return fun(α, lambda x: ite(x == a, v, 0))


@define("Function.Injective", α >> β)
def injective(f: Expr) -> Expr:
    return forall(α, lambda a, b: (f(a) == f(b)).implies(a == b))


@define("Function.Surjective", α >> β)
def surjective(f: Expr) -> Expr:
    return forall(β, lambda b: exists(α, lambda a: f(a) == b))


define("Function.Bijective", α >> β)(lambda f: injective(f) & surjective(f))


@define("Monovary", ι >> α, ι >> β)
def monovary(f: Expr, g: Expr) -> Expr:
    return forall(ι, lambda i, j: (g(i) < g(j)).implies(f(i) <= f(j)))


@define("Antivary", ι >> α, ι >> β)
def antivary(f: Expr, g: Expr) -> Expr:
    return forall(ι, lambda i, j: (g(i) < g(j)).implies(f(j) <= f(i)))


@define("Fin.cons", α, FIN_N >> α)
def cons(x: Expr, s: Expr) -> Expr:
    return fun(FIN_NEXT, lambda i: ite(value(i) == 0, x, s(fin_of(value(i) - 1, FIN_N))))


@define("Fin.snoc", FIN_N >> α, α)
def snoc(s: Expr, x: Expr) -> Expr:
    return fun(FIN_NEXT, lambda i: ite(value(i) < N, s(fin_of(value(i), FIN_N)), x))


Equiv = define_type(
    "Equiv",
    (α, β),
    (α >> β) * (β >> α),
    lambda e: forall(α, lambda a: e[1](e[0](a)) == a) & forall(β, lambda b: e[0](e[1](b)) == b),
)


def Perm(type_: Type) -> Named:
    """`Equiv.Perm α` is `Equiv α α`."""
    return Equiv(type_, type_)


define("Equiv.coeFn", Equiv(α, β))(lambda e: unwrap(e)[0])
define("Equiv.symm", Equiv(α, β), protected=True)(
    lambda e: wrap(Equiv(β, α), (unwrap(e)[1], unwrap(e)[0]))
)
