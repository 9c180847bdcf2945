"""Lemmas from ∀ hypotheses: summed with weights; and points at which sums are not 0."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, islice

from checker.engines.symbolic.equations import clause
from checker.engines.symbolic.facts import Fact, lemma
from checker.engines.symbolic.lemmas.branch import Branch
from checker.engines.symbolic.lemmas.combinations import Combination, kind
from checker.engines.symbolic.lemmas.termwise import bounds
from checker.engines.symbolic.normal.forms import (
    ONE,
    All,
    Big,
    FormOp,
    Grade,
    Index,
    Poly,
    Symbol,
)
from checker.engines.symbolic.normal.formulas import is_comparison, negation, nonzero
from checker.engines.symbolic.normal.polynomials import multiply, of, over, term, variable
from checker.engines.symbolic.normal.substitution import opened, substitute
from checker.engines.symbolic.normal.sums import depending, is_sum, total
from checker.engines.symbolic.normal.traversal import walk
from checker.engines.symbolic.rules import ProofRule
from checker.engines.symbolic.solver.instantiate import counterexample
from checker.engines.symbolic.solver.properties import has_a_term

MAX_MULTIPLES = 10
MAX_POINTS = 2
MAX_SUPPORTS = 2


def multiples(branch: Branch) -> Iterator[Fact]:
    """Multiply a `∀` hypothesis by a weight, and sum it.

    From `∀ i, f i ≤ g i`, where the problem has `∑ i, p i * f i`, the weight is `p i`. If
    `0 ≤ p i * (g i - f i)` can be shown, then `∑ i, p i * f i ≤ ∑ i, p i * g i`. Weights that give
    sums which are already in the problem are tried first.
    """
    known = set(branch.operators(FormOp.SUM))
    found = dict.fromkeys(
        c for var, claim in _claims(branch) for c in _weighted(branch, var, claim)
    )
    ranked = sorted(found, key=lambda c: sum(is_sum(a) and a not in known for a in c.value.atoms))
    for combination in ranked[:MAX_MULTIPLES]:
        yield from bounds(branch, combination)


def at_points(branch: Branch) -> Iterator[Fact]:
    """Multiples again, with the sums that the hypotheses speak of at the named points."""
    instances = [
        substitute(formula.body, {formula.var: point})
        for fact in branch.facts
        if isinstance(formula := fact.formula, All) and not fact.origin.rule and _has_sums(formula)
        for point in branch.points(formula.var.sort)[:MAX_POINTS]
    ]
    if instances:
        yield from multiples(replace(branch, goals=[*branch.goals, *instances]))


def supports(branch: Branch) -> Iterator[Fact]:
    """A point at which a sum that is not 0 has a term that is not."""
    sums = (sum_ for sum_ in branch.operators(FormOp.SUM) if branch.entails(nonzero(of(sum_))))
    for sum_ in islice(sums, MAX_SUPPORTS):
        if isinstance(nowhere := negation(has_a_term(sum_)), All):
            reason = "for some such point, as ", sum_, " is not 0"
            yield lemma(ProofRule.WITNESS, counterexample(nowhere), reason, nonzero(of(sum_)))


def _has_sums(formula: All) -> bool:
    return any(isinstance(form, Big) and formula.var in form.free for form in walk((formula.body,)))


def _claims(branch: Branch) -> list[tuple[Symbol, Poly]]:
    """Polynomials in one variable whose sign a hypothesis speaks of, and their products."""
    found = []
    for fact in branch.facts:
        if isinstance(fact.formula, All) and not fact.origin.rule:
            variables, cases = clause(fact.formula)
            polys = [f.poly for f in walk(cases) if is_comparison(f)]
            for poly in (poly for poly in polys if poly.grade < Grade.POINT):
                for var in variables:
                    found += [(var, claim) for claim in _specialised(branch, poly, var, variables)]
    plain = [(var, claim) for var, claim in found if not any(map(is_sum, claim.atoms))]
    plain += [
        (var, term(m))
        for var, claim in plain
        for m, _ in claim.terms
        if term(m).is_nonnegative and var in m.free
    ]
    products = [
        (var, multiply(one, other))
        for (var, one), (same, other) in combinations(dict.fromkeys(plain), 2)
        if var is same and any(var in atom.free and atom in other.atoms for atom in one.atoms)
    ]
    return [(var, claim) for var, claim in (*found, *products) if len(claim.terms) > 1]


def _specialised(
    branch: Branch, poly: Poly, var: Symbol, variables: tuple[Symbol, ...]
) -> list[Poly]:
    """A polynomial in one of the variables, with the others at named points."""
    polys = [poly] if var in poly.free else []
    for other in variables:
        if other is not var and other in poly.free:
            points = branch.points(other.sort)[:MAX_POINTS]
            polys = [substitute(p, {other: point}) for p in polys for point in points]
    return polys


def _weighted(branch: Branch, var: Symbol, claim: Poly) -> Iterator[Combination]:
    weights: dict[tuple[Index, Poly], None] = {}
    plain: dict[tuple[Index, Poly], None] = {}  # a hypothesis about sums is averaged by any summand
    for sum_ in branch.operators(FormOp.SUM):
        indices, body, _ = opened(sum_)
        for index in (index for index in indices if kind(index.var.sort) == kind(var.sort)):
            summand = total(tuple(other for other in indices if other is not index), body)
            own = substitute(claim, {var: variable(index.var)})
            for monomial, _scale in own.terms if len(summand.terms) == 1 else ():
                if rest := over(summand.terms[0][0], depending(monomial, index.var)[0]):
                    weights[index, term(rest)] = None
            if len(indices) == 1:
                plain[index, summand] = None
    if var.sort.grade is Grade.POINT:
        weights[Index(var), ONE] = None
    for index, factor in weights | plain if any(map(is_sum, claim.atoms)) else weights:
        own = substitute(claim, {var: variable(index.var)})
        yield Combination.summing(index, multiply(factor, own))
