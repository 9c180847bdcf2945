"""Derivatives, and integrals for Lebesgue's measure. `ContDiff` is in the prelude."""

from checker.library.constants import Explicit, define, define_analytic, define_type
from checker.library.mathlib.generics import R, α, β
from checker.library.mathlib.measures import Measure, integrable, integral, restrict
from checker.library.mathlib.sets import Set, universe
from checker.library.notation import forall, unwrap
from checker.library.registry import member
from checker.logic.types import INT, NAT, REAL

_ALL = universe(α=α)

has_derivative = define_analytic("HasDerivWithinAt", f=α >> β, d=β, s=Set(α), x=α)
define("HasDerivAt", α >> β, β, α)(lambda f, d, x: has_derivative(f, d, _ALL, x))
derivative = define_analytic("derivWithin", f=α >> β, s=Set(α), x=α, result=β)
define("deriv", α >> β, α)(lambda f, x: derivative(f, _ALL, x))
iterated = define_analytic("iteratedDerivWithin", n=NAT, f=α >> β, s=Set(α), x=α, result=β)
define("iteratedDeriv", NAT, α >> β, α)(lambda k, f, x: iterated(k, f, _ALL, x))

differentiable = define_analytic("DifferentiableWithinAt", Explicit(R), f=α >> β, s=Set(α), x=α)
define("DifferentiableAt", Explicit(R), α >> β, α)(lambda f, x: differentiable(R, f, _ALL, x))
differentiable_on = define("DifferentiableOn", Explicit(R), α >> β, Set(α), is_analytic=True)(
    lambda f, s: forall(α, lambda x: s.has(x).implies(differentiable(R, f, s, x)))
)
define("Differentiable", Explicit(R), α >> β)(lambda f: differentiable_on(R, f, _ALL))

# `ContDiffWithinAt` and `ContDiffOn`, with a negative order for both ∞ and ω. Mathlib has changed
# which of the two `⊤` means, so they are decided only where they agree.
smooth = define_analytic(
    "ContDiffWithinAt.ofOrder", Explicit(R), n=INT, f=α >> β, s=Set(α), x=α, protected=True
)
define("ContDiffOn.ofOrder", Explicit(R), INT, α >> β, Set(α), is_analytic=True, protected=True)(
    lambda k, f, s: forall(α, lambda x: s.has(x).implies(smooth(R, k, f, s, x)))
)

# Only `fderiv` makes one. It is no plain function, as its `*` is composition.
_Differential = define_type("Differential✝", (α, β), α >> β)
define("Differential✝.coeFn", _Differential(α, β))(lambda f: unwrap(f))
define_analytic("fderiv", Explicit(R), f=α >> β, x=α, result=_Differential(α, β))

define_analytic("MeasureTheory.MeasureSpace.volume", result=Measure(α))
define_analytic("intervalIntegral", f=REAL >> β, a=REAL, b=REAL, μ=Measure(REAL), result=β)
define("IntervalIntegrable", REAL >> R, Measure(REAL), REAL, REAL)(
    lambda f, μ, a, b: integrable(f, restrict(μ, member("Set.uIoc")(a, b)))
)
define("MeasureTheory.average", Measure(α), α >> REAL)(lambda μ, f: integral(μ, f) / μ.real(_ALL))

define_analytic("Multipliable", f=α >> β)
define_analytic("HasProd", f=α >> β, a=β)
