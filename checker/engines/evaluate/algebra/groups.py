"""Orbits, generated subgroups and the like, and representatives of cosets."""

from collections.abc import Hashable

from checker.engines.evaluate.domains.closed import Closed
from checker.engines.evaluate.domains.domain import MAX_POINTS, Domain, is_small
from checker.engines.evaluate.domains.sets import FiniteSet
from checker.engines.evaluate.limits import Undecided, charge, running
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.unknowns import NeedsCase, known

_MAX_ORBIT = 32  # in a type that may be infinite


def _until_repeat(
    domain: Domain, step: Value, start: Value
) -> tuple[list[Hashable], Hashable] | None:
    """The keys of `start`, `step start`, … and the first to recur; or None, past the limit."""
    seen: dict[Hashable, None] = {}
    try:
        key = domain.key(known(start))
        for _ in range(_MAX_ORBIT if domain.size() is None else MAX_POINTS):
            if key in seen:
                return list(seen), key
            charge(2)
            seen[key] = None
            key = domain.key(known(step(domain.from_key(key))))
    except NeedsCase:
        raise
    except (TypeError, Undecided):  # a value has no key
        pass
    return None


def orbit(domain: Domain, step: Value, start: Value) -> Value:
    found = _until_repeat(domain, step, start)
    return found and FiniteSet(domain, list(map(domain.from_key, found[0])))


def minimal_period(domain: Domain, step: Value, start: Value) -> int | None:
    """0 if the point is not periodic, as in Mathlib."""
    if not (found := _until_repeat(domain, step, start)):
        return None
    keys, repeated = found
    return len(keys) if repeated == keys[0] else 0


def least_containing(element: Domain, lattice: Domain, members: Value) -> Value:
    return lattice.generated(known(members)) if isinstance(lattice, Closed) else None


def chosen_member(domain: Domain, predicate: Value) -> Value:
    """The first member of a set, in the order in which its type is enumerated."""
    if not is_small(domain):
        return None
    return next(filter(predicate, running().paying(domain.values(), 2)), None)
