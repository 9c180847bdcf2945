"""Conditional laws, such as a posterior.

A row is the law given one observation. Where the observation has mass 0, Mathlib says only that the
row is some probability vector, so a verdict must hold for every such vector. The row is then an
`AffineUnknown`. If that leaves a statement undecided, `trial.judge` tries a few concrete rows, the
`POLICIES`, to tell the user that the statement depends on the choice.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from flint import fmpq

from checker.engines.evaluate.domains.functions import Functions, KeyedTable
from checker.engines.evaluate.limits import Undecided, running
from checker.engines.evaluate.numbers import Symbolic, Value, inverse, sign
from checker.engines.evaluate.unknowns import is_infinite
from checker.engines.evaluate.values import Function, Key, flattened
from checker.engines.lowering import Unspecified

if TYPE_CHECKING:
    from checker.engines.evaluate.machine import Machine


# A choice of the row at a mass of 0, from the observation's number and the number of points.
Policy = Callable[[int, int], list[Value]]


def _point_mass(index: int, size: int) -> list[Value]:
    return [int(point == index % size) for point in range(size)]


POLICIES: tuple[Policy, ...] = (
    lambda observed, size: _point_mass(0, size),
    lambda observed, size: _point_mass(-1, size),
    lambda observed, size: [fmpq(1, size)] * size,
    _point_mass,
)


def normalised(joint: list[Value], observed: int) -> list[Value]:
    """One row of a conditional law: the joint weights at an observation, divided by their sum."""
    meter, size, mass = running(), len(joint), sum(joint)
    if size <= 1:
        return [1] * size
    if not is_infinite(mass) and mass:
        scale = inverse(mass)
        return [weight * scale for weight in joint]
    if meter.policy:
        chosen: list[Value] = meter.policy(observed, size)
        return chosen
    meter.met_open_row = True
    name = object()
    return [AffineUnknown(0, {name: _point_mass(index, size)}) for index in range(size)]


def conditional_law(domain: Functions, joint: Value) -> Value:
    """From joint weights `X → Ω → ℝ≥0∞`, a law on Ω for each x."""
    (observations, outcomes), _ = flattened(domain)

    def row(observed: Value) -> KeyedTable:
        points = list(outcomes.values())
        weights = [joint(observed)(point) for point in running().paying(points, 5)]
        number = 0
        if running().policy and observations.size() is not None:
            number = [*map(observations.key, observations.values())].index(
                observations.key(observed)
            )
        entries = zip(map(outcomes.key, points), normalised(weights, number), strict=True)
        return KeyedTable(outcomes, dict(entries))

    return row


class Law(Function):
    """A conditional law in a lowered problem, as a table that is filled one row at a time."""

    def __init__(self, definition: Unspecified, machine: Machine) -> None:
        super().__init__()
        self.definition, self.machine = definition, machine

    def __missing__(self, key: Key) -> Value:
        given = key[: len(self.definition.parameters)]
        self.update(self._row(given))
        return self[key] if key in self else super().__missing__(key)

    def search(self, key: Key) -> Value:
        row = self._row(key[: len(self.definition.parameters)])
        for known, weight in row:
            if known == key:
                return weight
        return super().__missing__(key)

    def _row(self, given: Key) -> list[tuple[Key, Value]]:
        law, machine = self.definition, self.machine
        points = machine.keys_at(law.point, law.parameters, given)
        variables = (*law.parameters, *law.point)
        joint = [machine.apply(law.joint, variables, given + point) for point in points]
        row = normalised(joint, given[-1] if type(given[-1]) is int else 0)
        return [(given + point, weight) for point, weight in zip(points, row, strict=True)]


class AffineUnknown(Symbolic):
    """`constant + ∑ weights · p`, with one unknown probability vector p for each entry of `rows`.

    Each p ranges over a simplex, so `weights · p` lies between the least weight and the greatest.
    That decides `p₀ ≤ 1`. When all weights are equal the unknown drops out, which gives
    `p₀ + p₁ = 1`.
    """

    __slots__ = ("constant", "rows")
    rank = 2

    def __init__(self, constant: Value, rows: dict[object, list[Value]]) -> None:
        self.constant, self.rows = constant, rows

    def plus(self, other: Value) -> Value:
        if not isinstance(other, AffineUnknown):
            return AffineUnknown(self.constant + other, self.rows)
        constant, rows = self.constant + other.constant, dict(self.rows)
        for name, weights in other.rows.items():
            if name in rows:
                weights = [a + b for a, b in zip(rows.pop(name), weights, strict=True)]
            if all(weight == weights[0] for weight in weights):
                constant += weights[0]
            else:
                rows[name] = weights
        return AffineUnknown(constant, rows) if rows else constant

    def times(self, other: Value) -> Value:
        if isinstance(other, AffineUnknown):
            raise Undecided(self.obstacle())
        if not other:
            return 0
        rows = {name: [weight * other for weight in row] for name, row in self.rows.items()}
        return AffineUnknown(self.constant * other, rows)

    def signs(self, other: Value) -> tuple[int, int]:
        difference = self - other
        if not isinstance(difference, AffineUnknown):
            return sign(difference), sign(difference)
        rows = difference.rows.values()
        low, high = (sign(difference.constant + sum(map(end, rows))) for end in (min, max))
        return low, high

    def obstacle(self) -> str:
        return "a value depends on a posterior or a density at a point of mass zero"
