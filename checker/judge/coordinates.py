"""Checks a statement about polynomials, matrices or Euclidean points as one about numbers."""

from collections.abc import Callable

from checker.engines.evidence import Outcome
from checker.judge.reduced import restored
from checker.judge.verdict import Judgement, Verdict, decide
from checker.logic.statement import Statement, mentioned

_SUBJECTS = frozenset({"Polynomial", "MvPolynomial", "Matrix", "EuclideanSpace", "convexHull"})


def has_coordinates(statement: Statement) -> bool:
    return any(each.name.partition(".")[0] in _SUBJECTS for each in mentioned(*statement.roots))


def in_coordinates(statement: Statement, check: Callable[[Statement], Judgement]) -> Judgement:
    """Check the equivalent statement about numbers. If that stays open, try low degrees.

    Polynomials of low degree are a special case, so they can refute or test, and never prove.
    """
    from checker.engines.reduction.algebra import at_low_degree, in_numbers

    reduction = in_numbers(statement)
    judgement = restored(reduction, check(reduction.statement))
    if judgement.verdict is Verdict.UNKNOWN and (special := at_low_degree(reduction)):
        found = check(special.statement)
        if found.verdict in (Verdict.REFUTED, Verdict.TESTED):
            kept = (Outcome.REFUTED, Outcome.TESTED)
            return decide([special.restored(e) for e in found.evidence if e.outcome in kept])
    return judgement
