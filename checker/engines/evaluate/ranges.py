"""Finitely many candidates for a variable of an infinite type, read off the conditions on it.

The candidates include every value that meets the conditions, and may include others.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import product
from typing import TYPE_CHECKING

from flint import fmpz

from checker.engines.evaluate import domains
from checker.engines.evaluate.limits import Undecided
from checker.engines.evaluate.numbers import Value
from checker.engines.evaluate.values import Function
from checker.engines.lowering.folding import replaced
from checker.logic.binding import bind, opened, substitute
from checker.logic.build import apply, conjunction, operands, prim
from checker.logic.terms import FALSE, Apply, Bind, Binding, Lit, Op, Prim, Term, Var
from checker.logic.types import FRACTIONAL, INTEGRAL, NAT, PROP, Fun, Number

if TYPE_CHECKING:
    from checker.engines.evaluate.machine import Env, Machine

MAX_FACTORED_BITS = 100
MAX_SUPERSET = 16

Span = Callable[["Env"], Sequence[Value] | None]


def witness_conditions(term: Bind) -> list[Term]:
    """What any witness of a quantifier must meet, whatever the inner variables are."""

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
    """Where any witness y must be some `f i` with i in ℕ, the same quantifier over i, at `f i`.

    No sweep of ℝ can pick out the range of a sequence, while one of ℕ can.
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


def span_of(machine: Machine, var: Var, conditions: Sequence[Term]) -> Span:
    if isinstance(var.type, Fun):
        return _subsets(machine, var, conditions)
    found = filter(None, (bound(var, condition) for condition in conditions))
    bounds = [(op, is_upper, machine.compile(limit)) for op, is_upper, limit in found]
    multiples = [machine.compile(n) for part in conditions if (n := _multiple(var, part))]
    is_discrete, least = var.type in INTEGRAL, [0] if var.type == NAT else []

    def span(env: Env) -> Sequence[Value] | None:
        lows, highs = list(least), []
        for op, is_upper, code in bounds:
            try:
                limit = code(env)
            except Undecided:
                continue
            if op is Op.EQ:
                return (limit,)
            if is_discrete and type(limit) is int:
                if is_upper:
                    highs.append(limit + (op is Op.LE))
                else:
                    lows.append(limit + (op is Op.LT))
        if multiples and not (lows and highs and min(highs) - max(lows) < 8):
            with suppress(Undecided):
                divisors = _divisors(machine, multiples[0](env))
                return divisors if least else [*divisors, *(-divisor for divisor in divisors)]
        return range(max(lows), min(highs)) if lows and highs else None

    return span


def _multiple(var: Var, condition: Term) -> Term | None:
    """The n of `n % var = 0`."""
    match condition:
        case Prim(Op.EQ, (Prim(Op.MOD, (number, divisor)), Lit(0))):
            return number if divisor == var and var not in number.free else None
    return None


def _divisors(machine: Machine, number: Value) -> list[int]:
    if type(number) is not int or not 0 < number.bit_length() <= MAX_FACTORED_BITS:
        raise Undecided("the divisors cannot be listed")
    machine.meter.spend(20 + 2 ** (number.bit_length() // 6))
    divisors = [1]
    for prime, power in fmpz(number).factor():
        machine.meter.spend(len(divisors) * power)
        divisors = [d * int(prime) ** exponent for d in divisors for exponent in range(power + 1)]
    return sorted(divisors)


def _subsets(machine: Machine, var: Var, conditions: Sequence[Term]) -> Span:
    """The sets of integers that a condition `∀ x, var x → …` allows."""
    for condition in conditions:
        match condition:
            case Bind(Binding.FORALL, x, Prim(Op.IMPLIES, (Apply(subset, y), is_allowed))):
                if subset == var and x == y and var not in is_allowed.free and x.type in INTEGRAL:
                    return _subsets_of(machine, machine.members(x, is_allowed))
    return lambda env: None


def _subsets_of(machine: Machine, members: domains.Points) -> Span:
    def span(env: Env) -> Sequence[Value] | None:
        try:
            points = members(env)
        except Undecided:
            return None
        if domains.count(points) > MAX_SUPERSET or not all(type(p) is int for p in points):
            return None
        machine.meter.spend((20 + len(points)) << len(points))
        keys = [(point,) for point in points]
        rows = product((False, True), repeat=len(keys))
        return [Function(zip(keys, row, strict=True), False) for row in rows]

    return span
