"""Lean's arithmetic on sympy's expressions, junk values included.

A number is a Python integer, an expression, or `INFINITY`. A symbol is always finite.
"""

import math
from typing import Any

import sympy
from sympy import Rational, RisingFactorial

from checker.engines.computer_algebra.cases import Cases
from checker.engines.computer_algebra.limits import TooMuchWork, Undecided
from checker.engines.computer_algebra.signs import NONNEGATIVE, POSITIVE, ZERO
from checker.logic.terms import Op
from checker.logic.types import ENNREAL, Type, is_integral, is_signed

Value = Any

INFINITY = sympy.oo
MAX_POWER = 200  # and the most factors of a rising factorial
MAX_BITS = 10_000
_WANTED = {Op.EQ: ZERO, Op.LT: POSITIVE, Op.LE: NONNEGATIVE}


class Numbers:
    def __init__(self, cases: Cases) -> None:
        self.cases = cases
        self.has_divided_by_zero = False

    def compare(self, op: Op, left: Value, right: Value) -> bool:
        if left is INFINITY or right is INFINITY:
            left, right = int(left is INFINITY), int(right is INFINITY)
        return self.cases.has_sign(right - left, _WANTED[op])

    def operate(self, op: Op, type_: Type, *operands: Value) -> Value:
        """An operation whose result is in the given type."""
        if any(each is INFINITY for each in operands):
            return self._at_infinity(op, type_, *operands)
        form: tuple[Any, ...] = op, *operands
        match form:
            case Op.ADD, a, b:
                return a + b
            case ((Op.MUL | Op.SMUL), a, b):
                return _sized(a * b)
            case Op.SUB, a, b:
                return a - b if is_signed(type_) or self.compare(Op.LE, b, a) else 0
            case Op.NEG, a if is_signed(type_):
                return -a
            case ((Op.DIV | Op.MOD), a, b) if is_integral(type_):
                a, b = self.cases.integer(a), self.cases.integer(b)
                remainder = a % abs(b) if b else a
                return remainder if op is Op.MOD else b and (a - remainder) // b
            case Op.DIV, a, b:
                return self.operate(Op.MUL, type_, a, self._inverse(b, type_))
            case Op.INV, a if not is_integral(type_):
                return self._inverse(a, type_)
            case Op.MAX, a, b:
                return b if self.compare(Op.LE, a, b) else a
            case Op.MIN, a, b:
                return a if self.compare(Op.LE, a, b) else b
            case (Op.TOP,) if type_ == ENNREAL:
                return INFINITY
            case (Op.BOT,) if not is_signed(type_):
                return 0
            case Op.FINITE_PART, a:
                return a
            case Op.CLAMP, a:
                return a if self.compare(Op.LE, 0, a) else 0
            case Op.FLOOR, a if isinstance(a, int) or a.is_Rational:
                return math.floor(a)
            case Op.RISING, a, count:
                return _sized(RisingFactorial(a, _few(count)))
            case Op.CHOOSE, a, b:
                return math.comb(_few(self.cases.integer(a)), self.cases.integer(b))
            case Op.GCD, a, b:
                return math.gcd(self.cases.integer(a), self.cases.integer(b))
            case Op.EXP, a:
                return sympy.exp(a).expand()
            case Op.LOG, a:
                size = self.operate(Op.MAX, type_, a, -a)
                return 0 if self.compare(Op.EQ, a, 0) else sympy.log(size)
        raise Undecided(f"`{op}` in {type_} is not translated")

    def power(self, type_: Type, base: Value, exponent: Value, is_whole: bool) -> Value:
        if is_whole:
            times = _few(self.cases.integer(exponent))
            base = base if times >= 0 else self.operate(Op.INV, type_, base)
            return _sized(_sized(base) ** abs(times)) if times else 1
        if base is INFINITY or not self.compare(Op.LE, 0, base):
            raise Undecided("a real power has a base that is negative or ∞")
        if self.compare(Op.LT, 0, base):
            return sympy.Pow(base, _few(exponent))
        if self.compare(Op.EQ, exponent, 0):
            return 1
        return INFINITY if type_ == ENNREAL and self.compare(Op.LT, exponent, 0) else 0

    def _inverse(self, value: Value, type_: Type) -> Value:
        if self.cases.take_nonzero(value):
            return Rational(1, value) if isinstance(value, int) else 1 / value
        self.has_divided_by_zero = True
        return INFINITY if type_ == ENNREAL else 0

    def _at_infinity(self, op: Op, type_: Type, *operands: Value) -> Value:
        finite = next((each for each in operands if each is not INFINITY), INFINITY)
        match op:
            case Op.ADD | Op.MAX:
                return INFINITY
            case Op.MIN:
                return finite
            case Op.INV | Op.FINITE_PART:
                return 0
            case Op.SUB:
                return 0 if operands[1] is INFINITY else INFINITY
            case Op.MUL | Op.SMUL:
                return 0 if self.compare(Op.EQ, finite, 0) else INFINITY
            case Op.DIV:
                return 0 if operands[1] is INFINITY else INFINITY
        raise Undecided(f"`{op}` at ∞ is not translated")


def _few(count: Value) -> Value:
    if (isinstance(count, int) or count.is_Rational) and abs(count) > MAX_POWER:
        raise TooMuchWork("a power or a factorial is too large")
    return count


def _sized(value: Value) -> Value:
    if value is not INFINITY and not isinstance(value, int):
        coefficient = value.as_coeff_Mul()[0]
        size = max(abs(coefficient.p), coefficient.q)
    else:
        size = 0 if value is INFINITY else value
    if size.bit_length() > MAX_BITS:
        raise TooMuchWork("a number is too large")
    return value
