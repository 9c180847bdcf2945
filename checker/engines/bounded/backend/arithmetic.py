"""Total arithmetic on polynomials, and comparisons that use what is known about signs."""

from collections.abc import Iterable
from fractions import Fraction
from functools import reduce
from math import floor

from checker.engines.bounded.backend import polynomials as poly
from checker.engines.bounded.backend.formulas import (
    FALSE,
    TRUE,
    FormulaId,
    Formulas,
    NodeKind,
    TooLarge,
    VariableDomain,
    negation,
    truth,
)
from checker.engines.bounded.backend.polynomials import ONE, ZERO, Polynomial
from checker.engines.smt import signs as sign

MAX_EXPANSION = 400  # terms in a product that is multiplied out
MAX_CLEARED = 5  # denominators that one comparison is multiplied through by
MAX_DEGREE = 128
MAX_BITS = 4096  # of a constant


class Arithmetic(Formulas):
    """The bounded engine's `Theory`."""

    negation = staticmethod(negation)
    constant = staticmethod(poly.constant)
    subtract = staticmethod(poly.subtract)

    def total(self, terms: Iterable[Polynomial]) -> Polynomial:
        return poly.add(*terms)

    def variable(self, domain: VariableDomain) -> Polynomial:
        if domain.size == 1:
            return ZERO
        variable = poly.monomial(self._node(NodeKind.VARIABLE, len(self.nodes), domain))
        return variable if domain.is_signed else self._with_signs(variable, sign.NONNEGATIVE)

    def times(self, left: Polynomial, right: Polynomial) -> Polynomial:
        if len(left) * len(right) > MAX_EXPANSION and min(len(left), len(right)) > 1:
            left, right = self._group(left), self._group(right)
        self.spend(len(left) * len(right))
        return _admitted(poly.multiply(left, right))

    def product(self, factors: Iterable[Polynomial]) -> Polynomial:
        return reduce(self.times, factors, ONE)

    def power(self, base: Polynomial, exponent: int) -> Polynomial:
        result = ONE
        for digit in f"{exponent:b}":
            result = self.times(result, result)
            if digit == "1":
                result = self.times(result, base)
        return result

    def where(self, condition: FormulaId, value: Polynomial) -> Polynomial:
        """The value where the condition holds, and 0 elsewhere."""
        condition = self.settled(condition)
        if condition in (TRUE, FALSE):
            return value if condition == TRUE else ZERO
        return self.times(poly.monomial(*sorted(~f for f in self.conjuncts(condition))), value)

    def unless(self, condition: FormulaId, value: Polynomial) -> Polynomial:
        return self.where(negation(condition), value)

    def choose(self, condition: FormulaId, then: Polynomial, otherwise: Polynomial) -> Polynomial:
        if then == otherwise:
            return then
        return poly.add(self.where(condition, then), self.where(negation(condition), otherwise))

    def inverse(self, value: Polynomial) -> Polynomial:
        """The inverse, with `0⁻¹ = 0`. That makes `(a * b)⁻¹ = a⁻¹ * b⁻¹` hold for all a and b."""
        if not value:
            return ZERO
        scale, rest = poly.primitive(value)
        common = poly.common_factors(rest)
        rest = poly.without(rest, common)
        factors = [self._inverse_factor(factor) for factor in common]
        if rest != ONE:
            factors.append(self._atom(NodeKind.INVERSE, rest))
        return poly.scale(self.product(factors), 1 if scale == 1 else 1 / Fraction(scale))

    def quotient(self, dividend: Polynomial, divisor: Polynomial) -> Polynomial:
        """Euclidean division of whole numbers, with a / 0 = 0."""
        a, b = poly.value_of(dividend), poly.value_of(divisor)
        if a == 0 or b in (0, 1):
            return dividend if b else ZERO
        if a is not None and b is not None:
            return poly.constant(a // b if b > 0 else -(a // -b))
        atom = self._atom(NodeKind.QUOTIENT, dividend, divisor)
        return self.where(self.has_sign(divisor, sign.NONZERO), atom)

    def remainder(self, dividend: Polynomial, divisor: Polynomial) -> Polynomial:
        """The Euclidean remainder, with a % 0 = a."""
        a, b = poly.value_of(dividend), poly.value_of(divisor)
        if a == 0 or b == 0:
            return dividend
        if a is not None and b is not None:
            return poly.constant(a % max(b, -b))
        atom = self._atom(NodeKind.REMAINDER, dividend, divisor)
        return self.choose(self.has_sign(divisor, sign.ZERO), dividend, atom)

    def floor(self, value: Polynomial) -> Polynomial:
        known = poly.value_of(value)
        return self._atom(NodeKind.FLOOR, value) if known is None else poly.constant(floor(known))

    def clamp(self, value: Polynomial) -> Polynomial:
        """The greater of the value and 0."""
        return self.where(self.has_sign(value, sign.NONNEGATIVE), value)

    def equal(self, left: Polynomial, right: Polynomial) -> FormulaId:
        return TRUE if left == right else self.has_sign(poly.subtract(left, right), sign.ZERO)

    def less(self, left: Polynomial, right: Polynomial) -> FormulaId:
        return self.has_sign(poly.subtract(left, right), sign.NEGATIVE)

    def at_most(self, left: Polynomial, right: Polynomial) -> FormulaId:
        return self.has_sign(poly.subtract(left, right), sign.NONPOSITIVE)

    def has_sign(self, value: Polynomial, signs: int) -> FormulaId:
        known = poly.value_of(value)
        if known is not None:
            return truth(bool(sign.of(known) & signs))
        if (value, signs) not in self._compared:
            self._compared[value, signs] = self._compare(value, signs)
        return self._compared[value, signs]

    def signs(self, value: Polynomial) -> int:
        """The signs that a value may have, as far as is known without a solver."""
        if not value:
            return sign.ZERO
        scale, value = poly.primitive(value)
        signs = self._primitive_signs(value)
        return signs if scale > 0 else sign.negated(signs)

    def _compare(self, value: Polynomial, signs: int) -> FormulaId:
        self.spend(len(value))
        scale, value = poly.primitive(value)
        _admitted(value)
        if scale < 0:
            signs = sign.negated(signs)
        possible = self._primitive_signs(value)
        if not possible & signs or not possible & ~signs:
            return truth(bool(possible & signs))
        if common := poly.common_factors(value):
            # A product's sign follows from those of its factors, which are simpler to compare.
            first, rest = poly.monomial(common[0]), poly.without(value, common[:1])
            if common[0] < 0:
                return self.branch(
                    ~common[0], self.has_sign(rest, signs), self.has_sign(ZERO, signs)
                )
            if rest != ONE:
                return self._by_sign_of(first, ZERO, rest, signs)
            if self.nodes[common[0]].kind is NodeKind.INVERSE:
                return self.has_sign(self.nodes[common[0]].args[0], signs)
        inverses = {
            factor
            for factors, _ in value
            for factor in factors
            if factor >= 0 and self.nodes[factor].kind is NodeKind.INVERSE
        }
        if 0 < len(inverses) <= MAX_CLEARED:
            return self._cleared(value, max(inverses), signs)
        # One node serves a comparison and its negation.
        signs, others = signs & possible, possible & ~signs
        is_negated = (others.bit_count(), others != sign.ZERO) < (
            signs.bit_count(),
            signs != sign.ZERO,
        ) or ((others, signs) == (sign.NEGATIVE, sign.POSITIVE))
        node = self._node(NodeKind.SIGN, value, others if is_negated else signs)
        return self.settled(2 * node + is_negated)

    def _cleared(self, value: Polynomial, inverse: int, signs: int) -> FormulaId:
        """A comparison with one denominator d cleared, by multiplying through by a power of d.

        Where d is 0, so is its inverse, and only the terms without that inverse are left. Elsewhere
        an even power of d keeps the sign, and an odd one multiplies it by the sign of d.
        """
        [denominator] = self.nodes[inverse].args
        parts = poly.coefficients(value, inverse)
        cleared = reduce(lambda high, low: poly.add(self.times(high, denominator), low), parts)
        if len(parts) % 2:  # by an even power
            is_zero = self.has_sign(denominator, sign.ZERO)
            at_zero = FALSE if is_zero == FALSE else self.has_sign(parts[0], signs)
            return self.branch(is_zero, at_zero, self.has_sign(cleared, signs))
        return self._by_sign_of(denominator, parts[0], cleared, signs)

    def _by_sign_of(
        self, factor: Polynomial, at_zero: Polynomial, rest: Polynomial, signs: int
    ) -> FormulaId:
        """Test the sign of a number: `at_zero` if `factor` is 0, else signed as `factor * rest`."""
        is_zero = self.has_sign(factor, sign.ZERO)
        elsewhere = self.has_sign(rest, signs)
        if sign.negated(signs) != signs and self.signs(factor) & sign.NEGATIVE:
            mirrored = self.has_sign(rest, sign.negated(signs))
            elsewhere = self.branch(self.has_sign(factor, sign.NEGATIVE), mirrored, elsewhere)
        if is_zero == FALSE:
            return elsewhere
        there = self.has_sign(at_zero, signs)
        if there == TRUE:
            return self.either(is_zero, elsewhere)
        return self.branch(is_zero, there, elsewhere)

    def _primitive_signs(self, value: Polynomial) -> int:
        total = sign.ZERO
        for factors, coefficient in value:
            signs, previous = sign.POSITIVE if coefficient > 0 else sign.NEGATIVE, None
            for factor in factors:
                if factor != previous:
                    own = sign.power(self._factor_signs(factor), factors.count(factor))
                    signs, previous = sign.times(signs, own), factor
            total = sign.plus(total, signs)
            if total == sign.ANY:
                break
        return total & self._signs.get(value, sign.ANY)

    def _factor_signs(self, factor: int) -> int:
        if factor < 0:
            return sign.NONNEGATIVE
        kind, args = self.nodes[factor]
        if kind is NodeKind.INVERSE:
            return self._primitive_signs(args[0])
        return self._signs.get(poly.monomial(factor), sign.ANY)

    def _inverse_factor(self, factor: int) -> Polynomial:
        if factor < 0:
            return poly.monomial(factor)
        kind, args = self.nodes[factor]
        return (
            args[0]
            if kind is NodeKind.INVERSE
            else self._atom(NodeKind.INVERSE, poly.monomial(factor))
        )

    def _group(self, value: Polynomial) -> Polynomial:
        return self._with_signs(self._atom(NodeKind.GROUP, value), self.signs(value))

    def _atom(self, kind: NodeKind, *operands: Polynomial) -> Polynomial:
        return poly.monomial(self._node(kind, *map(_admitted, operands)))

    def _with_signs(self, atom: Polynomial, signs: int) -> Polynomial:
        self._signs[atom] = self._signs.get(atom, sign.ANY) & signs
        return atom


def _admitted(value: Polynomial) -> Polynomial:
    for factors, c in value:
        if len(factors) > MAX_DEGREE or (abs(c.numerator) | c.denominator).bit_length() > MAX_BITS:
            raise TooLarge
    return value
