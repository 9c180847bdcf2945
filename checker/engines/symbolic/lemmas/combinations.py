"""Polynomials in sums, read as one sum."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, permutations

from checker.engines.symbolic.equations import equation
from checker.engines.symbolic.lemmas.branch import Branch
from checker.engines.symbolic.normal.forms import (
    INT,
    NAT,
    ZERO,
    Big,
    Grade,
    Index,
    Monomial,
    Poly,
    Role,
    Symbol,
    SymbolSort,
)
from checker.engines.symbolic.normal.polynomials import (
    add,
    combination,
    multiply,
    negate,
    of,
    over,
    scaled,
    subtract,
    term,
    variable,
)
from checker.engines.symbolic.normal.substitution import substitute
from checker.engines.symbolic.normal.sums import is_sum, term_at, total, weight
from checker.logic.frozen import frozen

MAX_UNITS = 2


@frozen
class Combination:
    """`value` is the sum of `term` over every value of `var`."""

    value: Poly
    var: Symbol
    term: Poly

    @staticmethod
    def summing(index: Index, body: Poly) -> "Combination":
        counted = multiply(weight(index, variable(index.var)), body)
        return Combination(total((index,), body), index.var, counted)

    def at(self, point: Poly) -> Poly:
        return substitute(self.term, {self.var: point})

    def __neg__(self) -> "Combination":
        return Combination(negate(self.value), self.var, negate(self.term))


def kind(sort: SymbolSort) -> SymbolSort:
    """Sums over sorts of one kind can be compared term by term."""
    return INT if sort.grade is Grade.WHOLE else sort


def kinds(sum_: Big) -> list[SymbolSort]:
    return [kind(var.sort) for var, _ in sum_.indices]


def readings(branch: Branch, poly: Poly, *, thorough: bool = False) -> Iterator[Combination]:
    """The ways to write a polynomial as one sum, over each sort that it sums over.

    `c * ∑ i, f i - ∑ i, g i` is the sum of `c * f i - g i`. A term with no sum, such as the m of
    `∑ i, p i * f i - m`, is left out. Or, if the facts have `∑ i, p i = 1`, it is multiplied by
    that sum, which gives the sum of `p i * (f i - m)`. Each result is an identity whatever the
    facts are, which only guide the choice.
    """
    sums = [atom for atom in poly.atoms if is_sum(atom)]
    for sort in dict.fromkeys(sort for sum_ in sums for sort in kinds(sum_)):
        plain = _reading(poly, sort)
        rest, units = subtract(poly, plain.value), _units(branch, sort)
        values = [add(plain.value, multiply(rest, unit)) for unit in units if rest is not ZERO]
        values.append(plain.value)
        found = [_reading(value, sort) for value in values]
        if thorough:
            found.append(_reading(values[0], sort, symmetric=True))
            found += (
                _reading(add(values[0], subtract(*pair)), sort) for pair in permutations(units, 2)
            )
        yield from (reading for reading in dict.fromkeys(found) if reading.term is not ZERO)


def _reading(poly: Poly, sort: SymbolSort, *, symmetric: bool = False) -> Combination:
    """Each term is read by one index of one of its sums or, if `symmetric`, evenly by all."""
    ways: dict[Monomial, list[tuple[Big, int]]] = {}
    for monomial, _ in poly.terms:
        sums = [a for a, _ in monomial.factors[::-1] if is_sum(a)]
        found = [(sum_, n) for sum_ in sums for n, own in enumerate(kinds(sum_)) if own == sort]
        ways[monomial] = found if symmetric else found[:1]
    if all(sum_.indices[n].var.sort == NAT for way in ways.values() for sum_, n in way):
        sort = NAT if sort == INT else sort
    var = Symbol("", sort, Role.LOCAL, 1)
    parts = (
        (
            multiply(term(others), term_at(sum_, n, variable(var))),
            Fraction(scale, len(ways[monomial])),
        )
        for monomial, scale in poly.terms
        for sum_, n in ways[monomial]
        if (others := over(monomial, Monomial(((sum_, 1),))))
    )
    value = add(*(term(monomial, scale) for monomial, scale in poly.terms if ways[monomial]))
    return Combination(value, var, combination(parts))


def _units(branch: Branch, sort: SymbolSort) -> list[Poly]:
    """Multiples of sums that the facts make 1."""
    rules = (equation(fact.formula) for fact in branch.facts if not fact.origin.rule)
    units = (
        scaled(of(rule.atom), 1 / Fraction(rule.value.value))
        for rule in rules
        if rule and not rule.variables and rule.value.value
        if is_sum(rule.atom) and sort in kinds(rule.atom)
    )
    return list(islice(units, MAX_UNITS))
