"""Polynomials in normal form, so that equal ones are `==`.

A factor that is not negative is the number of an atom. A negative factor `~f` is 1 where the
formula `f` holds and 0 elsewhere; formulas are numbered so that `f ^ 1` is the negation of `f`.
"""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from math import gcd, lcm

Rational = int | Fraction
Factors = tuple[int, ...]  # factors in order, repeated for a power
Polynomial = tuple[tuple[Factors, Rational], ...]  # in order, with no zero coefficient

ZERO: Polynomial = ()
ONE: Polynomial = (((), 1),)


def constant(value: Rational) -> Polynomial:
    return (((), value.numerator if value.denominator == 1 else value),) if value else ZERO


def monomial(*factors: int) -> Polynomial:
    return ((factors, 1),)


def value_of(polynomial: Polynomial) -> Rational | None:
    """The value of a constant, and None for any other polynomial."""
    if not polynomial:
        return 0
    return None if polynomial[-1][0] else polynomial[0][1]


def collected(terms: Iterable[tuple[Factors, Rational]]) -> Polynomial:
    sums: dict[Factors, Rational] = {}
    for factors, coefficient in terms:
        sums[factors] = sums[factors] + coefficient if factors in sums else coefficient
    return tuple(sorted([term for term in sums.items() if term[1]]))


def add(*polynomials: Polynomial) -> Polynomial:
    return collected([term for polynomial in polynomials for term in polynomial])


def scale(polynomial: Polynomial, by: Rational) -> Polynomial:
    if by == 1:
        return polynomial
    return tuple([(factors, c * by) for factors, c in polynomial]) if by else ZERO


def subtract(left: Polynomial, right: Polynomial) -> Polynomial:
    return add(left, scale(right, -1))


def multiply(left: Polynomial, right: Polynomial) -> Polynomial:
    terms = []
    for these, a in left:
        for those, b in right:
            if these and those and these[0] < 0 and those[0] < 0:
                if any(factor ^ 1 in these for factor in those if factor < 0):
                    continue
                those = tuple([factor for factor in those if factor >= 0 or factor not in these])
            terms.append((tuple(sorted(these + those)), a * b))
    return collected(terms)


def primitive(polynomial: Polynomial) -> tuple[Rational, Polynomial]:
    """The content and the primitive part: coprime integer coefficients, the last one positive."""
    top = gcd(*[c.numerator for _, c in polynomial]) * (1 if polynomial[-1][1] > 0 else -1)
    bottom = lcm(*[c.denominator for _, c in polynomial])
    whole = [(m, c.numerator * (bottom // c.denominator) // top) for m, c in polynomial]
    return top if bottom == 1 else Fraction(top, bottom), tuple(whole)


def common_factors(polynomial: Polynomial) -> Factors:
    if not set(polynomial[0][0]).intersection(*[factors for factors, _ in polynomial[1:]]):
        return ()
    common = Counter(polynomial[0][0])
    for factors, _ in polynomial[1:]:
        common &= Counter(factors)
    return tuple(common.elements())


def without(polynomial: Polynomial, common: Factors) -> Polynomial:
    """The quotient by factors that every term has."""
    if not common:
        return polynomial
    removed = Counter(common)
    return collected((tuple((Counter(m) - removed).elements()), c) for m, c in polynomial)


def coefficients(polynomial: Polynomial, atom: int) -> list[Polynomial]:
    """The coefficient of each power of an atom, from the power 0 up."""
    degree = max(factors.count(atom) for factors, _ in polynomial)
    parts: list[list[tuple[Factors, Rational]]] = [[] for _ in range(degree + 1)]
    for factors, coefficient in polynomial:
        parts[factors.count(atom)].append((tuple([f for f in factors if f != atom]), coefficient))
    return [collected(part) for part in parts]
