"""Statements, and the declarations that give them a name and a place."""

from collections.abc import Iterable, Mapping
from dataclasses import field, replace
from typing import Any, Self

from checker.logic.binding import substitute, walk
from checker.logic.definitions import (
    Binder,
    Definition,
    Hypothesis,
    Inductive,
    Location,
    Origin,
    TypeConstant,
    UnreadType,
    Variable,
)
from checker.logic.errors import IllTyped
from checker.logic.frozen import frozen
from checker.logic.node import Node
from checker.logic.reach import Reach
from checker.logic.terms import Bind, Binding, Call, Op, Prim, Term, Unread, Var
from checker.logic.types import PROP, Named, TypeVar


@frozen
class Statement:
    """For all values of the variables that meet the hypotheses, the conclusion holds."""

    binders: tuple[Binder, ...]
    conclusion: Term

    @classmethod
    def of(cls, binders: Iterable[Binder], conclusion: Term) -> Self:
        """Check the scoping, and move the leading ∀ and → of the conclusion among the binders."""
        found = list(binders)
        names = {binder.var.name for binder in found if isinstance(binder, Variable)}
        while True:
            match conclusion:
                case Bind(Binding.FORALL, bound, body):
                    var = Var(unused_name(bound.name, names), bound.type)
                    names.add(var.name)
                    found.append(Variable(var))
                    conclusion = substitute(body, {bound: var})
                case Prim(Op.IMPLIES, (premise, conclusion)):
                    found.append(Hypothesis("", premise))
                case _:
                    break
        statement = cls(tuple(found), conclusion)
        statement._check_scopes()
        return statement

    @property
    def types(self) -> tuple[TypeVar, ...]:
        return tuple(var for var in self._bound() if isinstance(var, TypeVar))

    @property
    def variables(self) -> tuple[Var, ...]:
        return tuple(var for var in self._bound() if isinstance(var, Var))

    @property
    def hypotheses(self) -> tuple[Hypothesis, ...]:
        return tuple(binder for binder in self.binders if isinstance(binder, Hypothesis))

    @property
    def roots(self) -> tuple[Node, ...]:
        """Every term of the statement, in order."""
        return (*binder_nodes(self.binders), self.conclusion)

    def instantiate(self, values: Mapping[Any, Node]) -> "Statement":
        """The special case in which some variables have the given values."""
        binders: list[Binder] = []
        for binder in self.binders:
            if isinstance(binder, Hypothesis):
                binders.append(replace(binder, prop=substitute(binder.prop, values)))
            elif binder.var not in values:
                binders.append(replace(binder, var=substitute(binder.var, values)))
        return Statement(tuple(binders), substitute(self.conclusion, values))

    def _bound(self) -> list[Var | TypeVar]:
        return [binder.var for binder in self.binders if isinstance(binder, Variable)]

    def _check_scopes(self) -> None:
        scope: set[Node] = set()
        for binder in (*self.binders, Hypothesis("", self.conclusion)):
            if isinstance(binder, Variable):
                if binder.var in scope:
                    raise IllTyped(f"{binder.var.name} is declared twice")
                scope.add(binder.var)
                node: Node = binder.var
            else:
                node = binder.prop
                if binder.prop.type != PROP:
                    raise IllTyped(f"{node} is in {binder.prop.type}, not a proposition")
            if strays := sorted(var.name for var in node.free - scope):
                raise IllTyped(f"{', '.join(strays)} is used outside its scope, in {node}")


@frozen
class Extent:
    """Where a declaration stands in Lean source, from its docstring to the end of its proof."""

    first_line: int
    last_line: int
    column: int  # of its keyword, from 1
    checksum: int  # of its code, which tells that it was edited and not that it means the same


@frozen
class Declaration:
    """A theorem as a source gives it: a statement, or the reason why none could be read."""

    name: str
    location: Location
    statement: Statement | None
    reason: str = ""  # names the construct, with its file and line
    blocker: str = ""  # the same for every declaration that is stopped by the same thing
    text: str = ""  # the statement as written, where the source is Lean or a page
    description: str = ""
    module: str = ""
    extent: Extent | None = None
    is_spec: bool = False
    literature: tuple[str, ...] = ()
    documentation_url: str = ""
    source_url: str = ""
    is_sorry: bool | None = None  # None where the source does not say
    proof: str = ""  # its text, or the start of that, where the source is a Lean file
    cites: tuple[str, ...] = ()  # the full names of the project's theorems that the proof names
    missing_imports: tuple[str, ...] = ()  # modules that its file imports and that were not found
    fingerprint: str = ""  # of its tokens, its variables' and those of every declaration it reaches
    reach: Reach | None = field(default=None, compare=False)  # where a comparison needs more
    ignored: str = ""  # the reason in an ignore comment above it


def unused_name(name: str, taken: set[str]) -> str:
    """The name, or the first of name_1, name_2, … that is not taken."""
    name = name if name and name != "_" else "x"
    candidate, number = name, 0
    while candidate in taken:
        number += 1
        candidate = f"{name}_{number}"
    return candidate


def definition_roots(definition: Definition | TypeConstant) -> tuple[Node, ...]:
    """Every term and type that a definition is made of."""
    if isinstance(definition, Definition):
        return (*binder_nodes(definition.binders), definition.body)
    if isinstance(definition, Inductive):
        binders = (binder for each in definition.constructors for binder in each.binders)
        return (*definition.variables, *binder_nodes(binders))
    if isinstance(definition, UnreadType):
        return definition.variables
    invariant = (definition.invariant,) if definition.invariant else ()
    return (*definition.variables, definition.carrier, *invariant)


def mentioned(*roots: Node) -> list[Definition | TypeConstant]:
    """The constants and the types that occur in the roots, from left to right."""
    found = (node.definition for node in walk(*roots) if isinstance(node, Call | Named))
    return list(dict.fromkeys(found))


def mentioned_by(definition: Definition | TypeConstant) -> list[Definition | TypeConstant]:
    if definition.mentions is None:
        object.__setattr__(definition, "mentions", mentioned(*definition_roots(definition)))
    return definition.mentions or []


def project_definitions(*roots: Node) -> list[Definition | TypeConstant]:
    """The definitions from outside the library that the roots reach, nearest first."""
    found: dict[Definition | TypeConstant, None] = {}
    pending = [mentioned(*roots)]
    for batch in pending:
        for definition in batch:
            if definition.origin is not Origin.LIBRARY and definition not in found:
                found[definition] = None
                pending.append(mentioned_by(definition))
    return list(found)


def is_unread(definition: Definition | TypeConstant) -> bool:
    if isinstance(definition, Definition):
        return isinstance(definition.body, Unread)
    return isinstance(definition, UnreadType)


def binder_nodes(binders: Iterable[Binder]) -> list[Node]:
    return [binder.var if isinstance(binder, Variable) else binder.prop for binder in binders]
