"""Recursive definitions, of functions and of types, alone or mutual.

Each is first written as an equation, in which a stand-in takes the place of each recursive call.
`Cycle` then ties the knot: in its members, the calls refer to the members themselves. The equations
hold no reference cycle, so they are what is compared, hashed and sent between processes. Nothing
here checks that a recursion terminates.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from checker.logic.binding import map_parts
from checker.logic.definitions import Binder, Definition, Inductive, TypeConstant, Variable
from checker.logic.names import HYGIENE_MARK
from checker.logic.node import Node
from checker.logic.terms import Call, Unread, Var
from checker.logic.types import Named, Type, TypeVar

Member = Definition | Inductive


def function_stand_in(name: str, binders: Sequence[Binder], type_: Type) -> Definition:
    body = Unread(f"`{name}` is being defined", "recursion", type_)
    return Definition(name + HYGIENE_MARK, tuple(binders), body)


def type_stand_in(name: str, variables: Sequence[Var | TypeVar]) -> Inductive:
    return Inductive(name + HYGIENE_MARK, tuple(variables), ())


def equations(definition: Definition | TypeConstant) -> tuple[Definition | TypeConstant, ...]:
    """The definition and those that are mutual with it, in a form that a walk cannot loop in."""
    return definition.cycle.equations if definition.cycle else (definition,)


class Cycle:
    """Definitions that mention each other. A stand-in has the variables of what it stands for."""

    def __init__(self, *equations: Member) -> None:
        self.equations = equations
        self.members = tuple(replace(each) for each in equations)
        targets = {each.name + HYGIENE_MARK: each for each in self.members}
        for member in self.members:
            object.__setattr__(member, "cycle", self)
        self.tie = tie = _Tie(targets)
        for member in self.members:
            if isinstance(member, Definition):
                object.__setattr__(member, "body", tie(member.body))
            else:
                tied = (
                    replace(each, binders=tuple(map(tie.binder, each.binders)))
                    for each in member.constructors
                )
                object.__setattr__(member, "constructors", tuple(tied))

    def member(self, name: str) -> Any:
        return next(each for each in self.members if each.name == name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Cycle) and self.equations == other.equations

    def __hash__(self) -> int:
        return hash(self.equations)

    def __reduce__(self) -> tuple[Any, ...]:
        return Cycle, self.equations


class _Tie:
    """Puts each definition in the place of its stand-in."""

    def __init__(self, targets: Mapping[str, Any]) -> None:
        self._targets = targets
        self._done: dict[Node, Node] = {}

    def __call__(self, node: Any) -> Any:
        if node not in self._done:
            new = map_parts(node, self)
            if isinstance(new, Call) and (target := self._targets.get(new.definition.name)):
                new = Call(target, new.args, new.type)
            elif isinstance(new, Named) and (target := self._targets.get(new.definition.name)):
                new = Named(target, new.args)
            self._done[node] = new
        return self._done[node]

    def binder(self, binder: Binder) -> Binder:
        if isinstance(binder, Variable):
            return replace(binder, var=self(binder.var))
        return replace(binder, prop=self(binder.prop))
