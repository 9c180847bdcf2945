"""Draws values as an author of exercises would: small, positive, and weights that sum to 1."""

from collections.abc import Sequence
from random import Random

from flint import fmpq

from checker.engines.evaluate.domains.domain import Domain, is_small
from checker.engines.evaluate.domains.functions import Functions, KeyedTable
from checker.engines.evaluate.domains.sample_values import within
from checker.engines.evaluate.domains.scalars import Numbers
from checker.engines.evaluate.domains.source import Literals, RandomSource
from checker.engines.evaluate.domains.subsets import Subset
from checker.engines.evaluate.limits import charge
from checker.engines.evaluate.numbers import Value, rational
from checker.engines.search.rounding import roundings
from checker.engines.witness import WEIGHTS
from checker.logic.types import is_integral

MAX_CELLS = 16
_PLAIN = (1, 2, 2, 3, 3, 4, 5)
_OTHERS = (0, -1, -2, 6, 7, fmpq(1, 2), fmpq(1, 3), fmpq(2, 3), fmpq(1, 4), fmpq(3, 2))
_TOTALS = (3, 4, 5, 6, 8, 10)


def table_of(domain: Domain) -> Functions | None:
    """The functions on a few points that a domain's values are, as a measure's and a kernel's are.
    A set, a bijection and the like have draws of their own."""
    while type(domain) is Subset:
        domain = domain.carrier
    return (
        domain if isinstance(domain, Functions) and is_small(domain.argument, MAX_CELLS) else None
    )


def is_table_of_numbers(domain: Domain) -> bool:
    table = table_of(domain)
    if table is None:
        return False
    return isinstance(table.codomain, Numbers) or is_table_of_numbers(table.codomain)


def entries(table: Functions, value: Value) -> list[Value]:
    return [value(point) for point in table.argument.values()]


def is_weights(domain: Domain) -> bool:
    return isinstance(domain, Subset) and domain.definition.name in WEIGHTS


class Drawing:
    """What it gives may break the invariant of a type."""

    def __init__(self, random: Random, literals: Literals) -> None:
        self.random, self.literals = random, literals

    def value(self, domain: Domain) -> Value:
        random = self.random
        charge(6)
        if isinstance(domain, Numbers) and random.random() < 0.9:
            return random.choice(within(domain.type, _PLAIN if random.random() < 0.75 else _OTHERS))
        if table := table_of(domain):
            cells, result = len(list(table.argument.values())), table.codomain
            chance = 0.98 if is_weights(domain) else 0.3
            if cells and _has_fractions(table) and random.random() < chance:
                return tabulated(table, self._distribution(cells))
            return tabulated(table, [self.value(result) for _ in range(cells)])
        source = RandomSource(random, self.literals, palette=random.choice((2, 2, 2, 3, 4)))
        value = source.draw(domain, random.randint(2, 4))
        source.freeze()
        return value

    def varied(self, domain: Domain, value: Value) -> Value:
        """With one entry changed or copied, two exchanged, or all rounded; or else a new value."""
        random, table = self.random, table_of(domain)
        if (near := roundings(value)) and random.random() < 0.5:
            return random.choice(near)
        if not table or not (row := entries(table, value)) or random.random() < 0.25:
            return self.value(domain)
        here, there = random.randrange(len(row)), random.randrange(len(row))
        is_normalised = _has_fractions(table) and {*map(type, row)} <= {int, fmpq} and sum(row) == 1
        if here != there and random.random() < 0.5:
            row[here], row[there] = row[there], row[random.choice((here, there))]
            if is_normalised and sum(row):
                row = [rational(fmpq(each) / sum(row)) for each in row]
        elif is_normalised:
            row = self._near(row) if random.random() < 0.3 else self._distribution(len(row))
        else:
            row[here] = self.varied(table.codomain, row[here])
        return tabulated(table, row)

    def _distribution(self, cells: int) -> list[Value]:
        """As a rule its weights are distinct and positive. Hypotheses may ask for others."""
        random = self.random
        if random.random() < 0.85:
            counts = random.sample(range(1, cells + random.choice((1, 2, 2, 3))), cells)
        else:
            counts = [random.randint(0, 3) for _ in range(cells)]
        return [rational(fmpq(each, sum(counts) or 1)) for each in counts]

    def _near(self, weights: Sequence[Value]) -> list[Value]:
        """Rounded, with the largest making up the sum."""
        total = self.random.choice((*_TOTALS, 20))
        row = [rational(fmpq(int((each * total + fmpq(1, 2)).floor()), total)) for each in weights]
        largest = row.index(max(row))
        row[largest] = rational(row[largest] + 1 - sum(row))
        return row


def _has_fractions(table: Functions) -> bool:
    return isinstance(table.codomain, Numbers) and not is_integral(table.codomain.type)


def tabulated(table: Functions, row: Sequence[Value]) -> KeyedTable:
    keys = map(table.argument.key, table.argument.values())
    return KeyedTable(table.argument, dict(zip(keys, row, strict=True)))
