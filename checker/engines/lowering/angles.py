"""The addition formulas for sine and cosine, at the angles that a statement mentions.

Stated for all angles, they would give the prover endless instances. So each angle that occurs is
expanded once, which gives a fact such as `sin (2 * x + π) = -(2 * sin x * cos x)`.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import reduce

from checker.library.notation import Expr, number
from checker.logic.terms import Lit, Op, Prim, Term
from checker.logic.types import REAL

MAX_FACTORS = 5  # the degree of an expansion

Point = tuple[Expr, Expr]  # a cosine and a sine

# The squares of the cosines of multiples of π / 12, up to a quarter turn.
_SQUARES: dict[int, int | Fraction] = {
    0: 1,
    2: Fraction(3, 4),
    3: Fraction(1, 2),
    4: Fraction(1, 4),
    6: 0,
}


def addition_formulas(angle: Term, pi: Term, point: Callable[[Term], Point]) -> list[Term]:
    """Equations for the cosine and the sine of an angle, in terms of those of its summands.

    `point` gives the lowered cosine and sine of a term. The list is empty if the angle has no
    summands, or too many.
    """
    parts = {term: c for term, c in _linear(angle).items() if c}
    if parts == {angle: 1} and angle != pi:
        return []
    twelfths, factors = parts.get(pi, Fraction(0)) * 12, []
    if twelfths % 6 in _SQUARES:
        parts.pop(pi, None)
        factors.append((_cosine(twelfths), _cosine(twelfths - 6)))
    for term, c in parts.items():
        count = abs(c) if c.denominator == 1 and abs(c) <= MAX_FACTORS else 1
        cos, sin = point(term if count == abs(c) else (number(abs(c), REAL) * Expr(term)).term)
        factors += [(cos, sin if c > 0 else -sin)] * int(count)
    if len(factors) > MAX_FACTORS + 1:
        return []
    sides = zip(point(angle), reduce(_sum, factors), strict=True)
    return [(whole == expanded).term for whole, expanded in sides]


def _sum(a: Point, b: Point) -> Point:
    """The cosine and the sine of a sum of two angles."""
    return a[0] * b[0] - a[1] * b[1], a[1] * b[0] + a[0] * b[1]


def _cosine(twelfths: Fraction) -> Expr:
    """The cosine of `twelfths * π / 12`, as an exact term."""
    reduced = int(abs((twelfths + 12) % 24 - 12))
    square = _SQUARES[min(reduced, 12 - reduced)]
    size = number(square, REAL)
    size = size if square in (0, 1) else size ** number(Fraction(1, 2), REAL)
    return size if reduced <= 6 else -size


_ONE = Lit(1, REAL)


def _linear(term: Term) -> dict[Term, Fraction]:
    """A term as a linear combination of other terms. A constant is a multiple of `_ONE`."""
    match term:
        case Lit(value):
            return {_ONE: Fraction(value)}
        case Prim(Op.NEG, (operand,)):
            return _scaled(_linear(operand), Fraction(-1))
        case Prim(Op.ADD | Op.SUB as op, (left, right)):
            found = _linear(left)
            for each, c in _linear(right).items():
                found[each] = found.get(each, Fraction(0)) + (c if op is Op.ADD else -c)
            return found
        case Prim(Op.MUL | Op.DIV as op, (left, right)):
            first, second = _linear(left), _linear(right)
            if second.keys() == {_ONE} and second[_ONE]:
                return _scaled(first, second[_ONE] if op is Op.MUL else 1 / second[_ONE])
            if first.keys() == {_ONE} and op is Op.MUL:
                return _scaled(second, first[_ONE])
    return {term: Fraction(1)}


def _scaled(parts: dict[Term, Fraction], factor: Fraction) -> dict[Term, Fraction]:
    return {term: c * factor for term, c in parts.items()}
