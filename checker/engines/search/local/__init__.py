"""Search with formulas for functions and sets, by mending one false constraint at a time."""

from checker.engines.search.local.best_first import LocalSearch

__all__ = ["LocalSearch"]
