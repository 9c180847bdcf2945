"""Judges the instances that search makes, and keeps what they show."""

from collections import Counter
from collections.abc import Callable

from checker.engines.evaluate.limits import MAX_WORK, Exhausted, Undecided
from checker.engines.evaluate.numbers import INFINITY
from checker.engines.evaluate.trial import Finding, Trial, judge
from checker.engines.evaluate.values import Assignment, Function
from checker.engines.evidence import UNSHOWN, Evidence, Instance
from checker.engines.replay import example
from checker.engines.search.numeric.space import Space, complexity
from checker.engines.search.trials import exhausted, sampled
from checker.logic.types import Number, signature

FAILURES = (Finding.FAILS, Finding.FAILS_FOR_SOME_ROW)
CONTENDERS = 36  # the first instances, the best of which becomes the example

Move = Callable[[], bool]  # acts on the machine, and says whether it made an instance


class Record:
    def __init__(self, space: Space) -> None:
        self.space, self.problem, self.meter = space, space.problem, space.meter
        self.witnesses: dict[Finding, Assignment] = {}
        self.examples: list[Assignment] = []
        self.obstacles: Counter[str] = Counter()
        self.last_cost = 0  # of judging the latest instance, once it was made
        self._held: set[str] = set()
        self._largest = 0

    @property
    def held(self) -> int:
        """On how many distinct instances the statement has held."""
        return len(self._held)

    @property
    def is_refuted(self) -> bool:
        return Finding.FAILS in self.witnesses

    def try_change(self, change: Move) -> Finding:
        """Make a change, and judge the result."""
        self.meter.allow(self.space.allowance)
        self.last_cost = 0
        try:
            self.meter.spend(20)
            if not change():
                return Finding.EXCLUDED
            trial = self._judge()
        except (Undecided, Exhausted) as stop:
            trial = Trial(Finding.UNDECIDED, str(stop))
        finally:
            self.meter.allow(MAX_WORK)
        if trial.finding is Finding.UNDECIDED:
            self.obstacles[trial.reason] += 1
        return trial.finding

    def note(self, change: Move) -> Finding:
        """Make a change, judge the result, and keep it if it is new."""
        finding = self.try_change(change)
        if finding in FAILURES and finding not in self.witnesses:
            self.witnesses[finding] = self.space.snapshot()
        elif finding is Finding.HOLDS and (text := self.space.fingerprint()) not in self._held:
            self._held.add(text)
            self._largest = max((self._largest, *map(self.space.machine.get, self.problem.types)))
            self.examples.append(self.space.snapshot())
        return finding

    def exhausted(self) -> Evidence:
        """The evidence when every assignment has been judged, and none fails."""
        return exhausted(self.held, self._example(), bool(self.problem.variables))

    def sampled(self) -> Evidence:
        """The evidence when some assignments have been judged, and none fails."""
        largest = self._largest if self.problem.types else None
        return sampled(self.held, largest, self._example(), self.obstacles, self.meter)

    def _judge(self) -> Trial:
        before = self.meter.spent
        try:
            return judge(self.problem, self.space.machine)
        finally:
            self.last_cost = self.meter.spent - before

    def _example(self) -> Instance | None:
        if not self.examples:
            return None
        if self.meter.budget and not self.meter.budget.shows_examples:
            return UNSHOWN
        self.meter.budget = None
        self.space.restore(min(self.examples[:CONTENDERS], key=_dullness))
        return example(self.problem, self.space.machine)


def _dullness(example: Assignment) -> int:
    """Low for an example that is small, and in which nothing vanishes or coincides."""
    score = sum(60 * (2 - size) if size < 2 else 8 * (size - 2) for size in example.sizes.values())
    texts = []
    for var, value in example.values.items():
        entries = list(value.values()) if isinstance(value, Function) else [value]
        if isinstance(value, Function) and len(set(map(repr, entries))) < 2:
            score += 12
        if isinstance(signature(var.type)[1], Number):
            score += sum(12 for entry in entries if entry is INFINITY or repr(entry) == "0")
        score += min(complexity(value), 400) // 8
        texts.append((var.type, repr(value)))
    return score + 8 * (len(texts) - len(set(texts)))
