"""Definitions of constants and of types, whether Mathlib's or a project's."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING, Any, SupportsIndex

from checker.logic.frozen import frozen
from checker.logic.node import Node
from checker.logic.terms import Op, Term, Unread, Var
from checker.logic.types import Type, TypeVar

if TYPE_CHECKING:
    from checker.logic.recursion import Cycle


@frozen
class Location:
    path: str
    line: int

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"


@frozen
class Variable:
    """A binder of a value or of a type."""

    var: Var | TypeVar
    explicit: bool = True
    default: Term | None = None  # for an optional argument of a definition
    instance: bool = False  # Lean finds its value, as it does for `[BEq α]`


@frozen
class Hypothesis:
    """A binder of a proof or of an instance. One that has no name has the name ""."""

    name: str
    prop: Term
    instance: bool = False
    structural: bool = False  # the rest of the statement passes this proof to something
    explicit: bool = True  # a use of the definition has a slot for this proof


Binder = Variable | Hypothesis


class Origin(Enum):
    LIBRARY = auto()
    PROJECT = auto()
    ASSUMED = auto()  # the source hides the body, which comes from a spec instead


class _Defined:
    """What definitions share: equality by name and meaning. A library name has only one meaning."""

    name: str
    origin: Origin
    cycle: Cycle | None = None  # the recursive definitions that this is one of
    # Kept by `mentioned_by`, so that a large table is not walked once for each theorem.
    mentions: list[Definition | TypeConstant] | None = None

    def _meaning(self) -> tuple[Any, ...]:
        raise NotImplementedError

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        if self.cycle:
            return self.cycle.member, (self.name,)
        return super().__reduce_ex__(protocol)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """It covers the meaning too, as a data set may have thousands of definitions called `f`."""
        if self.origin is Origin.LIBRARY:
            return hash(self.name)
        return hash((self.name, self.cycle or self._meaning()))

    def __getstate__(self) -> dict[str, Any]:
        """Leave out the cached hash, which differs between processes."""
        return {name: value for name, value in self.__dict__.items() if name != "_hash"}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _Defined) or self.name != other.name:
            return False
        if isinstance(self, Definition) != isinstance(other, Definition):
            return False
        if self.origin is other.origin is Origin.LIBRARY or self._token is other._token:
            return True
        if self.cycle or other.cycle:
            if self.cycle != other.cycle:
                return False
        elif self._meaning() != other._meaning():
            return False
        other.__dict__["_token"] = self._token
        return True

    @cached_property
    def _token(self) -> object:
        """Shared by copies once they are found equal, as comparing them anew can take exponential
        time.
        """
        return object()

    def __repr__(self) -> str:
        return self.name


@dataclass(frozen=True, eq=False, repr=False)
class Definition(_Defined):
    """A constant: `body`, in terms of the variables among its binders."""

    name: str
    binders: tuple[Binder, ...]
    body: Term
    origin: Origin = Origin.PROJECT
    description: str = ""
    location: Location | None = None
    protected: bool = False  # `open` does not expose its short name
    # The body is right only where these types are finite, or finite with every set measurable.
    finite: tuple[Type, ...] = ()
    discrete: tuple[Type, ...] = ()
    coarse: Term | None = None  # the meaning where one of `discrete` has a coarser σ-algebra
    only_at: tuple[Type, ...] = ()  # if not empty, the body is right only with `R` among these
    instances: tuple[Type, ...] | None = None  # of an algebraic class: the types known to be one
    # It is the least predicate that equals its body, in which it occurs only positively.
    is_inductive: bool = False

    @property
    def type(self) -> Type:
        return self.body.type

    @cached_property
    def variables(self) -> tuple[Var | TypeVar, ...]:
        """What the arguments of a `Call` stand for."""
        return tuple(binder.var for binder in self.binders if isinstance(binder, Variable))

    def at(self, args: tuple[Node, ...]) -> dict[Node, Node]:
        return dict(zip(self.variables, args, strict=True))

    def _meaning(self) -> tuple[Any, ...]:
        # Two private definitions of one name may be unread for one reason.
        place = self.location if isinstance(self.body, Unread) else None
        return self.variables, self.body, self.is_inductive, place


class _DefinedType(_Defined):
    variables: tuple[Var | TypeVar, ...]
    lifted: frozenset[Op] = frozenset()
    own: frozenset[Op] = frozenset()
    casts: tuple[Type, ...] = ()

    def at(self, args: tuple[Node, ...]) -> dict[Node, Node]:
        return dict(zip(self.variables, args, strict=True))


@dataclass(frozen=True, eq=False, repr=False)
class TypeDefinition(_DefinedType):
    """A type: the values of `carrier` that meet `invariant`, a predicate on the carrier."""

    name: str
    variables: tuple[Var | TypeVar, ...]
    carrier: Type
    invariant: Term | None = None
    origin: Origin = Origin.PROJECT
    description: str = ""
    location: Location | None = None
    lifted: frozenset[Op] = frozenset()  # operations that act as they do on the carrier
    finite: tuple[Type, ...] = ()  # as for a `Definition`
    discrete: tuple[Type, ...] = ()
    # A measure is stored as a weight at each point. If no measurable set separates a from b, then
    # moving weight from a to b gives the same measure. So under a coarse σ-algebra `=` and `≤`
    # compare not the carriers but this function of them: the weight of the atom of each point.
    coarse_view: Term | None = None
    is_quotient: bool = False  # several values of the carrier make one value, as for `Multiset`
    # A type of numbers such as ℂ gives these primitives a meaning of its own, which each engine has
    # in its `number_systems.py`. It has every numeral, and a cast from each of these number types.
    own: frozenset[Op] = frozenset()
    casts: tuple[Type, ...] = ()

    def _meaning(self) -> tuple[Any, ...]:
        return self.variables, self.carrier, self.invariant


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Tabulated(TypeDefinition):
    """A copy of `Fin n` with a table for each of its operations, by the name of its class."""

    written: str  # the type as Lean has it
    points: tuple[str, ...]  # likewise
    tables: Mapping[str, Any]


@frozen
class Constructor:
    """Its fields and its proofs, in Lean's order. Each may mention the fields before it."""

    name: str
    binders: tuple[Binder, ...] = ()

    @cached_property
    def fields(self) -> tuple[Var, ...]:
        found = (binder.var for binder in self.binders if isinstance(binder, Variable))
        return tuple(var for var in found if isinstance(var, Var))

    @cached_property
    def conditions(self) -> tuple[Term, ...]:
        return tuple(binder.prop for binder in self.binders if isinstance(binder, Hypothesis))


