"""Looks for instances with the solver. Each is replayed, so any guess will do to find one."""

from collections.abc import Generator, Iterable, Iterator, Mapping
from dataclasses import replace
from random import Random

from checker.engines.bounded.cases import Case, smallest_first, telling_first, up_to_symmetry
from checker.engines.bounded.effort import Effort
from checker.engines.bounded.guesses import guesses
from checker.engines.bounded.models import Model
from checker.engines.bounded.query import Query
from checker.engines.evaluate import replay
from checker.engines.evidence import Budget, Engine, Evidence, Outcome
from checker.engines.lowering.problem import Problem
from checker.engines.search.definitions import with_definitions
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
REPLAY = 3_000


def hunt(problem: Problem, budget: Budget, *, example: bool = False) -> Evidence:
    """A replayed counterexample or, with `example`, a few instances that meet the hypotheses."""
    effort = Effort(with_definitions(problem), budget, WORK)
    largest = dict.fromkeys(problem.types, MAX_SIZE if budget.max_size is None else budget.max_size)
    sizes = telling_first(largest) if example else smallest_first(largest)
    tested: list[Evidence] = []
    unspecified = None
    for found in Hunt(effort, Engine.SEARCH, refutes=not example).findings(sizes):
        if found.outcome is Outcome.REFUTED:
            return found
        if found.outcome is Outcome.UNSPECIFIED:
            unspecified = unspecified or found
        elif example and all(found.instance != other.instance for other in tested):
            tested.append(found)
            effort.allowed = min(effort.allowed, effort.spent + WORK_FOR_MORE_EXAMPLES)
            if len(tested) == EXAMPLES:
                break
    if unspecified:
        return unspecified
    if tested:
        noun = "instance that meets" if len(tested) == 1 else "instances that meet"
        summary = f"Held on {len(tested)} exact {noun} the hypotheses, found by z3."
        return replace(tested[0], summary=summary, details={"instances": len(tested)})
    sought = "instance that meets the hypotheses" if example else "counterexample"
    return Evidence(Engine.SEARCH, Outcome.INCONCLUSIVE, f"z3 found no {sought}.")


class Hunt:
    """Asks for each case as it is, and then shares what work is left among guesses at the hard ones."""

    def __init__(
        self, effort: Effort, engine: Engine, *, refutes: bool, counts: Mapping[Var, int] = {}
    ) -> None:
        self._effort, self._engine, self._refutes, self._counts = effort, engine, refutes, counts
        self._work_per_query = WORK_PER_QUERY
        self._random = Random(0)

    def findings(self, choices: Iterable[Mapping[TypeVar, int]]) -> Iterator[Evidence]:
        """What the evaluator makes of each model that meets the hypotheses."""
        effort, unsettled = self._effort, []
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

    def _follow(self, case: Case | None) -> Iterator[Evidence]:
        for _ in range(MAX_DEPTH):
            if case is None or self._effort.is_exhausted:
                return
            further = yield from self._attempt(case)
            case = next(further, None) if further else None

    def _attempt(self, case: Case) -> Generator[Evidence, None, Iterator[Case] | None]:
        """Yields what one case gives, and returns the guesses that could get more from it."""
        effort = self._effort
        query = effort.query(case, refutes=self._refutes)
        limits = self._limits(query)
        is_rough = bool(query.unknowns.needed)
        answer = effort.decide(
            query, LEAST_WORK_PER_QUERY if is_rough else self._work_per_query, limits
        )
        if answer is Status.UNSAT:
            return None
        if isinstance(answer, Model):
            if not is_rough:
                yield from self._replayed(answer, limits)
            return guesses(effort, query, limits, answer if self._refutes else None, self._random)
        if not is_rough:
            self._work_per_query = max(self._work_per_query // 2, LEAST_WORK_PER_QUERY)
        return guesses(effort, query, limits, None, self._random)

    def _replayed(self, model: Model, limits: list[Formula]) -> Iterator[Evidence]:
        effort, query = self._effort, model.query
        effort.spent += REPLAY
        found = replay(effort.problem, model.assignment(), self._engine)
        if found.outcome is Outcome.UNSPECIFIED:
            determined = [*limits, *map(negation, query.encoder.free_rows)]
            other = effort.decide(query, self._work_per_query, determined)
            if isinstance(other, Model):
                again = replay(effort.problem, other.assignment(), self._engine)
                found = again if again.outcome is Outcome.REFUTED else found
        if found.outcome is not Outcome.INCONCLUSIVE:
            yield found

    def _limits(self, query: Query) -> list[Formula]:
        """Keep the counts within their bounds."""
        return [
            query.smt.at_most(poly.scale(value, sign), poly.constant(bound))
            for var, bound in self._counts.items()
            for value in query.encoder.variable(var).cells.values()
            for sign in (1, -1)
        ]
