"""Subgroups, ideals and homomorphisms, which next to no set or function is.

Each is a table that rules force to grow: with a and b in a subgroup, so is `a * b`, and `f a` and
`f b` fix `f (a * b)`. So they are listed by adding one entry at a time, with all that it forces.
Here a set is a table whose entries are all true.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property
from itertools import product

from checker.engines.evaluate.domains.domain import Domain, NoValue, Operation, is_small
from checker.engines.evaluate.domains.functions import Functions, KeyedTable
from checker.engines.evaluate.domains.inductives import Data, Row, Traits, Variant
from checker.engines.evaluate.domains.sets import FiniteSet, Sets, members
from checker.engines.evaluate.domains.source import RandomSource
from checker.engines.evaluate.domains.subsets import Subset
from checker.engines.evaluate.limits import Undecided, charge
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.unknowns import NeedsCase, known
from checker.logic.errors import Unhandled
from checker.logic.frozen import frozen
from checker.logic.terms import Op

MAX_LISTED = 64  # points of a type whose tables are listed
MAX_GENERATED = 48  # members of a set in a type that may be infinite

Table = dict[Hashable, Hashable]  # by the keys of points and of values
Entry = tuple[Hashable, Hashable]


@frozen
class Rule:
    """At any points, if the table has those that are `needed`, it has one more entry.

    The two functions take the type's arguments first. `point` then takes the points, and `value`
    the table's values at them. A rule for sets has no `value`.
    """

    needed: tuple[bool, ...]
    point: Callable[[Row], Value]
    value: Callable[[Row], Value] | None


class Closed(Data):
    """A structure of one set or function, whose conditions are all rules."""

    def __init__(
        self, variants: Sequence[Variant], arguments: Row, traits: Traits, rules: Sequence[Rule]
    ) -> None:
        super().__init__(variants, arguments, traits)
        self.rules = rules

    @cached_property
    def _sides(self) -> tuple[Domain, Domain | None]:
        [field] = self.fields((0,))
        if isinstance(field, Sets):
            return field.element, None
        if isinstance(field, Functions):
            return field.argument, field.codomain
        raise Unhandled(field)

    @cached_property
    def _points(self) -> list[Hashable]:
        return _keys(self._sides[0])

    @cached_property
    def _steps(self) -> list[tuple[tuple[bool, ...], Callable[..., Hashable], Value]]:
        """The rules on keys. Each is evaluated once at any points."""
        source, target = self._sides

        def on_keys(code: Callable[[Row], Value], domain: Domain) -> Callable[..., Hashable]:
            def step(*keys: Hashable) -> Hashable:
                charge(4)
                return domain.key(known(code((*self.arguments, *map(domain.from_key, keys)))))

            return cache(step)

        return [
            (r.needed, on_keys(r.point, source), r.value and target and on_keys(r.value, target))
            for r in self.rules
        ]

    def _forced(self, table: Table, newest: Hashable | None) -> Iterator[Entry]:
        """By the rules that need the newest point or, without one, by those that need none."""
        for needed, point, value in self._steps:
            ranges = [table if is_needed else self._points for is_needed in needed]
            if newest is None:
                choices = [] if any(needed) else [ranges]
            else:
                places = (at for at, is_needed in enumerate(needed) if is_needed)
                choices = [[*ranges[:at], [newest], *ranges[at + 1 :]] for at in places]
            for each in choices:
                for row in product(*each):
                    yield point(*row), value(*map(table.get, row)) if value else True

    def _grown(self, table: Table, entries: Iterable[Entry]) -> Table | None:
        """With the entries and all that they force. None if a point would get two values."""
        table, pending = dict(table), list(entries)
        is_finite = self._sides[0].size() is not None
        for point, value in pending:
            if point not in table:
                table[point] = value
                charge(1 + len(table) // 4)
                if not is_finite and len(table) > MAX_GENERATED:
                    raise Undecided("a set that is generated may be infinite")
                pending += (
                    each for each in self._forced(table, point) if each not in table.items()
                )
            elif table[point] != value:
                return None
        return table

    def _closed_sets(self, least: Table) -> list[Table]:
        """Each is reached from a smaller one by adding a point. Of points that generate the same
        set, one is enough."""
        single = {frozenset(self._grown(least, [(x, True)]) or ()): x for x in self._points}
        found, seen = [least], {frozenset(least)}
        for table in found:
            for point in (each for each in single.values() if each not in table):
                larger = self._grown(table, [(point, True)]) or {}
                if frozenset(larger) not in seen:
                    seen.add(frozenset(larger))
                    found.append(larger)
        return sorted(found, key=len)

    def _total_maps(self, table: Table | None, values: list[Hashable]) -> Iterator[Table]:
        if table is None:
            return
        missing = [each for each in self._points if each not in table]
        if not missing:
            yield table
        for value in values if missing else ():
            yield from self._total_maps(self._grown(table, [(missing[0], value)]), values)

    @cached_property
    def _listed(self) -> list[Value] | None:
        source, target = self._sides
        try:
            if all(is_small(each, MAX_LISTED) for each in (source, target or source)):
                least = self._grown({}, self._forced({}, None))
                if target:
                    return list(map(self._value, self._total_maps(least, _keys(target))))
                return list(map(self._value, self._closed_sets(least or {})))
        except NeedsCase:
            raise
        except (TypeError, Undecided):  # something has no key, or an operation no value
            pass
        return None

    def _value(self, table: Table) -> Value:
        source, target = self._sides
        if target:
            return 0, KeyedTable(source, {x: target.from_key(y) for x, y in table.items()})
        return 0, FiniteSet(source, list(map(source.from_key, table)))

    def generated(self, predicate: Value) -> Value:
        """Of sets: the least that has these members. None where a rule has endless instances."""
        source = self._sides[0]
        if source.size() is None and not all(all(rule.needed) for rule in self.rules):
            return None
        try:
            given = [(source.key(each), True) for each in members(source, predicate)]
            return self._value(self._grown({}, [*self._forced({}, None), *given]) or {})
        except TypeError:
            raise self.unable("generated") from None

    def size(self) -> int | None:
        return super().size() if self._listed is None else len(self._listed)

    def values(self) -> Iterable[Value]:
        return super().values() if self._listed is None else self._listed

    def cases(self, owner: int) -> Sequence[Value] | None:  # type: ignore[override]
        return super().cases(owner) if self._listed is None else self._listed

    def draw(self, source: RandomSource, size: int) -> Value:
        element, target = self._sides
        if self._listed is not None:
            if not self._listed:
                raise NoValue
            return source.pick(self._listed) if source.palette else self._listed[0]
        if not target and element.size() is not None:
            with suppress(Undecided):
                drawn = source.draw(self.fields((0,))[0], min(size, 2))
                return self.generated(drawn)
        return super().draw(source, size)

    def shrink(self, value: Value) -> Iterator[Value]:
        for each in self._listed or ():
            if self.equal(each, value):
                return
            yield each


class Substructure(Subset):
    """The type `↥H`, whose operations are those of the whole."""

    def operation(self, op: Op) -> Operation:
        return self.carrier.operation(op)

    def numeral(self, number: Value) -> Value:
        return self.carrier.numeral(number)


def _keys(domain: Domain) -> list[Hashable]:
    return list(map(domain.key, domain.values()))
