"""One file's outline: what it imports and declares, and the scope of each declaration.

An outline needs no other file and parses no term, so it is cheap enough to make for every import.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from functools import cached_property

from checker.lean.syntax.attributes import Attribute, attributes
from checker.lean.syntax.code import Code, strip_comments
from checker.lean.syntax.commands import (
    DEFINITIONS,
    NOTATIONS,
    THEOREMS,
    Command,
    split_commands,
)
from checker.lean.syntax.members import auxiliaries, constructors, fields
from checker.lean.syntax.tokens import IDENTIFIER, WORD_END, unescaped
from checker.logic.names import enclosing, join, short_name

_NAMES = re.compile(IDENTIFIER)
_OPEN_PARTS = re.compile(rf"{IDENTIFIER}|\(")
_PARENT = re.compile(rf"(?:extends|,)\s*(?:({IDENTIFIER})\s*:(?!=)\s*)?({IDENTIFIER})")
_MODULE = re.compile(rf"\s*module{WORD_END}")
# The attributes that bear on what a statement means.
INSTANCE_ATTRIBUTES = ("instance", "default_instance")
_OTHER_ATTRIBUTES = ("match_pattern", "reducible", "irreducible", "semireducible")


def names_in(text: str) -> list[str]:
    return list(map(unescaped, _NAMES.findall(text)))


@dataclass(frozen=True)
class Import:
    name: str
    is_public: bool = False
    is_all: bool = False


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

    @property
    def is_plain(self) -> bool:
        """Whether it brings every name that it does not hide."""
        return self.only is None and not self.notation_only


@dataclass(frozen=True, eq=False)
class Scope:
    namespace: str = ""
    entered: tuple[tuple[str, int], ...] = ()  # each enclosing namespace, with its offset
    opens: tuple[Open, ...] = ()
    variables: tuple[Entry, ...] = ()  # `variable`, `include` and `omit` commands, in order
    local: tuple[Entry, ...] = ()  # local notation, instances and attributes
    auto_bound: bool | None = None  # None: as the project's lakefile says
    obstacle: str = ""  # a command in force whose effect is not modelled
    is_public: bool = False  # inside a `public section`
    is_exposed: bool = False  # inside an `@[expose] section`

    def entering(self, name: str, at: int) -> Scope:
        """After `namespace name`."""
        inner = list(enclosing(join(self.namespace, name)))[: name.count(".") + 1]
        entered = (*self.entered, *((each, at) for each in reversed(inner)))
        return replace(self, namespace=join(self.namespace, name), entered=entered)

    def opening(self, text: str, at: int) -> Scope:
        """After `open text`."""
        words, inside = _OPEN_PARTS.findall(unescaped(text)), self.namespace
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
    def is_notation(self) -> bool:
        return self.keyword in NOTATIONS

    @cached_property
    def attributes(self) -> list[Attribute]:
        """Those that it has or, if it is an `attribute` command, those that it gives."""
        if self.keyword == "attribute":
            return attributes(self.text.partition("]")[0])
        return attributes("".join(each for each in self.command.modifiers if each[0] == "@"))

    def attribute(self, *names: str) -> Attribute | None:
        return next((each for each in self.attributes if each.name in names), None)

    @cached_property
    def is_instance(self) -> bool:
        """Whether it adds or removes instances. A class adds one for each of its parents."""
        if self.keyword == "class":
            return bool(self.parents)
        return self.keyword.endswith("instance") or bool(self.attribute(*INSTANCE_ATTRIBUTES))

    @property
    def is_private(self) -> bool:
        modifiers = self.command.modifiers
        if "private" in modifiers or not self.module.is_module:
            return "private" in modifiers
        return self.keyword != "export" and not ("public" in modifiers or self.scope.is_public)

    def is_local(self, *attributes: str) -> bool:
        """Whether its effect, or that of one of these attributes, ends with the section. That of
        `attribute [-instance]` does."""
        marked = self.attribute(*attributes)
        return "local" in self.command.modifiers or bool(marked and marked.kind in ("local", "-"))

    def place(self, offset: int | None = None) -> str:
        line = self.line if offset is None else self.module.code.line(offset)
        return f"{self.module.path}:{line}"

    @cached_property
    def notation_scope(self) -> str:
        """The namespace that must be open for a `scoped` notation or instance to apply."""
        for modifier in self.command.modifiers:
            if modifier.startswith("scoped"):
                return modifier[len("scoped[") : -1] or self.scope.namespace
        marked = self.attribute(*INSTANCE_ATTRIBUTES)
        return self.scope.namespace if marked and marked.kind == "scoped" else ""

    @cached_property
    def parents(self) -> tuple[str, ...]:
        """The fields that hold what a structure extends; a few more does no harm."""
        start = self.text.find("extends")
        listed = self.text[start:].partition("where")[0] if start >= 0 else ""
        return tuple(name or f"to{short_name(head)}" for name, head in _PARENT.findall(listed))

    @cached_property
    def members(self) -> dict[str, str]:
        """The names that it declares within its own, each with its visibility."""
        if self.keyword.endswith("inductive"):
            return constructors(self.text)
        if self.keyword in ("structure", "class", "class abbrev"):
            return dict.fromkeys(self.parents, "") | fields(self.text)
        return auxiliaries(self.text)


@dataclass(eq=False)
class Module:
    path: str
    code: Code
    imports: list[Import] = field(default_factory=list)
    theorems: list[Entry] = field(default_factory=list)
    declared: list[Entry] = field(default_factory=list)  # everything that has a name
    notations: list[Entry] = field(default_factory=list)  # all but the local ones
    instances: list[Entry] = field(default_factory=list)  # likewise
    attributes: list[Entry] = field(default_factory=list)  # likewise, the other `attribute`s
    namespaces: dict[str, int] = field(default_factory=dict)  # each with its first offset

    @cached_property
    def is_module(self) -> bool:
        """Whether it starts with `module`, so that its declarations are private by default."""
        return bool(_MODULE.match(self.code.text))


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
            names, is_public = names_in(entry.text), "public" in command.modifiers
            is_all = names[:1] == ["all"]
            self.module.imports += [Import(name, is_public, is_all) for name in names[is_all:][:1]]
        elif keyword == "open":
            self.scope = self.scope.opening(entry.text, command.at)
        elif keyword == "export":
            for name in names_in(entry.text)[1:]:
                self.module.declared.append(replace(entry, name=join(self.scope.namespace, name)))
        elif keyword == "set_option" and entry.text.split()[:1] == ["autoImplicit"]:
            self.scope = replace(self.scope, auto_bound="true" in entry.text)
        elif entry.is_instance:
            self._activate(entry, self.module.instances, *INSTANCE_ATTRIBUTES)
        if keyword == "attribute" and entry.attribute(*_OTHER_ATTRIBUTES):
            self._activate(entry, self.module.attributes, *_OTHER_ATTRIBUTES)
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
                entry.scope = self.scope.entering(written.rpartition(".")[0], entry.command.at)
        if entry.name:
            self.module.declared.append(entry)
            self._register(entry.name if entry.members else entry.name.rpartition(".")[0], entry)
        if entry.keyword in THEOREMS:
            self.module.theorems.append(entry)
        elif entry.is_instance:
            self._activate(entry, self.module.instances, *INSTANCE_ATTRIBUTES)

    def _register(self, namespace: str, entry: Entry) -> None:
        for name in enclosing(namespace):
            self.module.namespaces.setdefault(name, entry.command.at)

    def _activate(self, entry: Entry, everywhere: list[Entry], *attributes: str) -> None:
        if entry.is_local(*attributes):
            self.scope = replace(self.scope, local=(*self.scope.local, entry))
        else:
            everywhere.append(entry)

    def _nest(self, entry: Entry) -> None:
        found = _NAMES.match(entry.text.lstrip(" \t" if entry.keyword != "namespace" else None))
        for part in unescaped(found[0]).split(".") if found else [""]:
            if entry.keyword == "end":
                self.scope = self.outer.pop() if self.outer else self.scope
                continue
            self.outer.append(self.scope)
            if entry.keyword == "namespace":
                self.scope = self.scope.entering(part, entry.command.at)
                self._register(self.scope.namespace, entry)
            elif entry.keyword == "mutual":
                self.scope = replace(self.scope, obstacle="a `mutual` block")
            else:
                self.scope = replace(
                    self.scope,
                    is_public=self.scope.is_public or "public" in entry.command.modifiers,
                    is_exposed=self.scope.is_exposed or bool(entry.attribute("expose")),
                )
