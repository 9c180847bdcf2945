"""Products of two sums, as a double sum added to its mirror image: Chebyshev and Cauchy–Schwarz."""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, islice

from checker.engines.symbolic.facts import Fact, by_rule
from checker.engines.symbolic.lemmas.branch import Branch
from checker.engines.symbolic.normal.forms import Index, Monomial, Op, Poly
from checker.engines.symbolic.normal.formulas import conjunction, implies, nonnegative
from checker.engines.symbolic.normal.polynomials import (
    add,
    combination,
    multiply,
    negate,
    over,
    subtract,
    term,
    variable,
)
from checker.engines.symbolic.normal.substitution import opened, substitute
from checker.engines.symbolic.normal.sums import total, within
from checker.engines.symbolic.normal.traversal import local
from checker.engines.symbolic.rules import Rule

MAX_SUMS = 8
MAX_MINORS = 12


def minors(branch: Branch) -> Iterator[Fact]:
    """For summands with `a * b = c * d`, the sign of `∑ a * ∑ b - ∑ c * ∑ d`."""
    for index, summands in _summands(branch).items():
        for a, b, c, d in islice(_proportions(summands), MAX_MINORS):
            yield from _minor(branch, index, a, b, c, d)
        yield from islice(_gram(branch, index, summands), 2)


def _summands(branch: Branch) -> dict[Index, list[Poly]]:
    found: dict[Index, list[Poly]] = {}
    for sum_ in branch.operators(Op.SUM):
        indices, body, _ = opened(sum_)
        if len(indices) == len(body.terms) == 1:
            [index] = indices
            if index.bound is None or index.bound.is_nonnegative:
                found.setdefault(index, []).append(term(body.terms[0][0]))
    for index, summands in found.items():
        if index.bound:  # the sum of 1 over a range is no atom
            summands.append(multiply())
    return {index: summands[:MAX_SUMS] for index, summands in found.items()}


def _proportions(summands: list[Poly]) -> Iterator[tuple[Poly, Poly, Poly, Poly]]:
    """Those among the summands first, and then those with a fourth that is new."""
    pairs = list(combinations_with_replacement(summands, 2))
    for (a, b), (c, d) in combinations(pairs, 2):
        if not {a, b} & {c, d} and multiply(a, b) is multiply(c, d):
            yield a, b, c, d
    for c in summands:
        for a in summands:
            b = over(_monomial(multiply(c, c)), _monomial(a))
            if b and a is not c and term(b) not in summands and term(b).is_nonnegative:
                yield a, term(b), c, c


def _monomial(poly: Poly) -> Monomial:
    return poly.terms[-1][0]


def _minor(branch: Branch, index: Index, a: Poly, b: Poly, c: Poly, d: Poly) -> Iterator[Fact]:
    other = Index(local(index.var.sort, index.var), index.bound)

    def mirrored(left: Poly, right: Poly) -> Poly:
        there = {index.var: variable(other.var)}
        return add(
            multiply(left, substitute(right, there)), multiply(substitute(left, there), right)
        )

    summand = subtract(mirrored(a, b), mirrored(c, d))
    sums = [total((index,), part) for part in (a, b, c, d)]
    value = subtract(multiply(*sums[:2]), multiply(*sums[2:]))
    inside = conjunction(within(index), within(other))
    for claim, formula in ((summand, value), (negate(summand), negate(value))):
        if branch.entails(implies(inside, nonnegative(claim))):
            reason = (
                "At two generic indices ",
                nonnegative(claim),
                ", so ",
                nonnegative(formula),
                ".",
            )
            yield by_rule(Rule.MIRROR, nonnegative(formula), *reason)
            return


def _gram(branch: Branch, index: Index, summands: list[Poly]) -> Iterator[Fact]:
    """The same with three factors: a matrix of sums of `w * f * g` has no negative determinant."""

    def between(a: Poly, b: Poly) -> Poly | None:
        return next(
            (c for c in summands if c not in (a, b) and multiply(c, c) is multiply(a, b)), None
        )

    for a, b, c in combinations(summands, 3):
        ab, ac, bc = between(a, b), between(a, c), between(b, c)
        if not (ab and ac and bc) or multiply(ab, ac, bc) is not multiply(a, b, c):
            continue
        if branch.entails(implies(within(index), *map(nonnegative, (a, b, c)))):
            x, y, z, xy, xz, yz = (total((index,), part) for part in (a, b, c, ab, ac, bc))
            products = (x, y, z), (xy, xz, yz), (x, yz, yz), (y, xz, xz), (z, xy, xy)
            scales = 1, 2, -1, -1, -1
            value = combination((multiply(*p), k) for p, k in zip(products, scales, strict=True))
            reason = "No term's matrix has rank above 1 or a negative diagonal, so "
            yield by_rule(Rule.MIRROR, nonnegative(value), reason, nonnegative(value), ".")