@dataclass(frozen=True, eq=False, repr=False)
class Inductive(_DefinedType):
    """An inductive type with parameters and no indices. Enumerations and structures are such."""

    name: str
    variables: tuple[Var | TypeVar, ...]
    constructors: tuple[Constructor, ...]
    origin: Origin = Origin.PROJECT
    description: str = ""
    location: Location | None = None
    is_structure: bool = False  # its values are written `{ field := … }`

    @cached_property
    def tags(self) -> dict[str, int]:
        """The position of each constructor."""
        return {each.name: tag for tag, each in enumerate(self.constructors)}

    def constructor(self, name: str) -> Constructor:
        return self.constructors[self.tags[name]]

    def _meaning(self) -> tuple[Any, ...]:
        return self.variables, *((c.name, c.fields, c.conditions) for c in self.constructors)


class DependentPair(Inductive):
    """The structure that stands for one `Σ a : α, β a`, and is written so."""


@dataclass(frozen=True, eq=False, repr=False)
class UnreadType(_DefinedType):
    """A type of which nothing is known, not even that it has a value, such as that of one field."""

    name: str
    variables: tuple[Var | TypeVar, ...]
    reason: str
    blocker: str
    origin: Origin = Origin.PROJECT
    description: str = ""
    location: Location | None = None

    def _meaning(self) -> tuple[Any, ...]:
        return self.variables, self.reason


TypeConstant = TypeDefinition | Inductive | UnreadType
Defined = Definition | TypeConstant
