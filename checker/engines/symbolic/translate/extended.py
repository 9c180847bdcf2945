"""ℝ≥0∞, as a condition and a real number."""

from typing import NamedTuple

from checker.engines.symbolic.normal.forms import FALSE, ZERO, Formula, Poly
from checker.engines.symbolic.normal.formulas import (
    conditional,
    conjunction,
    disjunction,
    either,
    equal,
    less,
    negation,
    negative,
    positive,
    positive_part,
    zero,
)
from checker.engines.symbolic.normal.functions import inverse, power, rising
from checker.engines.symbolic.normal.polynomials import add, multiply, subtract


class Extended(NamedTuple):
    """∞ where `is_infinite` holds, and elsewhere `real`, which is never negative."""

    real: Poly
    is_infinite: Formula = FALSE
    nowhere: Formula | None = None  # that it is 0, said of the terms of its sums one by one

    @property
    def is_finite(self) -> Formula:
        return negation(self.is_infinite)

    @property
    def is_zero(self) -> Formula:
        return conjunction(self.is_finite, zero(self.real))

    @property
    def vanishes(self) -> Formula:
        return self.nowhere or self.is_zero

    @property
    def finite_part(self) -> Poly:
        return conditional(self.is_infinite, ZERO, self.real)

    def plus(self, other: "Extended") -> "Extended":
        return Extended(
            add(self.real, other.real), disjunction(self.is_infinite, other.is_infinite)
        )

    def minus(self, other: "Extended") -> "Extended":
        gap = conditional(other.is_infinite, ZERO, positive_part(subtract(self.real, other.real)))
        return Extended(gap, conjunction(self.is_infinite, other.is_finite))

    def times(self, other: "Extended") -> "Extended":
        infinite = (
            conjunction(one.is_infinite, negation(rest.vanishes))
            for one, rest in ((self, other), (other, self))
            if one.is_infinite is not FALSE
        )
        nowhere = (self.nowhere or other.nowhere) and disjunction(self.vanishes, other.vanishes)
        return Extended(multiply(self.real, other.real), disjunction(*infinite), nowhere)

    def inverted(self) -> "Extended":
        return Extended(conditional(self.is_infinite, ZERO, inverse(self.real)), self.is_zero)

    def to_the(self, exponent: Poly) -> "Extended":
        grows = conjunction(self.is_infinite, positive(exponent))
        vanishes = conjunction(self.is_infinite, negative(exponent))
        return Extended(
            conditional(vanishes, ZERO, power(self.real, exponent)),
            disjunction(grows, conjunction(self.is_zero, negative(exponent))),
        )

    def rising(self, count: Poly) -> "Extended":
        return Extended(rising(self.real, count), conjunction(self.is_infinite, positive(count)))

    def equals(self, other: "Extended") -> Formula:
        both_finite = conjunction(other.is_finite, equal(self.real, other.real))
        return either(self.is_infinite, other.is_infinite, both_finite)

    def is_below(self, other: "Extended") -> Formula:
        return conjunction(
            self.is_finite, disjunction(other.is_infinite, less(self.real, other.real))
        )
