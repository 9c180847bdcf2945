"""Syntax trees to typed terms, by the rules of Lean's own elaborator."""
