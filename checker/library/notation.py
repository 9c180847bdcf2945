"""Python operators for terms, so that definitions and specs read like the mathematics."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NoReturn, cast

from checker.library.registry import member
from checker.logic import build
from checker.logic.binding import bind, fin, fresh
from checker.logic.errors import IllTyped
from checker.logic.terms import FALSE, TRUE, Binding, Op, Term
from checker.logic.types import ENNREAL, INT, NAT, PROP, RAT, Fin, Fun, Named, Prod, Type, type_name

# An Expr, or what can become one: an int, a Fraction, a pair, a set display or a lambda.
Operand = Any
Body = Callable[..., Operand]


def _binary(op: Op, flipped: bool = False) -> Callable[[Expr, Operand], Expr]:
    def method(self: Expr, other: Operand) -> Expr:
        return operation(op, other, self) if flipped else operation(op, self, other)

    return method


class Expr:
    """A term with Python's operators. `&`, `|` and `~` are ∧, ∨ and ¬."""

    __slots__ = ("term",)

    def __init__(self, term: Term) -> None:
        self.term = term

    @property
    def type(self) -> Type:
        return self.term.type

    __add__, __radd__ = _binary(Op.ADD), _binary(Op.ADD, flipped=True)
    __sub__, __rsub__ = _binary(Op.SUB), _binary(Op.SUB, flipped=True)
    __mul__, __rmul__ = _binary(Op.MUL), _binary(Op.MUL, flipped=True)
    __truediv__, __rtruediv__ = _binary(Op.DIV), _binary(Op.DIV, flipped=True)
    __mod__, __rmod__ = _binary(Op.MOD), _binary(Op.MOD, flipped=True)
    __lt__, __gt__ = _binary(Op.LT), _binary(Op.LT, flipped=True)
    __le__, __ge__ = _binary(Op.LE), _binary(Op.LE, flipped=True)
    __and__, __rand__ = _binary(Op.AND), _binary(Op.AND, flipped=True)
    __or__, __ror__ = _binary(Op.OR), _binary(Op.OR, flipped=True)
    implies, iff = _binary(Op.IMPLIES), _binary(Op.IFF)

    def __eq__(self, other: Operand) -> Expr:  # type: ignore[override]
        return operation(Op.EQ, self, other)

    def __ne__(self, other: Operand) -> Expr:  # type: ignore[override]
        return operation(Op.NOT, self == other)

    def __hash__(self) -> int:
        return id(self)  # so that `{x, y}` is a set display, and never compares x with y

    def __invert__(self) -> Expr:
        return operation(Op.NOT, self)

    def __neg__(self) -> Expr:
        return operation(Op.NEG, self)

    def __abs__(self) -> Expr:
        return member("abs")(self)

    def __pow__(self, exponent: Operand) -> Expr:
        return Expr(build.prim(Op.POW, self.term, term_of(exponent)))

    def __rpow__(self, base: Operand) -> Expr:
        return Expr(term_of(base, self.type)) ** self

    def inv(self) -> Expr:
        return operation(Op.INV, self)

    def to(self, target: Type) -> Expr:
        """Lean's `↑`: to a wider number type, from a Finset to a Set, or to a function."""
        coerced = _coerced(self, target)
        return Expr(coerced.term if coerced.type == target else build.cast(self.term, target))

    def __call__(self, *arguments: Operand) -> Expr:
        result = self
        for argument in arguments:
            function = result.as_function().term
            domain = function.type.domain if isinstance(function.type, Fun) else None
            result = Expr(build.apply(function, term_of(argument, domain)))
        return result

    def as_function(self) -> Expr:
        """Lean's `⇑`."""
        if isinstance(self.type, Named):
            return member(f"{self.type.definition.name}.coeFn", f"`{self}` is not a function")(self)
        return self

    def __getitem__(self, index: int) -> Expr:
        """The components of a pair are `p[0]` and `p[1]`."""
        if index not in (0, 1):
            raise IllTyped("a pair has the components [0] and [1]")
        return operation(Op.SND if index else Op.FST, self)

    def __getattr__(self, name: str) -> Expr:
        """Lean's dot notation: `μ.real(s)` is `Measure.real μ s`."""
        if name.startswith("_"):
            raise AttributeError(name)
        constant = member(f"{type_name(self.type)}.{name}", f"{self.type} has no `.{name}`")
        return cast(Expr, constant.on(self))  # a method is called just as a function is

    def __bool__(self) -> NoReturn:
        raise IllTyped(
            f"`{self}` has no truth value in Python. Write `&`, `|` and `~` for and, or and not, "
            "with each comparison in brackets; `(a < b) & (b < c)` for a chain; `ite(…)` for if"
        )

    def __iter__(self) -> NoReturn:
        raise IllTyped(f"Python cannot loop over `{self}`: use `total`, `product` or `forall`")

    def __contains__(self, element: Operand) -> NoReturn:
        raise IllTyped("Python's `in` gives only True or False: write `s.has(x)` for x ∈ s")

    def __float__(self) -> NoReturn:
        raise IllTyped(f"`{self}` is a term, not a Python number")

    def __repr__(self) -> str:
        return repr(self.term)


