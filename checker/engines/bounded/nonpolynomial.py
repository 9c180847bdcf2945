"""Operations that are polynomial only at constant arguments, such as `x ^ n`, or never, as `exp`.

Where one is not, it becomes an unknown function with a few true facts. That allows more models than
there really are, so no counterexample is lost.
"""

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import comb, factorial, gcd

from checker.engines.bounded import operations
from checker.engines.bounded.backend import polynomials as poly
from checker.engines.bounded.backend.formulas import (
    FALSE,
    FormulaId,
    TooLarge,
)
from checker.engines.bounded.backend.polynomials import ONE, ZERO, Polynomial
from checker.engines.bounded.unknowns import Unknowns
from checker.engines.bounded.values import Encoded, FunctionSort, lifted
from checker.engines.smt import exp_log
from checker.engines.smt import signs as sign
from checker.engines.smt.ennreal import ExtendedReal
from checker.logic.terms import Op, Prim
from checker.logic.types import ENNREAL, NNREAL, REAL

MAX_ROOT = 6
MAX_CHOSEN = 4  # the largest k at which `choose n k` is written as a polynomial in n
MAX_FACTORS = 400


def _left_open(
    unknowns: Unknowns, term: Prim, what: str, args: list[Encoded], *needs: Encoded
) -> Encoded:
    """The operation as an unknown function. It would be exact if `needs` were constants."""
    unknowns.approximate(what, needs)
    sort = FunctionSort(tuple(arg.type for arg in term.args), term.type)
    return unknowns.named((term.op, sort), sort)(*args)


def _power(unknowns: Unknowns, term: Prim, args: list[Encoded]) -> Encoded:
    smt, (base, exponent) = unknowns.smt, args
    known = poly.value_of(exponent)
    if known is not None and known.denominator == 1:
        return operations.power(smt, term.type, base, int(known))
    if known is not None and known.denominator <= MAX_ROOT:
        return _fractional_power(unknowns, term, base, Fraction(known))
    value = _left_open(unknowns, term, "a power with a variable exponent", args, exponent)
    if term.type != ENNREAL:
        smt.assume(
            smt.implies(smt.has_sign(base, sign.POSITIVE), smt.has_sign(value, sign.POSITIVE))
        )
        is_one = smt.either(smt.has_sign(exponent, sign.ZERO), smt.equal(base, ONE))
        smt.assume(smt.implies(is_one, smt.equal(value, ONE)))
        grows = smt.both(smt.less(ONE, base), smt.has_sign(exponent, sign.POSITIVE))
        smt.assume(smt.implies(grows, smt.less(ONE, value)))
    return value


def _fractional_power(unknowns: Unknowns, term: Prim, base: Encoded, exponent: Fraction) -> Encoded:
    smt, degree = unknowns.smt, exponent.denominator
    finite = base.real if isinstance(base, ExtendedReal) else base
    root = unknowns.named(("root", degree), FunctionSort((REAL,), NNREAL))(finite)
    is_negative = smt.has_sign(finite, sign.NEGATIVE)
    smt.assume(smt.either(is_negative, smt.equal(smt.power(root, degree), finite)))
    rooted = ExtendedReal(base.is_infinite, root) if isinstance(base, ExtendedReal) else root
    value = operations.power(smt, term.type, rooted, exponent.numerator)
    if is_negative == FALSE:
        return value
    below_zero = ZERO  # the factor cos (π y) vanishes at halves
    if degree != 2:
        what = "a fractional power of a negative number"
        below_zero = _left_open(unknowns, term, what, [base, poly.constant(exponent)])
    return smt.choose(is_negative, below_zero, value)


def _rising(unknowns: Unknowns, term: Prim, args: list[Encoded]) -> Encoded:
    smt, (start, length) = unknowns.smt, args
    known = poly.value_of(length)
    if known is None:
        value = _left_open(unknowns, term, "a factorial of variable length", args, length)
        if term.type != ENNREAL:
            smt.assume(
                smt.implies(smt.has_sign(start, sign.POSITIVE), smt.has_sign(value, sign.POSITIVE))
            )
        return value
    if known > MAX_FACTORS:
        raise TooLarge
    steps = (lifted(term.type, poly.constant(step)) for step in range(int(known)))
    factors = [operations.total(smt, term.type, (start, step)) for step in steps]
    return operations.product(smt, term.type, factors)


def _choose(unknowns: Unknowns, term: Prim, args: list[Encoded]) -> Encoded:
    smt, (n, k) = unknowns.smt, map(poly.value_of, args)
    if k is None or (n is None and k > MAX_CHOSEN):
        return _left_open(unknowns, term, "a binomial coefficient", args, args[1], args[0])
    if k > MAX_FACTORS:
        raise TooLarge
    if k < 0 or (n is not None and n < 0):  # which only assumptions that clash can lead to
        return ZERO
    if n is not None:
        return poly.constant(comb(int(n), int(k)))
    falling = smt.product(poly.subtract(args[0], poly.constant(i)) for i in range(int(k)))
    return smt.quotient(falling, poly.constant(factorial(int(k))))


def _gcd(unknowns: Unknowns, term: Prim, args: list[Encoded]) -> Encoded:
    a, b = map(poly.value_of, args)
    if a is not None and b is not None:
        return poly.constant(gcd(int(a), int(b)))
    smt = unknowns.smt
    value = _left_open(unknowns, term, "a greatest common divisor", args, *args)
    for arg in args:
        smt.assume(smt.has_sign(smt.remainder(arg, value), sign.ZERO))
    return value


def _exp(unknowns: Unknowns, term: Prim, args: list[Encoded]) -> Encoded:
    [x] = args
    if x == ZERO:
        return ONE
    value = _left_open(unknowns, term, "the exponential", args)
    _assume(unknowns, term, x, value, exp_log.of_exp, exp_log.exp_increases)
    return value


def _log(unknowns: Unknowns, term: Prim, args: list[Encoded]) -> Encoded:
    [x] = args
    if x in (ZERO, ONE):
        return ZERO
    value = _left_open(unknowns, term, "the logarithm", args)
    _assume(unknowns, term, x, value, exp_log.of_log, exp_log.log_increases)
    return value


def _assume(
    unknowns: Unknowns,
    term: Prim,
    x: Polynomial,
    value: Polynomial,
    facts: Callable[..., Iterable[FormulaId]],
    increases: Callable[..., FormulaId],
) -> None:
    """Assume the facts of a function at `x`, and monotonicity against its other arguments."""
    smt = unknowns.smt
    for fact in facts(smt, x, value):
        smt.assume(fact)
    for (y,), other in unknowns.all[term.op, FunctionSort((REAL,), REAL)].cells.items():
        smt.assume(increases(smt, x, value, y, other))
        smt.assume(increases(smt, y, other, x, value))


SPECIAL: dict[Op, Callable[[Unknowns, Prim, list[Encoded]], Encoded]] = {
    Op.POW: _power,
    Op.RISING: _rising,
    Op.CHOOSE: _choose,
    Op.GCD: _gcd,
    Op.EXP: _exp,
    Op.LOG: _log,
}
