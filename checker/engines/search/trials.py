"""Judges a statement at real values, and keeps what the instances show."""

from collections import Counter
from collections.abc import Hashable, Sequence
from contextlib import suppress

from checker.engines.evaluate.domains.domain import Domain
from checker.engines.evaluate.domains.functions import KeyedTable
from checker.engines.evaluate.domains.sets import FiniteSet
from checker.engines.evaluate.limits import MAX_WORK, Exhausted, Meter, NotRead, Undecided
from checker.engines.evaluate.machine import Machine
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.trial import TOO_DEEP, Finding, Trial, judge
from checker.engines.evidence import (
    UNSHOWN,
    Budget,
    Engine,
    Evidence,
    Instance,
    Outcome,
    Witness,
    exact_instances,
)
from checker.engines.grounds import by_exhaustion
from checker.engines.replay import DISPLAY_WORK, REPLAYED
from checker.engines.witness import instance, witness_of
from checker.logic.frozen import frozen
from checker.logic.statement import Statement

CLOSED_AND_FALSE = "It evaluates to False in exact arithmetic."
NO_CASE = "Every case was evaluated, and none meets the hypotheses."

EXAMPLE_WORK = 20_000
CONTENDERS = 24  # the first instances, the best of which becomes the example
_TELLING_LENGTH = 12  # the ideal length of an example's fingerprint, for each variable


@frozen
class Valuation:
    """A size or a domain for each type variable, and a value for each variable, in order."""

    types: Sequence[int | Domain]
    values: Sequence[Value]


class Trials:
    def __init__(self, statement: Statement, budget: Budget) -> None:
        self.statement, self.budget, self.meter = statement, budget, Meter(budget)
        self.types, self.variables = statement.types, statement.variables
        self.machine = Machine(meter=self.meter)
        self.allowance = MAX_WORK  # for one instance
        self.counterexample: Valuation | None = None
        self.obstacles: Counter[str] = Counter()
        self.not_read: NotRead | None = None
        self._held: set[Hashable] = set()
        self.examples: list[Valuation] = []
        self.undecided: list[Valuation] = []
        self._largest = 0

    @property
    def held(self) -> int:
        """On how many distinct instances the statement has held."""
        return len(self._held)

    def load(self, valuation: Valuation) -> None:
        pairs = zip(
            (*self.types, *self.variables), (*valuation.types, *valuation.values), strict=False
        )
        for var, value in pairs:
            self.machine.set(var, value)

    def judge(self, valuation: Valuation, is_well_typed: bool = True) -> Trial:
        self.meter.allow(self.allowance)
        try:
            self.meter.spend(10)
            self.load(valuation)
            if not (is_well_typed or self._fits(valuation)):
                return Trial(Finding.EXCLUDED)
            return judge(self.statement, self.machine)
        except (Undecided, Exhausted) as stop:
            return Trial(
                Finding.UNDECIDED, str(stop), doubt=stop if isinstance(stop, Undecided) else None
            )
        except RecursionError:
            self.meter.spent += self.allowance // 4
            return Trial(Finding.UNDECIDED, TOO_DEEP)
        finally:
            self.meter.allow(MAX_WORK)

    def _fits(self, valuation: Valuation) -> bool:
        pairs = zip(self.variables, valuation.values, strict=True)
        return all(self.machine.belongs(value, var.type) for var, value in pairs)

    def note(self, valuation: Valuation, trial: Trial) -> None:
        if trial.finding is Finding.FAILS:
            self.counterexample = self.counterexample or valuation
        elif trial.finding is Finding.HOLDS:
            text = repr(fingerprint((*valuation.types, *valuation.values)))
            self.meter.spent += len(text) // 4
            if text not in self._held:
                self.examples.append(valuation)
            self._held.add(text)
            self._largest = max(
                [self._largest, *(t for t in valuation.types if isinstance(t, int))]
            )
        elif trial.finding is not Finding.EXCLUDED:
            self.undecided.append(valuation)
            self.obstruct(trial.reason or "a posterior is unspecified", trial.doubt)

    def obstruct(self, reason: str, doubt: Undecided | None) -> None:
        self.obstacles[reason] += 1
        if isinstance(doubt, NotRead):
            self.not_read = self.not_read or doubt

    def refuted(self, valuation: Valuation) -> Evidence:
        """The evidence of a counterexample, if it still is one when it is checked in full.

        Search takes short cuts: it trusts that a drawn value has its type, and it evaluates while
        tables are still growing. So each value is now checked against its type and its proof
        fields, and nothing is kept that was worked out before.
        """
        self.meter.memo.clear()
        self.allowance, self.meter.budget, self.machine = MAX_WORK, None, Machine(meter=self.meter)
        if not (valuation.types or valuation.values):
            summary = CLOSED_AND_FALSE
        elif (trial := self.judge(valuation, is_well_typed=False)).finding is Finding.FAILS:
            summary = REPLAYED
        else:
            reason = trial.reason or "the values are not a counterexample"
            return Evidence(Engine.SEARCH, Outcome.INCONCLUSIVE, f"On replay, {reason}.")
        self.meter.allow(DISPLAY_WORK + 2 * self.meter.spent)
        shown = instance(self.statement, self.machine, False)
        return Evidence(Engine.SEARCH, Outcome.REFUTED, summary, shown)

    def written(self, valuation: Valuation) -> Witness | None:
        """The values as terms, if each can be written."""
        self.meter.allow(EXAMPLE_WORK)
        self.load(valuation)
        with suppress(Undecided, Exhausted, RecursionError):
            return witness_of(self.statement, self.machine)
        return None

    def example(self) -> Instance | None:
        if not self.examples:
            return None
        if not self.budget.shows_examples:
            return UNSHOWN
        self.meter.budget = None
        self.meter.allow(EXAMPLE_WORK + (0 if self.variables else self.meter.spent))
        if self.types or self.variables:
            self.load(min(self.examples[:CONTENDERS], key=_dullness))
        return instance(self.statement, self.machine, True)

    def sampled(self) -> Evidence:
        """The evidence when none has failed. If one turned on a definition that was not read,
        the others merely avoided it, and do not count."""
        if self.not_read:
            reason, blocker = str(self.not_read), self.not_read.blocker
            return Evidence(Engine.SEARCH, Outcome.INCONCLUSIVE, reason, blocker=blocker)
        largest = self._largest if self.types else None
        return sampled(self.held, largest, self.example(), self.obstacles, self.meter)


