"""Instances of a `∀` over numbers, which rule out most candidate formulas at little cost."""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random

from flint import fmpq

from checker.engines.evaluate.domains.sample_values import within
from checker.engines.evaluate.domains.scalars import Numbers
from checker.engines.evaluate.machine import Machine
from checker.engines.evaluate.numbers import Value
from checker.engines.reduction.splitting import head_of
from checker.logic.binding import opened, substitute
from checker.logic.build import conjunction, prim
from checker.logic.terms import Bind, Binding, Op, Prim, Term, Var

MAX_PROBES = 20  # at small numbers, and as many again near the given ones
_SMALL = (1, 2, 0, 3, -1, 5, fmpq(1, 2), 4, -3, 8, 13)


class Probes:
    """`∀ variables, guard → claim`. It has no variables if the proposition is no such `∀`."""

    def __init__(self, prop: Term, machine: Machine) -> None:
        self.machine, self.variables, guards = machine, list[Var](), []
        while True:
            match head_of(prop):
                case Bind(Binding.FORALL, var) as binder if self._is_number(var):
                    var, prop, _ = opened(binder)
                    self.variables.append(var)
                case Prim(Op.IMPLIES, (guard, prop)):
                    guards.append(guard)
                case _:
                    break
        self.guard, self.claim = conjunction(guards), prop
        self._instances: dict[tuple[Value, ...], Term] = {}
        self._small: list[tuple[Value, ...]] | None = None

    def _is_number(self, var: Var) -> bool:
        return not var.type.free and isinstance(self.machine.domain(var.type).whole, Numbers)

    def instances(self, near: Sequence[Value] = ()) -> Iterator[Term]:
        """Each is an implication."""
        if self._small is None:
            self._small = self._points(_SMALL, ())
        beside = [x + step for x in near for step in (0, -1, 1, -2)]
        for point in (*self._small, *(self._points([*beside, 1, 2], beside) if near else ())):
            if point not in self._instances:
                self.machine.meter.spend(4 * (self.guard.size + self.claim.size))
                values = {
                    var: self.machine.domain(var.type).term(x, var.type)
                    for var, x in zip(self.variables, point, strict=True)
                }
                claim = prim(Op.IMPLIES, self.guard, self.claim)
                self._instances[point] = substitute(claim, values)
            yield self._instances[point]

    def _points(self, pool: Sequence[Value], wanted: Sequence[Value]) -> list[tuple[Value, ...]]:
        axes = []
        for var in self.variables:
            domain = self.machine.domain(var.type)
            values = within(domain.whole.type, pool)  # type: ignore[attr-defined]
            axes.append(list(filter(domain.admits, dict.fromkeys(values))))
        if not all(axes):
            return []
        random = Random(0)
        first = product(*(axis[: max(1, 6 // len(axes))] for axis in axes)) if axes else [()]
        drawn = [tuple(map(random.choice, axes)) for _ in range(3 * MAX_PROBES)]
        points = (p for p in dict.fromkeys([*first, *drawn]) if not wanted or set(p) & set(wanted))
        return list(points)[:MAX_PROBES]
