"""Hill climbing from an instance to one that is better to show. The result is judged afresh."""

import math
from collections.abc import Sequence
from contextlib import suppress
from operator import itemgetter
from random import Random

from checker.engines.evaluate.limits import Exhausted, Undecided
from checker.engines.evaluate.machine import Machine
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.trial import Finding
from checker.engines.evidence import Budget, Instance
from checker.engines.search.sampling import literals_of
from checker.engines.search.trials import Trials, Valuation
from checker.engines.showing.costs import GRAVE, Dullness, Shortness
from checker.engines.showing.drawing import Drawing, is_table_of_numbers, table_of
from checker.engines.showing.scene import Scene
from checker.engines.witness import NO_VALUE, Writer, witness_of
from checker.logic.definitions import Tabulated
from checker.logic.node import Node
from checker.logic.statement import Statement
from checker.logic.terms import Term

WORK = 600_000
# A climb ends after so many tries that gain nothing.
TRIES = 3  # for each variable
TABLE_TRIES = 10  # and for each table of numbers, which has more to get right
COUNTEREXAMPLE_FACTOR = 4  # few counterexamples are long enough to be climbed from
TRY_WORK = 10_000
REPAIRS = 10
RESTARTS = 6

Scored = tuple[float, Valuation]  # with its cost
_first = itemgetter(0)


def improved(scene: Scene, holds: bool) -> Instance | None:
    """None if no better instance was found."""
    statement = scene.statement
    is_model = (isinstance(getattr(t, "definition", None), Tabulated) for t in scene.fixed.values())
    if any(is_model) or any(scene.machine.domain(type_).is_coarse for type_ in statement.types):
        return None  # the values were chosen together with the tables or the σ-algebra
    with suppress(*NO_VALUE):
        witness_of(statement, scene.machine)  # a formula on an infinite type has no neighbours
        start = _held(statement, scene.machine)
        if (best := _Climb(scene, holds).best_from(start)) is not start:
            replay = Trials(statement, Budget(math.inf))
            finding = replay.judge(best, is_well_typed=False).finding
            if finding is (Finding.HOLDS if holds else Finding.FAILS):
                witness_of(statement, replay.machine)
                return Writer(statement, replay.machine).instance(holds)
    return None


class _Climb:
    def __init__(self, scene: Scene, holds: bool) -> None:
        self.statement, self.holds = scene.statement, holds
        self.trials = Trials(self.statement, Budget(math.inf))
        self.machine, self.meter, self.random = self.trials.machine, self.trials.meter, Random(0)
        self.drawing = Drawing(self.random, literals_of(self.statement))
        self.costs = (Dullness if holds else Shortness)(self.statement, self.machine)
        self.types, self.variables = self.statement.types, self.statement.variables
        self.allowance = TRY_WORK
        self.tables = sum(is_table_of_numbers(scene.machine.domain(v.type)) for v in self.variables)
        tries = TRIES * len(self.variables) + TABLE_TRIES * self.tables
        self.patience = tries if holds else COUNTEREXAMPLE_FACTOR * tries

    def best_from(self, start: Valuation) -> Valuation:
        """A grave flaw may go only when several values change at once, so while one is left there
        are new starts: with two points in each type and, if there are tables of numbers, with three
        in each type in turn."""
        with self.meter.running():
            self.meter.allow(WORK // 4)
            self.trials.load(start)
            lowest, best = self._cost(math.inf), start
            self.allowance += 4 * self.meter.spent
            is_large = self.tables and any(self.machine.get(t) > 2 for t in self.types)
            if self.holds and (lowest >= GRAVE or is_large):
                lowest, best = min((lowest, best), self._climbed(None, self._sizes(-1)), key=_first)
            lowest, best = self._climbed((lowest, best), best.types)
            for turn in range(RESTARTS if self.holds and self.tables else 0):
                if lowest >= GRAVE and self.types:
                    sizes = self._sizes(turn % len(self.types))
                    lowest, best = min((lowest, best), self._climbed(None, sizes), key=_first)
        return best

    def _sizes(self, larger: int) -> list[int]:
        return [2 + (index == larger) for index in range(len(self.types))]

    def _climbed(self, start: Scored | None, sizes: Sequence[Value]) -> Scored:
        """The cost is ∞ if there is no start, and none is found."""
        lowest, best = start or (math.inf, Valuation(sizes, ()))
        idle = 0
        while self.meter.spent < WORK and idle < self.patience:
            idle += 1
            self.meter.allow(self.allowance)
            with suppress(Undecided, Exhausted):
                self.meter.spend(50)
                self.trials.load(best)
                if not best.values or self.random.random() < 0.2:
                    self._redraw({*self.variables})
                else:
                    for var in self.random.choices(self.variables, k=self.random.choice((1, 1, 2))):
                        self._vary(var)
                if self._repaired(lowest) and (cost := self._cost(lowest)) < lowest:
                    # Only the loss of a grave flaw is worth starting the count again.
                    idle = 0 if lowest - cost > GRAVE / 2 or not self.holds else idle // 2
                    best, lowest = _held(self.statement, self.machine), cost
        return lowest, best

    def _repaired(self, bound: float) -> bool:
        """Change what a false hypothesis mentions, until all hold or the values are too dear."""
        for _ in range(REPAIRS):
            if self.costs.of_variables() >= bound:
                return False
            if (culprit := self._culprit()) is None:
                return True
            if not (suspects := [var for var in self.variables if var in culprit.free]):
                return False
            weights = [3 if table_of(self.machine.domain(var.type)) else 1 for var in suspects]
            self._vary(*self.random.choices(suspects, weights))
        return False

    def _vary(self, var: Term) -> None:
        machine = self.machine
        machine.set(var, self.drawing.varied(machine.domain(var.type), machine.get(var)))
        self._redraw({other for other in self.variables if var in other.type.free})

    def _redraw(self, chosen: set[Node]) -> None:
        """Also the variables whose types depend on them."""
        for var in self.variables:
            if var in chosen or not chosen.isdisjoint(var.type.free):
                chosen.add(var)
                self.machine.set(var, self.drawing.value(self.machine.domain(var.type)))

    def _culprit(self) -> Term | None:
        """A variable that is not in its type, or else a hypothesis that is false."""
        machine = self.machine
        for var in self.variables:
            if not machine.belongs(machine.get(var), var.type):
                return var
        return next((h.prop for h in self.statement.hypotheses if not machine.value(h.prop)), None)

    def _cost(self, bound: float) -> float:
        """The sum stops once it reaches the bound."""
        cost = self.costs.of_variables()
        for share in self.costs.of_conclusion():
            if (cost := cost + share) >= bound:
                break
        return cost


def _held(statement: Statement, machine: Machine) -> Valuation:
    return Valuation([*map(machine.get, statement.types)], [*map(machine.get, statement.variables)])
