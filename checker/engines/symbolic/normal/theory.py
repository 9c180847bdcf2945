"""Normal forms as a `Theory`, for the arithmetic that the prover shares with the bounded engine."""

from collections.abc import Iterable

from checker.engines.smt.theory import Theory
from checker.engines.symbolic.normal import formulas, functions, polynomials
from checker.engines.symbolic.normal.forms import ZERO, Formula, Poly


class _NormalForms:
    negation = staticmethod(formulas.negation)
    implies = staticmethod(formulas.implies)
    iff = staticmethod(formulas.iff)
    branch = staticmethod(formulas.either)
    equal = staticmethod(formulas.equal)
    less = staticmethod(formulas.less)
    constant = staticmethod(polynomials.constant)
    subtract = staticmethod(polynomials.subtract)
    inverse = staticmethod(functions.inverse)
    clamp = staticmethod(formulas.positive_part)

    def all_of(self, parts: Iterable[Formula]) -> Formula:
        return formulas.conjunction(*parts)

    def any_of(self, parts: Iterable[Formula]) -> Formula:
        return formulas.disjunction(*parts)

    def total(self, terms: Iterable[Poly]) -> Poly:
        return polynomials.add(*terms)

    def product(self, factors: Iterable[Poly]) -> Poly:
        return polynomials.multiply(*factors)

    def unless(self, condition: Formula, value: Poly) -> Poly:
        return formulas.conditional(condition, ZERO, value)


FORMS: Theory[Formula, Poly] = _NormalForms()
