"""Syntax trees to typed terms, by the rules of Lean's own elaborator.

Start at `elaborator.py`, which dispatches on each kind of syntax, and `values.py`. `theorems.py`
and `constants.py` are the entry points, for a statement and for a definition.

Throughout, `e` is the `Elaborator` of the declaration being read, and `at` an offset into its file.
An "alias" is a `def` or `abbrev` of a type, and a declaration "takes" a section variable if Lean
makes that one of its parameters.
"""
