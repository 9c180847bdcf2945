"""Finite sets, and sums and products over them."""

from checker.library.constants import Explicit, define, define_type, proof
from checker.library.mathlib.functions import Embedding, Perm
from checker.library.mathlib.generics import R, is_finite_type, sum_over, widened, α, β
from checker.library.mathlib.numbers import of_real
from checker.library.mathlib.sets import LATTICE, Set, set_of
from checker.library.notation import (
    Body,
    Expr,
    binder,
    exists,
    false,
    forall,
    infinity,
    ite,
    operation,
    true,
    unwrap,
    wrap,
)
from checker.logic.terms import Binding, Op
from checker.logic.types import NAT, NNRAT, PROP, REAL, Type

Finset = define_type("Finset", (α,), α >> PROP, lambda s: operation(Op.FINITE, s), lifted=LATTICE)


def finset_of(type_: Type, condition: Body) -> Expr:
    """The caller knows that the condition holds at finitely many points."""
    return wrap(Finset(type_), condition)


# Mathlib has `∈`, `∩` and the like as instances only. Their names here are protected, so that they
# never capture a project's `inter`, say, inside `namespace Finset`. The exceptions are `singleton`
# and `compl`, which Lean does export.
define("Finset.Mem", Finset(α), α, aliases=["Finset.has"], protected=True)(
    lambda s, a: unwrap(s)(a)
)
define("Finset.toSet", Finset(α))(lambda s: wrap(Set(α), unwrap(s)))
universe = define("Finset.univ", finite=(α,))(lambda: finset_of(α, lambda x: true))
define("Finset.empty", protected=True)(lambda: finset_of(α, lambda x: false))
define("Finset.singleton", α)(lambda a: finset_of(α, lambda x: x == a))
define("Finset.insert", α, Finset(α), protected=True)(
    lambda a, s: finset_of(α, lambda x: (x == a) | s.has(x))
)
define("Finset.erase", Finset(α), α)(lambda s, a: finset_of(α, lambda x: s.has(x) & (x != a)))
define("Finset.filter", α >> PROP, Finset(α))(lambda p, s: finset_of(α, lambda x: s.has(x) & p(x)))
define("Finset.compl", Finset(α), finite=(α,))(lambda s: finset_of(α, lambda x: ~s.has(x)))
define("Finset.inter", Finset(α), Finset(α), protected=True)(
    lambda s, t: finset_of(α, lambda x: s.has(x) & t.has(x))
)
define("Finset.union", Finset(α), Finset(α), protected=True)(
    lambda s, t: finset_of(α, lambda x: s.has(x) | t.has(x))
)
define("Finset.sdiff", Finset(α), Finset(α), protected=True)(
    lambda s, t: finset_of(α, lambda x: s.has(x) & ~t.has(x))
)
define("Finset.product", Finset(α), Finset(β), protected=True)(
    lambda s, t: finset_of(α * β, lambda x: s.has(x[0]) & t.has(x[1]))
)
define("Finset.image", α >> β, Finset(α))(
    lambda f, s: finset_of(β, lambda y: exists(α, lambda x: s.has(x) & (f(x) == y)))
)
define("Finset.map", Embedding(α, β), Finset(α))(lambda f, s: s.image(f))
define("Finset.cons", α, Finset(α), proof(lambda a, s: ~s.has(a)))(lambda a, s: s.insert(a))
define("Finset.disjUnion", Finset(α), Finset(α), proof())(lambda s, t: s.union(t))
define("Finset.Subset", Finset(α), Finset(α), protected=True)(
    lambda s, t: forall(α, lambda x: s.has(x).implies(t.has(x)))
)
define("Finset.SSubset", Finset(α), Finset(α), protected=True)(lambda s, t: s < t)
define("Finset.Nonempty", Finset(α), protected=True)(lambda s: exists(α, lambda x: s.has(x)))

