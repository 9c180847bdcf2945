"""Values that are not known. They can be passed around and stored, and raise when looked into.

So `(x, y).1` has a value whatever `y` is, and `y = y` is true. An evaluation that ends with a value
has never looked into an unknown, and so has that value whatever the unknowns are.
"""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Iterator
from itertools import count
from typing import TYPE_CHECKING, Any, NoReturn

from flint import fmpq

from checker.engines.evaluate.limits import Undecided, charge
from checker.engines.evaluate.numbers import INFINITY, Symbolic, Value

if TYPE_CHECKING:
    from checker.engines.evaluate.domains.domain import Domain

_SCALARS = frozenset({bool, int, str, fmpq})
_serials = count()
# Values share their parts, so a tree that took 60 steps to build may take 2 ^ 60 to walk. Each walk
# pays whenever it has passed this many constructors, and so Python's own `==` is not used on them.
_STRIDE = 32


class NeedsCase(Undecided):
    """Evaluation must look into a hole or, if `other` is given, know whether it equals that."""

    def __init__(self, hole: Hole, other: Value = None) -> None:
        super().__init__("a quantifier over data is not settled by finitely many cases")
        self.hole, self.other = hole, other


def pressing(first: Undecided | None, second: Undecided) -> Undecided:
    """Which of two reasons for being undecided to raise.

    One that a case split can remove is preferred to one that nothing can. Of two holes the older is
    preferred, which keeps the splitting fair. In `xs.length = ys.length ∧ zs ++ xs = [1]`, the
    first part would ask for the tail of xs for ever, while the second is settled once zs is split
    too.
    """
    if first is None or not isinstance(second, NeedsCase):
        return first or second
    is_better = not isinstance(first, NeedsCase) or second.hole.serial < first.hole.serial
    return second if is_better else first


class Unknown(Symbolic):
    """An unknown of any type. As a `Symbolic`, arithmetic never mistakes it for a plain number."""

    __slots__ = ()
    __hash__: Any = None
    rank = math.inf

    def doubt(self) -> Undecided:
        raise NotImplementedError

    def refuse(self, *_: Value) -> NoReturn:
        raise self.doubt().with_traceback(None)

    __bool__ = __getitem__ = __iter__ = __len__ = refuse
    inverse = floor = is_rational = obstacle = refuse

    def signs(self, other: Value) -> tuple[int, int]:
        return (0, 0) if identical(self, other) else self.refuse()

    def plus(self, other: Value) -> Value:
        return self if type(other) is int and not other else Stuck("+", (self, other), self.doubt())

    def times(self, other: Value) -> Value:
        return 0 if type(other) is int and not other else Stuck("*", (self, other), self.doubt())

    def __call__(self, argument: Value) -> Value:
        return Stuck("apply", (self, argument), self.doubt())

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Hole):
            return other == self
        return identical(self, other) or self.refuse()


class Stuck(Unknown):
    """The result of a function whose evaluation stopped. The same call gives the same result.

    So `s.toList = s.toList` is true, in whatever order Lean lists s. Calls that differ may still
    be equal, so `s.toList = t.toList` is undecided and never false.
    """

    __slots__ = ("arguments", "cause", "gap", "head", "least")

    def __init__(
        self, head: object, arguments: tuple[Value, ...], cause: Undecided, least: int | None = None
    ) -> None:
        """A number may be known to be no less than `least`, as `(a :: b :: l).length` is 2."""
        self.head, self.arguments, self.cause, self.least = head, arguments, cause, least
        self.gap = 0  # the value is 0 or at least this: an infinite set has an `ncard` of 0

    def doubt(self) -> Undecided:
        return self.cause

    def plus(self, other: Value) -> Value:
        if self.least is None or type(other) is not int or not other:
            return super().plus(other)
        base, offset = self.arguments if self.head == "+" else (self, 0)
        total, least = offset + other, self.least + other
        return Stuck("+", (base, total), self.cause, least) if total else base

    def signs(self, other: Value) -> tuple[int, int]:
        if self.least is not None and type(other) is int and other <= self.least:
            return int(other < self.least), 1
        return super().signs(other)

    def __eq__(self, other: object) -> bool:
        is_less = self.least is not None and type(other) is int and other < self.least
        is_less |= type(other) is int and 0 < other < self.gap
        return not is_less and super().__eq__(other)


