"""Exact irrational numbers, as sums of products of powers of `atoms`.

In this normal form the usual laws of roots, `exp` and `log` hold by cancellation: `√8` is
`2 * 2 ^ (1/2)`, and `log 6` is `log 2 + log 3`. The form is not unique, so a comparison has three
more steps: a ball around the difference; a proof by `identities` that it is 0; and finer balls. If
all fail, it is undecided.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import chain
from math import prod
from typing import Any

from flint import fmpq, fmpq_poly, fmpz

from checker.engines.evaluate.atoms import (
    PRECISION,
    Applied,
    Atom,
    Exp,
    Log,
    Monomial,
    Root,
    Sum,
    at_precision,
    atom_ball,
    ball,
    finer,
    monomial_ball,
    rational_turn,
    root_balls,
)
from checker.engines.evaluate.limits import MAX_BITS, Undecided, charge
from checker.engines.evaluate.numbers import Symbolic, Value, bits, floor, inverse, plain, rational
from checker.engines.evaluate.unknowns import known
from checker.logic.types import REAL
from checker.printing.lean import show_value

MAX_TERMS = 1000
MAX_COSINES = 4  # of fractions of π, in a product that is written as a sum

_UNIT: Monomial = frozenset()


class Real(Symbolic):
    __slots__ = ("terms",)
    rank = 1

    def __init__(self, terms: dict[Monomial, Any]) -> None:
        self.terms = terms

    def plus(self, other: Value) -> Value:
        _admit(len(self.terms))
        return collect((*self.terms.items(), *terms_of(other)))

    def times(self, other: Value) -> Value:
        if not isinstance(other, Real):
            return collect((monomial, c * other) for monomial, c in self.terms.items())
        _admit(len(self.terms) * len(other.terms))
        return collect(
            (monomial, c * left_c * right_c)
            for left, left_c in self.terms.items()
            for right, right_c in other.terms.items()
            for monomial, c in terms_of(product((*left, *right)))
        )

    def signs(self, other: Value) -> tuple[int, int]:
        from checker.engines.evaluate.identities import vanishes  # which is built on this module

        difference = self - other
        charge(80)
        terms = terms_of(difference)
        if not terms:
            return 0, 0
        if side := _side(ball(terms)):
            return side, side
        with suppress(Undecided):
            if vanishes(difference):
                return 0, 0
        if side := _finer_side(terms):
            return side, side
        raise Undecided(self.obstacle())

    def inverse(self) -> Value:
        if len(self.terms) == 1:
            [(monomial, coefficient)] = self.terms.items()
            return product((atom, -exponent) for atom, exponent in monomial) * inverse(coefficient)
        return product([(Sum(frozenset(self.terms.items())), -1)])

    def floor(self) -> Value:
        """A ball gives an integer within 1 of the number, and an exact comparison does the rest."""
        charge(80)
        terms = self.terms.items()
        for around, precision in chain([(ball(terms), PRECISION)], finer(terms)):
            with at_precision(precision):
                is_held = abs(around) < 2 ** (precision - 64)
                nearest = (around + 0.5).mid().floor().unique_fmpz() if is_held else None
                is_near = nearest is not None and abs(around - nearest) < 1
            if is_near:
                return int(nearest) - (self < int(nearest))  # type: ignore[arg-type]
        raise Undecided(self.obstacle())

    def is_rational(self) -> bool:
        from checker.engines.evaluate.identities import algebraic, is_transcendental

        if is_transcendental(self):
            return False
        if abs(near := float(self)) < 10**6:
            with suppress(Undecided):
                if self == rational(Fraction(near).limit_denominator(10**4)):
                    return True
        return bool(algebraic(self.terms.items()).polynomial.degree() == 1)

    def obstacle(self) -> str:
        return "two real numbers are too close for intervals to tell apart"

    def __repr__(self) -> str:
        # which is built on this module
        from checker.engines.evaluate.domains.numerals import number_term

        return show_value(number_term(self, REAL))

    def __float__(self) -> float:
        return float(ball(self.terms.items()))


def _side(around: Any) -> int:
    """1 if a ball is above 0, -1 if it is below, and 0 if it holds 0."""
    return 1 if around > 0 else -1 if around < 0 else 0


def _finer_side(terms: Iterable[tuple[Monomial, Any]]) -> int:
    return next(filter(None, (_side(around) for around, _ in finer(terms))), 0)


def in_order(monomials: Iterable[Monomial]) -> list[Monomial]:
    """Sorted by value. A set's order changes from run to run, and the work done must not."""
    return sorted(monomials, key=lambda each: float(monomial_ball(each)))


def square_root(value: Value) -> Value:
    """0 at a negative number, as in Mathlib."""
    return rational_power(value, fmpq(1, 2)) if value > 0 else 0


def rational_power(base: Value, exponent: Any) -> Value:
    """A positive number to a rational power."""
    return product((atom, power * exponent) for atom, power in _positive_factors(base))


def exp(value: Value) -> Value:
    result: Value = 1
    for monomial, coefficient in terms_of(value):
        match list(monomial):
            case [(Log(of), 1)]:
                result *= rational_power(collect(of), coefficient)
            case _:
                result *= product([(Exp(monomial), coefficient)])
    return result


def log(value: Value) -> Value:
    """The logarithm of a positive number."""
    return sum(power * _log_of_atom(atom) for atom, power in _positive_factors(value))


