"""Judges a problem at one assignment."""

from dataclasses import dataclass
from enum import Enum, auto

from checker.engines.evaluate.conditionals import POLICIES, Policy
from checker.engines.evaluate.display import instance
from checker.engines.evaluate.limits import MAX_WORK, Exhausted, Undecided
from checker.engines.evaluate.machine import Machine
from checker.engines.evaluate.membership import belongs
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.values import Assignment, external
from checker.engines.evidence import Engine, Evidence, Outcome, exact_instances
from checker.engines.lowering import Problem
from checker.logic.terms import Term

DISPLAY_WORK = 100_000
TOO_DEEP = "the statement nests deeper than the limit of Python's stack"


class Finding(Enum):
    HOLDS = auto()
    FAILS = auto()
    FAILS_FOR_SOME_ROW = auto()  # of a conditional law at a mass of 0
    EXCLUDED = auto()  # by a premise
    UNDECIDED = auto()


@dataclass(frozen=True)
class Trial:
    finding: Finding
    reason: str = ""
    policy: Policy | None = None  # the choice of rows at which it fails


def judge(problem: Problem, machine: Machine) -> Trial:
    """What the machine's values show, with unknown rows tried at some admissible choices too."""
    trial = _trial(problem, machine)
    if trial.finding is Finding.UNDECIDED and machine.met_open_row:
        try:
            for policy in POLICIES:
                machine.choose_rows(policy)
                if _trial(problem, machine).finding is Finding.FAILS:
                    return Trial(Finding.FAILS_FOR_SOME_ROW, policy=policy)
        finally:
            machine.choose_rows(None)
    return trial


def evaluate(
    term: Term, assignment: Assignment, problem: Problem | None = None, work: int = MAX_WORK
) -> Value | None:
    """The value of a lowered term, or None if undecided. The problem defines named functions."""
    machine = Machine(problem)
    machine.load(assignment)
    machine.meter.allow(work)
    try:
        return external(machine.value(term))
    except (Undecided, Exhausted, RecursionError):
        return None


def replay(
    problem: Problem, assignment: Assignment, engine: Engine, work: int = MAX_WORK
) -> Evidence:
    """Check an assignment from scratch, in exact arithmetic."""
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
    return witnessed(problem, machine, trial, engine)


def witnessed(problem: Problem, machine: Machine, trial: Trial, engine: Engine) -> Evidence:
    """The evidence of a trial at the machine's values."""
    machine.meter.allow(DISPLAY_WORK + 2 * machine.meter.spent)
    if trial.policy:
        machine.choose_rows(trial.policy)
    outcome, summary = _REPORTS[trial.finding]
    holds = trial.finding is Finding.HOLDS
    details = {"instances": 1} if holds else {}
    return Evidence(engine, outcome, summary, instance(problem, machine, holds), details=details)


def _trial(problem: Problem, machine: Machine) -> Trial:
    doubt = ""
    for premise in problem.premises:
        try:
            if not machine.value(premise.formula):
                return Trial(Finding.EXCLUDED, f"the hypothesis {premise.name} is false")
        except Undecided as undecided:
            doubt = doubt or f"the hypothesis {premise.name} cannot be decided: {undecided}"
    if doubt:
        return Trial(Finding.UNDECIDED, doubt)
    try:
        return Trial(Finding.HOLDS if machine.value(problem.goal) else Finding.FAILS)
    except Undecided as undecided:
        return Trial(Finding.UNDECIDED, f"the conclusion cannot be decided: {undecided}")


def _misfit(problem: Problem, machine: Machine) -> Trial | None:
    for type_ in problem.types:
        if not machine.has(type_) or machine.get(type_) < 0:
            return Trial(Finding.EXCLUDED, f"{type_.name} has no size")
    for var in problem.variables:
        if not machine.has(var) or not belongs(machine, machine.get(var), var.type):
            return Trial(Finding.EXCLUDED, f"{var.name} has no value in {var.type}")
    return None


_REPORTS = {
    Finding.HOLDS: (Outcome.TESTED, f"Held on {exact_instances(1)}."),
    Finding.FAILS: (Outcome.REFUTED, "A counterexample was replayed in exact arithmetic."),
    Finding.FAILS_FOR_SOME_ROW: (
        Outcome.UNSPECIFIED,
        "It depends on the posterior at an observation of mass zero, which Mathlib leaves"
        " unspecified, and fails for some admissible value of it.",
    ),
}
