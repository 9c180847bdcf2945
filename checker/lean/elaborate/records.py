"""Values of types that have one constructor: `⟨…⟩` and `{ field := … }`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from checker.lean.elaborate import application, library, unread
from checker.lean.elaborate.calls import Argument, call
from checker.lean.elaborate.values import Constant, DeclaredType, Meaning, Value
from checker.lean.errors import Unreadable
from checker.lean.project import prelude
from checker.lean.syntax import tree
from checker.lean.syntax.tokens import unescaped
from checker.logic.binding import fresh
from checker.logic.terms import Var
from checker.logic.types import Type, type_name

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator


def _once_typed(
    e: Elaborator, at: int, expected: Type | None, run: Callable[[Type], Meaning]
) -> Meaning:
    target = e.value_type(expected)
    return e.when(
        at, lambda: not e.unifier.is_unknown(target), lambda: run(e.unifier.head(target)), target
    )


def _constructor(e: Elaborator, at: int, type_: Type) -> Constant:
    own, name = list(e.constants.constructors(type_).values()), f"{type_name(type_)}.mk"
    found = own[0] if len(own) == 1 else library.find(name)
    is_ours = found and found is library.find(name) and prelude.visibility(name) == "private"
    if found and (prelude.owns(e.environment.module) or not is_ours):
        return found
    raise library.unknown(name, at)


def anonymous(e: Elaborator, syntax: tree.Sequence, expected: Type | None) -> Meaning:
    """`⟨a, b, c⟩`. Items beyond the last field are nested in it, as in `⟨a, ⟨b, c⟩⟩`."""
    at = syntax.at

    def run(type_: Type) -> Meaning:
        constructor = _constructor(e, at, type_)
        count, items = sum(each.explicit for each in constructor.parameters), syntax.items
        if len(items) < count or (items and not count):
            raise Unreadable("⟨…⟩", f"`{constructor.name}` takes {count} arguments", at)
        if len(items) > count:
            items = (*items[: count - 1], tree.Sequence(at, "⟨", items[count - 1 :]))
        return call(e, at, constructor, items, expected=type_)

    return _once_typed(e, at, expected, run)


def record(e: Elaborator, syntax: tree.Record, expected: Type | None) -> Meaning:
    """`{ s with x := 1 }`. As in Lean it waits for the expected type, and failing that takes the
    type of its first source."""
    at, target = syntax.at, e.value_type(expected)
    if not syntax.source:
        return _record(e, syntax, expected)
    sources = [e.value(each) for each in (syntax.source, *syntax.others)]
    first, *others = (tree.embedded(at, each) for each in sources)

    def run() -> Meaning:
        type_ = sources[0].type if e.unifier.is_unknown(target) else target
        return _record(e, tree.Record(at, syntax.fields, first, tuple(others)), type_)

    def ready() -> bool:
        return not any(map(e.unifier.is_unknown, (target, *(each.type for each in sources))))

    return e.when(at, ready, run, target, forcible=True)


def _record(e: Elaborator, syntax: tree.Record, expected: Type | None) -> Meaning:
    at, source = syntax.at, syntax.source

    def run(type_: Type) -> Meaning:
        structure = e.constants.structure(type_)
        if structure and structure.literal:
            given = _given(e, syntax, type_, structure, structure.literal)
            return call(e, at, structure.literal, (), given, type_)
        constructor, names = _constructor(e, at, type_), library.FIELDS.get(type_name(type_))
        if not names or source:
            raise Unreadable(f"{constructor.name} by fields", at=at)
        fields = dict(syntax.fields)
        arguments = [fields.get(name, tree.Hole(at)) for name in names]
        return call(e, at, constructor, arguments, expected=type_)

    return _once_typed(e, at, expected, run)


def _given(
    e: Elaborator, syntax: tree.Record, type_: Type, structure: DeclaredType, literal: Constant
) -> dict[str, Argument]:
    """The argument for each field: as written, or else from a parent that is written, as in
    `toPoint := p`, or else from a source. A field that is left out takes its default."""
    at, written, parents = syntax.at, _written(syntax), _ancestors(e, structure)
    fields = structure.leaves
    sources: list[tuple[Value, set[str]]] = []
    for name in [name for name in written if name in parents]:
        whole = e.check(written.pop(name), _parent_type(e, at, type_, name))
        sources.append((whole, set(parents[name].leaves)))
    for source in map(e.value, (syntax.source, *syntax.others) if syntax.source else ()):
        sources.append((source, _fields_of(e, at, source.type)))
    given: dict[str, Argument] = {}
    for parameter in literal.parameters:
        name = parameter.name
        if name not in fields:
            continue
        owner = next((each for each, names in sources if name in names), None)
        if name in written:
            value = written.pop(name)
            given[name] = _or_unread(e, value) if isinstance(parameter.var, Var) else value
        elif not parameter.var:
            given[name] = tree.Hole(at)
        elif owner and "." not in name:
            given[name] = application.field_of(e, at, owner, name)
        elif parameter.explicit and not parameter.optional:
            raise Unreadable("missing field", f"the field `{name}` has no value", at)
    if written and all(each.var for each in literal.parameters):  # else they may be of a parent
        raise Unreadable("unknown field", f"`{literal.name}` has no field `{min(written)}`", at)
    return given


def _or_unread(e: Elaborator, syntax: tree.Syntax) -> tree.Syntax:
    """A value that cannot be read costs only its own field."""

    def elaborate(expected: Type | None) -> Meaning:
        return unread.check_or_unread(e, syntax, e.value_type(expected))

    is_plain = isinstance(syntax, tree.Hole | tree.Embedded)
    return syntax if is_plain else tree.Embedded(syntax.at, elaborate, (syntax,))


def _parent_type(e: Elaborator, at: int, type_: Type, name: str) -> Type:
    some = Value.of(at, fresh("self", e.unifier.unaliased(type_)), type_)  # type: ignore[arg-type]
    return application.project(e, at, some, name).type


def _written(syntax: tree.Record) -> dict[str, tree.Syntax]:
    """`{ s with a.b := x }` is `{ s with a := { s.a with b := x } }`."""
    found: dict[str, tree.Syntax] = {}
    nested: dict[str, list[tuple[str, tree.Syntax]]] = {}
    for path, value in syntax.fields:
        name, _, rest = unescaped(path).partition(".")
        if rest:
            nested.setdefault(name, []).append((rest, value))
        else:
            found[name] = value
    for name, fields in nested.items():
        source = syntax.source and tree.Field(syntax.at, syntax.source, name)
        found[name] = tree.Record(syntax.at, tuple(fields), source)
    return found


def _ancestors(e: Elaborator, structure: DeclaredType) -> dict[str, DeclaredType]:
    found: dict[str, DeclaredType] = {}
    for name in structure.parents:
        if parent := e.constants.structure(structure.members[name].result):
            found |= {name: parent} | _ancestors(e, parent)
    return found


def _fields_of(e: Elaborator, at: int, type_: Type) -> set[str]:
    """What `{ source with … }` may copy: fields, inherited ones too, and no other member."""
    type_ = e.unifier.head(type_)
    if structure := e.constants.structure(type_):
        return set(structure.leaves)
    if type_name(type_) not in library.FIELDS:
        raise Unreadable("with", f"the fields of {type_} are not known", at)
    return set(library.FIELDS[type_name(type_)])
