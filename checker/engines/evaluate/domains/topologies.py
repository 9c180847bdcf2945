"""Topologies, as their specialisation preorders. On a finite type the two correspond exactly.

A value is a relation `near x y`: every open set that holds x holds y. Few relations are transitive,
so the preorders are enumerated directly.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import product

from checker.engines.evaluate.domains.domain import Domain, is_small
from checker.engines.evaluate.domains.functions import Functions, KeyedTable
from checker.engines.evaluate.domains.source import RandomSource
from checker.engines.evaluate.domains.subsets import Subset
from checker.engines.evaluate.numbers import Value
from checker.library.mathlib.sets import Set, universe
from checker.library.mathlib.topologies import generated
from checker.library.notation import Expr, term_of
from checker.logic.errors import Unhandled
from checker.logic.terms import Term
from checker.logic.types import Named, Type

MAX_POINTS = 4  # of a type on which every topology is listed


def _indiscrete(x: Value) -> Value:
    return lambda y: True


class _Discrete:
    def __init__(self, point: Domain) -> None:
        self.point = point

    def __call__(self, x: Value) -> Value:
        return partial(self.point.equal, x)


@cache
def _preorders(size: int) -> list[tuple[int, ...]]:
    """Every preorder on so many points, coarsest first, as a bit mask of the points near each."""
    points = range(size)
    rows = [[bits for bits in range(2**size) if bits >> x & 1][::-1] for x in points]
    return [
        near
        for near in product(*rows)
        if all(near[y] | bits == bits for bits in near for y in points if bits >> y & 1)
    ]


class Topologies(Subset):
    @property
    def _point(self) -> Domain:
        if not isinstance(self.carrier, Functions):
            raise Unhandled(self.carrier)
        return self.carrier.argument

    @property
    def _is_listed(self) -> bool:
        return is_small(self._point, MAX_POINTS)

    @cached_property
    def _keys(self) -> list[Value]:
        return list(map(self._point.key, self._point.values()))

    def _relation(self, near: Sequence[int]) -> Value:
        point, keys = self._point, self._keys
        rows = ({y: bool(bits >> at & 1) for at, y in enumerate(keys)} for bits in near)
        return KeyedTable(
            point, {x: KeyedTable(point, row) for x, row in zip(keys, rows, strict=True)}
        )

    def size(self) -> int | None:
        return len(_preorders(len(self._keys))) if self._is_listed else super().size()

    def values(self) -> Iterable[Value]:
        if not self._is_listed:
            return super().values()
        return map(self._relation, _preorders(len(self._keys)))

    def cases(self, owner: int) -> Sequence[Value] | None:
        return Domain.cases(self, owner)

    def draw(self, source: RandomSource, size: int) -> Value:
        """On a finite type only the discrete topology is T₁, so it is drawn more often."""
        if not self._is_listed:
            return source.pick((_indiscrete, _Discrete(self._point)))
        found = _preorders(len(self._keys))
        return self._relation(found[-1] if source.random.random() < 0.2 else source.pick(found))

    def shrink(self, value: Value) -> Iterator[Value]:
        if self._is_listed and type(value) is KeyedTable:
            found = _preorders(len(self._keys))
            for each in map(self._relation, (found[0], found[-1])):
                if self.equal(each, value):
                    return
                yield each

    def _contains(self, value: Value) -> bool:
        return value is _indiscrete or type(value) is _Discrete or super()._contains(value)

    def term(self, value: Value, type_: Type) -> Term:
        if not (isinstance(type_, Named) and isinstance(of := type_.args[0], Type)):
            raise Unhandled(type_)
        if type(value) is _Discrete:
            return generated(universe(α=Set(of))).term
        points = [] if value is _indiscrete else list(self._point.values())
        least = dict.fromkeys(
            tuple(self._point.term(y, of) for y in points if value(x)(y)) for x in points
        )
        sets = [term_of(list(map(Expr, s)), Set(of)) for s in least if len(s) < len(points)]
        return generated(Expr(term_of(list(map(Expr, sets)), Set(Set(of))))).term
