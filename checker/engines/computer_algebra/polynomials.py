"""What sympy is asked: to cancel and factor an expression, and to solve a linear equation.

`simplify` is slow, and some of its rewritings are wrong at single points. So an expression goes
into one of sympy's polynomial rings, where all that is no sum, product or whole power is an
indeterminate, here called an atom. What is zero there is zero whatever the atoms are.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from math import comb, prod
from typing import Any

import sympy
from sympy import QQ, Expr, RisingFactorial, Symbol, factorial, gamma
from sympy.polys.rings import PolyElement, PolyRing

from checker.engines.computer_algebra.limits import TooMuchWork, Undecided

MAX_TERMS = 20_000  # of an expansion, before like terms are collected
MAX_FACTORED_TERMS = 120
MAX_FACTORED_DEGREE = 12
MAX_FACTORED_ATOMS = 4  # of a polynomial that is linear in none of them

# A rational number, and polynomials with their powers, which are negative in a denominator.
Factors = tuple[Expr, tuple[tuple[Expr, int], ...]]

_remembered = lru_cache(maxsize=4096)
_sort_key = _remembered(sympy.default_sort_key)


@_remembered
def factored(value: Expr) -> Factors:
    """Equal factors of different expressions come out equal, so a fact about one serves both.

    It holds wherever no denominator is 0. A large polynomial is left as one factor.
    """
    if any(atom in (sympy.nan, sympy.zoo) for atom in _atoms(value)):
        raise Undecided("a substitution makes a denominator 0")
    if _cancels_as_gammas(value):
        return sympy.S.Zero, ()
    unit, powers = sympy.S.One, Counter[Expr]()
    for side, direction in zip(value.as_numer_denom(), (1, -1), strict=True):
        for part in sympy.Mul.make_args(side):
            base, power = part.args if _is_whole_power(part) else (part, 1)
            constant, factors = _factored_polynomial(base)
            unit *= constant ** (direction * power)
            for factor in factors:
                powers[factor] += direction * int(power)
        if not unit:
            return unit, ()
    return unit, tuple((factor, power) for factor, power in powers.items() if power)


@_remembered
def linear_forms(polynomial: Expr) -> tuple[tuple[Symbol, Expr, Expr], ...]:
    """Each way to write it as `a * x + b`, as `(x, a, b)`, for a real x that is in neither."""
    expanded = _in_ring(polynomial)
    atoms = expanded.ring.symbols
    nested = {symbol for atom in atoms if not atom.is_Symbol for symbol in atom.free_symbols}
    return tuple(
        (atom, expanded.coeff_wrt(at, 1).as_expr(), expanded.coeff_wrt(at, 0).as_expr())
        for at, atom in reversed(list(enumerate(atoms)))
        if atom.is_Symbol and not atom.is_integer and atom not in nested
        if expanded.degree(at) == 1
    )


@_remembered
def symbols_of(value: Expr) -> tuple[Symbol, ...]:
    """In an order that is the same in every process."""
    if value.is_Symbol:
        return (value,)
    return tuple(dict.fromkeys(symbol for part in value.args for symbol in symbols_of(part)))


@_remembered
def expanded_size(value: Expr) -> int:
    """At most how many terms a polynomial has when it is multiplied out."""
    if value.is_Add or value.is_Mul:
        sizes = map(expanded_size, value.args)
        return min(sum(sizes) if value.is_Add else prod(sizes), MAX_TERMS + 1)
    if value.is_Pow and value.exp.is_Integer:
        power = abs(int(value.exp))
        return min(comb(expanded_size(value.base) + power - 1, power), MAX_TERMS + 1)
    return 1


def _cancels_as_gammas(value: Expr) -> bool:
    """Whether it is 0 once each `RisingFactorial(a, k)` is `gamma(a + k) / gamma(a)`."""
    rising = (atom for atom in _atoms(value) if isinstance(atom, RisingFactorial | factorial))
    quotients = {atom: _as_gammas(atom) for atom in rising if _avoids_poles(atom)}
    return bool(quotients) and not _in_ring(value.xreplace(quotients).as_numer_denom()[0])


def _avoids_poles(atom: Expr) -> bool:
    """The quotient has no value where a is 0, -1, -2, …. That is harmless if a moves with a real
    symbol: an identity that holds near such a point holds at it, by continuity."""
    if isinstance(atom, factorial) or (base := atom.args[0]).is_positive:
        return True
    return any(slope.is_Rational for _, slope, _ in linear_forms(base))


@_remembered
def _as_gammas(atom: Expr) -> Expr:
    """With `gamma(a + 1)` as `a * gamma(a)`, so that those of one family become one atom."""
    quotient = atom._eval_rewrite_as_gamma(*atom.args, piecewise=False)
    return quotient.xreplace({each: _shifted(each) for each in quotient.atoms(gamma)})


@_remembered
def _shifted(value: Expr) -> Expr:
    if abs(value.args[0].as_coeff_Add()[0]) > MAX_FACTORED_DEGREE:
        return value
    return gamma(_in_ring(value.args[0]).as_expr()).expand(func=True, deep=False, **_NOTHING_ELSE)


_NOTHING_ELSE = dict.fromkeys(
    ("basic", "log", "mul", "multinomial", "power_base", "power_exp"), False
)


@_remembered
def _factored_polynomial(value: Expr) -> tuple[Expr, tuple[Expr, ...]]:
    if value.is_Rational:
        return value, ()
    if value.is_Symbol:
        return sympy.S.One, (value,)
    polynomial = _in_ring(value)
    if not polynomial:
        return sympy.S.Zero, ()
    factors = [each.monic().clear_denoms()[1] for each in _factors(polynomial)]
    unit = polynomial.LC / prod(each.LC for each in factors)
    return QQ.to_sympy(unit), tuple(each.as_expr() for each in factors)


def _factors(polynomial: PolyElement) -> Iterator[PolyElement]:
    """Up to a constant. `factor_list` is slow with many atoms, and is seldom needed: what is left
    of `a * x + b`, once the gcd of a and b is taken out, has no further factor."""
    ring, common = polynomial.ring, polynomial.tail_degrees()
    for atom, power in zip(ring.gens, common, strict=True):
        yield from [atom] * power
    polynomial = polynomial.quo_term((common, QQ.one))
    if polynomial.is_ground:
        return
    degrees = polynomial.degrees()
    is_small = len(polynomial) <= MAX_FACTORED_TERMS and max(degrees) <= MAX_FACTORED_DEGREE
    if is_small and 1 in degrees:
        linear = (at for at, degree in enumerate(degrees) if degree == 1)
        at = min(linear, key=lambda at: sum(powers[at] for powers in polynomial))
        divisor = polynomial.coeff_wrt(at, 1).gcd(polynomial.coeff_wrt(at, 0))
        yield from _factors(divisor)
        yield polynomial if divisor.is_ground else polynomial.exquo(divisor)
    elif is_small and sum(map(bool, degrees)) <= MAX_FACTORED_ATOMS:
        for factor, power in polynomial.factor_list()[1]:
            yield from [factor] * power
    else:
        yield polynomial


def _in_ring(value: Expr) -> PolyElement:
    if expanded_size(value) > MAX_TERMS:
        raise TooMuchWork("a polynomial has too many terms")
    ring = _ring(tuple(sorted(_indeterminates(value), key=_sort_key)))
    return ring.from_expr(value)


@_remembered
def _ring(atoms: tuple[Expr, ...]) -> Any:
    return PolyRing(atoms, QQ)


def _is_whole_power(value: Expr) -> bool:
    return bool(value.is_Pow and value.exp.is_Integer and value.exp > 0)


@_remembered
def _indeterminates(value: Expr) -> frozenset[Expr]:
    if value.is_Add or value.is_Mul or _is_whole_power(value):
        return frozenset().union(*map(_indeterminates, value.args))
    return frozenset() if value.is_Rational else frozenset({value})


@_remembered
def _atoms(value: Expr) -> frozenset[Expr]:
    """Those of the numerator and of the denominator."""
    if value.is_Add or value.is_Mul or (value.is_Pow and value.exp.is_Integer):
        return frozenset().union(*map(_atoms, value.args))
    return frozenset() if value.is_Rational else frozenset({value})
