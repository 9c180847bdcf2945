"""Meets hypotheses that are inductive predicates, by building their derivations at random.

Few drawn terms are well typed, and no drawn state is the one that a program ends in. A derivation
gives both at once. It only proposes: its values are judged like any others.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress

from checker.engines.evaluate.compile.compiler import Compiler
from checker.engines.evaluate.compile.goals import (
    All,
    Applied,
    Exists,
    Goal,
    Premise,
    goal_over,
    has_premise,
)
from checker.engines.evaluate.derivation import Derivation
from checker.engines.evaluate.domains.domain import Domain, NoValue, is_small, keyed
from checker.engines.evaluate.domains.functions import MAX_LISTED, Functions, KeyedTable
from checker.engines.evaluate.domains.source import RandomSource
from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.narrowing import Narrowing
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.unknowns import Hole, NeedsCase, has_unknown, known
from checker.engines.search.trials import Trials, Valuation
from checker.logic.statement import Statement
from checker.logic.terms import Var
from checker.logic.types import Fun, Named, Prod

HEIGHTS = (3, 4, 4, 5, 6, 8, 20)  # of derivations; a low limit soon leaves an endless loop
_MAX_ENTRIES = 40


def has_derivations(statement: Statement) -> bool:
    types = (var.type for var in statement.variables)
    if any(isinstance(each, Var) for type_ in types for each in type_.free):
        return False
    return any(has_premise(each.prop) for each in statement.hypotheses)


class Deriving:
    def __init__(self, trials: Trials) -> None:
        self.trials, statement = trials, trials.statement
        claims = [(each.prop, True) for each in statement.hypotheses]
        claims.append((statement.conclusion, False))
        over = [*trials.types, *trials.variables]
        *self._hypotheses, self._denial = goal_over(Compiler(), over, claims).parts
        # The sets of variables that are worth solving for: the last of each predicate, which is
        # often its result, and with those the data that its rules take apart.
        results = {
            var
            for each in statement.hypotheses
            if has_premise(each.prop)
            for var in getattr(each.prop, "args", ())[-1:]
            for var in var.free & set(trials.variables)
        }
        data = {var for var in trials.variables if isinstance(var.type, Named | Prod)}
        self.outputs = [frozenset(results), frozenset(results | data)]

    def list_small(
        self,
        partly: Valuation,
        narrowing: Narrowing,
        source: RandomSource,
        accept: Callable[[Valuation], bool],
    ) -> None:
        """Go through the derivations that fail the conclusion, the lowest first.

        A function cannot be split into cases, so one that is an input is drawn.
        """
        values = list(partly.values)
        for at, (var, hole) in enumerate(zip(self.trials.variables, partly.values, strict=True)):
            if isinstance(var.type, Fun) and var not in self.outputs[0]:
                self.trials.load(partly)
                values[at] = source.draw(hole.domain, 1)
        derivation, partly = Derivation(narrowing), Valuation(partly.types, values)
        for height in range(2, 9):
            derivation.height = height
            goals = [*self._hypotheses, self._denial]
            if self._meet(derivation, goals, partly, source, accept):
                return

    def completed(
        self, partly: Valuation, fails: bool, narrowing: Narrowing, source: RandomSource, size: int
    ) -> Valuation | None:
        """With values for its holes which meet the hypotheses, and perhaps fail the conclusion."""
        goals, found = list(self._hypotheses), list[Valuation]()

        def accept(valuation: Valuation) -> bool:
            found.append(valuation)
            return True

        if source.random.random() < 0.5:  # the first one gives the shape, and the rest fill it
            source.random.shuffle(goals)
        derivation = _RandomDerivation(narrowing, source, size)
        self._meet(derivation, [*goals, *[self._denial] * fails], partly, source, accept)
        return found[0] if found else None

    def _meet(
        self,
        derivation: Derivation,
        goals: Sequence[Goal],
        partly: Valuation,
        source: RandomSource,
        accept: Callable[[Valuation], bool],
    ) -> bool:
        trials = self.trials
        trials.load(partly)
        types = [trials.machine.domain(each) for each in trials.types]
        domains = [trials.machine.domain(var.type) for var in trials.variables]

        def is_accepted() -> bool:
            values = derivation.narrowing.filled(partly.values, source, 2 if source.palette else 0)
            source.freeze()
            return accept(Valuation(partly.types, list(map(_written, domains, values))))

        with suppress(Undecided):
            return derivation.meet(goals, [*types, *partly.values], is_accepted)
        return False


class _RandomDerivation(Derivation):
    def __init__(self, narrowing: Narrowing, source: RandomSource, size: int) -> None:
        super().__init__(narrowing)
        self.height, self._random, self._size = source.pick(HEIGHTS), source.random, size
        self._decay = source.pick((1.2, 1.6, 2.2))

    def _ordered(self, rules: Sequence[Goal], height: int) -> Sequence[Goal]:
        """Rules with premises tend to come first near the root, and last further from it."""
        random = self._random.random
        growth = (1 + self._size / 2) / self._decay ** (height - 1) if self._size > 1 else 0.3
        return sorted(rules, key=lambda rule: random() / growth ** _premises(rule))


def _premises(goal: Goal) -> int:
    if isinstance(goal, Exists):
        return _premises(goal.body)
    if isinstance(goal, All):
        return sum(map(_premises, goal.parts))
    return isinstance(goal, Premise | Applied)


def _written(domain: Domain, value: Value) -> Value:
    """With a table for each function that was computed, as only that can be shown and shrunk."""
    if domain.is_plain:
        return value
    if parts := [_written(*part) for part in domain.parts(value)]:
        return (*value[: -len(parts)], *parts)
    if not isinstance(domain, Functions) or isinstance(value, KeyedTable):
        return value
    argument = domain.argument

    def entry(point: Value) -> Value:
        if has_unknown(result := known(value(point))):
            raise NoValue
        return _written(domain.codomain, result)

    if is_small(argument, MAX_LISTED):
        return KeyedTable(argument, {argument.key(x): entry(x) for x in argument.values()})
    # Its exceptions are the points that it compares an unknown argument with.
    hole = Narrowing(0).hole(lambda: argument)
    while len(hole.excluded) < _MAX_ENTRIES:
        try:
            default = entry(hole)
        except NeedsCase as need:
            if need.other is None or isinstance(need.other, Hole):
                break
            hole.excluded.append(need.other)
        else:
            return KeyedTable(
                argument, keyed(argument, [(x, entry(x)) for x in hole.excluded]), default
            )
    raise NoValue
