"""Reading the rows of a data set, each as a file of its own, with a shared header read only once.

Lean reads a file from the top, so what the header means cannot depend on the theorem after it. The
header is outlined with a dummy theorem at its end, which shows the scope that is in force there.
Each row's theorem then takes the dummy's place. It is entered in no table of names, so no other row
can see it.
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
# The elaborator searches the whole file's text for these, even while it reads a definition of the
# header. So a row that has one cannot share its header.
_AFFECTS_HEADER = re.compile(r"Fact|NeZero")
# A `Project` keeps all that it has read, so it is replaced after this many characters plus this
# many lengths of the header. The second keeps the cost of reading the header again small.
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
        self._before = ""  # the lines that came before the last row's theorem
        self._start()

    def theorems(self, header: str, statement: str) -> list[Theorem]:
        """The theorems of one row. Read them before the next call, which reuses the module."""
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
        """The row's theorem, placed after the shared header. None if it needs a file of its own."""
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
        """The header without its dummy theorem. None if it cannot be shared: it runs on into the
        theorem, as a docstring does, or it has commands whose effect depends on the whole file."""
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
    """The lines of code before the theorem, if the text has just one and ends with it."""
    code = strip_comments(statement)
    commands = split_commands(code)
    if not commands or [each for each in commands if each.keyword in THEOREMS] != commands[-1:]:
        return None
    before = code.text[: commands[-1].start].rstrip()
    lines = statement.split("\n", before.count("\n") + 1 if before else 0)
    return statement.removesuffix(lines[-1])


def _lone_theorem(text: str) -> tuple[Code, Command] | None:
    """The text's code and command, if it is one theorem and no more. A name such as `A.t` rules it
    out, as that would make the namespace `A`."""
    code = strip_comments(text)
    match split_commands(code):
        case [command] if command.keyword in THEOREMS and not command.for_next:
            is_alone = code.open_comment is None and not code.text[: command.start].strip()
            is_plain = "." not in command.declared_name(code)[0]
            if is_alone and is_plain and not _AFFECTS_HEADER.search(code.text):
                return code, command
    return None


def _placed(header: _Header, own: Code, command: Command) -> Entry:
    """Appends the theorem to the header's module, in place of the last row's."""
    code, (name, after_name) = header.code, command.declared_name(own)
    shift = len(code.text)
    header.module.code = replace(
        code,
        text=code.text + own.text,
        literals=code.literals | {at + shift: each for at, each in own.literals.items()},
        glued_comments=code.glued_comments
        | {at + shift: each for at, each in own.glued_comments.items()},
    )
    command.start += shift
    command.at += shift
    command.body += shift
    command.end += shift
    command.docstring_start = None
    name = name and join(header.scope.namespace, name)
    return Entry(header.module, command, header.scope, name, after_name + shift)
