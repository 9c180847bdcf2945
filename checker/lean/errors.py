"""Why a declaration or a file could not be read, and the limits past which reading stops."""

from __future__ import annotations

MAX_FILE_BYTES = 20_000_000
MAX_NESTING = 200
MAX_TOKENS = 100_000
MAX_DIGITS = 4_000
MAX_TERM_SIZE = 200_000
MAX_STEPS = 200_000  # of elaboration

MISMATCH = "unknown coercion or instance"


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


class Doubt(Unreadable):
    """Lean gives the text a meaning, and we cannot tell which.

    Code that tries several readings, such as overload resolution, may drop one that fails with a
    plain `Unreadable`. It must not drop one that fails with a `Doubt`, which may be the reading
    that Lean takes.
    """


class Absent(Unreadable):
    """No instance was found, and Lean is sure to find none either."""


def mismatch(message: str, at: int | None) -> Unreadable:
    """A type error. The file is assumed to compile, so it is reported as a gap in what we know."""
    return Unreadable(MISMATCH, f"{message}, and lemmascope knows no way to make it fit", at)


def unknown_operation(error: TypeError, at: int | None = None) -> Unreadable:
    """Rewords an error of our own typing rules, whose message is meant for the author of a spec."""
    what = str(error).partition("; cast one")[0].replace("does not apply to", "is applied to")
    what = what.replace("is not a value of", "is taken for a value of")
    return Unreadable("operation on this type", f"lemmascope knows no meaning for this: {what}", at)


def too_deep(at: int | None = None) -> Unreadable:
    return Unreadable("nesting limit", f"nested more than {MAX_NESTING} levels deep", at)


def type_as_value(at: int) -> Unreadable:
    return Unreadable("types as values", "a type stands where a value belongs", at)
