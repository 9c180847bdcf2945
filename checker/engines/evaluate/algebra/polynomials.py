"""Arithmetic, factors and roots of polynomials."""

from collections.abc import Sequence
from itertools import zip_longest
from math import comb
from typing import Any

from flint import fmpq, fmpq_mpoly_ctx, fmpq_poly, fmpz_mod_poly_ctx, fmpz_poly

from checker.engines.evaluate import reals
from checker.engines.evaluate.algebra.rings import Ring, field_of_fractions, height, ring
from checker.engines.evaluate.domains.domain import Domain
from checker.engines.evaluate.domains.inductives import items, linked
from checker.engines.evaluate.domains.number_systems import Complexes, IntegersModulo
from checker.engines.evaluate.domains.scalars import Numbers, numbers
from checker.engines.evaluate.limits import Undecided, charge, running
from checker.engines.evaluate.numbers import RATIONAL, Value, inverse, plain, rational
from checker.logic.types import INT, NAT, RAT, REAL, SIGNED

Coefficients = list[Value]  # from the lowest degree up

_HALF = fmpq(1, 2)
_INTEGRAL = (numbers(NAT), numbers(INT))


def _coefficients(polynomial: Value) -> Coefficients:
    """Narrowing may offer a list that ends in 0, as it tests the invariant only later."""
    found = items(polynomial[1])
    if found and type(found[-1]) in RATIONAL and found[-1] == 0:
        raise Undecided("a list that ends in 0 is no polynomial")
    return found


def _trimmed(over: Ring, found: Coefficients) -> Value:
    while found and over.is_zero(found[-1]):
        found.pop()
    return 0, linked(found)


