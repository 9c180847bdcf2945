"""What a term is encoded as, and what a type is once sizes are chosen.

A proposition is a `FormulaId`. A number is a `Polynomial`, and so is a point of a finite type, by
its index. A value in ℝ≥0∞ is `ExtendedReal`. A function is a `FunctionTable` or an
`UnknownFunction`.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from math import prod
from typing import Any

from checker.engines.bounded.backend import polynomials as poly
from checker.engines.bounded.backend.arithmetic import Arithmetic
from checker.engines.bounded.backend.formulas import FALSE, TRUE, FormulaId, nodes_of
from checker.engines.bounded.backend.polynomials import ZERO, Polynomial
from checker.engines.smt import ennreal
from checker.engines.smt import signs as sign
from checker.engines.smt.ennreal import ExtendedReal
from checker.logic.frozen import frozen
from checker.logic.types import ENNREAL, PROP, Type

Encoded = Any

MAX_SELECTED = 32  # points of a type, for a case to be made of each
MAX_POINTS = 4096


class Declined(Exception):
    """The problem has no encoding. The message says what it uses."""


INFINITE = ExtendedReal(TRUE, ZERO)


@frozen
class FiniteSort:
    """The whole numbers below `size`."""

    size: Polynomial


@frozen
class FunctionSort:
    domains: tuple["EncodedSort", ...]
    result: "EncodedSort"  # never a function


EncodedSort = Type | FiniteSort | FunctionSort  # the Type is Prop or a number type


@frozen
class FunctionTable:
    """A function on finite sorts, with its values in the order of `arguments`."""

    sort: FunctionSort
    cells: tuple[Encoded, ...]


def count(sort: EncodedSort) -> int | None:
    """How many values a sort has, if that is known and they could be listed."""
    if isinstance(sort, FiniteSort):
        size = poly.value_of(sort.size)
        return None if size is None or size > MAX_POINTS else int(size)
    if isinstance(sort, FunctionSort):
        cells, choices = count_all(sort.domains), count(sort.result)
        if cells is None or (cells and choices is None):
            return None
        total: int = (choices or 0) ** cells
        return total if total <= MAX_POINTS else None
    return 2 if sort == PROP else None


def count_all(sorts: Iterable[EncodedSort]) -> int | None:
    counts = [count(sort) for sort in sorts]
    if None in counts:
        return None
    total = prod(number or 0 for number in counts)
    return total if total <= MAX_POINTS else None


def is_small(sort: EncodedSort) -> bool:
    size = count(sort)
    return size is not None and size <= MAX_SELECTED


def points(sort: EncodedSort) -> list[Encoded]:
    """The values of a sort that has a `count`."""
    if isinstance(sort, FunctionSort):
        cells = product(points(sort.result), repeat=count_all(sort.domains) or 0)
        return [FunctionTable(sort, row) for row in cells]
    if sort == PROP:
        return [FALSE, TRUE]
    return [poly.constant(index) for index in range(count(sort) or 0)]


def arguments(sorts: Iterable[EncodedSort]) -> list[tuple[Encoded, ...]]:
    return list(product(*map(points, sorts)))


def nodes_in(*values: Encoded) -> list[int]:
    """The nodes that some values are made of. There are none in a constant."""
    nodes: list[int] = []
    for value in values:
        if isinstance(value, FunctionTable):
            nodes += nodes_in(*value.cells)
        elif isinstance(value, ExtendedReal):
            nodes += nodes_in(value.is_infinite, value.real)
        elif isinstance(value, tuple):
            nodes += nodes_of(value)
        elif value not in (TRUE, FALSE):
            nodes.append(value >> 1)
    return nodes


def equal(smt: Arithmetic, sort: EncodedSort, left: Encoded, right: Encoded) -> FormulaId:
    if left == right:
        return TRUE
    if isinstance(sort, FunctionSort):
        smt.spend(1)
        pairs = zip(left.cells, right.cells, strict=True)
        return smt.all_of(equal(smt, sort.result, a, b) for a, b in pairs)
    if sort == PROP:
        return smt.iff(left, right)
    if isinstance(left, ExtendedReal):
        return ennreal.equal(smt, left, right)
    return smt.equal(left, right)


def merge(
    smt: Arithmetic, sort: EncodedSort, cases: Sequence[tuple[FormulaId, Encoded]]
) -> Encoded:
    """The value of the one case whose condition holds. With none, it is 0 or false."""
    if len(cases) == 1 and cases[0][0] == TRUE:
        return cases[0][1]
    if sort == PROP:
        return smt.any_of(smt.both(condition, value) for condition, value in cases)
    if sort == ENNREAL:
        return ExtendedReal(
            merge(smt, PROP, [(condition, value.is_infinite) for condition, value in cases]),
            poly.add(*(smt.where(condition, value.real) for condition, value in cases)),
        )
    return poly.add(*(smt.where(condition, value) for condition, value in cases))


def select(
    smt: Arithmetic,
    sort: FunctionSort,
    args: Sequence[Encoded],
    at: Callable[[tuple[Encoded, ...]], Encoded],
) -> Encoded:
    """Apply a function, by a case for each point of each small domain.

    `at` gives its value at a tuple of arguments, in which those of small domains are constants in
    range.
    """
    cases: list[tuple[FormulaId, tuple[Encoded, ...]]] = [(TRUE, ())]
    for domain, argument in zip(sort.domains, args, strict=True):
        options = _options(smt, domain, argument)
        cases = [
            (both, (*point, value))
            for condition, point in cases
            for further, value in options
            if (both := condition if further == TRUE else smt.both(condition, further)) != FALSE
        ]
    return merge(smt, sort.result, [(condition, at(point)) for condition, point in cases])


def is_inhabited(smt: Arithmetic, sort: EncodedSort) -> FormulaId:
    if isinstance(sort, FunctionSort):
        has_arguments = smt.all_of(is_inhabited(smt, domain) for domain in sort.domains)
        return smt.implies(has_arguments, is_inhabited(smt, sort.result))
    return smt.has_sign(sort.size, sign.POSITIVE) if isinstance(sort, FiniteSort) else TRUE


def lifted(sort: EncodedSort, value: Polynomial) -> Encoded:
    """A finite number as a value of its sort."""
    return ExtendedReal(FALSE, value) if sort == ENNREAL else value


def _options(smt: Arithmetic, sort: EncodedSort, value: Encoded) -> list[tuple[FormulaId, Encoded]]:
    if isinstance(sort, FiniteSort) and (index := poly.value_of(value)) is not None:
        size = poly.value_of(sort.size)
        return [(TRUE, value)] if size is None or index < size else []
    if not is_small(sort) or not nodes_in(value):
        return [(TRUE, value)]
    return [(equal(smt, sort, value, point), point) for point in points(sort)]
