"""Lists the values that pass a test by branch and bound, in a type too large to enumerate.

A box stands for many values at once: an integer in it is an `Interval`, and any other open part is
a hole. The test is run on the box. If it is false there, it is false at every value in the box,
which is dropped. Otherwise one part is split, into cases that cover it and do not overlap.

Infinite boxes go first, the farthest from 0 first. Once they have all been dropped, the set is
known to be finite. That bounds `{p : ℕ × ℕ | p.1 * p.2 = 100}`, though no bound is written in it.
If the test stays undecided however far out a box is, the search gives up after a few steps.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from math import inf

from checker.engines.evaluate.domains.domain import Construction, Domain, is_small
from checker.engines.evaluate.domains.scalars import Numbers, Points
from checker.engines.evaluate.intervals import Interval
from checker.engines.evaluate.limits import Undecided, running
from checker.engines.evaluate.narrowing import Narrowing
from checker.engines.evaluate.numbers import INFINITY, Value, plain
from checker.engines.evaluate.sweep import Piece, Test, Truth, attempt, pieces
from checker.engines.evaluate.unknowns import every, pressing
from checker.logic.types import INT, INTEGRAL, NAT, Type, is_signed

MAX_PARTS = 2000  # of a box
MAX_BRANCHES = 8  # subtrees that are open at once
MAX_DEPTH = 40  # constructors on one path
_CUTS = (0, 1, 4, 16, 64, 256, 1024, 4096, 2**16, 2**24, 2**48, 2**96)  # where a ray is cut
_NARROW = 12  # an interval this short is split into its points
_WIDE = 64  # the last open part is swept if it is longer
_LISTED = 64  # values of a type that has no constructions
_MAX_UNDECIDED = 4  # undecided pieces, after which a sweep is given up
_PER_VALUE = 30  # about the least work that testing one value takes
_WASTE = 30_000  # work that failed listings may always use; see `listing`
_NEAR = (3, 20, 200)  # how far out to look in a set that could not be bounded


class Endless(Undecided):
    def __init__(self) -> None:
        super().__init__("a set has infinitely many members")


class Unbounded(Undecided):
    def __init__(self) -> None:
        super().__init__("no bound on the members of a set was found")


class OutOfWork(Undecided):
    def __init__(self) -> None:
        super().__init__("listing the members of a set takes too many steps")


@dataclass(frozen=True, slots=True)
class _Known:
    value: Value


@dataclass(frozen=True, slots=True)
class _Integers:
    """An interval that includes its ends. None is no bound. `is_swept` prevents a second sweep."""

    low: int | None
    high: int | None
    is_swept: bool = False

    @property
    def length(self) -> float:
        return inf if self.low is None or self.high is None else self.high - self.low + 1


@dataclass(frozen=True, slots=True)
class _Open:
    """Any value of a type, at `depth` constructors below the root."""

    domain: Domain
    depth: int


# A box is its parts in prefix order: each `Construction` is followed by its fields.
_Part = _Known | _Integers | _Open | Construction
_Box = tuple[_Part, ...]


@contextmanager
def listing(domain: Domain, test: Test, work: float = inf) -> Iterator["Listing"]:
    """A `Listing` that may use `work`, or half of what is left if that is less.

    A random search meets the same set at each instance, and would fail to list it each time. So the
    work of failed listings is added up, and once it passes a fifth of all work, further ones are
    refused.
    """
    meter = running()
    start, wasted = meter.spent, meter.memo.get(Listing, 0)
    if wasted > _WASTE + start // 5:
        raise Unbounded
    try:
        yield Listing(domain, test, min(work, meter.left // 2))
    except Undecided as undecided:
        meter.ran_short |= isinstance(undecided, OutOfWork) and work == inf
        if not isinstance(undecided, Endless):
            meter.memo[Listing] = meter.memo.get(Listing, 0) + meter.spent - start
        raise


def fails_far_out(type_: Type, test: Test) -> bool:
    """Whether the test is false at all integers beyond ±2⁹⁶, so that only finitely many pass."""
    rays = [Interval(_CUTS[-1], None), Interval(None, -_CUTS[-1])]
    with running().nested():
        return all(attempt(test, ray) is False for ray in rays[: 1 + is_signed(type_)])


def all_members(domain: Domain, test: Test) -> list[Value] | None:
    """The values that pass, or None if they are infinitely many or one is undecided.

    It also gives None where enumerating the type would be quicker.
    """
    work = _PER_VALUE * (domain.size() or 0) if is_small(domain) else inf
    with suppress(Undecided), listing(domain, test, work) as found:
        return list(found.members())
    return None


class Listing:
    """Each method raises `Undecided` where it has no answer, and `Endless` for an infinite set."""

    def __init__(self, domain: Domain, test: Test, work: float) -> None:
        self.domain, self.test, self.meter = domain, test, running()
        self._end, self._hole = self.meter.spent + work, Narrowing(0).hole

    def bounded(self) -> list[tuple[_Box, bool]]:
        """Finite boxes that hold every member, each with whether all its values are members."""
        found, pending = [], [(_expanded(self.domain, 0), False)]
        while pending:
            box, is_sure = pending.pop()
            if not any(map(_is_infinite, box)):
                found.append((box, is_sure))
            elif (truth := is_sure or self._truth(box)) is not False:
                if _is_sure(box, truth):
                    raise Endless
                pending += self._split(box, False)
        return found[::-1]

    def members(self) -> Iterator[Value]:
        """Every member, once. It stops at the first value that is undecided."""
        yield from self._within(self.bounded(), fail_fast=True)

    def some_members(self) -> Iterator[Value]:
        """Every member of a set that can be bounded, once.

        Of any other set it yields the members near 0, some perhaps twice, and raises `Unbounded`.
        """
        try:
            boxes = self.bounded()
        except Unbounded:
            whole = _expanded(self.domain, 0)
            if not any(isinstance(part, _Open) and _is_infinite(part) for part in whole):
                for reach in _NEAR:
                    with suppress(Unbounded):
                        yield from self._within([(tuple(_near(p, reach) for p in whole), False)])
            raise
        yield from self._within(boxes)

    def _within(
        self, boxes: Sequence[tuple[_Box, bool]], fail_fast: bool = False
    ) -> Iterator[Value]:
        """The members in finite boxes. A box's flag says that all its values are members."""
        pending, doubt = list(boxes), None
        while pending:
            box, is_sure = pending.pop()
            if (truth := is_sure or self._truth(box)) is False:
                continue
            if any(isinstance(part, _Integers | _Open) for part in box):
                pending += reversed(self._split(box, _is_sure(box, truth)))
            elif truth is True:
                yield self._built(box)[0]
            elif fail_fast:
                raise truth
            else:
                doubt = pressing(doubt, truth)
        if doubt:
            raise doubt

    def _truth(self, box: _Box) -> Truth:
        with self.meter.nested():
            return attempt(self._holds, box)

    def _holds(self, box: _Box) -> bool:
        value, invariants = self._built(box)
        return every(lambda test: test(), [*invariants, lambda: self.test(value)])

    def _built(self, box: _Box) -> tuple[Value, list[Callable[[], Value]]]:
        """The value that a box stands for, and the tests of its constructors' invariants."""
        self.meter.spend(4 + len(box))
        stack: list[Value] = []
        invariants: list[Callable[[], Value]] = []
        for part in reversed(box):
            if type(part) is _Known:
                stack.append(part.value)
            elif type(part) is _Integers:
                stack.append(Interval(part.low, part.high))
            elif type(part) is _Open:
                stack.append(self._hole(partial(getattr, part, "domain")))
            elif isinstance(part, Construction):
                stack.append(part.make([stack.pop() for _ in part.fields]))
                if part.holds:
                    invariants.append(partial(part.holds, stack[-1]))
        return stack[0], invariants

    def _split(self, box: _Box, is_sure: bool) -> list[tuple[_Box, bool]]:
        """Split one part into cases, with the farthest from 0 last.

        It takes the infinite part that has been split least or, failing that, the smallest finite
        one.
        """
        if self.meter.spent > self._end:
            raise OutOfWork
        self.meter.spend(10 + len(box))
        places = [at for at, part in enumerate(box) if isinstance(part, _Integers | _Open)]
        if len(places) == 1 and not is_sure and _may_sweep(box[places[0]]):
            return self._swept(box, places[0])
        rays = [at for at in places if _distance(box[at]) < len(_CUTS) - 1]
        finite = [at for at in places if not _is_infinite(box[at])]
        branches = sum(isinstance(box[at], _Open) for at in rays)
        if not (rays or finite) or len(box) > MAX_PARTS or branches > MAX_BRANCHES:
            raise Unbounded
        at = min(rays or finite, key=lambda each: (_distance if rays else _size)(box[each]))
        return [((*box[:at], *case, *box[at + 1 :]), is_sure) for case in _cases(box[at])]

    def _swept(self, box: _Box, at: int) -> list[tuple[_Box, bool]]:
        """Split the only open part by a sweep.

        That solves `x ^ 2 - 5 * x + 6 = 0` exactly, where interval arithmetic is too coarse.
        """
        part = box[at]

        def filled(other: _Part) -> _Box:
            return *box[:at], other, *box[at + 1 :]

        def is_member(x: Value) -> bool:
            if isinstance(part, _Integers):
                is_below = part.low is not None and x < part.low
                if is_below or (part.high is not None and x > part.high):
                    return False
            return self._holds(filled(_Known(x)))

        found = []
        if isinstance(part, _Integers):
            type_ = NAT if part.low is not None and part.low >= 0 else INT
        else:
            type_ = part.domain.type  # type: ignore[union-attr]
        with self.meter.nested() as classes:
            swept: list[Piece] = []
            for piece in pieces(type_, is_member, self.meter):
                swept += [] if piece.truth is False else [piece]
                doubts = [each for each in swept if each.truth is not True]
                if isinstance(part, _Integers) and len(doubts) > _MAX_UNDECIDED:
                    return [(filled(replace(part, is_swept=True)), False)]
            if isinstance(part, _Integers) and any(each.length is INFINITY for each in doubts):
                by_classes = pieces(type_, is_member, self.meter, classes)
                if any(each.truth is True and each.length is INFINITY for each in by_classes):
                    raise Endless
        for piece in swept:
            if isinstance(part, _Integers):
                if (common := _overlap(part, _as_integers(piece))).length > 0:
                    found.append((filled(_single(common)), piece.truth is True))
            elif piece.truth is not True:
                raise Unbounded
            elif piece.length is INFINITY or piece.length:
                raise Endless
            else:
                found.append((filled(_Known(piece.start)), True))
        return found


