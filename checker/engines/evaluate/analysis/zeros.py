"""Finds the next zero of a formula exactly, or shows that there is none.

Polynomials, single waves and equations such as `exp x = c` are solved. Of any other formula it can
mostly show only that there is no zero: by dominance, by monotonicity or by balls.
"""

from collections.abc import Iterable
from contextlib import suppress

from flint import fmpq

from checker.engines.evaluate.analysis import elementary
from checker.engines.evaluate.analysis.differentiation import derivative
from checker.engines.evaluate.analysis.enclosures import between
from checker.engines.evaluate.analysis.formulas import (
    INFINITE,
    WAVES,
    Atom,
    Formula,
    Variable,
    depends,
    is_positive,
)
from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.numbers import RATIONAL, Value, floor, inverse, sign
from checker.engines.evaluate.reals import real_roots

MAX_DEPTH = 5  # of derivatives
MAX_TURNS = 5  # critical points that are passed
MAX_HALVINGS = 4

_HALF = fmpq(1, 2)
_BOUNDED = (*WAVES, "fract")
_OBSTACLE = "the zeros of a function are not known"


def next_zero(f: Value, variable: Variable, low: Value, high: Value, depth: int = 0) -> Value:
    """The least zero strictly between `low` and `high`, or None if there is none.

    The formula must be valid on that interval, and not identically 0. `high` may be `INFINITE`.
    """
    f = _reduced(f, variable)
    if not depends(f, variable):
        if not f:
            raise Undecided(_OBSTACLE)
        return None
    if _has_one_sign(f):
        return None
    if (roots := _roots(f)) is not None:
        return _first(roots, low, high)
    if (angle := _next_angle(f, low)) is not None:
        return _first([angle], low, high)
    if (simpler := _solved(f)) is not None:
        return _first((next_zero(each, variable, low, high, depth) for each in simpler), low, high)
    if depth >= MAX_DEPTH:
        raise Undecided(_OBSTACLE)
    with suppress(Undecided):
        if _outweighs_waves(f, low, high, depth):
            return None
    try:
        return _by_monotonicity(f, low, high, depth)
    except Undecided:
        if depth or high is INFINITE or not _balls_miss_zero(f, low, high, MAX_HALVINGS):
            raise
    return None


def _first(zeros: Iterable[Value], low: Value, high: Value) -> Value:
    inside = [z for z in zeros if z is not None and z > low and (high is INFINITE or z < high)]
    return min(inside, default=None)


def _reduced(f: Value, variable: Variable) -> Value:
    """The formula divided by its positive factors, which leaves the same zeros."""
    f = f.split()[0] if depends(f, variable) else f
    if not depends(f, variable):
        return f
    growths = [[atom for atom, _ in monomial if atom.name == "exp"] for monomial in f.terms]
    return f * f.product([(growths[0][0], -1)]) if all(growths) else f


def _has_one_sign(f: Formula) -> bool:
    is_plain = all(map(is_positive, f.terms))
    return is_plain and set(map(sign, f.terms.values())) - {0} in ({1}, {-1})


def _roots(f: Formula) -> list[Value] | None:
    coefficients = f.polynomial()
    if not coefficients:
        return None
    if len(coefficients) > 2 and all(isinstance(each, RATIONAL) for each in coefficients):
        return real_roots(coefficients)
    match coefficients:
        case [c, b] if b:
            return [-c * inverse(b)]
        case [c, b, a] if a:
            discriminant = b * b - 4 * a * c
            if discriminant < 0:
                return []
            root = elementary.power(discriminant, _HALF)
            return [(side * root - b) * inverse(2 * a) for side in (-1, 1)]
    return None


def _next_angle(f: Formula, low: Value) -> Value:
    """For `a * sin (k u) + b * cos (k u)`, whose zeros are half a turn apart."""
    if not all(len(monomial) == 1 and monomial[0][0].name in WAVES for monomial in f.terms):
        return None
    atoms = [monomial[0][0] for monomial in f.terms]
    line = atoms[0].argument.polynomial()
    is_one_angle = not any(depends(a.argument - atoms[0].argument, f.variable) for a in atoms)
    if not (is_one_angle and line and len(line) == 2 and line[1] > 0):
        return None
    weights = {atom.name: c for atom, c in zip(atoms, f.terms.values(), strict=True)}
    a, b = weights.get("sin", 0), weights.get("cos", 0)
    if not (a or b):
        return None
    angle = elementary.arctan(-b * inverse(a)) if a else elementary.PI * _HALF
    turns = floor((line[1] * low - angle) * inverse(elementary.PI)) + 1
    return (angle + turns * elementary.PI) * inverse(line[1])


