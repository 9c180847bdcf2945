"""What holds of each kind of atom, alone and beside another, at all values of its arguments."""

from collections.abc import Callable, Iterator
from functools import partial

from checker.engines.smt import exp_log
from checker.engines.symbolic.normal.forms import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    App,
    Atom,
    Big,
    Fn,
    FormOp,
    Formula,
    Grade,
    Poly,
    Relation,
    Symbol,
)
from checker.engines.symbolic.normal.formulas import (
    at_most,
    conjunction,
    disjunction,
    either,
    equal,
    exists,
    for_all,
    holds,
    iff,
    implies,
    less,
    negation,
    negative,
    nonnegative,
    nonzero,
    positive,
    zero,
)
from checker.engines.symbolic.normal.functions import quotient, whole_power
from checker.engines.symbolic.normal.polynomials import (
    add,
    factors,
    multiply,
    negate,
    of,
    raised,
    shifted,
    subtract,
    variable,
)
from checker.engines.symbolic.normal.substitution import opened
from checker.engines.symbolic.normal.sums import term_at, within
from checker.engines.symbolic.normal.theory import FORMS
from checker.engines.symbolic.normal.traversal import local
from checker.engines.symbolic.rules import ProofRule
from checker.engines.symbolic.work import remembered
from checker.logic.errors import Unhandled

Properties = tuple[tuple[ProofRule, Formula], ...]

MAX_ROOT = 6
MAX_STEP = 4

_in_order = partial(exp_log.in_order, FORMS)


@remembered
def properties(atom: Atom) -> Properties:
    match atom:
        case Fn():
            return tuple((ProofRule.FUNCTION, fact) for fact in _of_function(atom))
        case Big(FormOp.SUM, indices) if of(atom).is_nonnegative:
            terms = (_terms(atom, position) for position in range(len(indices)))
            return tuple((ProofRule.TERM, for_all(i, at_most(term, of(atom)))) for i, term in terms)
        case Big(FormOp.GREATEST):
            return tuple((ProofRule.FUNCTION, fact) for fact in _of_greatest(atom))
    return ()


@remembered
def relation_properties(relation: Relation, holds_: bool) -> Properties:
    """What the truth or the falsity of a relation says of the parts of its polynomial."""
    op, poly = relation.op, relation.poly
    if op is FormOp.HOLDS:
        return ()
    if (
        isinstance(atom := poly.atom, Big)
        and atom.op is FormOp.SUM
        and op is FormOp.ZERO
        and not holds_
    ):
        return ((ProofRule.SOME_TERM, disjunction(relation, has_a_term(atom))),)
    if isinstance(atom, Big) and atom.op is FormOp.PRODUCT and op is FormOp.ZERO:
        return ((ProofRule.FUNCTION, iff(relation, _somewhere(atom, zero))),)
    scale, pieces = factors(poly)
    if len(poly.terms) == 1 or pieces[0][1] == len(pieces) == 1:
        return ()
    vanishes = disjunction(*(zero(piece) for piece, _ in pieces))
    is_odd: Formula = TRUE if scale < 0 else FALSE
    for piece, power in pieces:
        if power % 2:
            is_odd = iff(is_odd, nonnegative(piece))
    meaning = vanishes if op is FormOp.ZERO else conjunction(negation(vanishes), is_odd)
    return (
        (ProofRule.SIGNS, implies(relation, meaning) if holds_ else implies(meaning, relation)),
    )


@remembered
def pair_properties(first: App | Fn, second: App | Fn) -> Properties:
    """For two applications of one function, or for an exp and a log."""
    if isinstance(first, Fn) and isinstance(second, Fn) and first.op is not second.op:
        if {first.op, second.op} != {FormOp.EXP, FormOp.LOG}:
            raise Unhandled(second.op if first.op in (FormOp.EXP, FormOp.LOG) else first.op)
        power, log = (first, second) if first.op is FormOp.EXP else (second, first)
        in_order = _in_order(power.args[0], of(log), of(power), log.args[0])
        return ((ProofRule.FUNCTION, implies(positive(log.args[0]), in_order)),)
    same = conjunction(*map(equal, first.args, second.args))
    if first.grade is Grade.TRUTH:
        found = [(ProofRule.CONGRUENCE, implies(same, iff(holds(of(first)), holds(of(second)))))]
    else:
        found = [(ProofRule.CONGRUENCE, implies(same, equal(of(first), of(second))))]
    if isinstance(first, Fn) and isinstance(second, Fn):
        facts = (*_of_functions(first, second), *_of_functions(second, first))
        found += [(ProofRule.FUNCTION, fact) for fact in facts]
    return tuple(found)


def has_a_term(sum_: Big) -> Formula:
    var, term = _terms(sum_, 0)
    return exists(var, nonzero(term))


def _terms(sum_: Big, position: int) -> tuple[Symbol, Poly]:
    var = local(sum_.indices[position].var.sort, sum_)
    return var, term_at(sum_, position, variable(var))


