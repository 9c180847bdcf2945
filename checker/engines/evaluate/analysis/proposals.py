"""Asks sympy for an antiderivative. Nothing that it says is trusted."""

import sys
from collections.abc import Callable
from functools import reduce
from operator import add, mul
from types import FrameType
from typing import Any

import sympy
from flint import fmpq
from sympy.core.cache import clear_cache
from sympy.integrals.manualintegrate import manualintegrate
from sympy.integrals.rationaltools import ratint

from checker.engines.evaluate.analysis import elementary
from checker.engines.evaluate.analysis.formulas import Formula, depends
from checker.engines.evaluate.limits import Undecided, charge, running
from checker.engines.evaluate.numbers import RATIONAL, Value, rational

MAX_EXPRESSIONS = 6000  # that sympy may make
MAX_DEGREE = 10
COST = 40_000

_NAMES = {
    "arctan": "atan",
    "arcsin": "asin",
    **{each: each for each in ("exp", "log", "sin", "cos")},
}
_FUNCTIONS = {theirs: elementary.FUNCTIONS[ours] for ours, theirs in _NAMES.items()}
_OBSTACLE = "sympy proposes no antiderivative"
_U = sympy.Symbol("u", positive=True)


class _TooLong(BaseException):
    """No `except Exception` in sympy may stop it."""


def proposed(g: Formula) -> Value:
    values: dict[Any, Value] = {_U: g.variable.u}
    integrand, memo = _to_sympy(g, g, values), running().memo
    if (key := (proposed, integrand)) not in memo:
        charge(COST)
        memo[key] = _bounded(lambda: _integral(integrand))
    return _from_sympy(memo[key], values)


def _integral(integrand: Any) -> Any:
    if not integrand.is_rational_function(_U):
        return manualintegrate(integrand, _U)
    below = sympy.Poly(sympy.together(integrand).as_numer_denom()[1], _U)
    if below.degree() > MAX_DEGREE:
        return None
    return ratint(integrand, _U)


def _bounded(task: Callable[[], Any]) -> Any:
    """Run sympy under a limit on work. None if it passes the limit, or fails in any way.

    Work is the number of expressions made, starting from an empty cache, so that the limit repeats.
    """
    made = 0

    def count(frame: FrameType, event: str, argument: object) -> None:
        nonlocal made
        made += frame.f_code.co_name == "__new__"
        if made > MAX_EXPRESSIONS:
            raise _TooLong

    clear_cache()
    outer = sys.gettrace()
    sys.settrace(count)
    try:
        return task()
    except (_TooLong, Exception):
        return None
    finally:
        sys.settrace(outer)


def _to_sympy(value: Value, g: Formula, values: dict[Any, Value]) -> Any:
    """A constant that is not rational becomes a symbol, whose value is recorded in `values`."""
    if isinstance(value, RATIONAL):
        return sympy.Rational(int(fmpq(value).p), int(fmpq(value).q))
    if not depends(value, g.variable):
        values[symbol := sympy.Symbol(f"c{len(values)}", positive=True)] = value
        return symbol
    total = sympy.Integer(0)
    for monomial, c in value.terms.items():
        term = _to_sympy(c, g, values)
        for atom, exponent in monomial:
            if atom.name not in ("u", "base", *_NAMES):
                raise Undecided(_OBSTACLE)
            inner = _U if atom.name == "u" else _to_sympy(atom.argument, g, values)
            factor = getattr(sympy, _NAMES[atom.name])(inner) if atom.name in _NAMES else inner
            term *= factor ** _to_sympy(exponent, g, values)
        total += term
    return total


def _from_sympy(expression: Any, values: dict[Any, Value]) -> Value:
    """Functions get Lean's meanings, so that `log x` is `log |x|`."""
    if expression in values:
        return values[expression]
    if isinstance(expression, sympy.Rational):
        return rational(fmpq(int(expression.p), int(expression.q)))
    if isinstance(expression, sympy.Piecewise):
        return _from_sympy(expression.args[0][0], values)
    head = type(expression).__name__
    if head in ("Pi", "Exp1"):
        return elementary.PI if head == "Pi" else elementary.exp(1)
    if head not in ("Add", "Mul", "Pow", "asinh", *_FUNCTIONS):
        raise Undecided(_OBSTACLE)
    parts = [_from_sympy(each, values) for each in expression.args]
    if head == "asinh":
        return elementary.log(parts[0] + elementary.power(1 + parts[0] * parts[0], fmpq(1, 2)))
    if head in _FUNCTIONS:
        return _FUNCTIONS[head](*parts)
    return reduce({"Add": add, "Mul": mul, "Pow": elementary.power}[head], parts)
