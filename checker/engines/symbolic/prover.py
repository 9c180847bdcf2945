"""Proofs for finite types of every size, as evidence."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from checker.engines import rounds
from checker.engines.evidence import Budget, Engine, Evidence, Outcome, Step
from checker.engines.grounds import by_derivation, withdrawn
from checker.engines.lowering import Premise, Problem
from checker.engines.symbolic.crosscheck.comparison import Mismatch, compare
from checker.engines.symbolic.facts import Fact
from checker.engines.symbolic.induction import schemes
from checker.engines.symbolic.proofs import Proof, Remark, steps
from checker.engines.symbolic.rules import ProofRule
from checker.engines.symbolic.solver.session import SolverSession
from checker.engines.symbolic.tableau import Tableau
from checker.engines.symbolic.translate.problems import EmptinessCase, cases
from checker.engines.symbolic.work import (
    OutOfFuel,
    OutOfReach,
    OutOfTime,
    allowance,
    current,
    working,
)
from checker.logic.errors import IllTyped
from checker.logic.terms import FALSE, TRUE, Term

ATTEMPT_FUEL = 50_000  # for the direct proof, and for each induction, if there is not far more
SPARE_FUEL = 2000  # for a clash with one hypothesis fewer, beyond what the first one took


class _NoProof(Exception):
    """Says what stopped the prover."""


class _Found(NamedTuple):
    steps: tuple[Step, ...]
    fuel: float  # that it took
    cases: list[EmptinessCase]


def prove(problem: Problem, budget: Budget, fuel: int | None = None) -> Evidence:
    if problem.goal == TRUE:
        step = Step(ProofRule.UNFOLD.title, "With its definitions unfolded, the goal is True.")
        return by_derivation("Holds merely by unfolding.", (step,))
    try:
        fuel = fuel or (rounds.REAL_PROOF if problem.has_fractions else rounds.PROOF)[budget.round]
        found = _proof(problem, problem.premises, problem.goal, budget, SolverSession(), fuel)
    except _NoProof as failure:
        return Evidence(Engine.SYMBOLIC, Outcome.INCONCLUSIVE, str(failure))
    scope = " for finite types of every size" if problem.types else ""
    summary = f"Proved{scope} by {_method(found.steps)}."
    return _checked(problem, found, summary)


def contradict(problem: Problem, budget: Budget) -> Evidence:
    """Prove that the hypotheses clash, and leave out each one that the clash does not need."""
    session = SolverSession()

    def clash(kept: list[Premise], fuel: float) -> _Found:
        premises = [p for p in problem.premises if p.is_invariant or p in kept]
        return _proof(problem, premises, FALSE, budget, session, fuel)

    def attempt(kept: list[Premise]) -> _Found | None:
        try:
            return clash(kept, fuel)
        except _NoProof:
            return None

    needed = [premise for premise in problem.premises if not premise.is_invariant]
    try:
        if not needed:
            raise _NoProof("There is no hypothesis.")
        found = clash(needed, rounds.CLASH[budget.round])
        fuel = 1.5 * found.fuel + SPARE_FUEL
        if attempt([]) or budget.cuts_short():
            raise _NoProof("It is not shown that the variables' types have values.")
    except _NoProof as failure:
        return Evidence(Engine.SYMBOLIC, Outcome.INCONCLUSIVE, str(failure))
    for premise in needed if needed[1:] else ():
        if alone := found.fuel < SPARE_FUEL and attempt([premise]):
            found, needed = alone, [premise]
            break
    for premise in needed[::-1]:
        fewer = [other for other in needed if other is not premise]
        if smaller := fewer and attempt(fewer):
            found, needed = smaller, fewer
    summary = f"The hypotheses cannot all hold, by {_method(found.steps)}."
    names = tuple(premise.name for premise in needed)
    return _checked(problem, found, summary, clash=names)


def _checked(
    problem: Problem, found: _Found, summary: str, clash: tuple[str, ...] = ()
) -> Evidence:
    """A derivation counts only if its normal forms agree with the evaluator."""
    try:
        compare(problem, found.cases)
    except Mismatch as mismatch:
        return withdrawn(Engine.SYMBOLIC, f"The prover misread the statement. {mismatch}")
    return by_derivation(summary, found.steps, clash)


def _proof(
    problem: Problem,
    premises: Sequence[Premise],
    goal: Term,
    budget: Budget,
    session: SolverSession,
    fuel: float,
) -> _Found:
    try:
        with working(budget, fuel) as work:
            proof, closed = [], []
            for case in cases(problem, premises, goal):
                proof += _proof_of_case(case, session)
                closed.append(case)
            spent, work.fuel = fuel - work.fuel, math.inf
            return _Found(steps(proof, list(work.applied), session), spent, closed)
    except OutOfTime as error:
        raise _NoProof("The prover ran out of time.") from error
    except OutOfFuel as error:
        raise _NoProof("The prover reached its work limit.") from error
    except (OutOfReach, RecursionError, IllTyped) as error:
        raise _NoProof("The statement is too large for the prover.") from error


def _proof_of_case(case: EmptinessCase, session: SolverSession) -> Proof:
    proof = _refutation(case.facts, session)
    if proof is None:
        raise _NoProof("The prover found no proof.")
    if case.empty:
        names = " and ".join(type_.name for type_ in case.empty)
        return [Remark(ProofRule.EMPTY, (f"Case: there is no point in {names}.",), proof)]
    ranges = Remark(ProofRule.RANGE, (f"By the hypotheses, {', '.join(case.ranges)}.",))
    return [ranges, *proof] if case.ranges else proof


def _refutation(facts: list[Fact], session: SolverSession) -> Proof | None:
    fuel = max(ATTEMPT_FUEL, 0.45 * current().fuel)
    with allowance(fuel):
        if (proof := Tableau(session).refute(facts)) is not None:
            return proof
    for scheme in schemes(facts):
        with allowance(fuel):
            parts: Proof = []
            for heading, obligation in scheme:
                if (part := Tableau(session).refute(obligation)) is None:
                    break
                parts.append(Remark(ProofRule.INDUCTION, heading, part))
            else:
                return parts
    return None


def _method(found: tuple[Step, ...]) -> str:
    return "these rules: " + "; ".join(dict.fromkeys(step.rule for step in found))
