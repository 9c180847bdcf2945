"""A project's structures, classes and enumerations."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial, reduce

from checker.lean.elaborate import definitions, library
from checker.lean.elaborate.application import project
from checker.lean.elaborate.elaborator import Elaborator
from checker.lean.elaborate.values import SORT, Constant, Local, Parameter, Value, carries_data
from checker.lean.errors import Unreadable
from checker.lean.syntax import declarations, tree
from checker.logic import build
from checker.logic.binding import bind, fin, fresh, substitute
from checker.logic.definitions import Binder, Definition, Hypothesis, TypeDefinition, Variable
from checker.logic.node import Node
from checker.logic.statement import unused_name
from checker.logic.terms import TRUE, Binding, Op, Term, Var
from checker.logic.types import NAT, PROP, Named, Prod

_UNIT = fin(build.numeral(1, NAT))


@dataclass(frozen=True)
class DeclaredType:
    constant: Constant
    members: dict[str, Constant]  # constructors, and projections to data
    fields: tuple[str, ...] = ()  # proofs included
    parents: tuple[str, ...] = ()  # the fields that hold what it extends
    constructor: str = ""  # of a structure
    literal: Constant | None = None  # the constructor as `{ … }` uses it, with default values


def enumeration(e: Elaborator) -> DeclaredType:
    entry = e.environment.entry
    names = declarations.enumeration(e.environment.parser())
    carrier = fin(build.numeral(len(names), NAT))
    made = TypeDefinition(
        e.constants.distinct_name(entry.name),
        (),
        carrier,
        description=entry.command.docstring,
        location=definitions.location(e),
        constructors=names,
    )
    members = {
        name: _member(e, name, (), build.wrap(build.numeral(number, carrier), Named(made)))
        for number, name in enumerate(names)
    }
    e.constants.entries[id(made)] = entry
    return DeclaredType(library.of_type(made), members)


def structure(e: Elaborator) -> DeclaredType:
    syntax = declarations.structure(e.environment.parser())
    header = e.header
    with e.settled():
        for binder in syntax.binders:
            header.declare(binder)
    count = len(header.own)
    parents = tuple(_inherit(e, *parent) for parent in syntax.parents)
    for binder in syntax.fields:
        with e.settled():
            header.declare(binder)
    header.build()
    fields = [header.parameter(local) for local in header.own[count:]]
    del header.own[count:]
    if any(field.type is SORT and field.var for field in fields):
        raise Unreadable("type field", "a structure has a type as a field")
    names = tuple(field.name for field in fields)
    holds = build.conjunction(field.prop for field in fields if field.prop)
    if any(carries_data(field.prop) for field in fields if field.prop):
        raise Unreadable("instance field", "a structure has an algebraic structure as a field")
    is_proposition = isinstance(syntax.sort, tree.Constant) and syntax.sort.name == "Prop"
    if is_proposition or (syntax.sort is None and fields and not any(each.var for each in fields)):
        if any(field.var for field in fields):
            raise Unreadable("data in a proposition")
        return DeclaredType(definitions.define(e, holds, PROP), {}, names)
    declared = _with_data(e, fields, holds, syntax.constructor)
    return replace(declared, fields=names, parents=parents, constructor=syntax.constructor)


def _inherit(e: Elaborator, name: str, parent: tree.Syntax) -> str:
    """Declare the field that holds a parent, and bring the parent's own fields into scope."""
    with e.settled():
        local = e.header.declare(tree.Binder(parent.at, name, parent))
    if isinstance(local.meaning, Value):
        _expose(e, local.meaning)
    return name


def _expose(e: Elaborator, owner: Value) -> None:
    parent = e.constants.structure(e.unifier.head(owner.type))
    if not parent:
        raise Unreadable("extends", "a structure extends one of the library", owner.at)
    for name in parent.fields:
        if name not in parent.members:
            e.bind(name, Local(name, owner.at, proves=Value.of(owner.at, TRUE)))
            continue
        if name in e.locals:
            raise Unreadable("extends", f"two parents share `{name}`", owner.at)
        field = project(e, owner.at, owner, name)
        e.bind(name, Local(name, owner.at, field))
        if name in parent.parents:
            _expose(e, field)


