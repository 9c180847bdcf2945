"""Stock functions that are given by a formula, for statements about limits.

A random table is constant except at a few points. It is never continuous, summable or unbounded in
an interesting way, so such statements need functions such as `1 / (n + 1)` and `|x|`.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from typing import TypeGuard

from checker.engines.evaluate.numbers import Value
from checker.library.notation import Body, Expr, fun, ite, number
from checker.library.registry import member
from checker.logic.terms import Term
from checker.logic.types import INT, INTEGRAL, NAT, NNREAL, RAT, REAL, Fun, Type, embeds


class ExplicitFunction:
    __slots__ = ("function", "is_own", "simpler", "term")

    def __init__(
        self, term: Term, function: Callable[[Value], Value], simpler: Sequence[Value], is_own: bool
    ) -> None:
        self.is_own = is_own  # the statement itself writes it
        self.term, self.function, self.simpler = term, function, simpler

    def __call__(self, point: Value) -> Value:
        return self.function(point)

    def __repr__(self) -> str:
        return repr(self.term)


def _half(x: Expr) -> Expr:
    return number(Fraction(1, 2), x.type)


def _constant(value: int) -> Body:
    return lambda x, n: number(value, x.type)


# Each body takes the argument twice: as x, cast to the result type, and as n, in its own type. The
# simplest come first.
_NATURAL: tuple[Body, ...] = (
    _constant(0),
    _constant(1),
    lambda x, n: x,
    lambda x, n: x + 1,
    lambda x, n: 2 * x,
    lambda x, n: x**2,
    lambda x, n: ite(n == 0, number(1, x.type), 0),
)
_SIGNED: tuple[Body, ...] = (lambda x, n: -x, _constant(-1), lambda x, n: x**3)
_SEQUENCES: tuple[Body, ...] = (
    lambda x, n: number(2, x.type) ** n,
    lambda x, n: (n % 2).to(x.type),
    lambda x, n: (x + 1) ** 2,
)
_FRACTIONS: tuple[Body, ...] = (
    lambda x, n: 1 / (x + 1),
    lambda x, n: _half(x) ** n,
    lambda x, n: 1 / (x + 1) ** 2,
    lambda x, n: x / (x + 1),
    lambda x, n: _half(x) ** (n + 1),
    lambda x, n: 1 + 1 / (x + 1),
)
_ALTERNATING: tuple[Body, ...] = (
    lambda x, n: number(-1, x.type) ** n,
    lambda x, n: number(-1, x.type) ** n * x,
)
_REAL_SEQUENCES: tuple[Body, ...] = (
    lambda x, n: number(-1, REAL) ** n / (x + 1),
    lambda x, n: x.sqrt,
    lambda x, n: number(-1, REAL) ** n / (x + 1).sqrt,
)
_REAL_FUNCTIONS: tuple[Body, ...] = (
    lambda x, n: abs(x),
    lambda x, n: x.exp,
    lambda x, n: 1 - x,
    lambda x, n: ite(0 < x, number(1, REAL), 0),
    lambda x, n: 1 / x,
    lambda x, n: (-x).exp,
    lambda x, n: x * (1 - x),
    lambda x, n: x**2 + 1,
    lambda x, n: x.sin,
    lambda x, n: x.cos,
    lambda x, n: 1 / (1 + x**2),
    lambda x, n: x.arctan,
    lambda x, n: x.sqrt,
    lambda x, n: x.log,
    lambda x, n: member("Max.max")(x, 0),
)


def has_explicit(type_: object) -> TypeGuard[Fun]:
    """Whether it is a type of functions from numbers to the same numbers, or to wider ones."""
    if not isinstance(type_, Fun) or type_.codomain not in (NAT, INT, RAT, REAL, NNREAL):
        return False
    source, target = type_.domain, type_.codomain
    return source in (*INTEGRAL, REAL) and (source == target or embeds(source, target))


@cache
def explicit_terms(type_: Fun) -> list[Term]:
    source, target = type_.domain, type_.codomain
    is_signed, is_sequence = target in (INT, RAT, REAL), source == NAT
    families = (
        (_NATURAL, True),
        (_FRACTIONS, is_sequence and target not in INTEGRAL),
        (_SIGNED, is_signed),
        (_ALTERNATING, is_sequence and is_signed),
        (_SEQUENCES, is_sequence),
        (_REAL_SEQUENCES, is_sequence and target == REAL),
        (_REAL_FUNCTIONS, source == REAL),
    )
    bodies = [body for family, applies in families if applies for body in family]
    return [_function(source, target, body) for body in bodies]


def _function(source: Type, target: Type, body: Body) -> Term:
    if source in INTEGRAL:
        return fun(source, lambda n: body(n.to(target), n)).term
    return fun(source, lambda x: body(x, x)).term