range_of = define("Finset.range", NAT)(lambda k: finset_of(NAT, lambda i: i < k))
define("Finset.Icc", α, α)(lambda a, b: finset_of(α, lambda x: (a <= x) & (x <= b)))
define("Finset.Ico", α, α)(lambda a, b: finset_of(α, lambda x: (a <= x) & (x < b)))
define("Finset.Ioc", α, α)(lambda a, b: finset_of(α, lambda x: (a < x) & (x <= b)))
define("Finset.Ioo", α, α)(lambda a, b: finset_of(α, lambda x: (a < x) & (x < b)))
define("Finset.uIcc", α, α)(
    lambda a, b: finset_of(
        α, lambda x: (operation(Op.MIN, a, b) <= x) & (x <= operation(Op.MAX, a, b))
    )
)
define("Finset.Iio", α)(lambda b: finset_of(α, lambda x: x < b))
define("Finset.Iic", α)(lambda b: finset_of(α, lambda x: x <= b))
define("Finset.Ioi", α, finite=(α,))(lambda a: finset_of(α, lambda x: a < x))
define("Finset.Ici", α, finite=(α,))(lambda a: finset_of(α, lambda x: a <= x))
define("Finset.antidiagonal", NAT, aliases=["Finset.HasAntidiagonal.antidiagonal"])(
    lambda k: finset_of(NAT * NAT, lambda p: (p[0] <= k) & (p[1] == k - p[0]))
)
define("Finset.biUnion", Finset(α), α >> Finset(β), protected=True)(
    lambda s, t: finset_of(β, lambda y: exists(α, lambda x: s.has(x) & t(x).has(y)))
)
define("Finset.powerset", Finset(α))(lambda s: finset_of(Finset(α), lambda t: t.Subset(s)))
define("Finset.powersetCard", NAT, Finset(α))(lambda k, s: s.powerset.filter(lambda t: t.card == k))
define("Finset.offDiag", Finset(α))(lambda s: s.product(s).filter(lambda p: p[0] != p[1]))
define("Finset.diag", Finset(α))(lambda s: s.product(s).filter(lambda p: p[0] == p[1]))
define("Equiv.Perm.support", Perm(α), finite=(α,))(lambda σ: finset_of(α, lambda x: σ(x) != x))
define("Fintype.piFinset", α >> Finset(β), finite=(α,))(
    lambda t: finset_of(α >> β, lambda f: forall(α, lambda a: t(a).has(f(a))))
)
define("Set.toFinset", Set(α), finite=(α,), at_any_type=True)(lambda s: wrap(Finset(α), unwrap(s)))


@define("Finset.sum", Finset(α), α >> R, protected=True)
def finite_sum(s: Expr, f: Expr) -> Expr:
    return sum_over(α, lambda i: f(i), lambda i: s.has(i))


@define("Finset.prod", Finset(α), α >> R, protected=True)
def finite_product(s: Expr, f: Expr) -> Expr:
    return binder(Binding.PRODUCT, α, lambda i: f(i), lambda i: s.has(i))


define("Finset.card", Finset(α))(lambda s: sum_over(α, lambda i: 1, lambda i: s.has(i)))
card = define("Fintype.card", Explicit(α))(lambda: sum_over(α, lambda i: 1))
tsum = define("tsum", α >> R, finite=(α,), on_naturals=True)(lambda f: sum_over(α, lambda i: f(i)))
define("tprod", α >> R, finite=(α,))(lambda f: binder(Binding.PRODUCT, α, lambda i: f(i)))


@define("Summable", α >> R, finite=(α,), on_naturals=True)
def summable(f: Expr) -> Expr:
    size = sum_over(α, lambda i: of_real(abs(widened(f(i), REAL))))
    return ite(is_finite_type(α), true, size != infinity)


define("HasSum", α >> R, R)(lambda f, total: summable(f) & (tsum(f) == total))
define("Finset.dens", Finset(α))(lambda s: s.card.to(NNRAT) / card(α).to(NNRAT))
define("Set.ncard", Set(α))(lambda s: sum_over(α, lambda i: 1, lambda i: s.Finite & s.has(i)))
define("Nat.card", Explicit(α), protected=True)(lambda: set_of(α, lambda x: true).ncard)
