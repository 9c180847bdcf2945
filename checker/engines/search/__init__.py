"""Settles statements by evaluating instances. It uses no solver."""

from checker.engines.search.cases import by_cases, clash
from checker.engines.search.exhaustion import exhaust
from checker.engines.search.sampling import sample, undecided

__all__ = ["by_cases", "clash", "exhaust", "sample", "undecided"]
