"""Makes a witness as small as it can, first in shape and then in its values."""

from collections.abc import Callable, Iterator
from functools import partial

from checker.engines.evaluate.membership import belongs
from checker.engines.evaluate.numbers import RATIONAL, Value, floor
from checker.engines.evaluate.values import Assignment, Function
from checker.engines.search import pools
from checker.engines.search.pools import complexity
from checker.engines.search.repair import Repair
from checker.engines.search.space import Cell, Space
from checker.logic.terms import Var
from checker.logic.types import NAT, Fin, Number, Type, TypeVar, signature

WORK = 250_000
FRESH_DRAWS = 12

Change = Callable[[], bool]  # acts on the machine, and says whether it made an instance


class Shrinking:
    """`shows` makes a change, and says whether the result is still a witness."""

    def __init__(self, space: Space, repair: Repair, shows: Callable[[Change], bool]) -> None:
        self.space, self.machine, self.repair, self.shows = space, space.machine, repair, shows

    def shrink(self, witness: Assignment) -> Assignment:
        space = self.space
        end = space.meter.spent + WORK
        for changes in (self._smaller_shapes, self._simpler_values, self._simpler_values):
            pending = changes(witness)
            while (change := next(pending, None)) and space.meter.spent < end:
                if space.meter.is_late:
                    return witness
                if self.shows(partial(self._from, witness, change)):
                    found = space.snapshot()
                    if space.weight(found) < space.weight(witness):
                        is_reshaped = space.weight(found)[0] < space.weight(witness)[0]
                        witness = found
                        pending = changes(witness) if is_reshaped else pending
        return witness

    def _from(self, witness: Assignment, change: Change) -> bool:
        self.space.restore(witness)
        try:
            return change() and self.repair.meet_conditions()
        finally:
            self.repair.frozen = None

    def _smaller_shapes(self, witness: Assignment) -> Iterator[Change]:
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
        return self._is_well_typed()

    def _afresh(self, axis: TypeVar | Var) -> bool:
        self.machine.set(axis, self.machine.get(axis) - 1)
        if not (self.repair.drawing.fill(False) and self._is_well_typed()):
            return False
        if self.repair.meet_conditions() and self.space.truth(self.space.problem.goal):
            self.repair.break_goal()
        return True

    def _is_well_typed(self) -> bool:
        variables = self.space.problem.variables
        return all(belongs(self.machine, self.machine.get(var), var.type) for var in variables)

    def _simpler_values(self, witness: Assignment) -> Iterator[Change]:
        for var in self.space.contents:
            if isinstance(witness.values[var], Function):
                yield from (partial(self._flatten, var, value) for value in (0, 1))
        for cell in self.space.cells(witness):
            for rank in range(14):
                yield partial(self._simplify, cell, rank)

    def _flatten(self, var: Var, value: int) -> bool:
        table = self.machine.get(var)
        if not isinstance(signature(var.type)[1], Number):
            return False
        is_total = table.default is None
        self.machine.set(
            var, Function(dict.fromkeys(table, value)) if is_total else Function((), value)
        )
        return True

    def _simplify(self, cell: Cell, rank: int) -> bool:
        """Try one of a few simpler values in a cell."""
        old, type_ = self.space.read(cell), cell.type
        if isinstance(type_, Number):
            simpler = pools.simplest(type_, 8)
            if isinstance(old, RATIONAL):
                whole = floor(old)
                steps = (whole // 8, whole // 2, 3 * whole // 4, whole - 1, whole + 1, whole)
                simpler += pools.within(type_, steps)
        else:
            simpler = list(self.machine.points(type_)[:14])
        if rank >= len(simpler) or complexity(simpler[rank]) >= complexity(old):
            return False
        self.space.write(cell, simpler[rank])
        self.repair.frozen = cell
        return True
