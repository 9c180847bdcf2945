"""Subtypes such as `↥(Set.Icc 1 n)`, which are finite though their carrier is not."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from checker.engines.evaluate.domains.domain import Construction, Domain, NoValue, count, is_small
from checker.engines.evaluate.domains.source import RandomSource
from checker.engines.evaluate.domains.subsets import Subset
from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.unknowns import NeedsCase

FEW = 16


class FiniteSubtype(Subset):
    """`find` lists the values that meet the condition. If it fails, `Subset`'s code is used."""

    def __init__(self, plain: Subset, find: Callable[[], Sequence[Value]]) -> None:
        super().__init__(plain.definition, plain.carrier, plain.invariant)
        self._find = find

    @cached_property
    def _members(self) -> Sequence[Value] | None:
        try:
            return self._find()
        except NeedsCase:
            raise
        except Undecided:
            return None

    def size(self) -> int | None:
        return None if self._members is None else count(self._members)

    def values(self) -> Iterable[Value]:
        return super().values() if self._members is None else self._members

    def cases(self, owner: int) -> Sequence[Value] | None:
        return super().cases(owner) if self._members is None else Domain.cases(self, owner)

    def constructions(self) -> Sequence[Construction] | None:
        """None for a few members, which are quicker to list than to find by boxes."""
        return None if is_small(self, FEW) else super().constructions()

    def draw(self, source: RandomSource, size: int) -> Value:
        if self._members is None:
            return super().draw(source, size)
        if not self._members:
            raise NoValue
        return source.pick(self._members)
