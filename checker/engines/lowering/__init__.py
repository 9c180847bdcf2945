"""Unfolds a statement to the small first-order language that every engine reads."""

from checker.engines.lowering.problem import Premise, Problem, Recursive, Unspecified
from checker.engines.lowering.shapes import is_finite
from checker.engines.lowering.statements import coarsenings, lower

__all__ = ["Premise", "Problem", "Recursive", "Unspecified", "coarsenings", "is_finite", "lower"]
