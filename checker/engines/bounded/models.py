"""Reads the solver's model of a query as values for the evaluator."""

from collections.abc import Mapping
from fractions import Fraction

from checker.engines import evaluate
from checker.engines.bounded.backend import polynomials as poly
from checker.engines.bounded.backend.formulas import FALSE, TRUE
from checker.engines.bounded.query import Query
from checker.engines.bounded.unknowns import Pin, UnknownCell, UnknownFunction
from checker.engines.bounded.values import Encoded, EncodedSort, FunctionTable, nodes_in
from checker.engines.smt.ennreal import ExtendedReal
from checker.engines.smt.solver import AlgebraicNumber, Solved
from checker.logic.types import PROP


class SolverModel:
    def __init__(self, query: Query, values: Mapping[int, Solved]) -> None:
        self.query, self._values = query, values

    def solved(self, value: Encoded) -> Solved:
        """The value of a constant, a variable or a proposition. One left free is 0 or false."""
        if isinstance(value, int):
            return value == TRUE if value in (TRUE, FALSE) else self._values.get(value >> 1, False)
        known = poly.value_of(value)
        if known is not None:
            return Fraction(known)
        [node] = nodes_in(self.query.probes.get(value, value))
        return self._values.get(node, Fraction(0))

    def pin(self, value: Encoded) -> Pin:
        """What a cell could be pinned to: its value, or a simple rational near that."""
        solved = self.solved(value.real if isinstance(value, ExtendedReal) else value)
        return solved.near.limit_denominator(50) if isinstance(solved, AlgebraicNumber) else solved

    def assignment(self) -> evaluate.Assignment:
        values = {}
        for var in self.query.problem.variables:
            unknown = self.query.encoder.variable(var)
            values[var] = self._function(unknown) if unknown.sort.domains else self._scalar(unknown)
        return evaluate.Assignment(dict(self.query.case.sizes), values)

    def _scalar(self, unknown: UnknownFunction) -> evaluate.Value:
        if unknown.cells:
            return self._exact(unknown.cells[()])
        pin = self.query.case.pins.get(UnknownCell(unknown.owner), _least(unknown.sort.result))
        return pin if isinstance(pin, bool) else self._exact(poly.constant(pin))

    def _function(self, unknown: UnknownFunction) -> evaluate.Function:
        """A table. Its default is its last value, which is likely to meet the hypotheses."""
        table = evaluate.Function(default=_least(unknown.sort.result))
        for args, value in unknown.cells.items():
            if all(map(self._is_readable, args)):
                table[tuple(map(self._exact, args))] = self._exact(value)
        if table and unknown.sort.result != PROP:
            is_ordered = all(isinstance(part, int | Fraction) for key in table for part in key)
            table.default = table[max(table) if is_ordered else next(iter(table))]
        return table

    def _is_readable(self, argument: Encoded) -> bool:
        if type(argument) is tuple:
            return not isinstance(self.solved(argument), AlgebraicNumber)
        return not nodes_in(argument)

    def _exact(self, value: Encoded) -> evaluate.Value:
        if isinstance(value, FunctionTable):
            return tuple(map(self._exact, value.cells))
        if isinstance(value, ExtendedReal):
            is_infinite = self.solved(value.is_infinite)
            return evaluate.INFINITY if is_infinite else self._exact(value.real)
        solved = self.solved(value)
        if isinstance(solved, AlgebraicNumber):
            return evaluate.real_root(solved.coefficients, solved.position)
        return (
            solved.numerator if isinstance(solved, Fraction) and solved.denominator == 1 else solved
        )


def _least(sort: EncodedSort) -> bool | int:
    return False if sort == PROP else 0
