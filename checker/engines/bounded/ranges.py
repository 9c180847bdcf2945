"""Reads from a condition a finite list that includes every value which meets it."""

from collections.abc import Callable, Mapping
from math import inf

from checker.engines.bounded.backend import polynomials as poly
from checker.engines.bounded.values import Encoded, EncodedSort, FiniteSort, count, points
from checker.logic.build import operands
from checker.logic.frozen import frozen
from checker.logic.terms import FALSE, TRUE, Apply, Bind, Binding, Op, Prim, Term, Var
from checker.logic.types import INTEGRAL, NAT, Type

EncodedEnv = Mapping[Var, Encoded]  # the values of bound variables


@frozen
class _Interval:
    low: float = -inf
    high: float = inf


_Range = _Interval | list[Encoded]


class RangeFinder:
    def __init__(
        self,
        value: Callable[[Term, EncodedEnv], Encoded],
        sort: Callable[[Type, EncodedEnv], EncodedSort],
        limit: int,
        window: int | None,
    ) -> None:
        self._value, self._sort, self._limit, self._window = value, sort, limit, window
        self.open_ends: list[Encoded] = []  # bounds that would help if they were constant

    def candidates(
        self, var: Var, prop: Term, holds: bool, env: EncodedEnv
    ) -> list[Encoded] | None:
        """A list that includes every value of `var` at which `prop` has the given truth value.

        For `i < 3 ∧ p i` to be true, it is 0, 1 and 2. A quantifier or a sum need look at no
        others. The list may have repeats, and numbers beyond the size of a finite sort, which the
        caller must allow for. It is None if no short list is known.
        """
        sort = self._sort(var.type, env)
        size = count(sort)
        if size is not None and size <= self._limit:
            return points(sort)
        env = {bound: value for bound, value in env.items() if bound != var}
        found = self._range(var, prop, holds, env)
        if isinstance(sort, FiniteSort):
            found = _meet(found, _Interval(0, self._end(sort.size) - 1))
        elif sort == NAT:
            found = _meet(found, _Interval(0))
        if isinstance(found, list) and sort == NAT:
            # `_meet` keeps a list whole, and `↑i = -1 ∨ ↑i = 2` has listed -1.
            found = [value for value in found if (poly.value_of(value) or 0) >= 0]
        return self._listed(found)

    def _listed(self, found: _Range) -> list[Encoded] | None:
        if isinstance(found, list):
            return list(dict.fromkeys(found))
        if inf in (-found.low, found.high) or found.high - found.low >= self._limit:
            return None
        return [poly.constant(k) for k in range(int(found.low), int(found.high) + 1)]

    def _range(self, var: Var, prop: Term, holds: bool, env: EncodedEnv) -> _Range:
        match prop:
            case Prim(Op.NOT, (inner,)):
                return self._range(var, inner, not holds, env)
            case Prim(Op.AND | Op.OR | Op.IMPLIES as op, (left, right)):
                first = self._range(var, left, holds != (op is Op.IMPLIES), env)
                second = self._range(var, right, holds, env)
                return (_meet if holds == (op is Op.AND) else self._join)(first, second)
            case Prim(Op.EQ, (left, right)) if holds:
                for one, other in ((left, right), (right, left)):
                    if one == var and _is_closed(other, env):
                        return [self._value(other, env)]
                return _meet(
                    self._ordered(var, left, right, False, env),
                    self._ordered(var, right, left, False, env),
                )
            case Prim(Op.LT | Op.LE as op, (left, right)):
                low, high = (left, right) if holds else (right, left)
                return self._ordered(var, low, high, holds == (op is Op.LT), env)
            case Apply(Var(level=0), member) if self._window and holds and member == var:
                return _Interval(0, self._window) if var.type in INTEGRAL else _Interval()
            case Bind(kind) if kind is (Binding.EXISTS if holds else Binding.FORALL):
                return self._projected(var, prop, holds, env)
        return [] if prop == (FALSE if holds else TRUE) else _Interval()

    def _projected(self, var: Var, binder: Bind, holds: bool, env: EncodedEnv) -> _Range:
        """The range under an inner quantifier: the union over the inner variable's values."""
        inner = binder.var
        if inner == var:
            return _Interval()
        env = {bound: value for bound, value in env.items() if bound != inner}
        found = self._range(var, binder.body, holds, env)
        if isinstance(found, list) or found.high < inf or not _is_closed(inner.type, env):
            return found
        values = self.candidates(inner, binder.body, holds, env)
        if values is None:
            return found
        union: _Range = []
        for value in values:
            union = self._join(union, self._range(var, binder.body, holds, {**env, inner: value}))
        return union

    def _ordered(
        self, var: Var, low: Term, high: Term, is_strict: bool, env: EncodedEnv
    ) -> _Interval:
        """What `low ≤ high`, or `low < high`, says of a whole number."""
        if low.type not in INTEGRAL:
            return _Interval()
        summands = operands(Op.ADD, low) if low.type == NAT else [low]
        if any(_is_just(var, part) for part in summands) and _is_closed(high, env):
            return _Interval(high=self._end(self._value(high, env)) - is_strict)
        if _is_just(var, high) and _is_closed(low, env):
            return _Interval(low=-self._end(poly.scale(self._value(low, env), -1)) + is_strict)
        return _Interval()

    def _end(self, bound: Encoded) -> float:
        known = poly.value_of(bound)
        if known is None:
            self.open_ends.append(bound)
        return inf if known is None or not -(2**53) < known < 2**53 else int(known)

    def _join(self, left: _Range, right: _Range) -> _Range:
        these, those = self._listed(left), self._listed(right)
        if these is not None and those is not None:
            return these + those
        if isinstance(left, _Interval) and isinstance(right, _Interval):
            return _Interval(min(left.low, right.low), max(left.high, right.high))
        return _Interval()


def _meet(left: _Range, right: _Range) -> _Range:
    """A range that includes the intersection. A list is not filtered by the other range."""
    if isinstance(left, _Interval) and isinstance(right, _Interval):
        return _Interval(max(left.low, right.low), min(left.high, right.high))
    return min((found for found in (left, right) if isinstance(found, list)), key=len)


def _is_just(var: Var, term: Term) -> bool:
    return term == var or (isinstance(term, Prim) and term.op is Op.CAST and term.args[0] == var)


def _is_closed(node: Term | Type, env: EncodedEnv) -> bool:
    return all(not isinstance(var, Var) or not var.level or var in env for var in node.free)
