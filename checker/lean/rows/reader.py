"""Reads each row as a file of its own, though what comes before its theorem is read only once.

Lean reads a file from the top, so what the header means cannot depend on the theorem after it. A
header is therefore outlined with a stand-in, which shows the scope that it leaves. Each row's
theorem then takes that place, and is declared to nothing, so that no other row can see it.
"""

from __future__ import annotations

import re
from dataclasses import replace

from checker.lean.project.files import Files
from checker.lean.project.outline import Entry, Module, Scope
from checker.lean.reader import Project, Theorem
from checker.lean.syntax.code import Code, strip_comments
from checker.lean.syntax.commands import Command, split_commands
from checker.lean.syntax.keywords import THEOREMS
from checker.logic.definitions import Location
from checker.logic.frozen import frozen
from checker.logic.names import join

_STAND_IN = "example : True := sorry"
# The elaborator looks for these in the whole file, even on behalf of an earlier definition.
_SEEN_FROM_ABOVE = re.compile(r"Fact|NeZero")
# A project forgets nothing, so it is replaced when it has read this many characters, and so many
# times the header in hand that reading that again is cheap.
_CHARACTERS, _HEADERS = 100_000, 8


@frozen
class _Header:
    module: Module
    code: Code  # without the stand-in
    scope: Scope


class RowReader:
    def __init__(self, files: Files, path: str) -> None:
        """Each row is read as if it were the file at `path`."""
        self._files, self._path = files, path
        self._before = ""  # the lines of the last statement that came before its theorem
        self._start()

    def theorems(self, header: str, statement: str) -> list[Theorem]:
        """Those of the statement, which can be read until the next call."""
        if self._read > _CHARACTERS + _HEADERS * (len(header) + len(self._before)):
            self._start()
        # What came before the last row's theorem is tried first, which saves searching through it.
        entry = self._after(header, statement) if statement.startswith(self._before) else None
        if not entry and (before := _before_theorem(statement)) is not None:
            self._before = before
            entry = self._after(header, statement)
        entries = [entry] if entry else []
        if not entry:
            self._read += len(header) + len(statement)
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

    def _after(self, header: str, statement: str) -> Entry | None:
        self._read += len(rest := statement.removeprefix(self._before))
        above = header + self._before
        may_give_answer = "_solution" in above and rest.lstrip().startswith("--")  # `with_answers`
        own = None if may_give_answer else _lone_theorem(rest)
        shared = own and self._header(above)
        return _placed(shared, *own) if own and shared else None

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


def _before_theorem(statement: str) -> str | None:
    """If it ends in its only theorem, the lines of code before that."""
    code = strip_comments(statement)
    commands = split_commands(code)
    if not commands or [each for each in commands if each.keyword in THEOREMS] != commands[-1:]:
        return None
    before = code.text[: commands[-1].start].rstrip()
    lines = statement.split("\n", before.count("\n") + 1 if before else 0)
    return statement.removesuffix(lines[-1])


def _lone_theorem(text: str) -> tuple[Code, Command] | None:
    """If that is all that it is, and it makes no namespace."""
    code = strip_comments(text)
    match split_commands(code):
        case [command] if command.keyword in THEOREMS and not command.for_next:
            is_alone = code.open_comment is None and not code.text[: command.start].strip()
            is_plain = "." not in command.declared_name(code)[0]
            if is_alone and is_plain and not _SEEN_FROM_ABOVE.search(code.text):
                return code, command
    return None


def _placed(header: _Header, own: Code, command: Command) -> Entry:
    code, (name, after_name) = header.code, command.declared_name(own)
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
    command.docstring_start = None
    name = name and join(header.scope.namespace, name)
    return Entry(header.module, command, header.scope, name, after_name + shift)
