"""Γ and the error function, with their arguments reduced to a standard range.

Γ is reduced to (0, 1) and erf to positive numbers. Both sides of `Γ (x + 1) = x * Γ x`, or of
`erf (-x) = -erf x`, then hold the same atom and cancel exactly.
"""

from flint import fmpq

from checker.engines.evaluate import arithmetic, reals
from checker.engines.evaluate.numbers import Value, floor, inverse
from checker.engines.evaluate.trigonometry import times_pi
from checker.library import lookup
from checker.logic.terms import Op
from checker.logic.types import REAL


def gamma(x: Value) -> Value:
    """0 at the poles, as in Mathlib."""
    rising, whole = arithmetic.operation(Op.RISING, REAL), floor(x)
    part = x - whole
    if not part:
        return rising(1, whole - 1) if whole > 0 else 0
    if part == fmpq(1, 2):
        base = reals.square_root(times_pi(1))
    else:
        base = reals.applied(lookup("Real.Gamma"), [part])
    return base * (rising(part, whole) if whole >= 0 else inverse(rising(x, -whole)))


def erf(x: Value) -> Value:
    if not x:
        return 0
    return reals.applied(lookup("Real.erf✝"), [x]) if x > 0 else -erf(-x)
