"""Lebesgue measure on ℝ and its integrals. As in Mathlib, a function that is not integrable gives
0.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain

from checker.engines.evaluate.analysis.antiderivatives import antiderivative
from checker.engines.evaluate.analysis.enclosures import Enclosure, varies
from checker.engines.evaluate.analysis.filters import Opaque, Part
from checker.engines.evaluate.analysis.formulas import INFINITE, depends
from checker.engines.evaluate.analysis.pieces import Function, Stretch, stretches
from checker.engines.evaluate.analysis.quadrature import enclosed
from checker.engines.evaluate.analysis.tails import is_integrable_at
from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.numbers import INFINITY, Value
from checker.engines.evaluate.unknowns import every, is_infinite, known


class Lebesgue(Opaque):
    """Restricted to the points that are in some sets, and multiplied by some densities."""

    def __init__(self, *sets: Function, densities: tuple[Function, ...] = ()) -> None:
        self.sets, self.densities = sets, densities

    def stretches(self, f: Function, ends: tuple[Value, Value] | None = None) -> Iterator[Stretch]:
        """The pieces of f times the densities, taken as 0 outside the sets.

        The pieces are open intervals. The finitely many points between them have no mass.
        """
        inside = Part(self.sets)

        def restricted(x: Value) -> Value:
            if not inside.admits(x):
                return 0
            value = f(x)
            for density in self.densities:
                if is_infinite(factor := density(x)):
                    raise Undecided("a density is infinite")
                value = known(value) * factor
            return value

        if ends:
            return stretches(restricted, ends[0], 1, ends[1] - ends[0])
        return chain(stretches(restricted, 0, 1), stretches(restricted, 0, -1))

    def measure(self, s: Function) -> Value:
        parts = list(self.stretches(lambda x: int(bool(s(x)))))
        if self.densities:
            return sum(map(_integral, parts)) if is_integrable(parts) else INFINITY
        lengths = [each.length for each in parts if each.value]
        return INFINITY if any(each is INFINITE for each in lengths) else sum(lengths)


def is_integrable(parts: Iterable[Stretch]) -> bool:
    return every(_is_integrable, parts)


def _is_integrable(stretch: Stretch) -> bool:
    """Inside a stretch a formula is locally bounded, so only the ends matter."""
    g = stretch.value
    if not depends(g, stretch.variable):
        return g is not INFINITY and (stretch.length is not INFINITE or not g)
    ends = ((0, 1), (stretch.length, -1))
    return g.is_zero() or every(lambda end: is_integrable_at(g, *end), ends)


def integral(parts: Iterable[Stretch]) -> Value:
    seen: list[Stretch] = []
    if not is_integrable(seen.append(each) or each for each in parts):  # type: ignore[func-returns-value]
        return 0
    return sum(map(_integral, seen))


def interval_integral(f: Function, a: Value, b: Value, μ: Lebesgue) -> Value:
    if known(a) == known(b):
        return 0
    return integral(μ.stretches(f, (a, b))) if a < b else -integral(μ.stretches(f, (b, a)))


def _integral(stretch: Stretch) -> Value:
    """By our own rules for antiderivatives, or else as a ball. sympy is slow, and comes last."""
    g = stretch.value
    if not depends(g, stretch.variable):
        return 0 if stretch.length is INFINITE else g * stretch.length
    with suppress(Undecided):
        return _by_antiderivative(stretch, False)
    with suppress(Undecided):
        return Enclosure(enclosed(g, stretch.length), partial(_by_antiderivative, stretch, True))
    return _by_antiderivative(stretch, True)


def _by_antiderivative(stretch: Stretch, asks_sympy: bool) -> Value:
    found = antiderivative(stretch.value, stretch.length, asks_sympy)
    if not depends(found, stretch.variable):
        return 0
    (low_side, low), (high_side, high) = found.limit(0), found.limit(stretch.length, -1)
    if low_side or high_side or varies(low) or varies(high):
        raise Undecided("an antiderivative has no limit that is known")
    return high - low