def _product(over: Ring, left: Coefficients, right: Coefficients) -> Coefficients:
    if over.are_rational((*left, *right)):
        size = height(left) + height(right)
        running().admit(size)
        charge((len(left) + len(right)) * (2 + size // 64))
        return list(map(rational, (fmpq_poly(left) * fmpq_poly(right)).coeffs()))
    charge(4 * len(left) * len(right))
    found = [over.zero] * (len(left) + len(right) - 1)
    for i, a in enumerate(left):
        for j, b in enumerate(right):
            found[i + j] = over.add(found[i + j], over.multiply(a, b))
    return found


def add(domain: Domain, p: Value, q: Value) -> Value:
    if not (over := ring(domain)):
        return None
    pairs = zip_longest(_coefficients(p), _coefficients(q), fillvalue=over.zero)
    return _trimmed(over, [over.add(a, b) for a, b in pairs])


def multiply(domain: Domain, p: Value, q: Value) -> Value:
    over = ring(domain)
    return over and _trimmed(over, _product(over, _coefficients(p), _coefficients(q)))


def power(domain: Domain, p: Value, exponent: Value) -> Value:
    if not (over := ring(domain)):
        return None
    base, found = _coefficients(p) if plain(exponent) else [], [over.one]
    for digit in bin(exponent)[2:]:
        found = _product(over, found, found)
        found = _product(over, found, base) if digit == "1" else found
    return _trimmed(over, found)


def evaluate(domain: Domain, point: Value, p: Value) -> Value:
    if not (over := ring(domain)):
        return None
    found = over.zero
    for coefficient in running().paying(reversed(_coefficients(p)), 4):
        found = over.add(coefficient, over.multiply(found, point))
    return found


def divides(domain: Domain, p: Value, q: Value) -> bool | None:
    """Over ℕ or ℤ, the only possible quotient is the one over ℚ."""
    over, divisor, dividend = ring(domain), _coefficients(p), _coefficients(q)
    if not (over and divisor and dividend):
        return None
    if over.are_rational((*divisor, *dividend)) and domain in (*_INTEGRAL, *map(numbers, SIGNED)):
        charge(len(divisor) * len(dividend) * (1 + height(dividend + divisor) // 64))
        quotient, rest = divmod(fmpq_poly(dividend), fmpq_poly(divisor))
        return not rest and all(domain.contains(rational(each)) for each in quotient.coeffs())
    if domain in _INTEGRAL and divisor[-1] != 1:
        raise Undecided("a divisor of a polynomial has a coefficient that is not fixed")
    return None


def divides_in_several(variables: Domain, domain: Domain, p: Value, q: Value) -> bool | None:
    """Divisibility in several variables.

    A single polynomial is a Gröbner basis of its ideal, so it divides just when the remainder is 0.
    """
    both = [
        [(list(map(variables.key, items(monomial))), a) for monomial, a in items(each[1][1])]
        for each in (p, q)
    ]
    numbers_ = [a for terms in both for _, a in terms]
    if domain not in [*map(numbers, SIGNED)] or any(type(a) not in RATIONAL for a in numbers_):
        return None
    if not all(both):
        return not both[1]
    try:
        used = list(dict.fromkeys(x for terms in both for monomial, _ in terms for x in monomial))
    except TypeError:  # a variable is not yet chosen
        return None
    degree = max(len(monomial) for monomial, _ in both[1])
    charge(len(both[0]) * comb(degree + len(used), degree) * (1 + height(numbers_) // 64))
    context = fmpq_mpoly_ctx.get(("x", len(used) + 1), "deglex")
    divisor, dividend = (
        context.from_dict({(*map(monomial.count, used), 0): a for monomial, a in terms})
        for terms in both
    )
    quotient, rest = divmod(dividend, divisor)
    return not rest and all(domain.contains(rational(each)) for each in quotient.coeffs())


def is_over_domain(domain: Domain, _: Value) -> bool | None:
    return bool(field_of_fractions(domain)) or None


def is_over_field(domain: Domain, p: Value) -> bool | None:
    return None if domain is numbers(INT) else is_over_domain(domain, p)


def _factors(rationals: Sequence[Value]) -> list[tuple[Coefficients, int]]:
    charge(50 + len(rationals) ** 2 * (4 + len(rationals) // 8 + height(rationals) // 16))
    found = fmpq_poly(list(rationals)).numer().factor()[1]
    return [(list(map(int, factor.coeffs())), times) for factor, times in found]


def is_irreducible(domain: Domain, p: Value) -> bool | None:
    if not field_of_fractions(domain):
        return None
    found = _coefficients(p)
    degree = len(found) - 1
    if domain is numbers(INT):
        content: Any = fmpz_poly(list(map(plain, found))).content()
        if degree < 1 or content != 1:
            charge(height(found) ** 2)
            return degree == 0 and bool(content.is_prime())
    if degree <= 1 or isinstance(domain, Complexes):
        return degree == 1
    if domain is numbers(REAL):
        return degree == 2 and bool(found[1] * found[1] < 4 * found[0] * found[2])
    found = list(map(plain, found))
    if isinstance(domain, IntegersModulo):
        charge(degree**3)
        return bool(fmpz_mod_poly_ctx(domain.modulus)(found).is_irreducible())
    return [times for _, times in _factors(found)] == [1]


def distinct_roots(domain: Domain, p: Value) -> Value:
    found = _coefficients(p)
    if isinstance(domain, Complexes):
        return linked(_complex_roots(domain, found))
    if not isinstance(domain, Numbers) or domain.type not in (NAT, INT, RAT, REAL):
        return None
    if domain.type == REAL:
        return linked(_real_roots(found))
    factors = (factor for factor, _ in _factors(list(map(plain, found))) if len(factor) == 2)
    return linked(list(filter(domain.contains, (rational(fmpq(-c, b)) for c, b in factors))))


def _real_roots(found: Coefficients) -> list[Value]:
    if all(type(each) in RATIONAL for each in found):
        charge(len(found) ** 3 + len(found) ** 2 * height(found) // 16)
        return list(map(rational, reals.real_roots(found)))
    return [re for re, im in _by_formula(found) if not im]


def _by_formula(found: Coefficients) -> list[tuple[Value, Value]]:
    """The distinct complex roots of a real polynomial of low degree."""
    match found:
        case [_]:
            return []
        case [c, b]:
            return [(rational(-c * inverse(b)), 0)]
        case [c, b, a]:
            middle = rational(-b * inverse(2 * a))
            square = middle * middle - c * inverse(a)
            if not square:
                return [(middle, 0)]
            offset = reals.rational_power(square if square > 0 else -square, _HALF)
            return [(middle + x, 0) if square > 0 else (middle, x) for x in (-offset, offset)]
    raise Undecided("the roots of a polynomial of degree 3 or more are not known")


def _complex_roots(domain: Complexes, found: Coefficients) -> list[Value]:
    if len(found) == 2:
        return [domain.negative(domain.multiply(found[0], domain.inverse(found[1])))]
    monic = [domain.multiply(each, domain.inverse(found[-1])) for each in found]
    if any(im for _, im in monic):
        raise Undecided("the roots of a polynomial that is not real are not known")
    real = [re for re, _ in monic]
    if not all(type(each) in RATIONAL for each in real):
        return _by_formula(real)
    roots: list[Value] = []
    for factor, _ in _factors(real):
        own = [(root, 0) for root in _real_roots(factor)]
        roots += own if len(own) == len(factor) - 1 else _by_formula(factor)
    return roots


def collected(points: Domain, domain: Domain, pairs: Value) -> Value:
    """Add up the values of equal points, and drop zeros. Keys make that linear, not quadratic."""
    if not (over := ring(domain)):
        return None
    totals: dict[Value, tuple[Value, Value]] = {}
    for point, value in running().paying(items(pairs), 6):
        try:
            _, before = totals.get(key := points.key(point), (point, over.zero))
        except (TypeError, Undecided):  # the point has no key
            return None
        totals[key] = point, over.add(before, value)
    return linked([pair for pair in totals.values() if not over.is_zero(pair[1])])
