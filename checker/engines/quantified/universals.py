"""Takes a `∀` apart into variables, conditions and a claim, and solves patterns for its variables.

The solutions are only guesses at useful instances. A `∀` may soundly be instantiated at any value.
"""

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from math import isqrt

from checker.engines.quantified.encoding import application, is_number
from checker.engines.quantified.reducer import Reducer, is_subset
from checker.logic import build
from checker.logic.binding import fresh, opened, parts, substitute
from checker.logic.build import operands, prim
from checker.logic.frozen import frozen
from checker.logic.terms import Bind, Binding, Lit, Op, Prim, Term, Var
from checker.logic.types import (
    INT,
    NAT,
    PROP,
    RAT,
    REAL,
    Fin,
    Named,
    Prod,
    Type,
    embeds,
    is_integral,
    is_signed,
)

MAX_VARIABLES = 5
MAX_SCANNED = 300  # terms of one body
MAX_POINT = 10**40

Pattern = tuple[Hashable, Sequence[Term]]  # an unknown function at arguments with variables in them


@frozen
class Universal:
    """`∀ variables, conditions → claim`."""

    variables: tuple[Var, ...]
    conditions: tuple[Term, ...]
    claim: Term

    @property
    def body(self) -> Term:
        return reduce(lambda rest, c: prim(Op.IMPLIES, c, rest), self.conditions[::-1], self.claim)

    @property
    def conjuncts(self) -> list[Term]:
        return [part for each in self.conditions for part in operands(Op.AND, each)]


def negated(prop: Term) -> Term:
    return prop.args[0] if isinstance(prop, Prim) and prop.op is Op.NOT else prim(Op.NOT, prop)


def universal(prop: Term, reducer: Reducer) -> Universal:
    """With the leading `∀` and `→` taken off, and `¬ ∃ x, p ∧ q` read as `∀ x, p → ¬ q`."""
    variables: list[Var] = []
    conditions: list[Term] = []
    while True:
        match prop:
            case Bind(Binding.FORALL) as binder:
                is_denied = False
            case Prim(Op.NOT, (Bind(Binding.EXISTS) as binder,)):
                is_denied = True
            case Prim(Op.IMPLIES, (condition, prop)):
                conditions.append(condition)
                continue
            case Prim(Op.NOT, (Prim(Op.AND, (condition, rest)),)):
                conditions.append(condition)
                prop = negated(rest)
                continue
            case _:
                break
        if len(variables) >= MAX_VARIABLES or not binder.var.type.free.isdisjoint(variables):
            break
        var, body, _ = opened(binder)
        prop = negated(body) if is_denied else body
        if isinstance(var.type, Prod) and reducer.listed(var, _premises(prop)) is None:
            left, right = (
                fresh(f"{var.name}₁", var.type.left),
                fresh(f"{var.name}₂", var.type.right),
            )
            variables += left, right
            prop = substitute(prop, {var: prim(Op.PAIR, left, right)})
        else:
            variables.append(var)
    return Universal(tuple(variables), tuple(conditions), prop)


def _premises(prop: Term) -> list[Term]:
    match prop:
        case Prim(Op.IMPLIES, (condition, _)) | Prim(Op.NOT, (Prim(Op.AND, (condition, _)),)):
            return operands(Op.AND, condition)
    return []


def patterns(fact: Universal, reducer: Reducer) -> tuple[list[Pattern], list[tuple[Term, Term]]]:
    """The unknown functions that are applied to its variables, and the sides of its comparisons."""
    calls: list[Pattern] = []
    sides = []
    pending, seen = [fact.body], set[Term]()
    while pending and len(seen) < MAX_SCANNED:
        term = reducer.head(pending.pop())
        if term in seen or term.free.isdisjoint(fact.variables):
            continue
        seen.add(term)
        match term:
            case Bind(Binding.FORALL | Binding.EXISTS):
                pending.append(opened(term)[1])
                continue
            case Bind():
                continue
            case Prim(Op.EQ | Op.LE | Op.LT, (left, right)) if is_number(left.type):
                sides.append((left, right))
        if found := application(term):
            calls.append(found)
        inner = found[1] if found else parts(term)
        pending += (each for each in reversed(inner) if isinstance(each, Term))
    return calls, sides


