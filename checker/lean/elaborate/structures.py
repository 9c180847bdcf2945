"""What a structure has beyond its one constructor: parents, projections and default values.

As in Lean, a parent is held whole, in a field such as `toPoint`, unless it shares a field with an
earlier one. Then its other fields are copied, and `toPoint` is a function that puts them together.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from checker.lean.elaborate import definitions, type_fields
from checker.lean.elaborate.telescopes import (
    Telescope,
    as_binders,
    take_mentioned,
    telescope,
    variables,
)
from checker.lean.elaborate.values import Constant, DeclaredType, Local, Parameter, Value
from checker.lean.errors import Unreadable
from checker.lean.syntax import tree
from checker.lean.syntax.type_declarations import StructureSyntax
from checker.logic import build
from checker.logic.binding import field_of, fresh, map_parts, substitute
from checker.logic.data import construct, inductive, project
from checker.logic.definitions import Definition
from checker.logic.names import join
from checker.logic.node import Node
from checker.logic.statement import unused_name
from checker.logic.terms import TRUE, Call, Construct, Project, Term, Var
from checker.logic.types import Type, TypeVar

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator


class Layout:
    """Collects the fields of a structure while it is read, and then makes its members."""

    def __init__(self, e: Elaborator, scope: Telescope, constructor: str) -> None:
        self.e, self._scope, self._constructor = e, scope, constructor
        self.fields = scope.binders  # those of the constructor
        self._seen: dict[str, Term | None] = {}  # inherited ones too. A proof has no value.
        self._brought: set[int] = set()  # the places of hidden fields, such as `M.W` for `M`
        self._parents: dict[str, Value] = {}  # held whole or not
        self._setters: dict[str, frozenset[str]] = {}
        self._defaults: dict[str, Term | None] = {}  # for inherited fields. None is unread.

    @classmethod
    def read(
        cls, e: Elaborator, syntax: StructureSyntax, parameters: Sequence[Parameter], is_prop: bool
    ) -> Layout:
        # A name that is bound automatically would be an argument of that one field.
        e.header.is_open = False
        with telescope(e, e.environment.entry.name, parameters) as scope:
            layout = cls(e, scope, syntax.constructor)
            scope.takes_types = not layout._is_class
            for name, parent in syntax.parents:
                layout._extend(name, parent, is_prop)
            for binder in syntax.fields:
                layout._field(binder, is_prop)
        e.header.is_open = True
        if is_prop and variables(layout.fields):
            raise Unreadable("data in a proposition")
        return layout

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(f.name for place, f in enumerate(self.fields) if place not in self._brought)

    def _field(self, binder: tree.Binder, is_proof: bool) -> None:
        e = self.e
        if binder.name not in self._seen:
            start = len(self.fields)
            self._scope.field(binder, is_proof)
            self._brought.update(range(start, len(self.fields) - 1))
            var = self.fields[-1].var
            self._seen[binder.name] = var if isinstance(var, Var) else None
            return
        meaning, found = e.locals[binder.name].meaning, list[Value]()
        if isinstance(meaning, Value) and (default := binder.default):

            def check() -> Value:
                found.append(e.check(default, meaning.type))
                return found[0]

            error = self._scope.attempt((), check)
            if error:
                take_mentioned(e, default)
            self._defaults[binder.name] = None if error else found[0].build()

    def _extend(self, name: str, syntax: tree.Syntax, is_proof: bool) -> None:
        e = self.e
        with e.settled():
            parent = e.sort(syntax)
        if isinstance(parent, Type):
            self._inherit(
                name, e.unifier.head(type_fields.opened(e, parent, self._type)), syntax.at
            )
            return
        self._field(tree.Binder(syntax.at, name, syntax, "[" if self._is_class else "("), True)
        self.fields[-1] = replace(self.fields[-1], explicit=True, instance=False)
        prop = self.fields[-1].prop
        entry = e.constants.entries.get(prop.definition) if isinstance(prop, Call) else None
        for each in e.constants.declared(entry).fields if entry else ():
            self._expose(each, None, syntax.at)

    def _type(self, name: str) -> Type:
        """A field of a parent that is a type."""
        if self._is_class:
            raise Unreadable("type field", "a class extends a structure with a type as a field")
        for each in self.fields:
            if isinstance(each.var, TypeVar) and each.name == name:
                return each.var
        self._brought.add(len(self.fields))
        return self._scope.add_type(name)

    @property
    def _is_class(self) -> bool:
        return self.e.environment.entry.keyword == "class"

    def _parent(self, type_: Type, at: int) -> tuple[DeclaredType, list[Parameter]]:
        """With the fields of its constructor that are no types."""
        parent = self.e.constants.structure(type_)
        if not parent:
            raise Unreadable("extends", "a structure extends one of the library", at)
        own = parent.members[parent.constructor].parameters
        return parent, [each for each in own if each.var not in inductive(type_)[1] and each.name]

    def _all_names(self, type_: Type, at: int) -> set[str]:
        parent, fields = self._parent(type_, at)
        held = (each.type for each in fields if each.name in parent.parents)
        return set(parent.fields).union(*(self._all_names(each, at) for each in held))

    def _inherit(self, name: str, type_: Type, at: int) -> Term:
        if known := self._seen.get(name):
            if known.type != self.e.unifier.finished(type_, at):
                raise Unreadable("extends", f"two parents are called `{name}`", at)
            return known
        parent, fields = self._parent(type_, at)
        values = inductive(type_)[1]
        whole: Node | None = None
        if self._all_names(type_, at).isdisjoint(self._seen):
            whole = self._scope.add(Parameter(name, None), type_).var
        if not isinstance(whole, Term):
            for each in fields:
                stated = substitute(each.prop or each.type, values)
                if each.name in parent.parents and isinstance(stated, Type):
                    self._inherit(each.name, stated, at)
                elif each.name not in self._seen:
                    var = self._scope.add(replace(each, default=None, optional=False), stated).var
                    self._seen[each.name] = var if isinstance(var, Var) else None
                if each.var and (value := self._seen[each.name]):
                    values[each.var] = value
            args: list[Any] = [values[var] for var in variables(fields)]
            whole = construct(self.e.unifier.finished(type_, at), parent.constructor, *args)
        self._parents[name] = Value.of(at, whole, type_)
        self._expose(name, self._parents[name], at, is_parent=True)
        return whole

    def _expose(self, name: str, value: Value | None, at: int, is_parent: bool = False) -> None:
        """Bring an inherited field into scope, and if it holds a parent, the fields of that."""
        self._seen[name] = value.build() if value else None
        if name not in self.names:
            self.e.bind(name, Local(name, at, value, None if value else Value.of(at, TRUE)))
        if not (value and is_parent):
            return
        parent, fields = self._parent(value.type, at)
        values = inductive(value.type)[1]
        for each in fields:
            inner = None
            if each.var:
                values[each.var] = term = _reduced(project(value.build(), each.var.name))
                inner = Value.of(at, term, substitute(each.type, values))
            if each.instance and each.prop:
                proves = Value.of(at, substitute(each.prop, values))
                self.e.bind("_", Local("_", at, proves=proves, instance=True))
            if each.name not in self._seen:
                self._expose(each.name, inner, at, each.name in parent.parents)

    def declared(self, plain: DeclaredType, tie: Callable[[Any], Any]) -> DeclaredType:
        """Add projections, and the constructor as `{ … }` uses it."""
        e, constructor = self.e, plain.members[self._constructor]
        count = len(constructor.parameters) - len(self.fields)
        implicit, fields = constructor.parameters[:count], constructor.parameters[count:]
        type_, is_class = constructor.result, self._is_class
        itself = Var(unused_name("self", {var.name for var in variables(implicit)}), type_)
        subject = Parameter("self", itself, type_, explicit=not is_class, instance=is_class)
        types = tuple(replace(f, explicit=False) for f in fields if isinstance(f.var, TypeVar))
        values = {v: project(itself, v.name) for v in variables(fields) if isinstance(v, Var)}
        members = {}
        parents = (
            (name, tie(each.build()), tie(each.type)) for name, each in self._parents.items()
        )
        data = ((each.name, each.var, each.type) for each in fields if each.var)
        for name, value, result in (*parents, *data):
            own = (
                _of_projection(plain.constant.parameters, result)
                if is_class
                else (*implicit, *types)
            )
            own, body = (*own, subject), substitute(value, values)
            full_name = join(plain.constant.name, name)
            if isinstance(body, Construct):
                known_as, origin = e.constants.distinct_name(full_name), e.constants.origin
                made = Definition(
                    known_as, as_binders(own), body, origin, "", definitions.location(e)
                )
                body = build.call(made, *variables(own))
            make = partial(_at, body, variables(own))
            members[name] = Constant(full_name, own, substitute(result, values), make)
        required = (replace(each, optional=False, default=None) for each in constructor.parameters)
        members[self._constructor] = replace(constructor, parameters=tuple(required))
        literal = self._literal(constructor, implicit, fields, tie)
        parts = self.names, tuple(self._parents), self._constructor, literal, self._setters
        return DeclaredType(plain.constant, members, *parts)

    def _literal(
        self,
        constructor: Constant,
        implicit: Sequence[Parameter],
        fields: Sequence[Parameter],
        tie: Callable[[Any], Any],
    ) -> Constant:
        """The constructor as `{ … }` uses it: it takes each parent's fields in place of the parent,
        and has their defaults."""
        flat: dict[str, Parameter] = {}
        values: dict[Node, Node] = {}

        def flattened(node: Any) -> Any:
            return _reduced(substitute(node, values)) if values else node

        for each in fields:
            if not (each.var and each.name in self._parents):
                flat[each.name] = each.mapped(flattened)
                continue
            literal, inherited, own = self._parent_literal(flattened(each.type))
            for leaf in inherited:
                if isinstance(leaf.var, Var):
                    own[leaf.var] = fresh(leaf.name, substitute(leaf.var.type, own))
                leaf = replace(leaf, default=None, optional=False)
                flat[leaf.name] = leaf.mapped(partial(substitute, values=own))
            args = (own[var] for var in variables(literal.parameters))
            values[each.var] = literal.make(list(map(self.e.unifier.unaliased, args)))
        defaults = {name: each and flattened(tie(each)) for name, each in self._defaults.items()}
        for name, default in (self._inherited_defaults(flat, flattened) | defaults).items():
            if name in flat:
                flat[name] = replace(flat[name], default=default, optional=True)
        for name in (*defaults, *(each.name for each in fields if each.optional)):
            self._setters[name] = self._setters.get(name, frozenset()) | {constructor.name}
        whole = constructor.make([flattened(var) for var in variables(constructor.parameters)])
        own_parameters = (*implicit, *flat.values())
        make = partial(_assembled, whole, variables(own_parameters))
        return replace(constructor, parameters=own_parameters, make=make)

    def _parent_literal(self, type_: Type) -> tuple[Constant, list[Parameter], dict[Node, Node]]:
        parent, (definition, values) = self._parent(type_, 0)[0], inductive(type_)
        literal = parent.literal or parent.constant
        return literal, [p for p in literal.parameters if p.var not in definition.variables], values

    def _inherited_defaults(
        self, flat: dict[str, Parameter], flattened: Callable[[Any], Any]
    ) -> dict[str, Term | None]:
        """A default that overrides the others wins. If none does, it is left unknown."""
        found: dict[str, Term | None] = {}
        for parent in self._parents.values():
            type_ = flattened(parent.build().type)
            _, inherited, values = self._parent_literal(type_)
            values |= {p.var: var for p in inherited if p.var and (var := flat[p.name].var)}
            setters = self._parent(type_, parent.at)[0].defaults
            for each in (each for each in inherited if each.optional):
                new, old = setters[each.name], self._setters.get(each.name, frozenset())
                if not new <= old:
                    default = each.default and substitute(each.default, values)
                    found[each.name] = default if old <= new else None
                self._setters[each.name] = new | old
        return found


def _of_projection(parameters: Sequence[Parameter], result: Type) -> tuple[Parameter, ...]:
    """The parameters of a class's projection. One stays explicit if the result type does not
    determine it, as in `Cost.n Bool`."""
    told = result.free.union(*(each.type.free for each in parameters if each.explicit))
    told = told.union(variables([each for each in parameters if each.is_output]))
    return tuple(
        replace(each, explicit=each.explicit and each.var not in told, instance=False)
        for each in parameters
        if each.var
    )


def _at(body: Node, over: Sequence[Node], args: Sequence[Node]) -> Node:
    return substitute(body, dict(zip(over, args, strict=True)))


def _assembled(body: Node, over: Sequence[Node], args: Sequence[Node]) -> Node:
    """Substitutes the arguments in a constructor term, and η-reduces `⟨p.x, p.y⟩` to `p`."""
    values = dict(zip(over, args, strict=True))

    def visit(node: Any) -> Any:
        if not isinstance(node, Construct):
            return substitute(node, values)
        parts, type_ = tuple(map(visit, node.args)), substitute(node.type, values)
        source = parts[0].subject if parts and isinstance(parts[0], Project) else None
        if source and source.type == type_:
            fields = inductive(type_)[0].constructors[0].fields
            if parts == tuple(project(source, var.name) for var in fields):
                return source
        return construct(type_, node.constructor, *parts)

    return cast(Node, visit(body))


def _reduced(node: Any) -> Any:
    """With each field of a value that is written out in place of its projection."""
    node = map_parts(node, _reduced)
    if isinstance(node, Project) and isinstance(node.subject, Construct):
        return field_of(node.subject, node.field)
    return node
