"""Solves an equation in ℂ whose sides are quotients of polynomials in one variable."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from typing import TYPE_CHECKING

from checker.engines.evaluate.compile.candidates import solutions
from checker.engines.evaluate.compile.code import Env
from checker.engines.evaluate.complex_roots import MAX_DEGREE, Polynomial, add, multiply, roots
from checker.engines.evaluate.limits import Undecided, charge
from checker.engines.evaluate.numbers import Value, plain
from checker.engines.evaluate.unknowns import known
from checker.logic.terms import Bind, Binding, Op, Prim, Term, Var

if TYPE_CHECKING:
    from checker.engines.evaluate.compile.compiler import Compiler

Quotient = tuple[Polynomial, Polynomial]

_ONE: Polynomial = [(1, 0)]


class Equation:
    """An equation in `var`. `unfolded` unfolds the definition at the head of a term."""

    def __init__(
        self, compiler: Compiler, var: Var, equation: Prim, unfolded: Callable[[Term], Term]
    ) -> None:
        self.compiler, self.var, self.unfolded = compiler, var, unfolded
        self.difference = Prim(Op.SUB, equation.args, var.type)

    def candidates(self, env: Env) -> list[Value]:
        """A solution makes some divisor 0, or else is a root of the difference's numerator."""
        divisors: list[Polynomial] = []
        above, _ = self._quotient(self.difference, env.copy(), divisors)
        return [root for polynomial in (above, *divisors) for root in roots(polynomial)]

    def _quotient(self, term: Term, env: Env, divisors: list[Polynomial]) -> Quotient:
        """The term as (numerator, denominator), which is valid where no divisor is 0.

        Each polynomial that is divided by is appended to `divisors`.
        """
        charge(5)
        if self.var not in term.free:
            return [tuple(map(known, self.compiler.compile(term)(env)))], _ONE

        def inverse(value: Quotient) -> Quotient:
            divisors.append(value[0])
            return value[1], value[0]

        match term := self.unfolded(term):
            case Var() if term == self.var:
                return [(0, 0), (1, 0)], _ONE
            case Prim(Op.POW, (base, exponent)) if self.var not in exponent.free:
                count = plain(self.compiler.compile(exponent)(env))
                if abs(count) <= MAX_DEGREE:
                    factors = [self._quotient(base, env, divisors)] * abs(count)
                    power = reduce(_product, factors, (_ONE, _ONE))
                    return power if count >= 0 else inverse(power)
            case Prim(Op.ADD | Op.SUB | Op.MUL | Op.DIV | Op.NEG | Op.INV as op, args):
                *others, last = (self._quotient(arg, env, divisors) for arg in args)
                if op in (Op.SUB, Op.NEG):
                    last = multiply([(-1, 0)], last[0]), last[1]
                elif op in (Op.DIV, Op.INV):
                    last = inverse(last)
                return reduce(_sum if op in (Op.ADD, Op.SUB) else _product, others, last)
            case Bind(Binding.SUM | Binding.PRODUCT) if self.var not in term.guard.free:
                return self._big(term, env, divisors)
        raise Undecided("an equation is not one of polynomials")

    def _big(self, term: Bind, env: Env, divisors: list[Polynomial]) -> Quotient:
        points = solutions(self.compiler, term.var, term.guard)(env.copy(), 4 * MAX_DEGREE)
        if points is None or self.var in term.var.type.free:
            raise Undecided("an equation is not one of polynomials")
        slot = self.compiler.slot(term.var)
        parts = (self._quotient(term.body, {**env, slot: point}, divisors) for point in points)
        if term.kind is Binding.SUM:
            return reduce(_sum, parts, ([(0, 0)], _ONE))
        return reduce(_product, parts, (_ONE, _ONE))


def _product(left: Quotient, right: Quotient) -> Quotient:
    return multiply(left[0], right[0]), multiply(left[1], right[1])


def _sum(left: Quotient, right: Quotient) -> Quotient:
    above = add(multiply(left[0], right[1]), multiply(right[0], left[1]))
    return above, multiply(left[1], right[1])
