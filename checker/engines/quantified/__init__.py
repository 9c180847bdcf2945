"""Reasons from instances of quantified facts, on a statement's own terms and for any types."""

from checker.engines.quantified.confirmation import confirm
from checker.engines.quantified.oracle import Oracle

__all__ = ["Oracle", "confirm"]
