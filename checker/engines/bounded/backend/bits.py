"""Writes formulas about small numbers as bit-vectors, which z3 turns into a circuit for SAT.

That finds solutions of equations that z3's integer arithmetic never would. Finding none proves
nothing, as each variable is confined to a grid.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import reduce
from math import prod
from typing import Any, NamedTuple

from checker.engines.bounded.backend.formulas import FormulaId, Formulas, NodeKind
from checker.engines.bounded.backend.polynomials import (
    Factors,
    Polynomial,
    Rational,
    primitive,
    scale,
)
from checker.engines.bounded.backend.text import Naming
from checker.engines.smt import signs as sign
from checker.engines.smt.script import Script


class NoCircuit(Exception):
    """The formulas have a quantifier, or an operation on fractions other than + and *."""


class Grid(NamedTuple):
    """The fractions with one denominator, and numerators from `low` to `high`."""

    low: int
    high: int
    denominator: int = 1


class _Word(NamedTuple):
    """A signed bit-vector, wide enough for every value from `low` to `high`."""

    text: str
    low: int
    high: int

    @property
    def width(self) -> int:
        return max(self.high, ~self.low, 0).bit_length() + 1

    def at(self, width: int) -> str:
        if width >= self.width:
            return f"((_ sign_extend {width - self.width}) {self.text})"
        return f"((_ extract {width - 1} 0) {self.text})"


class CircuitText(Naming):
    """Like `FormulaText`, with a grid for each variable. A model gives their numerators."""

    def __init__(
        self, formulas: Formulas, assertions: Sequence[FormulaId], grids: Mapping[int, Grid]
    ) -> None:
        super().__init__(formulas, assertions)
        self._denominators = {number: grid.denominator for number, grid in grids.items()}
        self.gates = 0  # roughly, in the multipliers and dividers
        self._words: dict[int, _Word] = {}
        script, lets = Script(), []
        for number, name in self.names.items():
            kind, args = formulas.nodes[number]
            if kind is NodeKind.PROPOSITION:
                script.declare(name, "Bool")
            elif kind is NodeKind.VARIABLE:
                self._declare(script, number, grids[number])
            else:
                lets.append(f"(let (({name} {self._defined(number, kind, args)}))")
        body = f"(and true {' '.join(map(self.literal, assertions))})"
        script.require("\n".join([*lets, body + ")" * len(lets)]))
        self.text = script.take()

    def _declare(self, script: Script, number: int, grid: Grid) -> None:
        name = self.names[number]
        word = self._words[number] = _Word(name, grid.low, grid.high)
        low, top = (_numeral(end).at(word.width) for end in (word.low, word.high))
        script.declare(name, f"(_ BitVec {word.width})")
        script.require(f"(and (bvsle {low} {name}) (bvsle {name} {top}))")

    def _defined(self, number: int, kind: NodeKind, args: tuple[Any, ...]) -> str:
        match kind:
            case NodeKind.TRUTH:
                return "true"
            case NodeKind.AND | NodeKind.IFF:
                operator = "and" if kind is NodeKind.AND else "="
                return f"({operator} {' '.join(map(self.literal, args))})"
            case NodeKind.SIGN:
                whole = self._in_numerators(args[0])
                sides = [self._sum(tuple(t for t in scale(whole, s) if t[1] > 0)) for s in (1, -1)]
                relation = (
                    "="
                    if args[1] == sign.ZERO
                    else "bvslt"
                    if args[1] == sign.NEGATIVE
                    else "bvsgt"
                )
                width = max(side.width for side in sides)
                return f"({relation} {sides[0].at(width)} {sides[1].at(width)})"
            case NodeKind.GROUP:
                word = self._whole(args[0])
            case NodeKind.QUOTIENT | NodeKind.REMAINDER:
                word = self._divided(kind, *map(self._whole, args))
            case _:
                raise NoCircuit
        self._words[number] = word._replace(text=self.names[number])
        return word.text

    def _in_numerators(self, value: Polynomial) -> Polynomial:
        """An integer polynomial in the variables' numerators, with the same sign."""
        terms = [(m, Fraction(c, self._denominator(m))) for m, c in value]
        multiple, whole = primitive(tuple(terms))
        return whole if multiple > 0 else scale(whole, -1)

    def _divided(self, kind: NodeKind, dividend: _Word, divisor: _Word) -> _Word:
        width = max(dividend.width, divisor.width) + 1
        self.gates += 2 * dividend.width * divisor.width
        a, b = dividend.at(width), divisor.at(width)
        remainder = f"(bvurem {a} {b})"
        quotient = f"(bvudiv {a} {b})"
        if min(dividend.low, divisor.low) < 0:
            remainder = f"(bvsmod {a} (ite (bvslt {b} (_ bv0 {width})) (bvneg {b}) {b}))"
            quotient = f"(bvsdiv (bvsub {a} {remainder}) {b})"
        if kind is NodeKind.REMAINDER:
            text, low, high = remainder, 0, max(divisor.high, -divisor.low)
        else:
            high = max(dividend.high, -dividend.low) + 1
            text, low = quotient, -high if min(dividend.low, divisor.low) < 0 else 0
        return _Word(f"((_ extract {_Word('', low, high).width - 1} 0) {text})", low, high)

    def _whole(self, value: Polynomial) -> _Word:
        for factors, coefficient in value:
            if coefficient.denominator != 1 or self._denominator(factors) != 1:
                raise NoCircuit
        return self._sum(value)

    def _denominator(self, factors: Factors) -> int:
        return prod(self._denominators.get(factor, 1) for factor in factors)

    def _sum(self, value: Polynomial) -> _Word:
        terms = [self._term(*term) for term in value] or [_numeral(0)]
        low, high = sum(term.low for term in terms), sum(term.high for term in terms)
        return _combined("bvadd", terms, low, high)

    def _term(self, factors: Factors, coefficient: Rational) -> _Word:
        words = [self._words[factor] for factor in factors if factor >= 0]
        if coefficient != 1 or not words:
            words.append(_numeral(int(coefficient)))
        product = reduce(self._times, words)
        guards = " ".join(self.literal(~factor) for factor in factors if factor < 0)
        if not guards:
            return product
        word = _Word("", min(product.low, 0), max(product.high, 0))
        text = f"(ite (and {guards}) {product.at(word.width)} (_ bv0 {word.width}))"
        return word._replace(text=text)

    def _times(self, left: _Word, right: _Word) -> _Word:
        self.gates += left.width * right.width
        corners = [a * b for a in (left.low, left.high) for b in (right.low, right.high)]
        return _combined("bvmul", (left, right), min(corners), max(corners))


def _combined(operator: str, words: Sequence[_Word], low: int, high: int) -> _Word:
    """An operation modulo a power of 2, which is exact as its result lies in the given range."""
    width = _Word("", low, high).width
    if len(words) == 1:
        return words[0]
    return _Word(f"({operator} {' '.join(word.at(width) for word in words)})", low, high)


def _numeral(value: int) -> _Word:
    width = _Word("", value, value).width
    return _Word(f"(_ bv{value % 2**width} {width})", value, value)
