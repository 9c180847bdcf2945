"""The native code of each constant of analysis.

Arguments are passed by name: a function's parameters must be named as the constant's variables are,
types included, and it may leave some out. It gives None to leave the call to the constant's
definition.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from inspect import signature

from checker.engines.evaluate.analysis import convergence, derivatives, integrals, sums
from checker.engines.evaluate.analysis.derivatives import REALS, is_entire, require_reals
from checker.engines.evaluate.analysis.filters import Filter, Part, not_modelled
from checker.engines.evaluate.analysis.integrals import Lebesgue
from checker.engines.evaluate.analysis.pieces import Function
from checker.engines.evaluate.compile.code import Code, Env
from checker.engines.evaluate.domains.domain import Domain
from checker.engines.evaluate.domains.scalars import Numbers
from checker.engines.evaluate.domains.sets import listed_members
from checker.engines.evaluate.domains.subsets import Subset
from checker.engines.evaluate.limits import NotRead, Undecided, charge
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.unknowns import known
from checker.logic.definitions import Definition

_OPAQUE = ("F", "G", "μ")  # filters and measures, which must not be unknowns


def native(definition: Definition) -> Code:
    function, names = _NATIVES[definition.name], [var.name for var in definition.variables]
    slots = [(names.index(name), name in _OPAQUE) for name in signature(function).parameters]

    def code(env: Env) -> Value:
        charge(20)
        return function(
            *[known(env[slot]) if is_opaque else env[slot] for slot, is_opaque in slots]
        )

    return code


def _on_reals(function: Callable[..., Value], domains: tuple[Domain, ...], *rest: Value) -> Value:
    require_reals(*domains)
    return function(*rest)


def _if_entire(R: Domain, α: Domain, β: Domain, f: Function) -> bool | None:
    return (R is REALS and is_entire(α, β, f)) or None


def _continuous(α: Domain, β: Domain, f: Function) -> bool | None:
    return _if_entire(REALS, α, β, f)


def _differentiable(R: Domain, α: Domain, β: Domain, f: Function, s: Function, x: Value) -> Value:
    return _if_entire(R, α, β, f) or _on_reals(derivatives.is_differentiable, (R, α, β), f, s, x)


def _smooth(R: Domain, α: Domain, β: Domain, n: Value, f: Function, s: Function, x: Value) -> Value:
    return _if_entire(R, α, β, f) or _on_reals(derivatives.is_smooth, (R, α, β), n, f, s, x)


def _differential(R: Domain, α: Domain, β: Domain, f: Function, x: Value) -> Value:
    return _on_reals(derivatives.differential, (R,), α, β, f, x)


def _volume(α: Domain) -> Value:
    if α is not REALS:
        raise NotRead("`volume` is modelled on ℝ only", "volume")
    return Lebesgue()


def _for_lebesgue(μ: Value, values: Domain, compute: Callable[[], Value]) -> Value:
    if not isinstance(μ, Lebesgue):
        return None
    if values is not REALS:
        raise not_modelled("integrals")
    return compute()


def _sum(α: Domain, R: Domain, f: Function, needs_value: bool) -> Value:
    """The sum, or None if it is not summable. A subtype that can be listed gives a finite sum."""
    if isinstance(α, Subset) and α.definition.name == "Subtype" and isinstance(R, Numbers):
        with suppress(Undecided):
            found = listed_members(α.invariant, sums.ENCLOSED_TERMS**2)
            if found is not None:
                charge(len(found))
                return sum(known(f(x)) for x in found if α.carrier.admits(x))
    return sums.sum_of(α, R, f, needs_value)


def _or(junk: Value, value: Value) -> Value:
    return junk if value is None else value


def _has_product(α: Domain, β: Domain, f: Function, a: Value) -> bool:
    product = sums.product_of(α, β, f)
    return product is not None and bool(product == a)


_NATIVES: dict[str, Callable[..., Value]] = {
    "Filter.atTop": lambda α: convergence.at_end(α, 1),
    "Filter.atBot": lambda α: convergence.at_end(α, -1),
    "Filter.cofinite": lambda α: convergence.far_away(α, is_cofinite=True),
    "Filter.cocompact": lambda α: convergence.far_away(α),
    "Filter.principal": lambda α, s: Filter(α, [Part((s,))]),
    "nhds": lambda α, x: Filter(α, [Part(centre=x)]),
    "Filter.minOp": lambda F, G: F.meet(G),
    "Filter.maxOp": lambda α, F, G: Filter(α, [*F.parts, *G.parts]),
    "Filter.Eventually": lambda p, F: F.eventually(p),
    "Filter.Tendsto": lambda f, F, G: convergence.tendsto(f, F, G),
    "Filter.Converges✝": lambda β, f, F: convergence.converges(f, F, β),
    "Filter.limUnder": lambda β, F, f: convergence.lim_under(f, F, β),
    "Filter.limsup": lambda β, u, F: convergence.extreme_limit(1, β, u, F),
    "Filter.liminf": lambda β, u, F: convergence.extreme_limit(-1, β, u, F),
    "CauchySeq": convergence.is_cauchy,
    "MapClusterPt": lambda β, x, F, u: convergence.is_cluster_point(β, x, F, u),
    "Asymptotics.IsBigO": lambda β, γ, F, f, g: convergence.is_dominated(False, β, γ, F, f, g),
    "Asymptotics.IsLittleO": lambda β, γ, F, f, g: convergence.is_dominated(True, β, γ, F, f, g),
    "Bornology.IsBounded": convergence.is_bounded,
    **dict.fromkeys(("Continuous", "ContinuousOn", "ContinuousAt"), _continuous),
    "ContinuousWithinAt": _continuous,
    **dict.fromkeys(("DifferentiableOn", "ContDiffOn.ofOrder"), _if_entire),
    "DifferentiableWithinAt": _differentiable,
    "ContDiffWithinAt.ofOrder": _smooth,
    "HasDerivWithinAt": lambda α, β, f, d, s, x: _on_reals(
        derivatives.has_derivative, (α, β), f, d, s, x
    ),
    "derivWithin": lambda α, β, f, s, x: _on_reals(derivatives.derivative_at, (α, β), f, s, x),
    "iteratedDerivWithin": lambda α, β, n, f, s, x: _on_reals(
        derivatives.iterated, (α, β), n, f, s, x
    ),
    "fderiv": _differential,
    "MeasureTheory.MeasureSpace.volume": _volume,
    "MeasureTheory.Measure.coeFn": lambda μ: _for_lebesgue(μ, REALS, lambda: μ.measure),
    "MeasureTheory.Measure.restrict": lambda μ, s: _for_lebesgue(
        μ, REALS, lambda: Lebesgue(*μ.sets, s, densities=μ.densities)
    ),
    "MeasureTheory.Measure.withDensity": lambda μ, f: _for_lebesgue(
        μ, REALS, lambda: Lebesgue(*μ.sets, densities=(*μ.densities, f))
    ),
    "MeasureTheory.Integrable": lambda R, f, μ: _for_lebesgue(
        μ, R, lambda: integrals.is_integrable(μ.stretches(f))
    ),
    "MeasureTheory.integral": lambda μ, f: _for_lebesgue(
        μ, REALS, lambda: integrals.integral(μ.stretches(f))
    ),
    "intervalIntegral": lambda β, f, a, b, μ: _for_lebesgue(
        μ, β, partial(integrals.interval_integral, f, a, b, μ)
    ),
    "tsum": lambda α, R, f: _or(0, _sum(α, R, f, True)),
    "Summable": lambda α, R, f: _sum(α, R, f, False) is not None,
    "tprod": lambda α, R, f: _or(1, sums.product_of(α, R, f)),
    "Multipliable": lambda α, β, f: α.size() is not None or sums.product_of(α, β, f) is not None,
    "HasProd": _has_product,
}
