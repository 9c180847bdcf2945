"""Comments that accept a change: `-- lemmascope: accept (reason)`.

Only a comment that the old side lacks counts. So it is in the diff that a reviewer reads, and once
it is merged it accepts nothing more.
"""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple

from checker.judge.results import Change, Comparison
from checker.logic.definitions import Location
from checker.run.diff.skimming import outlines_with
from checker.run.policy import Selection
from checker.run.reading import File

_SIGN = re.compile(rb"lemmascope")


class _Comment(NamedTuple):
    reason: str
    names: tuple[str, ...]  # as `--only` takes them
    below: str = ""  # without any, the name of the declaration that it is above
    path: str = ""
    lines: range = range(0)  # of that declaration, with its auxiliary functions

    @property
    def text(self) -> tuple[str, ...]:
        """What stays when its declaration is moved or renamed."""
        return self.reason, *self.names

    def is_about(self, name: str, place: Location | None) -> bool:
        if self.names:
            return Selection(self.names).matches(name)
        return place is not None and place.path == self.path and place.line in self.lines


class Acceptances:
    def __init__(self, old: Iterable[File], new: Iterable[File]) -> None:
        before, self._new = list(_comments(old)), list(_comments(new))
        # An old comment cancels itself where it stood, or else one of its text anywhere.
        for key in (lambda c: (c.text, c.below)), (lambda c: c.text):
            before, self._new = _less(before, self._new, key), _less(self._new, before, key)

    def reason(self, name: str, place: Location | None, comparison: Comparison) -> str:
        """The reason in the comment that accepts a change, or an empty string.

        The comment may be about the theorem. Or the theorem may differ only in definitions that it
        uses, each of which has such a comment.
        """
        if own := self._reason(name, place):
            return own
        parts = [difference.definitions for difference in comparison.differences]
        if comparison.change is not Change.CHANGED or comparison.lost_proof or not all(parts):
            return ""
        reasons = [self._reason(*definition) for part in parts for definition in part]
        return "; ".join(dict.fromkeys(reasons)) if all(reasons) else ""

    def _reason(self, name: str, place: Location | None) -> str:
        return next((each.reason for each in self._new if each.is_about(name, place)), "")


def _less(
    comments: list[_Comment], others: list[_Comment], key: Callable[[_Comment], Hashable]
) -> list[_Comment]:
    """The comments that remain when each of the others cancels one with the same key."""
    spare = Counter(map(key, others))
    kept = []
    for comment in comments:
        spare[key(comment)] -= 1
        kept += [comment] if spare[key(comment)] < 0 else []
    return kept


def _comments(files: Iterable[File]) -> Iterator[_Comment]:
    for module in outlines_with(_SIGN, files):
        from checker.lean.project.directives import ACCEPT

        for (verb, names, reason), below in module.directives:
            if verb == ACCEPT and names:
                yield _Comment(reason, names)
            elif verb == ACCEPT and below:
                last = module.code.line(below.command.body + len(below.text.rstrip()))
                yield _Comment(reason, (), below.name, module.path, range(below.line, last + 1))
