"""Comments that accept a change: `-- lemmascope: accept (reason)`.

Only a comment that the old side lacks counts. So it is in the diff that a reviewer reads, and once
it is merged it accepts nothing more.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from checker.judge.results import Change, Comparison
from checker.logic.definitions import Location
from checker.logic.names import as_written
from checker.logic.statement import Declaration
from checker.run.errors import RunError
from checker.run.policy import Selection
from checker.run.reading import File, read_bytes

_DEFINITION = "definition "


class _Comment(NamedTuple):
    reason: str
    names: tuple[str, ...]  # as `--only` takes them
    below: str = ""  # without any, the name of the declaration that it is above
    location: Location | None = None  # of that declaration

    @property
    def text(self) -> tuple[str, ...]:
        """What stays when its declaration is moved or renamed."""
        return self.reason, *self.names

    def is_about(self, theorem: Declaration) -> bool:
        return self.location == theorem.location or self._names(theorem.name)

    def is_about_definition(self, name: str) -> bool:
        """With what it declares within its own name, such as an auxiliary function."""
        is_below = bool(self.below) and f"{name}.".startswith(f"{as_written(self.below)}.")
        return is_below or self._names(name)

    def _names(self, name: str) -> bool:
        return bool(self.names) and Selection(self.names).matches(name)


class Acceptances:
    def __init__(self, old: Iterable[File], new: Iterable[File]) -> None:
        before, self._new = list(_comments(old)), list(_comments(new))
        # An old comment cancels itself where it stood, or else one of its text anywhere.
        for key in (lambda c: (c.text, c.below)), (lambda c: c.text):
            before, self._new = _less(before, self._new, key), _less(self._new, before, key)

    def reason(self, theorem: Declaration, comparison: Comparison) -> str:
        """A comment on a definition accepts the theorems that differ in nothing else."""
        if comparison.change is Change.REMOVED:
            theorem = replace(theorem, location=Location("", 0))  # another may have its place
        if own := [each.reason for each in self._new if each.is_about(theorem)]:
            return own[0]
        parts = [difference.part for difference in comparison.differences]
        is_inherited = all(part.startswith(_DEFINITION) for part in parts)
        if comparison.change is not Change.CHANGED or comparison.lost_proof or not is_inherited:
            return ""
        reasons = [
            next((each.reason for each in self._new if each.is_about_definition(name)), "")
            for name in (part.removeprefix(_DEFINITION) for part in parts)
        ]
        return "; ".join(dict.fromkeys(reasons)) if all(reasons) else ""


def _less(
    comments: list[_Comment], others: list[_Comment], key: Callable[[_Comment], Hashable]
) -> list[_Comment]:
    spare = Counter(map(key, others))
    kept = []
    for comment in comments:
        spare[key(comment)] -= 1
        kept += [comment] if spare[key(comment)] < 0 else []
    return kept


def _comments(files: Iterable[File]) -> Iterator[_Comment]:
    for file in sorted(files, key=lambda file: file.path):
        with suppress(RunError):
            content = read_bytes(file.tree, file.path) if file.is_lean else None
            if content and b"lemmascope" in content:
                yield from _comments_in(file.path, content)


def _comments_in(path: str, content: bytes) -> Iterator[_Comment]:
    from checker.lean.project.directives import ACCEPT
    from checker.lean.project.outliner import outline

    module = outline(path, content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n"))
    for (verb, names, reason), below in module.directives:
        if verb == ACCEPT and below and not names:
            yield _Comment(reason, (), below.name, Location(path, below.line))
        elif verb == ACCEPT:
            yield _Comment(reason, names)
