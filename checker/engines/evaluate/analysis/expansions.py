"""Asymptotic expansions as t → ∞, each with a rigorous O(·) for what it leaves out.

A limit is found by running a formula on the expansion of its variable. For `sin u / u` at 0, u is
`1 / t`, and the result is `1 - t⁻² / 6 + O(t⁻⁴)`, whose limit is 1. If all known terms cancel,
`TooFewTerms` asks the caller to try again with more.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from math import factorial, prod

from flint import fmpq

from checker.engines.evaluate.analysis import elementary
from checker.engines.evaluate.analysis.elementary import PI
from checker.engines.evaluate.analysis.enclosures import between, varies
from checker.engines.evaluate.analysis.scales import ONE, Scale, Term, compare, exponential, merged
from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.numbers import Analytic, Value, inverse, sign

_HALF = fmpq(1, 2)
_STIRLING = (fmpq(1, 12), fmpq(-1, 360), fmpq(1, 1260))

Limit = tuple[int, Value]  # (0, x) for a real x, (1, 0) for ∞ and (-1, 0) for -∞


class TooFewTerms(Undecided):
    def __init__(self) -> None:
        super().__init__("the leading terms of an expansion cancel")


class Expansion(Analytic):
    """A sum of terms, the fastest first, plus O(`error`). It keeps `size` terms at most."""

    __slots__ = ("error", "size", "terms")
    rank = sys.maxsize - 2

    def __init__(self, terms: Iterable[Term], error: Scale | None, size: int) -> None:
        kept = merged(term for term in terms if not error or compare(term[0], error) > 0)
        self.terms, self.size = kept[:size], size
        self.error: Scale | None = kept[size][0] if kept[size:] else error

    def of(self, value: Value) -> Expansion:
        return value if type(value) is Expansion else Expansion([(ONE, value)], None, self.size)

    @property
    def bound(self) -> Scale | None:
        """A scale m such that the whole is O(m). None if it is exactly 0."""
        return self.terms[0][0] if self.terms else self.error

    def order(self) -> Expansion:
        """O(self): an expansion with no terms, and this one's size as its error."""
        return Expansion((), self.bound, self.size)

    def plus(self, other: Value) -> Value:
        other = self.of(other)
        return Expansion((*self.terms, *other.terms), _larger(self.error, other.error), self.size)

    def times(self, other: Value) -> Value:
        other = self.of(other)
        error = _larger(_product(self.error, other.bound), _product(other.error, self.bound))
        pairs = ((m * n, c, d) for m, c in self.terms for n, d in other.terms)
        terms = [(m, c * d) for m, c, d in pairs if not error or compare(m, error) > 0]
        return Expansion(terms, error, self.size)

    def leading(self) -> Term | None:
        """The first term that is not 0. None if the whole is exactly 0."""
        found = next((term for term in self.terms if sign(term[1])), None)
        if not found and self.error:
            raise TooFewTerms
        return found

    def signs(self, other: Value) -> tuple[int, int]:
        first = (self if type(other) is int and not other else self - other).leading()
        side = sign(first[1]) if first else 0
        return side, side

    def limit(self) -> Limit:
        """The limit. If its real part `varies`, that is only a bound, and there may be no limit."""
        large, constant, _ = self._parts(needs_rest=False)
        return (sign(large[0][1]), 0) if large else (0, constant)

    def inverse(self) -> Value:
        return self.power(-1)

    def power(self, exponent: Value) -> Value:
        scale, coefficient, rest = self._factored()
        binomial = rest._taylor(
            lambda k: prod((exponent - j for j in range(k)), start=fmpq(1, factorial(k)))
        )
        lead = (scale**exponent, elementary.power(coefficient, exponent))
        return Expansion([lead], None, self.size) * binomial

    def function(self, name: str) -> Value:
        match name:
            case "exp":
                return self._exp()
            case "log":
                scale, coefficient, rest = self._factored()
                terms = [*scale.logarithm(), (ONE, elementary.log(coefficient))]
                series = rest._taylor(lambda k: k and fmpq((-1) ** (k + 1), k))
                return Expansion(terms, None, self.size) + series
            case "sin" | "cos":
                return self._wave(name)
            case "arctan":
                return self._arctan()
            case "arcsin":
                tangent = self * inverse(1 + elementary.power(1 - self * self, _HALF))
                return 2 * self.of(tangent).function("arctan")
            case "Gamma":
                return self._gamma()
            case "fract":
                return self.of(between(0, 1, varies=True))
        raise KeyError(name)

    def obstacle(self) -> str:
        return "a limit has no expansion that is known"

    def _exp(self) -> Value:
        large, constant, small = self._parts()
        if any(varies(coefficient) for _, coefficient in large):
            raise Undecided(self.obstacle())
        lead = Expansion([(exponential(large), elementary.exp(constant))], None, self.size)
        return lead * small._taylor(lambda k: fmpq(1, factorial(k)))

    def _wave(self, name: str) -> Value:
        if self.limit()[0]:
            return self.of(between(-1, 1, varies=True))
        _, constant, small = self._parts()
        sine, cosine = elementary.sin(constant), elementary.cos(constant)
        cycle, start = (sine, cosine, -sine, -cosine), int(name == "cos")
        return small._taylor(lambda k: cycle[(start + k) % 4] * fmpq(1, factorial(k)))

    def _arctan(self) -> Value:
        side, constant = self.limit()
        if side:
            return side * PI * _HALF - self.inverse().function("arctan")
        small = self._parts()[2]
        # `arctan (c + e) = arctan c + arctan (e / (1 + c (c + e)))`, for small e
        step = self.of(small * inverse(1 + constant * self))
        series = step._taylor(lambda k: k % 2 and fmpq((-1) ** (k // 2), k))
        return series + elementary.arctan(constant)

    def _gamma(self) -> Value:
        """Of a positive function, by Stirling's series."""
        side, constant = self.limit()
        if not side:
            if not constant > 0:
                raise Undecided(self.obstacle())
            return self._parts()[2].order() + elementary.gamma(constant)
        small = self.inverse()
        found = (self - _HALF) * self.function("log") - self + elementary.log(2 * PI) * _HALF
        for k, coefficient in enumerate(_STIRLING):
            found += coefficient * elementary.power(small, 2 * k + 1)
        rest = elementary.power(small, 2 * len(_STIRLING) + 1).order()
        return (found + rest).function("exp")

    def _parts(self, needs_rest: bool = True) -> tuple[list[Term], Value, Expansion]:
        """The terms that tend to ±∞, the constant, and the rest, which tends to 0."""
        large, constant, small = [], 0, []
        for scale, coefficient in self.terms:
            growth = compare(scale, ONE)
            if growth < 0:
                small.append((scale, coefficient))
            elif not growth:
                constant = coefficient
            elif sign(coefficient):
                large.append((scale, coefficient))
                if not needs_rest:
                    return large, 0, self
        if self.error and compare(self.error, ONE) >= 0:
            raise TooFewTerms
        return large, constant, Expansion(small, self.error, self.size)

    def _factored(self) -> tuple[Scale, Value, Expansion]:
        """As `c * m * (1 + e)`, where e tends to 0."""
        if not (first := self.leading()):
            raise Undecided(self.obstacle())
        scale, coefficient = first
        rest = [term for term in self.terms if compare(term[0], scale) < 0]
        divisor = Expansion([(scale**-1, inverse(coefficient))], None, self.size)
        return scale, coefficient, Expansion(rest, self.error, self.size) * divisor

    def _taylor(self, coefficient: Callable[[int], Value]) -> Expansion:
        """Substitute this expansion, which must tend to 0, into the power series with these
        coefficients.
        """
        total, power = self.of(coefficient(0)), self
        for k in range(1, self.size):
            if not self.bound:
                return total
            total, power = total + power * coefficient(k), power * self
        return self.of(total + power.order())


def _larger(left: Scale | None, right: Scale | None) -> Scale | None:
    return right if not left or (right and compare(right, left) > 0) else left


def _product(left: Scale | None, right: Scale | None) -> Scale | None:
    return left * right if left and right else None
