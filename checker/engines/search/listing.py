"""Lists assignments in order, checking each hypothesis as soon as its variables have values."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from checker.engines.evaluate import domains
from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.values import internal
from checker.engines.search import pools
from checker.engines.search.space import Space
from checker.logic.node import Node
from checker.logic.terms import Op, Prim, Term, Var
from checker.logic.types import Number


@dataclass(frozen=True)
class _Stage:
    var: Var
    definition: Term | None  # from a hypothesis `var = …`
    conditions: list[Term]


class Listing:
    """Each iterator sets the machine's variables, and yields once for each assignment.

    An assignment is left out only if a hypothesis is false there.
    """

    def __init__(self, space: Space, allowance: int) -> None:
        self.space, self.machine, self.allowance = space, space.machine, allowance
        self._stages = list(self._plan())

    def every(self) -> Iterator[bool]:
        """All assignments, where every type is finite. False marks a step that found none."""
        values = {stage.var: domains.values(self.machine, stage.var.type) for stage in self._stages}
        return self._from(0, lambda var: ((True, v) for v in values[var](self.machine.env)), False)

    def widening(self) -> Iterator[bool]:
        """Assignments of ground variables, with more and more values for each."""
        done, width = 0, 2
        while True:
            choices = {stage.var: self._first(stage.var, width) for stage in self._stages}

            def values(
                var: Var, done: int = done, choices: dict[Var, list[Value] | None] = choices
            ) -> Iterable[tuple[bool, Value]]:
                found = choices[var] or self.machine.points(var.type)[: 2 * max(done, 1)]
                return ((rank >= done, value) for rank, value in enumerate(found))

            yield False
            yield from self._from(0, values, not done)
            done, width = width, width + max(1, width // len(self._stages))
            if width > 10_000:
                return

    def _first(self, var: Var, width: int) -> list[Value] | None:
        self.space.meter.allow(self.allowance + 3 * width)
        self.space.meter.spend(3 * width)
        return pools.simplest(var.type, width) if isinstance(var.type, Number) else None

    def _from(
        self, index: int, values: Callable[[Var], Iterable[tuple[bool, Value]]], is_new: bool
    ) -> Iterator[bool]:
        if index == len(self._stages):
            yield is_new or not index
            return
        stage, space = self._stages[index], self.space
        is_last = all(later.definition for later in self._stages[index + 1 :])
        for is_fresh, value in self._defined(stage) or values(stage.var):
            if is_last and not (is_new or is_fresh):
                continue
            space.meter.allow(self.allowance)
            space.meter.spend(12)
            self.machine.set(stage.var, value)
            if any(space.truth(condition) is False for condition in stage.conditions):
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
        return [(False, value)] if pools.is_storable(value) else []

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
