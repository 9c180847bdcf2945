"""Formulas in normal form, and conditions as numbers."""

from fractions import Fraction
from math import floor
from typing import TypeGuard

from checker.engines.smt import signs as sign
from checker.engines.symbolic.normal.forms import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    All,
    And,
    App,
    Atom,
    Fn,
    FormOp,
    Formula,
    Grade,
    Indicator,
    NormalForm,
    Not,
    Poly,
    Relation,
    Role,
    Symbol,
    SymbolSort,
)
from checker.engines.symbolic.normal.polynomials import (
    add,
    constant,
    content,
    multiply,
    negate,
    of,
    partition,
    primitive,
    scaled,
    shifted,
    solved_for,
    subtract,
    term,
    variable,
)
from checker.engines.symbolic.normal.substitution import (
    MAX_SPLIT,
    applied,
    branches,
    substitute,
)
from checker.engines.symbolic.normal.traversal import bound_numbers, conditions, constructor, make
from checker.engines.symbolic.work import OutOfReach, remembered

MAX_EXPANDED_CONDITIONS = 8
MAX_LISTED = 8  # a quantifier over so few numbers is written out


@constructor(FormOp.NOT)
def negation(formula: Formula) -> Formula:
    return formula.formula if isinstance(formula, Not) else Not(formula)


def is_comparison(form: NormalForm) -> TypeGuard[Relation]:
    return isinstance(form, Relation) and form.op is not FormOp.HOLDS


def conjuncts(formula: Formula) -> tuple[Formula, ...]:
    return formula.formulas if isinstance(formula, And) else (formula,)


def disjuncts(formula: Formula) -> tuple[Formula, ...]:
    return tuple(map(negation, conjuncts(negation(formula))))


@constructor(FormOp.AND)
@remembered
def conjunction(*formulas: Formula) -> Formula:
    parts = {part for formula in formulas for part in conjuncts(formula)}
    for part in sorted(parts):
        if isinstance(part, Not):
            denied = conjuncts(part.formula)
            open_ = [other for other in denied if other not in parts]
            if not open_:
                return FALSE
            if len(denied) > 1 and any(negation(other) in parts for other in denied):
                return conjunction(*sorted(parts - {part}))
            if len(open_) < len(denied):
                return conjunction(*sorted(parts - {part}), negation(conjunction(*open_)))
    return parts.pop() if len(parts) == 1 else And(tuple(sorted(parts)))


def disjunction(*formulas: Formula) -> Formula:
    return negation(conjunction(*map(negation, formulas)))


def implies(premise: Formula, *conclusions: Formula) -> Formula:
    return disjunction(negation(premise), conjunction(*conclusions))


def either(condition: Formula, then: Formula, otherwise: Formula) -> Formula:
    if then is otherwise:
        return then
    return conjunction(implies(condition, then), disjunction(condition, otherwise))


def iff(left: Formula, right: Formula) -> Formula:
    return either(left, right, negation(right))


def less(left: Poly, right: Poly) -> Formula:
    return negative(subtract(left, right))


def at_most(left: Poly, right: Poly) -> Formula:
    return negation(less(right, left))


def equal(left: Poly, right: Poly) -> Formula:
    return zero(subtract(left, right))


def positive(poly: Poly) -> Formula:
    return negative(negate(poly))


def nonnegative(poly: Poly) -> Formula:
    return negation(negative(poly))


def nonzero(poly: Poly) -> Formula:
    return negation(zero(poly))


@constructor(FormOp.ZERO)
@remembered
def zero(poly: Poly) -> Formula:
    if poly is ZERO or not poly.signs & sign.ZERO:
        return TRUE if poly is ZERO else FALSE
    if len(poly.terms) > 1 and poly.signs != sign.ANY:
        return conjunction(*(zero(term(monomial)) for monomial, _ in poly.terms))
    common, rest = content(poly)
    if common.factors:
        return disjunction(zero(rest), *(_vanishes(atom) for atom, _ in common.factors))
    poly = primitive(poly)[1]
    if poly.is_whole and poly.offset % primitive(shifted(poly, -poly.offset))[0]:
        return FALSE
    return _plain(FormOp.ZERO, poly)


@constructor(FormOp.NEGATIVE)
@remembered
def negative(poly: Poly) -> Formula:
    if poly.is_nonnegative:
        return FALSE
    if not poly.signs & sign.POSITIVE:
        return nonzero(poly)
    common, rest = content(poly)
    signed, unsigned = partition(common, lambda atom: sign.is_nonnegative(atom.signs))
    if signed.factors:
        return conjunction(nonzero(term(signed)), negative(multiply(term(unsigned), rest)))
    scale, varying = primitive(shifted(poly, -poly.offset))
    if not varying.is_whole:
        return _plain(FormOp.NEGATIVE, scaled(poly, 1 / abs(scale)))
    limit = -Fraction(poly.offset) / scale
    if scale < 0:  # limit < varying
        return negation(_below(varying, floor(limit) + 1))
    return _below(varying, -floor(-limit))


@constructor(FormOp.HOLDS)
@remembered
def holds(predicate: Poly) -> Formula:
    atom = predicate.atom
    if not isinstance(atom, App):
        raise TypeError(f"not a predicate: {predicate}")
    found = conditions(*atom.args)
    if not 0 < len(found) <= MAX_SPLIT:
        return Relation(FormOp.HOLDS, predicate)
    sides = zip(*(branches(arg, found[0]) for arg in atom.args), strict=True)
    return either(found[0].condition, *(holds(applied(atom.symbol, *args)) for args in sides))


