"""`let` and `have`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from checker.lean.elaborate import binders, proofs
from checker.lean.elaborate.coercions import coerce
from checker.lean.elaborate.functions import has_no_simple_type
from checker.lean.elaborate.patterns import is_small
from checker.lean.elaborate.values import Local, Meaning, Value
from checker.lean.errors import type_as_value
from checker.lean.syntax import tree
from checker.logic import data
from checker.logic.binding import fresh, map_parts, walk
from checker.logic.node import Node
from checker.logic.terms import TRUE, Apply, Bind, Call, Op, Prim, Term
from checker.logic.types import Type

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

_LARGEST_REPEATED = 24


def elaborate(e: Elaborator, syntax: tree.Let, expected: Type | None) -> Meaning:
    """While the body is read, the value stands in for the name, as Lean sees through it."""
    at, binder = syntax.at, syntax.binder
    if binder.pattern:
        subject = tree.Ascription(at, syntax.value, binder.type) if binder.type else syntax.value
        return e.meaning(binders.destructuring(binder, subject, syntax.body), expected)
    if e.local_functions.owner and (function := _local_function(e, syntax)):
        return e.meaning(tree.LocalFunctions(at, (function,), syntax.body, False), expected)
    type_ = _stated(e, syntax)
    with e.scope():
        if isinstance(type_, Value):
            if not e.failure_of(type_.build):
                binders.no_data(type_)
            e.header.use_proof(syntax.value)
            e.bind(binder.name, Local(binder.name, binder.at, proves=type_))
            return e.meaning(syntax.body, expected)
        meaning = e.meaning(syntax.value, type_)
        if isinstance(meaning, Type) and not binder.type:
            e.bind(binder.name, Local(binder.name, binder.at, meaning))
            return e.meaning(syntax.body, expected)
        if isinstance(meaning, Type):
            raise type_as_value(at)
        value = coerce(e, meaning, type_)
        e.bind(binder.name, Local(binder.name, binder.at, Value(value.at, type_, value.build)))
        body = e.meaning(syntax.body, expected)
    if isinstance(body, Type):
        return body

    def make() -> Term:
        bound, result = value.build(), body.build()
        names = (each.text for each in tree.descendants(syntax.body) if isinstance(each, tree.Name))
        uses = sum(each.partition(".")[0] == binder.name for each in names)
        if not uses:  # it leaves no trace in the term, and Lean still wants its instances
            e.header.in_proofs |= bound.free
        is_repeated = uses > 1 or (uses and not e.header.is_open)  # perhaps under a `fun`
        return _shared(binder.name, bound, result) if is_repeated and _is_costly(bound) else result

    return Value(body.at, body.type, make)


def _stated(e: Elaborator, syntax: tree.Let) -> Meaning:
    """The type of a `let`, or the proposition of a `have`. The proof is erased, so what is plainly
    a proposition need not be readable."""
    stated, proved = syntax.binder.type, Value.of(syntax.at, TRUE)
    if stated is None:
        return proved if proofs.is_proof(e, syntax.value) else e.unifier.new_type()
    if tree.is_proposition(stated) and e.failure_of(lambda: e.sort(stated)):
        e.header.use_proof(stated)
        return proved
    return e.sort(stated)


def _local_function(e: Elaborator, syntax: tree.Let) -> tree.LocalFunction | None:
    """The `let` as a local function, if it takes a proof or an implicit argument, which our
    function values cannot. Otherwise None."""
    name, stated, value = syntax.binder.name, syntax.binder.type, syntax.value
    if stated:
        is_needed = has_no_simple_type(e, stated) and not tree.is_proposition(stated)
        is_needed = is_needed and not proofs.is_proof(e, value)
        return tree.LocalFunction(syntax.at, name, (), stated, value) if is_needed else None
    found = []
    while isinstance(value, tree.Binding) and value.symbol == "fun" and not value.binder.pattern:
        found.append(value.binder)
        value = value.body
    if any(each.bracket != "(" or (each.type and tree.is_proposition(each.type)) for each in found):
        return tree.LocalFunction(syntax.at, name, tuple(found), None, value)
    return None


def _is_costly(term: Term) -> bool:
    if is_small(term):
        return False
    return term.size > _LARGEST_REPEATED or any(
        isinstance(node, Call | Apply | Bind) or (isinstance(node, Prim) and node.op is Op.MATCH)
        for node in walk(term)
    )


def _shared(name: str, value: Term, body: Term) -> Term:
    """The body with the value bound by a `let`, so that it is computed once. It stays substituted
    if a type in the body may mention it."""
    types = {node.type for node in walk(body) if isinstance(node, Term) and node.type.size > 1}
    inside = {node for node in walk(*types) if isinstance(node, Term)}
    if value in inside or not inside.isdisjoint(value.free):
        return body
    var = fresh(binders.display_name(name), value.type)
    done: dict[Node, Node] = {value: var}

    def visit(node: Any) -> Any:
        if isinstance(node, Prim) and node.op is Op.ALTERNATIVE:
            return Prim(node.op, (node.args[0], visit(node.args[1])), node.type)
        if node not in done:
            is_inside = node.size > value.size and value.free <= node.free
            done[node] = map_parts(node, visit) if is_inside else node
        return done[node]

    shared: Term = visit(body)
    return data.let(var, value, shared) if var in shared.free else body
