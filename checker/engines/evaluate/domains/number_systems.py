"""ℂ, `EReal` and `ZMod n`: the types of numbers that are no subset of the reals."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from checker.engines.evaluate.arithmetic import sized
from checker.engines.evaluate.domains.domain import HUGE, Domain, Operation, strictly
from checker.engines.evaluate.domains.numerals import complex_term, extended_term
from checker.engines.evaluate.domains.products import pairs
from checker.engines.evaluate.domains.scalars import Numbers, Residues, numbers, residues
from checker.engines.evaluate.domains.source import RandomSource
from checker.engines.evaluate.domains.subsets import Subset
from checker.engines.evaluate.limits import Undecided, charge
from checker.engines.evaluate.numbers import Value, bits, inverse, plain, sign
from checker.engines.evaluate.unknowns import Hole, every, is_infinite, known
from checker.library.mathlib.extended_reals import ABOVE, BELOW, FINITE
from checker.logic.build import numeral
from checker.logic.definitions import TypeDefinition
from checker.logic.terms import Op, Term
from checker.logic.types import ENNREAL, INT, REAL, Type

_TOP, _BOTTOM = (ABOVE, 0), (BELOW, 0)


class NumberSystem(Subset):
    """A subclass gives `+`, `*`, negation and inverse. The rest is derived, as in Mathlib."""

    def add(self, left: Value, right: Value) -> Value:
        raise NotImplementedError

    def multiply(self, left: Value, right: Value) -> Value:
        raise NotImplementedError

    def negative(self, value: Value) -> Value:
        raise NotImplementedError

    def inverse(self, value: Value) -> Value:
        raise NotImplementedError

    def at_most(self, left: Value, right: Value) -> bool:
        raise NotImplementedError

    def power(self, base: Value, exponent: Value) -> Value:
        if plain(exponent) < 0:
            return self.inverse(self.power(base, -exponent))
        result = self.numeral(1)
        for digit in bin(exponent)[2:]:
            charge(8)
            result = self.multiply(result, result)
            if digit == "1":
                result = self.multiply(result, base)
        return result

    def scale(self, scalar: Value, vector: Value) -> Value:
        """The scalar is a value of this type, or a number that has a cast into it."""
        is_own = type(known(scalar)) is tuple
        return self.multiply(scalar if is_own else self.numeral(scalar), vector)

    def cast(self, source: Domain, number: Value) -> Value:
        if source is self:
            return number
        is_narrower = isinstance(source, Numbers) and source.type in self.definition.casts
        if is_narrower or isinstance(source, Residues):
            return self.numeral(number)
        return super().cast(source, number)

    def operation(self, op: Op) -> Operation:
        return self._operations[op] if op in self.definition.own else super().operation(op)

    @cached_property
    def _operations(self) -> dict[Op, Operation]:
        return {
            Op.ADD: self.add,
            Op.MUL: self.multiply,
            Op.NEG: self.negative,
            Op.INV: self.inverse,
            Op.POW: self.power,
            Op.SMUL: self.scale,
            Op.SUB: lambda left, right: self.add(left, self.negative(right)),
            Op.DIV: lambda left, right: self.multiply(left, self.inverse(right)),
            Op.LE: self.at_most,
            Op.LT: strictly(self.at_most),
            Op.MAX: lambda left, right: right if self.at_most(left, right) else left,
            Op.MIN: lambda left, right: left if self.at_most(left, right) else right,
            Op.TOP: lambda: _TOP,
            Op.BOT: lambda: _BOTTOM,
        }


class Complexes(NumberSystem):
    """A value is the pair of its real and imaginary parts."""

    def __init__(self, definition: TypeDefinition) -> None:
        super().__init__(definition, pairs(numbers(REAL), numbers(REAL)))

    def numeral(self, number: Value) -> Value:
        return number, 0

    def add(self, left: Value, right: Value) -> Value:
        return left[0] + right[0], left[1] + right[1]

    def multiply(self, left: Value, right: Value) -> Value:
        (a, b), (c, d) = left, right
        charge(4)
        return sized(a * c - b * d), sized(a * d + b * c)

    def negative(self, value: Value) -> Value:
        return -value[0], -value[1]

    def inverse(self, value: Value) -> Value:
        re, im = value
        if type(im) is int and not im:
            return sized(inverse(re)), 0
        return self.multiply((re, -im), (inverse(re * re + im * im), 0))

    def at_most(self, left: Value, right: Value) -> bool:
        return every(
            lambda holds: holds(), (lambda: left[0] <= right[0], lambda: left[1] == right[1])
        )

    def term(self, value: Value, type_: Type) -> Term:
        return complex_term(known(value[0]), known(value[1]), type_)


class ExtendedReals(NumberSystem):
    """A value is a tag for ⊥, finite or ⊤, and a real, which is 0 unless the tag is finite.

    As in Mathlib, `⊥ + ⊤ = ⊥`, `0 * ⊤ = 0` and `⊤⁻¹ = ⊥⁻¹ = 0⁻¹ = 0`.
    """

    def __init__(self, definition: TypeDefinition) -> None:
        carrier = pairs(residues(3), numbers(REAL))
        super().__init__(definition, carrier, lambda value: value[0] == FINITE or value[1] == 0)

    @property
    def whole(self) -> Domain:
        return self

    def cases(self, owner: int) -> Sequence[Value]:
        return [(FINITE, Hole(owner, lambda: numbers(REAL))), _TOP, _BOTTOM]

    def draw(self, source: RandomSource, size: int) -> Value:
        if source.palette and source.random.random() < 0.35:
            return source.pick((_TOP, _BOTTOM))
        return FINITE, source.draw(numbers(REAL), size)

    def shrink(self, value: Value) -> Iterator[Value]:
        return ((FINITE, x) for x in numbers(REAL).shrink(value[1] if value[0] == FINITE else 2))

    def numeral(self, number: Value) -> Value:
        return FINITE, number

    def cast(self, source: Domain, number: Value) -> Value:
        is_top = source is numbers(ENNREAL) and is_infinite(number)
        return _TOP if is_top else super().cast(source, number)

    def add(self, left: Value, right: Value) -> Value:
        tags = left[0], right[0]
        if BELOW in tags or ABOVE in tags:
            return _BOTTOM if BELOW in tags else _TOP
        return FINITE, left[1] + right[1]

    def multiply(self, left: Value, right: Value) -> Value:
        if left[0] == right[0] == FINITE:
            return FINITE, sized(left[1] * right[1])
        first, second = (sign(x) if tag == FINITE else tag - FINITE for tag, x in (left, right))
        return FINITE + first * second, 0

    def negative(self, value: Value) -> Value:
        return ABOVE - known(value[0]), -value[1]

    def inverse(self, value: Value) -> Value:
        return FINITE, sized(inverse(value[1]))

    def at_most(self, left: Value, right: Value) -> bool:
        return bool(left[1] <= right[1] if left[0] == right[0] else left[0] < right[0])

    def term(self, value: Value, type_: Type) -> Term:
        return extended_term(known(value[0]) - FINITE, known(value[1]), type_)


class IntegersModulo(NumberSystem):
    """`ZMod n`. A value is an `int` in `range(n)`, or any `int` if n is 0."""

    def __init__(self, definition: TypeDefinition, modulus: Value) -> None:
        self._modulus = modulus
        super().__init__(definition, numbers(INT), lambda k: not modulus or 0 <= k < modulus)

    @property
    def modulus(self) -> int:
        modulus: int = plain(self._modulus)
        return modulus

    @property
    def whole(self) -> Domain:
        return self._points

    @cached_property
    def _points(self) -> Domain:
        return residues(self.modulus) if self.modulus else self.carrier

    def size(self) -> int | None:
        return min(self.modulus, HUGE) or None

    def values(self) -> Iterable[Value]:
        return self._points.values()

    def cases(self, owner: int) -> Sequence[Value] | None:
        return self._points.cases(owner)

    def simplest(self) -> Iterable[Value]:
        return self._points.simplest()

    def draw(self, source: RandomSource, size: int) -> Value:
        is_near_zero = source.random.random() < 0.5
        return self.numeral((self.carrier if is_near_zero else self._points).draw(source, size))

    def shrink(self, value: Value) -> Iterator[Value]:
        return self._points.shrink(value)

    def numeral(self, number: Value) -> Value:
        if type(plain(number)) is not int:
            raise Undecided("a fraction is taken for a value of `ZMod`")
        return number % self.modulus if self.modulus else number

    def add(self, left: Value, right: Value) -> Value:
        return self.numeral(left + right)

    def multiply(self, left: Value, right: Value) -> Value:
        return self.numeral(sized(left * right))

    def negative(self, value: Value) -> Value:
        return self.numeral(-value)

    def inverse(self, value: Value) -> Value:
        """Mathlib's inverse is Bézout's coefficient, even of a value that is not a unit.

        Euclid's algorithm gives the coefficient of least absolute value, and the positive one in a
        tie.
        """
        if not (plain(value) and self.modulus):
            return sign(value)
        charge(bits(self.modulus))
        common = math.gcd(value, self.modulus)
        period = self.modulus // common
        coefficient = pow(value // common, -1, period)
        return self.numeral(coefficient if 2 * coefficient <= period else coefficient - period)

    def term(self, value: Value, type_: Type) -> Term:
        return numeral(plain(value), type_)


NUMBER_SYSTEMS = {"Complex": Complexes, "EReal": ExtendedReals, "ZMod": IntegersModulo}
