"""What types and terms have in common."""

from collections.abc import Hashable, Iterable
from typing import Any, ClassVar

_NOTHING: frozenset[Any] = frozenset()


class Node:
    """An immutable tree, compared by structure, that knows its free variables and its size."""

    __slots__ = ("_hash", "_key", "free", "height", "size")
    __match_args__: ClassVar[tuple[str, ...]] = ()

    free: frozenset[Any]  # of Var and TypeVar, those inside types included
    height: int  # the greatest level of a binder inside
    size: int  # nodes in the tree, counting a shared part each time

    def _seal(self, key: Hashable, parts: Iterable["Node"] = ()) -> None:
        """Finish a constructor: `key` is what equality compares, and `parts` are the children."""
        self._key = key
        self._hash = hash(key)
        free, height, size = _NOTHING, 0, 1
        for part in parts:
            if part.free and not part.free <= free:
                free = free | part.free if free else part.free
            if part.height > height:
                height = part.height
            size += part.size
        self.free, self.height, self.size = free, height, size

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if self is other:
            return True
        if type(other) is not type(self) or self._hash != other._hash or self._key != other._key:
            return False
        other._key = self._key  # so that a part which both share is compared only once
        return True

    def __reduce__(self) -> tuple[Any, ...]:
        # Hashes differ between processes, so a copy is built anew from its fields.
        return type(self), tuple(getattr(self, field) for field in self.__match_args__)

    def __repr__(self) -> str:
        from checker.printing.lean import show  # printing is built on every kind of node

        return show(self)