def term_of(value: Operand, expected: Type | None = None) -> Term:
    """The term that a Python value stands for, where one of the expected type is wanted."""
    if isinstance(value, Expr):
        return (_coerced(value, expected) if expected else value).term
    if isinstance(value, bool):
        raise IllTyped(
            f"got Python's {value} where a term belongs: a comparison of two plain numbers is "
            "decided by Python, so give one a type, as in `number(1, Real) == 1`"
        )
    if isinstance(value, float):
        raise IllTyped(f"{value!r} is a float, which is not exact: write `Fraction(1, 2)` for 1/2")
    if isinstance(value, int | Fraction):
        return _number(value, expected)
    if isinstance(value, tuple) and len(value) == 2:
        types = (expected.left, expected.right) if isinstance(expected, Prod) else (None, None)
        return build.prim(Op.PAIR, *map(term_of, value, types))
    if isinstance(value, set | list) and isinstance(expected, Named):
        return _set_display(value, expected)
    if callable(value) and isinstance(expected, Fun):
        return fun(expected.domain, value, expected.codomain).term
    raise IllTyped(f"expected a term{f' in {expected}' if expected else ''}, got {value!r}")


def _number(value: int | Fraction, type_: Type | None) -> Term:
    type_ = type_ or (RAT if value.denominator != 1 else INT if value < 0 else NAT)
    if isinstance(type_, Fin) and not build.is_positive(type_.bound):
        raise IllTyped(f"{type_} may be empty, so it has no numeral {value}")
    if value.denominator == 1:
        return build.numeral(value, type_)
    if not build.supports(type_, Op.INV):
        raise IllTyped(f"{value} is not a value of {type_}")
    parts = build.numeral(value.numerator, type_), build.numeral(value.denominator, type_)
    return build.prim(Op.DIV, *parts)


def _set_display(members: set[Operand] | list[Operand], type_: Named) -> Term:
    kind, element = type_.definition.name, type_.args[0]
    if kind not in ("Set", "Finset") or not isinstance(element, Type):
        raise IllTyped(f"expected a term in {type_}, got a set")
    terms = [term_of(value, element) for value in members]
    if isinstance(members, set):
        terms.sort(key=repr)
    if not terms:
        return member(f"{kind}.empty")(α=element).term
    result = member(f"{kind}.singleton")(Expr(terms.pop()))
    for term in reversed(terms):
        result = member(f"{kind}.insert")(Expr(term), result)
    return result.term


def _coerced(value: Expr, expected: Type) -> Expr:
    """The coercions that cannot change a meaning. A cast between numbers must be written."""
    if isinstance(value.type, Named) and isinstance(expected, Fun):
        return value.as_function()
    if (type_name(value.type), type_name(expected)) == ("Finset", "Set"):
        return member("Finset.toSet")(value)
    return value


def number(value: int | Fraction, type_: Type) -> Expr:
    return Expr(term_of(value, type_))


def operation(op: Op, *operands: Operand) -> Expr:
    """A primitive on operands of one type, which plain numbers take from the others."""
    return Expr(build.prim(op, *_alike(operands)))


def _alike(operands: tuple[Operand, ...]) -> list[Term]:
    type_ = next((value.type for value in operands if isinstance(value, Expr)), None)
    return [term_of(value, type_) for value in operands]


def ite(condition: Expr, then: Operand, otherwise: Operand) -> Expr:
    return Expr(build.prim(Op.ITE, term_of(condition), *_alike((then, otherwise))))


def pair(first: Operand, second: Operand) -> Expr:
    return Expr(term_of((first, second)))


def smul(scalar: Operand, vector: Expr) -> Expr:
    return Expr(build.prim(Op.SMUL, term_of(scalar), vector.term))


def fin_type(size: Operand) -> Fin:
    return fin(term_of(size, NAT))


def parameter_names(function: Body) -> tuple[str, ...]:
    code = getattr(function, "__code__", None)
    return code.co_varnames[: code.co_argcount] if code else ("x",)


def binder(
    kind: Binding, domain: Type, body: Body, where: Body | None = None, result: Type | None = None
) -> Expr:
    """Bind one variable of the domain for each parameter of `body`."""
    if not isinstance(domain, Type) or not callable(body):
        raise IllTyped(f"`{kind}` takes a type and a lambda, as in `(α, lambda x: …)`")
    variables = [fresh(name, domain) for name in parameter_names(body)]
    arguments = [Expr(var) for var in variables]
    term = term_of(body(*arguments), result)
    guard = term_of(where(*arguments)) if where else TRUE
    for var in reversed(variables):
        term, guard = bind(kind, var, term, guard), TRUE
    return Expr(term)


def fun(domain: Type, body: Body, result: Type | None = None) -> Expr:
    if len(parameter_names(body)) != 1:
        raise IllTyped("a function takes one argument at a time: write `lambda x: lambda y: …`")
    return binder(Binding.LAMBDA, domain, body, result=result)


def forall(domain: Type, body: Body) -> Expr:
    return binder(Binding.FORALL, domain, body, result=PROP)


def exists(domain: Type, body: Body) -> Expr:
    return binder(Binding.EXISTS, domain, body, result=PROP)


def wrap(type_: Named, value: Operand) -> Expr:
    return Expr(build.wrap(term_of(value, build.carrier(type_)), type_))


def unwrap(value: Expr) -> Expr:
    return operation(Op.UNWRAP, value)


true, false = Expr(TRUE), Expr(FALSE)
infinity = Expr(build.extreme(Op.TOP, ENNREAL))
