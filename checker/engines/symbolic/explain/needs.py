"""The hypotheses that a proof uses and none of its steps cites.

Some leave no trace in the prover's record: normal forms have `0 < x` built in, and a lemma may
take `a ≠ b` as known. So the statement is proved again without them, to see which are missed.
"""

from collections.abc import Sequence
from dataclasses import replace

from checker.engines.evidence import Budget, Step
from checker.engines.lowering import lower
from checker.engines.symbolic.induction import refutation
from checker.engines.symbolic.solver.session import SolverSession
from checker.engines.symbolic.translate.problems import cases
from checker.engines.symbolic.work import OutOfFuel, OutOfReach, working
from checker.logic.definitions import Hypothesis
from checker.logic.errors import Unsupported
from checker.logic.statement import Statement
from checker.printing.lean import label

FUEL = 60_000  # for the proof with every hypothesis
SPARE_FUEL = 2000  # for one with fewer, beyond what that took


def is_cited(name: str, steps: Sequence[Step]) -> bool:
    return any(f"`{name}`" in step.text for step in steps)


def uncited(statement: Statement, steps: Sequence[Step], budget: Budget) -> list[str]:
    """Instances, and proofs that the statement passes to something, go without saying."""
    stated = (each for each in statement.hypotheses if not (each.instance or each.structural))
    silent = [each for each in stated if not is_cited(label(each), steps)]
    if not silent or _cost(statement, silent, budget, SPARE_FUEL) is not None:
        return []
    if (whole := _cost(statement, [], budget, FUEL)) is None:
        return []
    idle: list[Hypothesis] = []
    for each in silent:
        if _cost(statement, [*idle, each], budget, 1.5 * whole + SPARE_FUEL) is not None:
            idle.append(each)
    return [label(each) for each in silent if each not in idle]


def _cost(
    statement: Statement, without: list[Hypothesis], budget: Budget, fuel: float
) -> float | None:
    """The fuel that a proof takes. None if there is none within `fuel`."""
    binders = tuple(each for each in statement.binders if each not in without)
    try:
        problem, session = lower(replace(statement, binders=binders)), SolverSession()
        with working(budget, fuel) as work:
            for case in cases(problem, problem.premises, problem.goal):
                if refutation(case.facts, session) is None:
                    return None
            return fuel - work.fuel
    except (OutOfFuel, OutOfReach, Unsupported):
        return None
