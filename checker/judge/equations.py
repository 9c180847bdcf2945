"""Solves the hypotheses of a statement about numbers that cannot be lowered as a whole.

Random numbers seldom meet an equation, and a single `q.den` in the conclusion keeps a statement
from the engines that solve equations. So those engines are given the parts that they can take.
"""

from collections.abc import Iterator
from contextlib import suppress

from checker.engines import rounds
from checker.engines.evaluate.limits import Exhausted, Undecided
from checker.engines.evidence import Budget, Evidence
from checker.engines.lowering import lower
from checker.engines.lowering.keeping import lower_for_search
from checker.engines.search.numeric import search
from checker.engines.search.solving import by_solving
from checker.engines.search.trials import Trials, Valuation
from checker.logic.build import is_number_system
from checker.logic.definitions import Binder, Variable
from checker.logic.errors import Unsupported
from checker.logic.statement import Statement
from checker.logic.terms import FALSE, Term
from checker.logic.types import Number


def attempts(statement: Statement, budget: Budget, effort: float) -> Iterator[Evidence]:
    """The evidence from each way of solving, the cheapest first."""
    found = [by_solving(statement, budget.share(0.3))]
    yield from filter(None, found)
    if problem := lower_for_search(statement, budget.round):
        found.append(evidence := search(problem, budget.share(0.3), effort=effort))
        yield evidence
    if rounds.MODELS[budget.round] and not any(each and each.instance for each in found):
        yield from filter(None, [_at_a_model(statement, budget.share(0.3))])


def _at_a_model(statement: Statement, budget: Budget) -> Evidence | None:
    """z3 proposes values that meet the hypotheses that it can take, and the evaluator judges."""
    variables = statement.variables
    if statement.types or not all(
        isinstance(var.type, Number) or is_number_system(var.type) for var in variables
    ):
        return None
    declared: list[Binder] = [Variable(var) for var in variables]
    kept = [
        each for each in statement.hypotheses if _is_lowered(Statement((*declared, each), FALSE))
    ]
    if not kept:
        return None
    from checker.engines.bounded import search_models

    model = search_models(lower(Statement((*declared, *kept), FALSE)), budget).instance
    trials = Trials(statement, budget)
    with suppress(Undecided, Exhausted, RecursionError), trials.meter.running():
        terms = [model.witness.get(var) if model else None for var in variables]
        values = [trials.machine.value(term) for term in terms if isinstance(term, Term)]
        if len(values) == len(variables):
            valuation = Valuation((), values)
            trials.note(valuation, trials.judge(valuation, is_well_typed=False))
            if trials.counterexample:
                return trials.refuted(valuation)
    return trials.sampled() if trials.held else None


def _is_lowered(statement: Statement) -> bool:
    try:
        lower(statement)
    except Unsupported:
        return False
    return True
