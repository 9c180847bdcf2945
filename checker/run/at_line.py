"""`FILE.lean:LINE`: the theorem at a line."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from checker.logic.definitions import Location
from checker.logic.statement import Declaration
from checker.run.errors import RunError
from checker.run.policy import Selection
from checker.run.reading import File
from checker.run.runner import Runner
from checker.run.sources import Source

# A column may follow, as it does in the `lines` format.
_AT_LINE = re.compile(r"(?is)(.*\.lean):([0-9]{1,18})(?::[0-9]+)?:?")


def split_line(word: str) -> tuple[str, int | None]:
    found = _AT_LINE.fullmatch(word)
    return (found[1], int(found[2])) if found and not os.path.lexists(word) else (word, None)


@dataclass(frozen=True)
class AtLines(Selection):
    passed_over: frozenset[Location] = field(default_factory=frozenset)

    def keeps(self, declaration: Declaration) -> bool:
        return super().keeps(declaration) and declaration.location not in self.passed_over


def narrowed(
    selection: Selection, runner: Runner, sources: Sequence[Source], words: Iterable[str]
) -> Selection:
    """A file that is named only with lines loses its other theorems, even if a folder holds it."""
    named = list(map(split_line, words))
    if all(line is None for _, line in named):
        return selection
    lines: dict[str, list[int | None]] = {}
    for path, line in named:
        lines.setdefault(os.path.realpath(path), []).append(line)
    passed_over: set[Location] = set()
    for file in (source for source in sources if isinstance(source, File)):
        wanted = lines.get(os.path.realpath(file.path), [None])
        if None not in wanted:
            problems = len(runner.problems)
            listed = [theorem.findings.declaration for theorem in runner.theorems([file])]
            if len(runner.problems) == problems:
                kept = {each for line in wanted for each in _at(file.path, line or 0, listed)}
                passed_over |= {each.location for each in listed} - kept
    return AtLines(selection.patterns, selection.sorry, frozenset(passed_over))


def _at(path: str, line: int, theorems: Sequence[Declaration]) -> list[Location]:
    def distance(theorem: Declaration) -> int:
        extent = theorem.extent
        return max(extent.first_line - line, line - extent.last_line, 0) if extent else line

    if found := [each.location for each in theorems if not distance(each)]:
        return found
    near = min(theorems, key=distance, default=None)
    hint = f"; the nearest is {near.name}, at line {near.location.line}" if near else ""
    raise RunError(f"{path}:{line}: no theorem is at this line{hint}")
