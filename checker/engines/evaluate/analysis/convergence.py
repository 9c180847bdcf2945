"""`Tendsto`, `limsup`, big O and the other constants that speak of a function along a filter."""

from collections.abc import Callable
from functools import partial

from checker.engines.evaluate.analysis.expansions import Expansion, Limit
from checker.engines.evaluate.analysis.filters import (
    Clusters,
    Filter,
    Part,
    clusters,
    clusters_of,
    decided,
    extended,
    is_compound,
    is_same,
    joined,
    not_modelled,
    number_type,
)
from checker.engines.evaluate.analysis.formulas import Variable, depends
from checker.engines.evaluate.analysis.pieces import Function, run
from checker.engines.evaluate.analysis.scales import ONE, compare
from checker.engines.evaluate.domains.domain import Domain
from checker.engines.evaluate.domains.functions import Functions
from checker.engines.evaluate.domains.number_systems import Complexes, ExtendedReals
from checker.engines.evaluate.domains.scalars import Numbers
from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.numbers import INFINITY, Value, inverse, is_rational
from checker.engines.evaluate.unknowns import every, known, some
from checker.library.mathlib.extended_reals import FINITE
from checker.logic.types import ENNREAL, INTEGRAL, NNRAT, RAT, REAL, is_signed


def at_end(α: Domain, side: int) -> Filter:
    """`atTop` or `atBot`. It is not modelled in a type with a last point, where it is principal."""
    type_ = number_type(α)
    if type_ == ENNREAL or not (side > 0 or is_signed(type_)):
        raise not_modelled()
    end = Filter(α, [Part(side=side)])
    if not isinstance(α, Numbers) and end.eventually(lambda x: False):
        raise not_modelled()
    return end


def far_away(α: Domain, is_cofinite: bool = False) -> Filter:
    """`cocompact`, the complements of bounded sets. In ℕ and ℤ that is also `cofinite`."""
    if α.size() is not None:
        return Filter(α, [])
    allowed = INTEGRAL if is_cofinite else (*INTEGRAL, REAL)
    if not isinstance(α, Numbers) or α.type not in allowed:
        raise not_modelled()
    return Filter(α, [Part(side=side) for side in (1, -1)[: 1 + is_signed(α.type)]])


def _in_each_coordinate(domain: Domain, test: Callable[[Domain, Function], bool]) -> bool:
    """Whether a test passes in each coordinate. It gets the coordinate's type and projection."""
    if isinstance(domain, Functions):
        return domain.everywhere(lambda i: test(domain.codomain, lambda value: value(i)))
    sides = (domain.carrier if isinstance(domain, Complexes) else domain).sides  # type: ignore[attr-defined]
    return every(lambda i: test(sides[i], lambda value: value[i]), range(2))


def tendsto(f: Function, source: Filter, target: Filter) -> bool:
    domain = target.domain
    match target.parts:
        case [Part(conditions, centre, side)]:
            tests = [lambda: source.eventually(lambda x: target.parts[0].admits(f(x)))]
            tests = tests if conditions else []
            if side:
                tests.append(lambda: clusters_of(f, source, domain).all_are((side, 0)))
            elif centre is not None:
                tests.append(lambda: tends_to_point(f, source, domain, centre))
            return every(lambda test: test(), tests)

    def enters(x: Value, variable: Variable | None) -> bool:
        """With several parts in the target: whether f tends to one of them, on this approach.

        On one approach f has a single limit and each condition a single answer, so f cannot
        alternate between parts.
        """
        side, value = extended(domain, y := run(f, x))
        limit = (side, 0) if side else clusters(value, variable).common()
        if limit is None:
            raise Undecided("a function oscillates between the parts of a filter")
        return some(lambda part: _is_place(part, domain, limit) and part.admits(y), target.parts)

    return every(decided, source.along(enters))


def _is_place(part: Part, domain: Domain, limit: Limit) -> bool:
    if part.side:
        return limit[0] == part.side
    return part.centre is None or is_same(limit, extended(domain, known(part.centre)))


def tends_to_point(f: Function, source: Filter, domain: Domain, point: Value) -> bool:
    if is_compound(domain):
        return _in_each_coordinate(
            domain, lambda each, of: tends_to_point(lambda x: of(f(x)), source, each, of(point))
        )
    found = clusters_of(f, source, domain)
    may_be_infinite = isinstance(domain, ExtendedReals) or number_type(domain) == ENNREAL
    return found.all_are(extended(domain, known(point) if may_be_infinite else point))


