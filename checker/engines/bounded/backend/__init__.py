"""Formulas of arithmetic, and their text for z3. Nothing here knows about Lean."""
