"""Declarations of inductive types, predicates and structures, alone or in a `mutual` block.

An index becomes a parameter, and each constructor has the condition that it equals what the
constructor gives it. So `Vec α n` has `nil` where `n = 0`, and `cons k x v` where `n = k + 1`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from checker.lean.elaborate import definitions, library, predicates, structures, type_fields
from checker.lean.elaborate.telescopes import (
    Shape,
    as_binders,
    take_mentioned,
    telescope,
    unread_term,
    variables,
)
from checker.lean.elaborate.values import SORT, Constant, DeclaredType, Meaning, Parameter, Value
from checker.lean.errors import Unreadable
from checker.lean.project.environment import Environment
from checker.lean.project.outline import Entry
from checker.lean.syntax import tree, type_declarations
from checker.lean.syntax.declarations import Signature
from checker.lean.syntax.keywords import TYPES
from checker.lean.syntax.type_declarations import InductiveSyntax, StructureSyntax
from checker.logic import build
from checker.logic.binding import substitute, walk
from checker.logic.data import construct
from checker.logic.definitions import Constructor, Definition, Hypothesis, Inductive, TypeConstant
from checker.logic.names import HYGIENE_MARK, join
from checker.logic.node import Node
from checker.logic.recursion import Cycle, Member, function_stand_in, type_stand_in
from checker.logic.statement import definition_roots
from checker.logic.terms import Call, Op, Term
from checker.logic.types import PROP, Fun, Named, Type, TypeVar

if TYPE_CHECKING:
    from checker.lean.elaborate.constants import Constants
    from checker.lean.elaborate.elaborator import Elaborator


@dataclass
class _Head:
    """One type or predicate of a block, while it is read."""

    environment: Environment
    syntax: InductiveSyntax | StructureSyntax
    name: str
    is_predicate: bool = False
    indices: tuple[Parameter, ...] = ()
    types: tuple[TypeVar, ...] = ()  # the fields that are types, which become parameters
    shapes: list[Shape] = field(default_factory=list)
    layout: structures.Layout | None = None


def declare(constants: Constants, first: Entry) -> dict[Entry, DeclaredType]:
    """The types of a block have the same parameters, and take the same section variables."""
    e = constants.elaborator(first)
    heads = [_parsed(constants, entry) for entry in first.mutual or [first]]
    with e.settled():
        for binder in heads[0].syntax.header.binders:
            e.header.declare(binder)
    for head in heads:
        _read_indices(e, head)
    # A recursive use of the type needs all its parameters, but only reading the constructors shows
    # which section variables are among them. So they are read until that stops changing.
    parameters = None
    while parameters != (parameters := definitions.parameters(e)):
        e.header.defining = {
            head.environment.entry: _stand_in(e, head, parameters) for head in heads
        }
        for head in heads:
            with e.scope(environment=head.environment):
                _read_constructors(e, head, parameters)
    e.reliance.check_noted()
    _infer_proposition(heads)
    made: Sequence[Member] = [_definition(e, head, parameters) for head in heads]
    tie: Callable[[Any], Any] = lambda node: node  # noqa: E731
    if _is_recursive(made):
        if any(head.types for head in heads):
            raise Unreadable("type field", "a recursive structure has a type as a field")
        cycle = Cycle(*(_as_recursive(each) for each in made))
        made, tie = cycle.members, cycle.tie
    declared = {}
    for head, definition in zip(heads, made, strict=True):
        constants.entries[definition] = entry = head.environment.entry
        with e.scope(environment=head.environment):
            declared[entry] = _declared(e, head, parameters, definition, tie)
    return declared


def _parsed(constants: Constants, entry: Entry) -> _Head:
    keyword, environment = entry.keyword, constants.environments.at(entry)
    if keyword not in TYPES or "unsafe" in entry.command.modifiers:
        raise Unreadable("inductive type", "this declaration of a type is not supported")
    is_inductive = keyword.endswith("inductive")
    parse = type_declarations.inductive if is_inductive else type_declarations.structure
    return _Head(environment, parse(environment.parser()), constants.distinct_name(entry.name))


def _read_indices(e: Elaborator, head: _Head) -> None:
    """Reads the binders after the colon. An auto-bound type among them is treated as a parameter,
    so a constructor that varies it is refused."""
    signature = Signature((), head.syntax.header.type).uncurried(arrows=True)
    sort = signature.type and tree.bare(signature.type)
    with telescope(e, head.name, ()) as indices:
        if error := indices.attempt(signature.binders):
            raise error
        automatic = {
            name: local
            for name, local in e.header.auto_bound.items()
            if isinstance(local.meaning, TypeVar)
        }
        if sort and not isinstance(sort, tree.Sort):
            with e.settled():
                rest = e.type(sort)
            while isinstance(rest := e.unifier.head(rest), Fun):
                indices.add(Parameter("", None), rest.domain)
                rest = rest.codomain
            if rest != PROP:
                raise Unreadable("inductive type", f"it is declared as a {rest}", sort.at)
            head.is_predicate = True
    e.header.auto_bound |= automatic
    e.header.names |= {var.name for var in variables(indices.binders)}
    promoted = [local.meaning for local in automatic.values()]
    head.indices = tuple(each for each in indices.binders if each.var not in promoted)
    if not all(each.var for each in head.indices):
        raise Unreadable("indexed family", "an index is a proof")


def _stand_in(e: Elaborator, head: _Head, parameters: Sequence[Parameter]) -> Constant:
    """The type as its own constructors see it. Section variables and implicit parameters are fixed
    there, and are not passed."""
    header, whole = e.header, (*parameters, *head.indices)
    own = parameters[len(parameters) - len(header.own) :]
    written = (*(each for each in own if each.explicit), *head.indices)
    over = variables(whole)
    itself: Node = Named(type_stand_in(head.name, over), over)
    if head.is_predicate:
        itself = build.call(function_stand_in(head.name, as_binders(whole), PROP), *over)

    def make(args: Sequence[Node]) -> Node:
        return substitute(itself, dict(zip(variables(written), args, strict=True)))

    return Constant(head.name, written, PROP if head.is_predicate else SORT, make)


def _read_constructors(e: Elaborator, head: _Head, parameters: Sequence[Parameter]) -> None:
    if isinstance(head.syntax, StructureSyntax):
        head.layout = structures.Layout.read(e, head.syntax, parameters, head.is_predicate)
        head.shapes = [Shape(head.syntax.constructor, tuple(head.layout.fields))]
        head.types = tuple(var for var in variables(head.layout.fields) if isinstance(var, TypeVar))
    else:
        head.shapes = [_shape(e, head, parameters, *each) for each in head.syntax.constructors]


def _shape(
    e: Elaborator, head: _Head, parameters: Sequence[Parameter], name: str, written: Signature
) -> Shape:
    signature, full_name = written.uncurried(arrows=True), join(head.name, name)
    found: list[Meaning] = []

    def conclude() -> Meaning | None:
        found[:] = [e.sort(signature.type)] if signature.type else []
        return found[0] if found else None

    with telescope(e, full_name, parameters) as fields:
        fields.takes_types = head.is_predicate
        if not (error := fields.attempt(signature.binders, conclude)):
            return Shape(name, tuple(fields.binders), _indices(e, head, parameters, found))
        if head.is_predicate:
            # An unreadable rule becomes "it holds of the values in some unknown set". For the
            # right set, that gives the same least predicate.
            at = e.environment.entry.command.at
            take_mentioned(e, tree.bind("∀", written.binders, written.type or tree.Hole(at)))
            over = variables((*parameters, *head.indices))
            fields.add(Parameter("", None), unread_term(e, full_name, over, error))
            return Shape(name, tuple(fields.binders), variables(head.indices))
        for binder in signature.binders:
            fields.field(binder)
        if error := fields.attempt((), conclude):
            raise error
        return Shape(name, tuple(fields.binders), _indices(e, head, parameters, found))


def _indices(
    e: Elaborator, head: _Head, parameters: Sequence[Parameter], found: list[Meaning]
) -> tuple[Any, ...]:
    """The indices in a constructor's result type. That may be left out if the type has none."""
    if not found and not head.indices:
        return ()
    fixed, at = variables(parameters), e.environment.entry.command.at
    for each in found:
        result = each.build() if isinstance(each, Value) else e.unifier.resolve(each)
        if (
            isinstance(result, Call | Named)
            and result.definition.name == head.name + HYGIENE_MARK
            and all(map(e.unifier.unify, result.args, fixed))
        ):
            return tuple(e.unifier.finished(arg, at) for arg in result.args[len(fixed) :])
    raise Unreadable("inductive type", f"a constructor of `{head.name}` makes something else")


