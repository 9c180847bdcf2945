"""Covers every value of a problem within bounds on its types and counts."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product

from checker.engines.bounded.budget import Effort
from checker.engines.bounded.cases import Case, each_case, telling_first
from checker.engines.bounded.model_search import Hunt
from checker.engines.bounded.models import Model
from checker.engines.bounded.query import Query
from checker.engines.bounded.scope import Scope
from checker.engines.bounded.unknowns import Cell
from checker.engines.bounded.values import Finite, Sort, is_small, points
from checker.engines.evaluate import replay
from checker.engines.evaluate.trial import Finding
from checker.engines.evidence import Budget, Engine, Evidence, Outcome
from checker.engines.lowering import Problem
from checker.engines.search import shrunk
from checker.engines.smt.solver import Status
from checker.logic.binding import walk
from checker.logic.terms import FALSE, TRUE, Bind, Var
from checker.logic.types import INT, NAT, PROP, TypeVar

LEAST_BOUND = 2  # below it, a scope is too small to mean anything
USUAL_SIZE = 3
MAX_COUNT = 12

WORK = 250_000  # for all the cases, unless a larger size was asked for
WORK_WITH_COUNTS = 80_000  # as each count multiplies the cases
WORK_TO_RAISE_COUNTS = 30_000
WORK_WITH_COUNTS_OPEN = 5_000
WORK_PER_SIZE_ASKED = 2_000_000
WORK_FOR_AN_INSTANCE = 100_000


class _Stopped(Exception):
    """A case was not covered. The message says why, and there may be a counterexample."""

    def __init__(self, reason: str, found: Evidence | None = None) -> None:
        super().__init__(reason)
        self.found = found


def cover(problem: Problem, budget: Budget) -> Evidence:
    """`BOUNDED` with the largest scope that was covered, a replayed counterexample, or neither."""
    covering = _Covering(problem, budget)
    obstacle = ""
    try:
        covering.run()
    except _Stopped as stop:
        if stop.found:
            return stop.found
        obstacle = str(stop)
    scope = covering.scope
    if scope is None or scope.least < LEAST_BOUND:
        reason = obstacle or f"a scope below size {LEAST_BOUND} says too little"
        return Evidence(Engine.BOUNDED, Outcome.INCONCLUSIVE, f"No scope was covered: {reason}.")
    details = {**scope.details, "cases": covering.effort.queries}
    summary = f"Simplification and z3 covered {scope.describe(problem)}."
    if obstacle:
        summary += f" It went no further: {obstacle}."
    covered = Evidence(
        Engine.BOUNDED, Outcome.BOUNDED, summary, details=details, covered=scope.coverage
    )
    example = covering.example(scope)
    if example is None:
        summary += " But no instance in that scope was found to meet the hypotheses."
        return replace(covered, outcome=Outcome.INCONCLUSIVE, summary=summary)
    if example.outcome is not Outcome.TESTED:
        return example
    return replace(covered, instance=example.instance)


class _Covering:
    """Grows a scope one bound at a time, so that it is whole wherever the work runs out."""

    def __init__(self, problem: Problem, budget: Budget) -> None:
        self.problem, self.budget = problem, budget
        usual = USUAL_SIZE if len(problem.types) <= 2 else LEAST_BOUND
        self.target = usual if budget.max_size is None else budget.max_size
        self.extra_work = WORK_PER_SIZE_ASKED * (budget.max_size or 0)
        self.effort = Effort(problem, budget.share(0.8), WORK + self.extra_work)
        self.scope: Scope | None = None
        self._sizes = dict.fromkeys(problem.types, min(1, self.target))
        self._count = LEAST_BOUND
        # The cases split on a count, which are taken up again when its bound is raised.
        self._splits: list[tuple[Case, Cell, Sort]] = []

    def run(self) -> None:
        self._cover_sizes(product(*(range(size + 1) for size in self._sizes.values())))
        for size in range(LEAST_BOUND, self.target + 1):
            for grown in _most_summed_first(self.problem):
                self._sizes[grown] = size
                self._cover_sizes(
                    product(*([n] if t == grown else range(n + 1) for t, n in self._sizes.items()))
                )
        while self._splits and self._may_raise_counts():
            self._count += 1
            for case, cell, sort in list(self._splits):
                self._cover_values(case, cell, _of_magnitude(sort, self._count))
            self._record()

    def example(self, scope: Scope) -> Evidence | None:
        """An instance within the scope that meets the hypotheses, without which it says nothing."""
        if self.problem.goal == FALSE:
            return None
        self.effort.budget = self.budget  # with the time that was kept back for this
        self.effort.allowed = self.effort.spent + WORK_FOR_AN_INSTANCE
        hunt = Hunt(self.effort, refutes=False, counts=scope.counts)
        # The evaluator need not be able to decide the conclusion, which z3 has.
        hypotheses = replace(self.problem, goal=TRUE)
        cases = each_case(self.problem, telling_first(scope.sizes))
        for finding, assignment in hunt.findings(cases):
            if finding is Finding.UNDECIDED:
                if self.effort.judge(hypotheses, assignment) is Finding.HOLDS:
                    return replay(hypotheses, assignment, Engine.BOUNDED)
            elif finding is not Finding.EXCLUDED:
                return replay(self.problem, assignment, Engine.BOUNDED)
        return None

    def _may_raise_counts(self) -> bool:
        if self._count < (self.budget.max_size or 0):
            return True
        return self._count < MAX_COUNT and self.effort.spent < WORK_TO_RAISE_COUNTS

    def _cover_sizes(self, choices: Iterable[tuple[int, ...]]) -> None:
        named = (dict(zip(self._sizes, sizes, strict=True)) for sizes in choices)
        for case in each_case(self.problem, named):
            self._cover(case)
        self._record()

    def _record(self) -> None:
        split = {cell.owner: sort for _, cell, sort in self._splits}
        counts = [var for var in self.problem.variables if var in split]
        self.scope = Scope(dict(self._sizes), dict.fromkeys(counts, self._count))

    def _cover(self, case: Case) -> None:
        if self.effort.is_exhausted:
            raise _Stopped(self._limit(case))
        query = self.effort.query(case, refutes=True, may_quantify=True)
        if query.smt.is_contradictory:
            return
        split = _to_split(query)
        # With its counts left open a query is seldom refutable, so that is tried only at first.
        if split is None or not self._splits:
            answer = self.effort.decide(query, WORK_WITH_COUNTS_OPEN if split else self._work())
            if answer is Status.UNSAT:
                return
            if split is None:
                raise self._failure(query, answer)
        cell, sort = split
        if is_small(sort):
            values: Iterable[int] = (False, True) if sort == PROP else range(len(points(sort)))
        else:
            self.effort.allowed = WORK_WITH_COUNTS + self.extra_work
            self._splits.append((case, cell, sort))
            values = [value for n in range(self._count + 1) for value in _of_magnitude(sort, n)]
        self._cover_values(case, cell, values)

    def _cover_values(self, case: Case, cell: Cell, values: Iterable[int]) -> None:
        for value in values:
            self._cover(case.pinning({cell: value}))

    def _work(self) -> int:
        return self.effort.allowed * 2 // 3

    def _failure(self, query: Query, answer: Model | Status) -> _Stopped:
        if isinstance(answer, Model) and not query.unknowns.needed:
            assignment = answer.assignment()
            finding = self.effort.judge(
                self.problem, assignment, is_sure=not query.unknowns.approximated
            )
            if finding is Finding.FAILS:
                hunt = Hunt(self.effort, refutes=True)
                _, assignment = hunt.plainest(query, (finding, assignment))
                found = shrunk(self.problem, assignment, self.budget)
                return _Stopped("", replace(found, engine=Engine.BOUNDED))
            if finding is Finding.FAILS_FOR_SOME_ROW:
                return _Stopped("", replay(self.problem, assignment, Engine.BOUNDED))
        if query.unknowns.approximated:
            return _Stopped(f"there is no exact encoding of {query.unknowns.approximated[0]}")
        if isinstance(answer, Model):
            return _Stopped("the solver's counterexample could not be confirmed")
        return _Stopped(self._limit(query.case))

    def _limit(self, case: Case) -> str:
        sizes = ", ".join(f"|{type_.name}| = {size}" for type_, size in case.sizes.items())
        limit = "work" if self.effort.budget.seconds else "time"
        return f"the {limit} limit was reached" + (f" at {sizes}" if sizes else "")


def _to_split(query: Query) -> tuple[Cell, Sort] | None:
    """A whole number or truth value among the variables, without which the query is not exact."""
    for cell, (sort, _) in query.unknowns.needed.items():
        is_discrete = sort in (NAT, INT, PROP) or isinstance(sort, Finite)
        is_empty = is_small(sort) and not points(sort)  # no case at all would count as covered
        if is_discrete and not is_empty and isinstance(cell.owner, Var):
            return cell, sort
    return None


def _of_magnitude(sort: Sort, size: int) -> list[int]:
    return [size, -size] if sort == INT and size else [size]


def _most_summed_first(problem: Problem) -> list[TypeVar]:
    """The types, with a state space before a space of observations."""
    laws = (law.mass for law in problem.unspecified)
    binders = [node for node in walk(problem.goal, *laws) if isinstance(node, Bind)]
    return sorted(problem.types, key=lambda type_: -sum(b.var.type == type_ for b in binders))
