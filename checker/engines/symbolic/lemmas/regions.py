"""Sums under several conditions, split as in a Venn diagram."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product

from checker.engines.symbolic.facts import Fact, lemma
from checker.engines.symbolic.lemmas.branch import Branch
from checker.engines.symbolic.normal.forms import (
    FALSE,
    FormOp,
    Formula,
    Grade,
    Indicator,
    Monomial,
    Poly,
)
from checker.engines.symbolic.normal.formulas import (
    conjunction,
    implies,
    indicator,
    is_comparison,
    negation,
    nonnegative,
    zero,
)
from checker.engines.symbolic.normal.polynomials import multiply, negate, over, partition, term
from checker.engines.symbolic.normal.substitution import opened
from checker.engines.symbolic.normal.sums import Indices, depending, is_finite_range, total, within
from checker.engines.symbolic.rules import ProofRule

MAX_CONDITIONS = 4
MAX_SHARED_CONDITIONS = 2
MAX_SUMMANDS = 8


@dataclass
class Family:
    """The sums over some indices: each summand, with the conditions that it is found under."""

    indices: Indices
    summands: dict[Monomial, dict[Formula, None]] = field(default_factory=dict)

    @property
    def bodies(self) -> list[Poly]:
        """Each summand, and each under each one of its conditions."""
        own = self.summands.items()
        kept = (multiply(term(m), indicator(c)) for m, conditions in own for c in conditions)
        return [*map(term, self.summands), *kept]

    @property
    def conditions(self) -> list[Formula]:
        return list({condition: None for own in self.summands.values() for condition in own})

    def regions(self, conditions: list[Formula]) -> Iterator[Formula]:
        for signs in product((True, False), repeat=len(conditions)) if conditions else ():
            literals = [
                c if holds else negation(c) for c, holds in zip(conditions, signs, strict=True)
            ]
            is_finite = all(is_finite_range(index, literals) for index in self.indices)
            if is_finite and conjunction(*literals) is not FALSE:
                yield conjunction(*literals)


def families(branch: Branch) -> list[Family]:
    found: dict[Indices, Family] = {}
    for sum_ in branch.operators(FormOp.SUM):
        indices, body, _ = opened(sum_)
        if len(body.terms) == 1 and all(not bound or bound.is_nonnegative for _, bound in indices):
            tests, summand = partition(body.terms[0][0], lambda atom: isinstance(atom, Indicator))
            own = found.setdefault(indices, Family(indices)).summands.setdefault(summand, {})
            own.update(
                (atom.condition, None) for atom, _ in tests.factors if isinstance(atom, Indicator)
            )
    return list(found.values())


def regions(branch: Branch) -> Iterator[Fact]:
    """Split sums by their conditions, as in a Venn diagram, and find the sign of each part.

    With `∑ i ∈ s, f i` and `∑ i ∈ t, f i`, where `0 ≤ f i`, the sum over s less t is not negative.
    In normal form it is `∑ i ∈ s, f i - ∑ i ∈ s ∩ t, f i`, so this relates the sums of the problem.
    """
    for family in families(branch):
        for summand, conditions in family.summands.items():
            for region in family.regions(list(conditions)[:MAX_CONDITIONS]):
                yield from _sign(branch, family.indices, term(summand), region)


def shared_regions(branch: Branch) -> Iterator[Fact]:
    """Likewise in the regions of all the conditions, each of which is also weighted and summed."""
    for family in families(branch):
        conditions = family.conditions[:MAX_SHARED_CONDITIONS]
        variables = [index.var for index in family.indices]
        gaps = [c.poly for c in conditions if is_comparison(c)]
        weighted = [
            multiply(term(weight), gap)
            for gap in gaps
            for summand in family.summands
            for monomial, _ in gap.terms
            if gap.grade < Grade.POINT and (varying := depending(monomial, *variables)[0]).factors
            if (weight := over(summand, varying))
        ]
        summands = list(dict.fromkeys((*weighted, *map(term, family.summands))))
        for region in family.regions(conditions) if len(summands) > 1 else ():
            for summand in summands[:MAX_SUMMANDS]:
                yield from _sign(branch, family.indices, summand, region)


def _sign(branch: Branch, indices: Indices, summand: Poly, region: Formula) -> Iterator[Fact]:
    value = total(indices, multiply(indicator(region), summand))
    there = conjunction(region, *map(within, indices))
    for sign in (zero, nonnegative, lambda poly: nonnegative(negate(poly))):
        if branch.entails(claim := implies(there, sign(summand))):
            reason = "sum the terms at which ", region, "; each has ", sign(summand)
            yield lemma(ProofRule.REGIONS, sign(value), reason, claim)
            return
