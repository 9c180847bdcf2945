"""What a term is encoded as, and what a type is once sizes are chosen.

A proposition is a `Formula`. A number is a `Polynomial`, and so is a point of a finite type, by
its index. A value in ℝ≥0∞ is `ExtendedReal`. A function is a `Table` or an `Unknown`.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any

from checker.engines.smt import ennreal
from checker.engines.smt import polynomials as poly
from checker.engines.smt import signs as sign
from checker.engines.smt.arithmetic import Arithmetic
from checker.engines.smt.ennreal import ExtendedReal
from checker.engines.smt.formulas import FALSE, TRUE, Formula, nodes_of
from checker.engines.smt.polynomials import ZERO, Polynomial
from checker.logic.types import ENNREAL, PROP, Type

Value = Any

MAX_SELECTED = 32  # points of a type, for a case to be made of each
MAX_POINTS = 4096


class Declined(Exception):
    """The problem has no encoding. The message says what it uses."""


INFINITE = ExtendedReal(TRUE, ZERO)


@dataclass(frozen=True)
class Finite:
    """The whole numbers below `size`."""

    size: Polynomial


@dataclass(frozen=True)
class Arrow:
    domains: tuple["Sort", ...]
    result: "Sort"  # not an Arrow


Sort = Type | Finite | Arrow  # the Type is Prop or a number type


@dataclass(frozen=True)
class Table:
    """A function on finite sorts, with its values in the order of `arguments`."""

    sort: Arrow
    cells: tuple[Value, ...]


def count(sort: Sort) -> int | None:
    """How many values a sort has, if that is known and they could be listed."""
    if isinstance(sort, Finite):
        size = poly.value_of(sort.size)
        return None if size is None or size > MAX_POINTS else int(size)
    if isinstance(sort, Arrow):
        cells, choices = count_all(sort.domains), count(sort.result)
        if cells is None or (cells and choices is None):
            return None
        total: int = (choices or 0) ** cells
        return total if total <= MAX_POINTS else None
    return 2 if sort == PROP else None


def count_all(sorts: Iterable[Sort]) -> int | None:
    counts = [count(sort) for sort in sorts]
    if None in counts:
        return None
    total = prod(number or 0 for number in counts)
    return total if total <= MAX_POINTS else None


def is_small(sort: Sort) -> bool:
    size = count(sort)
    return size is not None and size <= MAX_SELECTED


def points(sort: Sort) -> list[Value]:
    """The values of a sort that has a `count`."""
    if isinstance(sort, Arrow):
        cells = product(points(sort.result), repeat=count_all(sort.domains) or 0)
        return [Table(sort, row) for row in cells]
    if sort == PROP:
        return [FALSE, TRUE]
    return [poly.constant(index) for index in range(count(sort) or 0)]


def arguments(sorts: Iterable[Sort]) -> list[tuple[Value, ...]]:
    return list(product(*map(points, sorts)))


def nodes_in(*values: Value) -> list[int]:
    """The nodes that some values are made of. There are none in a constant."""
    nodes: list[int] = []
    for value in values:
        if isinstance(value, Table):
            nodes += nodes_in(*value.cells)
        elif isinstance(value, ExtendedReal):
            nodes += nodes_in(value.is_infinite, value.real)
        elif isinstance(value, tuple):
            nodes += nodes_of(value)
        elif value not in (TRUE, FALSE):
            nodes.append(value >> 1)
    return nodes


def equal(smt: Arithmetic, sort: Sort, left: Value, right: Value) -> Formula:
    if left == right:
        return TRUE
    if isinstance(sort, Arrow):
        smt.spend(1)
        pairs = zip(left.cells, right.cells, strict=True)
        return smt.all_of(equal(smt, sort.result, a, b) for a, b in pairs)
    if sort == PROP:
        return smt.iff(left, right)
    if isinstance(left, ExtendedReal):
        return ennreal.equal(smt, left, right)
    return smt.equal(left, right)


def merge(smt: Arithmetic, sort: Sort, cases: Sequence[tuple[Formula, Value]]) -> Value:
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
    smt: Arithmetic, sort: Arrow, args: Sequence[Value], at: Callable[[tuple[Value, ...]], Value]
) -> Value:
    """Apply a function through `at`, which sees a constant in range for each small domain."""
    cases: list[tuple[Formula, tuple[Value, ...]]] = [(TRUE, ())]
    for domain, argument in zip(sort.domains, args, strict=True):
        options = _options(smt, domain, argument)
        cases = [
            (both, (*point, value))
            for condition, point in cases
            for further, value in options
            if (both := condition if further == TRUE else smt.both(condition, further)) != FALSE
        ]
    return merge(smt, sort.result, [(condition, at(point)) for condition, point in cases])


def is_inhabited(smt: Arithmetic, sort: Sort) -> Formula:
    if isinstance(sort, Arrow):
        has_arguments = smt.all_of(is_inhabited(smt, domain) for domain in sort.domains)
        return smt.implies(has_arguments, is_inhabited(smt, sort.result))
    return smt.has_sign(sort.size, sign.POSITIVE) if isinstance(sort, Finite) else TRUE


def lifted(sort: Sort, value: Polynomial) -> Value:
    """A finite number as a value of its sort."""
    return ExtendedReal(FALSE, value) if sort == ENNREAL else value


def _options(smt: Arithmetic, sort: Sort, value: Value) -> list[tuple[Formula, Value]]:
    if isinstance(sort, Finite) and (index := poly.value_of(value)) is not None:
        size = poly.value_of(sort.size)
        return [(TRUE, value)] if size is None or index < size else []
    if not is_small(sort) or not nodes_in(value):
        return [(TRUE, value)]
    return [(equal(smt, sort, value, point), point) for point in points(sort)]
