"""The circular functions and their inverses, in forms that make their usual laws exact.

Balls alone could never show that `cos (π / 3) = 1 / 2` or that `sin (x + π) = -sin x`.
"""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import Any

from flint import arb, fmpq

from checker.engines.evaluate import reals
from checker.engines.evaluate.atoms import (
    Applied,
    Monomial,
    at_precision,
    ball,
    function_name,
    pi_monomial,
)
from checker.engines.evaluate.limits import Undecided, charge
from checker.engines.evaluate.numbers import Value, floor, inverse, plain, rational
from checker.engines.evaluate.reals import Real, collect, square_root, terms_of
from checker.engines.evaluate.unknowns import known
from checker.library import lookup

MAX_DENOMINATOR = 360  # of a fraction of π that an inverse function is recognised to give
MAX_MULTIPLE = 16  # of an inverse function's value, whose sine and cosine are multiplied out
INVERSES = ("Real.arcsin", "Real.arctan")

_HALF = fmpq(1, 2)
# cos (π t) = a + b √c
_COSINES = {
    fmpq(0): (1, 0, 1),
    fmpq(1, 6): (0, _HALF, 3),
    fmpq(1, 5): (fmpq(1, 4), fmpq(1, 4), 5),
    fmpq(1, 4): (0, _HALF, 2),
    fmpq(1, 3): (_HALF, 0, 1),
    fmpq(2, 5): (fmpq(-1, 4), fmpq(1, 4), 5),
    fmpq(1, 2): (0, 0, 1),
}


def times_pi(number: Value) -> Value:
    if isinstance(number, Real):
        return number * times_pi(1)
    return Real({pi_monomial(): number}) if plain(number) else 0


def cos(angle: Value) -> Value:
    """The cosine, with its angle reduced so that equal values get the same atom.

    Multiples of `arcsin` and `arctan` are taken out by the addition formula. Periodicity and
    symmetry then leave one of `cos (π t)`, `cos (π t + x)` and `sin (π t + x)`, with `0 ≤ t < 1/2`
    and `x > 0`.
    """
    parts = dict(terms_of(known(angle)))
    for monomial in reals.in_order(parts):
        if is_inverse(monomial) and (point := _cos_and_sin(monomial, fmpq(parts[monomial]))):
            del parts[monomial]
            rest = collect(parts.items())
            return (point[0] and point[0] * cos(rest)) - (point[1] and point[1] * sin(rest))
    turn = fmpq(parts.pop(pi_monomial(), 0))
    rest = collect(parts.items())
    if not rest:
        return _cos_pi(turn)
    if rest < 0:
        turn, rest = -turn, -rest
    quarters = floor(2 * turn)
    name = "Real.sin" if quarters % 2 else "Real.cos"
    value = reals.applied(lookup(name), [times_pi(turn - quarters * _HALF) + rest])
    return -value if quarters % 4 in (1, 2) else value


def sin(angle: Value) -> Value:
    return cos(known(angle) - times_pi(_HALF))


def _cos_pi(turn: fmpq) -> Value:
    turn = abs(turn - 2 * floor((turn + 1) / 2))
    if turn > _HALF:
        return -_cos_pi(1 - turn)
    if turn not in _COSINES:
        return reals.applied(lookup("Real.cos"), [times_pi(turn)])
    a, b, c = _COSINES[turn]
    return a + b * square_root(c) if b else a


def cosine_product(turns: list[Any]) -> Value:
    """The product of `cos (π t)` for each t, by `2 cos a cos b = cos (a + b) + cos (a - b)`.

    As a sum, a power of a root of unity stays short.
    """
    sums = turns[:1]
    for turn in turns[1:]:
        sums = [each + side * turn for each in sums for side in (1, -1)]
    return sum(map(_cos_pi, sums)) * fmpq(1, len(sums))


def is_inverse(monomial: Monomial) -> bool:
    """Whether a monomial is a single value of `arcsin` or `arctan`."""
    match list(monomial):
        case [(atom, 1)]:
            return function_name(atom) in INVERSES
    return False


def _cos_and_sin(monomial: Monomial, multiple: fmpq) -> tuple[Value, Value] | None:
    """Of a whole or half multiple of a value θ of `arcsin` or `arctan`; None for other multiples.

    `|θ| < π / 2`, so `cos θ` and `cos (θ / 2)` are the positive square roots.
    """
    [(atom, _)] = monomial
    if not isinstance(atom, Applied) or multiple.q > 2 or abs(multiple.p) > MAX_MULTIPLE:
        return None
    x = collect(atom.arguments[0])
    if atom.function.name == "Real.arcsin":
        c, s = square_root(1 - x * x), x
    else:
        c = inverse(square_root(1 + x * x))
        s = x * c
    if multiple.q == 2:
        c = square_root((1 + c) * _HALF)
        s = s * inverse(c) * _HALF
    re, im = c, s
    for _ in range(abs(int(multiple.p)) - 1):
        re, im = re * c - im * s, re * s + im * c
    return re, im if multiple > 0 else -im


def arcsin(x: Value) -> Value:
    if not known(x) < 1 or not x > -1:
        return times_pi(_HALF if x > 0 else -_HALF)
    return _inverse("Real.arcsin", x, lambda angle, y: sin(angle) == y)


def arctan(x: Value) -> Value:
    return _inverse("Real.arctan", known(x), lambda angle, y: sin(angle) == y * cos(angle))


def _inverse(name: str, x: Value, gives: Callable[[Value, Value], bool]) -> Value:
    """The value of an odd inverse function: a rational multiple of π if it is one, or else an atom.

    A ball suggests the multiple, and `gives(angle, x)` confirms it in exact arithmetic.
    """
    if not x > 0:
        return x and -_inverse(name, -x, gives)
    value = reals.applied(lookup(name), [x])
    charge(60)
    with at_precision(), suppress(Undecided):
        turn = ball(terms_of(value)) / arb.pi()
        if turn > 0 and turn < 0.5:
            guess = rational(Fraction(float(turn)).limit_denominator(MAX_DENOMINATOR))
            if turn.overlaps(arb(guess)) and gives(times_pi(guess), x):
                return times_pi(guess)
    return value
