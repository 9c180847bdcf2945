"""`∑'`, `⨆` and `⨅` over infinitely many natural numbers, with Mathlib's junk values.

A sweep finds a point from which the guard stays true and the body keeps one form. The points up to
it are visited, and the trend of that form tells what all the others do.
"""

from collections.abc import Callable

from checker.engines.evaluate.limits import Meter, Undecided
from checker.engines.evaluate.numbers import INFINITY, Value, plain
from checker.engines.evaluate.sweep import Test, Trend, pieces, trend
from checker.logic.terms import Binding
from checker.logic.types import ENNREAL, NAT, Type

Summand = Callable[[Value], Value]

_EXTREMES: dict[Binding, tuple[Callable[..., Value], int]] = {
    Binding.GREATEST: (max, 1),
    Binding.LEAST: (min, -1),
}


def series(kind: Binding, type_: Type, guard: Test, body: Summand, meter: Meter) -> Value:
    """A sum that diverges, or a bound that does not exist, is 0; in ℝ≥0∞ it is ∞."""
    start, end = tail(guard, body, meter)
    values = [body(point) for point in meter.paying(range(start + 1), 20) if guard(point)]
    junk = INFINITY if type_ == ENNREAL else 0
    if kind is Binding.SUM:
        # The terms are a polynomial, or a quotient of linear functions. Neither falls off faster
        # than `1 / n`, so the series converges only if they are all 0 from here on.
        return junk if end.direction or values[-1] else sum(values)
    if kind is Binding.PRODUCT:
        raise Undecided("a product over ℕ has endless factors")
    best, towards = _EXTREMES[kind]
    if end.direction != towards:
        return best(values)
    return junk if end.limit is None else best(*values, end.limit)


def tail(guard: Test, body: Summand, meter: Meter) -> tuple[int, Trend]:
    """A point from which the guard always holds, and the trend of the body from there."""

    def is_member(point: Value) -> bool:
        if not guard(point):
            return False
        body(point)  # run for its comparisons, which end the piece where the body changes form
        return True

    *_, last = pieces(NAT, is_member, meter)
    if last.truth is not True:
        raise Undecided("a big operator over ℕ has no finite range that can be found")
    start = plain(last.start)
    return start, trend(body, start, meter)
