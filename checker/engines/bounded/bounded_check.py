"""The bounded check: shows that there is no counterexample within bounds on types and counts.

A count is an integer variable that the encoding needs as a constant, such as the n of `x ^ n` or of
`Fin n`. All other numbers are left to z3, with no bound.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product

from checker.engines import rounds
from checker.engines.bounded.budget import QueryBudget
from checker.engines.bounded.cases import SizedCase, each_case, telling_first
from checker.engines.bounded.model_search import ModelSearch
from checker.engines.bounded.models import SolverModel
from checker.engines.bounded.query import Query
from checker.engines.bounded.scope import CheckedScope
from checker.engines.bounded.unknowns import UnknownCell
from checker.engines.bounded.values import EncodedSort, FiniteSort, is_small, points
from checker.engines.evaluate.trial import Finding
from checker.engines.evidence import Budget, Engine, Evidence, Outcome
from checker.engines.lowering import Problem
from checker.engines.replay import replay
from checker.engines.search.numeric import shrunk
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
    """A case was not checked. The message says why, and there may be a counterexample."""

    def __init__(self, reason: str, found: Evidence | None = None) -> None:
        super().__init__(reason)
        self.found = found


def check_within_bounds(problem: Problem, budget: Budget) -> Evidence:
    """`BOUNDED` with the largest scope that was checked, a replayed counterexample, or neither."""
    check = _BoundedCheck(problem, budget)
    obstacle = ""
    try:
        check.run()
    except _Stopped as stop:
        if stop.found:
            return stop.found
        obstacle = str(stop)
    scope = check.scope
    if scope is None or scope.least < LEAST_BOUND:
        reason = obstacle or f"a scope below size {LEAST_BOUND} says too little"
        return Evidence(
            Engine.BOUNDED, Outcome.INCONCLUSIVE, f"The bounded check did not finish: {reason}."
        )
    details = {**scope.details, "cases": check.queries.count}
    summary = f"Simplification and z3 checked {scope.describe(problem)}."
    if obstacle:
        summary += f" It went no further: {obstacle}."
    checked = Evidence(
        Engine.BOUNDED, Outcome.BOUNDED, summary, details=details, covered=scope.coverage
    )
    example = check.example(scope)
    if example is None:
        summary += " But no instance in that scope was found to meet the hypotheses."
        return replace(checked, outcome=Outcome.INCONCLUSIVE, summary=summary)
    if example.outcome is not Outcome.TESTED:
        return example
    return replace(checked, instance=example.instance)


class _BoundedCheck:
    """Grows the scope one bound at a time.

    `scope` is updated only when every case within the new bounds has been checked, so it is valid
    wherever the work runs out.
    """

    def __init__(self, problem: Problem, budget: Budget) -> None:
        self.problem, self.budget = problem, budget
        usual = USUAL_SIZE if len(problem.types) <= 2 else LEAST_BOUND
        self.target = usual if budget.max_size is None else budget.max_size
        self.extra_work = WORK_PER_SIZE_ASKED * (budget.max_size or 0)
        self.share = rounds.BOUNDED[budget.round]
        self.queries = QueryBudget(problem, budget.share(0.8), self._allowed(WORK))
        self.scope: CheckedScope | None = None
        self._sizes = dict.fromkeys(problem.types, min(1, self.target))
        self._count = LEAST_BOUND
        # The cases split on a count, which are taken up again when its bound is raised.
        self._splits: list[tuple[SizedCase, UnknownCell, EncodedSort]] = []

    def run(self) -> None:
        self._check_sizes(product(*(range(size + 1) for size in self._sizes.values())))
        for size in range(LEAST_BOUND, self.target + 1):
            for grown in _most_summed_first(self.problem):
                self._sizes[grown] = size
                self._check_sizes(
                    product(*([n] if t == grown else range(n + 1) for t, n in self._sizes.items()))
                )
        while self._splits and self._may_raise_counts():
            self._count += 1
            for case, cell, sort in list(self._splits):
                self._check_values(case, cell, _of_magnitude(sort, self._count))
            self._record()

    def example(self, scope: CheckedScope) -> Evidence | None:
        """An instance in the scope that meets the hypotheses. Without one, the check may be
        vacuous.
        """
        if self.problem.goal == FALSE:
            return None
        self.queries.budget = self.budget  # with the time that was kept back for this
        self.queries.allowed = self.queries.spent + int(self.share * WORK_FOR_AN_INSTANCE)
        search = ModelSearch(self.queries, refutes=False, counts=scope.counts)
        # The evaluator need not be able to decide the conclusion, which z3 has.
        hypotheses = replace(self.problem, goal=TRUE)
        cases = each_case(self.problem, telling_first(scope.sizes))
        for finding, assignment in search.findings(cases):
            if finding is Finding.UNDECIDED:
                if self.queries.judge(hypotheses, assignment) is Finding.HOLDS:
                    return replay(hypotheses, assignment, Engine.BOUNDED)
            elif finding is not Finding.EXCLUDED:
                return replay(self.problem, assignment, Engine.BOUNDED)
        return None

    def _allowed(self, work: int) -> int:
        return int(self.share * work) + self.extra_work

    def _may_raise_counts(self) -> bool:
        if self._count < (self.budget.max_size or 0):
            return True
        return self._count < MAX_COUNT and self.queries.spent < self.share * WORK_TO_RAISE_COUNTS

    def _check_sizes(self, choices: Iterable[tuple[int, ...]]) -> None:
        named = (dict(zip(self._sizes, sizes, strict=True)) for sizes in choices)
        for case in each_case(self.problem, named):
            self._check(case)
        self._record()

    def _record(self) -> None:
        split = {cell.owner: sort for _, cell, sort in self._splits}
        counts = [var for var in self.problem.variables if var in split]
        self.scope = CheckedScope(dict(self._sizes), dict.fromkeys(counts, self._count))

    def _check(self, case: SizedCase) -> None:
        """Show that a case has no counterexample, splitting it on a count if need be; or raise."""
        if self.queries.is_exhausted:
            raise _Stopped(self._limit(case))
        query = self.queries.query(case, refutes=True, may_quantify=True)
        if query.smt.is_contradictory:
            return
        split = _to_split(query)
        # z3 seldom refutes a query whose counts are open, so that is tried only until the first
        # split.
        if split is None or not self._splits:
            answer = self.queries.decide(query, WORK_WITH_COUNTS_OPEN if split else self._work())
            if answer is Status.UNSAT:
                return
            if split is None:
                raise self._failure(query, answer)
        cell, sort = split
        if is_small(sort):
            values: Iterable[int] = (False, True) if sort == PROP else range(len(points(sort)))
        else:
            self.queries.allowed = self._allowed(WORK_WITH_COUNTS)
            self._splits.append((case, cell, sort))
            values = [value for n in range(self._count + 1) for value in _of_magnitude(sort, n)]
        self._check_values(case, cell, values)

    def _check_values(self, case: SizedCase, cell: UnknownCell, values: Iterable[int]) -> None:
        for value in values:
            self._check(case.pinning({cell: value}))

    def _work(self) -> int:
        return self.queries.allowed * 2 // 3

    def _failure(self, query: Query, answer: SolverModel | Status) -> _Stopped:
        """Why a case could not be checked, with the counterexample if its model replays."""
        if isinstance(answer, SolverModel) and not query.unknowns.needed:
            assignment = answer.assignment()
            finding = self.queries.judge(
                self.problem, assignment, is_sure=not query.unknowns.approximated
            )
            if finding is Finding.FAILS:
                search = ModelSearch(self.queries, refutes=True)
                _, assignment = search.plainest(query, (finding, assignment))
                found = shrunk(self.problem, assignment, self.budget)
                return _Stopped("", replace(found, engine=Engine.BOUNDED))
            if finding is Finding.FAILS_FOR_SOME_ROW:
                return _Stopped("", replay(self.problem, assignment, Engine.BOUNDED))
        if query.unknowns.approximated:
            return _Stopped(f"there is no exact encoding of {query.unknowns.approximated[0]}")
        if isinstance(answer, SolverModel):
            return _Stopped("the solver's counterexample could not be confirmed")
        return _Stopped(self._limit(query.case))

    def _limit(self, case: SizedCase) -> str:
        sizes = ", ".join(f"|{type_.name}| = {size}" for type_, size in case.sizes.items())
        limit = "work" if self.queries.budget.seconds else "time"
        return f"the {limit} limit was reached" + (f" at {sizes}" if sizes else "")


def _to_split(query: Query) -> tuple[UnknownCell, EncodedSort] | None:
    """An integer or truth value among the variables that the encoding needs to be a constant."""
    for cell, (sort, _) in query.unknowns.needed.items():
        is_discrete = sort in (NAT, INT, PROP) or isinstance(sort, FiniteSort)
        is_empty = is_small(sort) and not points(sort)  # no case at all would count as checked
        if is_discrete and not is_empty and isinstance(cell.owner, Var):
            return cell, sort
    return None


def _of_magnitude(sort: EncodedSort, size: int) -> list[int]:
    return [size, -size] if sort == INT and size else [size]


def _most_summed_first(problem: Problem) -> list[TypeVar]:
    """The types, those that most binders range over first. Their sizes matter most."""
    laws = (law.mass for law in problem.unspecified)
    binders = [node for node in walk(problem.goal, *laws) if isinstance(node, Bind)]
    return sorted(problem.types, key=lambda type_: -sum(b.var.type == type_ for b in binders))
