"""Formulas of arithmetic, and z3 to decide them. Nothing here knows about Lean."""
