"""Settles a statement that has no type variable and few enough assignments, by judging them all.

`(a b : Bool) : (a && b) = (b && a)` is proved by its four. Each must be decided, as meeting the
conclusion or as missing a hypothesis: one that is not leaves the statement open.
"""

from collections.abc import Iterator
from itertools import product
from math import prod

from checker.engines.evaluate import Assignment, evaluate
from checker.engines.evaluate.limits import Exhausted, Undecided
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.trial import Finding
from checker.engines.evidence import Budget, Evidence
from checker.engines.grounds import by_exhaustion
from checker.engines.search.shrinking import shrunk
from checker.engines.search.trials import Trials, Valuation, exhausted
from checker.logic.statement import Statement
from checker.logic.terms import FALSE


def exhaust(statement: Statement, budget: Budget, most: int, work: int) -> Evidence | None:
    """None if there are more than `most` assignments, or the work runs out.

    It is also None if no assignment meets the hypotheses, as those may then clash. A closed
    statement just has its value.
    """
    if statement.types or any(var.type.free for var in statement.variables):
        return None
    trials = Trials(statement, budget)
    try:
        with trials.meter.running():
            domains = [trials.machine.domain(var.type) for var in statement.variables]
            if prod(most + 1 if (size := d.size()) is None else size for d in domains) > most:
                return None
            return _judge_all(trials, product(*(list(domain.values()) for domain in domains)), work)
    except (Undecided, Exhausted, RecursionError):
        return None


def _judge_all(trials: Trials, rows: Iterator[tuple[Value, ...]], work: int) -> Evidence | None:
    trials.allowance = work
    for row in rows:
        valuation = Valuation((), row)
        trials.note(valuation, trial := trials.judge(valuation))
        if trial.finding is Finding.FAILS:
            return trials.refuted(shrunk(trials, valuation))
        if trials.obstacles:
            is_short = trials.meter.spent >= work or trials.meter.ran_short
            return None if trials.variables or is_short else trials.sampled()
        if trials.variables and (trials.meter.spent > work or trials.meter.is_late):
            return None
    if trials.variables and not trials.held:
        return None
    return exhausted(trials.held, trials.example(), bool(trials.variables))


def closed_clash(closed: Statement) -> Evidence | None:
    """The clash of a statement that has no variables left."""
    for hypothesis in closed.hypotheses if closed.conclusion != FALSE else ():
        if evaluate(hypothesis.prop, Assignment()) is False:
            summary = "With the definitions put in, a hypothesis evaluates to False."
            return by_exhaustion(summary, 0, clash=(hypothesis.name,))
    return None
