"""Solves hypotheses such as `∀ n, f (n + 2) = f (n + 1) + f n`, which no table can meet."""

from checker.engines.recurrences.settling import by_recurrence

__all__ = ["by_recurrence"]
