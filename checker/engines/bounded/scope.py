"""The bounds within which a problem was covered."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from checker.engines.lowering.problem import Problem
from checker.logic.terms import Var
from checker.logic.types import ENNREAL, INT, Fun, TypeVar, signature


@dataclass(frozen=True)
class Scope:
    sizes: Mapping[TypeVar, int]  # each type has any size up to this, 0 included
    counts: Mapping[Var, int]  # each value of the variable is at most this far from 0

    @property
    def least(self) -> float:
        return min([*self.sizes.values(), *self.counts.values()], default=float("inf"))

    @property
    def details(self) -> dict[str, Any]:
        return {
            "sizes": {type_.name: size for type_, size in self.sizes.items()},
            "counts": {var.name: bound for var, bound in self.counts.items()},
            "exhaustive": not self.sizes and not self.counts,
        }

    def describe(self, problem: Problem) -> str:
        bounds = [f"|{type_.name}| ≤ {size}" for type_, size in self.sizes.items()]
        for var, bound in self.counts.items():
            name = f"{var.name} _" if isinstance(var.type, Fun) else var.name
            bounds.append(
                f"|{name}| ≤ {bound}" if signature(var.type)[1] == INT else f"{name} ≤ {bound}"
            )
        included = ["empty types"] if self.sizes else []
        if any(signature(var.type)[1] == ENNREAL for var in problem.variables):
            included.append("infinite masses")
        text = f"every value with {', '.join(bounds)}" if bounds else "every value, with no bound"
        if included:
            text += f", including {' and '.join(included)} where the hypotheses allow them"
        return text
