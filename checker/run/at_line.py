"""`FILE.lean:LINE`: the theorem at a line."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from checker.logic.definitions import Location
from checker.logic.statement import Declaration
from checker.run.errors import RunError
from checker.run.policy import Selection
from checker.run.reading import File
from checker.run.runner import Runner, TheoremRun
from checker.run.sources import Source

# A column may follow, as it does in the `lines` format.
_AT_LINE = re.compile(r"(?is)(.*\.lean):([0-9]{1,18})(?::[0-9]+)?:?")


def split_line(word: str) -> tuple[str, int | None]:
    """The path and the line, if there is one. A file that really has such a name wins."""
    found = _AT_LINE.fullmatch(word)
    return (found[1], int(found[2])) if found and not os.path.lexists(word) else (word, None)


class Lines:
    """The sources of a command line, split into paths and the lines wanted in each.

    `A.lean:12` narrows that file even if its folder is named too. Naming `A.lean` itself as well
    undoes that.
    """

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

    def places(self, path: str, theorems: Sequence[TheoremRun]) -> frozenset[Location]:
        """Where the theorems at the wanted lines of a file start. Empty if all are wanted."""
        listed = [theorem.findings.declaration for theorem in theorems]
        return frozenset(each for line in self._of(path) for each in _at(path, line, listed))

    def narrow(self, selection: Selection, runner: Runner, sources: Sequence[Source]) -> Selection:
        """A file that cannot be read is left whole, for the run itself to report."""
        places: frozenset[Location] = frozenset()
        for file in sources:
            if isinstance(file, File) and self._of(file.path):
                own = replace(runner, problems=[])
                theorems = own.theorems([file])
                if not own.problems:
                    places |= self.places(file.path, theorems)
        return replace(selection, places=places)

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
