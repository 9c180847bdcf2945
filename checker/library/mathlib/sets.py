"""Sets, which are predicates."""

from checker.library.constants import Explicit, define, define_type
from checker.library.mathlib.generics import R, complement, α, β, γ, ι
from checker.library.notation import (
    Body,
    Expr,
    exists,
    false,
    forall,
    fun,
    ite,
    number,
    operation,
    true,
    unwrap,
    wrap,
)
from checker.logic.terms import Op
from checker.logic.types import PROP, REAL, Type

LATTICE = frozenset({Op.LE, Op.LT, Op.MAX, Op.MIN, Op.BOT})

Set = define_type("Set", (α,), α >> PROP, lifted=LATTICE | {Op.TOP})

set_builder = define("setOf", α >> PROP, aliases=["Set.ofPred"])(lambda p: wrap(Set(α), p))
has = define("Set.Mem", Set(α), α, aliases=["Set.has"], protected=True)(lambda s, a: unwrap(s)(a))


def set_of(type_: Type, condition: Body) -> Expr:
    return set_builder(fun(type_, condition))


universe = define("Set.univ")(lambda: set_of(α, lambda x: true))
define("Set.empty", protected=True)(lambda: set_of(α, lambda x: false))
define("Set.singleton", α, protected=True)(lambda a: set_of(α, lambda x: x == a))
define("Set.insert", α, Set(α), protected=True)(
    lambda a, s: set_of(α, lambda x: (x == a) | s.has(x))
)
define("Set.compl", Set(α), protected=True)(lambda s: set_of(α, lambda x: ~s.has(x)))
define("Set.inter", Set(α), Set(α), protected=True)(
    lambda s, t: set_of(α, lambda x: s.has(x) & t.has(x))
)
define("Set.union", Set(α), Set(α), protected=True)(
    lambda s, t: set_of(α, lambda x: s.has(x) | t.has(x))
)
define("Set.diff", Set(α), Set(α), protected=True)(
    lambda s, t: set_of(α, lambda x: s.has(x) & ~t.has(x))
)
define("Set.prod", Set(α), Set(β))(lambda s, t: set_of(α * β, lambda x: s.has(x[0]) & t.has(x[1])))
define("Set.Subset", Set(α), Set(α), protected=True)(
    lambda s, t: forall(α, lambda x: s.has(x).implies(t.has(x)))
)
define("Set.SSubset", Set(α), Set(α), protected=True)(lambda s, t: s < t)
define("Set.Nonempty", Set(α), protected=True)(lambda s: exists(α, lambda x: s.has(x)))
preimage = define("Set.preimage", α >> β, Set(β))(lambda f, s: set_of(α, lambda x: s.has(f(x))))
define("Set.image", α >> β, Set(α))(
    lambda f, s: set_of(β, lambda y: exists(α, lambda x: s.has(x) & (f(x) == y)))
)
define("Set.iUnion", ι >> Set(α))(lambda s: set_of(α, lambda x: exists(ι, lambda i: s(i).has(x))))
define("Set.iInter", ι >> Set(α))(lambda s: set_of(α, lambda x: forall(ι, lambda i: s(i).has(x))))
define("Set.indicator", Set(α), α >> R, α)(lambda s, f, a: ite(s.has(a), f(a), 0))
define("Set.range", ι >> α)(lambda f: set_of(α, lambda y: exists(ι, lambda x: f(x) == y)))
define("Function.support", α >> R)(lambda f: set_of(α, lambda x: f(x) != 0))
define("symmDiff", α, α)(  # at the operands' own type, which may be `Finset β`
    lambda s, t: operation(Op.MIN, operation(Op.MAX, s, t), complement(operation(Op.MIN, s, t)))
)
define("Set.powerset", Set(α))(lambda s: set_of(Set(α), lambda t: t.Subset(s)))
define("Set.sUnion", Set(Set(α)))(
    lambda sets: set_of(α, lambda x: exists(Set(α), lambda s: sets.has(s) & s.has(x)))
)
define("Set.sInter", Set(Set(α)))(
    lambda sets: set_of(α, lambda x: forall(Set(α), lambda s: sets.has(s).implies(s.has(x))))
)
define("Set.Finite", Set(α), protected=True)(lambda s: operation(Op.FINITE, unwrap(s)))
define("Set.Infinite", Set(α), protected=True)(lambda s: ~s.Finite)
define("Set.Subsingleton", Set(α), protected=True)(
    lambda s: forall(α, lambda x, y: (s.has(x) & s.has(y)).implies(x == y))
)
define("Set.Pairwise", Set(α), α >> (α >> PROP), protected=True)(
    lambda s, r: forall(α, lambda x, y: (s.has(x) & s.has(y) & (x != y)).implies(r(x, y)))
)
define("Set.EqOn", α >> β, α >> β, Set(α))(
    lambda f, g, s: forall(α, lambda x: s.has(x).implies(f(x) == g(x)))
)
define("Set.MapsTo", α >> β, Set(α), Set(β))(
    lambda f, s, t: forall(α, lambda x: s.has(x).implies(t.has(f(x))))
)
define("Set.InjOn", α >> β, Set(α))(
    lambda f, s: forall(α, lambda x, y: (s.has(x) & s.has(y) & (f(x) == f(y))).implies(x == y))
)
define("Set.SurjOn", α >> β, Set(α), Set(β))(lambda f, s, t: t.Subset(s.image(f)))
define("Set.BijOn", α >> β, Set(α), Set(β))(
    lambda f, s, t: s.MapsTo(f, t) & s.InjOn(f) & s.SurjOn(f, t)
)
define("Set.LeftInvOn", β >> α, α >> β, Set(α))(
    lambda g, f, s: forall(α, lambda x: s.has(x).implies(g(f(x)) == x))
)
define("Set.image2", α >> (β >> γ), Set(α), Set(β))(
    lambda f, s, t: s.prod(t).image(lambda p: f(p[0], p[1]))
)
define("Set.pi", Set(ι), ι >> Set(α))(
    lambda s, t: set_of(ι >> α, lambda f: forall(ι, lambda i: s.has(i).implies(t(i).has(f(i)))))
)
define("Set.diagonal", Explicit(α))(lambda: set_of(α * α, lambda p: p[0] == p[1]))
define("Set.piecewise", Set(α), α >> β, α >> β, α)(lambda s, f, g, a: ite(s.has(a), f(a), g(a)))
define("Set.mulIndicator", Set(α), α >> R, α)(lambda s, f, a: ite(s.has(a), f(a), 1))
define("Function.fixedPoints", α >> α)(lambda f: set_of(α, lambda x: f(x) == x))

interval = define("Set.Icc", α, α)(lambda a, b: set_of(α, lambda x: (a <= x) & (x <= b)))
define("Set.Ico", α, α)(lambda a, b: set_of(α, lambda x: (a <= x) & (x < b)))
define("Set.Ioc", α, α)(lambda a, b: set_of(α, lambda x: (a < x) & (x <= b)))
define("Set.Ioo", α, α)(lambda a, b: set_of(α, lambda x: (a < x) & (x < b)))
define("Set.Iio", α)(lambda b: set_of(α, lambda x: x < b))
define("Set.Iic", α)(lambda b: set_of(α, lambda x: x <= b))
define("Set.Ioi", α)(lambda a: set_of(α, lambda x: a < x))
define("Set.Ici", α)(lambda a: set_of(α, lambda x: a <= x))
define("Set.uIcc", α, α)(lambda a, b: interval(operation(Op.MIN, a, b), operation(Op.MAX, a, b)))
define("unitInterval")(lambda: interval(number(0, REAL), 1))
