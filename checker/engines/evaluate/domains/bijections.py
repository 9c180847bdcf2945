"""`Equiv α β`, whose values are pairs of a function and its inverse.

Between finite types, almost no pair of functions is one. So bijections are made directly, rather
than by filtering: `Equiv.Perm (Fin 7)` has 5,040 values, among about 10 ^ 12 pairs.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import combinations, permutations
from math import factorial

from checker.engines.evaluate.domains.domain import (
    HUGE,
    Construction,
    Domain,
    NoValue,
    admit,
    is_small,
)
from checker.engines.evaluate.domains.functions import Functions, KeyedTable
from checker.engines.evaluate.domains.products import Pairs
from checker.engines.evaluate.domains.source import RandomSource
from checker.engines.evaluate.domains.subsets import Subset
from checker.engines.evaluate.limits import Undecided, charge
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.sweep import attempt
from checker.engines.evaluate.unknowns import NeedsCase, some
from checker.logic.errors import Unhandled

MAX_POINTS = 200  # of either type; beyond it, the generic code of `Subset` is used


class Bijections(Subset):
    @property
    def _forward(self) -> Functions:
        if isinstance(self.carrier, Pairs) and isinstance(self.carrier.sides[0], Functions):
            return self.carrier.sides[0]
        raise Unhandled(self.carrier)

    @cached_property
    def _points(self) -> tuple[list[Value], list[Value]] | None:
        """The values of the two types, or None if they are too many."""
        source, target = self._forward.argument, self._forward.codomain
        try:
            if is_small(source, MAX_POINTS) and is_small(target, MAX_POINTS):
                return list(source.values()), list(target.values())
        except NeedsCase:
            raise
        except Undecided:
            pass
        return None

    def size(self) -> int | None:
        if self._points is None:
            return super().size()
        sources, targets = self._points
        return min(factorial(len(sources)), HUGE) if len(sources) == len(targets) else 0

    def values(self) -> Iterable[Value]:
        if self._points is None:
            return super().values()
        admit(self.size())
        sources, targets = self._points
        return map(partial(self._pairing, sources), permutations(targets) if self.size() else ())

    def draw(self, source: RandomSource, size: int) -> Value:
        if self._points is None:
            return super().draw(source, size)
        if not self.size():
            raise NoValue
        sources, targets = self._points
        is_shuffled = source.palette > 0
        return self._pairing(
            sources, source.random.sample(targets, len(targets)) if is_shuffled else targets
        )

    def patterns(self) -> Iterator[Value]:
        if self._points is not None and self.size():
            sources, targets = self._points
            for row in (targets, targets[::-1], targets[1:] + targets[:1]):
                yield self._pairing(sources, row)

    def _pairing(self, sources: Sequence[Value], targets: Sequence[Value]) -> Value:
        charge(4 * len(sources))
        source, target = self._forward.argument, self._forward.codomain
        return _table(source, sources, targets), _table(target, targets, sources)

    def constructions(self) -> Sequence[Construction] | None:
        """Between types of one size, a function is a bijection just when it is injective."""
        if self._points is None:
            return super().constructions()
        if not self.size():
            return []
        sources, target = self._points[0], self._forward.codomain

        def inverse(function: Value, point: Value) -> Value:
            charge(len(sources))
            for each in sources:
                if attempt(partial(target.equal, point), function(each)) is True:
                    return each
            raise Undecided("the inverse of a function that is known in part is not known")

        def is_injective(value: Value) -> bool:
            charge(len(sources) ** 2)
            results = combinations(map(value[0], sources), 2)
            return not some(lambda two: target.equal(*two), results)

        def make(fields: Sequence[Value]) -> Value:
            return fields[0], partial(inverse, fields[0])

        return [Construction([self._forward], make, is_injective)]


def _table(argument: Domain, points: Sequence[Value], results: Sequence[Value]) -> KeyedTable:
    return KeyedTable(argument, dict(zip(map(argument.key, points), results, strict=True)))