def _with_data(
    e: Elaborator, fields: list[Parameter], holds: Term, constructor: str
) -> DeclaredType:
    entry = e.environment.entry
    data = [field.var for field in fields if isinstance(field.var, Var)]
    if any(var.type.free & set(data) for var in data):
        raise Unreadable("dependent field", "the type of a field depends on another field")
    parameters = definitions.parameters(e)
    carrier = (
        reduce(lambda rest, var: Prod(var.type, rest), data[-2::-1], data[-1].type)
        if data
        else _UNIT
    )
    whole = fresh("self", carrier)
    invariant = bind(Binding.LAMBDA, whole, substitute(holds, _components(data, whole)))
    variables = tuple(each.var for each in parameters if each.var)
    made = TypeDefinition(
        e.constants.distinct_name(entry.name),
        variables,
        carrier,
        None if holds == TRUE else invariant,
        description=entry.command.docstring,
        location=definitions.location(e),
        fields=tuple(field.name for field in fields if field.var),
    )
    e.reliance.check_noted()
    e.constants.entries[id(made)] = entry
    type_ = Named(made, variables)
    # The structure's own instance parameters are not asked for again by its members.
    implicit = tuple(
        replace(each, explicit=False, instance=False) for each in parameters if each.var
    )
    is_class = entry.keyword == "class"
    itself = Var(unused_name("self", {var.name for var in variables}), type_)
    subject = Parameter("self", itself, type_, explicit=not is_class, instance=is_class)
    values = _components(data, build.prim(Op.UNWRAP, itself))
    members = {}
    for field in fields:
        if field.var:
            own = _of_projection(parameters, field) if is_class else implicit
            projection = _member(e, field.name, (*own, subject), values[field.var])
            members[field.name] = replace(projection, result=field.type)
    packed: Term = data[-1] if data else build.numeral(0, _UNIT)
    for var in data[-2::-1]:
        packed = build.prim(Op.PAIR, var, packed)
    literal = _member(e, constructor, (*implicit, *fields), build.wrap(packed, type_))
    required = (replace(each, optional=False, default=None) for each in literal.parameters)
    members[constructor] = replace(literal, parameters=tuple(required))
    constant = Constant(entry.name, parameters, SORT, partial(library.instantiate, made))
    return DeclaredType(constant, members, literal=literal)


def _of_projection(parameters: tuple[Parameter, ...], field: Parameter) -> tuple[Parameter, ...]:
    """A parameter of a class stays explicit if nothing else would tell it, as in `Cost.n Bool`."""
    told = field.type.free.union(*(each.type.free for each in parameters if each.explicit))
    return tuple(
        replace(each, explicit=each.explicit and each.var not in told, instance=False)
        for each in parameters
        if each.var
    )


def _components(data: list[Var], whole: Term) -> dict[Node, Term]:
    values: dict[Node, Term] = {}
    for var in data[:-1]:
        values[var], whole = build.prim(Op.FST, whole), build.prim(Op.SND, whole)
    return values | dict.fromkeys(data[-1:], whole)


def _member(e: Elaborator, name: str, parameters: tuple[Parameter, ...], body: Term) -> Constant:
    binders: list[Binder] = [
        Variable(each.var, each.explicit) if each.var else Hypothesis(each.name, each.prop or TRUE)
        for each in parameters
    ]
    full_name = f"{e.environment.entry.name}.{name}"
    made = Definition(
        e.constants.distinct_name(full_name), tuple(binders), body, location=definitions.location(e)
    )
    return Constant(full_name, parameters, body.type, lambda args: build.call(made, *args))
