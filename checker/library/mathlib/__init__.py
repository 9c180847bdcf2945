"""One module for each area of Mathlib. Importing them fills the tables."""

from checker.library.mathlib import (  # noqa: F401
    algebra,
    basics,
    classes,
    convexity,
    counting,
    data,
    dictionaries,
    finsets,
    functions,
    kernels,
    measures,
    number_theory,
    numbers,
    order,
    pmf,
    probability,
    sets,
    trigonometry,
    tuples,
)