@remembered
def unnested(formula: Formula) -> Formula:
    """The same formula, with the conditions inside its relations brought out as cases."""
    match formula:
        case Not(inner):
            return negation(unnested(inner))
        case And(parts):
            return conjunction(*map(unnested, parts))
        case Relation(op, poly) if 0 < len(found := conditions(poly)) <= MAX_SPLIT:
            cases = (unnested(make(op, side)) for side in branches(poly, found[0]))
            return either(found[0].condition, *cases)
    return formula


@constructor(FormOp.IF)
@remembered
def indicator(formula: Formula) -> Poly:
    """1 or 0, as a polynomial in the simplest conditions."""
    formula = unnested(formula)
    if isinstance(formula, Not):
        return subtract(ONE, indicator(formula.formula))
    if isinstance(formula, And) and len(_leaves(formula)) <= MAX_EXPANDED_CONDITIONS:
        return multiply(*map(indicator, formula.formulas))
    return of(Indicator(formula))


def conditional(condition: Formula, then: Poly, otherwise: Poly) -> Poly:
    if then is otherwise:
        return then
    return add(otherwise, multiply(indicator(condition), subtract(then, otherwise)))


def positive_part(poly: Poly) -> Poly:
    """The greater of a value and 0. A value and its negative are split by the same condition."""
    if poly.value is not None or poly.terms[-1][1] > 0:
        return conditional(negative(poly), ZERO, poly)
    return conditional(positive(poly), poly, ZERO)


def minimum(left: Poly, right: Poly) -> Poly:
    return subtract(left, positive_part(subtract(left, right)))


def belongs(value: Poly, sort: SymbolSort) -> Formula:
    """A condition under which a value is of a sort. False if its form does not show that."""
    if sort.grade is Grade.POINT:
        atom = value.atom
        return TRUE if isinstance(atom, App) and atom.symbol.sort == sort else FALSE
    if value.grade > sort.grade:
        return FALSE
    return TRUE if sort.signs == sign.ANY else nonnegative(value)


def is_of(value: Poly, sort: SymbolSort) -> Formula:
    """Exactly the condition that a value is of a sort, where `belongs` may err towards false."""
    if belongs(value, sort._replace(signs=sign.ANY)) is not TRUE:
        raise OutOfReach
    return belongs(value, sort)


def pinned(formula: Formula, var: Symbol) -> Poly | None:
    """The one value at which an equation holds, if it is plainly of the variable's kind."""
    if isinstance(formula, Relation) and formula.op is FormOp.ZERO:
        line = solved_for(formula.poly, var)
        if line and belongs(line[1], var.sort._replace(signs=sign.ANY)) is TRUE:
            return line[1]
    return None


@constructor(FormOp.ALL)
@remembered
def for_all(var: Symbol, body: Formula) -> Formula:
    if var not in body.free:
        return body
    if isinstance(body, And):
        return conjunction(*(for_all(var, part) for part in body.formulas))
    cases = disjuncts(body)
    if outside := [case for case in cases if var not in case.free]:
        inside = disjunction(*(case for case in cases if var in case.free))
        return disjunction(*outside, for_all(var, inside))
    for case in map(negation, cases):
        if point := pinned(case, var):
            return implies(belongs(point, var.sort), substitute(body, {var: point}))
        if (count := _count(case, var)) is not None:
            return conjunction(*(substitute(body, {var: constant(n)}) for n in range(count)))
    bound = Symbol("", var.sort, Role.BOUND, next(bound_numbers(body)))
    return All(bound, substitute(body, {var: variable(bound)}))


def exists(var: Symbol, *parts: Formula) -> Formula:
    return negation(for_all(var, negation(conjunction(*parts))))


def _count(condition: Formula, var: Symbol) -> int | None:
    """The small number that a condition keeps a natural variable below."""
    is_natural = var.sort.grade is Grade.WHOLE and sign.is_nonnegative(var.sort.signs)
    if is_natural and isinstance(condition, Relation) and condition.op is FormOp.NEGATIVE:
        count = subtract(variable(var), condition.poly).value
        if count is not None and count <= MAX_LISTED:
            return int(count)
    return None


def _below(whole: Poly, limit: int) -> Formula:
    if whole.is_nonnegative and limit <= 1:
        return zero(whole) if limit == 1 else FALSE
    return _plain(FormOp.NEGATIVE, shifted(whole, -limit))


def _vanishes(atom: Atom) -> Formula:
    match atom:
        case _ if not atom.signs & sign.ZERO:
            return FALSE
        case Indicator(condition):
            return negation(condition)
        case Fn(FormOp.INV, (base,)):
            return zero(base)
        case Fn(FormOp.POW, (base, exponent)) if base.is_nonnegative or exponent.is_whole:
            return conjunction(zero(base), nonzero(exponent))
    return Relation(FormOp.ZERO, of(atom))


def _plain(op: FormOp, poly: Poly) -> Formula:
    """A relation, by cases if it has nothing but conditions in it."""
    formula = Relation(op, poly)
    return unnested(formula) if len(conditions(poly)) == len(poly.atoms) else formula


def _leaves(formula: Formula) -> set[Formula]:
    if isinstance(formula, Not):
        return _leaves(formula.formula)
    if isinstance(formula, And):
        return {leaf for part in formula.formulas for leaf in _leaves(part)}
    return {formula}
