"""The table of this folder's natives. One that is `opaque` in the prelude has no fallback."""

from collections.abc import Callable

from checker.engines.evaluate.algebra import groups, hulls, matrices, polynomials
from checker.engines.evaluate.numbers import Value

NATIVES: dict[str, Callable[..., Value]] = {
    "Polynomial.add": polynomials.add,
    "Polynomial.mul": polynomials.multiply,
    "Polynomial.pow": polynomials.power,
    "Polynomial.eval": polynomials.evaluate,
    "Polynomial.Divides": polynomials.divides,
    "Polynomial.distinctRoots": polynomials.distinct_roots,
    "Irreducible@Polynomial": polynomials.is_irreducible,
    "Polynomial.OverDomain": polynomials.is_over_domain,
    "Polynomial.OverField": polynomials.is_over_field,
    "Dvd.dvd@MvPolynomial": polynomials.divides_in_several,
    "Finsupp.collected": polynomials.collected,
    "Matrix.of": matrices.of,
    "Matrix.det": matrices.determinant,
    "Matrix.rank": matrices.rank,
    "Ring.inverse": matrices.ring_inverse,
    "Function.orbit": groups.orbit,
    "Function.minimalPeriod": groups.minimal_period,
    "leastContaining": groups.least_containing,
    "chosenMember": groups.chosen_member,
    "affineDimension": hulls.dimension,
    "InAffineSpan": hulls.in_span,
    "InConvexHull": hulls.in_hull,
}
