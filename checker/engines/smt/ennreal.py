"""Mathlib's arithmetic on ℝ≥0∞, in which `0 * ∞ = 0`, `∞ - ∞ = 0` and `0⁻¹ = ∞`."""

from collections.abc import Sequence
from typing import Generic, NamedTuple

from checker.engines.smt.theory import F, N, Theory


class ExtendedReal(NamedTuple, Generic[F, N]):
    """A value of ℝ≥0∞: ∞ where `is_infinite` holds, and elsewhere `real`, which is never negative.

    `vanishes` is an optional second formula for "the value is 0", for a value with sums in it:
    `∀ i, f i = 0` in place of `∑ i, f i = 0`. It helps to decide whether `∞ * ∑ i, f i` is ∞. A
    solver can instantiate the first at an index, whereas the second is about one opaque number.
    """

    is_infinite: F
    real: N
    vanishes: F | None = None


def is_zero(t: Theory[F, N], value: ExtendedReal[F, N]) -> F:
    return t.all_of((t.negation(value.is_infinite), t.equal(value.real, t.constant(0))))


def vanishes(t: Theory[F, N], value: ExtendedReal[F, N]) -> F:
    return is_zero(t, value) if value.vanishes is None else value.vanishes


def finite_part(t: Theory[F, N], value: ExtendedReal[F, N]) -> N:
    return t.unless(value.is_infinite, value.real)


def total(t: Theory[F, N], *terms: ExtendedReal[F, N]) -> ExtendedReal[F, N]:
    is_infinite = t.any_of(term.is_infinite for term in terms)
    return ExtendedReal(is_infinite, t.total(term.real for term in terms))


def product(t: Theory[F, N], *factors: ExtendedReal[F, N]) -> ExtendedReal[F, N]:
    is_infinite = t.any_of(_infinite_products(t, factors))
    is_zero = None
    if any(factor.vanishes is not None for factor in factors):
        is_zero = t.any_of(vanishes(t, factor) for factor in factors)
    return ExtendedReal(is_infinite, t.product(factor.real for factor in factors), is_zero)


def _infinite_products(t: Theory[F, N], factors: Sequence[ExtendedReal[F, N]]) -> list[F]:
    """The ways for a product to be ∞: one factor is, and no other is 0."""
    found, false = [], t.any_of(())
    for index, factor in enumerate(factors):
        if factor.is_infinite != false:
            others = (*factors[:index], *factors[index + 1 :])
            nonzero = (t.negation(vanishes(t, other)) for other in others)
            found.append(t.all_of((factor.is_infinite, *nonzero)))
    return found


def difference(
    t: Theory[F, N], left: ExtendedReal[F, N], right: ExtendedReal[F, N]
) -> ExtendedReal[F, N]:
    gap = t.unless(right.is_infinite, t.clamp(t.subtract(left.real, right.real)))
    return ExtendedReal(t.all_of((left.is_infinite, t.negation(right.is_infinite))), gap)


def inverse(t: Theory[F, N], value: ExtendedReal[F, N]) -> ExtendedReal[F, N]:
    return ExtendedReal(is_zero(t, value), t.unless(value.is_infinite, t.inverse(value.real)))


def equal(t: Theory[F, N], left: ExtendedReal[F, N], right: ExtendedReal[F, N]) -> F:
    if t.all_of(()) in (left.is_infinite, right.is_infinite):
        return t.all_of((left.is_infinite, right.is_infinite))
    as_finite = t.all_of((t.negation(right.is_infinite), t.equal(left.real, right.real)))
    return t.branch(left.is_infinite, right.is_infinite, as_finite)


def less(t: Theory[F, N], left: ExtendedReal[F, N], right: ExtendedReal[F, N]) -> F:
    is_below = t.any_of((right.is_infinite, t.less(left.real, right.real)))
    return t.all_of((t.negation(left.is_infinite), is_below))
