"""The random choices behind one instance."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field
from itertools import accumulate, cycle
from random import Random
from typing import TYPE_CHECKING

from checker.engines.evaluate.domains.domain import Domain, NoValue
from checker.engines.evaluate.limits import charge
from checker.engines.evaluate.numbers import Value
from checker.logic.frozen import frozen

if TYPE_CHECKING:
    from checker.engines.evaluate.domains.functions import GrowingTable

MAX_DEPTH = 60
_ATTEMPTS = 8


@frozen
class Literals:
    """The literals of a statement and its definitions. Behaviour tends to change near them."""

    numbers: Sequence[Value] = ()
    strings: Sequence[str] = ()
    characters: Sequence[str] = ()
    irrationals: Sequence[Value] = ()  # that its constants suggest, as `Real.sin` does π / 2
    # Explicit functions, by the domains of their arguments and values, if it speaks of limits.
    functions: Mapping[tuple[Domain, Domain], Sequence[Value]] = field(default_factory=dict)


class RandomSource:
    """Draws the values of one instance.

    Many counterexamples need a coincidence, such as two equal keys, which independent draws seldom
    give. So with probability `repeats`, a draw reuses or varies an earlier value of the same type.
    """

    def __init__(
        self, random: Random, literals: Literals | None = None, palette: int = 0, repeats: float = 0
    ) -> None:
        self.random, self.literals = random, literals or Literals()
        self.palette = palette  # which pool scalars come from; 0 is the plainest
        self.repeats = repeats
        self.is_balanced = False  # subtrees get about the same size
        self.growing: list[GrowingTable] = []
        self.run: Iterator[int] | None = None  # the numbers to give, while a sorted value is drawn
        self._drawn: dict[Domain, list[Value]] = {}
        self._depth = 0

    def draw(self, domain: Domain, size: int, may_repeat: bool = True) -> Value:
        """A value with at most about `size` constructors."""
        charge(6)
        drawn = self._drawn.setdefault(domain, [])
        if drawn and may_repeat and self.random.random() < self.repeats:
            earlier = self.pick(drawn)
            is_varied = domain.is_recursive and self.random.random() < 0.8
            return self._varied(domain, earlier) if is_varied else earlier
        if self._depth > MAX_DEPTH:
            raise NoValue
        self._depth += 1
        try:
            value = domain.draw(self, size)
        finally:
            self._depth -= 1
        if may_repeat:
            drawn.append(value)
        return value

    def sorted(self, domain: Domain, size: int) -> Value:
        """A value whose numbers rise or fall from left to right, as in a search tree.

        A large random value is almost never sorted, or even free of duplicates.
        """
        steps = self.pick(((1,), (1, 2, 3), (0, 1, 1)))
        numbers = list(accumulate(self.pick(steps) for _ in range(size + 2)))
        self.run = cycle(numbers if self.random.random() < 0.8 else numbers[::-1])
        repeats, self.repeats = self.repeats, 0
        try:
            return self.draw(domain, size)
        finally:
            self.run, self.repeats = None, repeats

    def _varied(self, domain: Domain, value: Value) -> Value:
        repeats, self.repeats = self.repeats, self.repeats / 2  # or it might never end
        try:
            return domain.vary(value, self)
        finally:
            self.repeats = repeats

    def recall(self, domain: Domain, value: Value) -> None:
        """Take a value and its parts as drawn, so that they may be repeated."""
        charge(2)
        self._drawn.setdefault(domain, []).append(value)
        for part in domain.parts(value):
            self.recall(*part)

    def earlier(self, domain: Domain, otherwise: Value) -> Value:
        return self.pick(self._drawn.get(domain) or [otherwise])

    def forgetful(self) -> RandomSource:
        """A source that repeats nothing drawn so far. Its tables are frozen with this one's."""
        other = RandomSource(self.random, self.literals, self.palette, self.repeats)
        other.growing = self.growing
        return other

    def attempts(self) -> range:
        """The tries for a draw that may break an invariant. Nested draws multiply, so they get
        fewer.
        """
        return range(_ATTEMPTS if self._depth <= 2 else 2)

    def pick(self, values: Sequence[Value]) -> Value:
        return values[int(self.random.random() * len(values))]

    def freeze(self) -> bool:
        """Fix every table that was still growing. True if there was one."""
        tables, self.growing = self.growing, []
        for table in tables:
            table.source = None
        return bool(tables)
