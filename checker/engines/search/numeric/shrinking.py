"""Makes a witness as small as it can, first in shape and then in its values."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from flint import fmpq

from checker.engines.evaluate.domains import sample_values
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.trial import Finding
from checker.engines.evaluate.values import Assignment, Function
from checker.engines.search.numeric.record import Move, Record
from checker.engines.search.numeric.repair import Repair
from checker.engines.search.numeric.space import Cell, complexity
from checker.engines.search.rounding import roundings
from checker.logic.terms import Var
from checker.logic.types import NAT, PROP, Fin, Number, Type, TypeVar, signature

WORK = 150_000
FRESH_DRAWS = 12
MAX_REFILLS = 100
LONG_DENOMINATOR = 20


class Shrinking:
    def __init__(self, record: Record, repair: Repair, finding: Finding) -> None:
        self.record, self.repair, self.finding = record, repair, finding
        self.space, self.machine = record.space, record.space.machine
        self.witness = record.witnesses[finding]

    def shrink(self) -> Assignment:
        self._follow((self._smaller_shapes, self._simpler_values, self._plainer_tables), WORK)
        if self._has_long_fraction():
            self._follow((self._fresh_values,), 2 * WORK)
            self._follow((self._simpler_values,), WORK)
        return self.witness

    def _follow(self, passes: Sequence[Callable[[Assignment], Iterator[Move]]], work: int) -> None:
        """Each pass is repeated until it gains nothing."""
        meter = self.space.meter
        end = meter.spent + work
        for changes in passes:
            is_better = True
            while is_better and meter.spent < end:
                is_better, shape = False, self.space.weight(self.witness)[0]
                for change in meter.within(changes(self.witness), end - meter.spent):
                    if meter.is_late:
                        return
                    is_better |= self._improves(change)
                    if self.space.weight(self.witness)[0] < shape:
                        break

    def _has_long_fraction(self) -> bool:
        values = (cell.of(self.witness.values[cell.var]) for cell in self.space.cells(self.witness))
        return any(type(value) is fmpq and value.q > LONG_DENOMINATOR for value in values)

    def _improves(self, change: Move) -> bool:
        if self.record.try_change(partial(self._from, change)) not in (self.finding, Finding.FAILS):
            return False
        found = self.space.snapshot()
        if self.space.weight(found) >= self.space.weight(self.witness):
            return False
        self.witness = found
        return True

    def _from(self, change: Move) -> bool:
        self.space.restore(self.witness)
        try:
            return change() and self.repair.meet_conditions()
        finally:
            self.repair.frozen = None

    def _smaller_shapes(self, witness: Assignment) -> Iterator[Move]:
        sizes: dict[TypeVar | Var, int] = dict(witness.sizes.items())
        sizes |= {var: witness.values[var] for var in self.space.dimensions if var.type == NAT}
        for axis, size in sizes.items():
            yield from (partial(self._without, axis, point) for point in range(min(size, 6)))
        for axis, size in sizes.items():
            yield from [partial(self._afresh, axis)] * (FRESH_DRAWS if size else 0)

    def _without(self, axis: TypeVar | Var, point: int) -> bool:
        """Remove a point, and renumber those after it."""

        def is_affected(type_: Type) -> bool:
            return isinstance(type_, TypeVar | Fin) and axis in type_.free

        def moved(type_: Type, value: Value) -> Value:
            return max(0, value - 1) if is_affected(type_) and value >= point else value

        self.machine.set(axis, self.machine.get(axis) - 1)
        for var in self.space.contents:
            (arguments, result), value = signature(var.type), self.machine.get(var)
            if not arguments:
                self.machine.set(var, moved(result, value))
                continue
            if any(axis in type_.free and not is_affected(type_) for type_ in arguments):
                return False
            entries = (
                (tuple(map(moved, arguments, key)), moved(result, entry))
                for key, entry in value.items()
                if not any(
                    is_affected(t) and part == point for t, part in zip(arguments, key, strict=True)
                )
            )
            self.machine.set(var, Function(entries, value.default, value.slope))
        return self.machine.is_well_typed()

    def _afresh(self, axis: TypeVar | Var) -> bool:
        self.machine.set(axis, self.machine.get(axis) - 1)
        return self._refill(is_plain=False)

    def _fresh_values(self, witness: Assignment) -> Iterator[Move]:
        """Where equations tie all the values together, as a stationary law is tied to its chain,
        none can be made short alone. But what is solved for from short values is short."""
        for _ in range(MAX_REFILLS):
            if self._has_long_fraction():
                yield partial(self._refill, is_plain=True)

    def _refill(self, is_plain: bool) -> bool:
        if not (self.repair.drawing.fill(is_plain) and self.machine.is_well_typed()):
            return False
        if self.repair.meet_conditions() and self.space.truth(self.space.problem.goal):
            self.repair.break_goal()
        return True

    def _simpler_values(self, witness: Assignment) -> Iterator[Move]:
        for var in self.space.contents:
            if isinstance(witness.values[var], Function):
                yield from (partial(self._flatten, var, value) for value in (0, 1))
        for cell in self.space.cells(witness):
            if cell.key and witness.values[cell.var].default is not None:
                yield partial(self._unlist, cell)
            yield from (partial(self._put, cell, value) for value in self._simpler(cell))

    def _plainer_tables(self, witness: Assignment) -> Iterator[Move]:
        """Values that only work together are not simplified one at a time."""
        for var in self.space.contents:
            value = witness.values[var]
            if isinstance(value, Function) and complexity(value) > 5 * len(value):
                yield from (partial(self._redraw, var, turn % 4) for turn in range(2 * FRESH_DRAWS))
        if witness is not self.witness:
            yield from self._simpler_values(self.witness)

    def _redraw(self, var: Var, palette: int) -> bool:
        return self.repair.drawing.draw(var, palette)

    def _flatten(self, var: Var, value: int) -> bool:
        table = self.machine.get(var)
        if not isinstance(signature(var.type)[1], Number):
            return False
        is_total = table.default is None
        self.machine.set(
            var, Function(dict.fromkeys(table, value)) if is_total else Function((), value)
        )
        return True

    def _simpler(self, cell: Cell) -> Iterator[Value]:
        """Values that are simpler than the one that the cell has when each is asked for."""

        def current() -> Value:
            return cell.of(self.witness.values[cell.var])

        old, type_ = current(), cell.type
        if isinstance(type_, Number):
            values = [*sample_values.simpler(type_, old), *roundings(old)]
        else:
            values = [False] if type_ == PROP else list(range(min(old, 14)))
        return (v for v in dict.fromkeys(values) if complexity(v) < complexity(current()))

    def _unlist(self, cell: Cell) -> bool:
        table = self.machine.get(cell.var)
        was_listed = table.pop(cell.key, None) is not None
        self.machine.set(cell.var, table)
        return was_listed

    def _put(self, cell: Cell, value: Value) -> bool:
        self.space.write(cell, value)
        self.repair.frozen = cell
        return True
