"""Finds the models of the stock that fit a statement's classes, and puts one in for its type."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property

from checker.engines.evaluate.limits import Meter
from checker.engines.evaluate.machine import Machine
from checker.engines.evaluate.numbers import Value
from checker.engines.evidence import Evidence, Shown, Table, Witness
from checker.judge.algebraic.stock import MAX_ORDERED, Cells, Model, of_size, stock
from checker.judge.special_cases import in_the_case
from checker.judge.structures import Structure
from checker.library.mathlib.algebra import OPERATIONS, lineage
from checker.library.mathlib.modular import ZMod
from checker.library.notation import fin_type, number
from checker.logic import build
from checker.logic.binding import fresh
from checker.logic.definitions import Origin, Tabulated
from checker.logic.node import Node
from checker.logic.operations import PRIMITIVES, Operation
from checker.logic.terms import FALSE, TRUE, Op, Term
from checker.logic.types import NAT, Named, Type, signature


@dataclass(frozen=True, eq=False)
class Fit:
    """A model that has a structure's operations, and obeys its laws."""

    structure: Structure
    model: Model

    @cached_property
    def is_named(self) -> bool:
        """Whether Lean's own instances on the model's type are those that the statement needs."""
        return bool(self.model.lean) and _is_instance(self.model, self.structure)

    @cached_property
    def type(self) -> Named:
        return _type(self.model, self.is_named)

    @property
    def residues(self) -> Type | None:
        """The library's own type, if it is `ZMod n`."""
        is_one = self.is_named and self.model.lean == f"ZMod {self.model.size}"
        return ZMod(number(self.model.size, NAT)) if is_one else None

    @property
    def values(self) -> dict[Node, Node]:
        """What to substitute for the type and its operations, in a statement from
        `structures.opened`.
        """
        values: dict[Node, Node] = {self.structure.type: self.type}
        for name, var in self.structure.operations.items():
            operation = Operation.of_class(name, self.type)
            values[var] = operation.function(operation.primitive)
        return values

    def stated(self, evidence: Evidence) -> Evidence:
        """The evidence, saying which model it is about. A model with no name in Lean shows its
        tables.
        """
        named = Shown(self.structure.type.name, str(self.type))
        if instance := evidence.instance:
            operations = {} if self.is_named else self.structure.operations
            tables: Witness = {v: self._term(self.model.tables[n]) for n, v in operations.items()}
            instance = replace(
                instance,
                variables=(named, *map(self._shown, operations), *instance.variables),
                witness={self.structure.type: self.type, **tables, **instance.witness},
            )
        description = "" if self.is_named else f", as {self.model.description}"
        summary = in_the_case(f"{named.name} = {named.value}{description}", evidence.summary)
        return replace(evidence, summary=summary, instance=instance)

    def _shown(self, name: str) -> Shown:
        points, var = tuple(map(str, range(self.model.size))), self.structure.operations[name]
        entries, arity = self.model.tables[name], len(signature(var.type)[0])
        rows = [row if arity == 2 else (row,) for row in entries] if arity else []
        cells = tuple(tuple(map(str, row)) for row in rows)
        table = Table(points, points if arity == 2 else (), cells) if arity else None
        return Shown(var.name, _text(entries), table)

    def _term(self, entries: Cells) -> Term:
        if isinstance(entries, bool):
            return TRUE if entries else FALSE
        if isinstance(entries, int):
            return build.wrap(build.numeral(entries, fin_type(self.model.size)), self.type)
        point, result = fresh("i", self.type), self._term(entries[-1])
        for index in reversed(range(self.model.size - 1)):
            is_here = build.prim(Op.EQ, point, self._term(index))
            result = build.prim(Op.ITE, is_here, self._term(entries[index]), result)
        return build.function([point], result)


@cache
def _type(model: Model, is_named: bool) -> Named:
    """A type for the model. Each needs a name of its own, as library types are compared by name."""
    written = model.lean if is_named else f"Fin {model.size}"
    points = model.points.values() if is_named else map(str, range(model.size))
    definition = Tabulated(
        f"model {written if is_named else stock().index(model)}".replace(".", "/"),
        (),
        fin_type(model.size),
        origin=Origin.LIBRARY,
        lifted=frozenset(PRIMITIVES[name][0] for name in model.tables if name in PRIMITIVES),
        written=written,
        points=tuple(points),
        tables=model.tables,
    )
    return Named(definition)


def _text(entries: Cells) -> str:
    return f"![{', '.join(map(_text, entries))}]" if isinstance(entries, tuple) else str(entries)


def _is_instance(model: Model, structure: Structure) -> bool:
    """Whether the model's own class provides every operation that the structure assumes."""
    giving = (name for name in structure.assumed if not set(lineage(name)).isdisjoint(OPERATIONS))
    return set(giving) <= set(lineage(model.class_))


@cache
def models_of(structure: Structure, sizes: tuple[int, ...] = ()) -> list[Fit]:
    """The models that fit a structure: those of the stock, and then ones made to these sizes.

    Models with the same tables count once, and one that has a name in Lean is preferred.
    """
    distinct: dict[object, Fit] = {}
    for model in _fitting(structure, (*stock(), *(each for n in sizes for each in of_size(n)))):
        key = (model.size, *(model.tables[name] for name in structure.operations))
        fit = Fit(structure, model)
        if key not in distinct or (fit.is_named and not distinct[key].is_named):
            distinct[key] = fit
    return list(distinct.values())


def _fitting(structure: Structure, models: Iterable[Model]) -> Iterator[Model]:
    """The laws of a model's own class hold by its construction. The others are evaluated."""
    machine = Machine()
    for model in models:
        if model.size > MAX_ORDERED and not _is_instance(model, structure):
            continue
        if not structure.operations.keys() <= model.tables.keys():
            continue
        machine.meter = Meter()
        machine.set(structure.type, model.size)
        for name, var in structure.operations.items():
            machine.set(var, _curried(model.tables[name]))
        if all(map(machine.value, structure.laws_beyond(model.class_))):
            yield model


def _curried(entries: Cells) -> Value:
    return tuple(map(_curried, entries)).__getitem__ if isinstance(entries, tuple) else entries