def _solved(f: Formula) -> list[Value] | None:
    """Simpler formulas with the same zeros between them: of a product, or of `a + b * atom`."""
    rest = [(monomial, c) for monomial, c in f.terms.items() if monomial]
    if rest[1:] or not rest[0][1]:
        return None
    [(monomial, c)], constant = rest, f.terms.get((), 0)
    if not constant and (monomial[1:] or monomial[0][1] != 1):
        return [f.product([(atom, 1)]) for atom, e in monomial if not is_positive(((atom, e),))]
    if monomial[1:]:
        return None
    [(atom, exponent)], target = monomial, -constant * inverse(c)
    if is_positive(monomial) and not target > 0:
        return []
    if exponent != 1 and not is_positive(monomial):
        return None
    return _solved_for_argument(atom, elementary.power(target, inverse(exponent)), f.variable)


def _solved_for_argument(atom: Atom, target: Value, variable: Variable) -> list[Value] | None:
    """Formulas that are 0 just where `atom = target`; None if the atom has no inverse."""
    match atom.name:
        case "u":
            return [variable.u - target]
        case "base":
            return [atom.argument - target]
        case "exp":
            return [atom.argument - elementary.log(target)]
        case "log":
            return [atom.argument - elementary.exp(target)]
        case "arctan" | "arcsin" if not -elementary.PI < 2 * target < elementary.PI:
            return []
        case "arctan":
            return [atom.argument * elementary.cos(target) - elementary.sin(target)]
        case "arcsin":
            return [atom.argument - elementary.sin(target)]
    return None


def _outweighs_waves(f: Formula, low: Value, high: Value, depth: int) -> bool:
    """Whether the terms without a wave always exceed the amplitude of those with one."""
    steady: Value = 0
    amplitude: Value = 0
    for monomial, c in f.terms.items():
        rest = tuple(each for each in monomial if each[0].name not in _BOUNDED)
        if rest == monomial:
            steady += c * f.product(monomial)
        elif is_positive(rest):
            amplitude += sign(c) * c * f.product(rest)
        else:
            return False
    if type(amplitude) is int and not amplitude:
        return False
    margin = _sign_beside(steady, f.variable, low, 1) * steady - amplitude
    is_above = _sign_beside(margin, f.variable, low, 1) > 0
    return is_above and next_zero(margin, f.variable, low, high, depth + 1) is None


def _by_monotonicity(f: Formula, low: Value, high: Value, depth: int) -> Value:
    """Walk from one critical point to the next. Between two, a zero needs a change of sign.

    A zero at a critical point is found. Any other has no exact form here, and raises `Undecided`.
    """
    variable = f.variable
    slope, side = derivative(f, variable), _sign_beside(f, variable, low, 1)
    for _ in range(MAX_TURNS):
        turn = next_zero(slope, variable, low, high, depth + 1)
        last = _sign_beside(f, variable, high if turn is None else turn, -1)
        if last != side or not side:
            break
        if turn is None or not f.at(turn):
            return turn
        low = turn
    raise Undecided(_OBSTACLE)


def _sign_beside(f: Value, variable: Variable, point: Value, side: int) -> int:
    if not depends(f, variable):
        return sign(f)
    if point is not INFINITE:
        with suppress(Undecided):
            if found := sign(f.at(point)):
                return found
    return int(f.expanded(sign, point, side))


def _balls_miss_zero(f: Formula, low: Value, high: Value, halvings: int) -> bool:
    with suppress(Undecided):
        if f.at(between(low, high)):
            return True
    if not halvings:
        return False
    middle = (low + high) * _HALF
    return all(_balls_miss_zero(f, *half, halvings - 1) for half in ((low, middle), (middle, high)))
