"""Looks for instances with the solver. Each is replayed, so any guess will do to find one."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from random import Random

from checker.engines.bounded.cases import Case, smallest_first, up_to_symmetry
from checker.engines.bounded.effort import Effort
from checker.engines.bounded.models import Model
from checker.engines.bounded.query import Query
from checker.engines.bounded.scope import Scope
from checker.engines.bounded.unknowns import Open
from checker.engines.bounded.values import Extended, equal
from checker.engines.evaluate import replay
from checker.engines.evidence import Budget, Engine, Evidence, Outcome
from checker.engines.lowering.problem import Problem
from checker.engines.smt import polynomials as poly
from checker.engines.smt.formulas import Formula, negation, truth
from checker.engines.smt.solver import Root
from checker.logic.types import PROP, TypeVar

MAX_SIZE = 5
WORK = 700_000
WORK_PER_QUERY = 60_000
REPLAY = 4_000
EXAMPLES = 3
MAX_GUESSES = 12  # at the counts of one case
MAX_DEPTH = 3
COUNT_BOUNDS = (2, 5, 12, 60, 300)


def hunt(problem: Problem, budget: Budget, *, example: bool = False) -> Evidence:
    """A replayed counterexample or, with `example`, a few instances that meet the hypotheses."""
    effort = Effort(problem, budget, WORK)
    largest = MAX_SIZE if budget.max_size is None else budget.max_size
    findings = Hunt(effort, Engine.SEARCH, refutes=not example).findings(
        smallest_first(problem.types, largest)
    )
    tested: list[Evidence] = []
    unspecified = None
    for found in findings:
        if found.outcome is Outcome.REFUTED:
            return found
        if found.outcome is Outcome.UNSPECIFIED:
            unspecified = unspecified or found
        elif example and all(found.instance != other.instance for other in tested):
            tested.append(found)
            if len(tested) == EXAMPLES:
                break
    if unspecified:
        return unspecified
    if tested:
        noun = "instance that meets" if len(tested) == 1 else "instances that meet"
        summary = f"Held on {len(tested)} exact {noun} the hypotheses, found by z3."
        return replace(tested[-1], summary=summary, details={"instances": len(tested)})
    sought = "instance that meets the hypotheses" if example else "counterexample"
    return Evidence(Engine.SEARCH, Outcome.INCONCLUSIVE, f"z3 found no {sought}.")


class Hunt:
    def __init__(
        self, effort: Effort, engine: Engine, *, refutes: bool, within: Scope | None = None
    ) -> None:
        self._effort, self._engine, self._refutes, self._within = effort, engine, refutes, within
        self._random = Random(0)

    def findings(self, choices: Iterable[Mapping[TypeVar, int]]) -> Iterator[Evidence]:
        """What the evaluator makes of each model that meets the hypotheses."""
        for sizes in choices:
            for case in up_to_symmetry(self._effort.problem, sizes):
                if self._effort.is_exhausted:
                    return
                yield from self._explore(case, 0)

    def _explore(self, case: Case, depth: int) -> Iterator[Evidence]:
        if self._effort.is_exhausted or depth > MAX_DEPTH:
            return
        query = self._effort.query(case, refutes=self._refutes)
        if query.smt.is_contradictory:
            return
        if query.unknowns.needed:
            yield from self._by_counts(query, depth)
            return
        answer = self._effort.decide(query, WORK_PER_QUERY, self._limits(query))
        if isinstance(answer, Model):
            yield from self._replayed(answer)

    def _replayed(self, model: Model) -> Iterator[Evidence]:
        self._effort.spent += REPLAY
        found = replay(self._effort.problem, model.assignment(), self._engine)
        if found.outcome is not Outcome.INCONCLUSIVE:
            yield found

    def _limits(self, query: Query) -> list[Formula]:
        if self._within is None:
            return []
        return [
            _at_most(query, value, bound)
            for var, bound in self._within.counts.items()
            for value in query.encoder.variable(var).cells.values()
        ]

    def _by_counts(self, query: Query, depth: int) -> Iterator[Evidence]:
        smt, needed = query.smt, query.unknowns.needed
        needed = {cell: o for cell, o in needed.items() if not isinstance(o.value, Extended)}
        tried = self._limits(query)
        bounds = list(COUNT_BOUNDS)
        for _ in range(MAX_GUESSES * (1 if query.case.sizes or depth else 5)):
            if not bounds or self._effort.is_exhausted:
                return
            small = [_at_most(query, o.value, bounds[0]) for o in needed.values() if o.sort != PROP]
            answer = self._effort.decide(query, WORK_PER_QUERY, [*tried, *small])
            if not isinstance(answer, Model):
                bounds.pop(0)
                continue
            pins = {cell: _rational(answer.solved(o.value)) for cell, o in needed.items()}
            tried.append(negation(smt.all_of(_is(query, needed[c], v) for c, v in pins.items())))
            yield from self._explore(query.case.pinning(pins), depth + 1)


def _rational(value: bool | Fraction | Root) -> bool | Fraction:
    return value.near.limit_denominator(20) if isinstance(value, Root) else value


def _is(query: Query, cell: Open, pin: bool | Fraction) -> Formula:
    value = truth(pin) if isinstance(pin, bool) else poly.constant(pin)
    return equal(query.smt, cell.sort, cell.value, value)


def _at_most(query: Query, value: poly.Polynomial, bound: int) -> Formula:
    smt = query.smt
    return smt.both(
        smt.at_most(value, poly.constant(bound)), smt.at_most(poly.constant(-bound), value)
    )
