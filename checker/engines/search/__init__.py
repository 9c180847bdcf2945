"""Looks for a counterexample by evaluating instances. It uses no solver."""

from checker.engines.search.campaign import search, shrunk
from checker.engines.search.definitions import with_definitions

__all__ = ["search", "shrunk", "with_definitions"]
