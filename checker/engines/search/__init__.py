"""Looks for a counterexample by evaluating instances. It uses no solver."""

from checker.engines.search.definitions import with_definitions
from checker.engines.search.driver import search, shrunk

__all__ = ["search", "shrunk", "with_definitions"]
