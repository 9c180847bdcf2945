"""Where files come from: the disk, or anything else that can hand over their bytes."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath
from typing import Protocol

from checker.lean.errors import MAX_FILE_BYTES, SourceError


class Files(Protocol):
    def read(self, path: str) -> bytes | None:
        """The file's bytes, or None if there is no such file."""

    def folders_above(self, path: str) -> Iterable[str]:
        """The folders that hold `path`, innermost first."""


class DiskFiles:
    def read(self, path: str) -> bytes | None:
        if not os.path.isfile(path):
            return None
        try:
            with open(path, "rb") as file:
                return file.read(MAX_FILE_BYTES + 1)
        except OSError as error:
            raise SourceError(f"{path}: {error.strerror}") from error

    def folders_above(self, path: str) -> Iterable[str]:
        folders = Path(os.path.abspath(path)).parents
        return map(str if os.path.isabs(path) else os.path.relpath, folders)


class MemoryFiles:
    """Files by their paths from a common root, written with `/`. The mapping may be lazy."""

    def __init__(self, contents: Mapping[str, bytes]) -> None:
        self._contents = contents

    @classmethod
    def only(cls, path: str, content: bytes) -> MemoryFiles:
        return cls({Path(os.path.normpath(path)).as_posix(): content})

    def read(self, path: str) -> bytes | None:
        return self._contents.get(Path(path).as_posix())

    def folders_above(self, path: str) -> Iterable[str]:
        return map(str, PurePosixPath(Path(path).as_posix()).parents)


def decode(path: str, content: bytes) -> str:
    if len(content) > MAX_FILE_BYTES:
        raise SourceError(f"{path}: larger than the limit of {MAX_FILE_BYTES // 10**6} MB")
    try:
        return content.decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise SourceError(f"{path}:{line}: the file is not UTF-8; save it as UTF-8") from error
