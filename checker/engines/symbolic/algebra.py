"""Simplifies the algebra of a branch: clears denominators, and removes ℕ's subtraction."""

from checker.engines.symbolic.facts import Fact, lemma
from checker.engines.symbolic.normal.forms import (
    NAT,
    ZERO,
    And,
    Fn,
    FormOp,
    Formula,
    NormalForm,
    Not,
    Poly,
    Relation,
)
from checker.engines.symbolic.normal.formulas import (
    at_most,
    conditional,
    conjunction,
    equal,
    negation,
    nonnegative,
    nonzero,
    positive,
)
from checker.engines.symbolic.normal.functions import factorial, inverse
from checker.engines.symbolic.normal.polynomials import (
    add,
    coefficients,
    multiply,
    negate,
    of,
    raised,
    shifted,
    solved_for,
    subtract,
    variable,
)
from checker.engines.symbolic.normal.substitution import replaced, substitute
from checker.engines.symbolic.normal.traversal import arguments, is_closed, make, witness
from checker.engines.symbolic.rules import ProofRule
from checker.engines.symbolic.solver.linear_oracle import LinearOracle
from checker.engines.symbolic.work import note

_COUNTS = {
    (FormOp.POW, 1),
    (FormOp.RISING, 1),
    (FormOp.CHOOSE, 0),
    (FormOp.CHOOSE, 1),
    (FormOp.PRODUCT, 0),
    (FormOp.SUM, 0),
}


def denominators(poly: Poly) -> list[Fn]:
    return [atom for atom in poly.atoms if isinstance(atom, Fn) and atom.op is FormOp.INV]


def multiplied_out(poly: Poly, inverse: Fn, degree: int) -> Poly:
    """A polynomial times a power of one of its denominators, which is not 0."""
    parts = coefficients(poly, inverse).items()
    return add(*(multiply(part, raised(inverse.args[0], degree - k)) for k, part in parts))


def cleared(formula: Formula, probe: LinearOracle) -> Formula:
    """A formula whose relations are multiplied through by the denominators known not to be 0."""
    match formula:
        case Not(inner):
            return negation(cleared(inner, probe))
        case And(parts):
            return conjunction(*(cleared(part, probe) for part in parts))
        case Relation(op, poly):
            for atom in sorted(denominators(poly), reverse=True):
                [base] = atom.args
                if not probe.entails(nonzero(base)):
                    continue
                degree = max(coefficients(poly, atom))
                if op is FormOp.NEGATIVE and degree % 2 and not probe.entails(positive(base)):
                    degree += 1
                note(ProofRule.CLEAR)
                return cleared(make(op, multiplied_out(poly, atom, degree)), probe)
    return formula


def named_difference(facts: list[Fact]) -> list[Fact] | None:
    """From `k ≤ n`, put `k + d` for `n`, where that shows some count to be natural."""
    counts = {
        argument
        for fact in facts
        for place, argument in arguments(fact.formula)
        if place in _COUNTS or (argument.is_whole and not argument.is_nonnegative)
    }
    if not counts:
        return None
    for fact in facts:
        gap = _natural(fact.formula) or ZERO
        for symbol in sorted(s for s in gap.free if s.sort == NAT):
            slope, least = solved_for(gap, symbol) or (0, ZERO)
            is_counted = any(symbol in count.free for count in counts)
            if slope == 1 and least.is_nonnegative and least is not ZERO and is_counted:
                value = add(least, variable(witness("d", NAT)))
                named = equal(variable(symbol), value)
                reason = "for some natural number, as ", fact.formula
                link = lemma(ProofRule.DIFFERENCE, named, reason, fact.formula)
                return [*(f.restated(substitute(f.formula, {symbol: value})) for f in facts), link]
    return None


def _natural(formula: Formula) -> Poly | None:
    """The whole number that a formula says is not negative."""
    match formula:
        case Relation(FormOp.NEGATIVE, poly) if poly.is_whole:
            return shifted(negate(poly), -1)
        case Not(Relation(FormOp.NEGATIVE, poly)) if poly.is_whole:
            return poly
        case Not(Relation(FormOp.ZERO, poly)) if poly.is_whole and poly.is_nonnegative:
            return shifted(poly, -1)
    return None


def by_factorials(facts: list[Fact]) -> list[Fact] | None:
    """Binomial coefficients and rising factorials of naturals, as quotients of factorials."""

    def quotient(form: NormalForm) -> Poly | None:
        match form:
            case Fn(FormOp.CHOOSE, (n, k)) if is_closed(form):
                parts = factorial(n), inverse(factorial(k)), inverse(factorial(subtract(n, k)))
                return conditional(
                    conjunction(nonnegative(k), at_most(k, n)), multiply(*parts), ZERO
                )
            case Fn(FormOp.RISING, (a, k)) if is_closed(form) and a.is_whole and a.value != 1:
                before = shifted(a, -1)
                ratio = multiply(factorial(add(before, k)), inverse(factorial(before)))
                return conditional(conjunction(positive(a), nonnegative(k)), ratio, of(form))
        return None

    changed = [fact.restated(replaced(fact.formula, quotient)) for fact in facts]
    return None if changed == facts else changed