def converges(f: Function, source: Filter, domain: Domain) -> bool:
    if is_compound(domain):
        return _in_each_coordinate(
            domain, lambda each, of: converges(lambda x: of(f(x)), source, each)
        )
    return limit_in(domain, clusters_of(f, source, domain)) is not None


def limit_in(domain: Domain, found: Clusters) -> Value:
    """The limit as a value of the type, or None. A sequence of rationals may have none in ℚ."""
    if (limit := _single(domain, found)) is None:
        return None
    side, value = limit
    if isinstance(domain, ExtendedReals):
        return FINITE + side, value
    type_ = number_type(domain)
    if side:
        return INFINITY if type_ == ENNREAL and isinstance(domain, Numbers) else None
    is_member = (type_ not in (RAT, NNRAT) or is_rational(value)) and domain.admits(value)
    return value if is_member else None


def _single(domain: Domain, found: Clusters) -> Limit | None:
    is_extended = isinstance(domain, ExtendedReals) or number_type(domain) == ENNREAL
    if is_extended and not isinstance(domain, ExtendedReals | Numbers):
        raise not_modelled()
    return None if not is_extended and any(side for side, _ in found.limits) else found.common()


def lim_under(f: Function, source: Filter, β: Domain) -> Value:
    if (limit := limit_in(β, clusters_of(f, source, β))) is None:
        raise Undecided("the `limUnder` of a function with no limit is unspecified")
    return limit


def is_cauchy(α: Domain, β: Domain, u: Function) -> bool:
    if number_type(β) == ENNREAL:
        raise not_modelled()
    found = clusters_of(u, at_end(α, 1), β)
    return not any(side for side, _ in found.limits) and found.common() is not None


def is_cluster_point(β: Domain, x: Value, source: Filter, u: Function) -> bool:
    found, wanted = clusters_of(u, source, β), extended(β, known(x))
    return some(partial(is_same, wanted), found.limits, found.doubt)


def extreme_limit(towards: int, β: Domain, u: Function, source: Filter) -> Value:
    """`limsup` if `towards` is 1, and `liminf` if it is -1.

    Mathlib's `limsup` is the infimum of the eventual upper bounds. Outside ℝ≥0∞ and `EReal`, that
    has the junk value 0 when there is no such bound, and also when every number is one.
    """
    is_complete = isinstance(β, ExtendedReals)
    if not is_complete and (not isinstance(β, Numbers) or β.type in (RAT, NNRAT)):
        raise not_modelled()
    found = clusters_of(u, source, β)
    finite = [value for side, value in found.limits if not side]
    if any(side == towards for side, _ in found.limits):
        side, value = towards, 0
    elif found.doubt:
        raise found.doubt
    else:
        side, value = (0, (max if towards > 0 else min)(finite)) if finite else (-towards, 0)
    if is_complete:
        return FINITE + side, value
    return INFINITY if side > 0 and number_type(β) == ENNREAL else value


def is_dominated(
    is_little: bool, β: Domain, γ: Domain, source: Filter, f: Function, g: Function
) -> bool:
    """Big O, or little o."""
    if not all(isinstance(each, Numbers) and is_signed(each.type) for each in (β, γ)):
        raise not_modelled()

    def holds(x: Value, variable: Variable | None) -> bool:
        above, below = run(f, x), run(g, x)
        if not below:
            return not above
        ratio = above * inverse(below)
        found = joined([clusters(ratio, variable)])
        if is_little:
            return found.all_are((0, 0))
        if any(side for side, _ in found.limits):
            return False
        if found.doubt and not (
            variable and depends(ratio, variable) and ratio.expanded(_is_bounded)
        ):
            raise found.doubt
        return True

    return every(decided, source.along(holds))


def _is_bounded(expansion: Expansion) -> bool:
    return not expansion.bound or compare(expansion.bound, ONE) <= 0


def is_bounded(α: Domain, s: Function) -> bool:
    if not isinstance(α, Numbers) or α.type == ENNREAL:
        raise not_modelled("bounded sets")
    sides = (1, -1)[: 1 + is_signed(α.type)]
    return Filter(α, [Part(side=side) for side in sides]).eventually(lambda x: not s(x))
