"""A stock of small algebraic structures, for where no number type is a counterexample.

Random tables seldom meet any law, and a solver finds only the smallest that do. Each model here
comes from a construction, and is offered for whichever classes its tables meet the laws of.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import permutations, product
from typing import Any

from checker.engines.evaluate.limits import Meter
from checker.engines.evaluate.machine import Machine
from checker.engines.evaluate.numbers import Value
from checker.engines.evidence import Evidence, Shown, Table
from checker.judge.structures import Structure
from checker.library.notation import fin_type
from checker.logic import build
from checker.logic.binding import fresh
from checker.logic.node import Node
from checker.logic.terms import FALSE, TRUE, Op, Term
from checker.logic.types import Type, signature

Cells = Any  # a point or a truth value, or a tuple of entries with one for each point


@dataclass(frozen=True, eq=False)
class Model:
    """Operations on the points 0, 1, …, by the names of their classes."""

    description: str
    size: int
    tables: Mapping[str, Cells]

    @property
    def type(self) -> Type:
        return fin_type(self.size)

    def values(self, structure: Structure) -> dict[Node, Node]:
        """For the type and the operations of an opened statement."""
        values: dict[Node, Node] = {structure.type: self.type}
        return values | {var: self._term(self.tables[n]) for n, var in structure.operations.items()}

    def stated(self, evidence: Evidence, structure: Structure) -> Evidence:
        """Evidence about an opened statement at these values, with the tables shown."""
        named = Shown(structure.type.name, str(self.type))
        if instance := evidence.instance:
            variables = (named, *self._shown(structure), *instance.variables)
            witness: Any = self.values(structure) | instance.witness
            instance = replace(instance, variables=variables, witness=witness)
        summary = f"With {named.name} = {named.value}, as {self.description}: {evidence.summary}"
        return replace(evidence, summary=summary, instance=instance)

    def _shown(self, structure: Structure) -> Iterator[Shown]:
        points = tuple(map(str, range(self.size)))
        for name, var in structure.operations.items():
            entries, arity = self.tables[name], len(signature(var.type)[0])
            rows = [row if arity == 2 else (row,) for row in entries] if arity else []
            cells = tuple(tuple(map(str, row)) for row in rows)
            table = Table(points, points if arity == 2 else (), cells) if arity else None
            yield Shown(var.name, _text(entries), table)

    def _term(self, entries: Cells) -> Term:
        if isinstance(entries, bool):
            return TRUE if entries else FALSE
        if isinstance(entries, int):
            return build.numeral(entries, self.type)
        point, result = fresh("i", self.type), self._term(entries[-1])
        for index in reversed(range(self.size - 1)):
            is_here = build.prim(Op.EQ, point, self._term(index))
            result = build.prim(Op.ITE, is_here, self._term(entries[index]), result)
        return build.function([point], result)


def _text(entries: Cells) -> str:
    return f"![{', '.join(map(_text, entries))}]" if isinstance(entries, tuple) else str(entries)


@cache
def models_of(structure: Structure) -> list[Model]:
    """Those that have the structure's operations, and at which its laws evaluate to true."""
    machine = Machine()

    def fits(model: Model) -> bool:
        if not structure.operations.keys() <= model.tables.keys():
            return False
        machine.meter = Meter()
        machine.set(structure.type, model.size)
        for name, var in structure.operations.items():
            machine.set(var, _curried(model.tables[name]))
        return all(map(machine.value, structure.laws))

    distinct = {
        (each.size, *(each.tables[name] for name in structure.operations)): each
        for each in reversed(list(filter(fits, _stock())))
    }
    return list(distinct.values())[::-1]


def _curried(entries: Cells) -> Value:
    return tuple(map(_curried, entries)).__getitem__ if isinstance(entries, tuple) else entries


