"""The operators of lists, arrays and strings, `++` and indexing, and those on bits."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from checker.lean.elaborate import library
from checker.lean.elaborate.calls import call, call_library
from checker.lean.elaborate.coercions import coerce
from checker.lean.elaborate.instances.operations import choose, method, operation
from checker.lean.elaborate.instances.reliance import may_change_meaning
from checker.lean.elaborate.monads import applied, seen
from checker.lean.elaborate.values import SORT, Combined, Meaning, Value
from checker.lean.errors import Doubt, Unreadable, mismatch, type_as_value
from checker.lean.syntax import tree
from checker.logic.terms import Term
from checker.logic.types import NAT, Fin, Type, type_name

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

_INDEXED = ("List", "Array")
_AS_ARRAYS = ("Vector", "Subarray")
_BITWISE = {
    "&&&": "Nat.land",
    "|||": "Nat.lor",
    "^^^": "Nat.xor",
    "<<<": "Nat.shiftLeft",
    ">>>": "Nat.shiftRight",
}


def _append(e: Elaborator, syntax: tree.Operator, expected: Type | None) -> Value:
    """As in arithmetic, the sides are elaborated alone, and only then meet the expected type."""
    at, start = syntax.at, len(e.postponed)
    left, right = (e.value(each) for each in syntax.operands)
    e.resume(start)
    if [type_name(e.unifier.head(each.type)) for each in (left, right)] == ["Array", "List"]:
        e.reliance.add({"Append"}, [left.type, right.type])
        right = call_library(e, at, "List.toArray", right)
    if not e.unifier.unify(right.type, type_ := left.type):
        sides = " and ".join(str(e.unifier.resolve(each.type)) for each in (left, right))
        raise mismatch(f"`++` is applied to terms in {sides}", at)
    if expected and expected is not SORT:
        e.unifier.unify(type_, expected)

    def usual() -> Term:
        whole = e.unifier.finished(type_, at)
        if (name := type_name(whole)) not in (*_INDEXED, "String"):
            raise Unreadable("operation on this type", f"no `++` is known for {whole}", at)
        return applied(e, at, f"{name}.append", whole, left.build(), right.build())

    return Combined(at, type_, operation(e, at, "Append", [left, right], type_, usual).build, "++")


def _on_bits(e: Elaborator, syntax: tree.Operator, expected: Type | None) -> Value:
    """`&&&`, `<<<` and the like. They are read only on ℕ, but that must not force an operand into
    ℕ, where Lean may infer another type."""
    at, symbol, start = syntax.at, syntax.symbol, len(e.postponed)
    left, right = (e.value(each) for each in syntax.operands)
    e.resume(start)
    if symbol not in ("<<<", ">>>"):
        e.unifier.unify(left.type, right.type)
        e.unifier.unify(left.type, e.value_type(expected))
    elif not e.printed and any(e.unifier.is_unknown(each.type) for each in (left, right)):
        e.apply_defaults()  # as for an index
    e.reliance.add({"another"}, [left.type])

    def make() -> Term:
        if any(seen(e, each.type) != NAT for each in (left, right)):
            raise Unreadable("operation on this type", f"`{symbol}` is read only on ℕ", at)
        return applied(e, at, _BITWISE[symbol], NAT, left.build(), right.build())

    return Combined(at, left.type, make, symbol)


def _index(e: Elaborator, syntax: tree.Operator, expected: Type | None) -> Meaning:
    """`xs[i]` with its proof, `xs[i]?` and `xs[i]!`.

    The type of an element comes from an instance. If Lean cannot find that yet, as when the index
    is a numeral, it gives every numeral so far its default type. So after `let s := 0` and
    `let y := xs[0]!`, `s` is in ℕ whatever follows.
    """
    at, symbol, (collection, position, *proof) = syntax.at, syntax.symbol, syntax.operands
    # A page hides the type of a numeral, but 0 is the same index in `Fin n` as in ℕ.
    is_first = e.printed and isinstance(position, tree.Number) and not position.value
    items, index = e.value(collection), e.value(position, NAT if is_first else None)

    def ready() -> bool:
        return not any(e.unifier.is_unknown(each.type) for each in (items, index))

    def kind() -> str:
        name = type_name(seen(e, items.type))
        return name if name in (*_INDEXED, *_AS_ARRAYS) else ""

    def run() -> Value:
        name, by = kind(), seen(e, index.type)
        if not name:
            return _by_instance(e, syntax, items, index)
        if by != NAT and not isinstance(by, Fin):
            raise Unreadable("GetElem", f"no index in {by} is known", at)
        e.reliance.add({"GetElem"}, [items.type, index.type, NAT])
        number, whole = coerce(e, index, NAT), items
        if name in _AS_ARRAYS:
            name, whole = "Array", call_library(e, at, f"{name}.toArray", items)
        return call_library(e, at, f"{name}.get{symbol[2:]}Internal", whole, number, *proof)

    if symbol != "[]?" and not ready():
        e.apply_defaults()
    element: Type = e.unifier.new_type()
    if not e.unifier.is_unknown(items.type) and kind():
        element = library.element(e.unifier.head(items.type))
    result = library.named(at, "Option", element) if symbol == "[]?" else element
    return e.when(at, ready, run, result)


def _by_instance(e: Elaborator, syntax: tree.Operator, items: Value, index: Value) -> Value:
    """A project's `GetElem` is read as its `xs[i]?`. One for ℕ serves for `Fin n` too."""
    at, collection = syntax.at, e.unifier.resolve(items.type)
    types = [collection, e.unifier.resolve(index.type), NAT]
    for each in e.reliance.instances_for("GetElem"):  # a `GetElem?` gives all three its own way
        if each.class_ != "GetElem" and e.reliance.applies(each, "GetElem", types):
            raise may_change_meaning(each)
    own = choose(e, at, "GetElem", types[:2])
    if isinstance(seen(e, index.type), Fin) and (by := choose(e, at, "GetElem", [collection, NAT])):
        if own:  # Lean may take the one for `xs[i]` and the other for `xs[i]?`
            raise Doubt("several instances", f"{collection} is indexed by ℕ and by `Fin`", at)
        own, index = by, coerce(e, index, NAT)
    if not own:
        raise Unreadable("GetElem", f"no indexing is known for {collection}", at)
    constant = method(e, own)
    found = call(e, at, constant, [items, index], own.named_arguments(at, constant))
    if not isinstance(found, Value):
        raise type_as_value(at)
    if syntax.symbol == "[]":
        return call_library(e, at, "Option.get", found, tree.Hole(at))
    return found if syntax.symbol == "[]?" else call_library(e, at, "Option.get!", found)


def _index_or_mean(e: Elaborator, syntax: tree.Operator, expected: Type | None) -> Meaning:
    """Where `μ[X]` is an expectation, the type before the bracket tells the two apart."""
    index, mean = syntax.operands
    subject = next(tree.children(index))

    def is_indexed() -> None:
        if type_name(e.unifier.head(e.value(subject).type)) not in (*_INDEXED, *_AS_ARRAYS):
            raise Unreadable("no index")

    return e.meaning(mean if e.failure_of(is_indexed) else index, expected)


FORMS: dict[str, Callable[[Elaborator, tree.Operator, Type | None], Meaning]] = {
    "++": _append,
    **dict.fromkeys(_BITWISE, _on_bits),
    **dict.fromkeys(("[]", "[]?", "[]!"), _index),
    "μ[]": _index_or_mean,
}