def number_at(value: int | Fraction, type_: Type) -> Term | None:
    """A numeral of a number type, or of a subtype of one, whose condition is not checked."""
    if isinstance(type_, Fin):
        return None if (n := number_at(value, NAT)) is None else build.fin_mk(n, type_)
    if isinstance(type_, Named) and is_subset(type_):
        inner = number_at(value, build.carrier(type_))
        return None if inner is None else build.wrap(inner, type_)
    if not is_number(type_) or (value < 0 and not is_signed(type_)):
        return None
    if max(abs(value.numerator), value.denominator) > MAX_POINT:
        return None
    if value.denominator == 1:
        return build.numeral(value, type_)
    if is_integral(type_):
        return None
    return prim(Op.DIV, build.numeral(value.numerator, type_), Lit(value.denominator, type_))


def solutions(pattern: Term, var: Var, target: Term, reducer: Reducer) -> Iterator[Term]:
    """Values of the variable that are likely to make the pattern equal to the target."""
    pattern = reducer.head(pattern)
    if pattern == var:
        yield reducer.head(target)
    elif isinstance(pattern, Prim) and var in pattern.free:
        for inner, wanted in _inverse_step(pattern, var, target, reducer):
            if wanted is not None:
                yield from solutions(inner, var, wanted, reducer)


def _inverse_step(
    term: Prim, var: Var, target: Term, reducer: Reducer
) -> Iterator[tuple[Term, Term | None]]:
    """Undo one operation: the operand that has the variable, and each value that it should take."""
    op, args, known = term.op, term.args, reducer.rational(target)
    inner = next((each for each in args if var in each.free), None)
    if inner is None or term.type == PROP:
        return
    other = args[-1] if inner is args[0] else args[0]
    match op:
        case Op.WRAP:
            yield inner, prim(Op.UNWRAP, target)
        case Op.UNWRAP if isinstance(inner.type, Named) and is_subset(inner.type):
            yield inner, build.wrap(reducer.head(target), inner.type)
        case Op.FIN_MK:
            yield inner, build.cast(target, NAT)
        case Op.PAIR:
            yield inner, prim(Op.FST if inner is args[0] else Op.SND, target)
        case _ if not is_number(term.type):
            pass
        case Op.CAST | Op.CLAMP | Op.FLOOR:
            yield (
                inner,
                moved(target, inner.type) if known is None else number_at(known, inner.type),
            )
        case Op.NEG:
            yield inner, prim(op, target)
        case Op.INV:
            yield inner, prim(op, target)
        case Op.MUL | Op.POW if other == inner or (op is Op.POW and reducer.rational(other) == 2):
            if isinstance(known, int) and known >= 0 and (root := isqrt(known)) ** 2 == known:
                yield from ((inner, number_at(each, inner.type)) for each in (root, -root))
        case Op.ADD if other == inner:
            yield inner, prim(Op.DIV, target, Lit(2, term.type))
        case _ if var in other.free:
            pass
        case Op.ADD:
            yield inner, prim(Op.SUB, target, other)
        case Op.MUL:
            yield inner, prim(Op.DIV, target, other)
        case Op.SUB if inner is args[0]:
            yield inner, prim(Op.ADD, target, other)
        case Op.DIV if inner is args[0]:
            yield inner, prim(Op.MUL, target, other)
        case Op.SUB | Op.DIV:
            yield inner, prim(op, other, target)


def moved(number: Term, type_: Type) -> Term | None:
    """A number converted to another type, which keeps its value if that type has it."""
    if embeds(number.type, type_):
        return build.cast(number, type_)
    if isinstance(type_, Fin):
        return None if (n := moved(number, NAT)) is None else build.fin_mk(n, type_)
    if number.type in (RAT, REAL) and type_ in (NAT, INT):
        return moved(prim(Op.FLOOR, number), type_)
    if (number.type, type_) == (INT, NAT):
        return prim(Op.CLAMP, number)
    return number if number.type == type_ else None
