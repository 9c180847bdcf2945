"""Looks for instances with the solver. Each is replayed, so any guess will do to find one."""

from collections.abc import Generator, Iterable, Iterator, Mapping
from dataclasses import replace
from random import Random

from checker.engines.bounded.cases import Case, smallest_first, telling_first, up_to_symmetry
from checker.engines.bounded.effort import Effort
from checker.engines.bounded.guesses import guesses
from checker.engines.bounded.models import Model
from checker.engines.bounded.query import Query
from checker.engines.evaluate import Assignment, replay
from checker.engines.evaluate.trial import Finding
from checker.engines.evidence import Budget, Engine, Evidence, Outcome
from checker.engines.lowering.problem import Problem
from checker.engines.search import shrunk, with_definitions
from checker.engines.smt import polynomials as poly
from checker.engines.smt.formulas import Formula, negation
from checker.engines.smt.solver import Status
from checker.logic.terms import Var
from checker.logic.types import TypeVar

MAX_SIZE = 5
EXAMPLES = 3
MAX_DEPTH = 3  # of guesses upon guesses

WORK = 300_000
WORK_FOR_MORE_EXAMPLES = 30_000
WORK_PER_QUERY = 100_000  # halved at each failure
LEAST_WORK_PER_QUERY = 8_000
FALSE_ALARM = 20_000  # charged for a model that does not serve, as the next is unlikely to

Found = tuple[Finding, Assignment]


def hunt(problem: Problem, budget: Budget, *, example: bool = False) -> Evidence:
    """A replayed counterexample or, with `example`, a few instances that meet the hypotheses."""
    problem = with_definitions(problem)
    effort = Effort(problem, budget, WORK)
    largest = dict.fromkeys(problem.types, MAX_SIZE if budget.max_size is None else budget.max_size)
    sizes = telling_first(largest) if example else smallest_first(largest)
    examples: list[Assignment] = []
    unspecified = None
    for finding, assignment in Hunt(effort, refutes=not example).findings(sizes):
        if finding is Finding.FAILS:
            return shrunk(problem, assignment, budget)
        if finding is Finding.FAILS_FOR_SOME_ROW:
            unspecified = unspecified or assignment
        elif finding is Finding.HOLDS and example and repr(assignment) not in map(repr, examples):
            examples.append(assignment)
            effort.allowed = min(effort.allowed, effort.spent + WORK_FOR_MORE_EXAMPLES)
            if len(examples) == EXAMPLES:
                break
    if unspecified:
        return replay(problem, unspecified, Engine.SEARCH)
    if examples:
        noun = "instance that meets" if len(examples) == 1 else "instances that meet"
        summary = f"Held on {len(examples)} exact {noun} the hypotheses, found by z3."
        evidence = replay(problem, examples[0], Engine.SEARCH)
        if evidence.outcome is Outcome.TESTED:
            return replace(evidence, summary=summary, details={"instances": len(examples)})
    sought = "instance that meets the hypotheses" if example else "counterexample"
    return Evidence(Engine.SEARCH, Outcome.INCONCLUSIVE, f"z3 found no {sought}.")


class Hunt:
    """Asks for each case as it is, then shares the work left among guesses at the hard ones."""

    def __init__(self, effort: Effort, *, refutes: bool, counts: Mapping[Var, int] = {}) -> None:
        self._effort, self._refutes, self._counts = effort, refutes, counts
        self._work_per_query = WORK_PER_QUERY
        self._random = Random(0)

    def findings(self, choices: Iterable[Mapping[TypeVar, int]]) -> Iterator[Found]:
        """Each model, and what the evaluator makes of it."""
        effort = self._effort
        unsettled: list[Iterator[Case]] = []
        reserve = (effort.allowed - effort.spent) // 3
        for case in (case for sizes in choices for case in up_to_symmetry(effort.problem, sizes)):
            if effort.is_exhausted or (unsettled and effort.allowed - effort.spent < reserve):
                break
            if further := (yield from self._attempt(case)):
                unsettled.append(further)
        while unsettled and not effort.is_exhausted:
            cases = unsettled.pop(0)
            if guess := next(cases, None):
                unsettled.append(cases)
                yield from self._follow(guess)

    def _follow(self, case: Case | None) -> Iterator[Found]:
        for _ in range(MAX_DEPTH):
            if case is None or self._effort.is_exhausted:
                return
            further = yield from self._attempt(case)
            case = next(further, None) if further else None

    def _attempt(self, case: Case) -> Generator[Found, None, Iterator[Case] | None]:
        """Yields what one case gives, and returns the guesses that could get more from it."""
        effort = self._effort
        query = effort.query(case, refutes=self._refutes)
        limits = self._limits(query)
        is_rough = bool(query.unknowns.needed)
        work = LEAST_WORK_PER_QUERY if is_rough else self._work_per_query
        answer = effort.decide(query, work, limits)
        if answer is Status.UNSAT:
            return None
        near = None
        if isinstance(answer, Model) and not is_rough:
            finding, assignment = self._judged(answer, limits)
            yield finding, assignment
            if self._refutes or finding is not Finding.HOLDS:
                near = answer
                effort.spent += FALSE_ALARM
        elif not is_rough:
            self._work_per_query = max(work // 2, LEAST_WORK_PER_QUERY)
        return guesses(effort, query, limits, near, self._random)

    def _judged(self, model: Model, limits: list[Formula]) -> Found:
        """A counterexample that rests on an unspecified row gives way to one that does not."""
        effort, assignment = self._effort, model.assignment()
        finding = effort.judge(effort.problem, assignment)
        if finding is Finding.FAILS_FOR_SOME_ROW:
            determined = [*limits, *map(negation, model.query.encoder.free_rows)]
            other = effort.decide(model.query, self._work_per_query, determined)
            if isinstance(other, Model):
                firmer = other.assignment()
                if effort.judge(effort.problem, firmer) is Finding.FAILS:
                    return Finding.FAILS, firmer
        return finding, assignment

    def _limits(self, query: Query) -> list[Formula]:
        """Keep the counts within their bounds."""
        return [
            query.smt.at_most(poly.scale(value, sign), poly.constant(bound))
            for var, bound in self._counts.items()
            for value in query.encoder.variable(var).cells.values()
            for sign in (1, -1)
        ]
