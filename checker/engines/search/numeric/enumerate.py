"""Lists assignments in order, checking each hypothesis as soon as its variables have values."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, product
from math import prod

from checker.engines.evaluate.compile.ranges import span_of
from checker.engines.evaluate.domains import sample_values
from checker.engines.evaluate.domains.domain import admit, count
from checker.engines.evaluate.limits import Exhausted, Undecided
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.values import Function, internal
from checker.engines.lowering import is_finite
from checker.engines.search.numeric.space import Space
from checker.logic.frozen import frozen
from checker.logic.node import Node
from checker.logic.terms import Op, Prim, Term, Var
from checker.logic.types import INTEGRAL, Number, Type, signature

MAX_WIDTH = 20_000


@frozen
class _Stage:
    var: Var
    definition: Term | None  # from a hypothesis `var = …`
    conditions: list[Term]


class Enumeration:
    """Each iterator sets the machine's variables, and yields True once for each assignment.

    It yields False for a step that made none, so that its user can stop at any time.
    """

    def __init__(self, space: Space) -> None:
        self.space, self.machine = space, space.machine
        self.skipped = False  # whether an assignment was left out that may meet the hypotheses
        self._stages = list(self._plan())

    def size(self) -> int:
        """About how many assignments the variables of fixed finite types have."""
        total = 1
        for var in self.space.problem.variables:
            if is_finite(var.type) and not var.type.free:
                arguments, result = signature(var.type)
                with suppress(Undecided):
                    sizes = [count(self.machine.points(t)) for t in (result, *arguments)]
                    total *= sizes[0] ** min(64, prod(sizes[1:]))
        return total

    def every(self) -> Iterator[bool]:
        """All assignments. Raises `Undecided` on coming to a variable with no finite range."""
        ranges = {stage.var: self._range(stage) for stage in self._stages}
        return self._from(0, lambda var: ((True, value) for value in ranges[var]()), True)

    def widening(self) -> Iterator[bool]:
        """Assignments of ground variables, with more and more values for each."""
        done, width = 0, 2
        while width < MAX_WIDTH:
            yield False
            yield from self._from(0, partial(self._first, done, width), not done)
            done, width = width, width + max(1, width // len(self._stages))

    def _range(self, stage: _Stage) -> Callable[[], Iterable[Value]]:
        machine, type_ = self.machine, stage.var.type
        if is_finite(type_):
            return partial(self._tables, type_)
        direct = [  # a bound may not depend on the variable, not even through a defined function
            part
            for part in stage.conditions
            if not any(stage.var in machine.inputs(other) for other in part.free - {stage.var})
        ]
        span = span_of(machine, stage.var, direct)

        def confined() -> Iterable[Value]:
            with machine.meter.running():
                points = span(machine.env) if type_ in INTEGRAL else None
            if points is None or count(points) > MAX_WIDTH:
                raise Undecided(f"{stage.var.name} has no short range")
            return points

        return confined

    def _tables(self, type_: Type) -> Iterable[Value]:
        arguments, result = signature(type_)
        cells, choices = self.machine.keys(arguments), self.machine.points(result)
        if not arguments:
            return choices
        admit(count(choices) if cells else 0)
        rows = product(choices, repeat=len(cells))
        return (Function(zip(cells, row, strict=True)) for row in rows)

    def _first(self, done: int, width: int, var: Var) -> Iterable[tuple[bool, Value]]:
        """The simplest values of a variable, each with whether it is new at this width."""
        if isinstance(var.type, Number):
            values: Sequence[Value] = sample_values.simplest(var.type, width)
        else:
            values = self.machine.points(var.type)[:width]
        return ((rank >= done, value) for rank, value in enumerate(values))

    def _from(
        self, index: int, values: Callable[[Var], Iterable[tuple[bool, Value]]], is_new: bool
    ) -> Iterator[bool]:
        if index == len(self._stages):
            yield is_new
            return
        stage, space = self._stages[index], self.space
        is_last = all(later.definition for later in self._stages[index + 1 :])
        for is_fresh, value in self._defined(stage) or values(stage.var):
            if is_last and not (is_new or is_fresh or stage.definition):
                continue
            space.meter.allow(space.allowance)
            self.machine.set(stage.var, value)
            try:
                space.meter.spend(12)
                is_excluded = any(space.truth(part) is False for part in stage.conditions)
            except Exhausted:
                is_excluded = self.skipped = True
            if is_excluded:
                yield False
            else:
                yield from self._from(index + 1, values, is_new or is_fresh)

    def _defined(self, stage: _Stage) -> list[tuple[bool, Value]]:
        if stage.definition is None:
            return []
        try:
            value = internal(self.machine.value(stage.definition))
        except Undecided:
            return []
        return [(False, value)] if sample_values.is_storable(value) else []

    def _plan(self) -> Iterator[_Stage]:
        """Variables in order, except that one defined by an equation waits for what defines it."""
        space, inputs = self.space, self.machine.inputs
        waiting, conditions = list(space.problem.variables), list(space.conditions)

        def is_ready(node: Node) -> bool:
            return inputs(node).isdisjoint(waiting)

        equations = [
            sides
            for condition in conditions
            if isinstance(condition, Prim) and condition.op is Op.EQ
            for sides in (condition.args, condition.args[::-1])
            if sides[0] in waiting and isinstance(sides[0].type, Number)
        ]
        defined = {var for var, value in equations if var not in inputs(value)}
        while waiting:
            ready = [var for var in waiting if is_ready(var.type)]
            var, definition = next(
                chain(
                    (
                        (v, value)
                        for v in ready
                        for u, value in equations
                        if u == v and is_ready(value)
                    ),
                    ((v, None) for v in ready if v not in defined),
                    [(ready[0], None)],
                )
            )
            waiting.remove(var)
            yield _Stage(var, definition, list(filter(is_ready, conditions)))
            conditions = [condition for condition in conditions if not is_ready(condition)]
