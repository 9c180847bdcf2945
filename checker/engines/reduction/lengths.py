"""Rewrites Euclidean lengths, angles and triangle areas without roots or `arccos`.

The solvers then see polynomials in the coordinates, and search can solve for them.
"""

from fractions import Fraction

from checker.engines.reduction.rewriting import called, library_name
from checker.engines.reduction.unfolding import unfolded_once
from checker.library.mathlib.linear_algebra import EuclideanSpace
from checker.logic.binding import fin, walk
from checker.logic.build import apply, numeral, prim
from checker.logic.node import Node
from checker.logic.terms import Apply, Call, Lit, Op, Prim, Term
from checker.logic.types import NAT, REAL, Fun, Named, Prod
from checker.printing.shapes import members

_MEASURE_OF = "MeasureTheory.Measure.coeFn"
_NORM, _DISTANCE = "Norm.norm@EuclideanSpace", "Dist.dist@EuclideanSpace"
# The square of the cosine, at each multiple of π up to a right angle where it is rational.
_SQUARED_COSINES = {
    Fraction(0): Fraction(1),
    Fraction(1, 6): Fraction(3, 4),
    Fraction(1, 4): Fraction(1, 2),
    Fraction(1, 3): Fraction(1, 4),
    Fraction(1, 2): Fraction(0),
}


def without_roots(term: Term) -> Term | None:
    """Compare two lengths by their squares, and two angles by their signed squared cosines."""
    match term:
        case Prim(Op.POW, (base, Lit(int(exponent), type_))) if type_ == NAT and exponent % 2 == 0:
            if _has_length(base) and (square := _square(base)):
                return square if exponent == 2 else prim(Op.POW, square, Lit(exponent // 2, NAT))
        case Prim(Op.EQ | Op.LE | Op.LT as op, (left, right)) if left.type == REAL:
            first, second = _square(left), _square(right)
            if first and second and _has_length(term):
                return prim(op, first, second)
            first, second = _signed_squared_cosine(left, right), _signed_squared_cosine(right, left)
            if first and second and (_arms(left) or _arms(right)):
                return prim(op, first, second)
    return None


def area(term: Term) -> Term | None:
    """Lebesgue's measure of a triangle in the plane is half the size of a determinant."""
    match term:
        case Apply(Call(_, (_, measure)) as head, shape) if library_name(head) == _MEASURE_OF:
            size = _triangle(measure, shape)
            return size and called("ENNReal.ofReal", size)
        case Call(_, (_, measure, shape)) if library_name(term) == "MeasureTheory.Measure.real":
            return _triangle(measure, shape)
    return None


def _triangle(measure: Node, shape: Node) -> Term | None:
    match shape, library_name(shape), library_name(measure):
        case Call(_, (_, field, points)), "convexHull", "MeasureTheory.MeasureSpace.volume":
            corners = [_in_plane(each) for each in members(points)] if field == REAL else []
        case _:
            return None
    match corners:
        case [[a, b], [c, d], [e, f]]:
            x, y, z, w = (prim(Op.SUB, *pair) for pair in ((c, a), (f, b), (e, a), (d, b)))
            double = prim(Op.SUB, prim(Op.MUL, x, y), prim(Op.MUL, z, w))
            return prim(Op.DIV, called("abs", REAL, double), Lit(2, REAL))
    return None


def _in_plane(point: Node) -> list[Term]:
    """Its two coordinates, if it is a point of a real plane."""
    if not isinstance(point, Term):
        return []
    if point.type == Prod(REAL, REAL):
        return [prim(side, point) for side in (Op.FST, Op.SND)]
    if isinstance(type_ := point.type, Named) and type_.definition == EuclideanSpace.definition:
        point = called("EuclideanSpace.coeFn", *type_.args, point)
    axes = fin(Lit(2, NAT))
    return [apply(point, Lit(at, axes)) for at in (0, 1) if point.type == Fun(axes, REAL)]


def _has_length(term: Term) -> bool:
    return any(library_name(each) in (_NORM, _DISTANCE) for each in walk(term))


def _inner(u: Term, v: Term) -> Term:
    assert isinstance(u.type, Named)
    return called("Inner.«inner@EuclideanSpace»", u.type.args[1], REAL, u, v)


def _square(term: Term) -> Term | None:
    """The square of a term, without roots. None unless the term is plainly nonnegative."""
    match term, library_name(term):
        case Call(_, (_, Term() as v)), "Norm.norm@EuclideanSpace":
            return _inner(v, v)
        case Call(_, (_, Term() as a, Term() as b)), "Dist.dist@EuclideanSpace":
            return _inner(prim(Op.SUB, a, b), prim(Op.SUB, a, b))
        case Lit(value), _:
            return numeral(value * value, REAL)
        case Call(_, (Lit() as radicand,)), "Real.sqrt":
            return radicand
        case Prim(Op.MUL | Op.DIV as op, (left, right)), _:
            first, second = _square(left), _square(right)
            return first and second and prim(op, first, second)
    return None


def _arms(angle: Term) -> tuple[Term, Term] | None:
    match angle, library_name(angle):
        case _, "EuclideanGeometry.angle" if inner := unfolded_once(angle):
            return _arms(inner)
        case Call(_, (_, Term() as u, Term() as v)), "InnerProductGeometry.angle":
            return u, v
    return None


def _signed_squared_cosine(angle: Term, other: Term) -> Term | None:
    """`-cos θ * |cos θ|`, which is strictly increasing on `[0, π]`, and so compares as θ does.

    If `other` is a right angle, where this is 0, only the sign matters, and a simpler term is
    given.
    """
    if arms := _arms(angle):
        u, v = arms
        opposed = prim(Op.NEG, _inner(u, v))
        if _part_of_pi(other) == Fraction(1, 2):
            return opposed
        signed = prim(Op.MUL, opposed, prim(Op.MAX, opposed, _inner(u, v)))
        return prim(Op.DIV, signed, prim(Op.MUL, _inner(u, u), _inner(v, v)))
    part = _part_of_pi(angle)
    if part is None or (acute := min(part, 1 - part)) not in _SQUARED_COSINES:
        return None
    return numeral(_SQUARED_COSINES[acute] * (-1 if part == acute else 1), REAL)


def _part_of_pi(term: Term) -> Fraction | None:
    match term:
        case Lit(0):
            return Fraction(0)
        case Prim(Op.MUL, (Lit(factor), rest) | (rest, Lit(factor))):
            return (part := _part_of_pi(rest)) and part * factor
        case Prim(Op.DIV, (rest, Lit(divisor))) if divisor:
            return (part := _part_of_pi(rest)) and part / divisor
    return Fraction(1) if library_name(term) == "Real.pi" else None
