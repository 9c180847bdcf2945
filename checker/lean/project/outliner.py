"""Making an outline: the commands of a file, read in order, with the scope that they build up."""

from __future__ import annotations

import re
from bisect import bisect_left
from dataclasses import replace
from itertools import takewhile

from checker.lean.project.conventions import BOOKKEEPING, with_answers
from checker.lean.project.directives import directive
from checker.lean.project.outline import (
    INSTANCE_ATTRIBUTES,
    MACRO_ATTRIBUTES,
    TRANSLATIONS,
    Entry,
    Import,
    Module,
    Scope,
    names_in,
)
from checker.lean.syntax.code import strip_comments
from checker.lean.syntax.commands import Command, split_commands
from checker.lean.syntax.keywords import DEFINITIONS, NOTATIONS, OPAQUE, THEOREMS
from checker.lean.syntax.regexes import regex
from checker.lean.syntax.tokens import IDENTIFIER, nesting, unescaped
from checker.logic.names import enclosing, join, short_name

_NAMES = regex(IDENTIFIER)
_TYPED_NAME = regex(rf"\s*{IDENTIFIER}\s*:")
_COMMAND_CATEGORY = regex(r":\s*command\s*(?:\n|\Z)")
_OTHER_ATTRIBUTES = ("match_pattern", "reducible", "irreducible", "semireducible")


def outline(path: str, source: str) -> Module:
    source, answers = with_answers(source)
    module = Module(path, strip_comments(source), answers)
    outliner = _Outliner(module)
    entries = [outliner.read(command) for command in split_commands(module.code)]
    for offset, comment in module.code.directive_comments.items():
        if found := directive(comment):
            module.directives.append((found, _below(offset, entries)))
    if (at := module.code.open_comment) is not None:
        rest = Command("theorem", at, at, at, at, ())
        scope = Scope(obstacle="a comment that is never closed")
        if entries and entries[-1].keyword in THEOREMS and ":=" not in entries[-1].text:
            entries[-1].scope = scope  # the text was cut off in its statement
        module.theorems.append(Entry(module, rest, scope, "(rest of the file)", at))
    return module


def _below(offset: int, entries: list[Entry]) -> Entry | None:
    """The command that a comment is above, if no code is between them. The comment may be among the
    attributes, or above an `open … in`."""
    later = entries[bisect_left(entries, offset, key=lambda each: each.command.at) :]
    if not later or later[0].module.code.text[offset : later[0].command.start].strip():
        return None
    return next((each for each in later if not each.command.for_next), None)


