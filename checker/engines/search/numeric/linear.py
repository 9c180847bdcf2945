"""Meets several equations at once, where they are linear in the entries of one variable.

Moment equations and stationarity are of this kind. Changing one value at a time never meets them.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from flint import fmpq_mat

from checker.engines.evaluate.compile.code import Env
from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.numbers import RATIONAL, Value
from checker.engines.evaluate.values import internal
from checker.engines.search.numeric.space import Cell, Space
from checker.logic.terms import Bind, Binding, Op, Prim, Term, Var
from checker.logic.types import INTEGRAL, SIGNED, Fin, Fun, Number, TypeVar, signature

MAX_UNKNOWNS = 25
ATTEMPTS = 6


class LinearSystems:
    def __init__(self, space: Space, random: Random) -> None:
        self.space, self.machine, self.random = space, space.machine, random
        self.equations = [part for part in space.conditions if _is_equation(part)]

    def solve(self, broken: Term, frozen: Cell | None) -> bool:
        """Meet an equation, and all others that share a table with it. False changes nothing."""
        tables = [var for var in self.space.readable(broken) if _is_fractional_table(var)]
        if broken not in self.equations or not tables:
            return False
        var = self.random.choice(tables)
        system = [part for part in self.equations if var in self.space.readable(part)]
        if len(system) < 2:
            return False
        read = (cell for part in system for cell in self.space.cells_read(part, {}))
        cells = [c for c in dict.fromkeys(read) if c.var == var and c.key and c != frozen]
        old = [self.space.read(cell) for cell in cells]
        if not 0 < len(cells) <= MAX_UNKNOWNS:
            return False
        conditions = [part for part in self.space.conditions if var in self.space.readable(part)]
        try:
            for values in self._solutions(self._coefficients(system, cells), old):
                if cells[0].type in SIGNED or all(value >= 0 for value in values):
                    self._write(cells, values)
                    if all(map(self.space.truth, conditions)):
                        return True
        except Undecided:
            pass
        self._write(cells, old)
        return False

    def _write(self, cells: Sequence[Cell], values: Sequence[Value]) -> None:
        for cell, value in zip(cells, values, strict=True):
            self.space.write(cell, value)

    def _coefficients(self, system: list[Term], cells: list[Cell]) -> list[list[Value]]:
        """A column for each cell and one of constants, right if the equations are linear."""
        rows = [row for equation in system for row in self._instances(equation, {})]
        self._write(cells, [0] * len(cells))
        constants = [self._residual(*row) for row in rows]
        columns = []
        for cell in cells:
            self.space.write(cell, 1)
            moved = (self._residual(*row) for row in rows)
            columns.append([new - old for new, old in zip(moved, constants, strict=True)])
            self.space.write(cell, 0)
        return [*columns, constants]

    def _solutions(self, columns: list[list[Value]], old: list[Value]) -> Iterator[list[Value]]:
        """Solve for some unknowns. The others keep their values or, for a vertex, become 0."""
        size, height = len(old), len(columns[0])
        for _ in range(ATTEMPTS if height else 0):
            self.space.meter.spend(100 + 8 * size * height)
            order = self.random.sample(range(size), size)
            matrix: Any = fmpq_mat([columns[index] for index in (*order, size)])
            reduced, rank = matrix.transpose().rref()
            zeros = self.random.choice((0, 0.5, 1))
            values = [
                value if isinstance(value, RATIONAL) and self.random.random() >= zeros else 0
                for value in old
            ]
            for row in reduced.tolist()[:rank]:
                pivot = next(position for position, entry in enumerate(row) if entry)
                if pivot == size:
                    return
                free = sum(row[later] * values[order[later]] for later in range(pivot + 1, size))
                values[order[pivot]] = internal(-row[size] - free)
            yield values

    def _instances(self, equation: Term, bound: Env) -> Iterator[tuple[Sequence[Term], Env]]:
        if isinstance(equation, Bind):
            slot = self.machine.slot(equation.var)
            self.machine.env.update(bound)
            for point in self.space.meter.paying(self.machine.points(equation.var.type), 10):
                yield from self._instances(equation.body, {**bound, slot: point})
        elif isinstance(equation, Prim):
            yield equation.args, bound

    def _residual(self, sides: Sequence[Term], bound: Env) -> Value:
        self.machine.env.update(bound)
        left, right = map(self.machine.value, sides)
        if not (isinstance(left, RATIONAL) and isinstance(right, RATIONAL)):
            raise Undecided("an equation is not rational")
        return left - right


def _is_equation(formula: Term) -> bool:
    match formula:
        case Bind(Binding.FORALL, Var(type=TypeVar() | Fin()), body):
            return _is_equation(body)
        case Prim(Op.EQ, (left, _)):
            return isinstance(left.type, Number)
    return False


def _is_fractional_table(var: Var) -> bool:
    result = signature(var.type)[1]
    return isinstance(var.type, Fun) and isinstance(result, Number) and result not in INTEGRAL
