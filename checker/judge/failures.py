"""Splits an open statement into the ways in which it could fail, and searches each by itself.

`P ∧ Q`, say, fails if `P` does or if `Q` does. Each case gets its own share of the work, so a hard
one hides no other. Only a counterexample counts.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from checker.engines import rounds
from checker.engines.evaluate import Assignment, evaluate
from checker.engines.evidence import Budget, Engine, Evidence, Outcome
from checker.engines.grounds import withdrawn
from checker.engines.lowering import Problem, is_finite, lower
from checker.engines.quantified import Oracle, confirm
from checker.engines.reduction.reduction import Reduction
from checker.engines.reduction.splitting import cases
from checker.engines.search import sample
from checker.engines.search.local import LocalSearch
from checker.engines.search.local.templates import shape
from checker.engines.search.numeric import search
from checker.judge.settings import Settings
from checker.logic.binding import walk
from checker.logic.errors import Unsupported
from checker.logic.statement import Statement
from checker.logic.terms import Bind, Binding

FIRST_SHARE = 0.15  # of local search, before the other engines have their turn
MAX_CONFIRMATIONS = 3  # for one case in one round
EFFORT = 1  # of drawing, for all cases together
MAX_SOLVED = 4  # cases that are put to z3
PEEK_WORK = 30_000  # for evaluating one closed proposition


def counterexample(
    statement: Statement, settings: Settings, budget: Budget, is_tested: bool
) -> Evidence | None:
    """Search the cases of a statement that has no type variable.

    If it `is_tested` already, only the cases that random search covers badly are worth more work.
    """
    found = cases(statement, lambda prop: evaluate(prop, Assignment(), work=PEEK_WORK))
    if is_tested:
        found = [case for case in found if _is_new(case)]
    for case, evidence in _attempts(found, settings, budget):
        if evidence.outcome is Outcome.REFUTED:
            return _checked(statement, case.restored(evidence))
    return None


def _is_new(case: Reduction) -> bool:
    """Whether a case has a new variable, or one that is a function or a set."""
    own = case.original.variables
    return any(var not in own or shape(var.type)[0] for var in case.statement.variables)


def _attempts(
    found: Sequence[Reduction], settings: Settings, budget: Budget
) -> Iterator[tuple[Reduction, Evidence]]:
    proving = rounds.LOCAL_ORACLE[budget.round] if Engine.SYMBOLIC in settings.engines else 0
    oracle = Oracle(budget.share(0.5), proving)
    searches = [LocalSearch(case.statement, budget) for case in found]
    work = rounds.LOCAL_SEARCH[budget.round] / max(len(found), 1)

    def locally(share: float) -> Iterator[tuple[Reduction, Evidence]]:
        for case, local in zip(found, searches, strict=True):
            proposals = local.proposals(int(share * work))
            for witness, is_certain in islice(proposals, MAX_CONFIRMATIONS):
                if is_certain:
                    yield case, confirm(case.statement, witness, Oracle(budget, proving))
                elif not oracle.is_spent:
                    yield case, confirm(case.statement, witness, oracle)

    yield from locally(FIRST_SHARE)
    problems: list[tuple[Reduction, Problem]] = []
    for case in found:
        if case.statement.variables and case.values.keys() != set(case.original.variables):
            effort = EFFORT / len(found)
            try:
                problems.append((case, lower(case.statement)))
                yield case, search(problems[-1][1], budget.share(0.3), effort=effort)
            except Unsupported:
                yield case, sample(case.statement, budget.share(0.3), effort)
    yield from locally(1 - FIRST_SHARE)
    if Engine.BOUNDED in settings.engines and found[1:]:
        plain = [each for each in problems if not _quantifies_endlessly(each[1])]
        for case, problem in plain[:MAX_SOLVED]:
            from checker.engines.bounded import search_models

            yield case, search_models(problem, budget.share(0.3), example=False, covered=None)


def _quantifies_endlessly(problem: Problem) -> bool:
    nodes = walk(problem.goal, *(premise.formula for premise in problem.premises))
    return any(
        node.kind in (Binding.FORALL, Binding.EXISTS) and not is_finite(node.var.type)
        for node in nodes
        if isinstance(node, Bind)
    )


def _checked(statement: Statement, evidence: Evidence) -> Evidence:
    """Withdraw a counterexample to a case if evaluation shows that it is none to the statement."""
    witness = evidence.instance.witness if evidence.instance else {}
    if all(var in witness for var in statement.variables):
        special = statement.instantiate({var: witness[var] for var in statement.variables})
        claims = [(each.prop, False) for each in special.hypotheses]
        for claim, wrong in (*claims, (special.conclusion, True)):
            if evaluate(claim, Assignment(), work=PEEK_WORK) is wrong:
                summary = "A counterexample to one case is none to the statement."
                return withdrawn(Engine.SEARCH, summary)
    return evidence
