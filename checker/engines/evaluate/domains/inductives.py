"""Inductive types. A value is a tuple: the position of its constructor, and then its fields."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import chain, islice
from math import prod
from typing import NamedTuple

from checker.engines.evaluate.domains.domain import (
    HUGE,
    Construction,
    Domain,
    NoValue,
    admit,
    is_small,
)
from checker.engines.evaluate.domains.source import RandomSource
from checker.engines.evaluate.limits import Undecided, charge
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.unknowns import Hole, Stuck, every, identical, resolved, weighed
from checker.logic.binding import substitute
from checker.logic.data import inductive
from checker.logic.frozen import frozen
from checker.logic.terms import Construct, Term
from checker.logic.types import Type

Row = Sequence[Value]  # the type's arguments, then the first few or all fields of a constructor

MAX_DEPENDENT, MAX_INDICES = 2, 64  # fields that are listed to count a type, and values of each


@frozen
class Variant:
    """A compiled constructor."""

    fields: Sequence[Callable[[Row], Domain]]
    condition: Callable[[Row], Value] | None  # what its proof fields say
    is_dependent: bool  # the type of a field mentions another field
    recursive: frozenset[int]  # the fields that mention the type, or one that is mutual with it


class Traits(NamedTuple):
    """What a type's declaration says of its values, whatever its parameters are."""

    is_plain: bool
    has_invariant: bool


