"""Values written out: tuples, sets, lists, vectors, `⟨…⟩` and `{ field := … }`."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from checker.lean.elaborate import library, matrices, records
from checker.lean.elaborate.calls import call_library
from checker.lean.elaborate.instances.operations import choose
from checker.lean.elaborate.values import SORT, Meaning, Value
from checker.lean.syntax import tree
from checker.logic import build
from checker.logic.binding import bind, fin, fresh
from checker.logic.data import construct, match
from checker.logic.terms import Binding, Op, Str, Term
from checker.logic.types import NAT, Fun, Type

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator


def sequence(e: Elaborator, syntax: tree.Sequence, expected: Type | None) -> Meaning:
    at, items = syntax.at, syntax.items
    if syntax.opener == "⟨":
        return records.anonymous(e, syntax, expected)
    if syntax.opener == "(":
        if not items:
            return call_library(e, at, "Unit.unit")
        rest = items[1] if len(items) == 2 else tree.Sequence(at, "(", items[1:])
        return call_library(e, at, "Prod.mk", items[0], rest, expected=expected)
    result: tree.Syntax
    if syntax.opener == "{":
        # `{}` is a structure with no field given, or `∅`. Lean rejects it where it may be both.
        if not items and e.unifier.is_unknown(expected):
            target = e.value_type(expected)
            run = partial(sequence, e, syntax, target)
            return e.when(at, lambda: not e.unifier.is_unknown(target), run, target)
        if expected and (record := _as_record(e, syntax, expected)):
            return records.record(e, record, expected)
        result = tree.Operator(at, "singleton" if items else "∅", items[-1:])
        for item in reversed(items[:-1]):
            result = tree.Operator(at, "insert", (item, result))
        return e.meaning(result, expected)
    if syntax.opener == "![":
        return _vector(e, syntax, expected and matrices.unfolded(e, expected))
    if syntax.opener in ("!![", "!₂["):
        return matrices.literal(e, syntax, expected)
    if syntax.opener == "#[":
        return e.meaning(tree.call(at, "List.toArray", tree.Sequence(at, "[", items)), expected)
    return _list(e, syntax, expected)


def _as_record(e: Elaborator, syntax: tree.Sequence, expected: Type) -> tree.Record | None:
    """`{x, y}` is `{ x := x, y := y }` where those are fields, of a type that is no collection."""
    structure = e.constants.structure(e.unifier.head(expected))
    fields = tuple((each.text, each) for each in syntax.items if isinstance(each, tree.Name))
    if not structure or sum(name in structure.leaves for name, _ in fields) < len(syntax.items):
        return None
    if choose(
        e, syntax.at, "Singleton" if fields else "EmptyCollection", [e.unifier.resolve(expected)]
    ):
        return None
    return tree.Record(syntax.at, fields)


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
