"""Proofs for finite types of every size, as evidence."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from checker.engines import rounds
from checker.engines.evidence import Budget, Engine, Evidence, Outcome, Step
from checker.engines.grounds import by_derivation, withdrawn
from checker.engines.lowering import Premise, Problem
from checker.engines.symbolic.crosscheck.comparison import Mismatch, compare
from checker.engines.symbolic.induction import refutation
from checker.engines.symbolic.proofs import CaseProof, rules_of
from checker.engines.symbolic.rules import ProofRule
from checker.engines.symbolic.solver.session import SolverSession
from checker.engines.symbolic.translate.problems import cases
from checker.engines.symbolic.work import (
    OutOfFuel,
    OutOfReach,
    OutOfTime,
    working,
)
from checker.logic.errors import IllTyped
from checker.logic.terms import FALSE, TRUE, Term

SPARE_FUEL = 2000  # for a clash with one hypothesis fewer, beyond what the first one took
_METHODS = (ProofRule.CASES, ProofRule.INDUCTION, ProofRule.SOLVER)  # that a summary names


class _NoProof(Exception):
    """Says what stopped the prover."""


class _Found(NamedTuple):
    proofs: list[CaseProof]
    fuel: float  # that it took
    names: int  # how many constants it brought in


def prove(problem: Problem, budget: Budget, fuel: int | None = None) -> Evidence:
    if problem.goal == TRUE:
        explain = partial(_explained, problem, _Found([], 0, 0), False)
        return by_derivation("Holds merely by unfolding.", explain)
    try:
        fuel = fuel or (rounds.REAL_PROOF if problem.has_fractions else rounds.PROOF)[budget.round]
        found = _proof(problem, problem.premises, problem.goal, budget, SolverSession(), fuel)
    except _NoProof as failure:
        return Evidence(Engine.SYMBOLIC, Outcome.INCONCLUSIVE, str(failure))
    scope = " for finite types of every size" if problem.types else ""
    summary = f"Proved{scope} by {_method(found)}."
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
    summary = f"The hypotheses cannot all hold, by {_method(found)}."
    names = tuple(premise.name for premise in needed)
    return _checked(problem, found, summary, clash=names)


def _checked(
    problem: Problem, found: _Found, summary: str, clash: tuple[str, ...] = ()
) -> Evidence:
    """A derivation counts only if its normal forms agree with the evaluator."""
    try:
        compare(problem, [each.case for each in found.proofs])
    except Mismatch as mismatch:
        return withdrawn(Engine.SYMBOLIC, f"The prover misread the statement. {mismatch}")
    return by_derivation(summary, partial(_explained, problem, found, bool(clash)), clash)


def _explained(problem: Problem, found: _Found, is_clash: bool, budget: Budget) -> tuple[Step, ...]:
    from checker.engines.symbolic.explain import steps  # most runs show no proof

    return steps(problem, found.proofs, found.names, found.fuel, budget, is_clash)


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
            proofs = []
            for case in cases(problem, premises, goal):
                if (proof := refutation(case.facts, session)) is None:
                    raise _NoProof("The prover found no proof.")
                proofs.append(CaseProof(case, proof))
            return _Found(proofs, fuel - work.fuel, work.names)
    except OutOfTime as error:
        raise _NoProof("The prover ran out of time.") from error
    except OutOfFuel as error:
        raise _NoProof("The prover reached its work limit.") from error
    except (OutOfReach, RecursionError, IllTyped) as error:
        raise _NoProof("The statement is too large for the prover.") from error


def _method(found: _Found) -> str:
    used = set().union(*(rules_of(each.proof) for each in found.proofs))
    *others, last = "normal forms", *(rule.title for rule in _METHODS if rule in used)
    return f"{', '.join(others)} and {last}" if others else last
