"""Lists the values that pass a test, in a type that is infinite or too large to go through.

A box is a value with open parts: an integer is an `Interval`, and any other part is a hole. The
test is run on the box. If it is false there, it is false at every value in the box, which is
dropped. Otherwise one part is split, into cases that cover it and do not overlap.

Boxes with endlessly many values go first, the farthest out first. When they are all dropped the set
is finite, and `{p : ℕ × ℕ | p.1 * p.2 = 100}` has then been bounded with no bound written in it. If
the test stays undecided however far out a box is, that shows after a few steps.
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
_STEPS = (0, 1, 4, 16, 64, 256, 1024, 4096, 2**16, 2**24, 2**48, 2**96)  # where a ray is cut
_NARROW = 12  # an interval this short is split into its points
_WIDE = 64  # the last open part is swept if it is longer
_LISTED = 64  # values of a type that has no constructions
_DOUBTS = 4  # undecided pieces, after which a sweep is given up
_PER_VALUE = 30  # about the least work of testing one
_WASTE = 30_000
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
    low: int | None
    high: int | None
    is_swept: bool = False

    @property
    def length(self) -> float:
        return inf if self.low is None or self.high is None else self.high - self.low + 1


@dataclass(frozen=True, slots=True)
class _Open:
    domain: Domain
    depth: int


# A box is its parts in prefix order: each `Construction` is followed by its fields.
_Part = _Known | _Integers | _Open | Construction
_Box = tuple[_Part, ...]


@contextmanager
def listing(domain: Domain, test: Test, work: float = inf) -> Iterator["Listing"]:
    """One may take half of the work that is left. A search meets the same set at each instance, so
    those that come to nothing may have only a share of all its work."""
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
    """Whether it is plain that only finitely many integers pass."""
    rays = [Interval(_STEPS[-1], None), Interval(None, -_STEPS[-1])]
    with running().nested():
        return all(attempt(test, ray) is False for ray in rays[: 1 + is_signed(type_)])


def all_members(domain: Domain, test: Test) -> list[Value] | None:
    """None unless they are finitely many, and each value in question is decided. Boxes are given
    up where it would be quicker to go through the type."""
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
            if not any(map(_is_endless, box)):
                found.append((box, is_sure))
            elif (truth := is_sure or self._truth(box)) is not False:
                if _is_sure(box, truth):
                    raise Endless
                pending += self._split(box, False)
        return found[::-1]

    def members(self) -> Iterator[Value]:
        """Each once."""
        yield from self._within(self.bounded(), is_hasty=True)

    def some_members(self) -> Iterator[Value]:
        """All of them or, before it raises `Unbounded`, those near 0. Some may come twice."""
        try:
            boxes = self.bounded()
        except Unbounded:
            whole = _expanded(self.domain, 0)
            if not any(isinstance(part, _Open) and _is_endless(part) for part in whole):
                for reach in _NEAR:
                    with suppress(Unbounded):
                        yield from self._within([(tuple(_near(p, reach) for p in whole), False)])
            raise
        yield from self._within(boxes)

    def _within(
        self, boxes: Sequence[tuple[_Box, bool]], is_hasty: bool = False
    ) -> Iterator[Value]:
        pending, doubt = list(boxes), None
        while pending:
            box, is_sure = pending.pop()
            if (truth := is_sure or self._truth(box)) is False:
                continue
            if any(isinstance(part, _Integers | _Open) for part in box):
                pending += reversed(self._split(box, _is_sure(box, truth)))
            elif truth is True:
                yield self._built(box)[0]
            elif is_hasty:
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
        """The cases of one part, the farthest last."""
        if self.meter.spent > self._end:
            raise OutOfWork
        self.meter.spend(10 + len(box))
        places = [at for at, part in enumerate(box) if isinstance(part, _Integers | _Open)]
        if len(places) == 1 and not is_sure and _may_sweep(box[places[0]]):
            return self._swept(box, places[0])
        rays = [at for at in places if _reach(box[at]) < len(_STEPS) - 1]
        finite = [at for at in places if not _is_endless(box[at])]
        branches = sum(isinstance(box[at], _Open) for at in rays)
        if not (rays or finite) or len(box) > MAX_PARTS or branches > MAX_BRANCHES:
            raise Unbounded
        at = min(rays or finite, key=lambda each: (_reach if rays else _size)(box[each]))
        return [((*box[:at], *case, *box[at + 1 :]), is_sure) for case in _cases(box[at])]

    def _swept(self, box: _Box, at: int) -> list[tuple[_Box, bool]]:
        """A sweep is exact where bounds are not, as for `x ^ 2 - 5 * x + 6 = 0`."""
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
                if isinstance(part, _Integers) and len(doubts) > _DOUBTS:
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
    """The box of a whole type, with every part laid out that has only one form."""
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
    """Whether every value in it is a member. A hole may yet turn out to break an invariant."""
    return truth is True and not any(isinstance(part, _Open) for part in box)


def _is_endless(part: _Part) -> bool:
    if isinstance(part, _Open):
        return part.domain.size() is None
    return isinstance(part, _Integers) and part.length == inf


def _size(part: _Part) -> float:
    if isinstance(part, _Open):
        return part.domain.size() or 0
    return part.length if isinstance(part, _Integers) else 1


def _reach(part: _Part) -> float:
    """How far out an endless part has been pushed, on the scale of `_STEPS`."""
    if isinstance(part, _Open) and _is_endless(part) and part.domain.constructions() is not None:
        return part.depth * (len(_STEPS) - 1) / MAX_DEPTH
    if isinstance(part, _Integers) and _is_endless(part):
        start = part.low if part.high is None else -part.high
        return -1 if start is None else sum(step <= start for step in _STEPS) - 1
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
        cut = 0 if high is None else -next(step for step in _STEPS if -step < high) + 1
        halves = [replace(part, low=cut), replace(part, high=cut - 1)]
    elif high is not None and part.length <= _NARROW:
        return [(_Known(value),) for value in range(low, high + 1)]
    else:
        cut = next(s for s in _STEPS if s > low) if high is None else (low + high + 1) // 2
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
    if isinstance(part, _Integers) and _is_endless(part):
        return _overlap(part, _Integers(-reach, reach))
    return part
