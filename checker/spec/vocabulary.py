"""Shorthands for Lean's and Mathlib's notation."""

from functools import reduce

from checker.library.mathlib import finsets, sets
from checker.library.mathlib.basics import BOOL
from checker.library.mathlib.generics import complement
from checker.library.notation import Body, Expr, Operand, false, operation, term_of, true, wrap
from checker.logic import build, types
from checker.logic.errors import IllTyped
from checker.logic.terms import Op
from checker.logic.types import NAT, Fin, Handle, Named, Type, a_type, function_type

Prop = Expr


def Fun(domain: Type | Handle, codomain: Type | Handle, *more: Type | Handle) -> types.Fun:
    """`Fun(α, β, γ)` is `α → β → γ`."""
    *domains, result = map(a_type, (codomain, *more))
    return types.Fun(a_type(domain), function_type(domains, result))


def typed(value: Operand, type_: Type | Handle) -> Expr:
    """Lean's `(value : type)`, for a Python value whose place does not tell its type."""
    term = term_of(value, a_type(type_))
    build.expect(term, a_type(type_), "the value")
    return Expr(term)


def univ(type_: Type | Handle) -> Expr:
    """`Set.univ`."""
    return sets.universe(α=type_)


def everything(type_: Type | Handle) -> Expr:
    """`Finset.univ`."""
    return finsets.universe(α=type_)


def total(over: Type | Handle | Expr, term: Body) -> Expr:
    """`∑`, over a finite type or a Finset."""
    return finsets.finite_sum(_range(over), term)


def product(over: Type | Handle | Expr, factor: Body) -> Expr:
    """`∏`, over a finite type or a Finset."""
    return finsets.finite_product(_range(over), factor)


def _range(over: Type | Handle | Expr) -> Expr:
    return everything(over) if isinstance(over, Type | Handle) else over


def all_of(*props: Expr) -> Expr:
    """`p ∧ q ∧ r`, grouped to the right as in Lean."""
    return _connected(Op.AND, props or (true,))


def any_of(*props: Expr) -> Expr:
    return _connected(Op.OR, props or (false,))


def _connected(op: Op, props: tuple[Expr, ...]) -> Expr:
    return reduce(lambda rest, first: operation(op, first, rest), reversed(props))


def holds(value: Expr) -> Expr:
    """A `Bool` as a proposition: `value = true`."""
    return typed(value, BOOL) == typed(True, BOOL)


def top(type_: Type | Handle) -> Expr:
    return Expr(build.extreme(Op.TOP, a_type(type_)))


def bottom(type_: Type | Handle) -> Expr:
    return Expr(build.extreme(Op.BOT, a_type(type_)))


def sup(left: Operand, right: Operand) -> Expr:
    """`⊔`."""
    return operation(Op.MAX, left, right)


def inf(left: Operand, right: Operand) -> Expr:
    """`⊓`."""
    return operation(Op.MIN, left, right)


def primitive(name: str, *operands: Operand, into: Type | Handle | None = None) -> Expr:
    """An operation of the logic that has no notation here, by its name in `Op`."""
    op, target = Op.__members__.get(name.upper()), a_type(into) if into else None
    match op, operands, target:
        case Op.WRAP, (value,), Named():
            return wrap(target, value)
        case Op.FIN_MK, (value,), Fin():
            return Expr(build.fin_mk(term_of(value, NAT), target))
        case Op.NOT, (Expr() as value,), None:
            return complement(value)
        case Op(), _, None:
            return Expr(build.prim(op, *map(term_of, operands)))
    raise IllTyped(f"there is no primitive {name} of these operands")
