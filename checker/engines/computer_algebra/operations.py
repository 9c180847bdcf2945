"""Arithmetic and order at any type. On pairs, functions and measures they act pointwise."""

from collections.abc import Callable
from typing import Any

from sympy import Rational

from checker.engines.computer_algebra.cases import Comparison
from checker.engines.computer_algebra.domains import Domains
from checker.engines.computer_algebra.limits import Undecided
from checker.engines.computer_algebra.numbers import Numbers, Value
from checker.logic.definitions import Inductive
from checker.logic.terms import Op
from checker.logic.types import INT, PROP, Fin, Fun, Named, Number, Prod, Type, TypeVar

_MODULAR = (Op.ADD, Op.SUB, Op.MUL, Op.NEG, Op.MAX, Op.MIN)  # on `Fin n`, as on ℤ modulo n
_ON_PROPOSITIONS: dict[Op, Callable[..., bool]] = {
    Op.NOT: lambda p: not p,
    Op.MAX: max,
    Op.MIN: min,
    Op.TOP: lambda: True,
    Op.BOT: lambda: False,
}


class Operations:
    def __init__(self, domains: Domains) -> None:
        self.domains, self.cases, self.work = domains, domains.cases, domains.work
        self.numbers = Numbers(domains.cases)

    def numeral(self, number: Any, type_: Type) -> Value:
        match type_:
            case Number():
                return number if isinstance(number, int) else Rational(number)
            case Fin() if isinstance(number, int) and (size := self.domains.size(type_)):
                return number % size
            case Fun(_, codomain):
                return lambda _: self.numeral(number, codomain)
            case Prod(left, right):
                return self.numeral(number, left), self.numeral(number, right)
            case Named() if number == 0 and Op.ADD in type_.definition.lifted:
                return self.numeral(number, self.domains.carrier(type_))
        raise Undecided(f"a numeral in {type_} is not translated")

    def operate(self, op: Op, type_: Type, *operands: Value) -> Value:
        if type_ == PROP and op in _ON_PROPOSITIONS:
            return _ON_PROPOSITIONS[op](*operands)
        if isinstance(type_, Fin) and op in _MODULAR:
            return self.numeral(self.numbers.operate(op, INT, *operands), type_)
        if isinstance(type_, Number):
            self.work.spend(3)
            return self.numbers.operate(op, type_, *operands)
        return self._pointwise(op, type_, lambda *each: self.operate(op, *each), *operands)

    def power(self, type_: Type, base: Value, exponent: Value, *, is_whole: bool) -> Value:
        if isinstance(type_, Number):
            return self.numbers.power(type_, base, exponent, is_whole)
        return self._pointwise(
            Op.POW, type_, lambda part, x: self.power(part, x, exponent, is_whole=is_whole), base
        )

    def scaled(self, type_: Type, scalar: Value, vector: Value) -> Value:
        if isinstance(type_, Number):
            return self.numbers.operate(Op.MUL, type_, scalar, vector)
        return self._pointwise(Op.SMUL, type_, lambda t, x: self.scaled(t, scalar, x), vector)

    def _pointwise(self, op: Op, type_: Type, on: Callable[..., Value], *operands: Value) -> Value:
        match type_:
            case Fun(_, codomain):
                return lambda point: on(codomain, *(each(point) for each in operands))
            case Prod(left, right):
                return on(left, *(x[0] for x in operands)), on(right, *(x[1] for x in operands))
            case Named(definition) if (Op.MIN if op is Op.NOT else op) in definition.lifted:
                return on(self.domains.carrier(type_), *operands)
        raise Undecided(f"`{op}` in {type_} is not translated")

    def compare(self, op: Op, type_: Type, left: Value, right: Value) -> bool:
        match type_:
            case Number():
                self.cases.comparisons.append(Comparison(op, left, right))
                return self.numbers.compare(op, left, right)
            case TypeVar() if op is Op.EQ:
                return bool(left == right)
            case _ if isinstance(type_, Fin) or type_ == PROP:
                return self.numbers.compare(op, int(left), int(right))
            case Fun() | Prod() if op is Op.LT:
                is_below = self.compare(Op.LE, type_, left, right)
                return is_below and not self.compare(Op.LE, type_, right, left)
            case Fun(domain, codomain):

                def holds(point: Value) -> bool:
                    return self.compare(op, codomain, left(point), right(point))

                points = self.domains.relevant(domain, lambda point: not holds(point))
                return all(map(holds, points))
            case Prod(first, second):
                return all(map(self.compare, (op, op), (first, second), left, right))
            case Named(Inductive()) if op is Op.EQ:
                types = self.domains.fields(type_, left.constructor)
                same = map(self.compare, [op] * len(types), types, left.fields, right.fields)
                return left.constructor == right.constructor and all(same)
            case Named(definition) if op is Op.EQ or op in definition.lifted:
                return self.compare(op, self.domains.carrier(type_), left, right)
        raise Undecided(f"`{op}` in {type_} is not translated")
