"""One file's outline: what it imports and declares, and the scope of each declaration.

An outline needs no other file and parses no term, so it is cheap enough to make for every import.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from functools import cached_property

from checker.lean.syntax.code import Code, strip_comments
from checker.lean.syntax.commands import (
    DEFINITIONS,
    NOTATIONS,
    THEOREMS,
    Command,
    split_commands,
)
from checker.lean.syntax.tokens import IDENTIFIER
from checker.logic.names import enclosing, join

_NAMES = re.compile(IDENTIFIER)
_CONSTRUCTOR = re.compile(rf"\|\s*(?:protected\s+)?({IDENTIFIER})")
_FIELDS = re.compile(
    rf"(?:\n|where)\s*(?:protected\s+|private\s+)?[(\[{{]?((?:{IDENTIFIER}[ \t]*)+)[:({{\[⦃\n]"
)
_OPEN_PARTS = re.compile(rf"{IDENTIFIER}|\(")
_INSTANCE_ATTRIBUTE = re.compile(r"(?:\b|_)instance\b")


@dataclass(frozen=True)
class Open:
    """One namespace named by `open`, as written inside the namespace `inside`."""

    name: str
    inside: str
    at: int
    notation_only: bool = False
    only: tuple[str, ...] | None = None
    hiding: tuple[str, ...] = ()
    renamed: tuple[tuple[str, str], ...] = ()  # each old name with its new one


@dataclass(frozen=True, eq=False)
class Scope:
    namespace: str = ""
    opens: tuple[Open, ...] = ()
    variables: tuple[Entry, ...] = ()  # `variable`, `include` and `omit` commands, in order
    local: tuple[Entry, ...] = ()  # local notation and instances
    auto_bound: bool | None = None  # None: as the project's lakefile says
    obstacle: str = ""  # a command in force whose effect is not modelled

    def opening(self, text: str, at: int) -> Scope:
        """After `open text`."""
        words, inside = _OPEN_PARTS.findall(text), self.namespace
        if words[1:2] == ["renaming"]:
            renamed = tuple(zip(words[2::2], words[3::2], strict=False))
            opens = [Open(words[0], inside, at, only=(), renamed=renamed)]
        elif words[1:2] == ["("]:
            opens = [Open(words[0], inside, at, only=tuple(words[2:]))]
        elif words[1:2] == ["hiding"]:
            opens = [Open(words[0], inside, at, hiding=tuple(words[2:]))]
        else:
            scoped = words[:1] == ["scoped"]
            opens = [Open(word, inside, at, notation_only=scoped) for word in words[scoped:]]
        return replace(self, opens=(*self.opens, *opens))


@dataclass(eq=False)
class Entry:
    """A command, with all that is needed to read it later."""

    module: Module
    command: Command
    scope: Scope
    name: str = ""  # in full
    header: int = 0  # the offset after the name

    @property
    def keyword(self) -> str:
        return self.command.keyword

    @property
    def line(self) -> int:
        return self.module.code.line(self.command.at)

    @property
    def text(self) -> str:
        return self.module.code.text[self.command.body : self.command.end]

    @property
    def is_definition(self) -> bool:
        return self.keyword not in THEOREMS and self.keyword != "variable"

    @property
    def is_instance(self) -> bool:
        if self.keyword == "attribute":
            return bool(_INSTANCE_ATTRIBUTE.search(self.text.partition("]")[0]))
        return any(map(_INSTANCE_ATTRIBUTE.search, (self.keyword, *self.command.modifiers)))

    def place(self, offset: int | None = None) -> str:
        line = self.line if offset is None else self.module.code.line(offset)
        return f"{self.module.path}:{line}"

    @cached_property
    def notation_scope(self) -> str:
        """The namespace that must be open for a `scoped` notation or instance to apply."""
        for modifier in self.command.modifiers:
            if modifier.startswith("scoped"):
                return modifier[len("scoped[") : -1] or self.scope.namespace
        return ""

    @cached_property
    def members(self) -> frozenset[str]:
        """The constructors or fields that a type declares; a few more does no harm."""
        if self.keyword.endswith("inductive"):
            return frozenset(_CONSTRUCTOR.findall(self.text))
        if self.keyword in ("structure", "class"):
            return frozenset(["mk", *" ".join(_FIELDS.findall(self.text)).split()])
        return frozenset()


@dataclass(eq=False)
class Module:
    path: str
    code: Code
    imports: list[str] = field(default_factory=list)
    theorems: list[Entry] = field(default_factory=list)
    declared: list[Entry] = field(default_factory=list)  # everything that has a name
    notations: list[Entry] = field(default_factory=list)  # all but the local ones
    instances: list[Entry] = field(default_factory=list)  # likewise
    namespaces: dict[str, int] = field(default_factory=dict)  # each with its first offset


def outline(path: str, source: str) -> Module:
    module = Module(path, strip_comments(source))
    outliner = _Outliner(module)
    for command in split_commands(module.code):
        outliner.read(command)
    if (at := module.code.open_comment) is not None:
        rest = Command("theorem", at, at, at, at, ())
        scope = Scope(obstacle="a comment that is never closed")
        module.theorems.append(Entry(module, rest, scope, "(rest of the file)", at))
    return module


class _Outliner:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.scope = Scope()
        self.outer: list[Scope] = []
        self.before_in: Scope | None = None

    def read(self, command: Command) -> None:
        if command.for_next:
            self.before_in = self.before_in or self.scope
        entry = Entry(self.module, command, self.scope, header=command.body)
        keyword = command.keyword
        if keyword in THEOREMS or keyword.split()[0] in DEFINITIONS:
            self._declare(entry)
        elif keyword in NOTATIONS:
            self._activate(entry, self.module.notations)
        elif keyword in ("variable", "include", "omit"):
            self.scope = replace(self.scope, variables=(*self.scope.variables, entry))
        elif keyword in ("namespace", "section", "mutual", "end"):
            self._nest(entry)
        elif keyword == "import":
            self.module.imports += [name for name in _NAMES.findall(entry.text) if name != "all"]
        elif keyword == "open":
            self.scope = self.scope.opening(entry.text, command.at)
        elif keyword == "export":
            for name in _NAMES.findall(entry.text)[1:]:
                self.module.declared.append(replace(entry, name=join(self.scope.namespace, name)))
        elif keyword == "set_option" and entry.text.split()[:1] == ["autoImplicit"]:
            self.scope = replace(self.scope, auto_bound="true" in entry.text)
        elif keyword == "attribute" and entry.is_instance:
            self._activate(entry, self.module.instances)
        if self.before_in and not command.for_next:
            own = (entry,) if entry in self.scope.local else ()
            self.scope = replace(self.before_in, local=(*self.before_in.local, *own))
            self.before_in = None

    def _declare(self, entry: Entry) -> None:
        written, entry.header = entry.command.declared_name(self.module.code)
        if written.startswith("_root_."):
            entry.name = written.removeprefix("_root_.")
        elif written:
            entry.name = join(self.scope.namespace, written)
            if "." in written:
                entry.scope = replace(self.scope, namespace=entry.name.rpartition(".")[0])
        if entry.name:
            self.module.declared.append(entry)
            self._register(entry.name if entry.members else entry.name.rpartition(".")[0], entry)
        if entry.keyword in THEOREMS:
            self.module.theorems.append(entry)
        elif entry.is_instance:
            self._activate(entry, self.module.instances)

    def _register(self, namespace: str, entry: Entry) -> None:
        for name in enclosing(namespace):
            self.module.namespaces.setdefault(name, entry.command.at)

    def _activate(self, entry: Entry, everywhere: list[Entry]) -> None:
        if "local" in entry.command.modifiers or entry.text.lstrip().startswith("[local"):
            self.scope = replace(self.scope, local=(*self.scope.local, entry))
        else:
            everywhere.append(entry)

    def _nest(self, entry: Entry) -> None:
        found = _NAMES.match(entry.text.lstrip(" \t" if entry.keyword != "namespace" else None))
        for part in found[0].split(".") if found else [""]:
            if entry.keyword == "end":
                self.scope = self.outer.pop() if self.outer else self.scope
                continue
            self.outer.append(self.scope)
            if entry.keyword == "namespace":
                self.scope = replace(self.scope, namespace=join(self.scope.namespace, part))
                self._register(self.scope.namespace, entry)
            elif entry.keyword == "mutual":
                self.scope = replace(self.scope, obstacle="a `mutual` block")
