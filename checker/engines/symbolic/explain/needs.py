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
from checker.logic.errors import Unsupported
from checker.logic.statement import Statement
from checker.printing.lean import label

SPARE_FUEL = 2000  # for a proof with fewer hypotheses, beyond what the first one took


def is_cited(name: str, steps: Sequence[Step]) -> bool:
    return any(f"`{name}`" in step.text for step in steps)


def uncited(
    statement: Statement, steps: Sequence[Step], fuel: float, budget: Budget, session: SolverSession
) -> list[str]:
    """`fuel` is what the proof took. Instances, and proofs that the statement passes to something,
    go without saying."""
    stated = (each for each in statement.hypotheses if not (each.instance or each.structural))
    needed = []
    for each in [each for each in stated if not is_cited(label(each), steps)]:
        fewer = replace(statement, binders=tuple(b for b in statement.binders if b is not each))
        if _is_proved(fewer, fuel + SPARE_FUEL, budget, session):
            statement = fewer
        else:
            needed.append(label(each))
    return needed


def _is_proved(statement: Statement, fuel: float, budget: Budget, session: SolverSession) -> bool:
    try:
        problem = lower(statement)
        with working(budget, fuel):
            found = cases(problem, problem.premises, problem.goal)
            return all(refutation(case.facts, session) is not None for case in found)
    except (OutOfFuel, OutOfReach, Unsupported):
        return False
