"""Looking through many files for something that few of them hold."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from checker.run.errors import RunError
from checker.run.reading import File, read_bytes

if TYPE_CHECKING:
    from checker.lean.project.outline import Module


def outlines_with(sign: re.Pattern[bytes], files: Iterable[File]) -> Iterator[Module]:
    """Outline only the Lean files whose bytes match `sign`, in the order of their paths."""
    for file in sorted(files, key=lambda file: file.path):
        with suppress(RunError):
            content = read_bytes(file.tree, file.path) if file.is_lean else None
            if content and sign.search(content):
                from checker.lean.project.outliner import outline

                text = content.decode("utf-8-sig", errors="replace")
                yield outline(file.path, text.replace("\r\n", "\n"))
