"""Orders of growth as t → ∞: products of powers of t, log t, log log t, … and of exponentials."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cmp_to_key
from itertools import zip_longest

from checker.engines.evaluate.limits import Undecided, charge
from checker.engines.evaluate.numbers import RATIONAL, Value, sign

_DEPTH = 4  # of the logarithms in a test of integrability


class Scale:
    """`t ^ a₀ * (log t) ^ a₁ * ⋯ * exp (c₁ m₁ + c₂ m₂ + ⋯)`.

    The scales mᵢ tend to ∞, the fastest first, and none is one of the logarithms. No cᵢ is 0.
    """

    __slots__ = ("degree", "exponent", "powers")

    def __init__(self, powers: Sequence[Value] = (), exponent: Sequence[Term] = ()) -> None:
        self.powers, self.exponent = powers, exponent
        first = powers[0] if powers else 0
        is_plain = all(isinstance(a, RATIONAL) for a in powers) and not any(powers[1:])
        self.degree: Value = first if is_plain and not exponent else None  # if it is a power of t

    def __mul__(self, other: Scale) -> Scale:
        powers = [a + b for a, b in zip_longest(self.powers, other.powers, fillvalue=0)]
        if not (self.exponent and other.exponent):
            return Scale(powers, self.exponent or other.exponent)
        return Scale(powers, [(m, c) for m, c in merged((*self.exponent, *other.exponent)) if c])

    def __pow__(self, power: Value) -> Scale:
        return Scale([a * power for a in self.powers], [(m, c * power) for m, c in self.exponent])

    def logarithm(self) -> list[Term]:
        return [*self.exponent, *((iterated_log(k + 1), a) for k, a in enumerate(self.powers))]


Term = tuple[Scale, Value]

ONE, T = Scale(), Scale([1])


def iterated_log(depth: int) -> Scale:
    return Scale([0] * depth + [1])


def exponential(large: Iterable[Term]) -> Scale:
    """`exp (2 * log t)` is `t ^ 2`."""
    result = ONE
    for scale, coefficient in large:
        depths = range(1, len(scale.powers))
        depth = next((k for k in depths if not compare(scale, iterated_log(k))), None)
        if depth:
            result *= iterated_log(depth - 1) ** coefficient
        else:
            result *= Scale((), [(scale, coefficient)])
    return result


def compare(left: Scale, right: Scale) -> int:
    """1 if the left outgrows the right, -1 if the right outgrows the left, and 0 if they are equal.

    That is the sign of the fastest term in the logarithm of their quotient.
    """
    if left.degree is not None and right.degree is not None:
        return int(left.degree > right.degree) - int(left.degree < right.degree)
    charge(15)
    ratio = left * right**-1
    depth, side = next(((k, s) for k, a in enumerate(ratio.powers) if (s := sign(a))), (0, 0))
    if ratio.exponent:
        scale, coefficient = ratio.exponent[0]
        if not side or compare(scale, iterated_log(depth + 1)) > 0:
            return sign(coefficient)
    return side


_FASTEST_FIRST = cmp_to_key(lambda one, other: compare(other[0], one[0]))  # type: ignore[index]


def merged(terms: Iterable[Term]) -> list[Term]:
    """Like terms added, the fastest first. A coefficient that is not rational may still be 0."""
    found: list[Term] = []
    for scale, coefficient in sorted(terms, key=_FASTEST_FIRST):
        charge(6)
        if found and not compare(found[-1][0], scale):
            coefficient += found.pop()[1]
        if not isinstance(coefficient, RATIONAL) or coefficient:
            found.append((scale, coefficient))
    return found


def is_integrable(scale: Scale) -> bool:
    """Whether a scale is integrable towards ∞. It is eventually monotone, so this also decides
    sums.

    By Bertrand's test, `1 / (t * log t * ⋯ * logₖ t)` is not integrable, and it is with the last
    factor squared. The scale is compared with both.
    """
    beyond = scale * Scale([1] * (_DEPTH + 1))
    if compare(beyond, ONE) >= 0:
        return False
    if compare(beyond * iterated_log(_DEPTH), ONE) <= 0:
        return True
    raise Undecided("a function is too close to the border of integrability")
