"""Solves for the parameters of templates, from equations at a few points.

With `f x = a + b * x`, the two sides of `∀ x, f x + 2 * f (1 - x) = 3 * x` differ at each x by an
affine function of a and b. Its coefficients are read off at a = b = 0 and at the unit vectors.
Where the difference is not affine the solution is wrong, and fails as any other proposal may.
"""

from dataclasses import replace

from flint import fmpq, fmpq_mat

from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.numbers import RATIONAL, Value, rational
from checker.engines.search.local.constraints import Constraints, State
from checker.engines.search.local.probes import Probes
from checker.logic.build import operands
from checker.logic.terms import Op, Prim, Term
from checker.logic.types import Number

_Equation = tuple[Term, Term, Term]  # a guard, and the two sides


class Fitting:
    def __init__(self, constraints: Constraints) -> None:
        self.constraints = constraints
        self._equations: list[_Equation] | None = None

    def fitted(self, state: State) -> State | None:
        """With new parameters, and no exceptions, for each function with an affine template."""
        machine = self.constraints.machine
        free = [var for var, each in state.items() if each.template and each.template.is_affine]
        unknowns = [(var, at) for var in free for at in range(len(state[var].parameters))]

        def at(values: list[Value]) -> State:
            pairs = list(zip(unknowns, values, strict=True))
            own = {var: tuple(value for (v, _), value in pairs if v == var) for var in free}
            return state | {v: replace(state[v], parameters=own[v], exceptions=()) for v in free}

        def differences(unit: int) -> list[Value]:
            self.constraints.load(at([int(n == unit) for n in range(len(unknowns))]))
            return [machine.value(left) - machine.value(right) for _, left, right in equations]

        self.constraints.load(state)
        equations = [
            each
            for each in self.equations
            if not (each[1].free | each[2].free).isdisjoint(free)
            if self.constraints.all_hold(each[:1])
        ]
        if not equations:
            return None
        origin = differences(-1)
        rows = zip(*map(differences, range(len(unknowns))), origin, strict=True)
        matrix = [
            [*(fmpq(entry - base) for entry in entries), fmpq(-base)]
            for *entries, base in rows
            if all(isinstance(entry, RATIONAL) for entry in (*entries, base))
        ]
        values = _solution(matrix, len(unknowns))
        for (var, index), value in zip(unknowns, values, strict=True):
            template = state[var].template
            if not (template and machine.domain(template.parameters[index].type).contains(value)):
                return None
        return at(values)

    @property
    def equations(self) -> list[_Equation]:
        if self._equations is None:
            constraints = self.constraints
            parts = (part for prop in constraints.props for part in operands(Op.AND, prop))
            instances = (i for part in parts for i in Probes(part, constraints.machine).instances())
            self._equations = list(filter(None, map(_equation, instances)))
        return self._equations


def _solution(matrix: list[list[Value]], size: int) -> list[Value]:
    """Unknowns that stay free are 0, and they are the later ones: the higher powers."""
    values: list[Value] = [0] * size
    for row in fmpq_mat(matrix).rref()[0].tolist() if matrix else ():
        pivot = next((at for at, entry in enumerate(row) if entry), None)
        if pivot == size:
            raise Undecided("no parameters meet the equations")
        if pivot is not None:
            values[pivot] = rational(row[-1])
    return values


def _equation(instance: Term) -> _Equation | None:
    match instance:
        case Prim(_, (guard, Prim(Op.EQ, (left, right)))) if isinstance(left.type, Number):
            return guard, left, right
    return None