def _infer_proposition(heads: list[_Head]) -> None:
    """With no sort stated, Lean makes a proposition of one constructor that holds only proofs."""
    head, *others = heads
    if not others and head.syntax.header.type is None and len(head.shapes) == 1:
        binders = head.shapes[0].binders
        head.is_predicate = bool(binders) and not variables(binders)


def _definition(e: Elaborator, head: _Head, parameters: Sequence[Parameter]) -> Member:
    entry, indices = head.environment.entry, variables(head.indices)
    with e.scope(environment=head.environment):
        about: dict[str, Any] = {
            "origin": e.constants.origin,
            "description": entry.command.docstring,
            "location": definitions.location(e),
        }
        if head.is_predicate:
            body = predicates.body(e, head.name, variables(parameters), indices, head.shapes)
            binders = (*e.header.binders(), *as_binders(head.indices))
            return Definition(head.name, binders, body, **about)
    constructors = []
    for shape in head.shapes:
        equations = []
        for index, value in zip(indices, shape.indices, strict=True):
            if not isinstance(index, Term) or index.type != value.type:  # type: ignore[union-attr]
                raise Unreadable("indexed family", "an index is a type, or depends on another")
            equations.append(Hypothesis("", build.prim(Op.EQ, index, value), explicit=False))  # type: ignore[arg-type]
        fields = as_binders([each for each in shape.binders if each.var not in head.types])
        constructors.append(Constructor(shape.name, (*fields, *equations)))
    over = (*variables(parameters), *indices, *head.types)
    return Inductive(head.name, over, tuple(constructors), is_structure=bool(head.layout), **about)


