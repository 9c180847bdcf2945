"""Inequalities between products of sums: those of Cauchy–Schwarz and of Chebyshev."""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, islice

from checker.engines.symbolic.facts import Fact, lemma
from checker.engines.symbolic.lemmas.branch import Branch
from checker.engines.symbolic.lemmas.regions import Family, families
from checker.engines.symbolic.normal.forms import ONE, TRUE, UNIT, Index, Monomial, Poly
from checker.engines.symbolic.normal.formulas import (
    at_most,
    conjunction,
    implies,
    indicator,
    nonnegative,
)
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
from checker.engines.symbolic.normal.substitution import substitute
from checker.engines.symbolic.normal.sums import is_finite_range, total, within
from checker.engines.symbolic.normal.traversal import local
from checker.engines.symbolic.rules import ProofRule

Four = tuple[Poly, Poly, Poly, Poly]  # summands, of which the first two multiply as the last two do

MAX_SUMMANDS = 8
MAX_PROPORTIONS = 8
MAX_POINTS = 3


def among_sums(branch: Branch) -> Iterator[Fact]:
    """For summands with `a * b = c * d`, the sign of `∑ a * ∑ b - ∑ c * ∑ d`."""
    for family in families(branch):
        summands = _summands(family)
        for four in islice(_proportions(summands), MAX_PROPORTIONS):
            yield from _minor(branch, family, four)
        yield from islice(_gram(branch, family, summands), 2)


def with_new_sums(branch: Branch) -> Iterator[Fact]:
    """Likewise where one of the four is not yet there."""
    for family in families(branch):
        for four in islice(_completions(_summands(family)), MAX_PROPORTIONS):
            yield from _minor(branch, family, four)


def _summands(family: Family) -> list[Poly]:
    found = family.bodies
    if all(index.bound for index in family.indices):  # the sum of 1 over a range is no atom
        found.append(ONE)
    return list(dict.fromkeys(found))[:MAX_SUMMANDS]


def _formal(left: Poly, right: Poly) -> Monomial:
    """A product, as it is where no denominator is 0."""
    product = multiply(left, right)
    return product.terms[0][0] if product.terms else UNIT


def _proportions(summands: list[Poly]) -> Iterator[Four]:
    for (a, b), (c, d) in combinations(combinations_with_replacement(summands, 2), 2):
        if not {a, b} & {c, d} and _formal(a, b) is _formal(c, d):
            yield (c, d, a, b) if a is b else (a, b, c, d)


def _completions(summands: list[Poly]) -> Iterator[Four]:
    for a in sorted(summands):
        for c, d in combinations_with_replacement([s for s in summands if s is not a], 2):
            fourth = over(_formal(c, d), _formal(a, ONE))
            if fourth and term(fourth) not in summands:
                yield a, term(fourth), c, d
    for a, b in combinations(summands, 2):
        factors = _formal(a, b).factors
        c = term(Monomial(tuple((atom, power // 2) for atom, power in factors if power > 1)))
        if not any(power % 2 for _, power in factors) and c not in summands:
            yield a, b, c, c


def _minor(branch: Branch, family: Family, four: Four) -> Iterator[Fact]:
    """The inequality over the whole range, and on each side of a condition."""
    a, b, c, d = four
    inside = conjunction(*map(within, family.indices))
    sides = [side for condition in family.conditions[:2] for side in family.regions([condition])]
    is_finite = all(is_finite_range(index, ()) for index in family.indices)
    for region in [TRUE, *sides] if is_finite else sides:
        x, y, z, w = (total(family.indices, part, region) for part in four)
        value = subtract(multiply(x, y), multiply(z, w))
        claim = conjunction(nonnegative(a), nonnegative(b), at_most(multiply(c, c), multiply(a, b)))
        if c is d and branch.entails(claim := implies(conjunction(inside, region), claim)):
            yield lemma(ProofRule.SQUARES, nonnegative(value), ("Cauchy–Schwarz",), claim)
        elif len(family.indices) == 1 and (region is TRUE or len(family.conditions) == 1):
            weighted = multiply(indicator(region), a), multiply(indicator(region), b)
            rest = multiply(indicator(region), c), multiply(indicator(region), d)
            yield from _mirrored(branch, family.indices[0], (*weighted, *rest), value)


def _mirrored(branch: Branch, index: Index, four: Four, value: Poly) -> Iterator[Fact]:
    """Chebyshev's argument for the sign of `value`, which is `∑ a * ∑ b - ∑ c * ∑ d`.

    Twice that is the double sum of `a i * b j + a j * b i - c i * d j - c j * d i`, so it has any
    sign that this has at all i and j. For `a = f * g`, `b = 1`, `c = f` and `d = g`, the term is
    `(f i - f j) * (g i - g j)`, which is not negative if f and g rise together.
    """
    other = Index(local(index.var.sort, index.var), index.bound)
    a, b, c, d = four
    p, q, r, s = (substitute(part, {index.var: variable(other.var)}) for part in four)
    summand = subtract(add(multiply(a, q), multiply(p, b)), add(multiply(c, s), multiply(r, d)))
    inside = conjunction(within(index), within(other))
    points = [] if index.bound else branch.points(index.var.sort)[:MAX_POINTS]
    for each, whole in ((summand, value), (negate(summand), negate(value))):
        if branch.entails(claim := implies(inside, nonnegative(each))):
            pairs = ({index.var: x, other.var: y} for x, y in combinations(points, 2))
            is_exact = multiply(a, b) is multiply(c, d)  # so a point paired with itself adds 0
            terms = (at_most(substitute(each, pair), whole) for pair in pairs if is_exact)
            reason = (
                *("the difference is half the sum, over ", index.var, " and ", other.var),
                *(", of ", each, ", which is never negative"),
            )
            yield lemma(ProofRule.MIRROR, nonnegative(whole), reason, claim, more=terms)
            return


def _gram(branch: Branch, family: Family, summands: list[Poly]) -> Iterator[Fact]:
    """Cauchy–Schwarz with three functions.

    For weights w that are not negative, the matrix of the sums `∑ i, w i * f i * g i`, with f and g
    among three functions, is positive semidefinite. So its determinant is not negative.
    """
    roots = {multiply(c, c): c for c in summands}
    inside = conjunction(*map(within, family.indices))
    for a, b, c in combinations(summands, 3):
        ab, ac, bc = (roots.get(multiply(*pair)) for pair in combinations((a, b, c), 2))
        if not (ab and ac and bc) or multiply(ab, ac, bc) is not multiply(a, b, c):
            continue
        if branch.entails(claim := implies(inside, *map(nonnegative, (a, b, c)))):
            x, y, z, xy, xz, yz = (total(family.indices, part) for part in (a, b, c, ab, ac, bc))
            products = (x, y, z), (xy, xz, yz), (x, yz, yz), (y, xz, xz), (z, xy, xy)
            scales = 1, 2, -1, -1, -1
            value = combination((multiply(*p), k) for p, k in zip(products, scales, strict=True))
            reason = ("a Gram determinant is not negative",)
            yield lemma(ProofRule.SQUARES, nonnegative(value), reason, claim)
