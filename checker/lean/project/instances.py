"""Which of a project's instances are in force at a declaration, and in what order.

Lean keeps a table, which each `instance`, class with parents and `attribute [instance]` adds to.
A scoped one is added when its namespace is opened or entered, or at once if it already is. Naming
one that is there again changes its priority and keeps its place.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import product
from typing import TYPE_CHECKING

from checker.lean.project.classes import ANY, Class, class_of, gives_meaning, parent_classes
from checker.lean.project.outline import INSTANCE_ATTRIBUTES, Entry, Module, names_in
from checker.lean.syntax.attributes import DEFAULT_PRIORITY, priority, stated_priority
from checker.logic.frozen import frozen

if TYPE_CHECKING:
    from checker.lean.project.environment import Environment, Environments
    from checker.lean.project.imports import View


@frozen
class Instance:
    """What `entry` declares, or its member `name`.

    Where the entry is an `attribute` or a `deriving instance`, it only names the instance, which
    is Lean's or Mathlib's.
    """

    entry: Entry
    class_: Class
    name: str = ""
    priority: int | None = DEFAULT_PRIORITY  # None where it cannot be read
    is_default: bool = False  # `default_instance`: it may settle a type that nothing else does
    is_erased: bool = False

    @property
    def identity(self) -> tuple[Entry, str]:
        return self.entry, self.name


class InstanceTable:
    def __init__(
        self, environments: Environments, matters: Callable[[Class, str], bool] = gives_meaning
    ) -> None:
        self._environments, self._matters = environments, matters
        self._changes: dict[Entry, list[Instance]] = {}
        self._imported: dict[View, list[Entry]] = {}
        self._tables: dict[tuple[Entry, ...], tuple[Instance, ...]] = {}

    def at(self, environment: Environment) -> tuple[Instance, ...]:
        """The instances in force, less those that cannot affect a meaning, such as `Decidable`
        ones."""
        module, opened = environment.module, environment.open_namespaces
        own = environment.earlier((*module.instances, *environment.scope.local))
        own = [each for each in own if not (environment.is_public and _is_private(each))]
        commands = [*self._imports(environment), *self._meaningful(own)]

        def moment(entry: Entry) -> tuple[tuple[int, int], int]:
            declared = entry.command.at if entry.module is module else -1
            return max(opened[entry.notation_scope], (declared, 0)), declared

        key = tuple(
            sorted((each for each in commands if each.notation_scope in opened), key=moment)
        )
        if key not in self._tables:
            self._tables[key] = _applied(change for each in key for change in self._changes[each])
        return self._tables[key]

    def _imports(self, environment: Environment) -> list[Entry]:
        """The imported commands that add or remove instances. Private instances count too, unless
        this file is a `module`."""
        view = environment.view
        if view not in self._imported:

            def shown(module: Module) -> Iterator[Entry]:
                shows_all = module in view.private or not environment.module.is_module
                return (each for each in module.instances if shows_all or not _is_private(each))

            self._imported[view] = self._meaningful(e for each in view.modules for e in shown(each))
        return self._imported[view]

    def _meaningful(self, entries: Iterable[Entry]) -> list[Entry]:
        found = []
        for entry in entries:
            if entry not in self._changes and entry.is_instance:
                changes = _changes(self._environments.at(entry))
                self._changes[entry] = [
                    each for each in changes if self._matters(each.class_, each.name)
                ]
            if self._changes.get(entry):
                found.append(entry)
        return found


def _is_private(entry: Entry) -> bool:
    return entry.is_private and entry.keyword != "attribute"


def _applied(changes: Iterable[Instance]) -> tuple[Instance, ...]:
    table: dict[tuple[Entry, str], Instance] = {}
    defaults = []
    for change in changes:
        if change.is_default:
            defaults.append(change)
        else:
            table[change.identity] = change
    return (*table.values(), *defaults)


def _changes(environment: Environment) -> Iterator[Instance]:
    """What one command does to the table."""
    entry = environment.entry
    if entry.keyword == "class":
        yield from (Instance(entry, class_, name) for name, class_ in parent_classes(environment))
        return
    if entry.keyword == "deriving instance":
        classes, *types = map(names_in, re.split(r"\sfor\s", entry.text, maxsplit=1))
        for class_, type_ in product(classes, *types or [[""]]):
            yield Instance(entry, class_, f"{class_} {type_}")
        return
    if entry.keyword == "attribute":
        named = names_in(entry.text.partition("]")[2])
        subjects = [each for name in named for each in _named(environment, name)]
    else:
        subjects = [Instance(entry, class_of(environment))]
    if entry.keyword == "instance":
        yield replace(subjects[0], priority=priority(stated_priority(entry.text)))
    for given in entry.attributes:
        for subject in subjects if given.name in INSTANCE_ATTRIBUTES else ():
            yield replace(
                subject,
                priority=priority(given.argument),
                is_default=given.name == "default_instance",
                is_erased=given.kind == "-",
            )


def _named(environment: Environment, name: str) -> Iterator[Instance]:
    """The instance that an `attribute` command names."""
    found = [each for each in environment.resolve(name)[0] if each.entry]
    if not found:
        yield Instance(environment.entry, ANY, name)
    for each in found:
        if each.entry and each.name == each.entry.name:
            yield Instance(each.entry, class_of(environment.shared.at(each.entry)))
        elif each.entry and each.entry.keyword == "class":
            member = each.name.rpartition(".")[2]
            parents = dict(parent_classes(environment.shared.at(each.entry)))
            yield Instance(each.entry, parents.get(member, ANY), member)
        # The field of a plain structure is an instance about another field, which is a type or a
        # predicate that no statement of ours can name.
