"""Judges a statement, or its lowered problem, at the values that a machine holds."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import partial

from checker.engines.evaluate.conditionals import POLICIES, Policy
from checker.engines.evaluate.limits import MAX_WORK, Exhausted, Undecided
from checker.engines.evaluate.machine import Machine
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.values import Assignment, external
from checker.engines.lowering import Premise, Problem
from checker.logic.definitions import Hypothesis
from checker.logic.frozen import frozen
from checker.logic.statement import Statement
from checker.logic.terms import Term
from checker.printing.lean import label

TOO_DEEP = "the statement nests deeper than the limit of Python's stack"


class Finding(Enum):
    HOLDS = auto()
    FAILS = auto()
    FAILS_FOR_SOME_ROW = auto()  # of a conditional law at a mass of 0
    EXCLUDED = auto()  # by a premise
    UNDECIDED = auto()


@frozen
class Trial:
    finding: Finding
    reason: str = ""
    policy: Policy | None = None  # the choice of rows at which it fails
    doubt: Undecided | None = None
    culprit: Term | None = None  # the hypothesis that is false or undecided


def judge(problem: Problem | Statement, machine: Machine) -> Trial:
    """Evaluate the hypotheses, then the conclusion, at the machine's values.

    If the result depends on a conditional law at mass 0, a few concrete choices of that law are
    tried too. See `conditionals`.
    """
    premises: Sequence[Premise | Hypothesis]
    if isinstance(problem, Statement):
        premises, goal = problem.hypotheses, problem.conclusion
    else:
        premises, goal = problem.premises, problem.goal
    trial = _trial(premises, goal, machine)
    if trial.finding is Finding.UNDECIDED and machine.meter.met_open_row:
        try:
            for policy in POLICIES:
                machine.choose_rows(policy)
                if _trial(premises, goal, machine).finding is Finding.FAILS:
                    return Trial(Finding.FAILS_FOR_SOME_ROW, policy=policy)
        finally:
            machine.choose_rows(None)
    return trial


def evaluate(
    term: Term, assignment: Assignment, problem: Problem | None = None, work: int = MAX_WORK
) -> Value | None:
    """The value of a term, or None if undecided. The problem defines named functions."""
    machine = Machine(problem)
    machine.load(assignment)
    machine.meter.allow(work)
    try:
        return external(machine.value(term))
    except (Undecided, Exhausted, RecursionError):
        return None


def _formula(premise: Premise | Hypothesis) -> Term:
    return premise.formula if isinstance(premise, Premise) else premise.prop


def _is_false(formula: Term, machine: Machine) -> bool:
    return not machine.value(formula)


def _trial(premises: Sequence[Premise | Hypothesis], goal: Term, machine: Machine) -> Trial:
    """A false hypothesis excludes the instance, even if an earlier one was undecided."""
    unsure = None
    for at, premise in enumerate(premises):
        formula = _formula(premise)
        try:
            if not machine.value(formula):
                reason = f"the hypothesis {premise.name} is false"
                return Trial(Finding.EXCLUDED, reason, culprit=formula)
        except Undecided as undecided:
            if not unsure:
                name = premise.name if isinstance(premise, Premise) else label(premise)
                reason = f"the hypothesis {name} cannot be decided: {undecided}"
                unsure = Trial(Finding.UNDECIDED, reason, doubt=undecided, culprit=formula)
        except Exhausted:
            later = (partial(_is_false, _formula(each), machine) for each in premises[at + 1 :])
            if machine.meter.rescues(_trial, later):
                return Trial(Finding.EXCLUDED, "a hypothesis is false")
            raise
    if unsure:
        return unsure
    try:
        return Trial(Finding.HOLDS if machine.value(goal) else Finding.FAILS)
    except Undecided as undecided:
        reason = f"the conclusion cannot be decided: {undecided}"
        return Trial(Finding.UNDECIDED, reason, doubt=undecided)
