"""The bounds within which a problem was checked."""

from collections.abc import Mapping
from typing import Any

from checker.engines.evidence import Coverage
from checker.engines.lowering import Problem
from checker.logic.frozen import frozen
from checker.logic.terms import Var
from checker.logic.types import ENNREAL, INT, TypeVar, signature


@frozen
class CheckedScope:
    sizes: Mapping[TypeVar, int]  # each type has any size up to this, 0 included
    counts: Mapping[Var, int]  # each value of the variable is at most this far from 0

    @property
    def least(self) -> float:
        return min([*self.sizes.values(), *self.counts.values()], default=float("inf"))

    @property
    def coverage(self) -> Coverage | None:
        if self.counts:
            return None
        return Coverage({type_.name: size for type_, size in self.sizes.items()})

    @property
    def details(self) -> dict[str, Any]:
        return {
            "sizes": {type_.name: size for type_, size in self.sizes.items()},
            "counts": {var.name: bound for var, bound in self.counts.items()},
            "exhaustive": not self.sizes and not self.counts,
        }

    def describe(self, problem: Problem) -> str:
        bounds = [f"|{type_.name}| ≤ {size}" for type_, size in self.sizes.items()]
        bounds += [_bounded(var, bound) for var, bound in self.counts.items()]
        text = f"every value with {', '.join(bounds)}" if bounds else "every value, with no bound"
        if problem.discrete_types:
            text += ", on discrete σ-algebras"
        included = ["empty types"] if self.sizes else []
        if any(signature(var.type)[1] == ENNREAL for var in problem.variables):
            included.append("infinite masses")
        if included:
            text += f", including {' and '.join(included)} where the hypotheses allow them"
        return text


def _bounded(var: Var, bound: int) -> str:
    domains, result = signature(var.type)
    subject = f"each value of {var.name}" if domains else var.name
    return f"{subject} from {-bound} to {bound}" if result == INT else f"{subject} ≤ {bound}"
