"""Definitions of constants and of types, whether Mathlib's or a project's."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any

from checker.logic.node import Node
from checker.logic.terms import Op, Term, Var
from checker.logic.types import Type, TypeVar


@dataclass(frozen=True)
class Location:
    path: str
    line: int

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"


@dataclass(frozen=True)
class Variable:
    """A binder of a value or of a type."""

    var: Var | TypeVar
    explicit: bool = True
    default: Term | None = None  # for an optional argument of a definition


@dataclass(frozen=True)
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
    """Equal when the name and the meaning are. A library name has only one meaning."""

    name: str
    origin: Origin

    def _meaning(self) -> tuple[Any, ...]:
        raise NotImplementedError

    def __hash__(self) -> int:
        return hash(self.name)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _Defined) or self.name != other.name:
            return False
        if self.origin is other.origin is Origin.LIBRARY or self._token is other._token:
            return True
        if self._meaning() != other._meaning():
            return False
        other.__dict__["_token"] = self._token
        return True

    @cached_property
    def _token(self) -> object:
        """Shared by copies found equal. Comparing them at every use can take exponential time."""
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
    only_at: tuple[Type, ...] = ()  # if any are given, the types `R` at which the body is right
    instances: tuple[Type, ...] | None = None  # of an algebraic class: the types known to be one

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
        return self.variables, self.body


@dataclass(frozen=True, eq=False, repr=False)
class TypeDefinition(_Defined):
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
    # Of a type whose carrier says more than its values do under a coarse σ-algebra:
    # the function of the carrier that `=` and `≤` compare there.
    coarse_view: Term | None = None
    fields: tuple[str, ...] = ()  # of a structure: its data, nested to the right in the carrier
    constructors: tuple[str, ...] = ()  # of an enumeration, in the order of its carrier

    def at(self, args: tuple[Node, ...]) -> dict[Node, Node]:
        return dict(zip(self.variables, args, strict=True))

    def _meaning(self) -> tuple[Any, ...]:
        return self.variables, self.carrier, self.invariant, self.fields, self.constructors
