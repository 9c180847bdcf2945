"""Python operators for terms, so that definitions and specs read like the mathematics."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, NoReturn, cast

from checker.library.registry import TYPES, member
from checker.logic import build
from checker.logic.binding import bind, fin, fresh
from checker.logic.data import construct, project
from checker.logic.definitions import Inductive
from checker.logic.errors import IllTyped
from checker.logic.terms import FALSE, TRUE, Binding, Op, Str, Term
from checker.logic.types import (
    ENNREAL,
    INT,
    NAT,
    PROP,
    RAT,
    Fin,
    Fun,
    Handle,
    Named,
    Prod,
    Type,
    a_type,
    function_type,
    signature,
    type_name,
)

# An Expr, or what can become one: a number, a string, a tuple, a list, a set display or a lambda.
Operand = Any
Body = Callable[..., Operand]
Domains = Type | Handle | tuple[Type | Handle, ...]

HOLE = "…"  # the name of the variable that `...` makes in a pattern
_ON_BOOL = {Op.AND: "Bool.and", Op.OR: "Bool.or", Op.NOT: "Bool.not"}


@dataclass(frozen=True, eq=False, repr=False)
class Untyped:
    """A term that takes its type from its place, as `some(1)` does."""

    text: str
    at: Callable[[Type], Term]

    def __repr__(self) -> str:
        return self.text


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

    def to(self, target: Type | Handle) -> Expr:
        """Lean's `↑`: to a wider number type, from a Finset to a Set, or to a function."""
        target = a_type(target)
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

    def __getitem__(self, index: int | str) -> Expr:
        """The components of a pair are `p[0]` and `p[1]`. `xs["head?"]` is dot notation."""
        if isinstance(index, str):
            return _dotted(self, index)
        if index not in (0, 1):
            raise IllTyped("a pair has the components [0] and [1]")
        return operation(Op.SND if index else Op.FST, self)

    def __getattr__(self, name: str) -> Expr:
        if name.startswith("_"):
            raise AttributeError(name)
        return _dotted(self, name)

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


def _dotted(subject: Expr, name: str) -> Expr:
    """Lean's dot notation: `p.x` is a field, and `μ.real(s)` is `Measure.real μ s`."""
    match subject.type:
        case Named(Inductive(constructors=(only,))) if any(f.name == name for f in only.fields):
            return Expr(project(subject.term, name))
    full_name = f"{type_name(subject.type)}.{'Mem' if name == 'has' else name}"
    constant = member(full_name, f"{subject.type} has no `.{name}`")
    return cast(Expr, constant.on(subject))  # a method is called just as a function is


def term_of(value: Operand, expected: Type | None = None) -> Term:
    """The term that a Python value stands for, where one of the expected type is wanted."""
    if isinstance(value, Expr):
        return (_coerced(value, expected) if expected else value).term
    kind = type_name(expected) if isinstance(expected, Named) else ""
    if isinstance(value, bool):
        if kind == "Bool":
            return member("Bool.true" if value else "Bool.false")().term
        raise IllTyped(
            f"got Python's {value} where a term belongs: a comparison of two plain numbers is "
            "decided by Python, so give one a type, as in `number(1, Real) == 1`"
        )
    if isinstance(value, float):
        raise IllTyped(f"{value!r} is a float, which is not exact: write `Fraction(1, 2)` for 1/2")
    if isinstance(value, int | Fraction):
        return _number(value, expected)
    if isinstance(value, Decimal) and value.is_finite():
        return build.numeral(Fraction(value), expected or RAT)
    if isinstance(value, str):
        return _text(value, is_character=kind == "Char")
    if isinstance(value, tuple) and len(value) >= 2:
        types = (expected.left, expected.right) if isinstance(expected, Prod) else (None, None)
        sides = value if len(value) == 2 else (value[0], value[1:])
        return build.prim(Op.PAIR, *map(term_of, sides, types))
    if isinstance(value, list) and (kind == "List" or (value and not expected)):
        return _list(value, expected)
    if isinstance(value, set | list) and isinstance(expected, Named):
        return _set_display(value, expected)
    if callable(value) and isinstance(expected, Fun) and not isinstance(value, Handle):
        (domains, result), count = signature(expected), len(parameter_names(value))
        return function_of(domains[:count], value, function_type(domains[count:], result))
    if value is Ellipsis or isinstance(value, Untyped):
        if not expected:
            raise IllTyped(f"cannot tell the type of `{value!r}` here: write `typed(…, type)`")
        return fresh(HOLE, expected) if value is Ellipsis else value.at(expected)
    raise IllTyped(f"expected a term{f' in {expected}' if expected else ''}, got {value!r}")


