"""Unfolds a statement to the small language that the solvers read, or declines to.

It is partial evaluation. Definitions are inlined, and each variable is split into leaves: variables
of a ground type, or functions between such. `p : ℝ × ℝ` becomes `p.1` and `p.2`. See
docs/lowering.md.

    statements, problem     the entry point, and its result
    unfolding, values       the partial evaluator, and what it computes with
    shapes, leaves          how a type is split; values from leaves, and back
    primitives, operations, number_systems, folding    operations at every shape
    inductives, patterns, membership                   data
    recursion, termination, lifting                    recursive definitions; conditional laws
    readings                a solver's model, as values of the statement's variables
    generalising, angles    a more general statement, for the prover
    keeping                 a partial lowering, for search
"""

from checker.engines.lowering.generalising import generalised
from checker.engines.lowering.problem import OwnName, Premise, Problem, Recursive, Unspecified
from checker.engines.lowering.shapes import is_finite
from checker.engines.lowering.statements import coarsenings, lower
from checker.engines.lowering.unfolding import Extension

__all__ = [
    "Extension",
    "OwnName",
    "Premise",
    "Problem",
    "Recursive",
    "Unspecified",
    "coarsenings",
    "generalised",
    "is_finite",
    "lower",
]
