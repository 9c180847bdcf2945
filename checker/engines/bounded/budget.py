"""Makes and decides the queries of one problem, within one allowance of work."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, cast

from checker.engines.bounded.backend.bits import CircuitText, Grid, NoCircuit
from checker.engines.bounded.backend.formulas import FALSE, TRUE, FormulaId
from checker.engines.bounded.backend.text import FormulaText
from checker.engines.bounded.cases import SizedCase
from checker.engines.bounded.models import SolverModel
from checker.engines.bounded.query import Query
from checker.engines.evaluate import Assignment
from checker.engines.evaluate.limits import Exhausted, Meter, Undecided
from checker.engines.evaluate.machine import Machine
from checker.engines.evaluate.trial import Finding, judge
from checker.engines.evidence import Budget
from checker.engines.lowering import Problem
from checker.engines.smt.solver import Solved, Solver, SolverAnswer, Status, Tactics

# Work is counted in repeatable units, of about a microsecond each.
ENCODING_STEP = 8
SOLVER_CALL = 2_000
EVALUATION = 1_000
MAX_EVALUATION = 150_000
MAX_SURE_EVALUATION = 2_000_000
MAX_ENCODING = 15_000  # steps for one query
SLOWEST_UNIT = 1e-5  # seconds of CPU time
GATE = 5
MAX_GATES = 4_000
MAX_CIRCUIT_WORK = 350_000
MAX_DEGREE = 8
MAX_REAL_DEGREE = 24

_NLSAT = ("qfnra-nlsat",)
_SMT = ("simplify", "propagate-values", "solve-eqs", "smt")
_QUANTIFIED = ("nra",)


class _Step(NamedTuple):
    tactics: Tactics
    share: float  # of the work for the query
    unit: float  # the work in one of z3's units


_CIRCUIT = _Step(("simplify", "bit-blast", "sat"), 1, 0.22)


class QueryBudget:
    def __init__(self, problem: Problem, budget: Budget, work: int) -> None:
        self.problem, self.budget, self.allowed = problem, budget, work
        self.spent = self.count = 0
        self._solver = Solver()
        self._answers: dict[str, SolverAnswer] = {}

    @property
    def is_exhausted(self) -> bool:
        return self.spent >= self.allowed or self.budget.cuts_short()

    def query(self, case: SizedCase, *, refutes: bool, may_quantify: bool = False) -> Query:
        query = Query(self.problem, case, MAX_ENCODING, refutes=refutes, may_quantify=may_quantify)
        self.spent += (query.spent + 10) * ENCODING_STEP
        self.count += 1
        return query

    def decide(
        self, query: Query, work: int, narrowing: Iterable[FormulaId] = ()
    ) -> SolverModel | Status:
        """A model of the query and of `narrowing`, or else `UNSAT` or `UNKNOWN`."""
        if query.smt.is_contradictory:
            return Status.UNSAT
        if not query.is_whole:
            return Status.UNKNOWN
        script = FormulaText(query.smt, [*query.facts, *narrowing])
        if script.text not in self._answers:
            self._answers[script.text] = self._answer(script, min(work, self.allowed - self.spent))
        return _outcome(query, script, self._answers[script.text])

    def prefer(
        self, query: Query, facts: Sequence[FormulaId], wishes: Sequence[FormulaId], work: int
    ) -> SolverModel | Status:
        """A model of `facts` that also meets as many `wishes` as it can, the earlier ones first."""
        smt = query.smt
        wishes = [wish for wish in wishes if wish not in (TRUE, FALSE)]
        flags = [smt.proposition() for _ in wishes]
        script = FormulaText(smt, [*facts, *map(smt.implies, flags, wishes)])
        if script.degree > MAX_DEGREE:
            return Status.UNKNOWN
        names = [script.names[flag >> 1] for flag in flags if flag >> 1 in script.names]
        answer = self._solver.prefer(script.text, names, work, self._seconds(work))
        self._charge(answer, work, 1)
        return _outcome(query, script, answer)

    def on_grids(
        self, query: Query, facts: Sequence[FormulaId], grids: Mapping[int, Grid]
    ) -> SolverModel | None:
        """A model with each variable on its grid. Raises `NoCircuit` if none can be sought."""
        script = CircuitText(query.smt, facts, grids)
        if script.gates > MAX_GATES:
            raise NoCircuit
        work = min((self.allowed - self.spent) // 2, MAX_CIRCUIT_WORK)
        limit = int(work / _CIRCUIT.unit)
        answer = self._solver.check(script.text, _CIRCUIT.tactics, limit, self._seconds(work))
        self._charge(answer, limit, _CIRCUIT.unit)
        self.spent += GATE * script.gates
        if answer.status is not Status.SAT:
            return None
        values = _by_node(script.names, answer)
        for node in values.keys() & grids.keys():
            values[node] = Fraction(cast(Fraction, values[node]), grids[node].denominator)
        return SolverModel(query, values)

    def judge(self, problem: Problem, assignment: Assignment, *, is_sure: bool = False) -> Finding:
        """What the evaluator finds at an assignment, within a limit. This is not yet evidence.

        `is_sure` says that the model is of an exact encoding. It is then likely to be confirmed,
        and gets a higher limit.
        """
        machine = Machine(problem, Meter(self.budget))
        machine.load(assignment)
        machine.meter.allow(MAX_SURE_EVALUATION if is_sure else MAX_EVALUATION)
        try:
            return judge(problem, machine).finding if machine.is_well_typed() else Finding.EXCLUDED
        except (Undecided, Exhausted, RecursionError):
            return Finding.UNDECIDED
        finally:
            self.spent += EVALUATION + machine.meter.spent

    def _answer(self, script: FormulaText, work: int) -> SolverAnswer:
        answer = SolverAnswer(Status.UNKNOWN)
        for tactics, share, unit in _plan(script):
            limit = int(work * share / unit)
            answer = self._solver.check(script.text, tactics, limit, self._seconds(work))
            self._charge(answer, limit, unit)
            if answer.status is not Status.UNKNOWN:
                break
        return answer

    def _charge(self, answer: SolverAnswer, limit: int, unit: float) -> None:
        """A failure costs its whole limit even if the clock ended it, so that runs repeat."""
        work = max(limit, 0) if answer.status is Status.UNKNOWN else answer.work
        self.spent += SOLVER_CALL + int(work * unit)

    def _seconds(self, work: int) -> float:
        """The backstop for one query, as z3 does not count its work on algebraic numbers."""
        return min(self.budget.seconds, 0.5 + SLOWEST_UNIT * work)


def _outcome(query: Query, script: FormulaText, answer: SolverAnswer) -> SolverModel | Status:
    is_sat = answer.status is Status.SAT
    return SolverModel(query, _by_node(script.names, answer)) if is_sat else answer.status


def _by_node(names: Mapping[int, str], answer: SolverAnswer) -> dict[int, Solved]:
    return {node: answer.model[name] for node, name in names.items() if name in answer.model}


def _plan(script: FormulaText) -> list[_Step]:
    """The z3 tactics to try in turn. None at a degree where z3 would ignore its limits."""
    degree = script.degree
    if degree == 1:
        return [_Step(_SMT, 1, 1)]
    if degree > (MAX_DEGREE if script.has_integers or script.has_quantifiers else MAX_REAL_DEGREE):
        return []
    if script.has_integers:
        return [_Step(_SMT, 1, 1.5)]
    if script.has_quantifiers:
        return [_Step(_QUANTIFIED, 1, 1)]
    if degree > MAX_DEGREE:
        return [_Step(_NLSAT, 1, degree / 4)]
    return [_Step(_NLSAT, 0.7, 0.4), _Step(_SMT, 0.3, 3)]
