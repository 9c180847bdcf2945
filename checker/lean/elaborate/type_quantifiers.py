"""A quantifier over types inside a formula, which no term of ours can hold.

`∃ W : Type, p W` is read as `p (Fin 1) ∨ … ∨ p (Fin 4) ∨ u`, where `u` is unread and stands for the
whole of it. The two are equivalent, since each of the cases implies `u`. So a small witness proves
it, and nothing can disprove it. Likewise `∀ W : Type, p W` is a conjunction, which a small type can
disprove and nothing can prove.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from checker.lean.elaborate import unread
from checker.lean.elaborate.values import Local, Value
from checker.lean.errors import Unreadable
from checker.lean.syntax import tree
from checker.logic import build
from checker.logic.binding import fin, substitute
from checker.logic.statement import unused_name
from checker.logic.terms import Op, Term
from checker.logic.types import NAT, PROP, TypeVar

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

_SIZES = (1, 2, 3, 4)


def elaborate(e: Elaborator, syntax: tree.Binding, sort: tree.Syntax) -> Value:
    at, binder = syntax.at, syntax.binder
    error = Unreadable("inner type quantifier", "a type is bound inside a formula", at)
    # A `Sort u` may be `Prop`, of which `Fin 2` is no value.
    is_type = e.environment.module.code.text.startswith("Type", sort.at)
    if not is_type or binder.relation or not unread.is_allowed(e.constants):
        raise error
    # The body is read at a variable, so that it gets no instance that only `Fin n` has.
    variable = TypeVar(unused_name("W", e.header.names))
    e.header.names.add(variable.name)
    try:
        with e.scope():
            e.bind(binder.name, Local(binder.name, at, variable))
            body = e.sort(syntax.body)
    except Unreadable as other:
        raise error from other
    if not isinstance(body, Value):
        raise error
    name, connective = unread.new_name(e), Op.AND if syntax.symbol == "∀" else Op.OR

    def make() -> Term:
        generic = body.build()
        classes = unread.take_instances(e) if e.environment.entry.is_definition else []
        unknown = unread.body(e, error, PROP)
        whole = unread.call(e, at, name, unknown, generic.free - {variable}, classes)
        for size in reversed(_SIZES):
            case = substitute(generic, {variable: fin(build.numeral(size, NAT))})
            whole = build.prim(connective, case, whole)
        return whole

    return Value(at, PROP, make)
