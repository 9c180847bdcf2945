"""Makes and decides the queries of one problem, within one allowance of work."""

from collections.abc import Iterable, Sequence

from checker.engines.bounded.cases import Case
from checker.engines.bounded.models import Model
from checker.engines.bounded.query import Query
from checker.engines.evidence import Budget
from checker.engines.lowering.problem import Problem
from checker.engines.smt.formulas import Formula
from checker.engines.smt.script import Script
from checker.engines.smt.solver import Answer, Method, Solver, Status

# Work is counted in z3's units, of which a few take a microsecond.
ENCODING_STEP = 16
SOLVER_CALL = 2_000
MAX_ENCODING = 20_000  # steps for one query
MAX_SECONDS = 1.0  # for one query: z3 does not count all its work on large numbers

_NLSAT = Method(("qfnra-nlsat",))
_SMT = Method(("simplify", "propagate-values", "solve-eqs", "smt"))
_QUANTIFIED = Method(("nra",))

# Each method, and how many times as long as usual its units of work are.
_Plan = Sequence[tuple[Method, int]]


class Effort:
    def __init__(self, problem: Problem, budget: Budget, work: int) -> None:
        self.problem, self.budget, self.allowed = problem, budget, work
        self.spent = self.queries = self.solver_calls = 0
        self._solver = Solver()
        self._answers: dict[str, Answer] = {}

    @property
    def is_exhausted(self) -> bool:
        return not self.budget.seconds or self.spent >= self.allowed

    def query(self, case: Case, *, refutes: bool, may_quantify: bool = False) -> Query:
        query = Query(self.problem, case, MAX_ENCODING, refutes=refutes, may_quantify=may_quantify)
        self.spent += (query.spent + 10) * ENCODING_STEP
        self.queries += 1
        return query

    def decide(self, query: Query, work: int, narrowing: Iterable[Formula] = ()) -> Model | Status:
        """A model, or why there is none. Each method that is tried may take `work`."""
        if query.smt.is_contradictory:
            return Status.UNSAT
        if not query.is_whole:
            return Status.UNKNOWN
        return self.solve(query, query.script(narrowing), work)

    def solve(self, query: Query, script: Script, work: int) -> Model | Status:
        if script.text not in self._answers:
            self._answers[script.text] = self._answer(script, work)
        answer = self._answers[script.text]
        if answer.status is not Status.SAT:
            return answer.status
        names = script.names.items()
        return Model(query, {n: answer.model[name] for n, name in names if name in answer.model})

    def _answer(self, script: Script, work: int) -> Answer:
        for method, weight in _plan(script):
            limit = min(work, self.allowed - self.spent) // weight
            seconds = min(self.budget.seconds, MAX_SECONDS)
            answer = self._solver.check(script.text, method, limit, seconds)
            self.solver_calls += 1
            # A failure costs its whole limit, even if the clock ended it, so that runs repeat.
            is_settled = answer.status is not Status.UNKNOWN
            self.spent += SOLVER_CALL + weight * (answer.work if is_settled else max(limit, 0))
            if is_settled:
                return answer
        return Answer(Status.UNKNOWN)


def _plan(script: Script) -> _Plan:
    if script.has_integers or not script.products:
        return [(_SMT, 4)]
    if script.has_quantifiers:
        return [(_QUANTIFIED, 2)]
    return [(_NLSAT, 1), (_SMT, 16)]
