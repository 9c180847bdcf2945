"""Unfolds a statement to the small language that the solvers read, or declines to."""

from checker.engines.lowering.generalising import generalised
from checker.engines.lowering.problem import OwnName, Premise, Problem, Recursive, Unspecified
from checker.engines.lowering.shapes import is_finite
from checker.engines.lowering.statements import coarsenings, lower
from checker.engines.lowering.unfolding import Extension

__all__ = [
    "Extension",
    "OwnName",
    "Premise",
    "Problem",
    "Recursive",
    "Unspecified",
    "coarsenings",
    "generalised",
    "is_finite",
    "lower",
]
