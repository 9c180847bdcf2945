"""Faster code for the size, the image and the infimum of a set.

Their definitions go through the whole set anew for each member. Each function here gives
None to leave a call to the definition.
"""

from contextlib import suppress

from checker.engines.evaluate.boxes import Endless, listing
from checker.engines.evaluate.domains.domain import MAX_POINTS, Domain, count, distinct, is_small
from checker.engines.evaluate.domains.scalars import Numbers
from checker.engines.evaluate.domains.sets import MAX_KEPT, FiniteSet, listed_members
from checker.engines.evaluate.limits import Undecided, running
from checker.engines.evaluate.numbers import INFINITY, Value, plain
from checker.engines.evaluate.sweep import pieces
from checker.engines.evaluate.unknowns import Stuck, Unknown
from checker.logic.types import NAT

SHORT = 8  # the image of a set with no more members is left as a predicate


def ncard(element: Domain, members: Value) -> Value:
    """`Set.ncard`, which is 0 for an infinite set.

    If k members are found but the set cannot be bounded, its `ncard` is 0 or at least k. The result
    is then an unknown with that `gap`, which is enough to refute `ncard s = 1`.
    """
    if isinstance(members, Unknown) or is_small(element):
        return None
    try:
        limit = None if isinstance(element, Numbers) else MAX_POINTS
        if (listed := listed_members(members, limit)) is not None:
            return count(listed)
    except Undecided:
        return None
    found: list[Value] = []
    try:
        with listing(element, lambda x: bool(members(x))) as search:
            found.extend(search.some_members())
    except Endless:
        return 0
    except Undecided as undecided:
        if len(found) > 1:
            size = Stuck(ncard, (element, members), undecided)
            size.gap = len(distinct(element, found))
            return size
        return None
    return len(found)


def card(element: Domain, members: Value = None) -> Value:
    """The size of a `Finset`, or of the whole type if `members` is None.

    Both are finite, so k members that are found give a lower bound of k.
    """
    if members is None and not element.has_invariant:
        return None
    size = ncard(element, _everything if members is None else members)
    if isinstance(size, Stuck):
        size.least = size.gap
    return size


def _everything(value: Value) -> bool:
    return True


def image(source: Domain, target: Domain, function: Value, members: Value) -> Value:
    """The image as a list. As a predicate, each test of membership would walk the whole set."""
    with suppress(Undecided, TypeError):
        found = listed_members(members, MAX_KEPT)
        if found is not None and SHORT < count(found) <= MAX_KEPT:
            values = map(function, running().paying(found, 4))
            return FiniteSet(target, list({target.key(each): each for each in values}.values()))
    return None


def infimum(element: Domain, members: Value) -> Value:
    """In ℕ the infimum of a set is its first member, so the rest need not be decided."""
    if not (isinstance(element, Numbers) and element.type == NAT) or isinstance(members, Unknown):
        return None
    meter = running()
    with suppress(Undecided), meter.nested() as reach:
        for piece in pieces(NAT, lambda x: bool(members(x)), meter):
            if piece.truth is True:
                return piece.start
            if piece.truth is not False:
                length = reach if piece.length is INFINITY else plain(piece.length)
                for point in meter.paying(map(piece.at, range(length)), 5):
                    if members(point):
                        return point
                if piece.length is INFINITY:
                    break
    return None
