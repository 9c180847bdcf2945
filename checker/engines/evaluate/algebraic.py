"""Minimal polynomials, which tell whether an algebraic number is exactly 0.

A sum or product of algebraic numbers is an eigenvalue of a matrix made from their companion
matrices. An interval around the number then picks out the factor of which it is a root.
"""

from itertools import product
from typing import Any

from flint import arb, fmpq, fmpq_mat, fmpq_poly

from checker.engines.evaluate.limits import Undecided, charge
from checker.logic.frozen import frozen

MAX_DEGREE = 64


@frozen
class Algebraic:
    """A real algebraic number: its minimal polynomial, and a ball that says which root it is."""

    polynomial: Any  # irreducible
    ball: Any

    @staticmethod
    def of(rational: Any) -> "Algebraic":
        return Algebraic(fmpq_poly([-rational, 1]), arb(rational))

    def __add__(self, other: "Algebraic") -> "Algebraic":
        left, right = _kronecker_pair(self, other)
        return _root_in_ball((left + right).charpoly(), self.ball + other.ball)

    def __mul__(self, other: "Algebraic") -> "Algebraic":
        left, right = _kronecker_pair(self, other)
        return _root_in_ball((left * right).charpoly(), self.ball * other.ball)

    def power(self, exponent: Any, ball: Any) -> "Algebraic":
        """`self ^ (p / q)`, where `self` is not 0 and `ball` encloses the result.

        If `self ^ p` is a root of P(x), then the result is a root of P(x ^ q).
        """
        numerator, denominator = int(exponent.numerator), int(exponent.denominator)
        _admit(max(abs(numerator), self.polynomial.degree() * denominator))
        matrix: Any = fmpq_mat(_companion(self.polynomial))
        raised = (matrix if numerator > 0 else matrix.inv()) ** abs(numerator)
        return _root_in_ball(raised.charpoly()(fmpq_poly([0] * denominator + [1])), ball)


def _root_in_ball(polynomial: Any, ball: Any) -> Algebraic:
    """The root of `polynomial` that `ball` encloses.

    Some irreducible factor is 0 there. If interval arithmetic rules out all but one, that one is
    the minimal polynomial.
    """
    factors = [factor for factor, _ in polynomial.factor()[1]]
    possible = [factor for factor in factors if factor.numer()(ball).contains(0)]
    if len(possible) != 1:
        raise Undecided("two algebraic numbers are too close to tell apart")
    return Algebraic(possible[0], ball)


def _companion(polynomial: Any) -> list[list[Any]]:
    *lower, leading = polynomial.coeffs()
    size = len(lower)
    shifts = [[fmpq(column == row + 1) for column in range(size)] for row in range(size - 1)]
    return [*shifts, [-coefficient / leading for coefficient in lower]]


def _kronecker_pair(one: Algebraic, other: Algebraic) -> tuple[Any, Any]:
    """`A ⊗ I` and `I ⊗ B`, for the companion matrices A and B of two numbers.

    They commute, so the eigenvalues of their sum are the sums of a conjugate of each number.
    Likewise for their product.
    """
    first, second = _companion(one.polynomial), _companion(other.polynomial)
    _admit(len(first) * len(second))
    pairs = list(product(range(len(first)), range(len(second))))
    return (
        fmpq_mat([[first[i][k] if j == m else 0 for k, m in pairs] for i, j in pairs]),
        fmpq_mat([[second[j][m] if i == k else 0 for k, m in pairs] for i, j in pairs]),
    )


def _admit(degree: int) -> None:
    if degree > MAX_DEGREE:
        raise Undecided(f"an algebraic number has a degree above the limit of {MAX_DEGREE}")
    charge(300 + 20 * degree**2 + degree**3)