class Data(Domain):
    def __init__(self, variants: Sequence[Variant], arguments: Row, traits: Traits) -> None:
        self.variants, self.arguments = variants, tuple(arguments)
        domains = [each for each in arguments if isinstance(each, Domain)]
        self.is_plain = traits.is_plain and all(each.is_plain for each in domains)
        self.has_invariant = traits.has_invariant or any(each.has_invariant for each in domains)
        self.is_coarse = any(each.is_coarse for each in domains)
        self.is_recursive = any(variant.recursive for variant in variants)
        self._fields: dict[int, list[Domain]] = {}

    def fields(self, value: Value) -> Sequence[Domain]:
        """The types of a value's fields. If none depends on another, `(tag,)` will do for the
        value.
        """
        tag = value[0]
        if tag in self._fields:
            return self._fields[tag]
        variant = self.variants[tag]
        found = [field((*self.arguments, *value[1:])) for field in variant.fields]
        if not variant.is_dependent:
            self._fields[tag] = found
        return found

    def _next_field(self, start: Value) -> Domain:
        """The type of the field that follows the first few of a value."""
        variant: Variant = self.variants[start[0]]
        at = len(start) - 1
        if not variant.is_dependent:
            return self.fields(start)[at]
        return variant.fields[at]((*self.arguments, *resolved(start)[1:]))

    def _meets_condition(self, value: Value) -> bool:
        condition = self.variants[value[0]].condition
        return not condition or bool(condition((*self.arguments, *value[1:])))

    def size(self) -> int | None:
        return self._size

    @cached_property
    def _size(self) -> int | None:
        if self.is_recursive:
            return None
        return _total(self._count((tag,)) for tag in range(len(self.variants)))

    def _count(self, start: Value) -> int | None:
        """A bound on the number of values that begin with this tag and these fields.

        A later field's type may depend on an earlier field, as in `Σ n, Fin n`.
        """
        variant = self.variants[start[0]]
        if len(start) > len(variant.fields):
            return 1
        if not variant.is_dependent:
            sizes = [field.size() for field in self.fields(start)]
            return None if None in sizes else prod(size or 0 for size in sizes)
        field = self._next_field(start)
        if len(start) == len(variant.fields):
            return field.size()
        if len(start) > MAX_DEPENDENT or not is_small(field, MAX_INDICES):
            return None
        return _total(self._count((*start, value)) for value in field.values())

    def values(self) -> Iterable[Value]:
        if self._enumeration is not None:
            return self._enumeration
        admit(self.size())
        found = (value for tag in range(len(self.variants)) for value in self._completions((tag,)))
        return filter(self._meets_condition, found)

    @cached_property
    def _enumeration(self) -> list[Value] | None:
        is_bare = not any(variant.fields or variant.condition for variant in self.variants)
        return [(tag,) for tag in range(len(self.variants))] if is_bare else None

    def _completions(self, start: Value) -> Iterator[Value]:
        charge(1)
        if len(start) > len(self.variants[start[0]].fields):
            yield start
        else:
            for value in self._next_field(start).values():
                yield from self._completions((*start, value))

    def cases(self, owner: int) -> Sequence[Value]:
        found = []
        for tag, variant in enumerate(self.variants):
            value: Value = (tag,)
            for _ in variant.fields:
                value = (*value, Hole(owner, partial(self._next_field, value)))
            found.append(value)
        return found

    def constructions(self) -> Sequence[Construction] | None:
        if any(variant.is_dependent for variant in self.variants):
            return None
        return [
            Construction(
                self.fields((tag,)),
                partial(_constructed, tag),
                self._meets_condition if variant.condition else None,
            )
            for tag, variant in enumerate(self.variants)
        ]

    def draw(self, source: RandomSource, size: int) -> Value:
        for _ in source.attempts():
            for tag in self._choices(source, size):
                try:
                    if self._meets_condition(value := self._filled(tag, source, size)):
                        return value
                except NoValue:
                    continue
            if not any(variant.condition for variant in self.variants):
                break
        raise NoValue

    def _choices(self, source: RandomSource, size: int) -> Iterator[int]:
        """Constructors to try: one that recurses while there is room, and then the simplest."""
        ends, goes_on = self._by_recursion
        if source.palette and size > 0 and goes_on:
            yield source.pick(goes_on)
        if source.palette and ends:
            yield source.pick(ends)
        yield from ends[:4] or goes_on[:2]

    @cached_property
    def _by_recursion(self) -> tuple[list[int], list[int]]:
        """The tags of the base constructors, and those of the recursive ones."""
        tags = sorted(range(len(self.variants)), key=lambda t: len(self.variants[t].recursive))
        ends = [tag for tag in tags if not self.variants[tag].recursive]
        return ends, tags[len(ends) :]

    def _filled(self, tag: int, source: RandomSource, size: int) -> Value:
        """A random value with this constructor, whose recursive fields share `size - 1`."""
        variant, random = self.variants[tag], source.random
        room, waiting = max(size - 1, 0), len(variant.recursive)
        order, value = list(range(len(variant.fields))), [tag, *[None] * len(variant.fields)]
        is_indexed = bool(variant.condition and variant.recursive)
        if (
            source.run
            and waiting > 1
            and not (variant.is_dependent or is_indexed)
            and source.palette % 3
        ):
            first = min(variant.recursive)  # a node's key then comes between its subtrees
            order.sort(key=lambda at: (at != first, at in variant.recursive))
        for index in order:
            is_recursive = index in variant.recursive
            if is_recursive:
                waiting -= 1
                share = random.randint(0, room) if waiting else room
                if waiting and source.is_balanced:
                    share = min(room, (room + random.randint(0, 2)) // (waiting + 1))
                room -= share
            else:
                share = random.randint(0, min(size, 3) if variant.recursive else size)
            field = self._next_field(tuple(value[: index + 1]))
            if is_indexed and is_recursive and not self._may_meet(value[: index + 1]):
                raise NoValue
            value[index + 1] = drawn = source.draw(field, share, not is_recursive)
            if is_indexed and not is_recursive:
                options = chain([drawn], islice(field.simplest(), MAX_INDICES))
                fitting = (each for each in options if self._may_meet([*value[: index + 1], each]))
                value[index + 1] = next(fitting, drawn)
        return tuple(value)

    def _may_meet(self, start: list[Value]) -> bool:
        """Whether the constructor's condition can still hold, given the first few fields.

        A `Vec α 5` is `cons` of a `Vec α n` with `5 = n + 1`. Drawing the tail before n is right
        would take several tries at each level, and those multiply.
        """
        charge(10)
        missing = len(self.variants[start[0]].fields) + 1 - len(start)
        later = [Stuck(object(), (), NoValue()) for _ in range(missing)]
        try:
            return self._meets_condition((*start, *later))
        except Undecided:
            return True

    def parts(self, value: Value) -> Iterable[tuple[Domain, Value]]:
        return zip(self.fields(value), value[1:], strict=True)

    def vary(self, value: Value, source: RandomSource) -> Value:
        """A small mutation: at a random depth, a constructor is dropped, added or swapped with the
        next.

        Of a list, that gives a sublist, a longer list, or a permutation.
        """
        charge(5)
        random, tag = source.random, value[0]
        if any(variant.condition or variant.is_dependent for variant in self.variants):
            return super().vary(value, source)
        below = [at for at, field in enumerate(self.fields(value), 1) if field is self]
        style = random.random()
        if not self.is_recursive and len(value) > 1 and style < 0.8:
            return self._with_varied(value, random.randint(1, len(value) - 1), source)
        if not self.is_recursive or (not below and style < 0.25):
            return source.draw(self, 1, may_repeat=False)
        if not below or style < 0.15:
            new = self._filled(source.pick(self._by_recursion[1] or [tag]), source, 1)
            places = [at for at, field in enumerate(self.fields(new), 1) if field is self]
            for at in places if places[1:] and random.random() < 0.5 else ():
                new = _with(new, at, source.earlier(self, value))
            for at in random.sample(places, random.choice((1, len(places)))) if places else ():
                new = _with(new, at, value)
            return new
        child = value[at := source.pick(below)]
        if style < 0.25:
            return child
        if style < 0.45 and child[0] == tag:
            return _with(child, at, _with(value, at, child[at]))
        return self._with_varied(
            value, random.randint(1, len(value) - 1) if style > 0.85 else at, source
        )

    def _with_varied(self, value: Value, at: int, source: RandomSource) -> Value:
        return _with(value, at, self.fields(value)[at - 1].vary(value[at], source))

    def shrink(self, value: Value) -> Iterator[Value]:
        tag, fields = value[0], self.fields(value)
        for other, variant in enumerate(self.variants):
            if not variant.fields and (fields or other < tag) and other < 8:
                yield (other,)
        yield from (value[at] for at, field in enumerate(fields, 1) if field is self)
        for at, field in enumerate(fields, 1):
            yield from (_with(value, at, simpler) for simpler in field.shrink(value[at]))

    def _contains(self, value: Value) -> bool:
        charge(3)
        parts = enumerate(self.fields(value), 1)
        tests = [partial(field.contains, value[at]) for at, field in parts]
        return every(lambda test: test(), [*tests, partial(self._meets_condition, value)])

    def term(self, value: Value, type_: Type) -> Term:
        charge(10)
        definition, terms = inductive(type_)
        constructor = definition.constructors[value[0]]
        for var, domain, field in zip(
            constructor.fields, self.fields(value), value[1:], strict=True
        ):
            terms[var] = domain.term(field, substitute(var.type, terms))
        args = tuple([terms[var] for var in constructor.fields])
        return Construct(constructor.name, args, type_)  # type: ignore[arg-type]

    def equal(self, left: Value, right: Value) -> bool:
        if self.is_plain:
            return super().equal(left, right)
        if identical(left, right):
            return True
        if left[0] != right[0]:
            return False
        charge(3)
        tests = [partial(f.equal, left[at], right[at]) for at, f in enumerate(self.fields(left), 1)]
        if self.variants[left[0]].is_dependent:  # later fields have one type only if these agree
            return all(test() for test in tests)
        return every(lambda test: test(), tests)

    def key(self, value: Value) -> Hashable:
        if self.is_plain:
            return super().key(weighed(value) if self.is_recursive else value)
        return (value[0], *[f.key(value[at]) for at, f in enumerate(self.fields(value), 1)])

    def from_key(self, key: Value) -> Value:
        if self.is_plain:
            return key
        value: Value = key[:1]
        for part in key[1:]:
            value = (*value, self._next_field(value).from_key(part))
        return value


def _constructed(tag: int, fields: Sequence[Value]) -> Value:
    return tag, *fields


def _with(value: Value, at: int, field: Value) -> Value:
    return *value[:at], field, *value[at + 1 :]


NIL: Value = (0,)


def linked(items: Sequence[Value], rest: Value = NIL) -> Value:
    """The `List` of some values."""
    charge(len(items))
    for item in reversed(items):
        rest = (1, item, rest)
    return rest


def items(value: Value) -> list[Value]:
    """The members of a `List`."""
    found = []
    while value[0]:
        _, item, value = value
        found.append(item)
    charge(len(found))
    return found


def _total(sizes: Iterable[int | None]) -> int | None:
    total = 0
    for size in sizes:
        if size is None:
            return None
        total += size
    return min(total, HUGE)
