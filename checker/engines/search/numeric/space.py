"""A problem as search sees it: what can vary, what is asked of it, and the current values."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from flint import fmpq

from checker.engines.evaluate.compile.code import Env
from checker.engines.evaluate.domains import sample_values
from checker.engines.evaluate.limits import MAX_WORK, Meter, Undecided
from checker.engines.evaluate.machine import Machine
from checker.engines.evaluate.numbers import INFINITY, Value, bits
from checker.engines.evaluate.sweep import attempt
from checker.engines.evaluate.trial import evaluate
from checker.engines.evaluate.values import Assignment, Function, Key, internal
from checker.engines.lowering import Problem
from checker.logic.binding import bind, walk
from checker.logic.build import operands
from checker.logic.node import Node
from checker.logic.terms import TRUE, Bind, Binding, Lit, Op, Prim, Term, Var
from checker.logic.types import Fun, Type, signature

MAX_CONSTANTS = 12
MAX_FRACTION_BITS = 400
INSTANCE_BITS = 2**14  # or four times the length of the longest constant
CONSTANT_WORK = 20_000


class Cell(NamedTuple):
    """One ground value: a variable's, a table's at a key or, with the key None, its default."""

    var: Var
    key: Key | None = ()

    @property
    def type(self) -> Type:
        return signature(self.var.type)[1]

    def of(self, value: Value) -> Value:
        """This cell of a value of its variable."""
        return value.default if self.key is None else value[self.key] if self.key else value


class Space:
    def __init__(self, problem: Problem, meter: Meter) -> None:
        self.problem, self.meter = problem, meter
        self.allowance = MAX_WORK  # for making and judging one instance
        self.machine = machine = Machine(problem, meter)
        parts = (part for premise in problem.premises for part in _conjuncts(premise.formula))
        self.conditions = [part for part in dict.fromkeys(parts) if part != TRUE]
        # The variables that types depend on. With the sizes of types, they are an instance's shape.
        in_types = frozenset[Node]().union(*(machine.inputs(var.type) for var in problem.variables))
        self.dimensions = [var for var in problem.variables if var in in_types]
        self.contents = [var for var in problem.variables if var not in in_types]
        self._readable: dict[Term, list[Var]] = {}
        roots = (problem.goal, *self.conditions, *(named.body for named in problem.recursive))
        numerals = (node.value for node in walk(*roots) if isinstance(node, Lit))
        self.constants = [internal(number) for number in dict.fromkeys(numerals)][:MAX_CONSTANTS]
        self.constants += _long_constants(problem, roots)

    def truth(self, formula: Term) -> bool | None:
        try:
            return bool(self.machine.value(formula))
        except Undecided:
            return None

    def readable(self, term: Term) -> list[Var]:
        """The variables outside the shape that a term may read."""
        if term not in self._readable:
            inputs = self.machine.inputs(term)
            self._readable[term] = [var for var in self.contents if var in inputs]
        return self._readable[term]

    def read(self, cell: Cell) -> Value:
        return cell.of(self.machine.get(cell.var))

    def write(self, cell: Cell, value: Value) -> None:
        self.meter.spend(10)
        if type(value) is fmpq and bits(value) > MAX_FRACTION_BITS:
            raise Undecided("repairing the hypotheses led to ever longer fractions")
        if cell.key != ():
            table = self.machine.get(cell.var)
            if cell.key is None:
                table.default = value
            else:
                table[cell.key] = value
            value = table
        self.machine.set(cell.var, value)

    def cells(self, assignment: Assignment) -> Iterator[Cell]:
        for var in self.contents:
            value = assignment.values[var]
            if not isinstance(value, Function):
                yield Cell(var)
                continue
            if value.default is not None:
                yield Cell(var, None)
            yield from (Cell(var, key) for key in value)

    def cells_read(self, term: Term, bound: Env) -> list[Cell]:
        """The cells that evaluating a term reads."""
        cells: dict[Cell, None] = {}
        tables = {}
        for var in self.readable(term):
            if isinstance(var.type, Fun):
                tables[var] = self.machine.get(var)
                self.machine.set(var, _Spy(var, tables[var], cells))
            else:
                cells[Cell(var)] = None
        try:
            self.machine.env.update(bound)
            if tables:
                attempt(self.machine.value, term)
        finally:
            for var, table in tables.items():
                self.machine.set(var, table)
        self.meter.spend(20 + 15 * len(cells))
        return list(cells)

    def snapshot(self) -> Assignment:
        get = self.machine.get
        return Assignment(
            {type_: get(type_) for type_ in self.problem.types},
            {var: _copy(get(var)) for var in self.problem.variables},
        )

    def restore(self, assignment: Assignment) -> None:
        self.meter.spend(15 * len(assignment.values))
        for type_, size in assignment.sizes.items():
            self.machine.set(type_, size)
        for var, value in assignment.values.items():
            self.machine.set(var, _copy(value))

    def fingerprint(self) -> str:
        """The same for two instances just when they are the same."""
        values = [self.machine.get(var) for var in (*self.problem.types, *self.problem.variables)]
        text = repr([_canonical(value) for value in values])
        self.meter.spend(20 + len(text))
        return text

    def weight(self, assignment: Assignment) -> tuple[int, int]:
        """The sort key of witnesses: the shape first, then the values."""
        shape = sum(assignment.sizes.values())
        shape += sum(complexity(assignment.values[var]) // 2 for var in self.dimensions)
        return shape, sum(complexity(assignment.values[var]) for var in self.contents)


class _Spy(Function):
    """Stands in for a table, and notes where it is read."""

    def __init__(self, var: Var, table: Function, cells: dict[Cell, None]) -> None:
        super().__init__()
        self.var, self.table, self.cells = var, table, cells

    def __missing__(self, key: Key) -> Value:
        value = self.table[key]
        if not any(part is INFINITY for part in key):
            self.cells[Cell(self.var, key)] = None
        if key not in self.table:
            self.cells[Cell(self.var, None)] = None
        return value

    def search(self, key: Key) -> Value:
        self.cells.update(dict.fromkeys(Cell(self.var, known) for known in self.table))
        if self.table.default is not None:
            self.cells[Cell(self.var, None)] = None
        return self.table.search(key)


def complexity(value: Value) -> int:
    """The one order by which witnesses are small."""
    if not isinstance(value, Function):
        return sample_values.complexity(value)
    if value.default is None:
        return sum(map(complexity, value.values()))
    exceptions = sum(3 + complexity(entry) for _, entry in exceptions_of(value))
    return exceptions + complexity(value.default) + 2 * complexity(value.slope)


def exceptions_of(table: Function) -> list[tuple[Key, Value]]:
    """The entries that differ from what a table gives where it has none."""
    usual = Function((), table.default, table.slope)
    return [(key, entry) for key, entry in table.items() if repr(entry) != repr(usual[key])]


def _long_constants(problem: Problem, roots: Iterable[Term]) -> list[Value]:
    """The values of closed terms such as `2024 ^ 2024`, which are too long to be met by chance."""
    closed = (
        node
        for node in walk(*roots)
        if isinstance(node, Prim) and node.op in (Op.POW, Op.RISING) and not node.free
    )
    terms = islice(closed, MAX_CONSTANTS) if problem.variables else ()
    values = (evaluate(term, Assignment(), work=CONSTANT_WORK) for term in terms)
    return [value for value in values if type(value) is int and bits(value) > INSTANCE_BITS // 4]


def _conjuncts(formula: Term) -> Iterator[Term]:
    """The parts of a conjunction, also where it is under `∀`."""
    for part in operands(Op.AND, formula):
        match part:
            case Bind(Binding.FORALL, var, Prim(Op.AND) as body):
                for inner in _conjuncts(body):
                    yield bind(Binding.FORALL, var, inner)
            case _:
                yield part


def _copy(value: Value) -> Value:
    return value.copy() if isinstance(value, Function) else value


def _canonical(value: Value) -> Value:
    if not isinstance(value, Function):
        return value
    if value.default is None:
        return list(value.values())
    return sorted(map(repr, exceptions_of(value))), value.default, value.slope
