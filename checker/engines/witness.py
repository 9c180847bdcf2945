"""Turns a machine's values into terms, and those into the instance that a report shows."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from checker.engines.evaluate.domains.domain import Domain, is_small
from checker.engines.evaluate.domains.functions import MAX_LISTED, Functions
from checker.engines.evaluate.domains.inductives import Data
from checker.engines.evaluate.domains.products import Pairs
from checker.engines.evaluate.domains.scalars import Points
from checker.engines.evaluate.domains.sets import Sets
from checker.engines.evaluate.domains.subsets import Subset
from checker.engines.evaluate.limits import Exhausted, Undecided
from checker.engines.evaluate.machine import Machine
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.recursions import Recursion
from checker.engines.evidence import Instance, Shown, Table, Witness
from checker.engines.lowering import Problem
from checker.logic import build
from checker.logic.binding import fin, map_parts, substitute, walk
from checker.logic.node import Node
from checker.logic.statement import Statement
from checker.logic.terms import Apply, Bind, Binding, Call, Lit, Op, Prim, Term, Var
from checker.logic.types import NAT, Fun, Named, Prod, Type, TypeVar, type_name
from checker.printing.lean import show, show_value

MAX_EXHIBITS = 4
MAX_SIDE = 400  # nodes of a value that is worth showing as one side of a relation
WEIGHTS = ("MeasureTheory.Measure", "PMF")
NO_VALUE = (Undecided, Exhausted, RecursionError)


def realise(problem: Problem, machine: Machine) -> None:
    """Give the statement's own variables the values that a lowered problem's leaves stand for."""
    for type_, labels in problem.atoms.items():
        size = machine.get(type_)
        machine.set(type_, Points(size, [machine.get(labels)[point,] for point in range(size)]))
    for var, reading in problem.readings.items():
        if (simple := simplified(reading)) != var:
            machine.set(var, machine.value(simple))


def instance(
    statement: Statement, machine: Machine, truth: bool, problem: Problem | None = None
) -> Instance:
    """The machine's values, at which the conclusion is known to have the given truth."""
    return Writer(statement, machine, problem).instance(truth)


def witness_of(statement: Statement, machine: Machine) -> Witness:
    """The machine's values as terms. It raises `Undecided` if one cannot be written."""
    writer = Writer(statement, machine)
    with machine.meter.running():
        for var in statement.variables:
            writer.terms[var] = writer.written(var)
    return writer.terms


def sides_of(claim: Term) -> tuple[Term, ...]:
    """The two sides of a relation or of its negation. Any other claim has none."""
    relation = claim.args[0] if isinstance(claim, Prim) and claim.op is Op.NOT else claim
    is_relation = isinstance(relation, Prim) and relation.op in (Op.EQ, Op.LT, Op.LE, Op.IFF)
    return relation.args if isinstance(relation, Prim) and is_relation else ()


