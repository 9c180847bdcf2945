"""Unfolds a statement to the small first-order language that every engine reads."""

from checker.engines.lowering.problem import Premise, Problem, Recursive, Unspecified
from checker.engines.lowering.statements import coarsenings, lower

__all__ = ["Premise", "Problem", "Recursive", "Unspecified", "coarsenings", "lower"]
