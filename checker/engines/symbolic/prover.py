"""Proofs for finite types of every size, as evidence."""

import math
from collections.abc import Sequence

from checker.engines.evidence import Budget, Engine, Evidence, Outcome, Step
from checker.engines.lowering import Problem
from checker.engines.lowering.problem import Premise
from checker.engines.symbolic.facts import Fact
from checker.engines.symbolic.induction import schemes
from checker.engines.symbolic.proofs import Proof, Remark, steps
from checker.engines.symbolic.reading.problems import Case, cases
from checker.engines.symbolic.rules import Rule
from checker.engines.symbolic.search import Search
from checker.engines.symbolic.solver.session import Session
from checker.engines.symbolic.work import OutOfFuel, OutOfReach, OutOfTime, allowance, working
from checker.logic.errors import IllTyped
from checker.logic.terms import FALSE, TRUE, Term

PROOF_FUEL = 120_000
CLASH_FUEL = 40_000
DIRECT_FUEL = 80_000
INDUCTION_FUEL = 30_000

# Rules that are applied all through a proof, and so are reported once.
_NORMALISING = [rule for rule in Rule][4:18]


class _Failure(Exception):
    """Says what stopped the prover."""


def prove(problem: Problem, budget: Budget) -> Evidence:
    if problem.goal == TRUE:
        step = Step(Rule.UNFOLD.title, "With its definitions unfolded, the goal is True.")
        return Evidence(
            Engine.SYMBOLIC, Outcome.PROVED, "Holds merely by unfolding.", steps=(step,)
        )
    try:
        found = _proof(problem, problem.premises, problem.goal, budget, Session(), PROOF_FUEL)
    except _Failure as failure:
        return Evidence(Engine.SYMBOLIC, Outcome.INCONCLUSIVE, str(failure))
    scope = " for finite types of every size" if problem.types else ""
    return Evidence(
        Engine.SYMBOLIC, Outcome.PROVED, f"Proved{scope}, {_method(found)}.", steps=found
    )


def contradict(problem: Problem, budget: Budget) -> Evidence:
    """Prove that the hypotheses clash, and leave out each one that the clash does not need."""
    session = Session()

    def clash(kept: list[Premise]) -> tuple[Step, ...]:
        premises = [p for p in problem.premises if p.is_invariant or p in kept]
        return _proof(problem, premises, FALSE, budget, session, CLASH_FUEL)

    needed = [premise for premise in problem.premises if not premise.is_invariant]
    try:
        if not needed:
            raise _Failure("There is no hypothesis.")
        found = clash(needed)
        for premise in reversed(list(needed)):
            fewer = [other for other in needed if other is not premise]
            try:
                found, needed = clash(fewer), fewer
            except _Failure as failure:
                if isinstance(failure.__cause__, OutOfTime):
                    raise
        if not needed:
            raise _Failure("The type of some variable has no value, whatever the hypotheses say.")
    except _Failure as failure:
        return Evidence(Engine.SYMBOLIC, Outcome.INCONCLUSIVE, str(failure))
    summary = f"The hypotheses cannot all hold, {_method(found)}."
    names = tuple(premise.name for premise in needed)
    return Evidence(Engine.SYMBOLIC, Outcome.CONTRADICTORY, summary, steps=found, clash=names)


def _proof(
    problem: Problem,
    premises: Sequence[Premise],
    goal: Term,
    budget: Budget,
    session: Session,
    fuel: float,
) -> tuple[Step, ...]:
    try:
        with working(budget, fuel) as work:
            proof: Proof = []
            for case in cases(problem, premises, goal):
                proof += _of_case(case, session, has_goal=goal != FALSE)
            work.fuel = math.inf
            return (*_preamble(list(work.applied)), *steps(proof, session))
    except OutOfTime as error:
        raise _Failure("The prover ran out of time.") from error
    except OutOfFuel as error:
        raise _Failure("The prover reached its work limit.") from error
    except (OutOfReach, RecursionError, IllTyped) as error:
        raise _Failure("The statement is too large for the prover.") from error


def _of_case(case: Case, session: Session, *, has_goal: bool) -> Proof:
    proof = _refutation(case.facts, session)
    if proof is None:
        raise _Failure("The prover's rules found no proof.")
    if case.empty:
        names = " and ".join(type_.name for type_ in case.empty)
        return [Remark(Rule.EMPTY, (f"Case: {names} has no point.",), proof)]
    ranges = [Remark(Rule.RANGE, (f"By the hypotheses, {', '.join(case.ranges)}.",))]
    return [*ranges, *proof] if case.ranges else proof


def _refutation(facts: list[Fact], session: Session) -> Proof | None:
    proof = None
    with allowance(DIRECT_FUEL):
        proof = Search(session).refute(facts)
    if proof is not None:
        return proof
    for scheme in schemes(facts):
        with allowance(INDUCTION_FUEL):
            parts: Proof = []
            for heading, obligation in scheme:
                if (part := Search(session).refute(obligation)) is None:
                    break
                parts.append(Remark(Rule.INDUCTION, heading, part))
            else:
                return parts
    return None


def _preamble(applied: list[Rule]) -> list[Step]:
    found = []
    if Rule.POSTERIOR in applied:
        text = "Where the mass is neither 0 nor ∞, the conditional law is the joint weight over it."
        found.append(Step(Rule.POSTERIOR.title, text))
    if titles := [rule.title for rule in _NORMALISING if rule in applied]:
        found.append(Step(Rule.NORMALISE.title, f"Keep terms in normal form: {'; '.join(titles)}."))
    return found


def _method(found: tuple[Step, ...]) -> str:
    rules = dict.fromkeys(step.rule for step in found)
    return f"by: {', '.join(rules)}"
