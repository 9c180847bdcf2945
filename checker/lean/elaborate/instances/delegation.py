"""Whether an instance only passes on operations that exist already, and so changes no meaning.

`instance : Add T := inferInstanceAs (Add ℕ)` does so, for `def T := ℕ`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING

from checker.lean.elaborate.instances.goals import Goal, Vague
from checker.lean.elaborate.instances.heads import Foreign
from checker.lean.errors import Unreadable
from checker.lean.project.classes import (
    EVERY_OPERATION,
    given_by_field,
    parent_classes,
    provides,
)
from checker.lean.project.environment import Environment
from checker.lean.project.outline import Entry
from checker.lean.syntax import declarations, tree
from checker.logic.types import Type

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

_INFERRED = re.compile(r"inferInstance|by(?:\s+(?:unfold|delta)\s[\w. ]+[;\n])?\s+infer_instance")
_INFERRING = frozenset({"inferInstance", "inferInstanceAs"})
_DEFAULT = re.compile(r"(?:\n|where)\s*(\w+)[^\n]*:=")

ReadGoal = Callable[[tree.Syntax], Goal | None]


def passes_on(e: Elaborator, goal: Goal, read: ReadGoal) -> bool:
    """Whether the instance's value is `inferInstance` or `inferInstanceAs`, and what that finds is
    the usual instance, not another of the project's."""
    environment, entry = e.environment, e.environment.entry
    text = entry.module.code.text
    *_, last = declarations.before_proof(environment.tokens(), text)
    value = text[last.end : entry.command.end].strip().removeprefix(":=").strip()
    types = [each for each in goal.args if isinstance(each, Type)]
    if goal.class_ == "MeasurableSpace" and value == "⊤":
        return True  # we take every set of a project's type to be measurable
    if not _INFERRED.fullmatch(value):
        other = (
            _inferred_as(environment, value, read) if value.startswith("inferInstanceAs") else None
        )
        if not other or other.class_ != goal.class_ or len(other.args) != len(goal.args):
            return False
        for own, given in zip(goal.args, other.args, strict=True):
            if isinstance(own, Vague) or isinstance(given, Vague):
                return False
            if not e.unifier.could_unify(own, given):
                return False
        types = [each for each in other.args if isinstance(each, Type)]
    return not e.failure_of(lambda: e.reliance.check(provides(goal.class_), types))


def _inferred_as(environment: Environment, value: str, read: ReadGoal) -> Goal | None:
    entry = environment.entry
    start = entry.command.body + entry.text.rindex(value)
    try:
        match environment.parser(environment.tokens(start)).term():
            case tree.Apply(_, tree.Name(), (stated,)):
                return read(stated)
    except (Foreign, Unreadable):
        pass
    return None


def redefined(environment: Environment, class_: Entry) -> frozenset[str]:
    """The operations that an instance of a project's class may give a meaning of their own."""
    return _by_fields(environment) | _by_default(environment, class_)


def _by_fields(environment: Environment) -> frozenset[str]:
    """The operations that the instance's fields may define. Existing instances give the rest."""
    parser = environment.parser()
    try:
        declarations.signature(parser)
        value = tree.bare(declarations.definition_body(parser))
    except Unreadable:
        return EVERY_OPERATION
    if not isinstance(value, tree.Record):
        return EVERY_OPERATION
    sources = [value.source, *(term for name, term in value.fields if name == "__")]
    if not all(tree.free_names(each) & _INFERRING for each in sources if each):
        return EVERY_OPERATION
    return frozenset().union(*(given_by_field(name) for name, _ in value.fields))


def _by_default(environment: Environment, class_: Entry) -> frozenset[str]:
    """The operations to which a class, or one that it extends, gives a default value."""
    parents = parent_classes(environment.shared.at(class_))
    inherited = (_by_default(environment, each) for _, each in parents if isinstance(each, Entry))
    return frozenset().union(*map(given_by_field, _DEFAULT.findall(class_.text)), *inherited)


def has_scoped_instances(environment: Environment, operations: Collection[str]) -> bool:
    """Whether a local or scoped instance may give one of the operations here. What is derived
    here keeps it, though it is gone where the derived instance is used."""
    return any(
        (each.entry.notation_scope or each.entry not in each.entry.module.instances)
        and not provides(each.class_).isdisjoint(operations)
        for each in environment.instances
    )
