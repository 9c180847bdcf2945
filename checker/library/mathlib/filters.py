"""Filters, limits and the topology of the number types.

The constants with no body are decided by `engines/evaluate/analysis`, on explicit functions.
"""

from checker.library.constants import Explicit, TypeFormer, define, define_analytic
from checker.library.mathlib.generics import R, α, β, γ, ι
from checker.library.mathlib.numbers import maximum, minimum, norm
from checker.library.mathlib.sets import Set, set_of, universe
from checker.library.notation import Body, Expr, exists, false, forall, fun, ite
from checker.library.registry import CONSTANTS, TYPES, member
from checker.logic.definitions import Origin, UnreadType
from checker.logic.types import PROP, REAL

Filter = TYPES["Filter"] = TypeFormer(
    UnreadType("Filter", (α,), "only explicit filters are modelled", "Filter", Origin.LIBRARY)
)

at_top = define_analytic("Filter.atTop", result=Filter(α))
define_analytic("Filter.atBot", result=Filter(α))
define_analytic("Filter.cofinite", result=Filter(α))
define_analytic("Filter.cocompact", Explicit(α), result=Filter(α))
principal = define_analytic("Filter.principal", s=Set(α), result=Filter(α))
nhds = define_analytic("nhds", x=α, result=Filter(α))
meet = define_analytic("Filter.minOp", F=Filter(α), G=Filter(α), result=Filter(α))
define_analytic("Filter.maxOp", F=Filter(α), G=Filter(α), result=Filter(α))
define("Filter.topOp")(lambda: principal(universe(α=α)))
define("Filter.botOp")(lambda: principal(set_of(α, lambda x: false)))
within = define("nhdsWithin", α, Set(α))(lambda x, s: meet(nhds(x), principal(s)))

eventually = define_analytic("Filter.Eventually", p=α >> PROP, F=Filter(α), protected=True)
frequently = define("Filter.Frequently", α >> PROP, Filter(α), protected=True)(
    lambda p, at: ~eventually(fun(α, lambda x: ~p(x)), at)
)
define("Filter.NeBot", Filter(α))(lambda at: ~eventually(fun(α, lambda x: false), at))
define("Filter.EventuallyEq", Filter(α), α >> β, α >> β)(
    lambda at, f, g: eventually(fun(α, lambda x: f(x) == g(x)), at)
)
define("Filter.EventuallyLE", Filter(α), α >> β, α >> β)(
    lambda at, f, g: eventually(fun(α, lambda x: f(x) <= g(x)), at)
)
define("Filter.IsBoundedUnder", α >> (α >> PROP), Filter(β), β >> α)(
    lambda r, at, u: exists(α, lambda b: eventually(fun(β, lambda x: r(u(x), b)), at))
)

tendsto = define_analytic("Filter.Tendsto", f=α >> β, F=Filter(α), G=Filter(β))
define("Filter.leOp", Filter(α), Filter(α))(lambda at, to: tendsto(fun(α, lambda x: x), at, to))
# Stands for `∃ y, Tendsto f l (𝓝 y)`, which may be known where y is not.
converges = define_analytic("Filter.Converges✝", f=α >> β, F=Filter(α))
limit = define_analytic("Filter.limUnder", F=Filter(α), f=α >> β, result=β, aliases=["limUnder"])
define_analytic("Filter.limsup", u=α >> β, F=Filter(α), result=β)
define_analytic("Filter.liminf", u=α >> β, F=Filter(α), result=β)
define_analytic("CauchySeq", u=α >> β)
clusters = define_analytic("MapClusterPt", x=β, F=Filter(α), u=α >> β)
define("ClusterPt", α, Filter(α))(lambda x, at: clusters(x, at, fun(α, lambda y: y)))
define("AccPt", α, Filter(α))(lambda x, at: frequently(fun(α, lambda y: y != x), meet(nhds(x), at)))

