"""Monotonicity, bounds and suprema."""

from checker.library.constants import define, proof
from checker.library.mathlib.algebra import WITH_SUPREMA
from checker.library.mathlib.finsets import Finset
from checker.library.mathlib.generics import R, α, β, ι
from checker.library.mathlib.numbers import maximum, minimum
from checker.library.mathlib.sets import Set, set_of
from checker.library.notation import Body, Expr, binder, exists, forall, ite, number, true
from checker.logic import build
from checker.logic.terms import Binding, Op
from checker.logic.types import PROP


@define("Monovary", ι >> α, ι >> β)
def monovary(f: Expr, g: Expr) -> Expr:
    return forall(ι, lambda i, j: (g(i) < g(j)).implies(f(i) <= f(j)))


@define("Antivary", ι >> α, ι >> β)
def antivary(f: Expr, g: Expr) -> Expr:
    return forall(ι, lambda i, j: (g(i) < g(j)).implies(f(j) <= f(i)))


def _monotonicity(name: str, law: Body) -> None:
    define(name, α >> β)(lambda f: forall(α, lambda a, b: law(f, a, b)))
    define(f"{name}On", α >> β, Set(α))(
        lambda f, s: forall(α, lambda a, b: s.has(a).implies(s.has(b).implies(law(f, a, b))))
    )


_monotonicity("Monotone", lambda f, a, b: (a <= b).implies(f(a) <= f(b)))
_monotonicity("Antitone", lambda f, a, b: (a <= b).implies(f(b) <= f(a)))
_monotonicity("StrictMono", lambda f, a, b: (a < b).implies(f(a) < f(b)))
_monotonicity("StrictAnti", lambda f, a, b: (a < b).implies(f(b) < f(a)))


@define("MonovaryOn", ι >> α, ι >> β, Set(ι))
def _monovary_on(f: Expr, g: Expr, s: Expr) -> Expr:
    return forall(ι, lambda i, j: (s.has(i) & s.has(j) & (g(i) < g(j))).implies(f(i) <= f(j)))


@define("AntivaryOn", ι >> α, ι >> β, Set(ι))
def _antivary_on(f: Expr, g: Expr, s: Expr) -> Expr:
    return forall(ι, lambda i, j: (s.has(i) & s.has(j) & (g(i) < g(j))).implies(f(j) <= f(i)))


disjoint = define("Disjoint", α, α)(lambda a, b: minimum(a, b) <= Expr(build.extreme(Op.BOT, α)))
covers = define("Codisjoint", α, α)(lambda a, b: Expr(build.extreme(Op.TOP, α)) <= maximum(a, b))
define("IsCompl", α, α)(lambda a, b: disjoint(a, b) & covers(a, b))
define("Set.PairwiseDisjoint", Set(ι), ι >> α)(
    lambda s, f: forall(
        ι, lambda i, j: (s.has(i) & s.has(j) & (i != j)).implies(disjoint(f(i), f(j)))
    )
)

upper_bounds = define("upperBounds", Set(α))(
    lambda s: set_of(α, lambda b: forall(α, lambda a: s.has(a).implies(a <= b)))
)
lower_bounds = define("lowerBounds", Set(α))(
    lambda s: set_of(α, lambda b: forall(α, lambda a: s.has(a).implies(b <= a)))
)
define("BddAbove", Set(α))(lambda s: upper_bounds(s).Nonempty)
define("BddBelow", Set(α))(lambda s: lower_bounds(s).Nonempty)
is_least = define("IsLeast", Set(α), α)(lambda s, a: s.has(a) & lower_bounds(s).has(a))
is_greatest = define("IsGreatest", Set(α), α)(lambda s, a: s.has(a) & upper_bounds(s).has(a))
is_lub = define("IsLUB", Set(α), α)(lambda s, a: is_least(upper_bounds(s), a))
is_glb = define("IsGLB", Set(α), α)(lambda s, a: is_greatest(lower_bounds(s), a))
define("IsMaxOn", α >> β, Set(α), α)(
    lambda f, s, a: forall(α, lambda x: s.has(x).implies(f(x) <= f(a)))
)
define("IsMinOn", α >> β, Set(α), α)(
    lambda f, s, a: forall(α, lambda x: s.has(x).implies(f(a) <= f(x)))
)
define("IsMin", α)(lambda a: forall(α, lambda b: (b <= a).implies(a <= b)))
define("IsMax", α)(lambda a: forall(α, lambda b: (a <= b).implies(b <= a)))
define("IsUpperSet", Set(α))(
    lambda s: forall(α, lambda a, b: ((a <= b) & s.has(a)).implies(s.has(b)))
)
define("IsLowerSet", Set(α))(
    lambda s: forall(α, lambda a, b: ((b <= a) & s.has(a)).implies(s.has(b)))
)
define("IsAntichain", α >> (α >> PROP), Set(α))(
    lambda r, s: s.Pairwise(lambda a: lambda b: ~r(a, b))
)

# In every number type that has suprema, that of no numbers is 0.
define("iSup", ι >> R)(lambda f: binder(Binding.GREATEST, ι, lambda i: f(i)))

_INFIMUM_OF_NOTHING = number(1, R) / 0  # ∞ in ℝ≥0∞, and 0 in the others


@define("iInf", ι >> R, only_at=WITH_SUPREMA)
def _infimum(f: Expr) -> Expr:
    least = binder(Binding.LEAST, ι, lambda i: f(i))
    return ite(exists(ι, lambda i: true), least, _INFIMUM_OF_NOTHING)


def _best_bound(kind: Binding, s: Expr, is_best: Body) -> Expr:
    """A finite set's extreme member. For any other set, its best bound, or 0 if it has none."""
    member = binder(kind, R, lambda x: x, lambda x: s.Finite & s.has(x))
    return ite(s.Finite, member, binder(kind, R, lambda x: x, lambda x: is_best(s, x)))


define("SupSet.sSup", Set(R), aliases=["sSup"], only_at=WITH_SUPREMA)(
    lambda s: _best_bound(Binding.GREATEST, s, is_lub)
)
define("InfSet.sInf", Set(R), aliases=["sInf"], only_at=WITH_SUPREMA)(
    lambda s: ite(s.Nonempty, _best_bound(Binding.LEAST, s, is_glb), _INFIMUM_OF_NOTHING)
)


_NONEMPTY = proof(lambda s: s.Nonempty)


@define("Finset.sup", Finset(α), α >> R)
def _greatest(s: Expr, f: Expr) -> Expr:
    return binder(Binding.GREATEST, α, lambda i: f(i), lambda i: s.has(i))


@define("Finset.inf'", Finset(α), _NONEMPTY, α >> R)
def _least(s: Expr, f: Expr) -> Expr:
    return binder(Binding.LEAST, α, lambda i: f(i), lambda i: s.has(i))


define("Finset.sup'", Finset(α), _NONEMPTY, α >> R)(lambda s, f: _greatest(s, f))
define("Finset.inf", Finset(α), α >> R)(
    lambda s, f: ite(s.Nonempty, _least(s, f), Expr(build.extreme(Op.TOP, R)))
)
define("Finset.max'", Finset(R), _NONEMPTY)(lambda s: _greatest(s, lambda x: x))
define("Finset.min'", Finset(R), _NONEMPTY)(lambda s: _least(s, lambda x: x))
