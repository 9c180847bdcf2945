"""A set used as a type, and the arithmetic that Mathlib gives some subtypes of numbers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from checker.lean.elaborate import calls, library
from checker.lean.elaborate.values import Value
from checker.lean.errors import mismatch
from checker.logic import build
from checker.logic.binding import bind, fresh
from checker.logic.operations import Operation, applied
from checker.logic.terms import Bind, Binding, Call, Lit, Op, Prim, Term
from checker.logic.types import INT, NAT, PROP, RAT, REAL, Fun, Named, Type, type_name

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

# The operations that keep to a subset, and so act on it as they do on all numbers. A numeral is
# listed by its value.
_CLOSED_UNDER: dict[str, set[object]] = {
    "positive": {"Add", "Mul", "Pow", "Div", "Inv", 1},
    "Set.Icc": {"Mul", "Pow", 0, 1},
    "Set.Ico": {"Mul", 0},
    "Set.Ioc": {"Mul", "Pow", 1},
    "Set.Ioo": {"Mul"},
}


def of_members(e: Elaborator, members: Value) -> Type:
    """`↥s`, the subtype of a set's members. In `Set.Icc 1 9` the element type is not yet known, so
    the predicate is a metavariable until it is."""
    at, source = members.at, e.unifier.head(members.type)
    element = library.element(source)
    e.reliance.add({"Coe", "Membership"}, [members.type])

    def condition() -> Term:
        member = fresh("x", e.unifier.finished(element, at))
        name = f"{type_name(source)}.Mem"
        inside = calls.call_library(e, at, name, members, Value.of(at, member))
        return bind(Binding.LAMBDA, member, inside.build())

    def is_ready() -> bool:
        return e.unifier.is_complete(element) and not e.failure_of(members.build)

    if e.unifier.is_complete(element):
        return library.named(at, "Subtype", e.unifier.resolve(element), condition())
    unknown = e.unifier.new_term(Fun(element, PROP))

    def settle() -> Value:
        if not e.unifier.unify(unknown, condition()):
            raise mismatch("two sets are used as one type", at)
        return members

    e.when(at, is_ready, settle, members.type)
    return library.named(at, "Subtype", element, unknown)


def is_waiting(e: Elaborator, type_: Type) -> bool:
    """Whether it is a subtype of a type that is not yet known. Lean's search for a coercion from
    one settles nothing, and waits: with `x : Set.Icc 0 1`, `(x : ℝ)` is the cast of 0 or 1 in ℕ."""
    found = e.unifier.head(type_)
    return type_name(found) == "Subtype" and e.unifier.is_unknown(library.element(found))


def lifted(operation: Operation) -> Term | None:
    """The operation as a function, on `{x // 0 < x}` or an interval from 0 to 1. None if Mathlib
    does not give it to that subtype."""
    subject, detail = operation.subject, operation.detail
    if not isinstance(subject, Named) or type_name(subject) != "Subtype":
        return None
    carrier, key = build.carrier(subject), detail if operation.name == "OfNat" else operation.name
    if carrier not in (NAT, INT, RAT, REAL) or key not in _CLOSED_UNDER.get(_kind(subject), ()):
        return None
    is_field = carrier in (RAT, REAL)
    if (key in ("Div", "Inv") and not is_field) or (key == "Pow" and detail != NAT):
        return None
    inner = Operation(operation.name, carrier, detail)
    function = inner.function(inner.primitive)

    def body(*operands: Term) -> Term:
        numbers = (build.prim(Op.UNWRAP, x) if x.type == subject else x for x in operands)
        return build.wrap(applied(function, *numbers), subject)

    return operation.function(body)


def _kind(subtype: Named) -> str:
    match subtype.args[1]:
        case Bind(var=var, body=Prim(Op.LT, (Lit(0), member))) if member == var:
            return "positive"
        case Bind(var=var, body=Call(mem, (_, Call(interval, (_, Lit(0), Lit(1))), member))):
            return interval.name if mem.name == "Set.Mem" and member == var else ""
        case Bind(var=var, body=Call(mem, (_, Call(interval, ()), member))):
            is_unit = (mem.name, interval.name, member) == ("Set.Mem", "unitInterval", var)
            return "Set.Icc" if is_unit else ""
    return ""