def _of_function(atom: Fn) -> Iterator[Formula]:
    value, x, y = of(atom), atom.args[0], atom.args[-1]
    match atom.op:
        case FormOp.INV:
            yield implies(positive(x), _in_order(x, ONE, ONE, value))
        case FormOp.POW:
            yield from _of_power(value, x, y)
        case FormOp.EXP:
            yield from (fact for fact in exp_log.of_exp(FORMS, x, value) if fact is not TRUE)
        case FormOp.LOG:
            yield from exp_log.of_log(FORMS, x, value)
            yield implies(positive(x), at_most(shifted(x, -1), multiply(x, value)))
        case FormOp.RISING:
            yield implies(at_most(y, ZERO), equal(value, ONE))
            yield implies(equal(y, ONE), equal(value, x))
            yield implies(positive(x), positive(value))
            yield implies(zero(x), disjunction(at_most(y, ZERO), zero(value)))
            yield implies(at_most(ONE, x), at_most(ONE, value), at_most(y, value))
        case FormOp.CHOOSE:
            is_inside = conjunction(nonnegative(y), at_most(y, x))
            is_end = disjunction(zero(y), equal(x, y))
            inside = either(is_end, equal(value, ONE), at_most(x, value))
            yield either(is_inside, inside, zero(value))
            yield implies(conjunction(equal(y, ONE), nonnegative(x)), equal(value, x))
        case FormOp.QUOTIENT:
            rest = subtract(x, multiply(y, value))
            is_small = disjunction(less(rest, y), less(rest, negate(y)))
            yield either(zero(y), zero(value), conjunction(nonnegative(rest), is_small))
            yield implies(conjunction(nonnegative(x), nonnegative(y)), at_most(value, x))
        case FormOp.FLOOR:
            yield conjunction(at_most(value, x), less(x, shifted(value, 1)))
        case FormOp.GCD:
            for one, other in ((x, y), (y, x)):
                yield equal(one, multiply(value, quotient(one, value)))
                yield implies(conjunction(zero(one), nonnegative(other)), equal(value, other))


def _of_power(value: Poly, base: Poly, exponent: Poly) -> Iterator[Formula]:
    yield implies(disjunction(zero(exponent), equal(base, ONE)), equal(value, ONE))
    yield implies(equal(exponent, ONE), equal(value, base))
    # `zero` already takes a power apart, so these two are stated without it.
    vanishes, is_positive = Relation(FormOp.ZERO, value), Relation(FormOp.NEGATIVE, negate(value))
    yield implies(positive(base), is_positive)
    if exponent.is_whole:
        yield iff(vanishes, conjunction(zero(base), nonzero(exponent)))
    else:
        yield implies(conjunction(zero(base), nonzero(exponent)), vanishes)
    yield from _in_exponent(base, (exponent, value), (ZERO, ONE))
    yield from _in_exponent(base, (exponent, value), (ONE, base))
    root = exponent.value
    if root is not None and max(abs(root.numerator), root.denominator) <= MAX_ROOT:
        powers = raised(value, root.denominator), whole_power(base, root.numerator)
        yield implies(nonnegative(base), equal(*powers))


def _in_exponent(base: Poly, one: tuple[Poly, Poly], other: tuple[Poly, Poly]) -> Iterator[Formula]:
    yield implies(less(ONE, base), _in_order(one[0], other[0], one[1], other[1]))
    is_fraction = conjunction(positive(base), less(base, ONE))
    yield implies(is_fraction, _in_order(one[0], other[0], other[1], one[1]))


def _of_functions(first: Fn, second: Fn) -> Iterator[Formula]:
    u, a, m = of(first), first.args[0], first.args[-1]
    v, b, n = of(second), second.args[0], second.args[-1]
    is_smaller, step = less(a, b), subtract(n, m).value
    match first.op:
        case FormOp.INV:
            yield implies(conjunction(positive(a), is_smaller), less(v, u))
        case FormOp.EXP:
            yield exp_log.exp_increases(FORMS, a, u, b, v)
        case FormOp.LOG:
            yield exp_log.log_increases(FORMS, a, u, b, v)
            is_below_tangent = less(multiply(b, subtract(u, v)), subtract(a, b))
            is_distinct = negation(equal(a, b))
            yield implies(conjunction(positive(a), positive(b), is_distinct), is_below_tangent)
        case FormOp.POW if a is b:
            yield from _in_exponent(a, (m, u), (n, v))
            if step and 0 < step <= MAX_STEP and step.denominator == 1:
                adds = disjunction(nonzero(a), nonnegative(m)) if m.is_whole else positive(a)
                yield implies(adds, equal(v, multiply(u, whole_power(a, step))))
        case FormOp.POW if m is n:
            yield implies(conjunction(nonnegative(a), is_smaller, positive(m)), less(u, v))
            yield implies(conjunction(positive(a), is_smaller, negative(m)), less(v, u))
        case FormOp.RISING if a is b:
            yield implies(conjunction(at_most(ONE, a), at_most(m, n)), at_most(u, v))
            if step == 1:
                yield implies(nonnegative(m), equal(v, multiply(u, add(a, m))))
        case FormOp.RISING if m is n and subtract(b, a) is ONE:
            yield implies(nonnegative(m), equal(multiply(a, v), multiply(u, add(a, m))))
        case FormOp.CHOOSE if a is b:
            yield implies(equal(add(m, n), a), equal(u, v))
            if step == 1:
                yield equal(multiply(v, n), multiply(u, subtract(a, m)))
        case FormOp.CHOOSE if m is n:
            yield implies(at_most(a, b), at_most(u, v))


def _of_greatest(big: Big) -> Iterator[Formula]:
    value = of(big)
    yield negation(_somewhere(big, lambda body: less(value, body)))
    is_attained = _somewhere(big, lambda body: equal(body, value))
    yield either(_somewhere(big, lambda _: TRUE), is_attained, zero(value))


def _somewhere(big: Big, condition: Callable[[Poly], Formula]) -> Formula:
    (index,), body, guard = opened(big)
    return exists(index.var, within(index), guard, condition(body))
