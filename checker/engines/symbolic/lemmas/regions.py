"""Sums of one summand under several conditions, split as in a Venn diagram."""

from collections.abc import Iterator
from itertools import product

from checker.engines.symbolic.facts import Fact, by_rule
from checker.engines.symbolic.lemmas.branch import Branch
from checker.engines.symbolic.normal.forms import (
    FALSE,
    Formula,
    Grade,
    If,
    Index,
    Monomial,
    Op,
    Poly,
)
from checker.engines.symbolic.normal.formulas import (
    conjunction,
    implies,
    indicator,
    negation,
    nonnegative,
    zero,
)
from checker.engines.symbolic.normal.polynomials import multiply, negate, partition, term
from checker.engines.symbolic.normal.substitution import opened
from checker.engines.symbolic.normal.sums import Indices, is_member, total, within
from checker.engines.symbolic.rules import Rule

MAX_CONDITIONS = 4


def regions(branch: Branch) -> Iterator[Fact]:
    groups: dict[tuple[Indices, Monomial], dict[Formula, None]] = {}
    for sum_ in branch.operators(Op.SUM):
        indices, body, _ = opened(sum_)
        if len(body.terms) == 1 and all(not bound or bound.is_nonnegative for _, bound in indices):
            tests, summand = partition(body.terms[0][0], lambda atom: isinstance(atom, If))
            found = (atom.condition for atom, _ in tests.factors if isinstance(atom, If))
            groups.setdefault((indices, summand), {}).update(dict.fromkeys(found))
    for (indices, summand), conditions in groups.items():
        chosen = list(conditions)[:MAX_CONDITIONS]
        for signs in product((True, False), repeat=len(chosen)) if chosen else ():
            literals = [c if holds else negation(c) for c, holds in zip(chosen, signs, strict=True)]
            if all(_is_finite(index, literals) for index in indices):
                yield from _signs(branch, indices, term(summand), conjunction(*literals))


def _is_finite(index: Index, literals: list[Formula]) -> bool:
    var, bound = index
    return bool(bound) or var.sort.grade is Grade.POINT or any(is_member(c, var) for c in literals)


def _signs(branch: Branch, indices: Indices, summand: Poly, region: Formula) -> Iterator[Fact]:
    if region is FALSE:
        return
    value = total(indices, multiply(indicator(region), summand))
    there = conjunction(region, *map(within, indices))
    for claim, formula in (
        (zero(summand), zero(value)),
        (nonnegative(summand), nonnegative(value)),
        (nonnegative(negate(summand)), nonnegative(negate(value))),
    ):
        if branch.entails(implies(there, claim)):
            yield by_rule(
                Rule.REGIONS, formula, "Where ", region, ", ", claim, ", so ", formula, "."
            )
            return
