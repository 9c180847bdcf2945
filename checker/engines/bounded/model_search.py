"""Model search: z3 looks for instances. Each is replayed, so any guess will do to find one."""

from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from heapq import heappop, heappush
from itertools import islice
from random import Random

from checker.engines import rounds
from checker.engines.bounded.backend import polynomials as poly
from checker.engines.bounded.backend.bits import NoCircuit
from checker.engines.bounded.backend.formulas import FormulaId, negation
from checker.engines.bounded.budget import QueryBudget
from checker.engines.bounded.cases import (
    SizedCase,
    beyond,
    each_case,
    smallest_first,
    telling_first,
    venn_diagram,
)
from checker.engines.bounded.grids import finer_grids, rarity
from checker.engines.bounded.guesses import guesses
from checker.engines.bounded.models import SolverModel
from checker.engines.bounded.query import Query
from checker.engines.evaluate import INFINITY, Assignment, Function
from checker.engines.evaluate.trial import Finding
from checker.engines.evidence import Budget, Engine, Evidence, Outcome, exact_instances
from checker.engines.lowering import Problem
from checker.engines.replay import replay
from checker.engines.search.numeric import shrunk, with_definitions
from checker.engines.smt.solver import Status
from checker.logic.terms import Var
from checker.logic.types import TypeVar

MAX_SIZE = 5
EXAMPLES = 3
MAX_DEPTH = 3  # of guesses upon guesses

WINDOW = 11  # the largest member guessed for a set of whole numbers
PLAIN_LENGTH = 5  # digits of a fraction
ROOT_LENGTH = 12

WORK = 200_000
EXTRA_WORK_FOR_RARE_MODELS = 900_000  # see `grids.rarity`
WORK_BEYOND_CHECKED = 90_000
WORK_FOR_MORE_EXAMPLES = 30_000
WORK_PER_QUERY = 50_000  # halved at each failure
LEAST_WORK_PER_QUERY = 8_000
WORK_FOR_PLAINNESS = 150_000
FALSE_ALARM = 20_000  # charged for a model that fails on replay, as the next likely will too

JudgedModel = tuple[Finding, Assignment]


def search_models(
    problem: Problem,
    budget: Budget,
    *,
    example: bool = False,
    covered: Mapping[TypeVar, int] | None = None,
) -> Evidence:
    """A replayed counterexample or, with `example`, a few instances that meet the hypotheses.

    `covered` gives sizes up to which there is known to be no counterexample.
    """
    problem = with_definitions(problem)
    work = rounds.MODELS[budget.round] * (WORK_BEYOND_CHECKED if covered else WORK)
    queries = QueryBudget(problem, budget, int(work))
    largest = MAX_SIZE if budget.max_size is None else budget.max_size
    order = telling_first if example else smallest_first
    sizes = beyond(covered, largest) if covered else order(dict.fromkeys(problem.types, largest))
    examples: list[Assignment] = []
    unspecified = None
    venn = venn_diagram(problem) if budget.max_size is None else None
    for finding, assignment in ModelSearch(queries, refutes=not example).findings(
        each_case(problem, sizes), venn
    ):
        if finding is Finding.FAILS:
            return shrunk(problem, assignment, budget)
        if finding is Finding.FAILS_FOR_SOME_ROW:
            unspecified = unspecified or assignment
        elif finding is Finding.HOLDS and example and repr(assignment) not in map(repr, examples):
            examples.append(assignment)
            queries.allowed = min(queries.allowed, queries.spent + WORK_FOR_MORE_EXAMPLES)
            if len(examples) == EXAMPLES:
                break
    if unspecified:
        return replay(problem, unspecified, Engine.SEARCH)
    if examples:
        summary = f"Held on {exact_instances(len(examples))}, found by z3."
        evidence = replay(problem, examples[0], Engine.SEARCH)
        if evidence.outcome is Outcome.TESTED:
            return replace(evidence, summary=summary, details={"instances": len(examples)})
    sought = "instance that meets the hypotheses" if example else "counterexample"
    return Evidence(Engine.SEARCH, Outcome.INCONCLUSIVE, f"z3 found no {sought}.")


