"""Looks for a counterexample by evaluating instances. It uses no solver."""

from checker.engines.search.campaign import search

__all__ = ["search"]
