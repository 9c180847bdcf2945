"""A number of which only a ball is known, such as an integral with no closed form."""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import cache
from typing import Any

from flint import arb

from checker.engines.evaluate import atoms
from checker.engines.evaluate.analysis.elementary import FUNCTIONS, power
from checker.engines.evaluate.limits import Undecided, charge
from checker.engines.evaluate.numbers import Analytic, Value, inverse, sign
from checker.engines.evaluate.reals import terms_of

_OF_BALLS = {"arctan": "atan", "arcsin": "asin", "Gamma": "gamma"}
_OBSTACLE = "a value is known only within bounds, which do not decide a comparison"


def _unknown() -> Value:
    raise Undecided(_OBSTACLE)


class Enclosure(Analytic):
    """A ball. `exactly` looks for a closed form; that is costly, so it is asked only if the ball
    fails.

    With `varies`, it is not one number but a function that eventually stays in the ball, as `sin t`
    does in [-1, 1]. Such a value is a coefficient of an expansion, and need have no limit.
    """

    __slots__ = ("ball", "exactly", "varies")
    rank = 2

    def __init__(
        self, ball: Any, exactly: Callable[[], Value] = _unknown, varies: bool = False
    ) -> None:
        self.ball, self.exactly, self.varies = ball, cache(exactly), varies

    def plus(self, other: Value) -> Value:
        return _combined(operator.add, operator.add, self, other)

    def times(self, other: Value) -> Value:
        if type(other) is int and not other:
            return 0
        return _combined(operator.mul, operator.mul, self, other)

    def inverse(self) -> Value:
        return _combined(lambda ball: 1 / ball, inverse, self)

    def power(self, exponent: Value) -> Value:
        return _combined(operator.pow, power, self, exponent)

    def function(self, name: str) -> Value:
        return _combined(getattr(arb, _OF_BALLS.get(name, name)), FUNCTIONS[name], self)

    def signs(self, other: Value) -> tuple[int, int]:
        if other is self:
            return 0, 0
        difference = self - other
        if difference.ball > 0 or difference.ball < 0:
            side = 1 if difference.ball > 0 else -1
        else:
            side = sign(difference.exactly())
        return side, side

    def floor(self) -> Value:
        with atoms.at_precision():
            whole = self.ball.floor().unique_fmpz() if self.ball.is_finite() else None
        return _unknown() if whole is None or self.varies else int(whole)

    def is_rational(self) -> bool:
        exact = self.exactly()
        return not hasattr(exact, "is_rational") or bool(exact.is_rational())

    def obstacle(self) -> str:
        return _OBSTACLE


def ball_of(value: Value) -> Any:
    return value.ball if isinstance(value, Enclosure) else atoms.ball(terms_of(value))


def between(low: Value, high: Value, varies: bool = False) -> Enclosure:
    with atoms.at_precision():
        return Enclosure(ball_of(low).union(ball_of(high)), varies=varies)


def varies(value: Value) -> bool:
    return isinstance(value, Enclosure) and value.varies


def _combined(
    on_balls: Callable[..., Any], on_numbers: Callable[..., Value], *operands: Value
) -> Enclosure:
    def exactly() -> Value:
        return on_numbers(*(x.exactly() if isinstance(x, Enclosure) else x for x in operands))

    charge(10)
    with atoms.at_precision():
        ball = on_balls(*map(ball_of, operands))
    if not ball.is_finite() and any(map(varies, operands)):
        return _unknown()  # type: ignore[no-any-return]
    return Enclosure(ball, exactly, any(map(varies, operands)))