def _text(text: str, is_character: bool) -> Term:
    if (is_character and len(text) != 1) or any("\ud800" <= each <= "\udfff" for each in text):
        raise IllTyped(f"{text!r} is not a {'Char' if is_character else 'String'}")
    return Str(text, TYPES["Char" if is_character else "String"]())


def _list(items: list[Operand], type_: Type | None) -> Term:
    type_ = type_ or TYPES["List"](_alike(items)[0].type)
    element = a_type(cast(Named, type_).args[0])
    found = construct(type_, "nil")
    for term in reversed([term_of(item, element) for item in items]):
        found = construct(type_, "cons", term, found)
    return found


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


def number(value: int | Fraction | Decimal, type_: Type | Handle) -> Expr:
    return Expr(term_of(value, a_type(type_)))


def operation(op: Op, *operands: Operand) -> Expr:
    """A primitive on operands of one type, which plain numbers take from the others."""
    terms = _alike(operands)
    if op in _ON_BOOL and isinstance(terms[0].type, Named) and type_name(terms[0].type) == "Bool":
        return member(_ON_BOOL[op])(*map(Expr, terms))
    return Expr(build.prim(op, *terms))


def _alike(operands: Sequence[Operand]) -> list[Term]:
    type_ = next((value.type for value in operands if isinstance(value, Expr)), None)
    return [term_of(value, type_) for value in operands]


def ite(condition: Expr, then: Operand, otherwise: Operand) -> Expr:
    return Expr(build.prim(Op.ITE, term_of(condition), *_alike((then, otherwise))))


def pair(first: Operand, second: Operand) -> Expr:
    return Expr(term_of((first, second)))


def smul(scalar: Operand, vector: Expr) -> Expr:
    return Expr(build.prim(Op.SMUL, term_of(scalar), term_of(vector)))


def fin_type(size: Operand) -> Fin:
    return fin(term_of(size, NAT))


def parameter_names(function: Body) -> tuple[str, ...]:
    code = getattr(function, "__code__", None)
    return code.co_varnames[: code.co_argcount] if code else ("x",)


def binder(
    kind: Binding,
    domain: Domains,
    body: Body,
    where: Body | None = None,
    result: Type | None = None,
) -> Expr:
    """Bind a variable for each parameter of `body`: all of one type, or each of its own."""
    if not isinstance(domain, Type | Handle | tuple) or not callable(body):
        raise IllTyped(f"`{kind}` takes a type and a lambda, as in `(α, lambda x: …)`")
    names = parameter_names(body)
    domains = domain if isinstance(domain, tuple) else (domain,) * len(names)
    if len(domains) != len(names):
        raise IllTyped(f"a lambda of {len(domains)} arguments belongs here, not of {len(names)}")
    variables = list(map(fresh, names, map(a_type, domains)))
    arguments = [Expr(var) for var in variables]
    term = term_of(body(*arguments), result)
    guard = term_of(where(*arguments)) if where else TRUE
    for var in reversed(variables):
        term, guard = bind(kind, var, term, guard), TRUE
    return Expr(term)


def fun(domain: Domains, body: Body, result: Type | Handle | None = None) -> Expr:
    return binder(Binding.LAMBDA, domain, body, result=a_type(result) if result else None)


def function_of(domains: Sequence[Type], body: Body, result: Type | None = None) -> Term:
    if not domains:
        raise IllTyped("a function needs a lambda with an argument")
    return fun(tuple(domains), body, result).term


def forall(domain: Domains, body: Body) -> Expr:
    return binder(Binding.FORALL, domain, body, result=PROP)


def exists(domain: Domains, body: Body) -> Expr:
    return binder(Binding.EXISTS, domain, body, result=PROP)


def wrap(type_: Named, value: Operand) -> Expr:
    return Expr(build.wrap(term_of(value, build.carrier(type_)), type_))


def unwrap(value: Expr) -> Expr:
    return operation(Op.UNWRAP, value)


true, false = Expr(TRUE), Expr(FALSE)
infinity = Expr(build.extreme(Op.TOP, ENNREAL))
