"""The import graph of a project, from the `import` lines alone. That is much faster than outlining
every file of a large library."""

from __future__ import annotations

import re
from collections.abc import Iterable

from checker.lean.errors import SourceError
from checker.lean.project.files import Files, decode
from checker.lean.project.imports import ImportGraph
from checker.lean.syntax.code import strip_comments
from checker.logic.frozen import frozen

# This takes in the next line too, as the module's name may be there.
_IMPORT = re.compile(rb"import\s(?:\s|--.*|/-(?s:.*?)-/)*+.*\n?.*")
_ONLY_IMPORTS = re.compile(r"(?:\s*+(?:module|public|meta|import\s+(?:all\s+)?\S+)(?!\S))*+\s*")


def only_imports(path: str, content: bytes) -> bool:
    try:
        code = strip_comments(decode(path, content))
    except SourceError:
        return False
    return code.open_comment is None and bool(_ONLY_IMPORTS.fullmatch(code.text))


class Dependencies:
    """The import graph of a whole project, made from the headers of its files."""

    def __init__(self, files: Files) -> None:
        self._graph = ImportGraph(_Headers(files))

    def of(self, path: str) -> set[str]:
        """Every path that reading the file consults. Raises `SourceError`."""
        module = self._graph.module(path)
        return self._graph.imports(module).consulted if module else {path}


@frozen
class _Headers:
    files: Files

    def read(self, path: str) -> bytes | None:
        content = self.files.read(path)
        if not (content and path.endswith(".lean")) or path.endswith("lakefile.lean"):
            return content
        end = len(content)
        while (end := content.rfind(b"import", 0, end)) >= 0:
            if found := _IMPORT.match(content, end):
                return content[: found.end()]
        return b""

    def folders_above(self, path: str) -> Iterable[str]:
        return self.files.folders_above(path)
