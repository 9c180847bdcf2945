"""Unfolds a statement to the small first-order language that every engine reads."""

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
    "is_finite",
    "lower",
]
