"""Meets hypotheses that are equations by solving them, for one variable after another.

`(a b : ℂ) (h : a ^ 3 = 8) (h' : b = a + 1)` has three instances, and judging them all settles the
statement. A variable that the equations leave free is drawn, and the statement is then only tested.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import islice
from random import Random

from checker.engines.evaluate.compile.binders import members
from checker.engines.evaluate.compile.candidates import Finder, candidates
from checker.engines.evaluate.domains.domain import count, distinct, is_small
from checker.engines.evaluate.domains.source import Literals, RandomSource
from checker.engines.evaluate.limits import MAX_WORK, Exhausted, Undecided
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.unknowns import has_unknown
from checker.engines.evidence import Budget, Evidence
from checker.engines.search.inverting import proposals
from checker.engines.search.irrationals import irrationals
from checker.engines.search.trials import Trials, Valuation, exhausted
from checker.logic import build
from checker.logic.statement import Statement
from checker.logic.terms import Op, Prim, Term, Var
from checker.logic.types import FRACTIONAL, Fin, Number

WORK = 150_000  # for drawing
STEP_WORK = 1_500_000  # for solving for one variable, or judging one instance, before any is drawn
MAX_SOLUTIONS = 64
MAX_ROUNDS = 40


def by_solving(statement: Statement, budget: Budget, may_draw: bool = True) -> Evidence | None:
    """None unless its variables are numbers, and an instance was settled."""
    variables = statement.variables
    conditions = [part for h in statement.hypotheses for part in build.operands(Op.AND, h.prop)]
    is_numeric = all(
        isinstance(var.type, Number | Fin) or build.is_number_system(var.type) for var in variables
    )
    if statement.types or not (variables and is_numeric and any(map(_is_equation, conditions))):
        return None
    solving = _Solving(trials := Trials(statement, budget), conditions, may_draw)
    with trials.meter.running():
        for turn in range(MAX_ROUNDS):
            solving.run(turn)
            if trials.counterexample:
                return trials.refuted(trials.counterexample)
            if not solving.has_drawn or trials.meter.spent > WORK or trials.meter.is_late:
                break
        if solving.is_complete and trials.held and not trials.obstacles:
            return exhausted(trials.held, trials.example(), True)
        return trials.sampled() if trials.held else None


def _is_equation(condition: Term) -> bool:
    return isinstance(condition, Prim) and condition.op is Op.EQ and bool(condition.free)


class _Solving:
    def __init__(self, trials: Trials, conditions: list[Term], may_draw: bool) -> None:
        self.trials, self.machine, self.conditions = trials, trials.machine, conditions
        self.may_draw, self.has_drawn, self.is_complete = may_draw, False, True
        literals = Literals(irrationals=irrationals(trials.statement))
        self._source, self._finders = RandomSource(Random(0), literals), cache(self._finder)
        self._proposals = cache(partial(proposals, self.machine))

    def run(self, turn: int) -> None:
        trials = self.trials
        self._source.palette = turn % 7
        try:
            for values in self._instances({}):
                valuation = Valuation((), [values[var] for var in trials.variables])
                trials.allowance = self._allowance
                trials.note(valuation, trials.judge(valuation, is_well_typed=False))
                if trials.counterexample or trials.meter.spent > 4 * self._allowance + WORK:
                    self.is_complete = False
                    return
        except (Undecided, Exhausted, RecursionError):
            self.is_complete = False
        finally:
            trials.meter.allow(MAX_WORK)

    @property
    def _allowance(self) -> int:
        return WORK // 3 if self.has_drawn else STEP_WORK

    def _instances(self, values: dict[Var, Value]) -> Iterator[dict[Var, Value]]:
        waiting = [var for var in self.trials.variables if var not in values]
        if not waiting:
            yield values
            return
        self.trials.meter.allow(self._allowance)
        for var, value in values.items():
            self.machine.set(var, value)
        ready = [var for var in waiting if var.type.free <= values.keys()]
        for var in ready:
            if (found := self._solutions(var, frozenset(values))) is not None:
                break
        else:
            if not self.may_draw:
                raise Undecided("the equations leave a variable free")
            self.is_complete = False
            var, found = self._proposed(ready, frozenset(values)) or self._drawn(ready)
        for value in found:
            yield from self._instances({**values, var: value})

    def _proposed(self, ready: list[Var], given: frozenset[Var]) -> tuple[Var, list[Value]] | None:
        for var in (each for each in ready if isinstance(each.type, Number)):
            for equation in filter(_is_equation, self._conditions_on(var, given)):
                with suppress(Undecided):
                    propose = self._proposals(var, equation)
                    if found := propose and list(islice(propose(), MAX_SOLUTIONS)):
                        return var, found
        return None

    def _drawn(self, ready: list[Var]) -> tuple[Var, list[Value]]:
        var, self.has_drawn = self._source.pick(ready), True
        return var, [self._source.draw(self.machine.domain(var.type), 1)]

    def _conditions_on(self, var: Var, given: frozenset[Var]) -> list[Term]:
        return [each for each in self.conditions if var in each.free and each.free - {var} <= given]

    def _solutions(self, var: Var, given: frozenset[Var]) -> Sequence[Value] | None:
        """They include every value that meets the conditions on it and the given variables."""
        domain = self.machine.domain(var.type)
        for find in self._finders(var, given):
            with suppress(Undecided):
                found = find(self.machine.env.copy())
                is_few = found is not None and count(found) <= MAX_SOLUTIONS
                if found is not None and is_few and not has_unknown(tuple(found)):
                    return distinct(domain, found)
        return list(domain.values()) if is_small(domain, MAX_SOLUTIONS) else None

    def _finder(self, var: Var, given: frozenset[Var]) -> list[Finder]:
        own = self._conditions_on(var, given)
        found = [candidates(self.machine, var, own)]
        if var.type in FRACTIONAL:
            found += [members(self.machine, var, each) for each in own if _is_equation(each)]
        return found
