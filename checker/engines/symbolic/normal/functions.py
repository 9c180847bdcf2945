"""Normal forms of inverses, powers and the other functions of numbers, junk values included."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import wraps
from itertools import product

from checker.engines.smt import signs as sign
from checker.engines.symbolic.normal.forms import (
    ONE,
    ZERO,
    Fn,
    FormOp,
    Indicator,
    Monomial,
    Poly,
    Rational,
)
from checker.engines.symbolic.normal.formulas import (
    conditional,
    indicator,
    nonzero,
    positive_part,
    zero,
)
from checker.engines.symbolic.normal.polynomials import (
    MAX_BITS,
    add,
    combination,
    constant,
    factors,
    multiply,
    negate,
    of,
    over,
    raised,
    scaled,
    shifted,
    subtract,
    term,
)
from checker.engines.symbolic.normal.substitution import by_cases
from checker.engines.symbolic.normal.traversal import constructor
from checker.engines.symbolic.rules import ProofRule
from checker.engines.symbolic.work import OutOfReach, note, remembered, spend

MAX_PEELED = 12
MAX_COMPUTED = 2000
MAX_RESIDUES = 1000


def _function(op: FormOp) -> Callable[[Callable[..., Poly | None]], Callable[..., Poly]]:
    """A constructor, from the rules that apply to arguments with no condition in them."""

    def decorate(rules: Callable[..., Poly | None]) -> Callable[..., Poly]:
        @constructor(op)
        @remembered
        @wraps(rules)
        def build(*args: Poly) -> Poly:
            return by_cases(build, *args) or rules(*args) or of(Fn(op, args))

        return build

    return decorate


@_function(FormOp.INV)
def inverse(poly: Poly) -> Poly | None:
    match poly.atom:
        case Fn(FormOp.INV, (base,)):
            return base
        case Indicator():
            return poly
    if poly is ZERO:
        return ZERO
    scale, pieces = factors(poly)
    if pieces == ((poly, 1),):
        return None
    if pieces:
        note(ProofRule.INVERSE)
    return scaled(multiply(*(raised(inverse(p), k) for p, k in pieces)), 1 / Fraction(scale))


def whole_power(base: Poly, exponent: Rational) -> Poly:
    return raised(base if exponent >= 0 else inverse(base), abs(int(exponent)))


@_function(FormOp.POW)
def power(base: Poly, exponent: Poly) -> Poly | None:
    if exponent.value is not None and exponent.is_whole:
        return None if _is_too_long(base, exponent.value) else whole_power(base, exponent.value)
    if base is ZERO or base is ONE:
        return ONE if base is ONE else indicator(zero(exponent))
    result = _power_of_factors(base, exponent)
    is_natural = exponent.is_whole and all(term(*item).is_nonnegative for item in exponent.terms)
    if result is None and (is_natural or base.signs == sign.POSITIVE):
        result = split_power(base, exponent)
    if result:
        note(ProofRule.POWER)
    return result


def split_power(base: Poly, exponent: Poly) -> Poly | None:
    """A factor for each term of the exponent. The caller knows that the law applies."""
    pieces = [_multiple(monomial, scale) for monomial, scale in exponent.terms]
    if pieces == [(exponent, 1)] or (exponent.value is not None and exponent.is_whole):
        return None
    return multiply(*(whole_power(power(base, piece), count) for piece, count in pieces))


def _is_too_long(base: Poly, exponent: Rational) -> bool:
    """Whether a power of a numeral is too long to write out, so that it must stay an atom."""
    height = 1 if base.value is None else max(abs(base.value.numerator), base.value.denominator)
    return height > 1 and abs(int(exponent)) > MAX_BITS / math.log2(height)


def _power_of_factors(base: Poly, exponent: Poly) -> Poly | None:
    match base.atom:
        case Fn(FormOp.EXP, (inner,)):
            return exp(multiply(inner, exponent))
        case Fn(FormOp.INV, (inner,)) if exponent.is_whole or inner.is_nonnegative:
            return inverse(power(inner, exponent))
        case Fn(FormOp.POW, (inner, first)) if inner.is_nonnegative or (
            first.is_whole and exponent.is_whole
        ):
            return power(inner, multiply(first, exponent))
    scale, pieces = factors(base)
    if scale == -1 and pieces == ((negate(base), 1),) and len(base.terms) > 1:
        return None
    pieces += tuple((constant(p), k) for p, k in _prime_powers(scale))
    if scale < 0:
        pieces += ((constant(-1), 1),)
    if pieces == ((base, 1),) or not (
        exponent.is_whole or all(p.is_nonnegative for p, _ in pieces)
    ):
        return None
    return multiply(*(whole_power(power(piece, exponent), k) for piece, k in pieces))


@_function(FormOp.EXP)
def exp(poly: Poly) -> Poly | None:
    pieces = [_multiple(monomial, scale) for monomial, scale in poly.terms]
    if pieces != [(poly, 1)]:
        note(ProofRule.EXP_LOG)
        return multiply(*(whole_power(exp(piece), count) for piece, count in pieces))
    [(monomial, scale)] = poly.terms
    for atom, _ in monomial.factors:
        rest = over(monomial, Monomial(((atom, 1),)))
        if isinstance(atom, Fn) and atom.op is FormOp.LOG and rest:
            note(ProofRule.EXP_LOG)
            [base] = atom.args
            size = add(positive_part(base), positive_part(negate(base)))
            return conditional(zero(base), ONE, power(size, term(rest, scale)))
    return None


@_function(FormOp.LOG)
def log(poly: Poly) -> Poly | None:
    if poly is ZERO:
        return ZERO
    match poly.atom:
        case Fn(FormOp.EXP, (inner,)):
            return inner
        case Fn(FormOp.INV, (inner,)):
            return negate(log(inner))
        case Fn(FormOp.POW, (base, exponent)) if base.is_nonnegative or exponent.is_whole:
            return multiply(exponent, log(base))
    scale, pieces = factors(poly)
    pieces += tuple((constant(p), k) for p, k in _prime_powers(scale))
    if pieces == ((poly, 1),):
        return None
    note(ProofRule.EXP_LOG)
    total = combination((log(piece), k) for piece, k in pieces)
    return total if len(pieces) == 1 else multiply(indicator(nonzero(poly)), total)


@_function(FormOp.RISING)
def rising(base: Poly, count: Poly) -> Poly | None:
    if not count.signs & sign.POSITIVE:
        note(ProofRule.NO_TERMS)
        return ONE
    peeled = int(count.offset)
    rest = shifted(count, -peeled)
    is_constant = base.value is not None and rest is ZERO
    if rest.is_nonnegative and 0 < peeled <= (MAX_COMPUTED if is_constant else MAX_PEELED):
        note(ProofRule.RISING)
        return multiply(rising(base, rest), *(shifted(add(base, rest), n) for n in range(peeled)))
    return None


def factorial(count: Poly) -> Poly:
    return rising(ONE, count)


@_function(FormOp.CHOOSE)
def choose(upper: Poly, lower: Poly) -> Poly | None:
    rest = subtract(upper, lower)
    if sign.NEGATIVE in (upper.signs, lower.signs, rest.signs):
        return ZERO
    if upper.value is not None and lower.value is not None:
        if min(lower.value, upper.value - lower.value) > MAX_COMPUTED:
            raise OutOfReach
        return constant(math.comb(int(upper.value), int(lower.value)))
    if upper is ZERO:
        return indicator(zero(lower))
    if not upper.is_nonnegative:
        return None
    for count in (lower.value, rest.value):
        if count is not None and count <= MAX_PEELED:
            falling = multiply(*(shifted(upper, -n) for n in range(int(count))))
            return scaled(falling, Fraction(1, math.factorial(int(count))))
    previous = shifted(upper, -1)
    if 0 < upper.offset <= MAX_PEELED and previous.is_nonnegative:
        note(ProofRule.PASCAL)
        return add(choose(previous, lower), choose(previous, shifted(lower, -1)))
    return None


@_function(FormOp.QUOTIENT)
def quotient(dividend: Poly, divisor: Poly) -> Poly | None:
    if ZERO in (dividend, divisor):
        return ZERO
    # A divisor may be a fraction in a branch that is not taken, as `3 ^ (n - 4)` is at n = 3.
    if divisor.value is None or not (dividend.is_whole and divisor.is_whole):
        return None
    modulus = abs(int(divisor.value))
    remainder = _remainder(dividend, modulus)
    if remainder is None:
        return None
    exact = scaled(shifted(dividend, -remainder), 1 / Fraction(divisor.value))
    if exact.value is None:
        note(ProofRule.QUOTIENT)
    return exact


@_function(FormOp.FLOOR)
def floor(poly: Poly) -> Poly | None:
    if poly.value is not None:
        return constant(math.floor(poly.value))
    return poly if poly.is_whole else None


@_function(FormOp.GCD)
def gcd(left: Poly, right: Poly) -> Poly | None:
    if left.value is not None and right.value is not None:
        return constant(math.gcd(int(left.value), int(right.value)))
    return gcd(right, left) if right < left else None


def _remainder(poly: Poly, modulus: int) -> int | None:
    """The remainder of a whole polynomial, if it is the same at all whole values of the atoms."""
    terms = [(m.factors, int(scale)) for m, scale in poly.terms if scale % modulus]
    atoms = list({atom: None for powers, _ in terms for atom, _ in powers})
    if modulus ** len(atoms) > MAX_RESIDUES:
        return None
    found = set()
    for residues in product(*(range(modulus) for _ in atoms)):
        spend(len(terms) / 4)
        at = dict(zip(atoms, residues, strict=True))
        values = (c * math.prod(pow(at[a], k, modulus) for a, k in powers) for powers, c in terms)
        found.add(sum(values) % modulus)
        if len(found) > 1:
            return None
    return found.pop()


def _multiple(monomial: Monomial, scale: Rational) -> tuple[Poly, int]:
    """A term as a whole multiple of the plainest term that it is one of."""
    return term(monomial, Fraction(1, scale.denominator)), scale.numerator


def _prime_powers(value: Rational) -> list[tuple[int, int]]:
    """The size of a rational as powers of small primes, and of what is left."""
    found = []
    for whole, direction in ((abs(value.numerator), 1), (value.denominator, -1)):
        for prime in (2, 3, 5, 7):
            count = 0
            while whole % prime == 0:
                whole, count = whole // prime, count + 1
            if count:
                found.append((prime, direction * count))
        if whole > 1:
            found.append((whole, direction))
    return found