def _expanded(domain: Domain, depth: int) -> _Box:
    """The box of a whole type. A type with one constructor is opened into its fields at once."""
    if isinstance(domain, Numbers) and domain.type in INTEGRAL:
        return (_Integers(0 if domain.is_natural else None, None),)
    if isinstance(domain, Points) and domain.size():
        return (_single(_Integers(0, domain.size() - 1)),)
    ways = domain.constructions()
    if ways is not None and len(ways) == 1 and depth < MAX_DEPTH:
        return _constructed(ways[0], depth)
    return (_Open(domain, depth),)


def _constructed(way: Construction, depth: int) -> _Box:
    running().spend(5 + len(way.fields))
    return way, *(part for field in way.fields for part in _expanded(field, depth + 1))


def _is_sure(box: _Box, truth: Truth) -> bool:
    """Whether every value in the box is a member.

    A box with a hole never counts: the hole's type may be empty, or have an invariant.
    """
    return truth is True and not any(isinstance(part, _Open) for part in box)


def _is_infinite(part: _Part) -> bool:
    if isinstance(part, _Open):
        return part.domain.size() is None
    return isinstance(part, _Integers) and part.length == inf


def _size(part: _Part) -> float:
    if isinstance(part, _Open):
        return part.domain.size() or 0
    return part.length if isinstance(part, _Integers) else 1


