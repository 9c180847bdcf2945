"""Weighted means and convexity."""

from checker.library.constants import Explicit, define
from checker.library.mathlib.finsets import Finset
from checker.library.mathlib.generics import R, sum_over, α, β, ι
from checker.library.mathlib.sets import Set, set_of
from checker.library.notation import Body, Expr, forall, smul

define("Finset.expect", Finset(ι), ι >> R)(lambda s, f: s.card.to(R).inv() * s.sum(f))
define("Finset.centerMass", Finset(ι), ι >> R, ι >> α)(
    lambda s, w, z: smul(s.sum(w).inv(), s.sum(lambda i: smul(w(i), z(i))))
)
define("dotProduct", ι >> R, ι >> R)(lambda v, w: sum_over(ι, lambda i: v(i) * w(i)))
define("stdSimplex", Explicit(R), Explicit(ι))(
    lambda: set_of(ι >> R, lambda f: forall(ι, lambda i: 0 <= f(i)) & (sum_over(ι, f) == 1))
)


def _on_segments(s: Expr, claim: Body) -> Expr:
    """`claim(x, y, mix)` for all x and y in s, where `mix` is any weighted mean of two things."""

    def at(x: Expr, y: Expr, a: Expr) -> Expr:
        holds = claim(x, y, lambda u, v: smul(a, u) + smul(1 - a, v))
        return (s.has(x) & s.has(y) & (0 <= a) & (a <= 1)).implies(holds)

    return forall(α, lambda x, y: forall(R, lambda a: at(x, y, a)))


@define("Convex", Explicit(R), Set(α))
def _convex(s: Expr) -> Expr:
    return _on_segments(s, lambda x, y, mix: s.has(mix(x, y)))


@define("ConvexOn", Explicit(R), Set(α), α >> β)
def _convex_on(s: Expr, f: Expr) -> Expr:
    return _convex(R, s) & _on_segments(s, lambda x, y, mix: f(mix(x, y)) <= mix(f(x), f(y)))


@define("ConcaveOn", Explicit(R), Set(α), α >> β)
def _concave_on(s: Expr, f: Expr) -> Expr:
    return _convex(R, s) & _on_segments(s, lambda x, y, mix: mix(f(x), f(y)) <= f(mix(x, y)))
