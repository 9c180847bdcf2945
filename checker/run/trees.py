"""Where sources lie. A tree is a small value, which each process opens for itself."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from checker.run.errors import RunError

if TYPE_CHECKING:
    from checker.lean.project.files import Files


class Tree(Protocol):
    def __hash__(self) -> int: ...

    def open(self) -> Files: ...

    def is_file(self, path: str) -> bool: ...

    def identity(self, path: str) -> str:
        """The same for every path to one file."""

    def files_under(self, path: str) -> Iterable[str] | None:
        """The files in a folder, less those in hidden folders. None if it is not a folder."""


@dataclass(frozen=True)
class Disk:
    """The files as they are now. No two are equal, so that a worker never answers from old text."""

    folder: str = field(default_factory=os.getcwd)
    moment: bytes = field(default_factory=lambda: os.urandom(8))

    def open(self) -> Files:
        from checker.lean.project.files import DiskFiles

        os.chdir(self.folder)  # a worker may have started elsewhere
        return DiskFiles()

    def is_file(self, path: str) -> bool:
        return os.path.isfile(path)

    def identity(self, path: str) -> str:
        return os.path.realpath(path)

    def files_under(self, path: str) -> Iterable[str] | None:
        return _walk(path) if os.path.isdir(path) else None


@dataclass(frozen=True)
class Text:
    """A single file that is not on disk."""

    path: str
    text: str

    def open(self) -> Files:
        from checker.lean.project.files import MemoryFiles

        return MemoryFiles({self.path: self.text.encode(errors="surrogatepass")})

    def is_file(self, path: str) -> bool:
        return path == self.path

    def identity(self, path: str) -> str:
        return path

    def files_under(self, path: str) -> Iterable[str] | None:
        return None


def _walk(top: str) -> Iterator[str]:
    def refuse(error: OSError) -> None:
        raise RunError(f"{error.filename}: {error.strerror}")

    for folder, folders, names in os.walk(top, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths = (os.path.normpath(os.path.join(folder, name)) for name in names)
        yield from filter(os.path.isfile, paths)