class _Outliner:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.scope = Scope()
        self.outer: list[Scope] = []
        self.pending = 0  # how many commands before an `in` wait for the next one
        self.mutual = 0  # how many wait for the end of a `mutual` block
        self.block: list[Entry] | None = None  # the declarations of that block
        self.definitions: dict[str, Entry] = {}  # the first of each name; Lean rejects another

    def read(self, command: Command) -> Entry:
        """As in Lean, `first in second` is `section first second end`."""
        if command.for_next:
            self.outer.append(self.scope)
            self.pending += 1
        entry = Entry(self.module, command, self.scope, header=command.body)
        self._apply(entry)
        if command.keyword == "mutual":
            self.mutual, self.pending = self.pending, 0
        elif command.keyword == "end":
            _enter_common_namespace(self.block or [])
            self.mutual, self.pending, self.block = 0, self.pending + self.mutual, None
        if self.pending and not command.for_next:
            own = (entry,) if entry in self.scope.local else ()
            self._leave(self.pending)
            self.scope, self.pending = replace(self.scope, local=(*self.scope.local, *own)), 0
        return entry

    def _leave(self, sections: int) -> None:
        for _ in range(min(sections, len(self.outer))):
            self.scope = self.outer.pop()

    def _apply(self, entry: Entry) -> None:
        command, keyword = entry.command, entry.keyword
        if keyword in THEOREMS or keyword.split()[0] in DEFINITIONS:
            self._declare(entry)
            if keyword in THEOREMS:
                return
        elif keyword == "initialize" and _TYPED_NAME.match(entry.text):
            self._declare(entry)
        elif keyword in NOTATIONS:
            if _COMMAND_CATEGORY.search(entry.syntax):
                self.module.new_commands.append(entry)
        elif keyword in ("variable", "variable?", "include", "omit"):
            self._add_variables(entry)
        elif keyword in ("namespace", "section", "mutual", "end"):
            self._nest(entry)
        elif keyword == "with_weak_namespace" and command.for_next:
            self._enter_weakly(entry)
        elif keyword == "open private" and (names := _private_names(entry.arguments)):
            self.scope = replace(self.scope, opened_private=(*self.scope.opened_private, *names))
        elif keyword in OPAQUE or keyword in ("open private", "#eval", "#eval!"):
            self.module.programs += [] if BOOKKEEPING.search(self.module.path) else [entry]
        elif keyword == "import":
            names, is_public = names_in(entry.text), "public" in command.modifiers
            is_all = names[:1] == ["all"]
            self.module.imports += [Import(name, is_public, is_all) for name in names[is_all:][:1]]
        elif keyword == "open":
            written = entry.text if "(" in entry.arguments else entry.arguments
            self.scope = self.scope.opening(written, command.at)
        elif keyword == "export":
            for name in names_in(entry.text.partition(")")[0])[1:]:
                self.module.declared.append(replace(entry, name=join(self.scope.namespace, name)))
        elif keyword in ("set_option", "unset_option"):
            self._set_option(entry)
        elif entry.is_instance:
            self._activate(entry, self.module.instances, *INSTANCE_ATTRIBUTES)
        if keyword == "attribute" and entry.attribute(*_OTHER_ATTRIBUTES):
            self._activate(entry, self.module.attributes, *_OTHER_ATTRIBUTES)
        if entry.is_notation:
            self._activate(entry, self.module.notations, *MACRO_ATTRIBUTES)
        if entry.attribute(*TRANSLATIONS) and entry.is_definition:
            self.module.translated.append(entry)

    def _add_variables(self, entry: Entry) -> None:
        if entry.keyword == "variable?":
            # It adds the instances that its binders need. After a `=>` they are all spelled out.
            arrows = (each.end() for each in re.finditer("=>", entry.text))
            start = next((at for at in arrows if not nesting(entry.text[:at])), None)
            if start is None:
                self.scope = replace(self.scope, obstacle="a `variable?` with no `=>`")
                return
            entry.header = entry.command.body + start
            entry.command = replace(entry.command, keyword="variable", body=entry.header)
        self.scope = replace(self.scope, variables=(*self.scope.variables, entry))

    def _set_option(self, entry: Entry) -> None:
        name, value, *_ = *unescaped(entry.text).split(), "", ""
        value = value if entry.keyword == "set_option" else "default"
        options = {**self.scope.options, name.removeprefix("weak."): value}
        self.scope = replace(self.scope, options=options)

    def _enter_weakly(self, entry: Entry) -> None:
        """`with_weak_namespace` changes the namespace, but activates no scoped notation or
        instance."""
        name = unescaped(entry.text.strip())
        is_absolute = name.partition(".")[0] == "_root_"
        namespace = name.partition(".")[2] if is_absolute else join(self.scope.namespace, name)
        self.scope = replace(self.scope, namespace=namespace)
        self._register(namespace, entry)

    def _declare(self, entry: Entry) -> None:
        written, entry.header = entry.command.declared_name(self.module.code)
        if written.startswith("_root_."):
            entry.name = written.removeprefix("_root_.")
        elif written:
            entry.name = join(self.scope.namespace, written)
            if "." in written and self.block is None:
                entry.scope = self.scope.entering(written.rpartition(".")[0], entry.command.at)
        if self.block is not None:
            entry.mutual = self.block
            self.block.append(entry)
        if entry.name and entry.keyword in DEFINITIONS:
            first = self.definitions.setdefault(entry.name, entry)
            if first is not entry and first.text.split() != entry.text.split():
                entry.scope = replace(entry.scope, obstacle="a second definition of one name")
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
        written = entry.text if entry.keyword == "namespace" else entry.arguments
        found = None if entry.keyword == "mutual" else _NAMES.match(written.lstrip())
        for part in unescaped(found[0]).split(".") if found else [""]:
            if entry.keyword == "end":
                self._leave(1)
                continue
            self.outer.append(self.scope)
            if entry.keyword == "namespace":
                self.scope = self.scope.entering(part, entry.command.at)
                self._register(self.scope.namespace, entry)
            elif entry.keyword == "mutual":
                self.block = []
            else:
                self.scope = replace(
                    self.scope,
                    is_public=self.scope.is_public or "public" in entry.command.modifiers,
                    is_exposed=self.scope.is_exposed or bool(entry.attribute("expose")),
                )


def _enter_common_namespace(block: list[Entry]) -> None:
    """In a `mutual` block, `def A.f` is inside `A` only if every name starts so."""
    written = [each.command.declared_name(each.module.code)[0].split(".")[:-1] for each in block]
    shared = takewhile(lambda parts: len(set(parts)) == 1, zip(*written, strict=False))
    namespace = ".".join(parts[0] for parts in shared)
    for entry in block if namespace and not namespace.startswith("_root_") else ():
        entry.scope = entry.scope.entering(namespace, entry.command.at)


def _private_names(text: str) -> list[str]:
    """The names by which `open private a b from M` lets its constants be written."""
    names = takewhile(lambda name: name not in ("in", "from"), names_in(text))
    return list(map(short_name, names))
