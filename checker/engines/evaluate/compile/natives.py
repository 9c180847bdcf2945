"""Faster code for a few library constants, as Lean's `implemented_by` gives.

Each takes the constant's arguments, types first, and gives None to leave the call to the
definition. A test holds each against its definition.
"""

from collections.abc import Callable
from itertools import product

from checker.engines.evaluate import trigonometry
from checker.engines.evaluate.compile import counting
from checker.engines.evaluate.domains.domain import Domain, count
from checker.engines.evaluate.domains.functions import functions
from checker.engines.evaluate.domains.inductives import linked
from checker.engines.evaluate.domains.products import pairs
from checker.engines.evaluate.domains.scalars import TRUTHS
from checker.engines.evaluate.domains.sets import (
    MAX_KEPT,
    FiniteSet,
    Finsets,
    listed_members,
    subsets,
)
from checker.engines.evaluate.gamma import erf, gamma
from checker.engines.evaluate.limits import charge
from checker.engines.evaluate.number_theory import ARITHMETIC_NATIVES
from checker.engines.evaluate.numbers import Value, elementary
from checker.engines.evaluate.unknowns import Stuck, Unknown
from checker.library.mathlib.finsets import Finset


def _items(cell: Value) -> list[Value] | None:
    """The members of a list, unless it ends in an unknown."""
    found: list[Value] = []
    while not isinstance(cell, Unknown):
        if not cell[0]:
            charge(len(found))
            return found
        _, item, cell = cell
        found.append(item)
    return None


def _length(element: Domain, cells: Value) -> Value:
    """A list that ends in an unknown is at least as long as what is known of it."""
    known, rest = 0, cells
    while not isinstance(rest, Unknown) and rest[0]:
        known, rest = known + 1, rest[2]
    charge(known)
    if isinstance(rest, Unknown):
        return Stuck(_length, (rest,), rest.doubt(), least=0) + known
    return known


def _append(element: Domain, left: Value, right: Value) -> Value:
    return None if (found := _items(left)) is None else linked(found, right)


def _concatenation(left: Value, right: Value) -> Value:
    if type(left) is not str or type(right) is not str:
        return None
    charge((len(left) + len(right)) // 8)
    return left + right


def _product(first: Domain, second: Domain, left: Value, right: Value) -> Value:
    rows, columns = (listed_members(side, MAX_KEPT) for side in (left, right))
    if rows is None or columns is None or count(rows) * count(columns) > 10 * MAX_KEPT:
        return None
    return FiniteSet(pairs(first, second), list(product(rows, columns)))


def _powerset(element: Domain, whole: Value) -> Value:
    found = listed_members(whole, 12)
    if found is None or count(found) > 12:
        return None
    finsets = Finsets(Finset.definition, functions(element, TRUTHS))  # type: ignore[arg-type]
    return FiniteSet(finsets, list(subsets(element, found)))


NATIVES: dict[str, Callable[..., Value]] = {
    "List.length": _length,
    "List.append": _append,
    "String.append": _concatenation,
    "Finset.product": _product,
    "Finset.powerset": _powerset,
    "Set.image": counting.image,
    "Set.ncard": counting.ncard,
    "Finset.card": counting.card,
    "Fintype.card": counting.card,
    "InfSet.sInf": counting.infimum,
    "Real.sin": elementary("sin", trigonometry.sin),
    "Real.cos": elementary("cos", trigonometry.cos),
    "Real.arctan": elementary("arctan", trigonometry.arctan),
    "Real.arcsin": elementary("arcsin", trigonometry.arcsin),
    "Real.erf✝": elementary("erf", erf),
    "Real.Gamma": elementary("Gamma", gamma),
    **ARITHMETIC_NATIVES,
}
