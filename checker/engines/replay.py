"""Checks values from scratch, and makes evidence of them.

Values for a lowered problem are judged twice: on the problem, and then as real values on the
statement itself. So a fault in lowering gives an error, and not a counterexample. The second
evaluation may be undecided, as it lacks the simplifications that lowering makes.
"""

from contextlib import suppress

from checker.engines.evaluate.limits import MAX_WORK, Exhausted, Undecided
from checker.engines.evaluate.machine import Machine
from checker.engines.evaluate.trial import TOO_DEEP, Finding, Trial, judge
from checker.engines.evaluate.values import Assignment
from checker.engines.evidence import Engine, Evidence, Instance, Outcome, exact_instances
from checker.engines.grounds import withdrawn
from checker.engines.lowering import Problem
from checker.engines.witness import instance, realise
from checker.logic.statement import Statement

DISPLAY_WORK = 100_000
REPLAYED = "A counterexample was replayed in exact arithmetic."
_REPORTS = {
    Finding.HOLDS: (Outcome.TESTED, f"Held on {exact_instances(1)}."),
    Finding.FAILS: (Outcome.REFUTED, REPLAYED),
    Finding.FAILS_FOR_SOME_ROW: (
        Outcome.UNSPECIFIED,
        "It depends on a posterior or a density at a point of mass zero, which Mathlib leaves"
        " unspecified, and fails for some admissible value of it.",
    ),
}


def replay(
    problem: Problem, assignment: Assignment, engine: Engine, work: int = MAX_WORK
) -> Evidence:
    machine = Machine(problem)
    machine.load(assignment)
    machine.meter.allow(work)
    try:
        trial = _misfit(problem, machine) or judge(problem, machine)
    except (Undecided, Exhausted) as stop:
        trial = Trial(Finding.UNDECIDED, str(stop))
    except RecursionError:
        trial = Trial(Finding.UNDECIDED, TOO_DEEP)
    if trial.finding in (Finding.EXCLUDED, Finding.UNDECIDED):
        return Evidence(engine, Outcome.INCONCLUSIVE, f"On replay, {trial.reason}.")
    if trial.policy:
        machine.choose_rows(trial.policy)
    holds = trial.finding is Finding.HOLDS
    shown = _instance(problem, machine, holds)
    if trial.finding is Finding.FAILS and _is_no_counterexample(problem.statement, machine):
        return withdrawn(
            engine, "A counterexample to the lowered problem is none to the statement."
        )
    outcome, summary = _REPORTS[trial.finding]
    return Evidence(engine, outcome, summary, shown, details={"instances": 1} if holds else {})


def example(problem: Problem, machine: Machine) -> Instance:
    """The machine's values, at which the problem is known to hold."""
    return _instance(problem, machine, True)


def _instance(problem: Problem, machine: Machine, truth: bool) -> Instance:
    machine.meter.allow(DISPLAY_WORK + 2 * machine.meter.spent)
    with suppress(Undecided, Exhausted, RecursionError):
        realise(problem, machine)
    return instance(problem.statement, machine, truth, problem)


def _is_no_counterexample(statement: Statement, machine: Machine) -> bool:
    machine.meter.allow(DISPLAY_WORK)
    with suppress(Undecided, Exhausted, RecursionError):
        if all(map(machine.has, statement.variables)):
            if not all(machine.belongs(machine.get(var), var.type) for var in statement.variables):
                return True
            return judge(statement, machine).finding in (Finding.HOLDS, Finding.EXCLUDED)
    return False


def _misfit(problem: Problem, machine: Machine) -> Trial | None:
    for type_ in problem.types:
        if not machine.has(type_) or machine.get(type_) < 0:
            return Trial(Finding.EXCLUDED, f"{type_.name} has no size")
    for var in problem.variables:
        if not machine.has(var) or not machine.belongs(machine.get(var), var.type):
            return Trial(Finding.EXCLUDED, f"{var.name} has no value in {var.type}")
    return None
