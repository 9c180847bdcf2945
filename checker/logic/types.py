"""Types. Six kinds are primitive; every other is `Named`, and has a definition."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from checker.logic.errors import IllTyped, Unhandled
from checker.logic.node import Node

if TYPE_CHECKING:
    from checker.logic.definitions import TypeConstant
    from checker.logic.terms import Term


class TypeNode(Node):
    """What the kinds of type share. Everywhere else, use their union `Type`."""

    __slots__ = ()

    def _seal_type(self, key: tuple[object, ...], *parts: Node) -> None:
        self._seal(key, parts)
        self.size = 0  # a term's size counts the term alone

    def __rshift__(self, codomain: Type | Handle) -> Fun:
        """`α >> β` is the type of functions."""
        if isinstance(self, Fun):
            raise IllTyped(
                "Python groups `α >> β >> γ` to the left, unlike Lean: "
                "write `α >> (β >> γ)`, or `Fun(α >> β, γ)` for a function of a function"
            )
        return Fun(a_type(self), a_type(codomain))

    def __mul__(self, right: Type | Handle) -> Prod:
        """`α * β` is the type of pairs."""
        return Prod(a_type(self), a_type(right))


class Handle:
    """A spec's name for a type, which also has attributes, as in `Colour.red`."""

    def _type(self) -> Type:
        raise NotImplementedError

    def __rshift__(self, codomain: Type | Handle) -> Fun:
        return self._type() >> codomain

    def __mul__(self, right: Type | Handle) -> Prod:
        return self._type() * right


def a_type(value: object) -> Type:
    if isinstance(value, Handle):
        return value._type()
    if not isinstance(value, Type):
        raise IllTyped(f"expected a type such as Real or Fin(3), got {value!r}")
    return value


class Number(TypeNode):
    """One of Lean's number types. Each is an ordered subset of the reals, with ∞ in ℝ≥0∞.

    Every engine relies on that, so a type such as ℂ or `ZMod n` must be `Named` instead.
    """

    __slots__ = __match_args__ = ("name",)

    def __init__(self, name: str) -> None:
        if name not in ("ℕ", "ℤ", "ℚ", "ℝ", "ℚ≥0", "ℝ≥0", "ℝ≥0∞"):
            raise IllTyped(f"{name!r} is not a number type")
        self.name = name
        self._seal_type((name,))


class Placeholder(Number):
    """A name that a reader puts where a type is expected. It can be printed, and has no values."""

    __slots__ = ()

    def __init__(self, name: str) -> None:
        self.name = name
        self._seal_type((name,))


class Proposition(TypeNode):
    __slots__ = ()

    def __init__(self) -> None:
        self._seal_type(("Prop",))


class TypeVar(TypeNode):
    """An arbitrary type, which may be empty."""

    __slots__ = __match_args__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name
        self._seal_type(("Type", name))
        self.free = frozenset({self})


class Fin(TypeNode):
    """The numbers below `bound`. Make one with `binding.fin`, which adds up literals."""

    __slots__ = __match_args__ = ("bound",)

    def __init__(self, bound: Term) -> None:
        self.bound = bound
        self._seal_type(("Fin", bound), bound)


class Prod(TypeNode):
    __slots__ = __match_args__ = ("left", "right")

    def __init__(self, left: Type, right: Type) -> None:
        self.left, self.right = left, right
        self._seal_type(("×", left, right), left, right)


class Fun(TypeNode):
    __slots__ = __match_args__ = ("domain", "codomain")

    def __init__(self, domain: Type, codomain: Type) -> None:
        self.domain, self.codomain = domain, codomain
        self._seal_type(("→", domain, codomain), domain, codomain)


class Named(TypeNode):
    """A defined type, such as `Set α`, `List α` or a structure, at arguments for its parameters."""

    __slots__ = __match_args__ = ("definition", "args")

    def __init__(self, definition: TypeConstant, args: tuple[Node, ...] = ()) -> None:
        self.definition, self.args = definition, args
        self._seal_type((definition, args), *args)


Ground = Number | Proposition | TypeVar | Fin
Type = Ground | Prod | Fun | Named

PROP = Proposition()
NAT, INT, RAT, REAL = Number("ℕ"), Number("ℤ"), Number("ℚ"), Number("ℝ")
NNRAT, NNREAL, ENNREAL = Number("ℚ≥0"), Number("ℝ≥0"), Number("ℝ≥0∞")

NUMBERS = (NAT, INT, RAT, REAL, NNRAT, NNREAL, ENNREAL)
SIGNED = (INT, RAT, REAL)
NONNEGATIVE = (NAT, NNRAT, NNREAL, ENNREAL)
INTEGRAL = (NAT, INT)
FRACTIONAL = (RAT, REAL, NNRAT, NNREAL, ENNREAL)

_IS_SIGNED: dict[object, bool] = {n: n in SIGNED for n in (*SIGNED, *NONNEGATIVE)}
_IS_INTEGRAL: dict[object, bool] = {n: n in INTEGRAL for n in (*INTEGRAL, *FRACTIONAL)}

_WIDER: dict[Type, tuple[Number, ...]] = {
    NAT: (INT, RAT, REAL, NNRAT, NNREAL, ENNREAL),
    INT: (RAT, REAL),
    RAT: (REAL,),
    NNRAT: (RAT, REAL, NNREAL, ENNREAL),
    NNREAL: (REAL, ENNREAL),
}


LEAN_NAMES: dict[Type, str] = {
    NAT: "Nat",
    INT: "Int",
    RAT: "Rat",
    REAL: "Real",
    NNRAT: "NNRat",
    NNREAL: "NNReal",
    ENNREAL: "ENNReal",
    PROP: "Prop",
}
_SHAPES = {Fin: "Fin", Prod: "Prod", Fun: "Function", TypeVar: "", Placeholder: ""}


def is_signed(number: Type) -> bool:
    """Whether a number type has negative values. Unlike `in SIGNED`, it raises for any other."""
    try:
        return _IS_SIGNED[number]
    except KeyError:
        raise Unhandled(number) from None


def is_integral(number: Type) -> bool:
    """Whether a number type has only whole values. It raises for any other type."""
    try:
        return _IS_INTEGRAL[number]
    except KeyError:
        raise Unhandled(number) from None


def ground(type_: Type) -> Ground:
    """The type itself. A pass calls this after its cases for compound types, so a new kind
    raises."""
    if not isinstance(type_, Ground) or (isinstance(type_, Number) and type_ not in _IS_SIGNED):
        raise Unhandled(type_)
    return type_


def type_name(type_: Type) -> str:
    """The name under which Lean keeps a type's members. A type variable has none."""
    if isinstance(type_, Named):
        return type_.definition.name
    name = LEAN_NAMES.get(type_, _SHAPES.get(type(type_)))
    if name is None:
        raise Unhandled(type_)
    return name


def embeds(narrow: Type, wide: Type) -> bool:
    """Whether every value of one type is, unchanged, a value of another."""
    return wide in NUMBERS if isinstance(narrow, Fin) else wide in _WIDER.get(narrow, ())


def signature(type_: Type) -> tuple[tuple[Type, ...], Type]:
    """The argument types and the result type of a curried function."""
    domains = []
    while isinstance(type_, Fun):
        domains.append(type_.domain)
        type_ = type_.codomain
    return tuple(domains), type_


def function_type(domains: Sequence[Type], result: Type) -> Type:
    """The inverse of `signature`."""
    for domain in reversed(domains):
        result = Fun(domain, result)
    return result
