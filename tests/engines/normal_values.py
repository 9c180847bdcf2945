"""The value of a normal form at an assignment, written from the meaning that forms.py gives it.

The tests hold this against the evaluator, and then hold the prover's lemmas against this.
"""

import math
from fractions import Fraction
from itertools import product

from checker.engines.evaluate import INFINITY, Function
from checker.engines.symbolic.normal import forms
from checker.engines.symbolic.normal.forms import (
    IS_INFINITE,
    All,
    And,
    App,
    Big,
    Fn,
    Grade,
    If,
    Not,
    Op,
    Poly,
    Relation,
    Role,
)

WHOLE_NUMBERS = range(-9, 14)  # well past every bound that the tests' values give
STAND_IN = 7  # the real part of ∞, on which nothing may depend
TOLERANCE = 1e-9


class Model:
    def __init__(self, assignment):
        self.sizes = {type_.name: size for type_, size in assignment.sizes.items()}
        self.given = {var.name: value for var, value in assignment.values.items()}

    def can_hold(self, formula):
        """Whether it holds for some values of the witnesses in it."""
        unknown = sorted(symbol for symbol in formula.free if symbol.role is Role.WITNESS)
        choices = product(*(self.members(symbol.sort) for symbol in unknown))
        return any(self.value(formula, dict(zip(unknown, at, strict=True))) for at in choices)

    def members(self, sort):
        if sort.grade is Grade.POINT:
            return range(self.sizes[sort.name])
        return [n for n in WHOLE_NUMBERS if n >= 0 or sort.signs != forms.NAT.signs]

    def value(self, form, scope):
        match form:
            case Poly():
                return sum(
                    scale * math.prod(self.value(atom, scope) ** k for atom, k in monomial.factors)
                    for monomial, scale in form.terms
                )
            case App(symbol, args):
                return self._applied(symbol, [self.value(arg, scope) for arg in args], scope)
            case Fn(op, args):
                return FUNCTIONS[op](*(self.value(arg, scope) for arg in args))
            case If(condition):
                return int(self.value(condition, scope))
            case Big():
                return self._big(form, scope)
            case Relation(Op.HOLDS, poly):
                return bool(self.value(poly, scope))
            case Relation(op, poly):
                number = self.value(poly, scope)
                return abs(number) < TOLERANCE if op is Op.ZERO else number <= -TOLERANCE
            case Not(formula):
                return not self.value(formula, scope)
            case And(formulas):
                return all(self.value(formula, scope) for formula in formulas)
            case All(var, body):
                return all(self.value(body, {**scope, var: x}) for x in self.members(var.sort))
        raise TypeError(form)

    def _applied(self, symbol, args, scope):
        if symbol in scope:
            return scope[symbol]
        value = self.given[symbol.name]
        if isinstance(value, Function):
            value = value.get(tuple(args), value.default)
        if symbol.sort == IS_INFINITE:
            return value is INFINITY
        return STAND_IN if value is INFINITY else value

    def _big(self, big, scope):
        ranges, direction = [], 1
        for var, bound in big.indices:
            stop = bound and int(self.value(bound, scope))
            if bound and stop < 0 and big.op is Op.SUM:
                ranges.append(range(stop, 0))
                direction = -direction
            else:
                ranges.append(range(stop) if bound else self.members(var.sort))
        variables = [index.var for index in big.indices]
        scopes = ({**scope, **dict(zip(variables, at, strict=True))} for at in product(*ranges))
        values = [self.value(big.body, inner) for inner in scopes if self.value(big.guard, inner)]
        if big.op is Op.SUM:
            return direction * sum(values)
        return math.prod(values) if big.op is Op.PRODUCT else max(values, default=0)


def _inverse(x):
    return 0 if abs(x) < TOLERANCE * isinstance(x, float) or not x else Fraction(1) / x


def _power(x, y):
    if y == int(y):
        return x ** int(y) if y >= 0 else _inverse(x) ** int(-y)
    return 0 if x == 0 else float(abs(x)) ** float(y) * (1 if x > 0 else math.cos(math.pi * y))


FUNCTIONS = {
    Op.INV: _inverse,
    Op.POW: _power,
    Op.EXP: math.exp,
    Op.LOG: lambda x: math.log(abs(x)) if x else 0,
    Op.RISING: lambda a, k: math.prod(a + n for n in range(int(k))),
    Op.CHOOSE: lambda n, k: math.comb(int(n), int(k)) if 0 <= k <= n else 0,
    Op.QUOTIENT: lambda a, b: (a - a % abs(b)) // b if b else 0,
    Op.FLOOR: math.floor,
    Op.GCD: lambda a, b: math.gcd(int(a), int(b)),
}
