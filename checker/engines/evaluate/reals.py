"""Irrational numbers, as sums of products of powers of atoms.

The form makes the usual laws of roots, `exp` and `log` hold exactly. Unequal numbers are told
apart by rigorous intervals. Where those overlap, only a minimal polynomial can decide.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce, wraps
from math import prod
from operator import add
from typing import Any, ParamSpec, TypeVar

from flint import arb, ctx, fmpq, fmpq_poly, fmpz

from checker.engines.evaluate.algebraic import Algebraic
from checker.engines.evaluate.limits import MAX_BITS, Undecided, charge
from checker.engines.evaluate.numbers import Symbolic, Value, bits, floor, inverse, plain
from checker.engines.evaluate.unknowns import known
from checker.library.constants import Primitive
from checker.logic.errors import unhandled
from checker.logic.types import REAL
from checker.printing.lean import show_value

MAX_TERMS = 1000
PRECISION = 256  # of a ball, in bits

Monomial = frozenset[tuple["Atom", Any]]  # with rational exponents other than 0
Terms = frozenset[tuple[Monomial, Any]]  # with rational coefficients other than 0


@dataclass(frozen=True)
class Exp:
    of: Monomial


@dataclass(frozen=True)
class Log:
    of: Terms  # positive


@dataclass(frozen=True)
class Sum:
    of: Terms  # not 0, and positive if its exponent is fractional


@dataclass(frozen=True)
class Root:
    coefficients: tuple[int, ...]  # of an irreducible polynomial, lowest degree first
    position: int  # among its real roots, in increasing order


@dataclass(frozen=True)
class Applied:
    """A value of a primitive function. It is not 0."""

    function: Primitive
    arguments: tuple[Terms, ...]


# An integer is above 1, and its exponent between 0 and 1.
Atom = int | Exp | Log | Sum | Root | Applied
_UNIT: Monomial = frozenset()

P = ParamSpec("P")
T = TypeVar("T")


def _with_balls(function: Callable[P, T]) -> Callable[P, T]:
    """flint has one precision for the whole process, so set it for the length of a call only.

    A ball is rigorous at any precision, but what it can decide must not depend on other code.
    """

    @wraps(function)
    def at_precision(*args: P.args, **keywords: P.kwargs) -> T:
        outer, ctx.prec = ctx.prec, PRECISION
        try:
            return function(*args, **keywords)
        finally:
            ctx.prec = outer

    return at_precision


class Real(Symbolic):
    __slots__ = ("terms",)
    rank = 1

    def __init__(self, terms: dict[Monomial, Any]) -> None:
        self.terms = terms

    def plus(self, other: Value) -> Value:
        _admit(len(self.terms))
        return _collect((*self.terms.items(), *_terms(other)))

    def times(self, other: Value) -> Value:
        if not isinstance(other, Real):
            return _collect((monomial, c * other) for monomial, c in self.terms.items())
        _admit(len(self.terms) * len(other.terms))
        return _collect(
            (monomial, c * left_c * right_c)
            for left, left_c in self.terms.items()
            for right, right_c in other.terms.items()
            for monomial, c in _terms(_product((*left, *right)))
        )

    def signs(self, other: Value) -> tuple[int, int]:
        difference = _terms(self - other)
        charge(80)
        ball = _ball(difference)
        if ball > 0 or ball < 0:
            return (1, 1) if ball > 0 else (-1, -1)
        if difference and _algebraic(difference).polynomial(0):
            raise Undecided(self.obstacle())
        return 0, 0

    def inverse(self) -> Value:
        if len(self.terms) == 1:
            [(monomial, coefficient)] = self.terms.items()
            return _product((atom, -exponent) for atom, exponent in monomial) * inverse(coefficient)
        return _product([(Sum(frozenset(self.terms.items())), -1)])

    @_with_balls
    def floor(self) -> Value:
        charge(80)
        ball = _ball(self.terms.items())
        nearest = (ball + 0.5).mid().floor().unique_fmpz() if abs(ball) < 2**128 else None
        if nearest is None or not abs(ball - nearest) < 1:
            raise Undecided(self.obstacle())
        return int(nearest) - (self < int(nearest))

    def is_rational(self) -> bool:
        return bool(_algebraic(self.terms.items()).polynomial.degree() == 1)

    def obstacle(self) -> str:
        return "two real numbers are too close for intervals to tell apart"

    def __repr__(self) -> str:
        # which is built on this module
        from checker.engines.evaluate.domains.numerals import number_term

        return show_value(number_term(self, REAL))

    def __float__(self) -> float:
        return float(_ball(self.terms.items()))


def rational_power(base: Value, exponent: Any) -> Value:
    """A positive number to a rational power."""
    return _product((atom, power * exponent) for atom, power in _positive_factors(base))


def exp(value: Value) -> Value:
    result: Value = 1
    for monomial, coefficient in _terms(value):
        match list(monomial):
            case [(Log(of), 1)]:
                result *= rational_power(_collect(of), coefficient)
            case _:
                result *= _product([(Exp(monomial), coefficient)])
    return result


def log(value: Value) -> Value:
    """The logarithm of a positive number."""
    return sum(power * _log_of_atom(atom) for atom, power in _positive_factors(value))


def applied(function: Any, arguments: Iterable[Value]) -> Value:
    """A primitive function's value. No atom may be 0, as `x * x⁻¹` is taken to be 1."""
    atom = Applied(function, tuple(frozenset(_terms(known(each))) for each in arguments))
    charge(80)
    if not (_atom_ball(atom) > 0 or _atom_ball(atom) < 0):
        raise Undecided(f"intervals do not tell a value of {function.name} from 0")
    return _product([(atom, 1)])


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
                count = len(_root_balls(whole))
                roots += [_product([(Root(whole, position), 1)]) for position in range(count)]
    return sorted(roots)


