"""Binding and substitution.

A bound variable's level is one more than that of any binder beneath it. Terms that differ only
in the names of bound variables are therefore equal, and nothing ever needs shifting.
"""

import typing
from collections.abc import Callable, Iterator, Mapping
from itertools import count
from typing import Any, cast

from checker.logic.errors import IllTyped, Unhandled
from checker.logic.node import Node
from checker.logic.offsets import offset, plus
from checker.logic.terms import (
    TRUE,
    Apply,
    Bind,
    Binding,
    Call,
    Construct,
    Lit,
    Op,
    Prim,
    Project,
    Str,
    Term,
    Unread,
    Var,
)
from checker.logic.types import NAT, PROP, Fin, Fun, Named, Number, Prod, Proposition, Type, TypeVar

N = typing.TypeVar("N", bound=Node)

_fresh_levels = count(-1, -1)


def fresh(name: str, type_: Type) -> Var:
    """A variable that occurs in no term so far. Later ones have lower levels."""
    return Var(name, type_, next(_fresh_levels))


def bind(kind: Binding, var: Var, body: Term, guard: Term = TRUE) -> Bind:
    """Bind the occurrences of `var` in `body` and `guard`."""
    if guard.type != PROP:
        raise IllTyped(f"the condition of {kind} must be a proposition, but it is in {guard.type}")
    if kind in (Binding.FORALL, Binding.EXISTS) and body.type != PROP:
        raise IllTyped(f"the body of {kind} must be a proposition, but {body} is in {body.type}")
    if var in body.type.free:
        raise IllTyped(f"the type {body.type} of a body may not depend on its variable {var.name}")
    level = max(body.height, guard.height, var.height) + 1
    taken = {other.level for other in body.free | guard.free if type(other) is Var and other != var}
    while level in taken:
        level += 1
    bound = Var(var.name, var.type, level)
    if bound != var:
        rename = _renaming(var, bound)
        body, guard = rename(body), rename(guard)
    type_ = Fun(var.type, body.type) if kind is Binding.LAMBDA else body.type
    return Bind(kind, bound, body, guard, type_)


def opened(binder: Bind) -> tuple[Var, Term, Term]:
    """A fresh variable, with the binder's body and guard at that variable."""
    var = fresh(binder.var.name, binder.var.type)
    rename = _renaming(binder.var, var)
    return var, rename(binder.body), rename(binder.guard)


def substitute(node: N, values: Mapping[Any, Node]) -> N:
    """Replace free variables and type variables, all at once and without capture."""
    if not node.free or not values:
        return node
    return cast(N, values[node] if node in values else _Replacing(values, map_parts).visit(node))


class _Replacing:
    """A memoised substitution. A recursive closure would be a reference cycle, and slow to free."""

    __slots__ = ("_done", "_rebuilt", "_replaced")

    def __init__(self, values: Mapping[Any, Node], rebuilt: Callable[[Node, Any], Node]) -> None:
        self._replaced, self._done, self._rebuilt = frozenset(values), dict(values), rebuilt

    def visit(self, node: Node) -> Node:
        if self._replaced.isdisjoint(node.free):
            return node
        if (done := self._done.get(node)) is None:
            done = self._done[node] = self._rebuilt(node, self.visit)
        return done


def map_parts(node: N, change: Callable[[Any], Any]) -> N:
    """Rebuild a node from its changed parts, types included. A binder is opened first."""
    if isinstance(node, Bind):
        var, body, guard = opened(node)
        changed = Var(var.name, change(var.type), var.level)
        return cast(N, bind(node.kind, changed, change(body), change(guard)))
    return cast(N, _rebuilt(node, change))


