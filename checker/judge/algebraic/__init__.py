"""Checks a statement that is generic in an algebraic structure, such as `[Monoid M]`.

A proof must come from the laws of the classes (`judge/structures.py`) or, for an ordered field,
from the case ℝ (`ordered_fields`). A counterexample may be any instance of the classes
(`instances`).
"""

from contextlib import suppress
from dataclasses import replace

from checker.engines.evidence import Budget, Engine, Outcome
from checker.engines.lowering import Problem, generalised, lower
from checker.judge import real_values
from checker.judge.algebraic.instances import InstanceSearch
from checker.judge.algebraic.ordered_fields import at_reals
from checker.judge.settings import Settings
from checker.judge.structures import opened, with_laws
from checker.judge.verdict import Judgement, Verdict, decide
from checker.library.assumptions import declared_finite
from checker.logic.binding import walk
from checker.logic.errors import Unsupported
from checker.logic.statement import Statement
from checker.logic.terms import FALSE
from checker.logic.types import Number


def check_generic(
    statement: Statement, settings: Settings, budget: Budget, prove: real_values.Solve
) -> Judgement:
    """Search briefly, try to prove, and then search as far as is still useful.

    After a full proof, search goes on only until it has an instance of the hypotheses, unless the
    proof is to be challenged.
    """
    search = InstanceSearch(statement, settings, budget)
    search.until(lambda: True)  # one step
    proof = None
    is_over_reals = False
    if Engine.SYMBOLIC in settings.engines and not search.found(Outcome.REFUTED):
        proof = _proof_over_reals(statement, search, prove)
        is_over_reals = proof is not None
        with suppress(Unsupported):
            proof = proof or _proof(statement, search, prove)
    if proof and proof.verdict is Verdict.ERROR:
        return proof
    may_be_false = not proof or proof.verdict is Verdict.PROVED_FINITE
    if may_be_false or settings.challenge_proofs:
        search.until(lambda: False)
    elif proof and proof.verdict is Verdict.PROVED and not search.has_instance:
        search.until(lambda: search.has_instance)
    if proof and not may_be_false:
        is_wanted = Engine.SEARCH in settings.engines and statement.conclusion != FALSE
        return decide(
            [*search.evidence, *proof.evidence], "", is_wanted and not search.has_instance
        )
    # A proof for finite types counts only if it covers some case: there is no finite ordered field.
    # One over ℝ is not for finite fields, but only for finite index types.
    is_met = search.has_instance if is_over_reals else search.has_finite_instance
    if proof and is_met and not search.found(Outcome.REFUTED):
        return replace(proof, evidence=(*search.evidence, *proof.evidence))
    return search.judgement()


def _proof_over_reals(
    statement: Statement, search: InstanceSearch, prove: real_values.Solve
) -> Judgement | None:
    special = at_reals(statement, search.structures)
    found = special and prove(special, not search.has_instance)
    decisive = (Verdict.PROVED, Verdict.PROVED_FINITE, Verdict.VACUOUS, Verdict.ERROR)
    return found if found and found.verdict in decisive else None


def _proof(
    statement: Statement, search: InstanceSearch, prove: real_values.Solve
) -> Judgement | None:
    """Prove it from the laws: by first-order logic, by cases on data or, given numbers, by the
    prover.
    """
    from checker.engines.search import by_cases
    from checker.engines.symbolic import first_order

    budget, chosen = search.budget.share(0.3), search.structures
    lawless = opened(statement, chosen)
    lawful = with_laws(lawless, chosen, every=False)
    problem = _lowered(lawful, budget)
    if problem and not problem.discrete_types and problem.finite_types <= declared_finite(lawful):
        found = first_order.prove(problem, budget, may_clash=not search.has_instance)
        if found.outcome is not Outcome.INCONCLUSIVE:
            return decide([found])
    if Engine.SEARCH in search.settings.engines and search.has_instance:
        cases = by_cases(lawless, budget.share(0.5))
        if cases and cases.outcome is Outcome.PROVED:
            return decide([replace(cases, instance=None)])
    formulas = (problem.goal, *(each.formula for each in problem.premises)) if problem else ()
    if problem and any(isinstance(node, Number) for node in walk(*formulas)):
        judgement = prove(problem.statement, not search.has_instance)
        # Some laws may be left out, so a counterexample need not be an instance of the classes.
        # If `List α` was generalised to a type variable, a proof for finite types misses it.
        finite = [Verdict.PROVED_FINITE] if problem.statement is lawful else []
        if judgement.verdict in (Verdict.PROVED, Verdict.VACUOUS, Verdict.ERROR, *finite):
            return judgement
    return None


def _lowered(statement: Statement, budget: Budget) -> Problem | None:
    """The lowered statement or, if it cannot be lowered, a lowered generalisation of it."""
    try:
        return lower(statement, round=budget.round)
    except Unsupported:
        general = generalised(statement, budget.round)
    with suppress(Unsupported):
        return lower(general, round=budget.round) if general else None
    return None
