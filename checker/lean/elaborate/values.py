"""What elaboration passes around.

Types are inferred first and terms are built afterwards, because a term's constructors need
types that a later part of the statement may be the first to fix.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from typing import Any

from checker.lean.errors import Doubt, Unreadable, unknown_operation
from checker.logic.binding import walk
from checker.logic.definitions import TypeConstant, TypeDefinition, UnreadType
from checker.logic.errors import IllTyped
from checker.logic.frozen import frozen
from checker.logic.node import Node
from checker.logic.terms import Call, Term, Var
from checker.logic.types import Named, Placeholder, Type, TypeVar

# Expected where a type belongs, and the result of a constant that makes one.
SORT: Type = Placeholder("Type")


class Untyped(IntEnum):
    """The kinds of term whose type may need a default. Lower values get theirs first."""

    DECIMAL = 0
    NEGATION = 1
    NUMERAL = 2
    EXPONENT = 3


class Alias(TypeDefinition):
    """Another name for its carrier. Dot notation needs it; no finished term contains it."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Transformed(Alias):
    """A monad transformer over one monad, such as `StateT σ Option α`."""

    beneath: TypeConstant
    kind: type[Any]  # the class that makes its operations


class Value:
    """A term whose type is known, perhaps in part, and which is built on demand."""

    __slots__ = ("_make", "_term", "at", "type")

    def __init__(self, at: int, type_: Type, make: Callable[[], Term]) -> None:
        self.at, self.type, self._make = at, type_, make
        self._term: Term | None = None

    @classmethod
    def of(cls, at: int, term: Term, type_: Type | None = None) -> Value:
        """`type_` is the term's own, with the aliases that it was written with."""
        return cls(at, type_ or term.type, lambda: term)

    def build(self) -> Term:
        if self._term is None:
            try:
                self._term = self._make()
            except IllTyped as error:
                raise unknown_operation(error, self.at) from error
        return self._term


class Combined(Value):
    """The result of `++`, `<|>` or the like. Lean may coerce the operands rather than the result,
    so `coerce` has to know of it."""

    __slots__ = ("symbol",)

    def __init__(self, at: int, type_: Type, make: Callable[[], Term], symbol: str) -> None:
        super().__init__(at, type_, make)
        self.symbol = symbol


Meaning = Value | Type


def carries_data(prop: Term) -> bool:
    """Whether this is a class, such as `Add α`, of which instances may differ."""
    return isinstance(prop, Call) and (
        prop.definition.instances is not None or prop.definition.name == "MeasurableSpace"
    )


def hides_data(node: Node) -> bool:
    """Whether this is a class whose instances may differ, in a way that no term of ours shows."""
    return isinstance(node, Call) and node.definition.name in ("Repr", "Hashable")


def check_read(*types: Type) -> None:
    """Call this before reporting a type mismatch. If one of the types was not read, it might fit
    after all, so this raises the reason why it was not read."""
    for node in walk(*types):
        if isinstance(node, Named) and isinstance(unread := node.definition, UnreadType):
            if not unread.location:  # the library's, such as `Filter`: the reason names no place
                raise Doubt(unread.blocker, unread.reason)
            message, _, place = unread.reason.removesuffix(")").rpartition(" (")
            error = Doubt(unread.blocker, message, place=place)
            error.culprit = unread.name
            raise error


@dataclass(eq=False)
class Local:
    """A bound name: a value, a type or a proof. One with no stated type is settled by its use."""

    name: str
    at: int
    meaning: Meaning | None = None
    proves: Value | None = None
    instance: bool = False
    explicit: bool = True
    default: Value | None = None
    optional: bool = False
    is_premise: bool = False  # the `A` of `A → B`, which `B` cannot use even as an instance
    constant: Constant | None = None  # of a local function, which is no value until it is called
    passed_on: bool = False  # of a proof: some term takes it as an argument
    is_output: bool = False  # an `outParam` of a class
    before: tuple[Local, ...] = ()  # the types and instances that it brings, as `M.W` of `M`


@frozen
class Parameter:
    """A parameter of a constant: a variable of some `type`, or else a proof of `prop`."""

    name: str
    var: Var | TypeVar | None
    type: Type = SORT
    prop: Term | None = None
    explicit: bool = True
    instance: bool = False
    default: Term | None = None
    optional: bool = False
    is_output: bool = False  # of a class: Lean finds an instance without looking at it

    def mapped(self, change: Callable[[Any], Any]) -> Parameter:
        """With each of its terms and types changed."""
        parts: tuple[Any, ...] = self.var, self.prop, self.default
        var, prop, default = (each and change(each) for each in parts)
        type_ = self.type if self.type is SORT else change(self.type)
        return replace(self, var=var, type=type_, prop=prop, default=default)


@frozen
class Constant:
    """Anything with a global name. `make` takes one argument for each variable."""

    name: str
    parameters: tuple[Parameter, ...]
    result: Type
    make: Callable[[Sequence[Node]], Node] = field(repr=False)
    exact_names: bool = True  # its parameters are named as Lean names them
    has_tactics: bool = False  # in its body

    @cached_property
    def in_types(self) -> frozenset[Node]:
        """The variables that the types of other parameters, or of the result, depend on."""
        return self.result.free.union(*(parameter.type.free for parameter in self.parameters))


@frozen
class DeclaredType:
    """What one declaration gives: its own constant, and for a type its members."""

    constant: Constant
    members: dict[str, Constant]  # constructors, and projections to data
    fields: tuple[str, ...] = ()  # of a structure, proofs included
    parents: tuple[str, ...] = ()  # the members that give what it extends
    constructor: str = ""  # of a structure
    # What `{ … }` calls: it takes the fields of the parents one by one, and has their defaults.
    literal: Constant | None = None
    defaults: dict[str, frozenset[str]] = field(
        default_factory=dict
    )  # the structures that set each
    fault: Unreadable | None = None  # why a definition's body, and so its members, are not read

    @cached_property
    def leaves(self) -> tuple[str, ...]:
        """The fields, with those of each parent in place of the parent."""
        hidden = sum(bool(each.var) for each in self.constant.parameters)
        return tuple(each.name for each in self.literal.parameters[hidden:]) if self.literal else ()
