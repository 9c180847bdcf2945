"""A cache that writes no file, for the MCP server and for `--watch --no-cache`."""

import json
from collections import OrderedDict
from contextlib import suppress
from typing import Any, TypeVar

from checker.run.cache.codec import decode, encode
from checker.run.cache.store import Cache
from checker.run.pool import parent

T = TypeVar("T")

MAX_ENTRIES = 100_000

_entries: OrderedDict[str, str] = OrderedDict()  # in the parent of the workers; the latest last


class MemoryCache(Cache):
    def __init__(self) -> None:
        super().__init__(folder="", version="")

    def load(self, key: str, kind: type[T]) -> T | None:
        with suppress(ValueError, TypeError, KeyError, RecursionError):
            return decode(kind, json.loads(parent.ask(_read, key)))
        return None

    def store(self, key: str, value: Any) -> None:
        with suppress(ValueError, TypeError):
            parent.tell(_write, key, json.dumps(value, default=encode))


def _read(key: str) -> str:
    if key in _entries:
        _entries.move_to_end(key)
    return _entries.get(key, "")


def _write(key: str, entry: str) -> None:
    _entries[key] = entry
    if len(_entries) > MAX_ENTRIES:
        _entries.popitem(last=False)
