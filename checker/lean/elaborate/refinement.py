"""Types that depend on a number which is being matched.

In `match n, (v : Fin n → ℕ) with | k + 1, v => v 0`, Lean gives the inner `v` the type
`Fin (k + 1) → ℕ`. Our terms have no casts between equal types, so the value is carried over
instead: `fun i => v ⟨i, _⟩`. Within the alternative `n = k + 1`, so that changes nothing.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from checker.lean.elaborate.values import Value
from checker.logic import build
from checker.logic.binding import bind, fresh, substitute
from checker.logic.node import Node
from checker.logic.terms import Binding, Op, Term
from checker.logic.types import NAT, Fin, Fun, Prod, Type

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator


def refined(e: Elaborator, type_: Type, numbers: Mapping[Node, Node]) -> Type:
    """The type at those numbers, or the very same type if no value can be carried over."""
    if not numbers or e.unifier.resolve(type_).free.isdisjoint(numbers):
        return type_
    plain = e.unifier.unaliased(e.unifier.resolve(type_))
    is_possible = isinstance(plain, Type) and _can_carry(plain, frozenset(numbers))
    return substitute(e.unifier.resolve(type_), numbers) if is_possible else type_


def _can_carry(type_: Type, changed: frozenset[Node]) -> bool:
    match type_:
        case Fun(left, right) | Prod(left, right):
            return _can_carry(left, changed) and _can_carry(right, changed)
    return isinstance(type_, Fin) or type_.free.isdisjoint(changed)


def refine_locals(e: Elaborator, numbers: Mapping[Node, Node]) -> None:
    for name, local in e.locals.items() if numbers else ():
        if isinstance(value := local.meaning, Value) and not local.instance:
            type_ = refined(e, value.type, numbers)
            if type_ is not value.type:
                e.locals = {**e.locals, name: replace(local, meaning=carried(e, value, type_))}


def carried(e: Elaborator, value: Value, type_: Type) -> Value:
    if type_ is value.type:
        return value
    at = value.at
    return Value(at, type_, lambda: _carry(value.build(), e.unifier.finished(type_, at)))


def _carry(term: Term, target: Type) -> Term:
    match term.type, target:
        case source, _ if source == target:
            return term
        case Fin(), Fin() as wanted:
            return build.fin_mk(build.cast(term, NAT), wanted)
        case Fun(inner, _), Fun(outer, result):
            var = fresh("i", outer)
            return bind(Binding.LAMBDA, var, _carry(build.apply(term, _carry(var, inner)), result))
        case Prod(), Prod(left, right):
            first, second = build.prim(Op.FST, term), build.prim(Op.SND, term)
            return build.prim(Op.PAIR, _carry(first, left), _carry(second, right))
    build.expect(term, target, "a value whose type depends on a pattern")
    return term
