"""Equivalent statements, and special cases, for polynomials, matrices and Euclidean points."""

from checker.engines.reduction.defined import is_on_infinite_type, without_defined
from checker.engines.reduction.lengths import area, without_roots
from checker.engines.reduction.polynomials import (
    evaluation,
    identity,
    of_coefficients,
    with_coefficients,
)
from checker.engines.reduction.reduction import Reduction
from checker.engines.reduction.rewriting import rewritten
from checker.logic.statement import Statement
from checker.logic.terms import Var
from checker.logic.types import signature, type_name

TYPES = ("Polynomial", "MvPolynomial", "Matrix", "EuclideanSpace")
LEAST_DEGREE, MOST_DEGREE = 3, 6  # of a special case


def in_numbers(statement: Statement) -> Reduction:
    """An equivalent statement, with polynomials and points replaced by numbers where possible."""
    reduction = without_defined(rewritten(Reduction.of(statement), identity), _is_wanted)
    return rewritten(with_coefficients(reduction), evaluation, of_coefficients, without_roots, area)


def at_low_degree(reduction: Reduction) -> Reduction | None:
    """The special case in which each remaining polynomial has a low degree; None if there is none.

    The degree grows with the number of hypotheses, as each may fix one coefficient.
    """
    degree = min(max(len(reduction.statement.hypotheses), LEAST_DEGREE), MOST_DEGREE)
    special = with_coefficients(reduction, degree)
    return None if special is reduction else rewritten(special, evaluation, of_coefficients)


def _is_wanted(var: Var) -> bool:
    return is_on_infinite_type(var.type) or type_name(signature(var.type)[1]) in TYPES