def parts(node: Node) -> tuple[Node, ...]:
    """The immediate parts of a node, types included. A binder is not opened."""
    match node:
        case Prim() | Construct():
            return (*node.args, node.type)
        case Project():
            return (node.subject,)
        case Apply():
            return node.function, node.argument
        case Call() | Named():
            return node.args
        case Bind():
            return node.var.type, node.guard, node.body
        case Var() | Lit() | Str() | Unread():
            return (node.type,)
        case Fin():
            return (node.bound,)
        case Fun():
            return node.domain, node.codomain
        case Prod():
            return node.left, node.right
        case Number() | Proposition() | TypeVar():
            return ()
    raise Unhandled(node)


def walk(*roots: Node) -> Iterator[Node]:
    """Each distinct node under the roots, once, from left to right."""
    seen: set[Node] = set()
    stack = list(reversed(roots))
    while stack:
        node = stack.pop()
        if node not in seen:
            seen.add(node)
            yield node
            stack.extend(reversed(parts(node)))


def in_type(node: Any) -> Any:
    """Simplify a term that is an argument of a type, so that equal types compare as equal.

    Types are compared by structure, where Lean would compute. So `Fin (2 + 1)` is stored as `Fin
    3`, and so is `Fin c.size` after `def c : Grid := { size := 3, … }`.
    """
    if not isinstance(node, Term):
        return node
    match node:
        case Prim(Op.ADD, (left, Lit(int(step))), type_) if type_ == NAT:
            base, start = offset(in_type(left))
            return plus(base, start + step)
        case Project(field, subject):
            if isinstance(whole := unfolded(subject), Construct):
                return in_type(field_of(whole, field))
            return Project(field, in_type(subject), node.type)
        case Call(definition, (_, Term() as rest)) if definition.name == "List.length":
            length = 0
            while isinstance(rest := unfolded(rest), Construct):
                if not rest.args:
                    return Lit(length, NAT)
                length, rest = length + 1, rest.args[1]
        case Construct():
            return Construct(node.constructor, tuple(map(in_type, node.args)), node.type)
    return node


def unfolded(term: Term) -> Term:
    """Unfold non-recursive definitions and known fields at the head of a term, until none is
    left."""
    while True:
        term = term if isinstance(term, Construct) else in_type(term)
        if not isinstance(term, Call) or term.definition.cycle:
            return term
        term = substitute(term.definition.body, term.definition.at(term.args))


def field_of(value: Construct, name: str) -> Term:
    definition = cast(Any, value.type).definition
    names = [var.name for var in definition.constructor(value.constructor).fields]
    return value.args[names.index(name)]


def fin(bound: Term) -> Fin:
    if bound.type != NAT:
        raise IllTyped(f"the size of Fin must be in ℕ, but {bound} is in {bound.type}")
    return Fin(in_type(bound))


def _renaming(old: Var, new: Var) -> Callable[[Any], Any]:
    """A function that replaces `old` with `new`, which no binder may capture. It keeps all
    levels."""
    return _Replacing({old: new}, _rebuilt).visit


def _rebuilt(node: Node, change: Callable[[Any], Any]) -> Node:
    match node:
        case Prim():
            return Prim(node.op, tuple(map(change, node.args)), change(node.type))
        case Named():
            return Named(node.definition, tuple([in_type(change(arg)) for arg in node.args]))
        case Apply():
            return Apply(change(node.function), change(node.argument), change(node.type))
        case Var():
            return Var(node.name, change(node.type), node.level)
        case Call():
            return Call(node.definition, tuple(map(change, node.args)), change(node.type))
        case Bind():
            body, guard = change(node.body), change(node.guard)
            return Bind(node.kind, change(node.var), body, guard, change(node.type))
        case Lit():
            return Lit(node.value, change(node.type))
        case Construct():
            return Construct(node.constructor, tuple(map(change, node.args)), change(node.type))
        case Project():
            return Project(node.field, change(node.subject), change(node.type))
        case Unread():
            return Unread(node.reason, node.blocker, change(node.type))
        case Fun():
            return Fun(change(node.domain), change(node.codomain))
        case Prod():
            return Prod(change(node.left), change(node.right))
        case Fin():
            return fin(change(node.bound))
        case Number() | Proposition() | TypeVar() | Str():
            return node
    raise Unhandled(node)
