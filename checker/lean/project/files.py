"""Where files come from: the disk, or anything else that can hand over their bytes."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath
from typing import Protocol

from checker.lean.errors import MAX_FILE_BYTES, SourceError


class Files(Protocol):
    def read(self, path: str) -> bytes | None:
        """The file's bytes, or None if there is no such file.

        A path that ends in `/` gives the folders in it, one to a line. So a result that rests on
        which folders there are goes stale in the same way as one that rests on a file.
        """

    def folders_above(self, path: str) -> Iterable[str]:
        """The folders that hold `path`, innermost first."""


class DiskFiles:
    def read(self, path: str) -> bytes | None:
        if not (os.path.isdir if path.endswith("/") else os.path.isfile)(path):
            return None
        try:
            if path.endswith("/"):
                return _listing(each.name for each in Path(path).iterdir() if each.is_dir())
            with open(path, "rb") as file:
                return file.read(MAX_FILE_BYTES + 1)
        except OSError as error:
            raise SourceError(f"{path}: {error.strerror}") from error

    def folders_above(self, path: str) -> Iterable[str]:
        folders = Path(os.path.abspath(path)).parents
        return map(str if os.path.isabs(path) else os.path.relpath, folders)


class ConfinedFiles(DiskFiles):
    """The disk under one root. A path that leaves it, by `..` or a link, does not exist."""

    def __init__(self, root: str) -> None:
        self._root = root

    def read(self, path: str) -> bytes | None:
        return (
            super().read(path) if Path(os.path.realpath(path)).is_relative_to(self._root) else None
        )


class OverlaidFiles:
    """The disk, with given content at one path, as for an editor's unsaved buffer."""

    def __init__(self, disk: Files, path: str, content: bytes) -> None:
        self._disk, self._path, self._content = disk, path, content

    def read(self, path: str) -> bytes | None:
        return self._content if os.path.realpath(path) == self._path else self._disk.read(path)

    def folders_above(self, path: str) -> Iterable[str]:
        return self._disk.folders_above(path)


class MemoryFiles:
    """Files by their paths from a common root, written with `/`. The mapping may be lazy."""

    def __init__(self, contents: Mapping[str, bytes]) -> None:
        self._contents = contents

    @classmethod
    def only(cls, path: str, content: bytes) -> MemoryFiles:
        return cls({Path(os.path.normpath(path)).as_posix(): content})

    def read(self, path: str) -> bytes | None:
        key = Path(path).as_posix()
        if not path.endswith("/"):
            return self._contents.get(key)
        inside = (each[len(key) + 1 :] for each in self._contents if each.startswith(f"{key}/"))
        return _listing(each.partition("/")[0] for each in inside if "/" in each) or None

    def folders_above(self, path: str) -> Iterable[str]:
        return map(str, PurePosixPath(Path(path).as_posix()).parents)


def _listing(names: Iterable[str]) -> bytes:
    return os.fsencode("\n".join(sorted(set(names))))


def decode(path: str, content: bytes) -> str:
    if len(content) > MAX_FILE_BYTES:
        raise SourceError(f"{path}: larger than the limit of {MAX_FILE_BYTES // 10**6} MB")
    if b"\r" in content and b"\n" not in content:
        raise SourceError(f"{path}: its lines end in CR alone, which Lean rejects; use LF or CRLF")
    try:
        return content.decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise SourceError(f"{path}:{line}: the file is not UTF-8; save it as UTF-8") from error
