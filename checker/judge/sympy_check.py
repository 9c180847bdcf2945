"""Sets the check in sympy against the verdict of the other engines.

It can make a verdict worse, and never better. That sympy could not simplify something counts for
nothing: a disagreement always has exact values.
"""

from dataclasses import replace
from math import inf

from checker.engines.computer_algebra import Check, check
from checker.engines.evidence import Budget, Evidence, Instance, Outcome, Witness
from checker.judge.verdict import Judgement, Verdict, decide
from checker.logic.statement import Statement
from checker.logic.terms import Lit
from checker.logic.types import Fin, TypeVar

_COVERED_BY = {
    Verdict.PROVED: "The proof covers the values that this leaves out.",
    Verdict.PROVED_FINITE: "The proof covers the values that this leaves out.",
    Verdict.BOUNDED: "The bounded check covers the values that this leaves out, within its bounds.",
}


def with_sympy(statement: Statement, judgement: Judgement, budget: Budget) -> Judgement:
    found = check(statement, budget)
    if judgement.verdict is Verdict.ERROR:
        return _with(judgement, found.evidence)
    is_covered = judgement.verdict.passes or judgement.verdict.fails
    if found.evidence.details.get("assumed_nonzero") and not is_covered:
        unassuming = check(statement, budget, assumes=False)
        found = found if unassuming.evidence.outcome is Outcome.INCONCLUSIVE else unassuming
    if found.counterexample is not None:
        return _against_verdict(found, found.counterexample, judgement, budget)
    if judgement.counterexample:
        return _at_counterexample(found, judgement.counterexample, judgement)
    if judgement.verdict is Verdict.VACUOUS and found.has_instance:
        objection = "sympy found exact values that meet the hypotheses."
        return _disagreement(judgement, found.evidence, objection)
    return _with(judgement, _with_coverage(found.evidence, judgement.verdict))


def _against_verdict(
    found: Check, witness: Witness, judgement: Judgement, budget: Budget
) -> Judgement:
    """sympy's values are replayed by the evaluator, as every counterexample is."""
    if judgement.verdict is Verdict.REFUTED:
        return _with(judgement, found.evidence)
    from checker.engines.quantified.confirmation import confirm
    from checker.engines.quantified.oracle import Oracle

    oracle = Oracle(budget, 0)
    replayed = confirm(found.statement, witness, oracle, wants_example=True)
    evidence = replace(found.evidence, instance=replayed.instance)
    variables = replayed.instance.variables if replayed.instance else ()
    values = ", ".join(f"`{shown.name} := {shown.value}`" for shown in variables)
    objection = f"sympy finds it to fail at {values}." if values else "sympy finds it to be false."
    if replayed.outcome is Outcome.TESTED:
        return _disagreement(judgement, evidence, f"{objection} The evaluator does not.")
    if replayed.outcome is not Outcome.REFUTED:
        summary = f"sympy's counterexample was not confirmed. {replayed.summary}"
        return _with(judgement, Evidence(evidence.engine, Outcome.INCONCLUSIVE, summary))
    if _is_contradicted(judgement, witness):
        return _disagreement(judgement, evidence, f"{objection} So does the evaluator.")
    return replace(decide([evidence]), reason=replayed.summary, round=judgement.round)


def _is_contradicted(judgement: Judgement, witness: Witness) -> bool:
    """A bounded check is contradicted only by values that lie within its bounds."""
    sizes = {
        var.name: type_.bound.value
        for var, type_ in witness.items()
        if isinstance(var, TypeVar) and isinstance(type_, Fin) and isinstance(type_.bound, Lit)
    }
    covered = (each.covered.sizes for each in judgement.evidence if each.covered)
    is_within = any(
        all(sizes.get(name, inf) <= most for name, most in bounds.items()) for bounds in covered
    )
    return is_within or judgement.verdict.is_proof or judgement.verdict is Verdict.VACUOUS


def _at_counterexample(found: Check, instance: Instance, judgement: Judgement) -> Judgement:
    """Another engine's, which may lie at a larger size, at ∞, or where a denominator is 0."""
    statement, evidence = found.statement, found.evidence
    names = {type_.name for type_ in statement.types} | {var.name for var in statement.variables}
    # Any further entry, such as a coarse σ-algebra, is part of it and is not in its witness.
    is_whole = all(shown.name in names for shown in instance.variables)
    if not (is_whole and (there := found.at(instance.witness))):
        return _with(judgement, _outside(evidence))
    fails, is_covered, values = there
    if is_covered:
        objection = f"{evidence.summary} The counterexample lies within that."
        return _disagreement(judgement, evidence, objection)
    if not fails:
        return _with(judgement, _outside(evidence))
    summary = "sympy, too, finds the statement to fail at the counterexample."
    if evidence.outcome is Outcome.VERIFIED:
        summary = f"{summary} Its symbolic check, which found no fault, leaves such values out."
    details = {**evidence.details, "values": values}
    return _with(judgement, Evidence(evidence.engine, Outcome.REFUTED, summary, details=details))


def _outside(evidence: Evidence) -> Evidence:
    """What sympy verified of a false statement is not to read as a pass."""
    if evidence.outcome is not Outcome.VERIFIED:
        return evidence
    summary = f"The counterexample lies outside what sympy covered. {evidence.summary}"
    return replace(evidence, outcome=Outcome.INCONCLUSIVE, summary=summary)


def _with_coverage(evidence: Evidence, verdict: Verdict) -> Evidence:
    """Says who answers for the values that sympy set aside."""
    if not (evidence.details.get("assumed_nonzero") or evidence.details.get("assumed_finite")):
        return evidence
    coverage = _COVERED_BY.get(
        verdict, "No engine has covered all the values that this leaves out."
    )
    return replace(evidence, summary=f"{evidence.summary} {coverage}")


def _with(judgement: Judgement, evidence: Evidence) -> Judgement:
    reason = judgement.reason or evidence.summary
    return replace(judgement, reason=reason, evidence=(*judgement.evidence, evidence))


def _disagreement(judgement: Judgement, evidence: Evidence, objection: str) -> Judgement:
    others = f"Without sympy it is `{judgement.verdict}`. {judgement.reason}".rstrip()
    reason = f"The engines disagree. {others} {objection}"
    return Judgement(Verdict.ERROR, reason, (*judgement.evidence, evidence), round=judgement.round)
