"""One file's outline: what it imports and declares, and the scope of each declaration.

An outline needs no other file and parses no term, so it is cheap enough to make for every import.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from functools import cached_property

from checker.lean.project.directives import Directive
from checker.lean.syntax.attributes import Attribute, attributes
from checker.lean.syntax.code import Code
from checker.lean.syntax.commands import Command
from checker.lean.syntax.keywords import NOTATIONS, THEOREMS
from checker.lean.syntax.members import auxiliaries, constructors, fields
from checker.lean.syntax.regexes import regex
from checker.lean.syntax.tokens import IDENTIFIER, WORD_END, WORD_START, unescaped
from checker.logic.frozen import frozen
from checker.logic.names import enclosing, join, short_name

_NAMES = regex(IDENTIFIER)
_OPEN_PARTS = regex(rf"{IDENTIFIER}|\(")
_PARENT = regex(rf"(?:extends|,)\s*(?:({IDENTIFIER})\s*:(?!=)\s*)?({IDENTIFIER})")
_DERIVING = regex(rf"{WORD_START}deriving{WORD_END}(.*)", re.DOTALL)
_LISTED = regex(rf"(?:\A|,)\s*(?:@\[[^\]]*\]\s*)?({IDENTIFIER})")
_MARGIN = regex(r"\n[^\s(]")
_MODULE = regex(rf"\s*module{WORD_END}")
# The attributes that bear on what a statement means.
INSTANCE_ATTRIBUTES = ("instance", "default_instance")
MACRO_ATTRIBUTES = ("macro", "term_elab")
TRANSLATIONS = ("to_additive", "to_dual")


def names_in(text: str) -> list[str]:
    return list(map(unescaped, _NAMES.findall(text)))


@frozen
class Import:
    name: str
    is_public: bool = False
    is_all: bool = False


@frozen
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
    options: dict[str, str] = field(default_factory=dict)  # those that `set_option` has set
    opened_private: tuple[str, ...] = ()  # the private names that `open private` has brought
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
    mutual: list[Entry] = field(default_factory=list, repr=False)  # all that its block declares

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
        return self.keyword in NOTATIONS or self.is_macro

    @property
    def is_macro(self) -> bool:
        """Whether it gives a meaning to syntax that is declared elsewhere."""
        return self.keyword in ("macro_rules", "elab_rules") or bool(
            self.attribute(*MACRO_ATTRIBUTES)
        )

    @property
    def arguments(self) -> str:
        """The text of a command such as `open`, which ends before any line at the margin."""
        return _MARGIN.split(self.text, 1)[0]

    @property
    def syntax(self) -> str:
        """The text before the `=>` of a `macro`, `notation` or the like."""
        return self.text.partition("=>")[0]

    @cached_property
    def attributes(self) -> list[Attribute]:
        """Those that it has or, if it is an `attribute` command, those that it gives."""
        if self.keyword == "attribute":
            return attributes(self.text.partition("]")[0])
        return attributes("".join(each for each in self.command.modifiers if each[0] == "@"))

    def attribute(self, *names: str) -> Attribute | None:
        if not self.command.modifiers and self.command.keyword != "attribute":
            return None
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
        """The fields that hold a structure's parents, such as `toPoint`. It may list too many."""
        start = self.text.find("extends")
        listed = self.text[start:].partition("where")[0] if start >= 0 else ""
        return tuple(name or f"to{short_name(head)}" for name, head in _PARENT.findall(listed))

    @cached_property
    def derives(self) -> tuple[str, ...]:
        """The classes after `deriving`, as they are written."""
        found = _DERIVING.search(self.text)
        return tuple(_LISTED.findall(found[1])) if found else ()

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
    answers: frozenset[int] = frozenset()  # the lines of definitions filled in by `with_answers`
    imports: list[Import] = field(default_factory=list)
    theorems: list[Entry] = field(default_factory=list)
    declared: list[Entry] = field(default_factory=list)  # everything that has a name
    notations: list[Entry] = field(default_factory=list)  # all but the local ones
    instances: list[Entry] = field(default_factory=list)  # likewise
    attributes: list[Entry] = field(default_factory=list)  # likewise: `reducible` and so on
    new_commands: list[Entry] = field(default_factory=list)  # the `syntax` of each, local or not
    programs: list[Entry] = field(default_factory=list)  # `run_cmd`, `#eval` and the like
    translated: list[Entry] = field(default_factory=list)  # what `to_additive` makes a copy of
    namespaces: dict[str, int] = field(default_factory=dict)  # each with its first offset
    # Each with the command that comes next, if no code is between them.
    directives: list[tuple[Directive, Entry | None]] = field(default_factory=list)

    @cached_property
    def is_module(self) -> bool:
        """Whether it starts with `module`, so that its declarations are private by default."""
        return bool(_MODULE.match(self.code.text))
