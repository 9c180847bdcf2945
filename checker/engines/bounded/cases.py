"""The cases into which a problem is split, each of which is one query."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import field, replace
from heapq import heappop, heappush
from itertools import product

from checker.engines.bounded.backend.polynomials import constant
from checker.engines.bounded.unknowns import Pins, UnknownCell
from checker.engines.lowering import Problem
from checker.logic.frozen import frozen
from checker.logic.types import PROP, Fun, TypeVar

MAX_PLACED = 6  # points of one type; the solver places any others
MAX_SETS = 4


@frozen
class SizedCase:
    """A size for each type. `pins` fixes the values of some variables or table entries too."""

    sizes: Mapping[TypeVar, int]
    pins: Pins = field(default_factory=dict)
    # If set, sets of integers are guessed to lie within 0 to this. `unsat` then proves nothing.
    window: int | None = None

    def pinning(self, pins: Pins) -> "SizedCase":
        return replace(self, pins={**self.pins, **pins})


def each_case(problem: Problem, choices: Iterable[Mapping[TypeVar, int]]) -> Iterator[SizedCase]:
    return (case for sizes in choices for case in _up_to_symmetry(problem, sizes))


def _up_to_symmetry(problem: Problem, sizes: Mapping[TypeVar, int]) -> Iterator[SizedCase]:
    """A case for each way in which the variables that are points can coincide.

    A statement cannot tell the points of a type variable apart, so renumbering them turns one
    counterexample into another. It is thus enough to number them as they are met: for `a b : α` on
    three points, `(0, 0)` and `(0, 1)` stand for all nine pairs.
    """
    named = [
        [var for var in problem.variables if var.type == type_][:MAX_PLACED] for type_ in sizes
    ]
    cells = [UnknownCell(var) for group in named for var in group]
    patterns = [
        _restricted_growth(len(group), size)
        for group, size in zip(named, sizes.values(), strict=True)
    ]
    # A variable of an empty type makes the case void. It is still yielded, so that it costs work.
    if not all(patterns):
        yield SizedCase(sizes)
    for choice in product(*patterns):
        yield SizedCase(
            sizes, dict(zip(cells, (index for part in choice for index in part), strict=True))
        )


def venn_diagram(problem: Problem) -> SizedCase | None:
    """A case with one point for each way of lying in or out of the sets among the variables.

    Any other arrangement of those sets is this one with some points given no mass.
    """
    sizes, pins = dict.fromkeys(problem.types, 2), {}
    for type_ in problem.types:
        sets = [var for var in problem.variables if var.type == Fun(type_, PROP)]
        if 2 <= len(sets) <= MAX_SETS:
            sizes[type_] = 2 ** len(sets)
            for point, (bit, var) in product(range(sizes[type_]), enumerate(sets)):
                pins[UnknownCell(var, (constant(point),))] = bool(point >> bit & 1)
    return SizedCase(sizes, pins) if pins else None


def _restricted_growth(length: int, size: int) -> list[tuple[int, ...]]:
    """Sequences over `range(size)` in which each new number is the least one not yet used.

    There is one for each partition of the positions. Those with most distinct values come first.
    """
    patterns: list[tuple[int, ...]] = [()]
    for _ in range(length):
        patterns = [
            (*pattern, index)
            for pattern in patterns
            for index in reversed(range(min(size, max(pattern, default=-1) + 2)))
        ]
    return patterns


def smallest_first(largest: Mapping[TypeVar, int]) -> Iterator[dict[TypeVar, int]]:
    """Choices of sizes within some bounds, by their total. Empty types come late."""
    return _choices(largest, lambda size: size or 2.5)


def telling_first(largest: Mapping[TypeVar, int]) -> Iterator[dict[TypeVar, int]]:
    """Likewise, but starting at two points each, as an example with fewer shows little."""
    return _choices(largest, lambda size: size - 2 if size >= 2 else 3.5 - 2 * size)


def beyond(checked: Mapping[TypeVar, int], largest: int) -> Iterator[dict[TypeVar, int]]:
    """Sizes past those checked, raising one type at a time.

    The other types stay at their largest checked size, as a counterexample mostly survives more
    points.
    """
    for size in range(largest + 1):
        yield from ({**checked, type_: size} for type_ in checked if size > checked[type_])


def _choices(
    largest: Mapping[TypeVar, int], cost: Callable[[int], float]
) -> Iterator[dict[TypeVar, int]]:
    """Sizes in order of total cost. They are made one at a time, as there may be very many."""
    ranked = [sorted(range(most + 1), key=cost) for most in largest.values()]
    heap: list[tuple[float, tuple[int, ...], int]] = [(0, (0,) * len(ranked), 0)]
    while heap:
        total, ranks, last_raised = heappop(heap)
        yield {type_: sizes[r] for type_, sizes, r in zip(largest, ranked, ranks, strict=True)}
        for index in range(last_raised, len(ranks)):
            sizes, rank = ranked[index], ranks[index] + 1
            if rank < len(sizes):
                raised = (*ranks[:index], rank, *ranks[index + 1 :])
                heappush(heap, (total + cost(sizes[rank]) - cost(sizes[rank - 1]), raised, index))
