"""One module for each area of Mathlib. Importing them fills the tables."""

from checker.library.mathlib import (
    classes,
    finsets,
    functions,
    kernels,
    measures,
    numbers,
    pmf,
    sets,
)

__all__ = ["classes", "finsets", "functions", "kernels", "measures", "numbers", "pmf", "sets"]
