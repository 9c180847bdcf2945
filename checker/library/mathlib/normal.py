"""The distribution function of a normal law."""

from checker.library.constants import define, define_primitive
from checker.library.notation import Expr, forall, ite, number
from checker.logic.types import NNREAL, REAL


@define_primitive("Real.erf✝", ball="erf")
def erf(x: Expr) -> Expr:
    increases = forall(REAL, lambda y: (x < y).implies(erf(x) < erf(y)))
    return (abs(erf(x)) < 1) & (erf(-x) == -erf(x)) & ((0 < erf(x)) == (0 < x)) & increases


@define("ProbabilityTheory.cdf@ProbabilityTheory.gaussianReal", REAL, NNREAL, REAL)
def _normal_cdf(mean: Expr, variance: Expr, x: Expr) -> Expr:
    step = ite(mean <= x, number(1, REAL), 0)
    return ite(variance == 0, step, (1 + erf((x - mean) / (2 * variance.to(REAL)).sqrt)) / 2)