big_o = define_analytic("Asymptotics.IsBigO", F=Filter(α), f=α >> β, g=α >> γ)
little_o = define_analytic("Asymptotics.IsLittleO", F=Filter(α), f=α >> β, g=α >> γ)
define("Asymptotics.IsTheta", Filter(α), α >> β, α >> γ)(
    lambda at, f, g: big_o(at, f, g) & big_o(at, g, f)
)
define("Asymptotics.IsEquivalent", Filter(α), α >> β, α >> β)(
    lambda at, u, v: little_o(at, fun(α, lambda x: u(x) - v(x)), v)
)
define("Asymptotics.IsBigOWith", REAL, Filter(ι), ι >> α, ι >> β)(
    lambda c, at, f, g: eventually(fun(ι, lambda x: norm(f(x)) <= c * norm(g(x))), at)
)

continuous_at = define("ContinuousAt", α >> β, α, is_analytic=True)(
    lambda f, x: tendsto(f, nhds(x), nhds(f(x)))
)
continuous_within = define("ContinuousWithinAt", α >> β, Set(α), α, is_analytic=True)(
    lambda f, s, x: tendsto(f, within(x, s), nhds(f(x)))
)
define("Continuous", α >> β, is_analytic=True)(lambda f: forall(α, lambda x: continuous_at(f, x)))
define("ContinuousOn", α >> β, Set(α), is_analytic=True)(
    lambda f, s: forall(α, lambda x: s.has(x).implies(continuous_within(f, s, x)))
)


def _one_sided(name: str, is_beside: Body) -> None:
    """Where the limit does not exist, Mathlib takes the value at the point."""

    @define(name, REAL >> β, REAL)
    def _(f: Expr, a: Expr) -> Expr:
        side = within(a, set_of(REAL, lambda x: is_beside(x, a)))
        return ite(converges(f, side), limit(side, f), f(a))


_one_sided("Function.leftLim", lambda x, a: x < a)
_one_sided("Function.rightLim", lambda x, a: a < x)


def _extremum(name: str, beats: Body) -> None:
    along = define(f"Is{name}Filter", α >> β, Filter(α), α)(
        lambda f, at, a: eventually(fun(α, lambda x: beats(f(a), f(x))), at)
    )
    define(f"IsLocal{name}", α >> β, α)(lambda f, a: along(f, nhds(a), a))
    define(f"IsLocal{name}On", α >> β, Set(α), α)(lambda f, s, a: along(f, within(a, s), a))


_extremum("Min", lambda best, other: best <= other)
_extremum("Max", lambda best, other: other <= best)
define("IsLocalExtr", α >> β, α)(
    lambda f, a: member("IsLocalMin")(f, a) | member("IsLocalMax")(f, a)
)

interior = define("interior", Set(α))(
    lambda s: set_of(α, lambda x: eventually(fun(α, lambda y: s.has(y)), nhds(x)))
)
closure = define("closure", Set(α))(
    lambda s: set_of(α, lambda x: frequently(fun(α, lambda y: s.has(y)), nhds(x)))
)
define("frontier", Set(α))(lambda s: closure(s).diff(interior(s)))
is_open = define("IsOpen", Set(α))(lambda s: s.Subset(interior(s)))
is_closed = define("IsClosed", Set(α))(lambda s: closure(s).Subset(s))
define("IsClopen", Set(α))(lambda s: is_closed(s) & is_open(s))
define("Dense", Set(α))(lambda s: forall(α, lambda x: closure(s).has(x)))
is_bounded = define_analytic("Bornology.IsBounded", s=Set(α))
define("IsCompact", Set(R), only_at=(REAL,))(lambda s: is_bounded(s) & is_closed(s))

define("Set.uIoc", α, α)(
    lambda a, b: set_of(α, lambda x: (minimum(a, b) < x) & (x <= maximum(a, b)))
)

_distance = CONSTANTS["Dist.dist"]
define("Metric.ball", α, REAL)(lambda x, r: set_of(α, lambda y: _distance(y, x) < r))
define("Metric.closedBall", α, REAL)(lambda x, r: set_of(α, lambda y: _distance(y, x) <= r))
define("Metric.sphere", α, REAL)(lambda x, r: set_of(α, lambda y: _distance(y, x) == r))
