"""Reading Lean files: one `Declaration` for each theorem, whether or not it can be read."""

from __future__ import annotations

import sys
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from checker.lean.elaborate.constants import Constants
from checker.lean.elaborate.theorems import statement
from checker.lean.errors import MAX_TOKENS, SourceError, Unreadable, unknown_operation
from checker.lean.project.citations import citations, excerpt
from checker.lean.project.directives import IGNORE
from checker.lean.project.files import DiskFiles, Files, MemoryFiles
from checker.lean.project.imports import ImportGraph
from checker.lean.project.outline import Entry, Module
from checker.lean.project.sorries import gives_up, synonyms_of_sorry
from checker.lean.syntax import declarations
from checker.lean.syntax.tokens import Token
from checker.logic.definitions import Definition, Location
from checker.logic.errors import IllTyped
from checker.logic.frozen import frozen
from checker.logic.names import join
from checker.logic.reach import Reach
from checker.logic.statement import Declaration, Extent, Statement

if TYPE_CHECKING:
    from checker.lean.fingerprint.digests import Fingerprints

_RECURSION_LIMIT = 10_000


class Project:
    """Reads Lean files, and keeps what it learns of their imports for the next.

    With `printed`, the text is Lean's output, in which a type that is not shown is not known.
    `assumed` holds definitions for constants whose bodies the text does not give.
    """

    def __init__(
        self,
        files: Files | None = None,
        *,
        printed: bool = False,
        assumed: Mapping[str, Definition] | None = None,
    ) -> None:
        self.graph = ImportGraph(files or DiskFiles())
        self.constants = Constants(self.graph, printed, assumed or {})

    @cached_property
    def fingerprints(self) -> Fingerprints:
        from checker.lean.fingerprint.digests import Fingerprints

        return Fingerprints(self.constants.environments, self.constants.sections)

    def theorems(self, path: str) -> list[Theorem]:
        """The file's theorems, not yet read. This is cheap, as it parses no term. Raises
        `SourceError` if the whole file cannot be read."""
        module = self.module(path)
        found, unnamed = [], 0
        taken = {each.name for each in (*module.declared, *module.theorems)}
        unread = self.constants.environments.commands
        commands = [use.entry for use in unread.used_in(module) if use.may_state]
        commands += unread.unknown_in(module)
        notations = (*self.constants.environments.imported(module, "notations"), *module.notations)
        synonyms = tuple(synonyms_of_sorry(notations))
        for entry in sorted([*module.theorems, *commands], key=lambda each: each.command.at):
            name = entry.name
            while not name or (not entry.name and name in taken):
                unnamed += 1
                name = join(entry.scope.namespace, f"example_{unnamed}")
            found.append(Theorem(self, entry, name, Location(path, entry.line), synonyms))
        return found

    def read(self, path: str, fingerprint: bool = False) -> list[Declaration]:
        return [theorem.read(fingerprint) for theorem in self.theorems(path)]

    def dependencies(self, path: str) -> dict[str, str | None]:
        """Every path that reading this one consults, with its SHA-256, or None if it is absent."""
        consulted = self.graph.imports(self.module(path)).consulted
        return {each: self.graph.packages.digests.get(each) for each in sorted(consulted)}

    def module(self, path: str) -> Module:
        module = self.graph.module(path)
        if module is None:
            raise SourceError(f"{path}: no such file")
        return module


@frozen
class Theorem:
    """A theorem that has been found but not yet read."""

    project: Project
    entry: Entry
    name: str
    location: Location
    synonyms: tuple[str, ...] = ()  # the project's own words for `sorry`

    @cached_property
    def is_sorry(self) -> bool:
        """Whether the proof holds a `sorry`. One in the statement, as for a side condition, does
        not count."""
        text, end = self.entry.module.code.text, self.entry.command.end
        if self.entry.keyword == "proof_wanted":
            return True
        if not gives_up(text, self.entry.header, end, self.synonyms):
            return False  # the usual case, decided without tokenizing
        return gives_up(text, self._end_of(self._tokens()), end, self.synonyms)

    @cached_property
    def extent(self) -> Extent:
        code, command = self.entry.module.code, self.entry.command
        text = code.text[command.start : command.end].rstrip()
        top = command.start if command.docstring_start is None else command.docstring_start
        return Extent(
            code.line(top),
            code.line(max(command.at, command.start + len(text))),
            code.written_column(command.at) + 1,
            zlib.crc32(text.encode(errors="replace")),
        )

    @property
    def proof(self) -> tuple[int, int]:
        """Where its proof starts and ends."""
        commands = self.project.constants.environments.commands
        uses = (use.entry.command.start for use in commands.used_in(self.entry.module))
        start, end = self._end_of(self._tokens()), self.entry.command.end
        return start, next((at for at in uses if start <= at < end), end)

    @property
    def heading(self) -> Declaration:
        """The `Declaration` as far as it is known without reading the statement."""
        above = (each for each, below in self.entry.module.directives if below is self.entry)
        ignored = next((each.reason for each in above if each.verb == IGNORE), "")
        return Declaration(
            self.name,
            self.location,
            None,
            is_sorry=self.is_sorry,
            extent=self.extent,
            ignored=ignored,
        )

    def read(self, fingerprint: bool = False) -> Declaration:
        entry, shared = self.entry, self.project.constants.environments
        with _deep_recursion():
            tokens = self._tokens()
            end, last = self._end_of(tokens), shared.commands.end_of(entry)
            declaration = replace(
                self.heading,
                text=" ".join(entry.module.code.written(entry.header, end).split()),
                description=entry.command.docstring,
                module=self.project.graph.module_name(entry.module),
                proof=excerpt(entry, end, last),
                cites=citations(shared, entry, end, last),
                missing_imports=tuple(self.project.graph.imports(entry.module).missing),
                fingerprint=self.project.fingerprints.of(entry) if fingerprint else "",
            )
            try:
                return replace(declaration, statement=self._statement(tokens))
            except Unreadable as error:
                reason = f"{error.message} ({error.place or entry.place(error.at)})"
                return replace(declaration, reason=reason, blocker=error.blocker)

    def reach(self) -> Reach:
        with _deep_recursion():
            return self.project.fingerprints.reach(self.entry)

    def _tokens(self) -> list[Token]:
        tokens = self.project.constants.environments.at(self.entry).tokens()
        stated = declarations.before_proof(tokens, self.entry.module.code.text)
        return list(islice(stated, MAX_TOKENS + 1))

    def _end_of(self, tokens: list[Token]) -> int:
        return tokens[-1].end if tokens else self.entry.header

    def _statement(self, tokens: list[Token]) -> Statement:
        try:
            e = self.project.constants.elaborator(self.entry)
            parser = e.environment.parser(tokens)
            signature = declarations.signature(parser)
            parser.expect_end()
            return statement(e, signature)
        except IllTyped as error:
            raise unknown_operation(error) from error
        except RecursionError as error:
            raise Unreadable("nesting limit", "it is nested too deeply to read") from error


def read_text(
    source: str,
    path: str = "text.lean",
    *,
    printed: bool = False,
    assumed: Mapping[str, Definition] | None = None,
) -> list[Declaration]:
    """Read Lean that is in no file. It can import nothing of a project."""
    files = MemoryFiles.only(path, source.encode(errors="replace"))
    return Project(files, printed=printed, assumed=assumed).read(path)


@contextmanager
def _deep_recursion() -> Iterator[None]:
    """Raises Python's recursion limit, as a sum of a thousand terms is a tree a thousand deep."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, _RECURSION_LIMIT))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
