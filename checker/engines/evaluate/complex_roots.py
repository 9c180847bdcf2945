"""Exact roots of polynomials over ℂ.

A complex number is a pair of reals, and a polynomial is a list of them, lowest degree first.
"""

from functools import reduce
from itertools import zip_longest
from math import gcd
from typing import Any

from flint import fmpq, fmpq_poly

from checker.engines.evaluate.domains.number_systems import Complexes
from checker.engines.evaluate.limits import Undecided, charge
from checker.engines.evaluate.numbers import RATIONAL, Value, inverse, rational
from checker.engines.evaluate.reals import rational_power, real_roots, square_root
from checker.engines.evaluate.trigonometry import arcsin, cos, sin, times_pi
from checker.library.mathlib.complex import COMPLEX

MAX_DEGREE = 64

Polynomial = list[Value]

_FIELD = Complexes(COMPLEX.definition)  # type: ignore[arg-type]
_ZERO = (0, 0)


def add(left: Polynomial, right: Polynomial) -> Polynomial:
    charge(len(left) + len(right))
    return [_FIELD.add(*each) for each in zip_longest(left, right, fillvalue=_ZERO)]


def multiply(left: Polynomial, right: Polynomial) -> Polynomial:
    if len(left) + len(right) - 2 > MAX_DEGREE:
        raise Undecided(f"a polynomial has a degree above the limit of {MAX_DEGREE}")
    rows = (
        [_ZERO] * degree + [_FIELD.multiply(a, b) for b in right]
        for degree, a in enumerate(left)
        if a != _ZERO
    )
    return reduce(add, rows, [_ZERO])


def roots(polynomial: Polynomial) -> list[Value]:
    """A list that holds every root, and perhaps other numbers, so the caller must test each.

    A polynomial with complex rational coefficients is multiplied by its conjugate, to get one that
    FLINT can factor over ℚ. That adds the conjugates of the roots. It raises `Undecided` where some
    root has no exact form here.
    """
    degrees = [degree for degree, coefficient in enumerate(polynomial) if coefficient != _ZERO]
    if not degrees:
        raise Undecided("every number is a root")
    if degrees[0]:
        return [_ZERO, *roots(polynomial[degrees[0] :])]
    scale = _FIELD.inverse(polynomial[degrees[-1]])
    monic = [_FIELD.multiply(each, scale) for each in polynomial[: degrees[-1]]] + [(1, 0)]
    if len(monic) <= 3:
        return _of_low_degree(monic)
    if not all(isinstance(part, RATIONAL) for each in monic for part in each):
        return _of_power(monic)
    re, im = (fmpq_poly(list(parts)) for parts in zip(*monic, strict=True))
    charge(100 * len(monic) ** 2)
    factors = (re * re + im * im if im else re).numer().factor()[1]  # times its conjugate
    return [root for factor, _ in factors for root in _of_irreducible(factor)]


def _of_low_degree(monic: Polynomial) -> list[Value]:
    if len(monic) < 3:
        return [_FIELD.negative(each) for each in monic[:-1]]
    middle = _FIELD.multiply(monic[1], (fmpq(-1, 2), 0))
    square = _FIELD.add(_FIELD.multiply(middle, middle), _FIELD.negative(monic[0]))
    return [_FIELD.add(middle, each) for each in _radicals(square, 2)]


def _of_irreducible(factor: Any) -> list[Value]:
    """The roots of an irreducible integer polynomial.

    They are found if it is cyclotomic, has at most two roots that are not real, or is a polynomial
    in some `z ^ k` whose roots are found.
    """
    if order := factor.is_cyclotomic():
        return [_polar(1, times_pi(fmpq(2 * k, order))) for k in range(order) if gcd(k, order) == 1]
    rest = [fmpq(each, factor.leading_coefficient()) for each in factor.coeffs()]
    if len(rest) <= 3:
        return _of_low_degree([(rational(each), 0) for each in rest])
    found = real_roots(rest)
    if len(rest) - len(found) > 3 or not any(rest[1:-1]):
        return _of_power([(rational(each), 0) for each in rest])
    for root in found if len(rest) > len(found) + 1 else ():
        for degree in reversed(range(1, len(rest) - 1)):  # divide by `z - root`
            rest[degree] += root * rest[degree + 1]
        del rest[0]
    others = _of_low_degree([(each, 0) for each in rest]) if len(rest) == 3 else []
    return [(root, 0) for root in found] + others


def _of_power(monic: Polynomial) -> list[Value]:
    """The roots of `p (z ^ k)`, which are the k-th roots of those of p."""
    step = gcd(*(degree for degree, coefficient in enumerate(monic) if coefficient != _ZERO))
    if step == 1:
        raise Undecided("the roots of a polynomial have no known form")
    return [each for power in roots(monic[::step]) for each in _radicals(power, step)]


def _radicals(value: Value, degree: int) -> list[Value]:
    """All z with `z ^ degree = value`."""
    re, im = value
    size = square_root(re * re + im * im) if im else re if re > 0 else -re
    if not size:
        return [_ZERO]
    if degree == 2:
        x, y = (square_root((size + side * re) * fmpq(1, 2)) for side in (1, -1))
        return [(x, y), (-x, -y)] if im >= 0 else [(x, -y), (-x, y)]
    angle = arcsin(im * inverse(size))
    angle, radius = angle if re >= 0 else times_pi(1) - angle, rational_power(size, fmpq(1, degree))
    return [_polar(radius, (angle + times_pi(2 * k)) * fmpq(1, degree)) for k in range(degree)]


def _polar(radius: Value, angle: Value) -> Value:
    return rational(radius * cos(angle)), rational(radius * sin(angle))