def sampled(
    held: int, largest: int | None, example: Instance | None, obstacles: Counter[str], meter: Meter
) -> Evidence:
    if held:
        summary, details = f"Held on {exact_instances(held)}", {"instances": held}
        if obstacles:
            details["undecided"] = obstacles.total()
        if largest is not None:
            summary += f", on types of size up to {largest}"
            details["largest_size"] = largest
        return Evidence(Engine.SEARCH, Outcome.TESTED, f"{summary}.", example, details=details)
    if meter.is_late:
        summary = "Search reached its time limit before it found an instance."
    elif obstacles:
        summary = f"Search settled no instance: {obstacles.most_common(1)[0][0]}."
    else:
        summary = "Search found no instance that meets the hypotheses."
    return Evidence(Engine.SEARCH, Outcome.INCONCLUSIVE, summary)


def exhausted(held: int, example: Instance | None, has_variables: bool) -> Evidence:
    summary = "It evaluates to True in exact arithmetic."
    if has_variables:
        summary = f"Every case was evaluated: it holds on the {exact_instances(held)}."
    return by_exhaustion(summary, held, example)


def length(valuation: Valuation) -> int:
    return len(repr(fingerprint(tuple(valuation.values))))


def _dullness(example: Valuation) -> int:
    """Low for an example that is neither trivial nor long."""
    tiny = sum(size in (0, 1) for size in example.types)
    return abs(length(example) - _TELLING_LENGTH * len(example.values)) + 40 * tiny


def fingerprint(value: Value) -> Value:
    if type(value) is tuple:
        return tuple([fingerprint(part) for part in value])
    if isinstance(value, KeyedTable):
        entries = sorted(repr((key, fingerprint(entry))) for key, entry in value.entries.items())
        return entries, fingerprint(value.default), value.slope
    if isinstance(value, FiniteSet):
        return sorted(repr(fingerprint(member)) for member in value.members)
    return value
