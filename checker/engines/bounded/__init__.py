"""The bounded engine: one encoding for z3, used for the bounded check and for model search."""

from checker.engines.bounded.bounded_check import check_within_bounds
from checker.engines.bounded.model_search import search_models

__all__ = ["check_within_bounds", "search_models"]
