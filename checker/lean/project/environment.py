"""What is in force at one declaration: the names it can see, its notation and its instances."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from checker.lean.errors import Unreadable
from checker.lean.project.imports import ImportGraph
from checker.lean.project.instances import InstanceHeader, instance_header, marked_as_instances
from checker.lean.project.outline import Entry, Module, Open, Scope
from checker.lean.project.user_notation import rules_of
from checker.lean.syntax.notation import NOTATION_SCOPES, Grammar, Rule
from checker.lean.syntax.parser import Parser
from checker.lean.syntax.tokens import IDENTIFIER, Token
from checker.logic.names import enclosing, join

# Lean's own aliases in the root namespace.
_ROOT_ALIASES = {
    "true": "Bool.true",
    "false": "Bool.false",
    "not": "Bool.not",
    "and": "Bool.and",
    "or": "Bool.or",
    "xor": "Bool.xor",
    "max": "Max.max",
    "min": "Min.min",
    "pure": "Pure.pure",
    "insert": "Insert.insert",
    "decide": "Decidable.decide",
    "default": "Inhabited.default",
}
# Mathlib's scoped notation that looks like a name. A file that binds one has not imported it.
_SCOPED_NAMES = {
    "π": ("Real", "Real.pi"),
    "ℙ": ("ProbabilityTheory", "MeasureTheory.volume"),
    "rexp": ("Real", "Real.exp"),
    "φ": ("Nat", "Nat.totient"),
}


@dataclass(frozen=True)
class Global:
    """A constant: the library's, or else one that `entry` declares, itself or as a member."""

    name: str
    entry: Entry | None = None


class Environments:
    """Makes environments, and holds what they share.

    `library` says of a full name whether it is protected, and gives None for one it lacks.
    """

    def __init__(self, graph: ImportGraph, library: Callable[[str], bool | None]) -> None:
        self.graph = graph
        self.library = library
        self._rules: dict[Entry, list[Rule]] = {}
        self._grammars: dict[tuple[frozenset[str], tuple[Entry, ...]], Grammar] = {}
        self._imported: dict[Module, tuple[list[Entry], list[Entry]]] = {}
        self._headers: dict[Entry, InstanceHeader] = {}
        self._marked: dict[Entry, list[Entry]] = {}
        self.opened: dict[Scope, tuple[Open, ...]] = {}

    def at(self, entry: Entry) -> Environment:
        return Environment(self, entry)

    def rules(self, notation: Entry) -> list[Rule]:
        if notation not in self._rules:
            self._rules[notation] = rules_of(notation, self)
        return self._rules[notation]

    def instances(self, command: Entry) -> list[Entry]:
        if command.keyword != "attribute":
            return [command]
        if command not in self._marked:
            self._marked[command] = marked_as_instances(self.at(command))
        return self._marked[command]

    def instance_header(self, instance: Entry) -> InstanceHeader:
        if instance not in self._headers:
            self._headers[instance] = instance_header(self.at(instance))
        return self._headers[instance]

    def grammar(self, namespaces: frozenset[str], notations: tuple[Entry, ...]) -> Grammar:
        key = namespaces & NOTATION_SCOPES, notations
        if key not in self._grammars:
            added = [rule for entry in notations for rule in self.rules(entry)]
            self._grammars[key] = Grammar(key[0], added)
        return self._grammars[key]

    def imported(self, module: Module) -> tuple[list[Entry], list[Entry]]:
        """The notations and the instances that a module imports."""
        if module not in self._imported:
            modules = self.graph.imports(module).modules
            self._imported[module] = (
                [entry for each in modules for entry in each.notations],
                [entry for each in modules for entry in each.instances],
            )
        return self._imported[module]