class Hole(Unknown):
    """A variable, or a part of one, that narrowing has not yet had to choose.

    Narrowing gives it a `value` for the length of one case, or a value to differ from. Evaluation
    starts from `resolved` values, so a hole that it meets has no value as yet.
    """

    __slots__ = ("_domain", "excluded", "owner", "results", "serial", "value")

    def __init__(self, owner: int, domain: Callable[[], Domain]) -> None:
        """`owner` numbers the quantifier, an inner one higher. A type may depend on other holes."""
        self.owner, self.serial, self._domain = owner, next(_serials), domain
        self.value: Value = None
        self.excluded: list[Value] = []
        self.results: list[tuple[Value, Hole]] = []  # of a function, at the arguments met so far

    @property
    def domain(self) -> Domain:
        return self._domain()

    def doubt(self) -> Undecided:
        return NeedsCase(self)

    def excludes(self, value: Value) -> bool:
        charge(len(self.excluded))
        return any(identical(resolved(each), value) for each in self.excluded)

    def signs(self, other: Value) -> tuple[int, int]:
        """A natural number that is known to be none of 0, …, k - 1 is at least k."""
        if type(other) is int and self.domain.is_natural:
            least = next(k for k in count() if not self.excludes(k))
            if other <= least:
                return int(other < least), 1
        return super().signs(other)

    def _decided(self, surely: bool, surely_not: bool) -> bool:
        return surely if surely or surely_not else self.refuse()

    def __eq__(self, other: object) -> bool:
        if other is self:
            return True
        if isinstance(other, Hole) and (other.owner, other.serial) > (self.owner, self.serial):
            return other == self
        if self.excludes(other) or (isinstance(other, Hole) and other.excludes(self)):
            return False
        if any(part is self for part in leaves(other)):
            return False  # data is finite, so `l = a :: l` is false
        for part in leaves(other):
            if isinstance(part, Stuck) and isinstance(part.cause, NeedsCase):
                part.refuse()
        raise NeedsCase(self, other if self._may_refer_to(other) else None)

    def __call__(self, argument: Value) -> Value:
        """Apply an unknown function: the result is a new hole for each argument not seen before.

        Two arguments that may turn out equal still get a hole each. That only adds impossible
        cases, such as `f a` true and `f b` false with `a = b`. A proof covers those too, and a
        witness is made into a real table and tested again.
        """
        if not self._may_refer_to(argument):
            return super().__call__(argument)
        charge(len(self.results))
        for seen, result in self.results:
            if identical(resolved(seen), argument):
                return resolved(result)
        self.results.append((argument, Hole(self.owner, lambda: self.domain.codomain)))
        return self.results[-1][1]

    def _may_refer_to(self, value: Value) -> bool:
        """Whether this hole may be bound to the value, or record it as an argument.

        The value may hold only scalars, and other holes of the same or an outer quantifier. In
        `∃ b, a = b`, b may be split on whether it is a. But a may not be split on whether it is b,
        since a has one value throughout the search for b.
        """
        return all(
            type(part) in _SCALARS
            or (isinstance(part, Hole) and part is not self and part.owner <= self.owner)
            for part in leaves(value)
        )


def known(value: Value) -> Value:
    """The value, or `Undecided` for an unknown. Use it before a test such as `is` or `type`."""
    return value.refuse() if isinstance(value, Unknown) else value


def is_infinite(number: Value) -> bool:
    return known(number) is INFINITY


def has_unknown(value: Value) -> bool:
    return any(isinstance(part, Unknown) for part in leaves(value))


def weighed(value: Value) -> Value:
    """Charge for hashing a value, whose tree may be large, and return it."""
    if type(value) is tuple:
        deque(leaves(value), 0)
    return value


def resolved(value: Value) -> Value:
    """The value with each bound hole replaced by what it is bound to."""
    while type(value) is Hole and value.value is not None:
        value = value.value
    return tuple([resolved(part) for part in value]) if type(value) is tuple else value


def identical(left: Value, right: Value) -> bool:
    """Whether two values of one type are plainly the same. False says nothing."""
    pending, steps = [(left, right)], 0
    while pending:
        left, right = pending.pop()
        if left is right:
            continue
        if type(left) in _SCALARS and type(right) in _SCALARS:
            if left != right:
                return False
        elif type(left) is type(right) is tuple and len(left) == len(right):
            if not (steps := (steps + 1) % _STRIDE):
                charge(4 * _STRIDE)
            pending += zip(reversed(left), reversed(right), strict=True)
        elif type(left) is type(right) is Stuck and left.head is right.head:
            charge(5)  # arguments share their parts, and can be exponential as trees
            pending.append((left.arguments, right.arguments))
        else:
            return False
    return True


def equal(left: Value, right: Value) -> bool:
    """Equality of values with no function inside.

    A difference anywhere decides it, even after an unknown: `(x, 1) = (y, 2)` is false.
    """
    if type(left) is not tuple or type(right) is not tuple:
        return bool(left == right)
    doubt, pending, steps = None, [(left, right)], 0
    while pending:
        left, right = pending.pop()
        if left is right:
            continue
        if type(left) is type(right) is tuple:
            if not (steps := (steps + 1) % _STRIDE):
                charge(4 * _STRIDE)
            if len(left) != len(right) or (
                type(left[0]) is type(right[0]) is int and left[0] != right[0]
            ):
                return False
            pending += zip(reversed(left), reversed(right), strict=True)
        else:
            try:
                if left != right:
                    return False
            except Undecided as undecided:
                doubt = pressing(doubt, undecided)
    if doubt:
        raise doubt
    return True


def some(test: Callable[[Value], Value], items: Any, doubt: Undecided | None = None) -> bool:
    """Three-valued `any`: True if an item passes, even if the test is undecided on others.

    Pass `doubt` when the items are only a sample. It is then raised in place of returning False.
    """
    for item in items:
        try:
            if test(item):
                return True
        except Undecided as undecided:
            doubt = pressing(doubt, undecided)
    if doubt:
        raise doubt
    return False


def every(test: Callable[[Value], Value], items: Any) -> bool:
    return not some(lambda item: not test(item), items)


def leaves(value: Value) -> Iterator[Value]:
    pending, steps = [value], 0
    while pending:
        if type(part := pending.pop()) is tuple:
            if not (steps := (steps + 1) % _STRIDE):
                charge(2 * _STRIDE)
            pending += reversed(part)
        else:
            yield part
