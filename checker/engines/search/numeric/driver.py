"""Spends a fixed amount of work on one problem: listing, drawing, and pushing at the goal."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random

from checker.engines import rounds
from checker.engines.evaluate import Assignment
from checker.engines.evaluate.limits import MAX_BITS, REACH, Exhausted, Meter, Undecided
from checker.engines.evaluate.numbers import bits
from checker.engines.evaluate.trial import TOO_DEEP, Finding
from checker.engines.evidence import Budget, Engine, Evidence, Outcome
from checker.engines.grounds import by_exhaustion
from checker.engines.lowering import Problem
from checker.engines.replay import replay
from checker.engines.search.numeric.definitions import with_definitions
from checker.engines.search.numeric.enumerate import Enumeration
from checker.engines.search.numeric.generate import Generator
from checker.engines.search.numeric.record import FAILURES, Record
from checker.engines.search.numeric.repair import Repair
from checker.engines.search.numeric.shrinking import Shrinking
from checker.engines.search.numeric.skolemise import with_witnesses
from checker.engines.search.numeric.space import INSTANCE_BITS, Space
from checker.engines.search.trials import CLOSED_AND_FALSE, NO_CASE
from checker.logic.terms import FALSE, TRUE, Lit
from checker.logic.types import NAT, Fin, Fun, Number

WORK = 80_000  # for a statement that keeps holding
PATIENCE = 3  # how many times that is spent while instances are scarce
ENOUGH = 12  # instances
INSTANCE_WORK = 25_000
INSTANCE_REACH = 24
MAX_EXHAUSTIVE = 200_000  # assignments


def search(problem: Problem, budget: Budget, *, effort: float = 1) -> Evidence:
    """Refute a problem, settle it by exhaustion, or test it.

    `effort` multiplies the work, and each effort draws its own instances.
    """
    try:
        driver = _Driver(with_definitions(problem), budget, effort)
        evidence = driver.exhaust() or driver.explore()
        if evidence.outcome is Outcome.PROVED and not driver.record.held:
            return _contradiction(problem, budget) or evidence
        if driver.wants_witnesses(evidence) and (opened := with_witnesses(driver.problem)):
            other = _Driver(opened, budget, effort).explore()
            return max(other, evidence, key=_strength)
    except RecursionError:
        return Evidence(Engine.SEARCH, Outcome.INCONCLUSIVE, f"Search stopped: {TOO_DEEP}.")
    except Exhausted as stop:
        return Evidence(Engine.SEARCH, Outcome.INCONCLUSIVE, f"Search stopped: {stop}.")
    return evidence


def shrunk(problem: Problem, witness: Assignment, budget: Budget) -> Evidence:
    """The evidence of a counterexample that was found elsewhere, made smaller if it can be."""
    driver = _Driver(problem, budget, 1)
    driver.limit_instances()
    driver.record.note(partial(driver.load, witness))
    return driver.failure() or replay(problem, witness, Engine.SEARCH)


def _contradiction(problem: Problem, budget: Budget) -> Evidence | None:
    """Which hypotheses clash, given that exhaustion found no instance.

    A closed statement just has its value, and a goal of `False` claims the clash. Where a
    variable has no value at all, the hypotheses are not to blame.
    """
    has_no_value = any(var.type == Fin(Lit(0, NAT)) for var in problem.variables)
    if has_no_value or not problem.variables or problem.statement.conclusion == FALSE:
        return None
    needed = problem.premises
    for premise in problem.premises:
        rest = tuple(other for other in needed if other is not premise)
        smaller = with_definitions(replace(problem, premises=rest, goal=FALSE))
        if not premise.is_invariant and _Driver(smaller, budget, 1).has_no_instance():
            needed = rest
    clash = tuple(premise.name for premise in needed if not premise.is_invariant)
    return by_exhaustion(NO_CASE, 0, clash=clash) if clash else None


def _strength(evidence: Evidence) -> tuple[int, int]:
    order = (Outcome.INCONCLUSIVE, Outcome.TESTED, Outcome.UNSPECIFIED, Outcome.REFUTED)
    is_settled = evidence.outcome is not Outcome.INCONCLUSIVE
    return order.index(evidence.outcome), evidence.details.get("instances", is_settled)


class _Driver:
    def __init__(self, problem: Problem, budget: Budget, effort: float) -> None:
        self.problem, self.meter, self.random = problem, Meter(budget), Random(effort)
        self.effort, self.round = effort, budget.round
        self.work = int(effort * WORK) // (10 if problem.goal == TRUE else 1)
        self.space = Space(problem, self.meter)
        self.record = Record(self.space)
        self.drawing = Generator(self.space, self.random, budget.max_size, is_deep=effort > 1)
        self.repair = Repair(self.space, self.drawing, self.random)

    def exhaust(self) -> Evidence | None:
        """Judge every assignment, if there are few enough."""
        if self._holds_everywhere():
            return self.record.exhausted()
        return self.failure() if self.record.is_refuted else None

    def has_no_instance(self) -> bool:
        return self._holds_everywhere() and not self.record.held

    def explore(self) -> Evidence:
        problem = self.problem
        if problem.types or problem.variables:
            self.limit_instances()
            start = self.meter.spent
            if not problem.types and not any(isinstance(v.type, Fun) for v in problem.variables):
                self._list()
            self._draw_many(min(self.meter.spent - start, self.work // 2))
        return self.failure() or self.record.sampled()

    def wants_witnesses(self, evidence: Evidence) -> bool:
        """Whether to search again with the inner quantifiers as variables: to name the point at
        which a refuted `∀` fails, or because too many instances were undecided."""
        if evidence.outcome is Outcome.REFUTED:
            return evidence.instance is not None and len(evidence.instance.sides) < 2
        if evidence.outcome is Outcome.PROVED:
            return False
        return self.record.obstacles.total() > self.record.held or not self.record.held

    def limit_instances(self) -> None:
        """Keep any one instance from using up the work of many."""
        size = sum(formula.size for formula in (self.problem.goal, *self.space.conditions))
        work = int(max(self.effort, 1) * INSTANCE_WORK) + min(400 * size, WORK)
        work = min(work, 3 * rounds.ONE_INSTANCE[self.round]) + 8 * size
        longest = 4 * max(map(bits, self.space.constants), default=0)
        self._set_limits(work, min(max(INSTANCE_BITS, longest), MAX_BITS), INSTANCE_REACH)

    def load(self, assignment: Assignment) -> bool:
        self.space.machine.load(assignment)
        return True

    def _holds_everywhere(self) -> bool:
        problem, record, listing = self.problem, self.record, Enumeration(self.space)
        if problem.types or listing.size() > MAX_EXHAUSTIVE:
            return False
        # Whether hypotheses confine a number to a short range shows only on trying.
        has_numbers = any(isinstance(var.type, Number) for var in problem.variables)
        work = min(WORK, 2 * self.work) if has_numbers else rounds.CASES[self.round]
        self._set_limits(work if problem.variables else rounds.CLOSED[self.round], MAX_BITS, REACH)
        is_complete = self._follow(listing.every(), work) and not listing.skipped
        return is_complete and not (record.obstacles or record.witnesses)

    def _set_limits(self, work: int, length: int, reach: int) -> None:
        self.space.allowance, self.meter.max_bits, self.meter.reach = work, length, reach

    def _follow(self, steps: Iterator[bool], work: int) -> bool:
        """Judge the assignments of a listing. True if it comes to its end."""
        end = self.meter.spent + work
        try:
            for is_assignment in steps:
                if is_assignment and self.record.note(lambda: True) is Finding.FAILS:
                    return False
                if self.problem.variables and (self.meter.spent > end or self.meter.is_late):
                    return False
        except (Undecided, Exhausted):
            return False
        return True

    def _list(self) -> None:
        steps = Enumeration(self.space).widening()
        self._follow(steps, self.work // 2)
        if self.record.held < ENOUGH and not (self.record.is_refuted or self.record.obstacles):
            self._follow(steps, self.work)

    def _draw_many(self, already_spent: int) -> None:
        meter, record = self.meter, self.record
        start, pushed, caution = meter.spent - already_spent, 0, 0
        for sizes in self.drawing.shapes():
            spent = meter.spent - start
            limit = self.work * (1 if record.held >= ENOUGH else PATIENCE)
            if record.is_refuted or spent > limit or meter.is_late:
                return
            if sizes is not None and spent > self.work // 3:
                continue
            if sizes is None and caution:
                sizes, caution = self.drawing.modest_sizes(), caution - 1
            finding = record.note(partial(self._draw, sizes))
            if record.last_cost > self.work // 4:
                caution = 12  # small instances for a while, as others cost too much
            if finding is Finding.HOLDS and 3 * pushed <= spent:
                before = meter.spent
                record.note(self._push)
                pushed += meter.spent - before

    def _draw(self, sizes: tuple[int, ...] | None) -> bool:
        """A new instance or, now and then, a neighbour of one that met the hypotheses."""
        space, examples = self.space, self.record.examples
        if sizes is None and examples and space.conditions and self.random.random() < 0.2:
            known = self.random.choice(examples[len(examples) // 2 :])
            space.restore(known)
            cells = list(space.cells(known))
            for cell in self.random.sample(cells, min(len(cells), self.random.randint(1, 2))):
                space.write(cell, self.drawing.value(cell.var))
        elif not (self.drawing.shape(sizes) and self.drawing.fill(is_plain=sizes is not None)):
            return False
        return self.repair.meet_conditions()

    def _push(self) -> bool:
        return self.repair.break_goal() and self.repair.meet_conditions()

    def failure(self) -> Evidence | None:
        """The worst failure that was found, shrunk and then replayed from scratch."""
        finding = next((each for each in FAILURES if each in self.record.witnesses), None)
        if finding is None:
            return None
        witness = Shrinking(self.record, self.repair, finding).shrink()
        evidence = replay(self.problem, witness, Engine.SEARCH)
        if evidence.outcome is Outcome.REFUTED and not (witness.values or witness.sizes):
            return replace(evidence, summary=CLOSED_AND_FALSE)
        return evidence
