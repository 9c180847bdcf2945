"""Metavariables, which stand for types and terms not yet known, and their unification."""

from __future__ import annotations

from typing import TypeGuard, cast
from typing import TypeVar as Generic

from checker.lean.elaborate.values import Alias
from checker.lean.errors import Unreadable
from checker.logic import build
from checker.logic.binding import map_parts, parts, substitute, walk
from checker.logic.node import Node
from checker.logic.offsets import offset, plus
from checker.logic.terms import Apply, Bind, Call, Construct, Prim, Project, Term, Var
from checker.logic.types import NAT, Fin, Fun, Named, Prod, Type, TypeVar

N = Generic("N", bound=Node)


def is_meta(node: Node) -> TypeGuard[Var | TypeVar]:
    return isinstance(node, Var | TypeVar) and node.name[0] == "?"


class Unifier:
    def __init__(self) -> None:
        self.assigned: dict[str, Node] = {}  # in order, so that `undo` can drop the latest
        self.terms: list[Var] = []  # every metavariable for a term
        self._count = 0

    def new_type(self) -> TypeVar:
        self._count += 1
        return TypeVar(f"?{self._count}")

    def new_term(self, type_: Type) -> Var:
        self.terms.append(Var(self.new_type().name, type_))
        return self.terms[-1]

    def undo(self, count: int) -> None:
        while len(self.assigned) > count:
            self.assigned.popitem()

    def mark(self) -> tuple[int, int]:
        return self._count, len(self.assigned)

    def has_settled_older(self, mark: tuple[int, int]) -> bool:
        """Whether a metavariable from before the mark has been assigned since."""
        made, assigned = mark
        return any(int(name[1:]) <= made for name in list(self.assigned)[assigned:])

    def resolve(self, node: N) -> N:
        """With every assigned metavariable replaced."""
        if not node.free:
            return node
        if isinstance(node, TypeVar):
            found = self.assigned.get(node.name)
            return cast(N, self.resolve(found) if found is not None else node)
        known = [var for var in node.free if var.name in self.assigned]
        if not known:
            return node
        return substitute(node, {var: self.resolve(self.assigned[var.name]) for var in known})

    def head(self, type_: Type) -> Type:
        """Resolved, and unfolded until it is no alias."""
        type_ = self.resolve(type_)
        while isinstance(type_, Named) and isinstance(type_.definition, Alias):
            type_ = build.carrier(type_)
        return type_

    def is_unknown(self, type_: Type | None) -> bool:
        return type_ is None or is_meta(self.resolve(type_))

    def is_complete(self, node: Node) -> bool:
        return not any(map(is_meta, self.resolve(node).free))

    def finished(self, node: N, at: int) -> N:
        """The node with no metavariable and no alias, as a built term needs it."""
        node = self.resolve(node)
        if any(map(is_meta, node.free)):
            raise Unreadable("unknown type", "a type or implicit argument cannot be inferred", at)
        return self._unaliased(node)  # type: ignore[return-value]

    def unaliased(self, node: Node) -> Node:
        """A type or a variable with its aliases unfolded. Any other term has none left."""
        return self._unaliased(node) if isinstance(node, Type | Var) else node

    def _unaliased(self, node: Node) -> Node:
        if isinstance(node, Named):
            node = self.head(node)
        if isinstance(node, Named | Fun | Prod | Fin | Var):
            return map_parts(node, self._unaliased)
        inside = (each for each in walk(node) if isinstance(each, Named)) if node.size > 1 else ()
        has_alias = any(isinstance(each.definition, Alias) for each in inside)
        return map_parts(node, self._unaliased) if has_alias else node

    def unify(self, left: Node, right: Node) -> bool:
        """Make the two equal, or else change nothing."""
        count = len(self.assigned)
        if self._unify(left, right):
            return True
        self.undo(count)
        return False

    def could_unify(self, left: Node, right: Node) -> bool:
        count = len(self.assigned)
        fits = self._unify(left, right)
        self.undo(count)
        return fits

    def _unify(self, left: Node, right: Node) -> bool:
        left, right = self.resolve(left), self.resolve(right)
        if left == right:
            return True
        if isinstance(left, Type) != isinstance(right, Type):
            return False
        for meta, other in ((left, right), (right, left)):
            if is_meta(meta):
                return self._assign(meta, other)
        if isinstance(left, Type) and isinstance(right, Type):
            if self._unify_arguments(left, right):
                return True
            left, right = self.head(left), self.head(right)
            if is_meta(left) or is_meta(right):
                return self._unify(left, right)
        elif isinstance(left, Term) and isinstance(right, Term) and left.type == right.type == NAT:
            (left_base, left_step), (right_base, right_step) = offset(left), offset(right)
            if shared := min(left_step, right_step):
                left = plus(left_base, left_step - shared)
                return self._unify(left, plus(right_base, right_step - shared))
        return _label(left) == _label(right) and all(map(self._unify, parts(left), parts(right)))

    def _unify_arguments(self, left: Type, right: Type) -> bool:
        """For two uses of one alias, unifies their arguments before unfolding, as Lean does. That
        settles an argument which the alias's value does not mention."""
        if not (isinstance(left, Named) and isinstance(right, Named)):
            return False
        count = len(self.assigned)
        is_same = left.definition is right.definition and isinstance(left.definition, Alias)
        if is_same and all(map(self._unify, left.args, right.args)):
            return True
        self.undo(count)
        return False

    def _assign(self, meta: Var | TypeVar, value: Node) -> bool:
        if meta in value.free:
            return False
        self.assigned[meta.name] = value
        return not (isinstance(meta, Var) and isinstance(value, Term)) or self._unify(
            meta.type, value.type
        )


def _label(node: Node) -> object:
    """What two nodes must share for their parts to be compared."""
    match node:
        case Named() | Call():
            return node.definition
        case Prim():
            return node.op
        case Construct():
            return Construct, node.constructor
        case Project():
            return Project, node.field
        case Bind():
            return node.kind, node.var.level
        case Var():
            return Var, node.level or node.name
        case Fun() | Prod() | Fin() | Apply():
            return type(node)
    return node
