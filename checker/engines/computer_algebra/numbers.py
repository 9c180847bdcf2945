"""Lean's arithmetic on sympy's expressions, junk values included.

A number is a Python integer, an expression, or `INFINITY`. A symbol is always finite.
"""

import math
from functools import lru_cache
from typing import Any

import sympy
from sympy import Expr, Rational, RisingFactorial

from checker.engines.computer_algebra.cases import Cases
from checker.engines.computer_algebra.limits import TooMuchWork, Undecided
from checker.engines.computer_algebra.signs import NONNEGATIVE, POSITIVE, ZERO
from checker.logic.terms import Op
from checker.logic.types import ENNREAL, Type, is_integral, is_signed

Value = Any

INFINITY = sympy.oo
MAX_POWER = 200  # and the most factors of a rising factorial
MAX_SIZE = 2_000  # nodes of an expression
_BITS_OF_A_NODE = 4
_WANTED = {Op.EQ: ZERO, Op.LT: POSITIVE, Op.LE: NONNEGATIVE}


class Numbers:
    def __init__(self, cases: Cases) -> None:
        self.cases = cases
        self.has_divided_by_zero = False

    def compare(self, op: Op, left: Value, right: Value) -> bool:
        if left is INFINITY or right is INFINITY:
            left, right = int(left is INFINITY), int(right is INFINITY)
        return self.cases.has_sign(sympy.S(right) - left, _WANTED[op])

    def operate(self, op: Op, type_: Type, *operands: Value) -> Value:
        """An operation whose result is in the given type."""
        if any(each is INFINITY for each in operands):
            return self._at_infinity(op, type_, *operands)
        form: tuple[Any, ...] = op, *operands
        match form:
            case Op.ADD, a, b:
                return _sized(a + b)
            case ((Op.MUL | Op.SMUL), a, b):
                return _sized(a * b)
            case Op.SUB, a, b:
                return _sized(a - b) if is_signed(type_) or self.compare(Op.LE, b, a) else 0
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
                return sympy.Mul(*map(sympy.exp, sympy.Add.make_args(a)))
            case Op.LOG, a:
                size = self.operate(Op.MAX, type_, a, -a)
                return 0 if self.compare(Op.EQ, a, 0) else sympy.log(size)
        raise Undecided(f"`{op}` in {type_} is not translated")

    def power(self, type_: Type, base: Value, exponent: Value, is_whole: bool) -> Value:
        if is_whole or isinstance(exponent, int):
            times = _few(self.cases.integer(exponent))
            base = base if times >= 0 else self.operate(Op.INV, type_, base)
            return _sized(base ** abs(times)) if times else 1
        if base is INFINITY or not self.compare(Op.LE, 0, base):
            raise Undecided("a real power has a base that is negative or ∞")
        if self.compare(Op.LT, 0, base):
            return _sized(sympy.Pow(base, _few(exponent)))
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
    """A recursion may double the size of a number, or of an expression, at each step."""
    size = value.bit_length() // _BITS_OF_A_NODE if isinstance(value, int) else _size(value)
    if size > MAX_SIZE:
        raise TooMuchWork("a number or an expression is too large")
    return value


@lru_cache(maxsize=4096)
def _size(value: Expr) -> int:
    if value.is_Rational:
        return 1 + int(value.p * value.q).bit_length() // _BITS_OF_A_NODE
    if value.is_Pow and value.exp.is_Rational and abs(value.exp.p) > MAX_POWER:
        return MAX_SIZE + 1
    return 1 + sum(map(_size, value.args))
