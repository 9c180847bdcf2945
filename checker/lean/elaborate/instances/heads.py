"""What can be told of an unreadable type in an instance, from the name at its head.

An instance about `Quaternion ℝ` can be ignored, as no statement that we read has that type. One
about `∀ i, π i` cannot, since it may apply to any function type.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from checker.lean.elaborate import library
from checker.lean.elaborate.instances.goals import Vague
from checker.lean.elaborate.values import SORT
from checker.lean.errors import Doubt, Unreadable
from checker.lean.project import upstream
from checker.lean.project.environment import Environment
from checker.lean.project.outline import Entry
from checker.lean.syntax import declarations, tree
from checker.logic.terms import Var
from checker.logic.types import Type, TypeVar, type_name

if TYPE_CHECKING:
    from checker.lean.elaborate.constants import Constants

_FORMERS = {"×": "Prod", "→": "Function", "∀": "Function", "{//}": "Subtype"}


class Foreign(Exception):
    """The instance is about a type that no statement which we read can have."""


@dataclass
class Heads:
    """Finds the heads of the types that one instance's type mentions."""

    constants: Constants
    environment: Environment
    binders: Sequence[tree.Binder]

    def of(self, syntax: tree.Syntax, environment: Environment, kind: Type = SORT) -> Vague:
        """What can be told of a type from its head. Raises `Foreign` if it holds a foreign one."""
        match tree.bare(syntax) if kind is SORT else None:
            case tree.Skipped(_, error) if not isinstance(error, Doubt):
                raise Foreign  # notation of Mathlib's that we lack, such as `α ⊕ β`
            case tree.Operator(_, symbol, operands) if symbol in _FORMERS:
                for operand in operands:
                    self.of(operand, environment)
                return Vague(_FORMERS[symbol])
            case tree.Binding(_, symbol) if symbol in _FORMERS:
                return Vague(_FORMERS[symbol])
            case tree.Apply(_, head, arguments):
                found = self.of(head, environment)
                if found.head in ("Set", "Finset"):
                    self.of(arguments[0], environment)
                return found
            case tree.Field(_, owner) if not _may_reduce(environment, tree.free_names(owner)):
                raise Foreign  # a type that is a field of a structure
            case tree.Name(_, text, origin):
                if origin and isinstance(origin.notation, Entry):
                    environment = environment.shared.at(origin.notation)
                return self._of_name(text, environment)
            case tree.Constant(_, name):
                return _upstream_type(name)
        return Vague()

    def _of_name(self, name: str, environment: Environment) -> Vague:
        first, dot, _ = name.partition(".")
        variable = self.constants.sections.at(self.environment.entry).by_name.get(first)
        binders = [each for each in self.binders if each.name == first]
        binder = binders[-1] if binders else variable and variable.binder
        if binder and environment.entry is self.environment.entry:
            parts = tree.descendants(binder.type or tree.Sort(0))
            if dot or not any(isinstance(each, tree.Sort | tree.Hole) for each in parts):
                raise Foreign  # a field, or a value of a type that we cannot read
            return Vague()
        found, fields = environment.resolve(name)
        if not found and not dot and environment.auto_bound and not upstream.home("", name):
            return Vague()
        if fields and _may_reduce(environment, [name]):
            return Vague()
        if not found or fields:
            return _upstream_type(name)
        if len(found) > 1 or found[0].doubt:
            return Vague()
        if not (entry := found[0].entry):
            return _upstream_type(found[0].name)
        if environment.reducibility(entry) != "reducible" or entry.keyword not in ("def", "abbrev"):
            try:
                self.constants.declared(entry)
            except Unreadable as error:
                raise Foreign from error
            return Vague(entry)
        inner = environment.shared.at(entry)
        parser = inner.parser()
        declarations.signature(parser)
        return self.of(declarations.definition_body(parser), inner)


def _may_reduce(environment: Environment, names: Iterable[str]) -> bool:
    """With `abbrev S : Bundle := ⟨ℕ⟩`, instance search finds that `S.carrier` is ℕ."""
    entries = (each.entry for name in names for each in environment.resolve(name)[0])
    return any(entry and environment.reducibility(entry) == "reducible" for entry in entries)


def _upstream_type(name: str) -> Vague:
    constant = library.find("Unit" if name == "PUnit" else name)
    if not constant:
        raise Foreign
    if constant.result is not SORT:
        return Vague()
    args = [each.var for each in constant.parameters if isinstance(each.var, Var | TypeVar)]
    made = constant.make(args)
    return Vague(type_name(made) if isinstance(made, Type) else "")
