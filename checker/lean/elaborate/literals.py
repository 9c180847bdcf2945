"""Values written out: tuples, sets, lists, vectors, `⟨…⟩` and `{ field := … }`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from checker.lean.elaborate import library
from checker.lean.elaborate.calls import Argument, call, call_library
from checker.lean.elaborate.instances.operations import choose
from checker.lean.elaborate.values import SORT, Constant, Meaning, Value
from checker.lean.errors import Unreadable
from checker.lean.syntax import tree
from checker.logic import build
from checker.logic.binding import bind, fin, fresh
from checker.logic.data import construct, match
from checker.logic.terms import Binding, Op, Str, Term
from checker.logic.types import NAT, Fun, Type, type_name

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator


def sequence(e: Elaborator, syntax: tree.Sequence, expected: Type | None) -> Meaning:
    at, items = syntax.at, syntax.items
    if syntax.opener == "⟨":
        return _with_constructor(e, at, expected, lambda mk, _: _anonymous(mk, syntax))
    if syntax.opener == "(":
        if not items:
            return call_library(e, at, "Unit.unit")
        rest = items[1] if len(items) == 2 else tree.Sequence(at, "(", items[1:])
        return call_library(e, at, "Prod.mk", items[0], rest, expected=expected)
    result: tree.Syntax
    if syntax.opener == "{":
        # `{}` is a structure with no field given, or `∅`. Lean rejects it where it may be both.
        is_record = not items and expected and e.constants.structure(e.unifier.head(expected))
        if (
            expected
            and is_record
            and not choose(e, at, "EmptyCollection", [e.unifier.resolve(expected)])
        ):
            return record(e, tree.Record(at, ()), expected)
        result = tree.Operator(at, "singleton" if items else "∅", items[-1:])
        for item in reversed(items[:-1]):
            result = tree.Operator(at, "insert", (item, result))
        return e.meaning(result, expected)
    if syntax.opener == "![":
        return _vector(e, syntax, expected)
    if syntax.opener == "#[":
        return e.meaning(tree.call(at, "List.toArray", tree.Sequence(at, "[", items)), expected)
    return _list(e, syntax, expected)


def text(syntax: tree.Text) -> Value:
    type_ = library.named(syntax.at, "Char" if syntax.is_char else "String")
    return Value.of(syntax.at, Str(syntax.value, type_))


def _list(e: Elaborator, syntax: tree.Sequence, expected: Type | None) -> Value:
    """As nested uses of `List.cons` would be read, but in a loop: a table may be very long."""
    at, element = syntax.at, e.unifier.new_type()
    type_ = library.named(at, "List", element)
    if expected and expected is not SORT:
        e.unifier.unify(type_, expected)
    values = [e.check(item, e.unifier.resolve(element)) for item in syntax.items]

    def make() -> Term:
        finished = e.unifier.finished(type_, at)
        result = construct(finished, "nil")
        for item in reversed([value.build() for value in values]):
            result = construct(finished, "cons", item, result)
        return result

    return Value(at, type_, make)


def _vector(e: Elaborator, syntax: tree.Sequence, expected: Type | None) -> Value:
    at = syntax.at
    indices, entry = fin(build.numeral(len(syntax.items), NAT)), e.unifier.new_type()
    if expected:
        e.unifier.unify(Fun(indices, entry), expected)
    values = [e.check(item, entry) for item in syntax.items]

    def make() -> Term:
        if not values:  # a match with no alternative
            index = fresh("i", indices)
            return bind(Binding.LAMBDA, index, match(index, (), e.unifier.finished(entry, at)))
        index, result = fresh("i", indices), values[-1].build()
        for number in reversed(range(len(values) - 1)):
            here = build.prim(Op.EQ, index, build.numeral(number, indices))
            result = build.prim(Op.ITE, here, values[number].build(), result)
        return bind(Binding.LAMBDA, index, result)

    return Value(at, Fun(indices, entry), make)


Arguments = tuple[list[Argument], dict[str, Argument]]


def _with_constructor(
    e: Elaborator, at: int, expected: Type | None, arguments: Callable[[Constant, Type], Arguments]
) -> Meaning:
    target = e.value_type(expected)

    def run() -> Meaning:
        type_ = e.unifier.head(target)
        name = f"{type_name(type_)}.mk"
        structure = e.constants.structure(type_)
        constructor = structure.literal if structure else library.find(name)
        if not constructor:
            raise library.unknown(name, at)
        return call(e, at, constructor, *arguments(constructor, type_), expected=type_)

    return e.when(at, lambda: not e.unifier.is_unknown(target), run, target)


def _anonymous(constructor: Constant, syntax: tree.Sequence) -> Arguments:
    """Items beyond the last field go into that field."""
    count, items = sum(each.explicit for each in constructor.parameters), syntax.items
    if len(items) < count or (items and not count):
        raise Unreadable("⟨…⟩", f"`{constructor.name}` takes {count} arguments", syntax.at)
    if len(items) > count:
        items = (*items[: count - 1], tree.Sequence(syntax.at, "⟨", items[count - 1 :]))
    return list(items), {}


def record(e: Elaborator, syntax: tree.Record, expected: Type | None) -> Meaning:
    at, source = syntax.at, syntax.source
    if source and e.unifier.is_unknown(expected):
        expected = e.value(source).type

    def arguments(constructor: Constant, type_: Type) -> Arguments:
        structure = e.constants.structure(type_)
        given: dict[str, Argument] = dict(syntax.fields)
        if not structure:
            names = library.FIELDS.get(type_name(type_))
            if not names or source:
                raise Unreadable(f"{constructor.name} by fields", at=at)
            return [given.get(name, tree.Hole(at)) for name in names], {}
        inherited = tuple(field for field in syntax.fields if field[0] not in structure.fields)
        copied = _fields_of(e, at, e.value(source).type) if source else set()
        for parameter in constructor.parameters:
            name = parameter.name
            if name in given or name not in structure.fields:
                continue
            if (name,) == structure.parents and (inherited or (source and name not in copied)):
                given = {key: given[key] for key in given if key in structure.fields}
                given[name] = tree.Record(at, inherited, source)
            elif source and name in copied:
                given[name] = tree.Field(at, source, name) if parameter.var else tree.Hole(at)
            elif not parameter.explicit and name not in structure.parents:
                continue
            elif not parameter.var:
                given[name] = tree.Hole(at)
            elif not parameter.optional:
                raise Unreadable("missing field", f"the field `{name}` has no value", at)
        return [], given

    return _with_constructor(e, at, expected, arguments)


def _fields_of(e: Elaborator, at: int, type_: Type) -> set[str]:
    """What `{ source with … }` may copy: fields, inherited ones too, and no other member."""
    type_ = e.unifier.head(type_)
    if not (structure := e.constants.structure(type_)):
        if type_name(type_) not in library.FIELDS:
            raise Unreadable("with", f"the fields of {type_} are not known", at)
        return set(library.FIELDS[type_name(type_)])
    parents = (
        structure.members[name].result for name in structure.parents if name in structure.members
    )
    return set(structure.fields).union(*(_fields_of(e, at, each) for each in parents))
