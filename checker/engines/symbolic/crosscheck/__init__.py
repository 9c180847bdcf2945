"""Checks the normal forms of a finished proof against the exact evaluator."""
