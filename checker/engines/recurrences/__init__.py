"""Solves hypotheses such as `∀ n, f (n + 2) = f (n + 1) + f n`, which no finite table can meet.

`equations` reads them as the cases of a definition, and `solutions` keeps the cases whose recursion
ends. `witnesses` and `closed_forms` choose a solution to judge the statement at. `settling` runs
those, and finds what holds of every solution. See docs/quantifiers.md.
"""

from checker.engines.recurrences.settling import by_recurrence

__all__ = ["by_recurrence"]