@cache
def _stock() -> list[Model]:
    """Those that break the most laws come first."""
    maps, turns = list(product(range(2), repeat=2)), list(permutations(range(3)))
    triangular = list(product(range(2), repeat=3))
    return [
        _order("a preorder with a cycle", 4, "01 10 02 03"),
        _order("a bow tie", 4, "02 03 12 13"),
        _order("a vee", 3, "01 02"),
        _order("a wedge", 3, "02 12"),
        _order("the pentagon", 5, "01 12 24 03 34"),
        _order("the diamond", 5, "01 02 03 14 24 34"),
        _order("a bounded bow tie", 6, "01 02 13 14 23 24 35 45"),
        _order("a square", 4, "01 02 13 23"),
        _order("a chain", 3, "01 12"),
        _order("a chain", 2, "01"),
        _order("two equivalent points", 2, "01 10"),
        _order("two incomparable points", 2, ""),
        *_both_ways("the maps on two points", maps, _composed),
        *_both_ways("the permutations of three points", turns, _composed),
        _algebra(
            "the triangular matrices over two elements",
            triangular,
            lambda a, b: tuple((x + y) % 2 for x, y in zip(a, b, strict=True)),
            lambda a, b: (a[0] * b[0], (a[0] * b[1] + a[1] * b[2]) % 2, a[2] * b[2]),
        ),
        *map(_residues, (2, 4, 3, 6)),
        _algebra(
            "the numbers 0, 1 and many",
            range(3),
            lambda a, b: min(a + b, 2),
            lambda a, b: min(a * b, 2),
        ),
        *(
            each
            for n in (2, 3)
            for each in _both_ways("a cyclic group", range(n), _modulo(n, int.__add__))
        ),
        _residues(5),
        _residues(1),
    ]


def _composed(f: Sequence[int], g: Sequence[int]) -> tuple[int, ...]:
    return tuple(f[each] for each in g)


def _modulo(n: int, op: Callable[[int, int], int]) -> Callable[[int, int], int]:
    return lambda a, b: op(a, b) % n


def _residues(n: int) -> Model:
    operations = (_modulo(n, op) for op in (int.__add__, int.__mul__))
    return _algebra(f"the integers modulo {n}", range(n), *operations)


def _both_ways(description: str, points: Sequence[Hashable], op: Callable[..., Any]) -> list[Model]:
    return [_algebra(description, points, None, op), _algebra(description, points, op, None)]


def _algebra(
    description: str, points: Sequence[Hashable], *operations: Callable[..., Any] | None
) -> Model:
    """From `+` and `*`. What has no inverse is given itself. The points are ordered as listed."""
    tables, indices = dict[str, Cells](), range(len(points))
    for op, names in zip(operations, (("Add", "Zero", "Neg"), ("Mul", "One", "Inv")), strict=True):
        if op:
            table = tuple(tuple(points.index(op(a, b)) for b in points) for a in points)
            unit = table.index(tuple(indices))
            inverses = tuple(table[a].index(unit) if unit in table[a] else a for a in indices)
            tables |= zip(names, (table, unit, inverses), strict=True)
    chain = _order("", len(points), " ".join(f"{a}{a + 1}" for a in indices[:-1]))
    return Model(description, len(points), {**chain.tables, **tables})


def _order(description: str, size: int, steps: str) -> Model:
    """The preorder that the steps generate, with each of the lattice operations that it has."""
    points = range(size)
    pairs = {(a, a) for a in points} | {(int(step[0]), int(step[1])) for step in steps.split()}
    for _ in points:
        pairs |= {(a, d) for a, b in pairs for c, d in pairs if b == c}
    tables: dict[str, Cells] = {"LE": tuple(tuple((a, b) in pairs for b in points) for a in points)}
    for join, start, order in (("Max", "Bot", pairs), ("Min", "Top", {p[::-1] for p in pairs})):
        joins = tuple(tuple(_least_above((a, b), points, order) for b in points) for a in points)
        if all(None not in row for row in joins):
            tables[join] = joins
        if (least := _least_above((), points, order)) is not None:
            tables[start] = least
    if {"Max", "Min"} <= tables.keys():
        ends = tables["Top"], tables["Bot"]
        spans = [[(tables["Max"][a][b], tables["Min"][a][b]) for b in points] for a in points]
        tables["Compl"] = tuple(row.index(ends) if ends in row else 0 for row in spans)
    return Model(description, size, tables)


def _least_above(given: Sequence[int], points: range, order: set[tuple[int, int]]) -> int | None:
    above = [b for b in points if all((a, b) in order for a in given)]
    return next((a for a in above if all((a, b) in order for b in above)), None)