class ModelSearch:
    """Asks z3 about each case as it stands, then shares the work left among the hard cases.

    A hard case gets tactics, which guess some values or confine them to grids. The tactic that has
    used least work goes next.
    """

    def __init__(
        self, queries: QueryBudget, *, refutes: bool, counts: Mapping[Var, int] = {}
    ) -> None:
        self._queries, self._refutes, self._counts = queries, refutes, counts
        self._extra_work = EXTRA_WORK_FOR_RARE_MODELS // (1 if refutes else 4)
        self._work_per_query = WORK_PER_QUERY
        self._random = Random(0)

    def findings(
        self, cases: Iterable[SizedCase], last: SizedCase | None = None
    ) -> Iterator[JudgedModel]:
        """Each model, and what the evaluator makes of it. `last` is tried if some case is hard."""
        queries = self._queries
        reserve = (queries.allowed - queries.spent) // 3
        end = queries.allowed - reserve
        tactics: list[Iterator[JudgedModel | None]] = []
        for case in cases:
            if queries.is_exhausted or (tactics and queries.spent > end):
                break
            tactics += yield from self._first_try(case)
        if last and (tactics or queries.is_exhausted):
            self._work_per_query = WORK_PER_QUERY // 2
            queries.allowed = max(queries.allowed, queries.spent + WORK_PER_QUERY)
            tactics = [*(yield from self._first_try(last)), *tactics]
        queue = [(0, rank, tactic) for rank, tactic in enumerate(tactics)]
        while queue and not queries.is_exhausted:
            (spent, rank, tactic), before = heappop(queue), queries.spent
            for found in islice(tactic, 1):
                heappush(queue, (spent + queries.spent - before, rank, tactic))
                if found:
                    yield found

    def _first_try(
        self, case: SizedCase
    ) -> Generator[JudgedModel, None, list[Iterator[JudgedModel | None]]]:
        """Yield the model of a case as it stands, if any, and return the tactics to try on it
        later.
        """
        query, answer = self._ask(replace(case, window=WINDOW))
        if answer is Status.UNSAT:
            return []
        if found := self._judged(answer):
            yield self.plainest(query, found)
        tactics = [self._by_guesses(query, answer)]
        is_served = found and found[0] is Finding.HOLDS and not self._refutes
        if query.is_whole and not query.unknowns.approximated and not is_served:
            tactics.insert(0, self._on_grids(query))
            if self._extra_work and (share := rarity(query)):
                self._queries.allowed += int(share * self._extra_work)
                self._extra_work = 0
        return tactics

    def plainest(self, query: Query, found: JudgedModel) -> JudgedModel:
        """Trade a counterexample with long fractions or roots for a simpler one, if guesses find
        one.
        """
        queries, best = self._queries, found
        if found[0] is Finding.FAILS and _length(found) > PLAIN_LENGTH:
            queries.allowed = queries.spent + WORK_FOR_PLAINNESS
            for other in self._by_guesses(query, Status.UNKNOWN):
                if other and other[0] is Finding.FAILS:
                    best = min(best, other, key=_length)
                if queries.is_exhausted or _length(best) <= PLAIN_LENGTH:
                    break
        return best

    def _ask(self, case: SizedCase) -> tuple[Query, SolverModel | Status]:
        query = self._queries.query(case, refutes=self._refutes)
        is_rough = bool(query.unknowns.needed)
        work = LEAST_WORK_PER_QUERY if is_rough else self._work_per_query
        answer = self._queries.decide(query, work, self._limits(query))
        if answer is Status.UNKNOWN and not is_rough:
            self._work_per_query = max(work // 2, LEAST_WORK_PER_QUERY)
        return query, answer

    def _by_guesses(
        self, query: Query, answer: SolverModel | Status
    ) -> Iterator[JudgedModel | None]:
        for case in self._guesses(query, answer):
            for _ in range(MAX_DEPTH):
                narrower, answer = self._ask(case)
                yield self._judged(answer)
                if answer is Status.UNSAT or not (
                    guess := next(self._guesses(narrower, answer), None)
                ):
                    break
                case = guess

    def _guesses(self, query: Query, answer: SolverModel | Status) -> Iterator[SizedCase]:
        near = answer if isinstance(answer, SolverModel) and self._refutes else None
        return guesses(self._queries, query, self._limits(query), near, self._random)

    def _on_grids(self, query: Query) -> Iterator[JudgedModel | None]:
        with suppress(NoCircuit):
            for grids in finer_grids(query):
                model = self._queries.on_grids(query, [*query.facts, *self._limits(query)], grids)
                yield self._judged(model) if model else None

    def _judged(self, model: SolverModel | Status) -> JudgedModel | None:
        """Replay a model. If it fails only for some unspecified row, look for a firmer one."""
        if not isinstance(model, SolverModel) or model.query.unknowns.needed:
            return None
        queries, query, assignment = self._queries, model.query, model.assignment()
        finding = queries.judge(
            queries.problem, assignment, is_sure=not query.unknowns.approximated
        )
        if finding is Finding.FAILS_FOR_SOME_ROW:
            determined = [*self._limits(query), *map(negation, query.encoder.free_rows)]
            other = queries.decide(query, self._work_per_query, determined)
            if isinstance(other, SolverModel):
                firmer = other.assignment()
                if queries.judge(queries.problem, firmer) is Finding.FAILS:
                    return Finding.FAILS, firmer
        if finding is not (Finding.FAILS if self._refutes else Finding.HOLDS):
            queries.spent += FALSE_ALARM
        return finding, assignment

    def _limits(self, query: Query) -> list[FormulaId]:
        """Keep the counts within their bounds."""
        return [
            query.smt.at_most(poly.scale(value, sign), poly.constant(bound))
            for var, bound in self._counts.items()
            for value in query.encoder.variable(var).cells.values()
            for sign in (1, -1)
        ]


def _length(found: JudgedModel) -> int:
    """How many digits the longest value takes to write, leaving out whole numbers."""
    longest = 0
    for value in found[1].values.values():
        for entry in value.values() if isinstance(value, Function) else [value]:
            if isinstance(entry, Fraction):
                longest = max(longest, len(f"{abs(entry.numerator)}{entry.denominator}"))
            elif not isinstance(entry, int) and entry is not INFINITY:
                longest = max(longest, ROOT_LENGTH)
    return longest
