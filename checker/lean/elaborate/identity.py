"""A mapping that tells its keys apart by identity."""

from collections.abc import Iterator, MutableMapping
from typing import TypeVar

V = TypeVar("V")


class IdentityDict(MutableMapping[object, V]):
    """Two definitions may be equal and yet come from different declarations.

    It keeps its keys alive. Python gives the `id` of a dead object to a later one, which would
    then be found under a key that is not its own.
    """

    def __init__(self) -> None:
        self._items: dict[int, tuple[object, V]] = {}

    def __getitem__(self, key: object) -> V:
        return self._items[id(key)][1]

    def __setitem__(self, key: object, value: V) -> None:
        self._items[id(key)] = key, value

    def __delitem__(self, key: object) -> None:
        del self._items[id(key)]

    def __iter__(self) -> Iterator[object]:
        return (key for key, _ in self._items.values())

    def __len__(self) -> int:
        return len(self._items)
