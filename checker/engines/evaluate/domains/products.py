"""`α × β`. A value is a Python tuple."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product

from checker.engines.evaluate.domains.domain import (
    HUGE,
    Construction,
    Domain,
    Operation,
    admit,
    strictly,
)
from checker.engines.evaluate.domains.source import RandomSource
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.unknowns import Hole, every, identical
from checker.logic.errors import Unhandled
from checker.logic.terms import Op, Prim, Term
from checker.logic.types import Prod, Type


class Pairs(Domain):
    def __init__(self, left: Domain, right: Domain) -> None:
        self.sides = left, right
        self.is_plain = left.is_plain and right.is_plain
        self.has_invariant = left.has_invariant or right.has_invariant
        self.is_coarse = left.is_coarse or right.is_coarse

    def size(self) -> int | None:
        left, right = (side.size() for side in self.sides)
        return None if left is None or right is None else min(left * right, HUGE)

    def values(self) -> Iterable[Value]:
        admit(self.size())
        return product(*(side.values() for side in self.sides)) if self.size() else ()

    def cases(self, owner: int) -> Sequence[Value]:
        return [(Hole(owner, lambda: self.sides[0]), Hole(owner, lambda: self.sides[1]))]

    def constructions(self) -> Sequence[Construction]:
        return [Construction(self.sides, tuple)]

    def draw(self, source: RandomSource, size: int) -> Value:
        return tuple([source.draw(side, size) for side in self.sides])

    def parts(self, value: Value) -> Iterable[tuple[Domain, Value]]:
        return zip(self.sides, value, strict=True)

    def shrink(self, value: Value) -> Iterator[Value]:
        yield from ((left, value[1]) for left in self.sides[0].shrink(value[0]))
        yield from ((value[0], right) for right in self.sides[1].shrink(value[1]))

    def _contains(self, value: Value) -> bool:
        return every(lambda at: self.sides[at].contains(value[at]), (0, 1))

    def term(self, value: Value, type_: Type) -> Term:
        if not isinstance(type_, Prod):
            raise Unhandled(type_)
        left, right = self.sides
        return Prim(
            Op.PAIR, (left.term(value[0], type_.left), right.term(value[1], type_.right)), type_
        )

    def equal(self, left: Value, right: Value) -> bool:
        if self.is_plain:
            return super().equal(left, right)
        return identical(left, right) or every(
            lambda at: self.sides[at].equal(left[at], right[at]), (0, 1)
        )

    def key(self, value: Value) -> Hashable:
        return self.sides[0].key(value[0]), self.sides[1].key(value[1])

    def from_key(self, key: Value) -> Value:
        return self.sides[0].from_key(key[0]), self.sides[1].from_key(key[1])

    def same_atom(self, left: Value, right: Value) -> bool:
        return every(lambda at: self.sides[at].same_atom(left[at], right[at]), (0, 1))

    def operation(self, op: Op) -> Operation:
        if op is Op.LT:
            return strictly(self.operation(Op.LE))
        first, second = each = [side.operation(op) for side in self.sides]
        if op is Op.LE:
            return lambda a, b: every(lambda at: each[at](a[at], b[at]), (0, 1))
        if op is Op.POW:
            return lambda pair, n: (first(pair[0], n), second(pair[1], n))
        if op is Op.SMUL:
            return lambda n, pair: (first(n, pair[0]), second(n, pair[1]))
        return lambda *pairs: (first(*[p[0] for p in pairs]), second(*[p[1] for p in pairs]))

    def numeral(self, number: Value) -> Value:
        return tuple([side.numeral(number) for side in self.sides])


pairs = lru_cache(4096)(Pairs)
