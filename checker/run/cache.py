"""Results kept on disk: one file of JSON for each key, under a checksum.

Nothing here fails. An entry that is missing, damaged or cannot be written is only a miss.
"""

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

from checker.run.atomic import write_atomically
from checker.run.codec import decode, encode
from checker.run.digests import version

T = TypeVar("T")

FOLDER = ".lemmascope_cache"


@dataclass(frozen=True)
class Cache:
    folder: str
    version: str

    @classmethod
    def at(cls, folder: str) -> "Cache":
        return cls(os.path.abspath(folder), version())

    @classmethod
    def usual(cls) -> "Cache | None":
        """In the current folder, unless it may have come with a checkout, and so be forged."""
        if os.path.islink(FOLDER):
            return None
        if os.path.exists(FOLDER):
            from checker.run.git import may_be_tracked

            if may_be_tracked(FOLDER):
                return None
        return cls.at(FOLDER)

    def load(self, key: str, kind: type[T]) -> T | None:
        path = self._path(key)
        with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
            if os.path.isfile(path):
                checksum, _, content = Path(path).read_bytes().partition(b"\n")
                if checksum == self._checksum(key, content):
                    return decode(kind, json.loads(content))
        return None

    def store(self, key: str, value: Any) -> None:
        path = self._path(key)
        with suppress(OSError, ValueError, TypeError):
            content = json.dumps(value, default=encode, separators=(",", ":")).encode()
            if not os.path.isdir(os.path.dirname(path)):
                os.makedirs(os.path.dirname(path), exist_ok=True)
                write_atomically(os.path.join(self.folder, ".gitignore"), b"*\n")
            write_atomically(path, self._checksum(key, content) + b"\n" + content)

    def _path(self, key: str) -> str:
        return os.path.join(self.folder, self.version[:16], key)

    def _checksum(self, key: str, content: bytes) -> bytes:
        return sha256(f"{self.version} {key} ".encode() + content).hexdigest().encode()
