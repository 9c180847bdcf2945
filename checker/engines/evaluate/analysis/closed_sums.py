"""Closed forms for sums of a formula."""

from contextlib import suppress
from math import factorial

from flint import fmpq, fmpq_poly, fmpz

from checker.engines.evaluate.analysis.elementary import PI, exp, log, power
from checker.engines.evaluate.analysis.formulas import (
    INFINITE,
    Formula,
    Monomial,
    Variable,
    depends,
)
from checker.engines.evaluate.limits import Undecided, charge
from checker.engines.evaluate.numbers import RATIONAL, Value, floor, inverse

MAX_STEPS = 40
MAX_SHIFT = 3000

_HALF = fmpq(1, 2)
_OBSTACLE = "a sum has no closed form that is known"


def degree_and_rate(monomial: Monomial, other: str = "") -> tuple[int, Value] | None:
    """The k and a of a monomial `u ^ k * exp (a u)`; None if it has another form.

    Atoms whose names are in `other`, separated by spaces, are ignored.
    """
    degree, rate = 0, 0
    for atom, exponent in monomial:
        line = atom.argument.polynomial() if atom.name == "exp" else None
        if atom.name == "u" and exponent == int(exponent) > 0:
            degree = int(exponent)
        elif line and len(line) == 2:
            rate = line[1]
        elif atom.name not in other.split():
            return None
    return degree, rate


def antidifference(g: Value, variable: Variable) -> Value:
    """A G with `G (u + 1) - G u = g u`, where g is a sum of polynomials times geometric sequences.

    Each step guesses a G for the term of highest degree, and subtracts its difference from g. The
    result is returned only when nothing is left, so a wrong guess cannot give a wrong answer.
    """
    u, total = variable.u, 0
    for _ in range(MAX_STEPS):
        terms = [(degree_and_rate(m), m, c) for m, c in u.terms_of(g) if not is_nil(c)]
        if not terms:
            return total
        if not all(form for form, _, _ in terms):
            break
        (degree, rate), monomial, c = max(terms, key=lambda term: term[0][0])  # type: ignore[index, misc]
        step = c * u.product(monomial)
        step *= inverse(exp(rate) - 1) if rate else u * fmpq(1, degree + 1)
        total, g = total + step, g - (step.at(u + 1) - step)
    raise Undecided(_OBSTACLE)


def is_nil(c: Value) -> bool:
    """Whether a coefficient is 0, as far as can be told without looking into an outer variable."""
    if isinstance(c, Formula):
        return not any(not is_nil(each) for _, each in c.terms_of(c.split()[0]))
    with suppress(Undecided):
        return getattr(c, "rank", 0) <= 1 and not c
    return False


def closed_total(g: Formula, start: int) -> Value:
    """The sum of `g u` over `u ≥ start`. The caller has shown that it converges."""
    with suppress(Undecided):
        total = antidifference(g, g.variable)
        if total.limit(INFINITE) == (0, 0):
            return -total.at(start)
    with suppress(Undecided):
        return _exponential(g) - sum(g.at(u) for u in range(start))
    return _rational(g, start)


def _exponential(g: Formula) -> Value:
    """`∑ uᵏ rᵘ / u!` from 0 is `exp r` times a Touchard polynomial."""
    total: Value = 0
    for monomial, c in g.terms.items():
        form = degree_and_rate(monomial, "Gamma")
        factorials = [(a.argument.polynomial(), e) for a, e in monomial if a.name == "Gamma"]
        if not form or factorials != [([1, 1], -1)]:
            raise Undecided(_OBSTACLE)
        k, r = form[0], exp(form[1])
        total += c * exp(r) * sum(int(fmpz.stirling_s2(k, j)) * power(r, j) for j in range(k + 1))
    return total


def _rational(g: Formula, start: int) -> Value:
    """The sum of a rational function with rational poles, by partial fractions.

    Each fraction is `c / (u + a) ^ j`. Its sum from `start` is `_hurwitz(j, least)` less finitely
    many terms, for the `least` in (0, 1] that differs from a by an integer. Weights of the same
    `(least, j)` are added first, so a telescoping sum cancels even where that value has no closed
    form.
    """
    above, below = _fraction(g)
    charge(30 * below.degree() ** 2)
    total: Value = 0
    weights: dict[tuple[fmpq, int], fmpq] = {}
    for factor, order in below.factor()[1]:
        if factor.degree() != 1 or abs(a := factor[0] / factor[1]) > MAX_SHIFT:
            raise Undecided(_OBSTACLE)
        shift = fmpq_poly([-a, 1])
        top, rest = above(shift), (below // fmpq_poly([a, 1]) ** order)(shift)
        steps = -floor(-(a + start)) - 1
        least = a + start - steps  # above 0, and at most 1
        if steps < 0:
            raise Undecided(_OBSTACLE)
        for j in range(order, 0, -1):
            c = top[0] / rest[0]
            top = (top - c * rest) // fmpq_poly([0, 1])
            charge(5 * steps)
            total -= c * sum((least + k) ** -j for k in range(steps))
            weights[least, j] = weights.get((least, j), fmpq(0)) + c
    return total + sum(c * _hurwitz(j, a) for (a, j), c in weights.items() if c)


def _fraction(g: Formula) -> tuple[fmpq_poly, fmpq_poly]:
    numerator, powers = g.split()
    sides = [_polynomial(numerator, g.variable), fmpq_poly([1])]
    for atom, exponent in powers:
        if exponent != int(exponent) or atom.name == "Gamma":
            raise Undecided(_OBSTACLE)
        base = _polynomial(g.product([(atom, 1)]), g.variable)
        sides[int(exponent < 0)] *= base ** abs(int(exponent))
    return sides[0], sides[1]


def _polynomial(value: Value, variable: Variable) -> fmpq_poly:
    coefficients = value.polynomial() if depends(value, variable) else [value]
    if not coefficients or not all(isinstance(each, RATIONAL) for each in coefficients):
        raise Undecided(_OBSTACLE)
    return fmpq_poly(coefficients)


def _hurwitz(j: int, a: fmpq) -> Value:
    """`∑ (k + a) ^ -j` over k ≥ 0, where it has a closed form.

    For j = 1 the sum diverges, and this gives `ψ 1 - ψ a` by Gauss's digamma theorem. The divergent
    part that is left out is the same for every a, and its weights add up to 0 in a convergent
    series.
    """
    if j % 2 == 0 and a in (1, _HALF):
        bernoulli = abs(fmpq.bernoulli(j)) / (2 * factorial(j))
        return power(2 * PI, j) * bernoulli * (1 if a == 1 else 2**j - 1)
    root, two, three = power(3, _HALF), log(2), log(3)
    gauss = {  # the part that a shares with 1 - a, and `cot (π a)` for the lesser of them
        1: (0, 0),
        2: (2 * two, 0),
        3: (3 * three * _HALF, inverse(root)),
        4: (3 * two, 1),
        6: (2 * two + 3 * three * _HALF, root),
    }
    if j != 1 or int(a.q) not in gauss:
        raise Undecided(_OBSTACLE)
    even, cotangent = gauss[int(a.q)]
    return even + (1 if a < _HALF else -1) * cotangent * PI * _HALF
