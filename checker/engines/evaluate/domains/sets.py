"""`Set` and `Finset`, whose values are predicates, and `Multiset`, whose values are lists."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, combinations

from checker.engines.evaluate.boxes import all_members
from checker.engines.evaluate.domains.domain import (
    Domain,
    NoValue,
    Operation,
    admit,
    count,
    distinct,
    is_small,
    keyed,
    strictly,
)
from checker.engines.evaluate.domains.functions import MAX_LISTED, Functions, KeyedTable
from checker.engines.evaluate.domains.inductives import Data, items, linked
from checker.engines.evaluate.domains.source import RandomSource
from checker.engines.evaluate.domains.subsets import Subset
from checker.engines.evaluate.limits import Undecided, charge, running
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.unknowns import every, identical, known, some
from checker.library import lookup
from checker.logic.build import call
from checker.logic.errors import Unhandled
from checker.logic.terms import Op, Term
from checker.logic.types import Named, Type

MAX_KEPT = 2000  # a larger `Finset` stays a predicate until its members are asked for


class FiniteSet:
    """A predicate that knows its members, which are distinct."""

    __slots__ = ("_keys", "element", "members")

    def __init__(self, element: Domain, members: Sequence[Value]) -> None:
        self.element, self.members = element, members
        charge(len(members))
        self._keys: frozenset[Hashable] | None = None
        with suppress(TypeError, Undecided):
            self._keys = frozenset(map(element.key, members))

    def __call__(self, value: Value) -> bool:
        if self._keys is not None:
            try:
                return self.element.key(value) in self._keys
            except (TypeError, Undecided):
                pass
        charge(len(self.members))
        return some(partial(self.element.equal, value), self.members)


def listed_members(predicate: Value, limit: int | None = None) -> Sequence[Value] | None:
    """The distinct values at which a predicate holds, if it can tell without trying every one."""
    if type(predicate) is FiniteSet:
        return predicate.members
    if isinstance(predicate, KeyedTable) and predicate.default is False:
        return [predicate.argument.from_key(k) for k, holds in predicate.entries.items() if holds]
    solutions = getattr(predicate, "solutions", None)  # a compiled `fun` has them
    return solutions(limit) if solutions else None


def members(element: Domain, predicate: Value) -> Sequence[Value]:
    found = listed_members(predicate)
    if found is None and element.size() is None:
        found = all_members(element, known(predicate))
        if found is None:
            raise Undecided("the members of a set cannot be listed")
    if found is None:
        return list(filter(predicate, running().paying(element.values(), 2)))
    if type(found) is range:  # it was not paid for when it was made
        admit(count(found))
        charge(len(found))
    return found


def subsets(element: Domain, points: Sequence[Value]) -> Iterator[FiniteSet]:
    admit(2 ** min(count(points), 64))
    chosen = (combinations(points, size) for size in range(len(points) + 1))
    return (FiniteSet(element, each) for each in chain.from_iterable(chosen))


class Sets(Subset):
    @property
    def element(self) -> Domain:
        if not isinstance(self.carrier, Functions):
            raise Unhandled(self.carrier)
        return self.carrier.argument

    def values(self) -> Iterable[Value]:
        admit(self.size())
        return subsets(self.element, list(self.element.values()))

    def draw(self, source: RandomSource, size: int) -> Value:
        element, random = self.element, source.random
        if is_small(element, 8) and source.palette:
            return FiniteSet(element, [x for x in element.values() if random.random() < 0.5])
        drawn = []
        with suppress(NoValue):
            for _ in range(size if source.palette else 0):
                drawn.append(source.draw(element, random.randint(0, 2)))
        if self.definition.name == "Set" and source.palette and random.random() < 0.2:
            return KeyedTable(element, keyed(element, [(x, False) for x in drawn]), True)
        return FiniteSet(element, distinct(element, drawn))

    def tabulated(self, entries: Sequence[tuple[Value, Value]], source: RandomSource) -> Value:
        return FiniteSet(self.element, distinct(self.element, (x for x, holds in entries if holds)))

    def shrink(self, value: Value) -> Iterator[Value]:
        if type(value) is not FiniteSet:
            yield from super().shrink(value)
            return
        element, found = self.element, list(value.members)
        for at in range(len(found)):
            yield FiniteSet(element, found[:at] + found[at + 1 :])
        for at, member in enumerate(found):
            for simpler in element.shrink(member):
                yield FiniteSet(
                    element, distinct(element, [*found[:at], simpler, *found[at + 1 :]])
                )

    def _contains(self, value: Value) -> bool:
        if type(value) is FiniteSet:
            self.element.check_keys(value.element)
            return every(self.element.contains, value.members)
        return super()._contains(value)

    def _within(self, left: Value, right: Value) -> bool:
        found = None
        with suppress(Undecided):
            found = listed_members(left)
        if found is None:
            return bool(super().operation(Op.LE)(left, right))
        return every(right, running().paying(found, 2))

    def equal(self, left: Value, right: Value) -> bool:
        if identical(left, right):
            return True
        if type(left) is not FiniteSet and type(right) is not FiniteSet:
            return super().equal(left, right)
        return every(lambda sides: self._within(*sides), ((left, right), (right, left)))

    def key(self, value: Value) -> Hashable:
        return frozenset(map(self.element.key, members(self.element, value)))

    def from_key(self, key: Value) -> Value:
        return FiniteSet(self.element, _in_order(map(self.element.from_key, key)))

    def operation(self, op: Op) -> Operation:
        own: dict[Op, Operation] = {
            Op.LE: self._within,
            Op.LT: strictly(self._within),
            Op.BOT: lambda: FiniteSet(self.element, ()),
            Op.MAX: self._union,
            Op.MIN: self._intersection,
        }
        return own.get(op) or super().operation(op)

    def _union(self, left: Value, right: Value) -> Value:
        with suppress(Undecided):
            found = [listed_members(side, MAX_KEPT) for side in (left, right)]
            if found[0] is not None and found[1] is not None:
                return FiniteSet(self.element, distinct(self.element, (*found[0], *found[1])))
        return super().operation(Op.MAX)(left, right)

    def _intersection(self, left: Value, right: Value) -> Value:
        for one, other in ((left, right), (right, left)):
            with suppress(Undecided):
                if (found := listed_members(one, MAX_KEPT)) is not None:
                    return FiniteSet(self.element, list(filter(other, found)))
        return super().operation(Op.MIN)(left, right)

    def term(self, value: Value, type_: Type) -> Term:
        if not (isinstance(type_, Named) and isinstance(of := type_.args[0], Type)):
            raise Unhandled(type_)
        kind, element = self.definition.name, self.element
        if isinstance(value, KeyedTable) and value.default and not is_small(element, MAX_LISTED):
            outside = [element.from_key(key) for key, holds in value.entries.items() if not holds]
            if not outside:
                return call(lookup(f"{kind}.univ"), of)
            return call(lookup(f"{kind}.compl"), of, self.term(FiniteSet(element, outside), type_))
        found = members(element, value)
        if count(found) > MAX_LISTED:
            raise Undecided("a set is too large to be listed")
        terms = [element.term(member, of) for member in _in_order(found)]
        if not terms:
            return call(lookup(f"{kind}.empty"), of)
        result = call(lookup(f"{kind}.singleton"), of, terms.pop())
        for member in reversed(terms):
            result = call(lookup(f"{kind}.insert"), of, member, result)
        return result


class Finsets(Sets):
    def wrap(self, value: Value) -> Value:
        """List the members once. Otherwise each test would run all the predicates it was built
        from.
        """
        with suppress(Undecided):
            found = listed_members(value, MAX_KEPT)
            if found is not None and type(found) is not range and type(value) is not FiniteSet:
                return FiniteSet(self.element, found)
        return value


class Multisets(Subset):
    """A value is a list of the members, in any order."""

    def __init__(self, *arguments: Value) -> None:
        super().__init__(*arguments)
        if not isinstance(self.carrier, Data):
            raise Unhandled(self.carrier)
        self.element: Domain = self.carrier.arguments[0]
        self.is_plain = False

    @property
    def whole(self) -> Domain:
        return self

    def equal(self, left: Value, right: Value) -> bool:
        if identical(left, right):
            return True
        wanted, rest = items(left), items(right)
        if len(wanted) != len(rest):
            return False
        for member in running().paying(wanted, len(rest)):
            found = (at for at, other in enumerate(rest) if self.element.equal(member, other))
            if (at := next(found, None)) is None:
                return False
            del rest[at]
        return True

    def key(self, value: Value) -> Hashable:
        return frozenset(Counter(map(self.element.key, items(value))).items())

    def from_key(self, key: Value) -> Value:
        keys = _in_order(Counter(dict(key)).elements())
        return linked([self.element.from_key(each) for each in keys])


def _in_order(values: Iterable[Value]) -> list[Value]:
    """Sorted where Python can compare them, so that what is shown does not depend on hashes."""
    found = list(values)
    with suppress(TypeError, Undecided):
        return sorted(found)
    return found
