"""Big operators over the values that meet a guard, as operators over whole types and ranges."""

from typing import NamedTuple

from checker.engines.smt import ennreal
from checker.engines.smt.ennreal import ExtendedReal
from checker.engines.symbolic.normal.forms import (
    FALSE,
    INT,
    NAT,
    ONE,
    TRUE,
    ZERO,
    FormOp,
    Formula,
    Grade,
    Index,
    Not,
    Poly,
    Relation,
    Symbol,
)
from checker.engines.symbolic.normal.formulas import (
    at_most,
    conjunction,
    conjuncts,
    disjunction,
    exists,
    indicator,
    negation,
    nonnegative,
    positive,
    zero,
)
from checker.engines.symbolic.normal.polynomials import (
    add,
    factors,
    multiply,
    negate,
    shifted,
    solved_for,
    subtract,
    variable,
)
from checker.engines.symbolic.normal.products import greatest, product
from checker.engines.symbolic.normal.substitution import substitute
from checker.engines.symbolic.normal.sums import prefix, total
from checker.engines.symbolic.normal.theory import FORMS
from checker.engines.symbolic.normal.traversal import local
from checker.engines.symbolic.rules import ProofRule
from checker.engines.symbolic.translate.extended import ExtendedPoly
from checker.engines.symbolic.work import note
from checker.logic.terms import Binding


class Range(NamedTuple):
    var: Symbol
    guard: Formula

    def has(self, condition: Formula) -> Formula:
        return exists(self.var, self.guard, condition)


def big_operator(kind: Binding, range_: Range, body: Poly | ExtendedPoly) -> Poly | ExtendedPoly:
    if isinstance(body, Poly):
        return _real(kind, range_, body)
    is_infinite = range_.has(body.is_infinite)
    if kind is Binding.PRODUCT:
        is_infinite = conjunction(is_infinite, negation(range_.has(ennreal.is_zero(FORMS, body))))
    elif kind is Binding.LEAST:
        is_infinite = conjunction(is_infinite, negation(range_.has(negation(body.is_infinite))))
        range_ = Range(range_.var, conjunction(range_.guard, negation(body.is_infinite)))
    may_be_infinite = kind is Binding.SUM and is_infinite is not FALSE
    vanishes = (
        negation(range_.has(negation(ennreal.vanishes(FORMS, body)))) if may_be_infinite else None
    )
    return ExtendedReal(is_infinite, _real(kind, range_, body.real), vanishes)


def sum_of_squares(range_: Range, body: Poly, value: Poly) -> Formula:
    """That a sum is at least 0 and at least each term, if its body factors to show so."""
    if len(body.terms) < 2 or body.is_nonnegative:
        return TRUE
    scale, pieces = factors(body)
    if scale < 0 or any(power % 2 and not piece.is_nonnegative for piece, power in pieces):
        return TRUE
    vanishes = disjunction(*(zero(piece) for piece, _ in pieces))
    each = conjunction(at_most(body, value), disjunction(vanishes, positive(value)))
    return conjunction(nonnegative(value), negation(range_.has(negation(each))))


def _real(kind: Binding, range_: Range, body: Poly) -> Poly:
    if kind is Binding.LEAST:
        return negate(_real(Binding.GREATEST, range_, negate(body)))
    var, guard = range_
    if guard is FALSE:
        note(ProofRule.NO_TERMS)
        return {Binding.SUM: ZERO, Binding.PRODUCT: ONE, Binding.GREATEST: ZERO}[kind]
    interval = _interval(var, guard)
    if kind is Binding.SUM:
        if interval is None:
            return total((Index(var),), body, guard)
        start, stop, guard = interval
        terms = multiply(body, indicator(guard))
        between = subtract(prefix(var, terms, stop), prefix(var, terms, start))
        return multiply(indicator(at_most(start, stop)), between)
    index = Index(var)
    if interval:
        start, stop, guard = interval
        index = Index(local(NAT, var, body, guard, start, stop), subtract(stop, start))
        moved = {var: add(variable(index.var), start)}
        body, guard = substitute(body, moved), substitute(guard, moved)
    return {Binding.PRODUCT: product, Binding.GREATEST: greatest}[kind]((index,), body, guard)


def _interval(var: Symbol, guard: Formula) -> tuple[Poly, Poly, Formula] | None:
    """Where a guard starts and stops allowing whole values, and its other parts."""
    if var.sort.grade is not Grade.WHOLE:
        return None
    ends: dict[bool, Poly] = {}
    rest = []
    for part in conjuncts(guard):
        end = _end(var, part)
        if end and end[0] not in ends and (end[0] or var.sort == INT or end[1].is_nonnegative):
            ends[end[0]] = end[1]
        else:
            rest.append(part)
    if var.sort == NAT:
        ends.setdefault(False, ZERO)
    return (ends[False], ends[True], conjunction(*rest)) if len(ends) == 2 else None


def _end(var: Symbol, condition: Formula) -> tuple[bool, Poly] | None:
    """Whether a condition bounds the variable from above, and where its truth turns."""
    holds = not isinstance(condition, Not)
    relation = condition if holds else negation(condition)
    line = solved_for(relation.poly, var) if isinstance(relation, Relation) else None
    if not (isinstance(relation, Relation) and line and line[1].is_whole):
        return None
    slope, root = line
    if relation.op is FormOp.ZERO:
        return (holds, ONE) if root is ZERO and var.sort == NAT else None
    return (holds, root) if slope > 0 else (not holds, shifted(root, 1))
