"""Series and infinite products, and sums whose number of terms tends to ∞."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from math import prod

from flint import fmpq

from checker.engines.evaluate.analysis.closed_sums import antidifference, closed_total
from checker.engines.evaluate.analysis.elementary import exp, log, power
from checker.engines.evaluate.analysis.enclosures import Enclosure, ball_of, between
from checker.engines.evaluate.analysis.expansions import Expansion
from checker.engines.evaluate.analysis.filters import not_modelled, number_type
from checker.engines.evaluate.analysis.formulas import INFINITE, Formula, depends
from checker.engines.evaluate.analysis.pieces import MAX_HEAD, Function, Tail, tail_of
from checker.engines.evaluate.analysis.scales import T, Term, compare
from checker.engines.evaluate.analysis.tails import beyond, decay, is_integrable_at
from checker.engines.evaluate.domains.domain import Domain
from checker.engines.evaluate.domains.functions import Functions
from checker.engines.evaluate.domains.scalars import Numbers, Residues
from checker.engines.evaluate.limits import Undecided, charge, running
from checker.engines.evaluate.numbers import (
    INFINITY,
    RATIONAL,
    Value,
    floor,
    inverse,
    is_rational,
    plain,
    sign,
)
from checker.engines.evaluate.sweep import Test, pieces
from checker.engines.evaluate.unknowns import every, known
from checker.logic.types import ENNREAL, INTEGRAL, NAT, NNRAT, RAT, REAL, is_signed

ENCLOSED_TERMS = 80  # are added up before the rest is bounded

_OBSTACLE = "a sum has no closed form and no bound that is known"
_NEARLY_ONE = (1 - fmpq(1, 2**30), 1 + fmpq(1, 2**30))


class Series:
    """A sequence on ℕ, as a finite head and a tail that is given by formulas.

    The tail is summed in blocks of one period, so that `block` is a single formula in u.
    """

    def __init__(self, term: Function) -> None:
        self.term = term
        self.tail: Tail = tail_of(term)
        self.variable = self.tail.variable

    @cached_property
    def start(self) -> int:
        return self.tail.start()

    @cached_property
    def block(self) -> Value:
        return sum(self.tail.values)

    def head(self) -> list[Value]:
        return [known(self.term(n)) for n in range(self.start * self.tail.period)]

    def is_summable(self) -> bool:
        """Whether it converges absolutely, as `Summable` asks of reals. Only the tail matters."""
        return every(self._is_summable, self.tail.values)

    def _is_summable(self, g: Value) -> bool:
        if not depends(g, self.variable):
            return not g
        return g.is_zero() or is_integrable_at(g, INFINITE)

    def total(self) -> Value:
        """The sum, once `is_summable` has been shown."""
        return sum(self.head()) + self._rest

    @cached_property
    def _rest(self) -> Value:
        """The sum of the tail: in closed form or, failing that, as a ball."""
        g, start = self.block, self.start
        if not depends(g, self.variable) or g.is_zero():
            return 0
        with suppress(Undecided):
            return closed_total(g, start)
        end = start + ENCLOSED_TERMS
        bound = beyond(g, end)
        return Enclosure(ball_of(bound + sum(g.at(between(u, u)) for u in range(start, end))))

    def up_to(self, count: Value) -> Value:
        """The sum of the first `count` terms, where `count` is symbolic and large."""
        period = self.tail.period
        blocks = floor(count * fmpq(1, period))
        if not blocks >= self.start:
            raise Undecided(_OBSTACLE)
        last = self.tail.values[: int(plain(count - period * blocks))]
        return sum(self.head()) + self._blocks(blocks) + sum(self._at(g, blocks) for g in last)

    def _at(self, g: Value, point: Value) -> Value:
        return g.at(point) if depends(g, self.variable) else g

    def _blocks(self, end: Value) -> Value:
        """The sum of `block` over `start ≤ u < end`."""
        if isinstance(end, Expansion):
            return self._expansion(end)
        with suppress(Undecided):
            total = antidifference(self.block, self.variable)
            return self._at(total, end) - self._at(total, self.start)
        if isinstance(end, Formula) and end.variable.is_far and _is_closed(self.block):
            return end.variable.atom("sum", end, self._blocks)
        if not isinstance(end, RATIONAL) or not self.start <= end == int(end) <= MAX_HEAD:
            raise Undecided(_OBSTACLE)
        return sum(self._at(self.block, u) for u in range(self.start, int(end)))

    def _expansion(self, end: Expansion) -> Value:
        """The expansion of that sum as `end` tends to ∞, by comparison with an integral."""
        g = self.block
        if end.limit()[0] <= 0:
            raise Undecided(_OBSTACLE)
        if self._is_summable(g):
            return power(end, 1 - decay(g)).order() + self._limit
        (scale, c), following = g.expanded(_leading_and_rest)
        if (a := scale.degree) is not None and a > -1:
            # The sum of uᵃ is its integral plus O(uᵃ), and that of O(uᵇ) is O(uᵇ⁺¹), or O(1).
            for b in (a - 1, a - fmpq(1, 2), a - fmpq(1, 8)):
                if b != -1 and (not following or compare(following, T**b) <= 0):
                    error = end.of(power(end, max(b + 1, 0))).order()
                    return c * inverse(a + 1) * power(end, a + 1) + error
        if (
            a is not None
            and a == -1
            and (not following or compare(following, T ** fmpq(-3, 2)) <= 0)
        ):
            return c * log(end) + power(end, fmpq(-1, 2)).order() + _some_number()
        if scale.exponent:
            raise Undecided(_OBSTACLE)
        # The sum is asymptotic to the integral, which raises the first power that is not -1.
        powers, base, total = [*scale.powers, 0], end, c * between(*_NEARLY_ONE, varies=True)
        first = next(k for k, each in enumerate(powers) if each != -1)
        for k, each in enumerate(powers):
            total *= 1 if k < first else power(base, each + (k == first))
            base = log(base)
        return total * inverse(powers[first] + 1)

    @cached_property
    def _limit(self) -> Value:
        """The sum of the blocks, which exists even if nothing is known of it."""
        with suppress(Undecided):
            return self._rest
        return _some_number()


def _some_number() -> Value:
    """A real about which nothing is known: its ball is NaN."""
    return Enclosure(ball_of(0) / 0)


def _leading_and_rest(expansion: Expansion) -> tuple[Term, Value]:
    if not (first := expansion.leading()):
        raise Undecided(_OBSTACLE)
    later = (scale for scale, _ in expansion.terms if compare(scale, first[0]) < 0)
    return first, next(later, expansion.error)


def _is_closed(value: Value) -> bool:
    """Whether a formula has no variable but its own."""
    if not isinstance(value, Formula):
        return False
    arguments = (atom.argument for m in value.terms for atom, _ in m if atom.name != "u")
    is_plain = all(getattr(c, "rank", 0) <= Enclosure.rank for c in value.terms.values())
    return is_plain and all(map(_is_closed, arguments))


def _halves(α: Domain, f: Function, neutral: int) -> Iterator[Function]:
    """Sequences on ℕ that together take each value of f once: one for ℕ, and two for ℤ."""
    if (type_ := number_type(α)) not in INTEGRAL:
        raise not_modelled("series")
    yield lambda n: f(n) if α.admits(n) else neutral
    if is_signed(type_):
        yield lambda n: f(-1 - n) if α.admits(-1 - n) else neutral


def sum_of(α: Domain, values: Domain, f: Function, needs_value: bool = True) -> Value:
    """The unconditional sum, or None if there is none in the type of the values."""
    if not isinstance(values, Numbers):
        raise not_modelled("series")
    type_ = values.type
    if type_ == ENNREAL and not needs_value:
        return True
    halves = [Series(half) for half in _halves(α, f, 0)]
    if not every(Series.is_summable, halves):
        return INFINITY if type_ == ENNREAL else None
    if not needs_value and type_ not in (RAT, NNRAT):
        return True
    total = sum(each.total() for each in halves)
    if type_ in INTEGRAL:
        return floor(total)
    return total if type_ not in (RAT, NNRAT) or is_rational(total) else None


def product_of(α: Domain, values: Domain, f: Function) -> Value:
    """The unconditional product of reals, or None if there is none."""
    if getattr(values, "type", None) != REAL:
        raise not_modelled("infinite products")
    head: Value = 1
    logarithms = []
    for half in _halves(α, f, 1):
        factors = Series(half)
        signs = set(map(sign, factors.tail.values))
        if 0 in signs or not (head := head * prod(factors.head())):
            return 0
        if -1 in signs:
            raise Undecided("an infinite product has endless negative factors")
        logarithms.append(_logarithms(half, factors))
    if every(Series.is_summable, logarithms):
        return head * exp(sum(each.total() for each in logarithms))
    trends = {sign(g) for each in logarithms for g in each.tail.values} - {0}
    if len(trends) != 1:
        raise Undecided("an infinite product has factors on both sides of 1")
    return 0 if trends == {-1} else None


def _logarithms(term: Function, factors: Series) -> Series:
    """The series of the logarithms of the factors after the head, which are all positive."""
    skipped = factors.start * factors.tail.period
    return Series(lambda n: log(term(n + skipped)))


def varying(is_sum: bool, domain: Domain, result: Domain, guard: Test, body: Function) -> Value:
    """A finite sum or product, whose range moves with an outer variable."""
    if isinstance(result, Functions):
        return lambda x: varying(is_sum, domain, result.codomain, guard, lambda i: body(i)(x))
    type_ = NAT if isinstance(domain, Residues) else getattr(domain.whole, "type", None)
    if type_ not in INTEGRAL or not isinstance(result, Numbers) or result.type == ENNREAL:
        raise Undecided(_OBSTACLE)

    def is_member(i: Value) -> bool:
        is_inside = i < domain.bound if isinstance(domain, Residues) else domain.admits(i)
        return bool(is_inside and guard(i))

    parts = []
    for piece in pieces(type_, is_member, running()):
        if isinstance(piece.truth, Undecided):
            raise piece.truth
        if piece.truth:
            parts.append(_over_piece(is_sum, lambda k, at=piece.at: body(at(k)), piece.length))  # type: ignore[misc]
    return sum(parts) if is_sum else prod(parts)


def _over_piece(is_sum: bool, term: Function, count: Value) -> Value:
    if count is INFINITY:
        raise Undecided(_OBSTACLE)
    if isinstance(count, RATIONAL):
        charge(5 * int(count))
        terms = [known(term(k)) for k in range(int(count))]
        return sum(terms) if is_sum else prod(terms)
    series = Series(term)
    if is_sum:
        return series.up_to(count)
    head = series.head()
    if not (all(g > 0 for g in series.tail.values) and count >= len(head)):
        raise Undecided(_OBSTACLE)
    return prod(head) * exp(_logarithms(term, series).up_to(count - len(head)))
