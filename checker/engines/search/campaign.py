"""Spends a fixed amount of work on one problem: listing, drawing, and pushing at the goal."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from math import prod
from random import Random

from checker.engines.evaluate import domains, replay
from checker.engines.evaluate.limits import MAX_WORK, Exhausted, Meter, Undecided
from checker.engines.evaluate.numbers import INFINITY
from checker.engines.evaluate.trial import TOO_DEEP, Finding, judge, witnessed
from checker.engines.evaluate.values import Assignment, Function
from checker.engines.evidence import Budget, Engine, Evidence, Outcome
from checker.engines.lowering import Problem
from checker.engines.search.definitions import with_definitions
from checker.engines.search.drawing import Drawing
from checker.engines.search.listing import Listing
from checker.engines.search.pools import complexity
from checker.engines.search.repair import Repair
from checker.engines.search.shrinking import Change, Shrinking
from checker.engines.search.space import Space
from checker.logic.terms import TRUE
from checker.logic.types import Fun, signature

MAX_SIZE = 5
WORK = 100_000  # for a statement that keeps holding
PATIENCE = 3  # how many times that is spent while instances are scarce
ENOUGH = 20  # instances
INSTANCE_WORK = 60_000
INSTANCE_BITS = 2**14
EXHAUSTIVE_WORK = 4_000_000
MAX_EXHAUSTIVE = 200_000  # assignments

_FAILURES = (Finding.FAILS, Finding.FAILS_FOR_SOME_ROW)


def search(problem: Problem, budget: Budget, *, effort: int = 1) -> Evidence:
    """Refute a problem, settle it by exhaustion, or test it. `effort` multiplies the work."""
    try:
        return _Campaign(with_definitions(problem), budget, effort).run()
    except RecursionError:
        return Evidence(Engine.SEARCH, Outcome.INCONCLUSIVE, f"Search stopped: {TOO_DEEP}.")


class _Campaign:
    def __init__(self, problem: Problem, budget: Budget, effort: int) -> None:
        self.problem, self.meter, self.random = problem, Meter(budget), Random(effort)
        self.work = effort * WORK // (10 if problem.goal == TRUE else 1)
        self.space = Space(problem, self.meter)
        self.max_size = MAX_SIZE if budget.max_size is None else budget.max_size
        self.drawing = Drawing(self.space, self.random, self.max_size)
        self.repair = Repair(self.space, self.drawing, self.random)
        self.allowance = INSTANCE_WORK + 20 * sum(
            t.size for t in (problem.goal, *self.space.conditions)
        )
        self.witnesses: dict[Finding, Assignment] = {}
        self.seen: set[str] = set()
        self.examples: list[Assignment] = []
        self.largest = 0
        self.obstacles: Counter[str] = Counter()

    def run(self) -> Evidence:
        is_complete = self._is_small() and self._exhaust()
        if not is_complete and self.problem.variables + self.problem.types:
            self.meter.max_bits, self.space.machine.reach = INSTANCE_BITS, 24
            self._explore()
        for finding in _FAILURES:
            if finding in self.witnesses:
                return self._report_failure(finding, is_minimal=not self.problem.variables)
        return self._report_success(is_complete and not self.obstacles)

    def _is_small(self) -> bool:
        """Whether all assignments can be tried."""
        types = [var.type for var in self.problem.variables]
        if self.problem.types or not all(domains.is_finite(t) and not t.free for t in types):
            return False
        total = 1
        try:
            for arguments, result in map(signature, types):
                sizes = [domains.count(self.space.machine.points(t)) for t in (result, *arguments)]
                total *= sizes[0] ** min(64, prod(sizes[1:]))
        except (Undecided, Exhausted):
            return False
        return total <= MAX_EXHAUSTIVE

    def _exhaust(self) -> bool:
        """Try every assignment. False if the work runs out first."""
        allowance = EXHAUSTIVE_WORK if self.problem.variables else MAX_WORK
        return self._follow(Listing(self.space, allowance).every(), EXHAUSTIVE_WORK, allowance)

    def _follow(self, steps: Iterator[bool], work: int, allowance: int) -> bool:
        """Judge the assignments of a listing. True if it comes to its end, or to a witness."""
        end = self.meter.spent + work
        try:
            for is_assignment in steps:
                if is_assignment and self._try(lambda: True, allowance) is Finding.FAILS:
                    return True
                if self.problem.variables and (self.meter.spent > end or self.meter.is_late):
                    return False
        except (Undecided, Exhausted) as stop:
            self.obstacles[str(stop)] += 1
            return False
        return True

    def _explore(self) -> None:
        problem, meter, start = self.problem, self.meter, self.meter.spent
        if not problem.types and not any(isinstance(var.type, Fun) for var in problem.variables):
            listing = Listing(self.space, self.allowance)
            self._follow(listing.widening(), self.work // 2, self.allowance)
            if len(self.seen) < ENOUGH and Finding.FAILS not in self.witnesses:
                self._follow(listing.widening(), self.work, self.allowance)
                start = meter.spent - self.work
        pushed = 0
        for is_small in self.drawing.shapes():
            spent = meter.spent - start
            limit = self.work * (1 if len(self.seen) >= ENOUGH else PATIENCE)
            if Finding.FAILS in self.witnesses or spent > limit or meter.is_late:
                return
            for _ in range(3 if is_small else 1):
                finding = self._try(self._draw_plain if is_small else self._draw)
                if finding is Finding.HOLDS and 3 * pushed <= spent:
                    before = meter.spent
                    finding = self._try(self._push)
                    pushed += meter.spent - before
                if finding is Finding.FAILS:
                    return

    def _draw_plain(self) -> bool:
        return self.drawing.fill(True) and self.repair.meet_conditions()

    def _draw(self) -> bool:
        """A new instance or, where those are hard to come by, a neighbour of a known one."""
        if self.examples and self.space.conditions and self.random.random() < 0.25:
            known = self.random.choice(self.examples)
            self.space.restore(known)
            cells = list(self.space.cells(known))
            for cell in self.random.sample(cells, min(len(cells), self.random.randint(1, 2))):
                self.space.write(cell, self.drawing.value(cell.var))
        elif not (self.drawing.shape() and self.drawing.fill(False)):
            return False
        return self.repair.meet_conditions()

    def _push(self) -> bool:
        return self.repair.break_goal() and self.repair.meet_conditions()

    def _find(self, change: Change, allowance: int = 0) -> Finding:
        """Make a change, and judge the result."""
        self.meter.allow(allowance or self.allowance)
        try:
            self.meter.spend(20)
            if not change():
                return Finding.EXCLUDED
            trial = judge(self.problem, self.space.machine)
        except (Undecided, Exhausted) as stop:
            self.obstacles[str(stop)] += 1
            return Finding.UNDECIDED
        if trial.finding is Finding.UNDECIDED:
            self.obstacles[trial.reason] += 1
        return trial.finding

    def _try(self, change: Change, allowance: int = 0) -> Finding:
        finding = self._find(change, allowance)
        self.meter.allow(MAX_WORK)
        if finding in _FAILURES and finding not in self.witnesses:
            self.witnesses[finding] = self.space.snapshot()
        elif finding is Finding.HOLDS and (print_ := self.space.fingerprint()) not in self.seen:
            self.seen.add(print_)
            sizes = (self.space.machine.get(type_) for type_ in self.problem.types)
            self.largest = max((self.largest, *sizes))
            if len(self.examples) < 60:
                self.examples.append(self.space.snapshot())
        return finding

    def _report_failure(self, finding: Finding, is_minimal: bool) -> Evidence:
        witness = self.witnesses[finding]
        if not is_minimal:
            shrinking = Shrinking(
                self.space, self.repair, lambda c: self._find(c) in (finding, Finding.FAILS)
            )
            witness = shrinking.shrink(witness)
        evidence = replay(self.problem, witness, Engine.SEARCH)
        if evidence.outcome is Outcome.REFUTED and not witness.values and not witness.sizes:
            return replace(evidence, summary="It evaluates to False in exact arithmetic.")
        return evidence

    def _report_success(self, is_complete: bool) -> Evidence:
        held = len(self.seen)
        if not held and not is_complete:
            return Evidence(Engine.SEARCH, Outcome.INCONCLUSIVE, self._why_none())
        instances = f"{held:,} exact instance{'s that meet' if held != 1 else ' that meets'}"
        details = {"instances": held}
        if not is_complete:
            sizes = f", on types of up to {self.largest} points" if self.problem.types else ""
            outcome, summary = Outcome.TESTED, f"Held on {instances} the hypotheses{sizes}."
            details |= {"largest_size": self.largest} if sizes else {}
        elif self.problem.variables:
            outcome = Outcome.PROVED
            summary = f"Every case was evaluated: it holds on the {instances} the hypotheses."
        else:
            outcome, summary = Outcome.PROVED, "It evaluates to True in exact arithmetic."
        instance = None
        if held:
            self.meter.budget = None
            self.space.restore(min(self.examples, key=_dullness))
            instance = witnessed(
                self.problem, self.space.machine, Finding.HOLDS, Engine.SEARCH
            ).instance
        return Evidence(Engine.SEARCH, outcome, summary, instance, details=details)

    def _why_none(self) -> str:
        if self.meter.is_late:
            return "Search reached its time limit before it found an instance."
        if self.obstacles:
            return f"Search settled no instance: {self.obstacles.most_common(1)[0][0]}."
        return "Search found no instance that meets the hypotheses."


def _dullness(example: Assignment) -> int:
    """Low for an example that is small, and in which nothing vanishes or coincides."""
    score = sum(40 * (2 - size) if size < 2 else 6 * (size - 2) for size in example.sizes.values())
    for value in example.values.values():
        entries = list(value.values()) if isinstance(value, Function) else [value]
        if isinstance(value, Function) and len(set(map(repr, entries))) < 2:
            score += 12
        score += sum(4 for entry in entries if entry is INFINITY or repr(entry) == "0")
        score += min(complexity(value), 400) // 8
    return score
