"""Products and greatest values, from what holds of their bodies at a generic index."""

from collections.abc import Iterator
from itertools import combinations, islice

from checker.engines.symbolic.facts import Fact, lemma
from checker.engines.symbolic.lemmas.branch import Branch
from checker.engines.symbolic.normal.forms import ONE, TRUE, FormOp, Formula, Poly
from checker.engines.symbolic.normal.formulas import (
    at_most,
    conditional,
    conjunction,
    equal,
    iff,
    implies,
    nonnegative,
    nonzero,
    positive,
)
from checker.engines.symbolic.normal.polynomials import of
from checker.engines.symbolic.normal.substitution import opened
from checker.engines.symbolic.normal.sums import within
from checker.engines.symbolic.rules import ProofRule

MAX_COMPARED = 6


def ranges(branch: Branch) -> Iterator[Fact]:
    """A product is in [0, 1] if each factor is, and likewise for other such sets.

    That holds of any set that has 1, the empty product, and is closed under multiplication: here
    the numbers that are not negative, positive, not 0, in [0, 1], or at least 1.
    """
    for product in branch.operators(FormOp.PRODUCT):
        (index,), body, guard = opened(product)
        for is_inside in (nonnegative, positive, nonzero, _is_fraction, _is_at_least_one):
            claim = implies(conjunction(within(index), guard), is_inside(body))
            if branch.entails(claim):
                reason = "factor by factor, as ", is_inside(body)
                yield lemma(ProofRule.FACTORWISE, is_inside(of(product)), reason, claim)


def compared(branch: Branch) -> Iterator[Fact]:
    """Two products, or two greatest values, over one range are equal if their bodies always are.

    For products, `0 ≤ f i ≤ g i` at every index also gives `∏ i, f i ≤ ∏ i, g i`.
    """
    for op in (FormOp.PRODUCT, FormOp.GREATEST):
        for one, other in islice(combinations(branch.operators(op), 2), MAX_COMPARED):
            (index,), body, guard = opened(one)
            (same,), rest, condition = opened(other)
            if index != same:
                continue
            u, v = of(one), of(other)
            if op is FormOp.PRODUCT:
                body, rest = conditional(guard, body, ONE), conditional(condition, rest, ONE)
                guard = condition = TRUE
            agree = conjunction(iff(guard, condition), implies(guard, equal(body, rest)))
            claims = [(agree, equal(u, v))]
            if op is FormOp.PRODUCT:
                claims += [
                    (conjunction(nonnegative(x), at_most(x, y)), at_most(small, big))
                    for x, y, small, big in ((body, rest, u, v), (rest, body, v, u))
                ]
            for claim, formula in claims:
                if branch.entails(always := implies(within(index), claim)):
                    reason = "at each index, ", claim
                    yield lemma(ProofRule.FACTORWISE, formula, reason, always)
                    break


def _is_fraction(value: Poly) -> Formula:
    return conjunction(nonnegative(value), at_most(value, ONE))


def _is_at_least_one(value: Poly) -> Formula:
    return at_most(ONE, value)