def applied(function: Any, arguments: Iterable[Value]) -> Value:
    """A primitive function's value, as an atom.

    A ball must show that it is not 0, since `x * x⁻¹` cancels to 1 for every atom.
    """
    atom = Applied(function, tuple(frozenset(terms_of(known(each))) for each in arguments))
    charge(80)
    if not (_side(atom_ball(atom)) or _finer_side([(frozenset({(atom, 1)}), 1)])):
        raise Undecided(f"intervals do not tell a value of {function.name} from 0")
    return product([(atom, 1)])


def real_roots(coefficients: Sequence[Any]) -> list[Value]:
    """The distinct real roots, in order, of a rational polynomial given lowest degree first."""
    charge(100 * len(coefficients) ** 2)
    roots: list[Value] = []
    for factor, _ in fmpq_poly(list(coefficients)).numer().factor()[1]:
        match whole := tuple(map(int, factor.coeffs())):
            case (c, b):
                roots.append(fmpq(-c, b))
            case (c, b, a):
                if (discriminant := b * b - 4 * a * c) > 0:
                    radical = rational_power(discriminant, fmpq(1, 2))
                    roots += [(side * radical - b) * fmpq(1, 2 * a) for side in (-1, 1)]
            case _:
                count = len(root_balls(whole))
                roots += [product([(Root(whole, position), 1)]) for position in range(count)]
    return sorted(roots)


def _admit(terms: int) -> None:
    if terms > MAX_TERMS:
        raise Undecided(f"an irrational number has more than the limit of {MAX_TERMS:,} terms")


def terms_of(value: Value) -> Iterable[tuple[Monomial, Any]]:
    if isinstance(value, Real):
        return value.terms.items()
    return [(_UNIT, value)] if plain(value) else []


def collect(terms: Iterable[tuple[Monomial, Any]]) -> Value:
    """Add up like terms. The result is a plain rational if no atom is left."""
    total: dict[Monomial, Any] = {}
    for monomial, coefficient in terms:
        total[monomial] = total.get(monomial, 0) + coefficient
    charge(15 + sum(10 + (bits(coefficient) >> 4) for coefficient in total.values()))
    total = {monomial: coefficient for monomial, coefficient in total.items() if coefficient}
    return Real(total) if any(total) else total.get(_UNIT, 0)


def product(powers: Iterable[tuple[Atom, Any]]) -> Value:
    """A product of powers of atoms, in normal form.

    The whole part of an exponent is multiplied out: `2 ^ (3/2)` is `2 * 2 ^ (1/2)`. A power of a
    `Root` is reduced by its polynomial, and a product of cosines of fractions of π becomes a sum.
    """
    exponents: dict[Atom, Any] = {}
    for atom, exponent in powers:
        exponents[atom] = exponents.get(atom, 0) + exponent
    charge(30 + 40 * len(exponents))
    outside: Value = 1
    for atom, exponent in exponents.items():
        whole = floor(exponent)
        if isinstance(atom, int) and whole:
            if abs(whole) * (bits(atom) - 1) > MAX_BITS:
                raise Undecided(f"a number is larger than the limit of {MAX_BITS:,} bits")
            outside *= fmpq(atom) ** whole
            exponents[atom] -= whole
        elif isinstance(atom, Sum) and 0 < whole <= 16:
            outside *= prod([collect(atom.of)] * whole)
            exponents[atom] -= whole
        elif isinstance(atom, Root) and len(atom.coefficients) - 1 <= exponent == whole <= 256:
            rest = fmpq_poly([0] * whole + [1]) % fmpq_poly(list(atom.coefficients))
            outside *= sum(c * product([(atom, n)]) for n, c in enumerate(rest.coeffs()))
            exponents[atom] = 0
    cosines = [
        atom
        for atom, exponent in exponents.items()
        if exponent > 0 and rational_turn(atom) is not None
        for _ in range(min(floor(exponent), MAX_COSINES + 1))
    ]
    if 1 < len(cosines) <= MAX_COSINES:
        from checker.engines.evaluate.trigonometry import cosine_product  # it is built on this

        outside *= cosine_product(list(map(rational_turn, cosines)))
        for atom in cosines:
            exponents[atom] -= 1
    monomial = frozenset(item for item in exponents.items() if item[1])
    return Real({monomial: 1}) * outside if monomial else outside


def _positive_factors(value: Value) -> list[tuple[Atom, Any]]:
    """A positive number as a product of powers of positive atoms, which `log` and powers distribute
    over.

    A number that does not factor so becomes a single `Sum` atom.
    """
    (monomial, coefficient), *others = terms_of(value)
    if others or not all(atom_ball(atom) > 0 for atom, _ in monomial):
        return [(Sum(frozenset(terms_of(value))), 1)]
    above, below = _primes(int(coefficient.numerator)), _primes(int(coefficient.denominator))
    factors: list[tuple[Atom, Any]] = [
        *monomial,
        *above,
        *((prime, -power) for prime, power in below),
    ]
    return factors or [(2, 0)]


@lru_cache(4096)
def _primes(number: int) -> list[tuple[int, int]]:
    """A factorisation, whose last factor may be composite."""
    if bits(number) > 2048:
        return [(number, 1)]
    return [(int(prime), int(power)) for prime, power in fmpz(number).factor_smooth(12)]


def _log_of_atom(atom: Atom) -> Value:
    if isinstance(atom, Exp):
        return collect([(atom.of, 1)])
    return product([(Log(frozenset(terms_of(product([(atom, 1)])))), 1)])
