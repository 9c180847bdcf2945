"""Functions, pairs and bijections."""

from checker.library.constants import Explicit, define, define_recursive, define_type, proof
from checker.library.mathlib.generics import R, α, β, γ, ι
from checker.library.notation import Body, Expr, exists, forall, fun, ite, pair, unwrap, wrap
from checker.logic.types import NAT, PROP, Named, Type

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
def _single(a: Expr, v: Expr) -> Expr:
    return fun(α, lambda x: ite(x == a, v, 0))


@define("Function.Injective", α >> β)
def injective(f: Expr) -> Expr:
    return forall(α, lambda a, b: (f(a) == f(b)).implies(a == b))


@define("Function.Surjective", α >> β)
def surjective(f: Expr) -> Expr:
    return forall(β, lambda b: exists(α, lambda a: f(a) == b))


define("Function.Bijective", α >> β)(lambda f: injective(f) & surjective(f))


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
define("Equiv.toFun", Equiv(α, β), protected=True)(lambda e: unwrap(e)[0])
define("Equiv.invFun", Equiv(α, β), protected=True)(lambda e: unwrap(e)[1])
define("Equiv.symm", Equiv(α, β), protected=True)(
    lambda e: wrap(Equiv(β, α), (unwrap(e)[1], unwrap(e)[0]))
)
identity = define("Equiv.refl", Explicit(α), protected=True)(
    lambda: wrap(Perm(α), (lambda a: a, lambda a: a))
)
define("Equiv.trans", Equiv(α, β), Equiv(β, γ), protected=True)(
    lambda e, f: wrap(Equiv(α, γ), (lambda a: f(e(a)), lambda c: e.symm(f.symm(c))))
)


define("Equiv.mul", Perm(α), Perm(α), protected=True)(lambda σ, τ: τ.trans(σ))
define("Equiv.inv", Perm(α), protected=True)(lambda σ: σ.symm)
define("Equiv.one", protected=True)(lambda: identity(α))


@define("Equiv.swap", α, α)
def _swap(a: Expr, b: Expr) -> Expr:
    exchange = fun(α, lambda x: ite(x == a, b, ite(x == b, a, x)))
    return wrap(Perm(α), (exchange, exchange))


define("Prod.swap", α * β)(lambda p: pair(p[1], p[0]))
define("Prod.map", α >> β, γ >> ι, α * γ)(lambda f, g, p: pair(f(p[0]), g(p[1])))
define("flip", α >> (β >> γ), β, α, aliases=["Function.swap"])(lambda f, b, a: f(a, b))
define("Function.curry", (α * β) >> γ, α, β)(lambda f, a, b: f((a, b)))
define("Function.uncurry", α >> (β >> γ), α * β)(lambda f, p: f(p[0], p[1]))
define("Function.onFun", β >> (β >> γ), α >> β, α, α)(lambda r, f, a, b: r(f(a), f(b)))
define("Function.LeftInverse", β >> α, α >> β)(lambda g, f: forall(α, lambda a: g(f(a)) == a))
define("Function.RightInverse", β >> α, α >> β)(lambda g, f: forall(β, lambda b: f(g(b)) == b))
define("Function.Involutive", α >> α)(lambda f: forall(α, lambda a: f(f(a)) == a))
define("Function.IsFixedPt", α >> α, α)(lambda f, a: f(a) == a)
define("Pairwise", α >> (α >> PROP))(lambda r: forall(α, lambda a, b: (a != b).implies(r(a, b))))
define("Reflexive", α >> (α >> PROP))(lambda r: forall(α, lambda a: r(a, a)))
define("Symmetric", α >> (α >> PROP))(lambda r: forall(α, lambda a, b: r(a, b).implies(r(b, a))))
define("Transitive", α >> (α >> PROP))(
    lambda r: forall(α, lambda a, b, c: (r(a, b) & r(b, c)).implies(r(a, c)))
)


@define_recursive("Nat.iterate", α >> α, NAT, α, result=α)
def _iterate(itself: Body, f: Expr, times: Expr, a: Expr) -> Expr:
    return ite(times == 0, a, itself(f, times - 1, f(a)))


define("Equiv.pow", Perm(α), NAT, protected=True)(
    lambda σ, k: wrap(Perm(α), (lambda a: _iterate(σ, k, a), lambda a: _iterate(σ.symm, k, a)))
)
define("Equiv.mk", α >> β, β >> α, proof(), proof())(lambda f, g: wrap(Equiv(α, β), (f, g)))

Embedding = define_type("Function.Embedding", (α, β), α >> β, lambda f: injective(f))
define("Function.Embedding.coeFn", Embedding(α, β))(lambda f: unwrap(f))
define("Function.Embedding.mk", α >> β, proof(lambda f: injective(f)))(
    lambda f: wrap(Embedding(α, β), f)
)
define("Equiv.toEmbedding", Equiv(α, β), protected=True)(lambda e: wrap(Embedding(α, β), e))
