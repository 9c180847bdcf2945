"""What a counterexample must meet, and how nearly some choices meet it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from checker.engines.evaluate.limits import Exhausted, Meter, Undecided
from checker.engines.evaluate.machine import Machine
from checker.engines.evaluate.numbers import RATIONAL, Value
from checker.engines.evaluate.sweep import attempt
from checker.engines.evidence import Budget
from checker.engines.search.local.choices import Choice, value_of
from checker.engines.search.local.probes import Probes
from checker.logic.build import prim
from checker.logic.statement import Statement
from checker.logic.terms import FALSE, Op, Term, Var

ALLOWANCE = 50_000  # for one constraint at one state
COSTLY = 4000  # a constraint that takes more work is tried only once the others are met
MAX_BITS = 2**14
REACH = 24

T = TypeVar("T")
State = dict[Var, Choice]  # in the order of the statement


@dataclass
class Standing:
    false: list[Term] = field(default_factory=list)
    broken: list[Term] = field(default_factory=list)  # false ones with a binder, or their instances
    undecided: int = 0
    skipped: int = 0


class Constraints:
    """The hypotheses, and the negation of the conclusion."""

    def __init__(self, statement: Statement, budget: Budget) -> None:
        self.variables, self.meter = statement.variables, Meter(budget)
        self.meter.max_bits, self.meter.reach = MAX_BITS, REACH
        self.machine = Machine(meter=self.meter)
        props = [each.prop for each in statement.hypotheses]
        if statement.conclusion != FALSE:
            props.append(prim(Op.NOT, statement.conclusion))
        self.props = list(dict.fromkeys(props))
        self.cost = defaultdict[Term, int](int)  # the work of each constraint, at the latest state
        self.probes: dict[Term, Probes] = {}
        self._probed: dict[tuple[object, ...], Term | None] = {}
        self._loaded: State = {}
        self._truths: dict[tuple[object, ...], bool | None] = {}

    def attempt(self, task: Callable[[], T], work: int = ALLOWANCE) -> T | None:
        """None if the task has no result."""
        self.meter.allow(work)
        try:
            with self.meter.running():
                return task()
        except (Undecided, Exhausted):
            return None
        except RecursionError:
            self.meter.spent += work // 4
            return None

    def load(self, state: State) -> None:
        changed: set[Var] = set()
        for var, choice in state.items():
            if self._loaded.get(var) is not choice or not changed.isdisjoint(var.type.free):
                changed.add(var)
                self.put(var, choice)

    def put(self, var: Var, choice: Choice) -> None:
        self._loaded.pop(var, None)
        self.machine.set(var, value_of(self.machine, var, choice))
        self._loaded[var] = choice

    def forget(self, var: Var) -> None:
        """Note that the caller sets this variable itself, so the next `load` must set it again."""
        self._loaded.pop(var, None)

    def judged(self, state: State) -> Standing:
        """A `∀` is tried at a few points, and in full only once nothing else is false."""
        found = Standing()
        exceptions = (x for each in state.values() for point, _ in each.exceptions for x in point)
        near = [x for x in exceptions if isinstance(x, RATIONAL)]
        postponed = []
        for prop in sorted(self.props, key=self.cost.__getitem__):
            key = (prop, *(choice for var, choice in state.items() if var in prop.free))
            if key not in self._probed:
                self._probed[key] = self.attempt(partial(self._false_instance, state, prop, near))
            if instance := self._probed[key]:
                found.broken.append(instance)
            elif key not in self._truths and self._is_costly(prop):
                postponed.append((key, prop))
            else:
                self._judge(state, key, prop, found)
        for key, prop in postponed:
            if found.false or found.broken:
                found.skipped += 1
            else:
                self._judge(state, key, prop, found)
        return found

    def _is_costly(self, prop: Term) -> bool:
        return self.cost[prop] > COSTLY or bool(prop in self.probes and self.probes[prop].variables)

    def _judge(self, state: State, key: tuple[object, ...], prop: Term, found: Standing) -> None:
        if key not in self._truths:
            before = self.meter.spent
            self._truths[key] = self.attempt(partial(self._holds, state, prop))
            self.cost[prop] = self.meter.spent - before
        if (truth := self._truths[key]) is None:
            found.undecided += 1
        elif not truth:
            (found.broken if prop.height else found.false).append(prop)

    def _false_instance(self, state: State, prop: Term, near: Sequence[Value]) -> Term | None:
        if prop not in self.probes:
            self.probes[prop] = Probes(prop, self.machine)
        if self.probes[prop].variables:
            self.load(state)
            for instance in self.meter.within(self.probes[prop].instances(near), 2 * COSTLY):
                if attempt(self.machine.value, instance) is False:
                    return instance
        return None

    def _holds(self, state: State, prop: Term) -> bool:
        self.load(state)
        return bool(self.machine.value(prop))

    def all_hold(self, props: Sequence[Term]) -> bool:
        """Whether they hold at the values that are now in the machine."""
        return all(self.machine.value(prop) for prop in props)
