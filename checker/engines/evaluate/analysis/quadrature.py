"""A rigorous ball around the integral of a formula, by FLINT's integration."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from flint import acb, arb, fmpq

from checker.engines.evaluate.analysis.enclosures import ball_of
from checker.engines.evaluate.analysis.formulas import (
    INFINITE,
    WAVES,
    Formula,
    Singular,
    Variable,
    depends,
)
from checker.engines.evaluate.analysis.tails import beyond
from checker.engines.evaluate.atoms import at_precision
from checker.engines.evaluate.limits import Undecided, charge
from checker.engines.evaluate.numbers import Value, inverse

PRECISION = 64
TOLERANCE = 2.0**-24
MAX_EVALUATIONS = 1500
FAR = (2**3, 2**5, 2**7, 2**14)  # where a half-line may be cut off
NEAR = 2**24  # a singular end is cut off at a distance of one over this

_OBSTACLE = "an integral has no bound that is known"
_NOWHERE = acb(arb.nan(), arb.nan())

# Where each function is surely holomorphic, as the error bounds need, and the function.
_FUNCTIONS: dict[str, tuple[Callable[[Any], bool], Callable[[Any], Any]]] = {
    "base": (lambda z: True, lambda z: z),
    "exp": (lambda z: True, acb.exp),
    "sin": (lambda z: True, acb.sin),
    "cos": (lambda z: True, acb.cos),
    "log": (lambda z: z.real > 0, acb.log),
    "arctan": (lambda z: abs(z.imag) < 1 or abs(z.real) > 0, acb.atan),
    "arcsin": (lambda z: abs(z.real) < 1, acb.asin),
}


def enclosed(g: Formula, length: Value) -> Any:
    """A ball around the integral over (0, length). A singular end is bounded separately."""
    function, work = _compiled(g)
    low, rest = _cut(g, 0, 1)
    if length is INFINITE:
        high, other = _cut_far(g)
    elif length > fmpq(2, NEAR):
        high, other = _cut(g, length, -1)
    else:
        raise Undecided(_OBSTACLE)
    calls = 0

    def integrand(z: Any, analytic: bool) -> Any:
        nonlocal calls
        calls += 1
        return function(z)

    ends, rest = [acb(ball_of(each)) for each in (low, high)], ball_of(rest + other)
    with at_precision(PRECISION):
        limits = {"rel_tol": TOLERANCE, "abs_tol": TOLERANCE, "eval_limit": MAX_EVALUATIONS}
        ball = acb.integral(integrand, *ends, **limits).real + rest  # type: ignore[arg-type]
    charge(calls * work)
    return ball


def _cut(g: Formula, end: Value, side: int) -> tuple[Value, Value]:
    """A point at or near an end, and a ball around the integral between the two."""
    try:
        g.at(end)
    except Singular:
        t = Variable(is_far=True)
        step = inverse(t.u)
        return end + fmpq(side, NEAR), _beyond(g.at(end + side * step) * step * step, t, NEAR)
    return end, 0


def _cut_far(g: Formula) -> tuple[Value, Value]:
    """Where to cut off a half-line, and a ball around the integral beyond that.

    It is the nearest point that leaves a small rest. Oscillation is costly, so with waves it is
    nearer.
    """
    has_waves = any(atom.name in WAVES for monomial in g.terms for atom, _ in monomial)
    *nearer, last = FAR[:-1] if has_waves else FAR
    t = Variable(is_far=True)
    outer = g.at(t.u)
    for point in nearer:
        with suppress(Undecided):
            if abs(ball_of(rest := _beyond(outer, t, point))) < TOLERANCE:
                return point, rest
    return last, _beyond(outer, t, last)


def _beyond(g: Value, variable: Variable, start: int) -> Value:
    if not depends(g, variable):
        raise Undecided(_OBSTACLE)
    return beyond(g, start)


def _compiled(g: Formula) -> tuple[Callable[[Any], Any], int]:
    """The formula as a function on complex balls, and the cost of one call.

    It gives NaN where it may not be holomorphic, as FLINT's error bounds require.
    """
    rows, work = [], 2
    for monomial, c in g.terms.items():
        factors = []
        for atom, exponent in monomial:
            if atom.name not in ("u", *_FUNCTIONS):
                raise Undecided(_OBSTACLE)
            inner, cost = (None, 0) if atom.name == "u" else _compiled(atom.argument)
            raised = int(exponent) if exponent == int(exponent) else acb(ball_of(exponent))
            factors.append((inner, _FUNCTIONS.get(atom.name), raised))
            work += cost + 2
        rows.append((acb(ball_of(c)), factors))

    def function(z: Any) -> Any:
        total = acb(0)
        for term, factors in rows:
            for inner, outer, exponent in factors:
                value = z
                if inner and outer:
                    if not (value := inner(z)).is_finite() or not outer[0](value):
                        return _NOWHERE
                    value = outer[1](value)
                if type(exponent) is not int and not value.real > 0:
                    return _NOWHERE
                term = term * value**exponent
            total += term
        return total

    return function, work
