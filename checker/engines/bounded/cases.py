"""The cases into which a problem is split, each of which is one query."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

from checker.engines.bounded.unknowns import Cell, Pins
from checker.engines.lowering.problem import Problem
from checker.logic.types import TypeVar


@dataclass(frozen=True)
class Case:
    sizes: Mapping[TypeVar, int]
    pins: Pins = field(default_factory=dict)

    def pinning(self, pins: Pins) -> "Case":
        return Case(self.sizes, {**self.pins, **pins})


def up_to_symmetry(problem: Problem, sizes: Mapping[TypeVar, int]) -> Iterator[Case]:
    """A case for each way in which the variables that are points can coincide.

    Nothing tells the points of a type variable apart, so they are numbered as they are met.
    """
    named = [[var for var in problem.variables if var.type == type_] for type_ in sizes]
    cells = [Cell(var) for group in named for var in group]
    patterns = (
        _patterns(len(group), size) for group, size in zip(named, sizes.values(), strict=True)
    )
    for choice in product(*patterns):
        yield Case(
            sizes, dict(zip(cells, (index for part in choice for index in part), strict=True))
        )


def _patterns(length: int, size: int) -> list[tuple[int, ...]]:
    """The sequences below `size` in which each new number is the least unused, most varied first."""
    patterns: list[tuple[int, ...]] = [()]
    for _ in range(length):
        patterns = [
            (*pattern, index)
            for pattern in patterns
            for index in reversed(range(min(size, max(pattern, default=-1) + 2)))
        ]
    return patterns


def smallest_first(types: Sequence[TypeVar], largest: int) -> Iterator[dict[TypeVar, int]]:
    """Choices of sizes, by their total. Beyond three types, the rest share the last one's size."""
    choices = product(range(largest + 1), repeat=min(len(types), 3))
    for sizes in sorted(choices, key=lambda sizes: (sum(sizes), max(sizes, default=0))):
        yield {type_: sizes[min(index, 2)] for index, type_ in enumerate(types)}
