"""Why a declaration or a file could not be read, and the limits past which reading stops."""

from __future__ import annotations

MAX_FILE_BYTES = 20_000_000
MAX_NESTING = 200
MAX_TOKENS = 100_000
MAX_DIGITS = 4_000
MAX_TERM_SIZE = 200_000
MAX_STEPS = 200_000  # of elaboration


class SourceError(Exception):
    """A whole file cannot be read. The message is one line and names the file."""


class Unreadable(Exception):
    """One declaration cannot be read with certainty.

    `blocker` is a short label shared by every refusal with the same cause. `at` is an offset into
    the code being read; whoever knows the file turns it into `place`, which is "path:line".
    """

    def __init__(
        self, blocker: str, message: str = "", at: int | None = None, place: str = ""
    ) -> None:
        self.blocker = blocker
        self.message = message or f"{blocker} is not supported"
        self.at = at
        self.place = place
        self.culprit = ""  # the definition that was being read, if any
        super().__init__(self.message)


def too_deep(at: int | None = None) -> Unreadable:
    return Unreadable("nesting limit", f"nested more than {MAX_NESTING} levels deep", at)


def type_as_value(at: int) -> Unreadable:
    return Unreadable("types as values", "a type stands where a value belongs", at)
