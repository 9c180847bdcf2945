"""Whether a formula is integrable at an end, and a bound on what lies beyond a point."""

from functools import partial

from flint import fmpq

from checker.engines.evaluate.analysis.differentiation import derivative
from checker.engines.evaluate.analysis.elementary import power
from checker.engines.evaluate.analysis.enclosures import between
from checker.engines.evaluate.analysis.expansions import Expansion, TooFewTerms
from checker.engines.evaluate.analysis.formulas import INFINITE, WAVES, Formula, depends
from checker.engines.evaluate.analysis.scales import ONE, Scale, T, compare, is_integrable
from checker.engines.evaluate.analysis.zeros import next_zero
from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.numbers import RATIONAL, Value, inverse, sign

_DECAYS = (2, fmpq(3, 2), fmpq(5, 4), fmpq(17, 16))
_OBSTACLE = "the tail of a series or of an integral has no bound that is known"


def is_integrable_at(g: Formula, point: Value, side: int = 1) -> bool:
    """Whether g is absolutely integrable on one side of a point.

    At `INFINITE` this also says whether it is summable.
    """
    if point is not INFINITE and not g.limit(point, side)[0]:
        return True
    weight = ONE if point is INFINITE else T**-2
    g = _without_wave(g) if point is INFINITE else g
    if not isinstance(g, Formula):
        return False
    return g.expanded(partial(_is_integrable, weight), point, side)


def _is_integrable(weight: Scale, expansion: Expansion) -> bool:
    for scale, coefficient in expansion.terms:
        if is_integrable(scale * weight):
            return True
        if sign(coefficient):
            return False
    if expansion.error and not is_integrable(expansion.error * weight):
        raise TooFewTerms
    return True


def _without_wave(g: Formula) -> Value:
    """Drop a factor `sin (a u)` or `cos (a u)` from a single term. None if a constant is left.

    `|sin (a u)|` has a positive mean, on the integers too if a is rational. So with or without it,
    a monotone function is equally integrable, and equally summable.
    """
    [(monomial, c), *others] = g.terms.items()
    for atom, _ in () if others else monomial:
        line = atom.argument.polynomial() if atom.name in WAVES else None
        if line and len(line) == 2 and isinstance(line[1], RATIONAL) and c:
            rest = g.product(each for each in monomial if each[0] is not atom)
            return rest if depends(rest, g.variable) else None
    return g


def decay(m: Formula) -> Value:
    """A p > 1 for which `m * u ^ p` tends to 0."""
    bound = m.expanded(lambda expansion: expansion.bound, INFINITE)
    for p in _DECAYS:
        if not bound or compare(bound * T**p, ONE) < 0:
            return p
    raise Undecided(_OBSTACLE)


def beyond(g: Formula, start: int) -> Value:
    """A ball that holds both the sum and the integral of g from `start` to ∞.

    Each term is bounded by its part m without waves. If `m * u ^ p` decreases from `start`, for
    some p > 1, then m is at most `m(start) * (start / u) ^ p`. The sum and the integral of that are
    both at most `m(start) * (1 + start / (p - 1))`. A term with Γ is shown to decrease at integers
    only, so there the ball holds only the sum.
    """
    numerator, powers = g.split()
    total: Value = 0
    for monomial, c in g.terms_of(numerator):
        steady = [each for each in monomial if each[0].name not in (*WAVES, "fract")]
        m = g.product((*steady, *powers))
        if not depends(m, g.variable) or not _falls(m * power(g.variable.u, p := decay(m)), start):
            raise Undecided(_OBSTACLE)
        most = c * m.at(between(start, start)) * (1 + start * inverse(p - 1))
        total += between(0 if len(steady) == len(monomial) else -most, most)
    return total


def _falls(h: Formula, start: int) -> bool:
    """Whether h decreases from `start` on. It tends to 0 from above, so it need only not turn."""
    variable = h.variable
    if any(atom.name == "Gamma" for monomial in h.terms for atom, _ in monomial):
        if not variable.is_integer:
            return False
        change = h.at(variable.u + 1) - h
    else:
        change = derivative(h, variable)
    return next_zero(change, variable, start - fmpq(1, 2), INFINITE) is None
