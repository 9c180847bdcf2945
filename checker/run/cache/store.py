"""Results kept on disk: compressed JSON for each key, under a checksum.

Nothing here fails. An entry that is missing, damaged or cannot be written is only a miss.
"""

import json
import os
import zlib
from contextlib import suppress
from hashlib import sha256
from typing import Any, TypeVar

from checker.logic.frozen import frozen
from checker.run.cache.codec import decode, encode
from checker.run.cache.digests import version
from checker.run.pool import parent

T = TypeVar("T")

FOLDER = ".lemmascope_cache"
_CHECKSUM_BYTES = 16
_to_json = json.JSONEncoder(default=encode, separators=(",", ":")).encode


@frozen
class Cache:
    folder: str
    version: str

    @classmethod
    def at(cls, folder: str) -> "Cache":
        return cls(os.path.abspath(folder), version())

    @classmethod
    def usual(cls) -> "Cache | None":
        """The cache in the current folder, or None if it may have come with a checkout.

        A pull request could otherwise commit a cache that says `proved` of a false theorem.
        """
        if os.path.islink(FOLDER):
            return None
        if os.path.exists(FOLDER):
            from checker.run.git import may_be_tracked

            if may_be_tracked(FOLDER):
                return None
        return cls.at(FOLDER)

    def load(self, key: str, kind: type[T]) -> T | None:
        entry = parent.ask(_read, self, key)
        if entry and entry[:_CHECKSUM_BYTES] == self._checksum(
            key, packed := entry[_CHECKSUM_BYTES:]
        ):
            with suppress(ValueError, TypeError, KeyError, RecursionError):
                return decode(kind, json.loads(zlib.decompress(packed)))
        return None

    def store(self, key: str, value: Any) -> None:
        with suppress(ValueError, TypeError):
            packed = zlib.compress(_to_json(value).encode(), 1)
            parent.tell(_write, self, key, self._checksum(key, packed) + packed)

    def _checksum(self, key: str, content: bytes) -> bytes:
        return sha256(f"{self.version} {key} ".encode() + content).digest()[:_CHECKSUM_BYTES]


def _read(cache: Cache, key: str) -> bytes | None:
    from checker.run.cache import database

    return database.read(cache.folder, cache.version, cache._checksum(key, b""))


def _write(cache: Cache, key: str, entry: bytes) -> None:
    from checker.run.cache import database

    database.write(cache.folder, cache.version, cache._checksum(key, b""), entry)
