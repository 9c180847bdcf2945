"""Reads each row as a file of its own, though what comes before its theorem is read only once.

Lean reads a file from the top, so what the header means cannot depend on the theorem after it. A
header is therefore outlined with a stand-in, which shows the scope that it leaves. Each row's
theorem then takes that place, and is declared to nothing, so that no other row can see it.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from checker.lean.project.files import Files
from checker.lean.project.outline import Entry, Module, Scope
from checker.lean.reader import Project, Theorem
from checker.lean.syntax.code import Code, strip_comments
from checker.lean.syntax.commands import split_commands
from checker.lean.syntax.keywords import THEOREMS
from checker.logic.definitions import Location
from checker.logic.names import join

_STAND_IN = "example : True := sorry"
# The elaborator looks for these in the whole file, even on behalf of an earlier definition.
_SEEN_FROM_ABOVE = re.compile(r"Fact|NeZero")
# A project forgets nothing, so it is replaced when it has read this many characters, and so many
# times the header in hand that reading that again is cheap.
_CHARACTERS, _HEADERS = 100_000, 8


@dataclass(frozen=True)
class _Header:
    module: Module
    code: Code  # without the stand-in
    scope: Scope


class RowReader:
    def __init__(self, files: Files, path: str) -> None:
        """Each row is read as if it were the file at `path`."""
        self._files, self._path = files, path
        self._start()

    def theorems(self, header: str, statement: str) -> list[Theorem]:
        """Those of the statement, which can be read until the next call."""
        if self._read > _CHARACTERS + _HEADERS * len(header):
            self._start()
        self._read += len(statement)
        before, last = _split(statement)
        if (shared := last and self._header(header + before)) and (one := _placed(shared, last)):
            entries = [one]
        else:
            self._read += len(header)
            module = self._project.graph.add(self._path, header + statement)
            entries = [each for each in module.theorems if each.line > header.count("\n")]
        return [
            Theorem(self._project, each, each.name or "example", Location(self._path, each.line))
            for each in entries
        ]

    def dependencies(self, theorem: Theorem) -> dict[str, str | None]:
        """As `Project.dependencies`, less the row itself."""
        graph = self._project.graph
        consulted = graph.imports(theorem.entry.module).consulted - {self._path}
        return {each: graph.packages.digests.get(each) for each in consulted}

    def _start(self) -> None:
        self._project, self._read = Project(self._files), 0
        self._headers: dict[str, _Header | None] = {}

    def _header(self, text: str) -> _Header | None:
        if text not in self._headers:
            self._read += len(text)
            self._headers[text] = self._outlined(
                self._project.graph.add(self._path, text + _STAND_IN)
            )
        return self._headers[text]

    def _outlined(self, module: Module) -> _Header | None:
        """None if it runs on into what follows, or has commands that only a whole file can show."""
        code, environments = module.code, self._project.constants.environments
        end = len(code.text) - len(_STAND_IN)
        if not module.theorems or not code.text.endswith(_STAND_IN):
            return None
        last = module.theorems.pop()
        is_apart = last.command.start == end and not (last.mutual or last.command.docstring)
        has_commands = (
            module.programs or module.new_commands or environments.imported(module, "new_commands")
        )
        if has_commands or not is_apart:
            return None
        return _Header(module, replace(code, text=code.text[:end]), last.scope)


def _split(statement: str) -> tuple[str, str]:
    """If it ends in its only theorem, the lines of code before that, and the rest."""
    code = strip_comments(statement)
    commands = split_commands(code)
    if not commands or [each for each in commands if each.keyword in THEOREMS] != commands[-1:]:
        return statement, ""
    before = code.text[: commands[-1].start].rstrip()
    *lines, last = statement.split("\n", before.count("\n") + 1 if before else 0)
    return "".join(f"{line}\n" for line in lines), last


def _placed(header: _Header, text: str) -> Entry | None:
    """The text after the header, if it is one theorem that makes no namespace."""
    own = strip_comments(text)
    commands = split_commands(own)
    if len(commands) != 1 or own.open_comment is not None or _SEEN_FROM_ABOVE.search(own.text):
        return None
    (command,), code = commands, header.code
    name, after_name = command.declared_name(own)
    is_alone = not (own.text[: command.start].strip() or command.for_next)
    if command.keyword not in THEOREMS or "." in name or not is_alone:
        return None
    shift = len(code.text)
    header.module.code = replace(
        code,
        text=code.text + own.text,
        literals=code.literals | {at + shift: each for at, each in own.literals.items()},
        touching=code.touching | {at + shift: each for at, each in own.touching.items()},
    )
    command.start += shift
    command.at += shift
    command.body += shift
    command.end += shift
    name = name and join(header.scope.namespace, name)
    return Entry(header.module, command, header.scope, name, after_name + shift)
