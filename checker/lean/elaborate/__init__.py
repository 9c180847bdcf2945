"""Syntax trees to typed terms, by the rules of Lean's own elaborator.

Throughout, `e` is the `Elaborator` of the declaration being read, and `at` an offset into its file.
"""
