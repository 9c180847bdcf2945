"""`FILE.lean:LINE`: the theorem at a line."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from checker.logic.definitions import Location
from checker.logic.frozen import frozen
from checker.logic.statement import Declaration
from checker.run.errors import RunError
from checker.run.policy import Selection
from checker.run.reading import File
from checker.run.runner import Runner, TheoremRun
from checker.run.sources import Source

# A column may follow, as it does in the `lines` format.
_AT_LINE = re.compile(r"(?is)(.*\.lean):([0-9]{1,18})(?::[0-9]+)?:?")


def split_line(word: str) -> tuple[str, int | None]:
    found = _AT_LINE.fullmatch(word)
    return (found[1], int(found[2])) if found and not os.path.lexists(word) else (word, None)


@frozen
class _AtLines(Selection):
    passed_over: frozenset[Location] = frozenset()

    def covers(self, location: Location) -> bool:
        return location not in self.passed_over


class Lines:
    """A file that is named only with lines loses its other theorems, even if a folder holds it."""

    def __init__(self, words: Iterable[str]) -> None:
        named = list(map(split_line, words))
        self.paths = [path for path, _ in named]
        self._wanted: dict[str, list[int]] = {}
        for path, line in named:
            if line is not None:
                self._wanted.setdefault(os.path.realpath(path), []).append(line)
        for path, line in named if self._wanted else ():
            if line is None:
                self._wanted.pop(os.path.realpath(path), None)

    def passed_over(self, path: str, theorems: Sequence[TheoremRun]) -> frozenset[Location]:
        """Of the theorems of one file."""
        listed = [theorem.findings.declaration for theorem in theorems]
        kept = {each for line in self._of(path) for each in _at(path, line, listed)}
        return frozenset({each.location for each in listed} - kept if kept else ())

    def narrow(self, selection: Selection, runner: Runner, sources: Sequence[Source]) -> Selection:
        passed_over: frozenset[Location] = frozenset()
        for file in sources:
            if isinstance(file, File) and self._of(file.path):
                own = replace(runner, problems=[])
                theorems = own.theorems([file])
                passed_over |= set() if own.problems else self.passed_over(file.path, theorems)
        return _AtLines(selection.patterns, selection.sorry, passed_over)

    def _of(self, path: str) -> list[int]:
        return self._wanted.get(os.path.realpath(path), []) if self._wanted else []


def _at(path: str, line: int, theorems: Sequence[Declaration]) -> list[Location]:
    def distance(theorem: Declaration) -> int:
        extent = theorem.extent
        return max(extent.first_line - line, line - extent.last_line, 0) if extent else line

    if found := [each.location for each in theorems if not distance(each)]:
        return found
    near = min(theorems, key=distance, default=None)
    hint = f"; the nearest is {near.name}, at line {near.location.line}" if near else ""
    raise RunError(f"{path}:{line}: no theorem is at this line{hint}")
