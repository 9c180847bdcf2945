"""What a quantifier asks of its witness, and the integers that such conditions leave."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from flint import fmpz

from checker.engines.evaluate.compile.code import Env
from checker.engines.evaluate.domains.scalars import Numbers
from checker.engines.evaluate.limits import Undecided, charge
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.sweep import attempt
from checker.engines.evaluate.unknowns import NeedsCase
from checker.engines.lowering.folding import replaced
from checker.logic.binding import bind, opened, substitute
from checker.logic.build import apply, conjunction, operands, prim
from checker.logic.terms import FALSE, Apply, Bind, Binding, Lit, Op, Prim, Term, Var
from checker.logic.types import FRACTIONAL, INTEGRAL, NAT, PROP, Fun, Number

if TYPE_CHECKING:
    from checker.engines.evaluate.compile.compiler import Compiler

MAX_FACTORED_BITS = 100

Span = Callable[[Env], Sequence[Value] | None]


def witness_conditions(term: Bind) -> list[Term]:
    """Propositions that any witness must meet: for `∀ x, p x → q x`, that includes `p x`.

    A witness of `∀` is a counterexample. The list need not be complete.
    """

    def implied(formula: Term, truth: bool) -> list[Term]:
        match formula, truth:
            case (Bind(Binding.EXISTS, var, body), True) | (Bind(Binding.FORALL, var, body), False):
                inner = [part for part in implied(body, truth) if var not in part.free]
                return [*inner, formula] if truth else inner
            case (Prim(Op.AND as op), True) | (Prim(Op.OR as op), False):
                return [found for part in operands(op, formula) for found in implied(part, truth)]
            case Prim(Op.IMPLIES, (premise, conclusion)), False:
                return implied(premise, True) + implied(conclusion, False)
            case Prim(Op.NOT, (negated,)), _:
                return implied(negated, not truth)
            case Bind(Binding.EXISTS, var, body), False if isinstance(term.var.type, Fun):
                return [bind(Binding.FORALL, var, prim(Op.NOT, body))]
        return [formula] if truth else []

    return implied(term.body, term.kind is Binding.EXISTS)


def by_index(term: Bind) -> Bind:
    """Turn a quantifier over the range of a sequence into one over its index.

    `∀ y, (∃ i : ℕ, f i = y) → p y` becomes a `∀ i` with `f i` for y. A sweep of ℝ cannot pick out
    the range of f, but a sweep of ℕ can go through it.
    """
    if term.var.type in FRACTIONAL:
        for condition in witness_conditions(term):
            if found := as_image(term.var, condition):
                index, value, _ = found
                return bind(term.kind, index, substitute(term.body, {term.var: value}))
    return term


def as_image(var: Var, condition: Term) -> tuple[Var, Term, Term] | None:
    """The i, `f i` and `p i` of `∃ i : ℕ, p i ∧ f i = var`."""
    if isinstance(condition, Bind) and condition.kind is Binding.EXISTS:
        index, body, _ = opened(condition)
        conjuncts = operands(Op.AND, body)
        for part in conjuncts if index.type == NAT else ():
            match bound(var, part):
                case Op.EQ, _, value:
                    rest = conjunction(other for other in conjuncts if other != part)
                    return index, value, substitute(rest, {var: value})
    return None


def is_finite_set(term: Bind) -> bool:
    """Whether any witness of a quantifier must be a finite set."""
    for condition in witness_conditions(term):
        match condition:
            case Prim(Op.FINITE, (Bind(Binding.LAMBDA, x, Apply(subset, y)),)):
                if subset == term.var and x == y:
                    return True
    return False


def least_set(term: Bind) -> Term | None:
    """For a quantifier over sets of numbers, the points that any witness must hold.

    Where a condition `∀ x, …` reads the set at x alone, these are the x at which the condition
    would fail if x were left out.
    """
    for condition in witness_conditions(term):
        match condition:
            case Bind(Binding.FORALL, x, body) if term.var in body.free:
                if isinstance(x.type, Number) and term.var.type == Fun(x.type, PROP):
                    without = replaced(body, apply(term.var, x), FALSE)
                    if term.var not in without.free:
                        return bind(Binding.LAMBDA, x, prim(Op.NOT, without))
    return None


def bound(var: Var, condition: Term) -> tuple[Op, bool, Term] | None:
    """The relation of a variable to a term without it, and whether the variable is on the left."""
    if isinstance(condition, Prim) and condition.op in (Op.LT, Op.LE, Op.EQ):
        left, right = condition.args
        if left == var and var not in right.free:
            return condition.op, True, right
        if right == var and var not in left.free:
            return condition.op, False, left
    return None


def interval_of(compiler: Compiler, var: Var, conditions: Sequence[Term]) -> Span | None:
    """Just the integers that meet the conditions, if each of those is a `<` or a `≤`."""
    bounds = [bound(var, condition) for condition in conditions]
    if not bounds or not all(each and each[0] is not Op.EQ for each in bounds):
        return None
    return span_of(compiler, var, conditions, is_exact=True)


def span_of(
    compiler: Compiler, var: Var, conditions: Sequence[Term], is_exact: bool = False
) -> Span:
    """Code for a finite list of integers that holds every one that meets the conditions.

    It uses bounds such as `var < n`, and `var ∣ n`. With `is_exact` it gives None rather than
    ignore a bound that it cannot evaluate.
    """
    found = filter(None, (bound(var, condition) for condition in conditions))
    bounds = [(op, is_upper, compiler.compile(limit)) for op, is_upper, limit in found]
    multiples = [compiler.compile(n) for part in conditions if (n := _multiple(var, part))]
    domain = compiler.compile(var.type)

    def span(env: Env) -> Sequence[Value] | None:
        if not (isinstance(numbers := domain(env), Numbers) and numbers.type in INTEGRAL):
            return None
        lows, highs = [0] if numbers.is_natural else [], list[int]()
        for op, is_upper, code in bounds:
            limit = attempt(code, env)
            if type(limit) is not int:
                if isinstance(limit, NeedsCase):
                    raise limit
                if is_exact:
                    return None
                continue
            if is_upper or op is Op.EQ:
                highs.append(limit + (op is not Op.LT))
            if not is_upper or op is Op.EQ:
                lows.append(limit + (op is Op.LT))
        if multiples and not (lows and highs and min(highs) - max(lows) < 8):
            with suppress(Undecided):
                divisors = _divisors(multiples[0](env))
                return divisors if numbers.is_natural else [*divisors, *(-d for d in divisors)]
        return range(max(lows), min(highs)) if lows and highs else None

    return span


def _multiple(var: Var, condition: Term) -> Term | None:
    """The n of `n % var = 0`."""
    match condition:
        case Prim(Op.EQ, (Prim(Op.MOD, (number, divisor)), Lit(0))):
            return number if divisor == var and var not in number.free else None
    return None


def _divisors(number: Value) -> list[int]:
    if type(number) is not int or not 0 < number.bit_length() <= MAX_FACTORED_BITS:
        raise Undecided("the divisors cannot be listed")
    charge(20 + 2 ** (number.bit_length() // 6))
    divisors = [1]
    for prime, power in fmpz(number).factor():
        charge(len(divisors) * power)
        divisors = [d * int(prime) ** exponent for d in divisors for exponent in range(power + 1)]
    return sorted(divisors)