def _distance(part: _Part) -> float:
    """How far an infinite part has been split, as an index into `_CUTS`; ∞ if it cannot be."""
    if isinstance(part, _Open) and _is_infinite(part) and part.domain.constructions() is not None:
        return part.depth * (len(_CUTS) - 1) / MAX_DEPTH
    if isinstance(part, _Integers) and _is_infinite(part):
        start = part.low if part.high is None else -part.high
        return -1 if start is None else sum(step <= start for step in _CUTS) - 1
    return inf


def _cases(part: _Part) -> list[_Box]:
    if isinstance(part, _Open):
        if (ways := part.domain.constructions()) is not None:
            return [_constructed(way, part.depth) for way in ways]
        if not is_small(part.domain, _LISTED):
            raise Unbounded
        return [(_Known(value),) for value in part.domain.values()]
    if not isinstance(part, _Integers):
        raise Unbounded
    low, high = part.low, part.high
    if low is None:
        cut = 0 if high is None else -next(step for step in _CUTS if -step < high) + 1
        halves = [replace(part, low=cut), replace(part, high=cut - 1)]
    elif high is not None and part.length <= _NARROW:
        return [(_Known(value),) for value in range(low, high + 1)]
    else:
        cut = next(s for s in _CUTS if s > low) if high is None else (low + high + 1) // 2
        halves = [replace(part, high=cut - 1), replace(part, low=cut)]
    return [(_single(half),) for half in halves]


def _single(part: _Integers) -> _Part:
    return _Known(part.low) if part.length == 1 else part


def _may_sweep(part: _Part) -> bool:
    if isinstance(part, _Open):
        return isinstance(part.domain, Numbers)
    return isinstance(part, _Integers) and part.length > _WIDE and not part.is_swept


def _as_integers(piece: Piece) -> _Integers:
    first = plain(piece.start)
    last = None if piece.length is INFINITY else piece.at(plain(piece.length) - 1)
    return _Integers(first, last) if piece.direction > 0 else _Integers(last, first)


def _overlap(one: _Integers, other: _Integers) -> _Integers:
    lows = [each.low for each in (one, other) if each.low is not None]
    highs = [each.high for each in (one, other) if each.high is not None]
    return _Integers(max(lows, default=None), min(highs, default=None), is_swept=True)


def _near(part: _Part, reach: int) -> _Part:
    if isinstance(part, _Integers) and _is_infinite(part):
        return _overlap(part, _Integers(-reach, reach))
    return part
