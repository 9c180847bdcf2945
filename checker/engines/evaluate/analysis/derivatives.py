"""Derivatives and smoothness, at poles and kinks too."""

from collections.abc import Callable
from contextlib import suppress

from checker.engines.evaluate.analysis.convergence import limit_in
from checker.engines.evaluate.analysis.differentiation import derivative
from checker.engines.evaluate.analysis.filters import (
    Clusters,
    Filter,
    Part,
    clusters,
    clusters_of,
    joined,
    not_modelled,
)
from checker.engines.evaluate.analysis.formulas import Variable, depends
from checker.engines.evaluate.analysis.pieces import Function, run
from checker.engines.evaluate.domains.domain import Domain, is_small
from checker.engines.evaluate.domains.functions import Functions, KeyedTable
from checker.engines.evaluate.domains.products import Pairs
from checker.engines.evaluate.domains.scalars import numbers
from checker.engines.evaluate.limits import Undecided, charge
from checker.engines.evaluate.numbers import Analytic, Value, inverse, plain
from checker.engines.evaluate.sweep import next_rank
from checker.engines.evaluate.unknowns import known
from checker.logic.types import REAL

MAX_ORDER = 64
MAX_NESTED = 4  # derivatives at a point where the formula changes
MAX_DIMENSION = 16

REALS = numbers(REAL)


def require_reals(*domains: Domain) -> None:
    if all(each is REALS for each in domains):
        return
    if all(map(_is_real_space, domains)):
        raise Undecided("a function of several variables is not plainly analytic")
    raise not_modelled("derivatives")


class _Entire(Analytic):
    """An abstract value: some function of the arguments that is analytic everywhere.

    Only `+`, `*`, `exp`, `sin`, `cos` and `arctan` accept it, and any comparison raises. So if a
    function can be run on it at all, the function is built from those alone, and is analytic.
    """

    __slots__ = ("_rank",)

    def __init__(self) -> None:
        self._rank = next_rank()

    @property
    def rank(self) -> float:
        return self._rank

    def plus(self, other: Value) -> Value:
        charge(2)
        result = _Entire()
        result._rank = self._rank
        return result

    times = plus

    def function(self, name: str) -> Value:
        return self.plus(0) if name in ("exp", "sin", "cos", "arctan") else super().function(name)

    def signs(self, other: Value) -> tuple[int, int]:
        raise Undecided(self.obstacle())

    def obstacle(self) -> str:
        return "a function is not plainly analytic"


def _is_real_space(domain: Domain) -> bool:
    if isinstance(domain, Pairs):
        return all(map(_is_real_space, domain.sides))
    if isinstance(domain, Functions):
        return is_small(domain.argument, MAX_DIMENSION) and _is_real_space(domain.codomain)
    return domain is REALS


def _mapped(domain: Domain, leaf: Callable[..., Value], *points: Value) -> Value:
    """Apply `leaf` to the matching coordinates of some points, and make a point of the results."""
    if isinstance(domain, Pairs):
        return tuple(_mapped(domain.sides[i], leaf, *(p[i] for p in points)) for i in range(2))
    if isinstance(domain, Functions):
        inner, axes = domain.codomain, list(domain.argument.values())
        row = [_mapped(inner, leaf, *(point(i) for point in points)) for i in axes]
        return KeyedTable(
            domain.argument, dict(zip(map(domain.argument.key, axes), row, strict=True))
        )
    return leaf(*points)


def is_entire(α: Domain, β: Domain, f: Function) -> bool:
    """True if f is shown to be analytic everywhere. False claims nothing."""
    with suppress(Undecided):
        if _is_real_space(α) and _is_real_space(β):
            _mapped(β, known, f(_mapped(α, _Entire)))
            return True
    return False


def _analytic(f: Function, s: Function, x: Value) -> tuple[Value, Variable] | None:
    """The formula for `f (x + u)`, if it is valid on both sides of x and x is interior to s.

    f is run at small positive u only. If no comparison on the way is an equality at u = 0, then by
    continuity each comes out the same for small negative u, and the formula holds there too.
    """
    variable = Variable(is_far=False)
    point = known(x) + variable.u
    if not s(point):
        return None
    value = run(f, point)
    return None if variable.is_tight else (value, variable)


