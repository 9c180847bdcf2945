"""`∑'`, `⨆` and `⨅` over infinitely many natural numbers, with Mathlib's junk values.

A sweep finds a point from which the guard stays true and the body stays one polynomial. The points
before it are visited, and the polynomial tells what all the others do.
"""

from collections.abc import Callable

from checker.engines.evaluate.limits import Meter, Undecided
from checker.engines.evaluate.numbers import INFINITY, Value, plain
from checker.engines.evaluate.sweep import Test, pieces, trend
from checker.logic.terms import Bind, Binding
from checker.logic.types import ENNREAL, NAT


def series(term: Bind, guard: Test, body: Callable[[Value], Value], meter: Meter) -> Value:
    """A sum whose terms do not tend to 0, or a bound that does not exist, is 0; in ℝ≥0∞ it is ∞."""

    def is_member(point: Value) -> bool:
        if not guard(point):
            return False
        body(point)  # whose comparisons end the piece where it changes its form
        return True

    *_, tail = pieces(NAT, is_member, meter)
    if tail.truth is not True or term.kind is Binding.PRODUCT:
        raise Undecided("a big operator over ℕ has no finite range that can be found")
    start = plain(tail.start)
    direction = trend(body, start, meter)
    values = [body(point) for point in meter.paying(range(start + 1), 20) if guard(point)]
    junk = INFINITY if term.type == ENNREAL else 0
    if term.kind is Binding.SUM:
        return junk if direction or values[-1] else sum(values)
    if term.kind is Binding.GREATEST:
        return junk if direction > 0 else max(values)
    return junk if direction < 0 else min(values)
