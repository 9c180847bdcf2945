"""Formulas with parameters, for the functions and sets that no table gives.

A table with a default meets few `∀` hypotheses. Those that people write are mostly met by a
polynomial, a quotient, a power, or two lines that are chosen between by a sign or a parity.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import permutations
from operator import add

from checker.library import CONSTANTS
from checker.library.notation import Expr, false, ite, operation, pair, true, unwrap, wrap
from checker.logic import build
from checker.logic.binding import bind, fresh
from checker.logic.terms import Binding, Op, Term, Var
from checker.logic.types import (
    ENNREAL,
    INT,
    INTEGRAL,
    NAT,
    PROP,
    RAT,
    REAL,
    Fin,
    Fun,
    Named,
    Number,
    Prod,
    Type,
    embeds,
    is_signed,
    type_name,
)

MAX_NUMBERS = 3  # that are read off the arguments

Setting = tuple[int | Fraction | None, ...]  # a value for each parameter, or None to draw one

_HALF = Fraction(1, 2)
_LINES: list[Setting] = [(0, 0), (0, 1), (1, 0), (1, 1), (0, 2), (2, 0), (0, -1), (-1, 0), (3, 0)]
_LINES += [(1, 2), (-1, 1), (2, 1), (1, -1), (0, 3), (_HALF, 0), (0, _HALF), (100, 0), (0, -2)]
_CURVES: list[Setting] = [(0, 0, 1, 0), (0, 0, 0, 1), (1, 0, 1, 0), (0, 1, 1, 0), (0, 0, -1, 0)]
_BRANCHES: list[Setting] = [(*a, *b) for a, b in permutations([(0, 0), (1, 0), (0, 1)], 2)]
_BRANCHES += [(0, -1, 0, 1), (-1, 0, 1, 0), (1, 1, -1, 1), (0, 1, 1, 1), (0, 1, 0, 2)]


@dataclass(frozen=True, eq=False)
class Template:
    term: Term
    parameters: tuple[Var, ...]
    settings: Sequence[Setting]  # those to start from, the likeliest first
    is_affine: bool = False  # in its parameters, so that linear equations can give them


def shape(type_: Type) -> tuple[list[Type], Type]:
    """The argument types and the result type. The last argument of a set is a member."""
    if isinstance(type_, Fun):
        arguments, result = shape(type_.codomain)
        return [type_.domain, *arguments], result
    if isinstance(type_, Named) and type_name(type_) == "Set":
        return [type_.args[0]], PROP  # type: ignore[list-item]
    return [], type_


def abstracted(type_: Type, variables: Sequence[Var], body: Term) -> Term:
    """The function or the set of a type that is the body at the variables."""
    if not variables:
        return body
    inner = abstracted(type_.codomain, variables[1:], body) if isinstance(type_, Fun) else body
    function = bind(Binding.LAMBDA, variables[0], inner)
    return function if isinstance(type_, Fun) else CONSTANTS["setOf"](Expr(function)).term


def arguments_for(types: Sequence[Type]) -> list[Var]:
    return [fresh("xyzuvw"[at % 6], type_) for at, type_ in enumerate(types)]


@lru_cache(64)
def templates(type_: Type) -> list[Template]:
    types, result = shape(type_)
    variables = arguments_for(types)
    if not variables and type_name(type_) != "Finset":
        return []
    numbers = [x for var in variables for x in _numbers(Expr(var))][:MAX_NUMBERS]
    return [
        Template(
            abstracted(type_, variables, each.term), each.parameters, each.settings, each.is_affine
        )
        for each in _bodies(result, numbers)
    ]


def _template(
    types: Sequence[Type],
    body: Callable[..., Expr],
    settings: Sequence[Setting],
    is_affine: bool = False,
) -> Template:
    parameters = tuple(fresh("a", type_) for type_ in types)
    return Template(body(*map(Expr, parameters)).term, parameters, settings, is_affine)


def _is_subset(type_: Type) -> bool:
    return type_name(type_) in ("Subtype", "PNat")


def _numbers(value: Expr) -> Iterator[Expr]:
    match type_ := value.type:
        case Number() if type_ != ENNREAL:
            yield value
        case Fin():
            yield value.to(NAT)
        case Prod():
            yield from (*_numbers(value[0]), *_numbers(value[1]))
        case Named() if _is_subset(type_):
            yield from _numbers(unwrap(value))
        case Named() if type_name(type_) == "Finset":
            yield value.card


def _in(type_: Type, x: Expr) -> Expr:
    """The number itself where the type has it, and otherwise one that is near."""
    if x.type == type_ or embeds(x.type, type_):
        return x.to(type_)
    if x.type not in INTEGRAL:
        x = operation(Op.FLOOR, x if x.type == RAT else x.to(REAL))
    return (x if is_signed(type_) else operation(Op.CLAMP, x)).to(type_)


def _bodies(result: Type, xs: Sequence[Expr]) -> Iterator[Template]:
    if result == PROP:
        yield from _conditions(xs)
    elif isinstance(result, Number):
        yield _polynomial(result, [_in(result, x) for x in xs])
        yield from _of_one(result, xs[-1]) if xs else ()
        if xs[1:]:
            x, y = (_in(result, each) for each in xs[:2])
            for body in (operation(Op.MAX, x, y), operation(Op.MIN, x, y), x - y):
                yield Template(body.term, (), [()])
    elif isinstance(result, Named) and _is_subset(result):
        for each in _bodies(build.carrier(result), xs):
            term = wrap(result, Expr(each.term)).term
            yield Template(term, each.parameters, each.settings, each.is_affine)
    elif isinstance(result, Named) and type_name(result) == "Finset":
        if result.args[0] in INTEGRAL:
            ends: list[Setting] = [(1, 1), (1, 2), (0, 2), (1, 5)]
            yield _template([result.args[0]] * 2, CONSTANTS["Finset.Icc"], ends)  # type: ignore[list-item]
    elif isinstance(result, Prod):
        lefts, rights = (list(_bodies(side, xs))[:1] for side in (result.left, result.right))
        for left, right in zip(lefts, rights, strict=False):
            settings = [a + b for b in right.settings[:3] for a in left.settings[:3]]
            both = pair(Expr(left.term), Expr(right.term)).term
            yield Template(both, left.parameters + right.parameters, settings)
    if result != PROP and xs:
        yield from _selections(result, xs)
    if not isinstance(result, Number) and result != PROP and xs:
        yield _template([result], lambda a: a, [(None,)] * 2)


def _polynomial(result: Type, xs: Sequence[Expr]) -> Template:
    settings: list[Setting]
    if len(xs) == 1:
        monomials = [xs[0], xs[0] ** 2, xs[0] ** 3]
        settings = [(*line, 0, 0) for line in _LINES]
        settings[4:4] = _CURVES
    else:
        monomials = [*xs, *(x * y for at, x in enumerate(xs) for y in xs[at:])]
        size, units = len(monomials), range(len(monomials))
        settings = [(c, *[0] * size) for c in (0, 1)]
        settings += [(0, *(int(at == unit) for at in units)) for unit in units]
        settings += [(c, *(int(at < len(xs)) for at in units)) for c in (0, 1) if xs]
        settings += [(c, *[0] * size) for c in (2, -1, _HALF, 100)]

    def body(constant: Expr, *coefficients: Expr) -> Expr:
        terms = [c * monomial for c, monomial in zip(coefficients, monomials, strict=True)]
        return reduce(add, [*reversed(terms), constant])

    return _template([result] * (len(monomials) + 1), body, settings, is_affine=True)


def _of_one(result: Type, own: Expr) -> Iterator[Template]:
    x, two, three = _in(result, own), [result] * 2, [result] * 3
    if result in INTEGRAL:
        yield _template(two, lambda a, k: (x + a) / k, [(0, 2), (0, 3), (1, 2), (0, 4), (0, 10)])
        yield _template(two, lambda a, k: x % k + a, [(0, 2), (0, 3), (1, 2), (0, 10)])
    else:
        quotients: list[Setting] = [(0, 1, 0), (0, 1, 1), (1, -1, 1), (1, 1, 1), (0, -1, 1)]
        yield _template(three, lambda a, b, c: b / (x + c) + a, quotients)
    if not is_signed(result):
        yield _template(two, lambda a, b: b * x - a, [(1, 1), (1, 2), (2, 1)])
    elif is_signed(own.type):
        yield _template(two, lambda a, b: b * abs(x) + a, [(0, 1), (1, 1), (0, -1)], True)
    if own.type == NAT:
        powers: list[Setting] = [(0, 1, 2), (0, 1, _HALF), (0, 1, -1), (-1, 1, 2), (0, 1, 3)]
        yield _template(three, lambda a, b, k: b * k**own + a, [*powers, (0, _HALF, _HALF)])
    elif own.type not in INTEGRAL and result not in INTEGRAL:
        whole = _in(result, _in(INT, own))
        yield _template(two, lambda a, b: a * x + b * whole, [(0, 1), (1, -1)], True)
    if own.type == result == REAL:
        for name in ("Real.exp", "Real.sqrt", "Real.log", "Real.sin", "Real.cos"):
            curve = CONSTANTS[name](x)
            yield _template(two, lambda a, b, y=curve: b * y + a, [(0, 1)])


def _conditions(xs: Sequence[Expr]) -> Iterator[Template]:
    yield from (Template(each.term, (), [()]) for each in (true, false))
    if xs[1:] and (xs[0].type == xs[1].type):
        x, y = xs[:2]
        yield from (Template(p.term, (), [()]) for p in (x == y, x <= y, x < y, y < x, x != y))
    for x in xs[:2]:
        one, two = [x.type], [x.type] * 2
        yield _template(one, lambda a, x=x: a < x, [(0,), (1,)])
        yield _template(one, lambda a, x=x: a <= x, [(0,), (1,)])
        yield _template(one, lambda a, x=x: x < a, [(1,), (0,)])
        yield _template(two, lambda a, b, x=x: (a <= x) & (x <= b), [(0, 1), (1, 2)])
        if x.type in INTEGRAL:
            classes: list[Setting] = [(2, 0), (2, 1), (3, 0), (3, 1)]
            yield _template(two, lambda k, r, x=x: x % k == r, classes)
            yield _template(two, lambda k, r, x=x: (x > 0) & (x % k == r), classes[:3])
            yield _template(two, lambda k, r, x=x: x % k != r, classes[2:])


def _selections(result: Type, xs: Sequence[Expr]) -> Iterator[Template]:
    """One of two lines or, in a type that has none, of two values."""
    own = xs[-1]
    tests: list[tuple[Callable[[Expr], Expr], int]] = [(lambda p: own < p, 1)]
    if is_signed(own.type):
        tests.insert(0, (lambda p: own < p, 0))
    if own.type in INTEGRAL:
        tests.append((lambda p: own % p == 0, 2))
    for test, start in tests:
        if isinstance(result, Number):
            x = _in(result, own)
            yield _template(
                [own.type, *[result] * 4],
                lambda p, a, b, c, d, x=x, test=test: ite(test(p), b * x + a, d * x + c),
                [(start, *branches) for branches in _BRANCHES],
            )
        else:
            yield _template(
                [own.type, result, result],
                lambda p, a, b, test=test: ite(test(p), a, b),
                [(start, None, None)] * 3,
            )