def _is_recursive(made: Sequence[Member]) -> bool:
    names = {each.name + HYGIENE_MARK for each in made}
    nodes = walk(*(root for each in made for root in definition_roots(each)))
    return any(isinstance(node, Call | Named) and node.definition.name in names for node in nodes)


def _as_recursive(member: Member) -> Member:
    return replace(member, is_inductive=True) if isinstance(member, Definition) else member


def _declared(
    e: Elaborator,
    head: _Head,
    parameters: tuple[Parameter, ...],
    made: Member,
    tie: Callable[[Any], Any],
) -> DeclaredType:
    name, whole = head.environment.entry.name, (*parameters, *head.indices)
    if isinstance(made, Definition):
        constant = Constant(name, whole, PROP, lambda args: build.call(made, *args))
        return DeclaredType(constant, {}, head.layout.names if head.layout else ())
    # The type's own instance parameters are not asked for again by its members.
    implicit = tuple(
        replace(each, explicit=False, instance=False, optional=False, default=None)
        for each in parameters
        if each.var
    )
    members = {}
    for shape in head.shapes:
        own = (*implicit, *(each.mapped(tie) for each in shape.binders))
        result = Named(made, (*variables(parameters), *shape.indices, *head.types))
        make = partial(_construct, result, shape.name, variables(own), len(implicit))
        members[shape.name] = Constant(join(name, shape.name), own, result, make)
    written: TypeConstant = made
    if head.types:
        written = type_fields.closed(made, len(implicit))
        e.constants.opened[written] = made
        e.constants.entries[written] = head.environment.entry
    constant = Constant(name, whole, SORT, partial(library.instantiate, written))
    declared = DeclaredType(constant, members)
    return head.layout.declared(declared, tie) if head.layout else declared


def _construct(
    type_: Type, name: str, over: Sequence[Node], hidden: int, args: Sequence[Any]
) -> Term:
    fields = (each for each in args[hidden:] if isinstance(each, Term))
    return construct(substitute(type_, dict(zip(over, args, strict=True))), name, *fields)
