"""The sign of a combination of sums, from the sign of its term at a generic index."""

from collections.abc import Callable, Iterator
from itertools import combinations, islice

from checker.engines.smt import signs as sign
from checker.engines.symbolic.facts import Fact, lemma
from checker.engines.symbolic.lemmas.branch import Branch
from checker.engines.symbolic.lemmas.combinations import Combination, kinds, readings
from checker.engines.symbolic.normal.forms import ONE, ZERO, FormOp, Formula, Not, Poly, Relation
from checker.engines.symbolic.normal.formulas import (
    at_most,
    conjunction,
    disjunction,
    equal,
    exists,
    for_all,
    indicator,
    is_comparison,
    negation,
    nonnegative,
    nonzero,
    zero,
)
from checker.engines.symbolic.normal.polynomials import (
    add,
    multiply,
    of,
    primitive,
    subtract,
    variable,
)
from checker.engines.symbolic.rules import ProofRule

MAX_POINTS = 3
MAX_PAIRS = 6


def written(branch: Branch) -> Iterator[Fact]:
    """Each sum, and each combination of sums that a fact speaks of."""
    polys = [*branch.polynomials(), *map(of, branch.operators(FormOp.SUM))]
    scaled = dict.fromkeys(primitive(poly)[1] for poly in polys if poly is not ZERO)
    for combination in dict.fromkeys(c for poly in scaled for c in readings(branch, poly)):
        yield from bounds(branch, combination)


def differences(branch: Branch) -> Iterator[Fact]:
    """Two sums that speak of some function in common."""
    pairs = (
        subtract(of(first), of(second))
        for first, second in combinations(branch.operators(FormOp.SUM), 2)
        if first.free & second.free and kinds(first) == kinds(second)
    )
    for poly in islice(pairs, MAX_PAIRS):
        for combination in islice(readings(branch, poly), 1):
            for signed in (combination, -combination):
                yield from _everywhere(signed, branch.entails)


def towards_goal(branch: Branch) -> Iterator[Fact]:
    """Prove the goal term by term.

    For `∑ i, f i ≤ ∑ i, g i`, the prover runs on `f i ≤ g i` at a generic index, with a small
    allowance.
    """
    goals = [fact.formula for fact in branch.facts if fact.origin.is_goal] + branch.goals
    hypotheses = [fact.formula for fact in branch.facts if not fact.origin.rule]
    for formula in dict.fromkeys(goals if any(map(_relation, goals)) else hypotheses):
        relation = _relation(formula)
        for combination in readings(branch, relation.poly, thorough=True) if relation else ():
            if found := _against(branch, formula, combination):
                yield from found
                break


def bounds(branch: Branch, combination: Combination) -> Iterator[Fact]:
    """What quick questions show of a combination: its value, or else a bound on either side."""
    points = branch.points(combination.var.sort)[:MAX_POINTS]
    is_plain = len(combination.value.terms) == 1 and combination.value.signs != sign.ANY
    if is_plain and not combination.value.is_nonnegative:
        combination = -combination
    sides = [side for side in (combination, -combination) if branch.entails(nonnegative(side.term))]
    if len(sides) == 2:
        yield _vanishing(combination)
        return
    if not is_plain:  # of a plain sum the solver is told as much anyway
        yield from (fact for side in sides for fact in _everywhere(side, branch.entails))
    is_singled_out = bool(points) and branch.singles_out_points
    if is_singled_out and (exact := _apart(branch, combination, points, zero)):
        yield exact
        return
    for side in (combination, -combination):
        is_likely = len(points) > 1 if side in sides else is_singled_out
        if is_likely and (bound := _apart(branch, side, points, nonnegative)):
            yield bound


def _relation(formula: Formula) -> Relation | None:
    relation = formula.formula if isinstance(formula, Not) else formula
    return relation if is_comparison(relation) else None


def _against(branch: Branch, formula: Formula, combination: Combination) -> list[Fact]:
    match formula:
        case Relation(FormOp.NEGATIVE):
            return _everywhere(combination, branch.proves)
        case Not(Relation(FormOp.NEGATIVE)):
            return _everywhere(-combination, branch.proves)
        case Relation():
            return _everywhere(combination, branch.proves) or _everywhere(
                -combination, branch.proves
            )
    return [_vanishing(combination)] if branch.proves(zero(combination.term)) else []


def _vanishing(combination: Combination) -> Fact:
    reason = "term by term, as ", combination.term, " is 0 for each ", combination.var
    return lemma(ProofRule.TERMWISE, zero(combination.value), reason, zero(combination.term))


def _everywhere(combination: Combination, proves: Callable[[Formula], bool]) -> list[Fact]:
    value, var, summand = combination.value, combination.var, combination.term
    if not proves(nonnegative(summand)):
        return []
    each = for_all(var, at_most(summand, value))
    some = disjunction(zero(value), exists(var, nonzero(summand)))
    reason = "term by term, as ", summand, " is not negative for any ", var
    condition = nonnegative(summand)
    return [lemma(ProofRule.TERMWISE, nonnegative(value), reason, condition, more=(each, some))]


def _apart(
    branch: Branch,
    combination: Combination,
    points: list[Poly],
    has_sign: Callable[[Poly], Formula],
) -> Fact | None:
    """The sign of a sum less its terms at the named points.

    If `0 ≤ f i` for each i other than a and b, then `f a + f b ≤ ∑ i, f i`, where `f b` is counted
    only if `b ≠ a`.
    """
    is_named = disjunction(*(equal(variable(combination.var), point) for point in points))
    claim = disjunction(is_named, has_sign(combination.term))
    if not branch.entails(claim):
        return None
    parts = []
    for n, point in enumerate(points):
        is_first = conjunction(*(negation(equal(point, earlier)) for earlier in points[:n]))
        counts = ONE if branch.entails(is_first) else indicator(is_first)
        parts.append(multiply(counts, combination.at(point)))
    sign_ = " is 0" if has_sign is zero else " is not negative"
    others = [word for point in points for word in (" or ", point)][1:]
    reason = combination.term, f"{sign_} unless ", combination.var, " is ", *others
    sides = combination.value, add(*parts)
    equates = sides if has_sign is zero else None
    return lemma(ProofRule.POINTS, has_sign(subtract(*sides)), reason, claim, equates=equates)
