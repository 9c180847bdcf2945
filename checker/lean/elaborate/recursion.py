"""Recursive definitions. Nothing here checks that a recursion ends."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from checker.lean.errors import Unreadable
from checker.logic.binding import map_parts, walk
from checker.logic.definitions import Definition
from checker.logic.node import Node
from checker.logic.recursion import Cycle, function_stand_in
from checker.logic.terms import Call


def unreadable_recursion(at: int | None = None) -> Unreadable:
    return Unreadable("recursion", "recursion is read only in a `def` whose type is written", at)


def closed(made: Definition, stand_in: Definition) -> Definition:
    """With calls of itself for those of `stand_in`, which lack the section variables."""
    if not any(isinstance(each, Call) and each.definition is stand_in for each in walk(made.body)):
        return made
    target = function_stand_in(made.name, made.binders, made.type)
    fixed = made.variables[: len(made.variables) - len(stand_in.variables)]
    done: dict[Node, Node] = {}

    def widen(node: Any) -> Any:
        if node not in done:
            new = map_parts(node, widen)
            is_own = isinstance(new, Call) and new.definition is stand_in
            done[node] = Call(target, (*fixed, *new.args), new.type) if is_own else new
        return done[node]

    member: Definition = Cycle(replace(made, body=widen(made.body))).member(made.name)
    return member
