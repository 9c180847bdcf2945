"""The bounded engine: one encoding for z3, used to cover small sizes and to hunt for instances."""

from checker.engines.bounded.cover import cover
from checker.engines.bounded.hunt import hunt

__all__ = ["cover", "hunt"]
