"""Simple graphs, and the unordered pairs that are their edges."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations, combinations_with_replacement

from checker.engines.evaluate.domains.domain import HUGE, Domain, NoValue, admit, is_small
from checker.engines.evaluate.domains.functions import MAX_LISTED, KeyedTable
from checker.engines.evaluate.domains.inductives import Data
from checker.engines.evaluate.domains.sets import subsets
from checker.engines.evaluate.domains.source import RandomSource
from checker.engines.evaluate.domains.subsets import Subset
from checker.engines.evaluate.limits import Undecided, charge
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.unknowns import some
from checker.lean.elaborate import library
from checker.library import CONSTANTS
from checker.library.mathlib.linear_algebra import Sym2
from checker.library.mathlib.sets import Set
from checker.library.notation import Expr, term_of
from checker.logic.errors import Unhandled
from checker.logic.terms import Term
from checker.logic.types import Named, Type

Edge = tuple[Value, Value]

MAX_DRAWN = 40  # vertices


class UnorderedPairs(Subset):
    """`Sym2 α`. A value is an ordered pair, in either order."""

    def __init__(self, *arguments: Value) -> None:
        super().__init__(*arguments)
        self.element: Domain = arguments[1].sides[0]
        self.is_plain = False

    @property
    def whole(self) -> Domain:
        return self

    def size(self) -> int | None:
        points = self.element.size()
        return points and min(points * (points + 1) // 2, HUGE)

    def values(self) -> Iterable[Value]:
        admit(self.size())
        return combinations_with_replacement(self.element.values(), 2)

    def equal(self, left: Value, right: Value) -> bool:
        return some(lambda pair: self.carrier.equal(left, pair), (right, (right[1], right[0])))

    def key(self, value: Value) -> Hashable:
        return frozenset((self.element.key(value[0]), self.element.key(value[1])))

    def from_key(self, key: Value) -> Value:
        ends = [self.element.from_key(each) for each in sorted(key, key=repr)]
        return ends[0], ends[-1]

    def term(self, value: Value, type_: Type) -> Term:
        ends = (Expr(self.element.term(value[at], _argument(type_))) for at in (0, 1))
        return CONSTANTS["Sym2.mk"](*ends).term


class _Adjacency(KeyedTable):
    """An adjacency table that has a row for just those vertices that are on an edge."""

    __slots__ = ()


class Graphs(Data):
    """Few relations are symmetric, so graphs are listed, drawn and shrunk by their edges."""

    @property
    def vertex(self) -> Domain:
        vertex: Domain = self.arguments[0]
        return vertex

    def _graph(self, edges: Iterable[Edge]) -> Value:
        vertex, rows = self.vertex, dict[Value, dict[Value, Value]]()
        for ends in edges:
            charge(4)
            a, b = map(vertex.key, ends)
            rows.setdefault(a, {})[b] = rows.setdefault(b, {})[a] = True
        tables = {a: KeyedTable(vertex, row, False) for a, row in rows.items()}
        return 0, _Adjacency(vertex, tables, KeyedTable(vertex, {}, False))

    def _edges(self, graph: Value) -> list[Edge]:
        if is_small(self.vertex, MAX_LISTED):
            vertices = list(self.vertex.values())
        elif type(graph[1]) is _Adjacency:
            vertices = list(map(self.vertex.from_key, graph[1].entries))
        else:
            raise self.unable("listed")
        charge(len(vertices) ** 2)
        return [(a, b) for a, b in combinations(vertices, 2) if graph[1](a)(b)]

    def size(self) -> int | None:
        points = self.vertex.size()
        return None if points is None else 1 << min(points * (points - 1) // 2, 64)

    def values(self) -> Iterable[Value]:
        admit(self.size())
        pairs = list(combinations(self.vertex.values(), 2))
        return (self._graph(edges.members) for edges in subsets(Domain(), pairs))

    def cases(self, owner: int) -> Sequence[Value] | None:  # type: ignore[override]
        return super().cases(owner) if self.size() is None else Domain.cases(self, owner)

    def draw(self, source: RandomSource, size: int) -> Value:
        vertex, random = self.vertex, source.random
        if not source.palette:
            return self._graph(())
        if is_small(vertex, MAX_DRAWN):
            density = source.pick((0.2, 0.35, 0.5, 0.5, 0.7, 0.9))
            pairs = combinations(vertex.values(), 2)
            return self._graph(each for each in pairs if random.random() < density)
        ends = []
        with suppress(NoValue):
            ends = [source.draw(vertex, 1) for _ in range(size + 1)]
        pairs = combinations(ends, 2)
        return self._graph(e for e in pairs if not vertex.equal(*e) and random.random() < 0.5)

    def vary(self, value: Value, source: RandomSource) -> Value:
        edges = self._edges(value)
        a, b = (source.draw(self.vertex, 1, may_repeat=False) for _ in "ab")
        if value[1](a)(b) or self.vertex.equal(a, b):
            return self._graph(_without(edges, source.random.randint(0, len(edges))))
        return self._graph([*edges, (a, b)])

    def shrink(self, value: Value) -> Iterator[Value]:
        with suppress(Undecided):
            edges = self._edges(value)
            yield from (self._graph(_without(edges, at)) for at in range(len(edges)))

    def term(self, value: Value, type_: Type) -> Term:
        of, from_edges = _argument(type_), library.find("SimpleGraph.fromEdgeSet")
        edges = [
            CONSTANTS["Sym2.mk"](*(Expr(self.vertex.term(end, of)) for end in ends))
            for ends in self._edges(value)
        ]
        term = from_edges and from_edges.make([of, term_of(edges, Set(Sym2(of)))])
        assert isinstance(term, Term)
        return term


def _without(edges: Sequence[Edge], at: int) -> list[Edge]:
    return [*edges[:at], *edges[at + 1 :]]


def _argument(type_: Type) -> Type:
    if isinstance(type_, Named) and isinstance(type_.args[0], Type):
        return type_.args[0]
    raise Unhandled(type_)
