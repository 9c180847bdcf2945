"""The bounded engine: one encoding for z3, used to cover small sizes and to hunt for instances."""

from checker.engines.bounded.bounded_check import cover
from checker.engines.bounded.model_search import hunt

__all__ = ["cover", "hunt"]
