"""The source `-`: Lean on standard input, read as if it were a file of the project."""

import os
import sys
from collections.abc import Sequence

from checker.run.at_line import split_line
from checker.run.errors import RunError
from checker.run.sources import suffix
from checker.run.trees import Disk

STANDARD_INPUT = "-"
UNNAMED = "stdin.lean"


def with_standard_input(words: Sequence[str], stdin_path: str | None) -> tuple[Disk, list[str]]:
    """The disk as the run is to see it, and the sources with a path in the place of `-`."""
    if STANDARD_INPUT not in words:
        if stdin_path is not None:
            raise RunError("--stdin-path goes with the source -, which reads standard input")
        return Disk(), list(words)
    from checker.lean.errors import MAX_FILE_BYTES

    word = UNNAMED if stdin_path is None else stdin_path
    path, _ = split_line(word)
    if suffix(path) != ".lean" or os.path.isdir(path):
        raise RunError(f"--stdin-path must name a .lean file, and {path!r} is none")
    try:
        content = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if sys.stdin else b""
    except OSError as error:
        raise RunError(f"cannot read standard input: {error.strerror}") from error
    return Disk().holding(path, content), [word if w == STANDARD_INPUT else w for w in words]
