"""Affine spans and convex hulls of finitely many points, in exact coordinates."""

from collections.abc import Callable

from checker.engines.evaluate.algebra.rings import Ring, Rows
from checker.engines.evaluate.domains.domain import Domain, is_small
from checker.engines.evaluate.domains.functions import Functions
from checker.engines.evaluate.domains.products import Pairs
from checker.engines.evaluate.domains.scalars import numbers
from checker.engines.evaluate.domains.sets import members
from checker.engines.evaluate.domains.subsets import Subset
from checker.engines.evaluate.limits import charge
from checker.engines.evaluate.numbers import Value, inverse
from checker.logic.types import RAT, REAL

Chart = Callable[[Value], list[Value]]  # gives the coordinates of a point


def chart(space: Domain, scalars: Domain) -> Chart | None:
    """Coordinates on a space that is a finite power of the scalars, ℚ or ℝ. None on any other."""
    if space is scalars:
        return (lambda x: [x]) if scalars in (numbers(RAT), numbers(REAL)) else None
    if isinstance(space, Subset) and space.definition.name in ("EuclideanSpace", "Complex"):
        return chart(space.carrier, scalars)
    if isinstance(space, Pairs):
        left, right = (chart(side, scalars) for side in space.sides)
        return (lambda pair: left(pair[0]) + right(pair[1])) if left and right else None
    if isinstance(space, Functions) and is_small(space.argument):
        each, indices = chart(space.codomain, scalars), list(space.argument.values())
        return (lambda point: [x for i in indices for x in each(point(i))]) if each else None
    return None


def _dimension(scalars: Domain, points: Rows) -> int:
    differences = [[x - y for x, y in zip(point, points[0], strict=True)] for point in points[1:]]
    return Ring(scalars).eliminate(differences)[0]


def dimension(space: Domain, scalars: Domain, points: Value) -> int | None:
    coordinates = chart(space, scalars)
    return coordinates and _dimension(scalars, list(map(coordinates, members(space, points))))


def in_span(space: Domain, scalars: Domain, points: Value, point: Value) -> bool | None:
    if not (coordinates := chart(space, scalars)):
        return None
    given = list(map(coordinates, members(space, points)))
    more = [*given, coordinates(point)]
    return bool(given) and _dimension(scalars, more) == _dimension(scalars, given)


def in_hull(space: Domain, scalars: Domain, points: Value, point: Value) -> bool | None:
    """Whether the point is a combination of the others, with nonnegative weights that sum to 1."""
    if not (coordinates := chart(space, scalars)):
        return None
    columns = [[1, *coordinates(each)] for each in (*members(space, points), point)]
    return _is_feasible([list(row) for row in zip(*columns, strict=True)])


def _is_feasible(rows: Rows) -> bool:
    """Whether `A x = b` has a solution with `x ≥ 0`. Each row is one of A, followed by its b.

    This is phase one of the simplex method. Each equation gets a slack variable, and their sum is
    minimised: there is a solution just when it reaches 0. Bland's rule prevents cycling.
    """
    count = len(rows[0]) - 1
    rows = [row if row[-1] >= 0 else [-x for x in row] for row in rows]
    basis, slack = [count + at for at in range(len(rows))], list(map(sum, zip(*rows, strict=True)))
    while (column := next((j for j in range(count) if slack[j] > 0), None)) is not None:
        charge(4 * len(rows) * count)
        _, _, at = min(
            (row[-1] * inverse(row[column]), basis[at], at)
            for at, row in enumerate(rows)
            if row[column] > 0
        )
        pivot = [x * inverse(rows[at][column]) for x in rows[at]]
        *rows, slack = (
            [x - row[column] * y for x, y in zip(row, pivot, strict=True)] for row in (*rows, slack)
        )
        rows[at], basis[at] = pivot, column
    return not slack[-1]