def _slopes(f: Function, s: Function, x: Value) -> Clusters:
    """The limits of the difference quotient. There are none at an isolated point."""
    if found := _analytic(f, s, x):
        return clusters(derivative(*found), found[1])
    here = known(f(x))
    around = Filter(REALS, [Part((lambda y: y != x, s), x)])
    return clusters_of(lambda y: (f(y) - here) * inverse(y - x), around, REALS)


def has_derivative(f: Function, d: Value, s: Function, x: Value) -> bool:
    return _slopes(f, s, x).all_are((0, d))


def is_differentiable(f: Function, s: Function, x: Value) -> bool:
    if _analytic(f, s, x):
        return True
    found = _slopes(f, s, x)
    return not (found.limits or found.doubt) or limit_in(REALS, found) is not None


def derivative_at(f: Function, s: Function, x: Value) -> Value:
    """`derivWithin`, which is 0 where there is no derivative, and at an isolated point."""
    found = _slopes(f, s, x)
    slope = limit_in(REALS, found) if found.limits or found.doubt else None
    return 0 if slope is None else slope


def iterated(n: Value, f: Function, s: Function, x: Value) -> Value:
    if not plain(n):
        return f(x)
    if n <= MAX_ORDER and (found := _analytic(f, s, x)):
        value, variable = found
        for _ in range(n):
            value = derivative(value, variable)
        return value.at(0) if depends(value, variable) else value
    if n > MAX_NESTED:
        raise Undecided("a derivative of a high order is not known")
    return derivative_at(lambda y: iterated(n - 1, f, s, y), s, x)


def is_smooth(n: Value, f: Function, s: Function, x: Value) -> bool:
    """Whether f is Cⁿ within s at x. A negative n stands for ∞.

    On each side of x, f is a formula, and so analytic. It is therefore Cⁿ just when its derivatives
    up to order n have finite limits from the sides that are in s, and those limits agree.
    """
    if _analytic(f, s, x):
        return True
    sides = []
    for side in (1, -1):
        variable = Variable(is_far=False)
        if s(point := x + side * variable.u):
            sides.append((side, run(f, point), variable))
    is_finite = 0 <= plain(n) <= MAX_ORDER
    for order in range(n + 1 if is_finite else MAX_NESTED + 1) if sides else ():
        found = [clusters(value, variable) for _, value, variable in sides]
        here = [] if order else [Clusters([(0, known(f(x)))])]
        if limit_in(REALS, joined([*found, *here])) is None:
            return False
        sides = [(side, side * derivative(value, u), u) for side, value, u in sides]
    if is_finite or not sides or _is_one_formula(f, x, sides):
        return True
    raise Undecided("a function is not known to have derivatives of every order")


def _is_one_formula(f: Function, x: Value, sides: list[tuple[int, Value, Variable]]) -> bool:
    """Whether one side's formula is analytic at x, and continues to the other side's."""
    side, _, variable = sides[0]
    value = run(f, x + side * variable.u)
    if not depends(value, variable):
        return all(run(f, x + other * u.u) == value for other, _, u in sides[1:])
    value.at(0)
    return all(run(f, x + other * u.u) == value.at(-u.u) for other, _, u in sides[1:])


def differential(α: Domain, β: Domain, f: Function, x: Value) -> Function:
    """`fderiv ℝ f x`, which like every linear map sends 0 to 0."""

    def slope(of: Function, direction: Value) -> Value:
        def along(t: Value) -> Value:
            return of(f(_mapped(α, lambda a, v: a + t * v, x, direction)))

        return derivative_at(along, lambda _: True, 0)

    def applied(direction: Value) -> Value:
        sizes: list[Value] = []
        _mapped(α, sizes.append, direction)
        if not any(sizes):
            return β.numeral(0)
        if α is β is REALS:
            return direction * derivative_at(f, lambda _: True, x)
        if not is_entire(α, β, f):
            known(f)
            require_reals(α, β)
        return _mapped(β, lambda of: slope(of, direction), _projections(β, lambda y: y))

    if not (_is_real_space(α) and _is_real_space(β)):
        raise not_modelled("derivatives")
    return applied


def _projections(domain: Domain, of: Function) -> Value:
    """A point of a real space, each of whose coordinates is the projection onto that coordinate."""
    if isinstance(domain, Pairs):
        return tuple(_projections(domain.sides[i], lambda y, i=i: of(y)[i]) for i in range(2))  # type: ignore[misc]
    if isinstance(domain, Functions):
        return lambda i: _projections(domain.codomain, lambda y: of(y)(i))
    return of