def _admit(terms: int) -> None:
    if terms > MAX_TERMS:
        raise Undecided(f"an irrational number has more than the limit of {MAX_TERMS:,} terms")


def _terms(value: Value) -> Iterable[tuple[Monomial, Any]]:
    if isinstance(value, Real):
        return value.terms.items()
    return [(_UNIT, value)] if plain(value) else []


def _collect(terms: Iterable[tuple[Monomial, Any]]) -> Value:
    total: dict[Monomial, Any] = {}
    for monomial, coefficient in terms:
        total[monomial] = total.get(monomial, 0) + coefficient
    charge(15 + sum(10 + (bits(coefficient) >> 4) for coefficient in total.values()))
    total = {monomial: coefficient for monomial, coefficient in total.items() if coefficient}
    return Real(total) if any(total) else total.get(_UNIT, 0)


def _product(powers: Iterable[tuple[Atom, Any]]) -> Value:
    """A product of powers, with whole powers multiplied out and those of roots reduced."""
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
            outside *= prod([_collect(atom.of)] * whole)
            exponents[atom] -= whole
        elif isinstance(atom, Root) and len(atom.coefficients) - 1 <= exponent == whole <= 256:
            rest = fmpq_poly([0] * whole + [1]) % fmpq_poly(list(atom.coefficients))
            outside *= sum(c * _product([(atom, n)]) for n, c in enumerate(rest.coeffs()))
            exponents[atom] = 0
    monomial = frozenset(item for item in exponents.items() if item[1])
    return Real({monomial: 1}) * outside if monomial else outside


def _positive_factors(value: Value) -> list[tuple[Atom, Any]]:
    """A positive number as a product of powers of positive atoms, if only of itself."""
    (monomial, coefficient), *others = _terms(value)
    if others or not all(_atom_ball(atom) > 0 for atom, _ in monomial):
        return [(Sum(frozenset(_terms(value))), 1)]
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
        return _collect([(atom.of, 1)])
    return _product([(Log(frozenset(_terms(_product([(atom, 1)])))), 1)])


@_with_balls
def _ball(terms: Iterable[tuple[Monomial, Any]]) -> Any:
    return sum((_monomial_ball(monomial) * arb(c) for monomial, c in terms), arb(0))


@lru_cache(4096)
@_with_balls
def _monomial_ball(monomial: Monomial) -> Any:
    return prod((_atom_ball(atom) ** arb(exponent) for atom, exponent in monomial), start=arb(1))


@lru_cache(4096)
@_with_balls
def _atom_ball(atom: Atom) -> Any:
    match atom:
        case Exp(of):
            return _monomial_ball(of).exp()
        case Log(of):
            return _ball(of).log()
        case Sum(of):
            return _ball(of)
        case Root(coefficients, position):
            return _root_balls(coefficients)[position]
        case Applied(function, arguments):
            return getattr(arb, function.ball)(*map(_ball, arguments))
        case int():
            return arb(atom)
    raise unhandled(atom)


@lru_cache(256)
@_with_balls
def _root_balls(coefficients: tuple[int, ...]) -> list[Any]:
    """flint gives the real roots first and in order, each with an imaginary part of exactly 0."""
    roots: Any = fmpq_poly(list(coefficients)).numer().complex_roots()
    return [root.real for root, _ in roots if root.imag.is_zero()]


@_with_balls
def _algebraic(terms: Iterable[tuple[Monomial, Any]]) -> Algebraic:
    products = (
        prod(map(_algebraic_power, monomial), start=Algebraic.of(c)) for monomial, c in terms
    )
    return reduce(add, products)


def _algebraic_power(power: tuple[Atom, Any]) -> Algebraic:
    match power[0]:
        case Sum(of):
            base = _algebraic(of)
        case Root(coefficients) as root:
            base = Algebraic(fmpq_poly(list(coefficients)), _atom_ball(root))
        case int(number):
            base = Algebraic.of(number)
        case _:
            raise Undecided("two transcendental numbers are too close for intervals to tell apart")
    return base.power(power[1], _monomial_ball(frozenset({power})))