class Writer:
    """`terms` holds the closed term of each type and variable that has been written so far."""

    def __init__(
        self, statement: Statement, machine: Machine, problem: Problem | None = None
    ) -> None:
        self.statement, self.machine, self.problem = statement, machine, problem
        self.terms: Witness = {t: fin(Lit(machine.get(t), NAT)) for t in statement.types}

    def instance(self, truth: bool) -> Instance:
        types = self.statement.types
        with self.machine.meter.running():
            labels = {t: tuple(getattr(self.machine.domain(t), "atoms", ())) for t in types}
            atoms = {type_: each for type_, each in labels.items() if each}
            shown = [Shown(type_.name, show(self.terms[type_])) for type_ in types]
            shown += map(_partition, atoms, atoms.values())
            shown += map(self._variable, self.statement.variables)
            exhibits = tuple(islice(filter(None, map(self.shown, self._measures())), MAX_EXHIBITS))
            sides = self._sides(truth)
        return Instance(tuple(shown), sides, exhibits, witness=self.terms, atoms=atoms)

    def _variable(self, var: Var) -> Shown:
        with suppress(*NO_VALUE):
            self.terms[var] = term = self.written(var)
            return Shown(var.name, show_value(term), self._table(var))
        with suppress(*NO_VALUE):
            if self.problem:  # it is a function on an infinite type, which its leaves spell out
                reading = self.problem.readings.get(var, var)
                self.terms[var] = term = simplified(self._with_leaves(reading))
                return Shown(var.name, show_value(term))
        return Shown(var.name, "_")

    def _with_leaves(self, term: Term, within: Var | None = None) -> Term:
        leaves: dict[Node, Node] = dict(self.terms.items())
        for var in term.free - leaves.keys() - {within}:
            if not self.machine.has(var):
                raise Undecided("a variable has no value")
            if isinstance(function := self.machine.get(var), Recursion):
                formula = build.function(function.definition.parameters, function.definition.body)
                leaves[var] = var if within else self._with_leaves(formula, var)
            else:
                leaves[var] = self.written(var)
        return substitute(term, leaves)

    def written(self, term: Term) -> Term:
        if not all(map(self.machine.has, term.free)):
            raise Undecided("a variable has no value")
        value, domain = self.machine.value(term), self.machine.domain(term.type)
        return domain.term(value, substitute(term.type, self.terms))

    def shown(self, term: Term) -> Shown | None:
        """A term with its value, if that is known."""
        with suppress(*NO_VALUE):
            if (value := self.written(term)).size <= MAX_SIDE or isinstance(term, Var):
                return Shown(show(term), show_value(value), self._table(term))
        return None

    def _sides(self, truth: bool) -> tuple[Shown, ...]:
        conclusion = self.statement.conclusion
        sides = tuple(filter(None, map(self.shown, sides_of(conclusion))))
        return sides if len(sides) == 2 else (Shown(show(conclusion), str(truth)),)

    def _measures(self) -> Iterator[Term]:
        scope = {*self.statement.types, *self.statement.variables}
        for node in walk(self.statement.conclusion):
            is_formed = isinstance(node, Call | Apply | Prim) and node.free <= scope
            if is_formed and isinstance(node, Term) and type_name(node.type) in WEIGHTS:
                yield node

    def _table(self, term: Term) -> Table | None:
        """One simple value at each point of a finite type, or at each pair of points."""
        domain, type_ = self.machine.domain(term.type), substitute(term.type, self.terms)
        axes: list[tuple[Domain, Type]] = []
        is_weights = False
        while True:
            if isinstance(domain, Functions) and isinstance(type_, Fun):
                axes.append((domain.argument, type_.domain))
                domain, type_ = domain.codomain, type_.codomain
            elif (
                _wraps_function(domain) and isinstance(domain, Subset) and isinstance(type_, Named)
            ):
                is_weights |= type_name(type_) in WEIGHTS
                domain, type_ = domain.carrier, build.carrier(type_)
            else:
                break
        is_compound = isinstance(domain, Pairs | Data) and not is_small(domain, 16)
        if is_compound or not 1 <= len(axes) <= 2:
            return None
        function, is_of_pairs = self.machine.value(term), False
        match axes:
            case [(Pairs() as pairs, Prod(left, right))]:
                axes, is_of_pairs = list(zip(pairs.sides, (left, right), strict=True)), True
        if not all(is_small(axis, MAX_LISTED) and axis.size() for axis, _ in axes):
            return None

        def cell(*point: Value) -> str:
            value = function
            for argument in (point,) if is_of_pairs else point:
                value = value(argument)
            return show_value(domain.term(value, type_))

        rows, *columns = [list(axis.values()) for axis, _ in axes]
        labels = [tuple(show_value(d.term(x, t)) for x in d.values()) for d, t in axes]
        ends = [(column,) for column in columns[0]] if columns else [()]
        cells = tuple(tuple(cell(row, *end) for end in ends) for row in rows)
        return Table(labels[0], labels[1] if columns else (), cells, is_weights)


def _partition(type_: TypeVar, labels: tuple[int, ...]) -> Shown:
    atoms: dict[int, list[str]] = {}
    for point, label in enumerate(labels):
        atoms.setdefault(label, []).append(str(point))
    sets = ", ".join(f"{{{', '.join(atom)}}}" for atom in atoms.values())
    return Shown(f"MeasurableSpace {type_.name}", f"MeasurableSpace.generateFrom {{{sets}}}")


def _wraps_function(domain: Domain) -> bool:
    return isinstance(domain.whole, Functions) and not isinstance(domain, Sets)


def simplified(node: Any) -> Any:
    """With `fun x => f x` as `f`, and each `fun` that is applied put at its argument."""
    if not isinstance(node, Term) or not node.height:
        return node
    match node := map_parts(node, simplified):
        case Bind(Binding.LAMBDA, var, Apply(function, argument)):
            return function if argument == var and var not in function.free else node
        case Apply(Bind(Binding.LAMBDA, var, body), argument):
            return simplified(substitute(body, {var: argument}))
    return node
