"""Proves that a real number is exactly 0, where its terms do not cancel as they stand.

A ball can show that a number is not 0, but never that it is. So the number is replaced, step by
step, by simpler ones whose vanishing implies its own: logarithms are exponentiated, denominators
cleared and square roots squared. Sines and cosines are expanded into exponentials. What remains is
tested by its minimal polynomial, if it is algebraic.

The module also has the few facts on transcendence that decide `Irrational`.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import reduce
from itertools import islice
from math import lcm, prod
from operator import add
from typing import Any

from flint import fmpq, fmpq_poly, fmpz_poly

from checker.engines.evaluate import reals, trigonometry
from checker.engines.evaluate.algebraic import MAX_DEGREE, Algebraic
from checker.engines.evaluate.atoms import (
    Applied,
    Atom,
    Exp,
    Log,
    Monomial,
    Root,
    Sum,
    at_precision,
    atom_ball,
    ball,
    finer,
    function_name,
    monomial_ball,
    pi_monomial,
    rational_turn,
)
from checker.engines.evaluate.limits import Undecided, charge
from checker.engines.evaluate.numbers import Value, floor
from checker.engines.evaluate.reals import Real, collect, product, terms_of
from checker.engines.evaluate.trigonometry import is_inverse

MAX_STEPS = 12  # on one path
MAX_ORDER = 5040  # of a root of unity

_HALF = fmpq(1, 2)
# Square roots as sums of `exp (i π t)`.
_RADICALS = {
    2: [fmpq(1, 4), fmpq(-1, 4)],
    3: [fmpq(1, 6), fmpq(-1, 6)],
    5: [fmpq(k, 5) for k in (1, -1, 2, -2)],
}
_CIRCULAR = ("Real.sin", "Real.cos")

# `size * exp (i angle)`: the terms of the angle without π, its multiple of π, and the size.
Wave = tuple[dict[Monomial, Any], Any, Any]


def vanishes(value: Value, steps: int = MAX_STEPS) -> bool:
    """True if the number is proved to be 0. False claims nothing."""
    if not isinstance(value, Real):
        return not value
    charge(80)
    around = ball(value.terms.items())
    if not steps or around > 0 or around < 0:
        return False
    others = _without_inverse_functions(value, around) or _without_denominators(value)
    is_circular = not others and any(function_name(atom) in _CIRCULAR for atom in _atoms(value))
    if is_circular and _waves_cancel(value):
        return True
    if others := others or _without_a_square_root(value):
        return all(vanishes(each, steps - 1) for each in others)
    terms = value.terms.items()
    if not _are_algebraic(terms) or any(b > 0 or b < 0 for b, _ in islice(finer(terms), 1)):
        return False  # a finer ball costs less than a minimal polynomial
    return not algebraic(terms).polynomial(0)


def _atoms(value: Real) -> set[Atom]:
    return {atom for monomial in value.terms for atom, _ in monomial}


def _without_inverse_functions(value: Real, around: Any) -> list[Value]:
    """A number with no `log`, `arcsin` or `arctan` that is 0 only if x is; or an empty list.

    For a sum x of logarithms that is `exp x - 1`. For a sum of inverse sines and tangents it is
    `sin (n x)`, with n a common denominator of their coefficients. That needs the ball `around` x
    to show `|n x| < 1`, so that `n x` can be no multiple of π but 0.
    """
    special = [
        monomial
        for monomial in value.terms
        if any(isinstance(a, Log) or function_name(a) in trigonometry.INVERSES for a, _ in monomial)
    ]
    if not special or any([power for _, power in monomial] != [1] for monomial in special):
        return []
    if not any(map(is_inverse, special)):
        return [reals.exp(value) - 1]
    scale = lcm(*(int(value.terms[each].denominator) for each in special))
    with at_precision():
        is_small = abs(around * scale) < 1
    return [trigonometry.sin(value * scale)] if is_small and all(map(is_inverse, special)) else []


def _without_denominators(value: Real) -> list[Value]:
    """The number times a monomial that clears its denominators and common factors.

    `1 / a + 1 / b` becomes `b + a`. This is sound because an atom only gets a negative exponent
    once it is known not to be 0. The list is empty if there is nothing to clear.
    """
    rows = [dict(monomial) for monomial in value.terms]
    charge(len(rows) * len(atoms := _atoms(value)))
    least = {atom: min(row.get(atom, 0) for row in rows) for atom in atoms}
    factor = [(atom, -power) for atom, power in least.items() if power and type(atom) is not int]
    return [_scaled(value.terms.items(), factor)] if factor else []


def _scaled(terms: Iterable[tuple[Monomial, Any]], factor: list[tuple[Atom, Any]]) -> Value:
    parts = (product((*monomial, *factor)) * c for monomial, c in terms)
    return collect(term for part in parts for term in terms_of(part))


def _without_a_square_root(value: Real) -> list[Value]:
    """Write the number as `a + b √r`, for its outermost square root, and eliminate that root.

    If balls show a and b to have opposite signs, it is 0 just when `a² - b² r` is. Otherwise both a
    and b are returned, and must both be 0. The list is empty if there is no square root.
    """
    orders: dict[Atom, int] = defaultdict(lambda: 1)
    for monomial in value.terms:
        for atom, power in monomial:
            orders[atom] = lcm(orders[atom], int(power.denominator))
    roots = [atom for atom, order in orders.items() if order == 2 and not isinstance(atom, Exp)]
    if not roots:
        return []
    root = max(roots, key=lambda atom: (_depth(atom), str(atom_ball(atom).mid())))
    odd = {m: c for m, c in value.terms.items() if dict(m).get(root, 0).denominator == 2}
    a = collect(term for term in value.terms.items() if term[0] not in odd)
    b = _scaled(odd.items(), [(root, -_HALF)])
    first, second = ball(terms_of(a)), ball(terms_of(b))
    if (first > 0 and second < 0) or (first < 0 and second > 0):
        return [a * a - _scaled(terms_of(b * b), [(root, 1)])]
    return [a, b]


def _depth(atom: Atom) -> int:
    """How deeply sums are nested in an atom. Squaring its root exposes those inside."""
    inner = (each for monomial, _ in atom.of for each, _ in monomial) if type(atom) is Sum else ()
    return 1 + max(map(_depth, inner), default=0)


def _waves_cancel(value: Real) -> bool:
    """Whether a polynomial in sines and cosines is 0 by Euler's formula.

    Write each `cos x` as `(exp (i x) + exp (-i x)) / 2` and multiply out. Group the products by
    their other factors, and by the part of their angle that is no rational multiple of π. The
    coefficient of each group is a sum of roots of unity. If all those are 0, so is the number.
    """
    groups: dict[Any, dict[fmpq, Any]] = defaultdict(lambda: defaultdict(int))
    for monomial, coefficient in value.terms.items():
        waves: dict[Any, Any] = {(frozenset(), fmpq(0)): fmpq(coefficient)}
        rest = set(monomial)
        for atom in reals.in_order(frozenset({each}) for each in monomial):
            [(factor, power)] = atom
            if function_name(factor) in _CIRCULAR and power == floor(power) > 0:
                rest -= atom
                for _ in range(floor(power)):
                    waves = _times(waves, _as_waves(factor))
            elif factor in _RADICALS and power == _HALF:
                rest -= atom
                waves = _times(waves, [({}, turn, 1) for turn in _RADICALS[factor]])
        for (angle, turn), size in waves.items():
            groups[frozenset(rest), angle][turn] += size
    charge(sum(len(each) + 20 for each in groups.values()))
    # A list, with no early exit: the groups come in no fixed order, and the work must repeat.
    return all([_roots_cancel(each) for each in groups.values()])  # noqa: C419


def _as_waves(atom: Any) -> list[Wave]:
    parts = dict(atom.arguments[0])
    turn = parts.pop(pi_monomial(), 0) - (_HALF if atom.function.name == "Real.sin" else 0)
    return [({m: side * c for m, c in parts.items()}, side * turn, _HALF) for side in (1, -1)]


def _times(waves: dict[Any, Any], factor: list[Wave]) -> dict[Any, Any]:
    """Multiply two sums of waves. A dict maps (angle, multiple of π in [0, 2)) to a size."""
    charge(15 * len(waves) * len(factor))
    found: dict[Any, Any] = defaultdict(int)
    for (angle, turn), size in waves.items():
        for parts, shift, scale in factor:
            total = dict(angle)
            total.update({each: total.get(each, 0) + c for each, c in parts.items()})
            key, moved = frozenset(each for each in total.items() if each[1]), turn + shift
            found[key, moved - 2 * floor(moved / 2)] += size * scale
    return found


def _roots_cancel(sizes: dict[fmpq, Any]) -> bool:
    """Whether the sum of `size * exp (i π turn)` is 0.

    It is a polynomial in a primitive root of unity, and so is 0 just when that root's cyclotomic
    polynomial divides it.
    """
    sizes = {turn: size for turn, size in sizes.items() if size}
    order = 2 * lcm(*(int(turn.q) for turn in sizes))
    if not sizes or order > MAX_ORDER:
        return not sizes
    charge(20 + 2 * order)
    coefficients: list[Any] = [0] * order
    for turn, size in sizes.items():
        coefficients[floor(turn * order / 2)] = size
    return not fmpq_poly(coefficients) % fmpq_poly(fmpz_poly.cyclotomic(order))


def _is_algebraic(atom: Atom) -> bool:
    if isinstance(atom, Sum):
        return _are_algebraic(atom.of)
    return isinstance(atom, int | Root) or rational_turn(atom) is not None


def _are_algebraic(terms: Iterable[tuple[Monomial, Any]]) -> bool:
    return all(_is_algebraic(atom) for monomial, _ in terms for atom, _ in monomial)


def algebraic(terms: Iterable[tuple[Monomial, Any]]) -> Algebraic:
    """The minimal polynomial of a sum. It raises `Undecided` unless every atom is algebraic."""
    with at_precision():
        products = (
            prod(map(_algebraic_power, monomial), start=Algebraic.of(c)) for monomial, c in terms
        )
        return reduce(add, products)


def _algebraic_power(power: tuple[Atom, Any]) -> Algebraic:
    match power[0]:
        case Sum(of):
            base = algebraic(of)
        case Root(coefficients) as root:
            base = Algebraic(fmpq_poly(list(coefficients)), atom_ball(root))
        case int(number):
            base = Algebraic.of(number)
        case atom if (turn := rational_turn(atom)) is not None and turn.q <= 4 * MAX_DEGREE:
            doubled = fmpq_poly(fmpz_poly.cos_minpoly(int((turn / 2).q)))  # of `2 cos (2 π / n)`
            base = Algebraic(doubled(fmpq_poly([0, 2])), atom_ball(atom))
        case _:
            raise Undecided("it is not known whether a real number is rational")
    return base.power(power[1], monomial_ball(frozenset({power})))


def is_transcendental(value: Real) -> bool:
    """True if the number is proved to be transcendental. False claims nothing.

    It recognises a sum of powers of one transcendental atom, with algebraic coefficients, that is
    not constant: `π ^ 2 + √2 * π`. Were that algebraic, the atom would be a root of a polynomial
    with algebraic coefficients, and so algebraic too.
    """
    others = [atom for atom in _atoms(value) if not _is_algebraic(atom)]
    if len(others) != 1 or not _is_transcendental_atom(atom := others[0]):
        return False
    coefficients: dict[Any, list[tuple[Monomial, Any]]] = defaultdict(list)
    for monomial, c in value.terms.items():
        power = dict(monomial).get(atom, 0)
        coefficients[power].append((monomial - {(atom, power)}, c))
    return any(_is_off_zero(terms) for power, terms in coefficients.items() if power)


def _is_transcendental_atom(atom: Atom) -> bool:
    """The cases of the Lindemann-Weierstrass theorem.

    π is transcendental. So are `exp`, `sin` and `cos` of an algebraic number other than 0, and
    every nonzero value that `log`, `arcsin` or `arctan` takes at an algebraic number.
    """
    match atom:
        case Exp(of):
            return _are_algebraic([(of, 1)]) and _is_off_zero([(of, 1)])
        case Log(of):
            return _are_algebraic(of) and _is_off_zero([(frozenset({(atom, 1)}), 1)])
        case Applied(function, (of,)) if function.name in (*_CIRCULAR, *trigonometry.INVERSES):
            return _are_algebraic(of) and _is_off_zero(of)
    return function_name(atom) == "Real.pi"


def _is_off_zero(terms: Iterable[tuple[Monomial, Any]]) -> bool:
    around = ball(terms)
    return bool(around > 0 or around < 0)