class Environment:
    def __init__(self, shared: Environments, entry: Entry, scope: Scope | None = None) -> None:
        self.shared, self.entry = shared, entry
        self.module, self.scope = entry.module, scope or entry.scope
        self.imports = shared.graph.imports(entry.module)

    def opening(self, text: str, at: int) -> Environment:
        """Inside a term's `open text in`, which was parsed with the notation outside it."""
        inner = Environment(self.shared, self.entry, self.scope.opening(text, at))
        if (inner.notations, inner.instances) != (self.notations, self.instances):
            message = "an `open` inside a term brings notation or instances"
            raise Unreadable("open inside a term", message, at)
        return inner

    @property
    def auto_bound(self) -> bool:
        """Whether an unknown name in a header is known to be a new variable."""
        option = self.scope.auto_bound
        return self.imports.complete and (self.imports.auto_bound if option is None else option)

    @cached_property
    def notations(self) -> tuple[Entry, ...]:
        local = [entry for entry in self.scope.local if not entry.is_instance]
        return (*self._active(self.shared.imported(self.module)[0], self.module.notations), *local)

    @cached_property
    def instances(self) -> tuple[Entry, ...]:
        local = [entry for entry in self.scope.local if entry.is_instance]
        active = self._active(self.shared.imported(self.module)[1], self.module.instances)
        return tuple(each for entry in active + local for each in self.shared.instances(entry))

    @cached_property
    def grammar(self) -> Grammar:
        return self.shared.grammar(self.open_namespaces, self.notations)

    def tokens(self, start: int | None = None) -> Iterator[Token]:
        """The tokens of the declaration after its name."""
        start = self.entry.header if start is None else start
        return self.grammar.tokenizer.tokens(self.module.code.text, start, self.entry.command.end)

    def parser(self, tokens: Iterable[Token] | None = None) -> Parser:
        tokens = self.tokens() if tokens is None else tokens
        return Parser(self.module.code, tokens, self.entry.header, self.grammar)

    def resolve(self, written: str, own: Entry | None = None) -> tuple[list[Global], list[str]]:
        """The constants that the longest known prefix of a name may mean, and the fields left.

        In its body, the definition `own` goes before all else.
        """
        parts = written.split(".")
        for length in range(len(parts), 0, -1):
            name = ".".join(parts[:length])
            if own and self._refers_to(name, own):
                return [Global(own.name, own)], parts[length:]
            if found := self._candidates(name):
                return found, parts[length:]
        return [], []

    def exact(self, name: str, shortened: bool = False) -> Global | None:
        """The constant of this full name. A protected one is not found by its last part alone."""
        for entry in reversed(self.shared.graph.declared.get(name, ())):
            if self.sees(entry):
                if entry.keyword == "export":
                    return self._exported(entry)
                hidden = shortened and "protected" in entry.command.modifiers
                return None if hidden else Global(name, entry)
        owner, _, member = name.rpartition(".")
        for entry in self.shared.graph.declared.get(owner, ()):
            if member in entry.members and self.sees(entry):
                return Global(name, entry)
        protected = self.shared.library(name)
        return None if protected is None or (protected and shortened) else Global(name)

    @cached_property
    def open_namespaces(self) -> frozenset[str]:
        """Those whose scoped notation and instances apply."""
        opened = (each.name for each in self._opens if each.only is None)
        return frozenset((*enclosing(self.scope.namespace), *opened))

    def _refers_to(self, name: str, own: Entry) -> bool:
        if "." not in name and "protected" in own.command.modifiers:
            return False
        return any(own.name == join(each, name) for each in (*enclosing(self.scope.namespace), ""))

    def _candidates(self, name: str) -> list[Global]:
        if name.startswith("_root_."):
            return [found] if (found := self.exact(name.removeprefix("_root_."))) else []
        shortened = "." not in name
        for namespace in enclosing(self.scope.namespace):
            if found := self.exact(f"{namespace}.{name}", shortened):
                return [found]
        first = name.partition(".")[0]
        candidates = [self.exact(name)]
        if name in _ROOT_ALIASES and not (candidates[0] and candidates[0].entry):
            candidates = [self.exact(_ROOT_ALIASES[name])]
        if name in _SCOPED_NAMES and _SCOPED_NAMES[name][0] in self.open_namespaces:
            candidates.append(Global(_SCOPED_NAMES[name][1]))
        for each in self._opens:
            candidates += [
                self.exact(f"{each.name}.{old}") for old, new in each.renamed if new == name
            ]
            listed = each.only is not None and (name in each.only or first in each.only)
            if listed or not (each.notation_only or each.only is not None or name in each.hiding):
                candidates.append(self.exact(f"{each.name}.{name}", shortened and not listed))
        return [found for found in dict.fromkeys(candidates) if found]

    @cached_property
    def _opens(self) -> tuple[Open, ...]:
        """Each `open` under every full name that it may have."""
        if self.scope not in self.shared.opened:
            opens: dict[Open, None] = {}
            for each in self.scope.opens:
                names = self._namespaces(each, [o.name for o in opens if not o.notation_only])
                opens.update(
                    dict.fromkeys(replace(each, name=name, inside="", at=0) for name in names)
                )
            self.shared.opened[self.scope] = tuple(opens)
        return self.shared.opened[self.scope]

    def _namespaces(self, written: Open, already_open: list[str]) -> list[str]:
        if written.name.startswith("_root_."):
            return [written.name.removeprefix("_root_.")]
        names = []
        for namespace in (*enclosing(written.inside), ""):
            names.append(join(namespace, written.name))
            if self._is_project_namespace(names[-1], written.at):
                break
        for namespace in already_open:
            name = join(namespace, written.name)
            if (
                self._is_project_namespace(name, written.at)
                or self.shared.library(name) is not None
            ):
                names.append(name)
        return names

    def _is_project_namespace(self, name: str, before: int) -> bool:
        return any(
            module.namespaces[name] < before
            if module is self.module
            else module in self.imports.modules
            for module in self.shared.graph.namespaces.get(name, ())
        )

    def sees(self, entry: Entry) -> bool:
        if entry.module is self.module:
            return entry.command.at < self.entry.command.at
        return entry.module in self.imports.modules and "private" not in entry.command.modifiers

    def _active(self, imported: list[Entry], own: list[Entry]) -> list[Entry]:
        earlier = [entry for entry in own if entry.command.at < self.entry.command.at]
        return [
            entry
            for entry in imported + earlier
            if not entry.notation_scope or entry.notation_scope in self.open_namespaces
        ]

    def _exported(self, export: Entry) -> Global:
        """What an alias stands for, or else the `export` itself, which no one can read."""
        namespace = re.findall(IDENTIFIER, export.text)[0]
        found, fields = self.shared.at(export).resolve(join(namespace, export.name.split(".")[-1]))
        return found[0] if len(found) == 1 and not fields else Global(export.name, export)
