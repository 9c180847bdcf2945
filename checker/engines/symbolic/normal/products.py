"""Normal forms of products and of greatest values."""

from checker.engines.symbolic.normal.forms import (
    FALSE,
    ONE,
    ZERO,
    Big,
    Fn,
    FormOp,
    Formula,
    Index,
    Poly,
    Relation,
    Role,
    Symbol,
)
from checker.engines.symbolic.normal.formulas import (
    conditional,
    conjunction,
    conjuncts,
    equal,
    is_of,
    negation,
    pinned,
    positive_part,
)
from checker.engines.symbolic.normal.functions import exp, inverse, power
from checker.engines.symbolic.normal.polynomials import (
    constant,
    factors,
    multiply,
    of,
    quotient_of,
    raised,
    shifted,
    variable,
)
from checker.engines.symbolic.normal.substitution import by_cases, replaced, substitute
from checker.engines.symbolic.normal.sums import (
    MAX_UNROLLED,
    Indices,
    is_finite_range,
    total,
    within,
)
from checker.engines.symbolic.normal.traversal import bound_numbers, constructor, walk
from checker.engines.symbolic.rules import ProofRule
from checker.engines.symbolic.work import OutOfReach, note, remembered


@constructor(FormOp.PRODUCT)
@remembered
def product(indices: Indices, body: Poly, guard: Formula) -> Poly:
    """The product over one index, which is natural if it has a bound."""
    [index] = indices
    if guard is FALSE or body is ONE:
        return ONE
    laws = (
        (ProofRule.ENDS, _ends),
        (ProofRule.FACTOR, _at_a_point),
        (ProofRule.PRODUCT, _by_factors),
    )
    for rule, law in laws:
        if result := law(index, body, guard):
            note(rule)
            return result
    return _closed(FormOp.PRODUCT, index, body, guard)


@constructor(FormOp.GREATEST)
@remembered
def greatest(indices: Indices, body: Poly, guard: Formula) -> Poly:
    [index] = indices
    return ZERO if guard is FALSE else _closed(FormOp.GREATEST, index, body, guard)


def factor_at(index: Index, body: Poly, guard: Formula, point: Poly) -> Poly:
    """What a point contributes to a product."""
    at = {index.var: point}
    counts = conjunction(
        is_of(point, index.var.sort), substitute(conjunction(within(index), guard), at)
    )
    return conditional(counts, substitute(body, at), ONE)


def without(index: Index, body: Poly, guard: Formula, point: Poly) -> Poly:
    """A product over every other point."""
    return product((index,), body, conjunction(guard, negation(equal(variable(index.var), point))))


def _ends(index: Index, body: Poly, guard: Formula) -> Poly | None:
    var, bound = index
    if bound is None:
        return None
    if result := by_cases(lambda limit: product((Index(var, limit),), body, guard), bound):
        return result
    if bound.value is not None and bound.value <= 0:
        return ONE
    last = shifted(bound, -1)
    if not (0 < bound.offset <= MAX_UNROLLED and last.is_nonnegative and last.is_whole):
        return None
    if equal(variable(var), ZERO) in walk((body, guard)):
        later = {var: shifted(variable(var), 1)}
        rest = product((Index(var, last),), substitute(body, later), substitute(guard, later))
        return multiply(factor_at(index, body, guard, ZERO), rest)
    return multiply(factor_at(index, body, guard, last), product((Index(var, last),), body, guard))


def _at_a_point(index: Index, body: Poly, guard: Formula) -> Poly | None:
    """Take out the factor at a point that the body or the guard singles out."""
    for form in walk((body, guard)):
        if isinstance(form, Relation) and (point := pinned(form, index.var)):
            elsewhere = {form: FALSE}.get
            usual, kept = replaced(body, elsewhere), replaced(guard, elsewhere)
            if usual is body and guard is conjunction(kept, negation(form)):
                continue
            own = factor_at(index, body, guard, point)
            ratio = quotient_of(own, factor_at(index, usual, kept, point))
            if ratio and negation(form) not in conjuncts(guard):
                return multiply(ratio, product((index,), usual, kept))
            return multiply(own, without(index, usual, kept, point))
    return None


def _by_factors(index: Index, body: Poly, guard: Formula) -> Poly | None:
    forward = (Index(index.var, index.bound and positive_part(index.bound)),)
    if index.var not in body.free:
        return power(body, total(forward, ONE, guard))
    match body.atom:
        case Fn(FormOp.INV, (inner,)):
            return inverse(product((index,), inner, guard))
        case Fn(FormOp.EXP, (inner,)):
            return exp(total(forward, inner, guard))
    scale, pieces = factors(body)
    if len(pieces) == 1 and pieces[0][1] == 1 and (len(body.terms) > 1 or scale == 1):
        return None  # a sum keeps its own scale, and so its sign
    pieces += ((constant(scale), 1),)
    return multiply(*(raised(product((index,), piece, guard), k) for piece, k in pieces))


def _closed(op: FormOp, index: Index, body: Poly, guard: Formula) -> Poly:
    var, bound = index
    if not is_finite_range(index, conjuncts(guard)):
        raise OutOfReach  # it may range over infinitely many values
    new = Symbol("", var.sort, Role.BOUND, next(bound_numbers(body, guard, bound or ZERO)))
    name = {var: variable(new)}
    return of(Big(op, (Index(new, bound),), substitute(body, name), substitute(guard, name)))
