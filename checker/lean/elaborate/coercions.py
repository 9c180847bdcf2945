"""Coercions: those Lean inserts unasked, and the arrows `↑`, `⇑` and `↥`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from checker.lean.elaborate import calls, library
from checker.lean.elaborate.values import SORT, Constant, Meaning, Value
from checker.lean.errors import Unreadable
from checker.lean.syntax.tree import Operator, Syntax, bare
from checker.logic import build
from checker.logic.binding import bind, fresh
from checker.logic.terms import Binding, Op
from checker.logic.types import (
    INT,
    NAT,
    PROP,
    RAT,
    Fin,
    Fun,
    Named,
    Type,
    TypeVar,
    embeds,
    type_name,
)

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

COERCIONS = ("Coe", "CoeOut", "CoeTC", "CoeHead", "CoeTail")
TO_FUNCTIONS = ("CoeFun", "FunLike", "DFunLike")
_LONGEST_CHAIN = 4
_ONE_STEP = {"Finset": "Finset.toSet", "Subtype": "Subtype.val"}
_CASTS_INTO_FIN = frozenset({"Fin.NatCast", "Fin.CommRing", "Fin.IntCast"})


def coerce(e: Elaborator, value: Value, expected: Type) -> Value:
    if result := _coerced(e, value, expected):
        return result
    found, wanted = e.unifier.resolve(value.type), e.unifier.resolve(expected)
    raise Unreadable("type mismatch", f"a term in {found} stands where {wanted} belongs", value.at)


def cast(e: Elaborator, at: int, number: Value, type_: Type) -> Value:
    """`Nat.cast` and the like, whose target may be found only later."""
    return Value(at, type_, lambda: build.cast(number.build(), e.unifier.finished(type_, at)))


def has_coercion(e: Elaborator, source: Type, target: Type) -> bool:
    """Whether one type is below another, when Lean looks for the largest among operands."""
    if e.unifier.head(source) == PROP:
        return False
    probe = e.hole(0, source)
    return isinstance(probe, Value) and not e.failure_of(lambda: coerce(e, probe, target))


def _coerced(e: Elaborator, value: Value, expected: Type, steps: int = 0) -> Value | None:
    if e.unifier.unify(value.type, expected):
        return value
    at, source, target = value.at, e.unifier.head(value.type), e.unifier.head(expected)
    if isinstance(source, Fin) and _CASTS_INTO_FIN & e.environment.open_namespaces:
        raise Unreadable("Fin.NatCast", "casts between Fin and ℕ are ambiguous here", at)
    if embeds(source, target) or (source in (NAT, INT, RAT) and isinstance(target, TypeVar)):
        return Value(at, expected, lambda: build.cast(value.build(), target))
    if source == PROP and type_name(target) == "Bool":
        return calls.call_library(e, at, "Decidable.decide", value)
    if type_name(source) == "Bool" and target == PROP:
        true = calls.call_library(e, at, "Bool.true")
        return Value(at, PROP, lambda: build.prim(Op.EQ, value.build(), true.build()))
    if isinstance(source, Fun) and type_name(target) == "Set":
        fits = e.unifier.unify(source, Fun(library.element(target), PROP))
        return calls.call_library(e, at, "setOf", value) if fits else None
    if steps == _LONGEST_CHAIN:
        return None
    if direct := _declared(e, value.type, expected):
        step = _applied(e, direct, value)
    elif isinstance(source, Named):
        step = as_function(e, value) if isinstance(target, Fun) else None
        step = step or _one_step(e, value)
    else:
        return None
    return step and _coerced(e, step, expected, steps + 1)


def _declared(e: Elaborator, source: Type, target: Type | None = None) -> Constant | None:
    """The project's coercion from one kind of type, to another if that is given."""

    def kind(type_: Type) -> str:
        return type_name(e.unifier.head(type_))

    def is_like(type_: Type, other: Type | None) -> bool:
        return not other or kind(type_) == kind(other)

    def fits(method: Constant) -> bool:
        subject = next((each for each in reversed(method.parameters) if each.explicit), None)
        return bool(subject and is_like(subject.type, source) and is_like(method.result, target))

    instances = e.constants.instances
    return instances.method(e, source, *COERCIONS, fits=fits) or (
        instances.method(e, target, *COERCIONS, fits=fits) if target else None
    )


def _one_step(e: Elaborator, value: Value) -> Value | None:
    """The coercion that a type has of its own, which needs no target."""
    source = e.unifier.head(value.type)
    name = type_name(source)
    if isinstance(source, Fin):
        return Value(value.at, NAT, lambda: build.cast(value.build(), NAT))
    method = _declared(e, value.type) or library.find(_ONE_STEP.get(name, f"{name}.coe"))
    return _applied(e, method, value)


def as_function(e: Elaborator, value: Value) -> Value | None:
    source = e.unifier.head(value.type)
    if isinstance(source, Fun):
        return value
    name = type_name(source)
    if name == "Set":
        return calls.call_library(e, value.at, "Set.Mem", value)
    method = e.constants.instances.method(e, value.type, *TO_FUNCTIONS)
    return _applied(e, method or library.find(f"{name}.coeFn"), value)


def _applied(e: Elaborator, function: Constant | None, value: Value) -> Value | None:
    result = function and calls.call(e, value.at, function, [value])
    return result if isinstance(result, Value) else None


def coerce_to_type(e: Elaborator, meaning: Meaning) -> Meaning:
    """A type or a proposition as it is, and a set as the type of its members."""
    if isinstance(meaning, Type):
        return meaning
    at, source = meaning.at, e.unifier.head(meaning.type)
    if (name := type_name(source)) not in ("Set", "Finset"):
        return coerce(e, meaning, PROP)
    member = fresh("x", e.unifier.finished(library.element(source), at))
    inside = calls.call_library(e, at, f"{name}.Mem", meaning, Value.of(at, member))
    return library.named(at, "Subtype", member.type, bind(Binding.LAMBDA, member, inside.build()))


def arrow(e: Elaborator, at: int, symbol: str, operand: Syntax, expected: Type | None) -> Meaning:
    if symbol == "↥" or (symbol == "↑" and expected is SORT):
        return e.sort(operand)
    if symbol == "⇑":
        return _function_arrow(e, e.value(operand), expected)
    target = expected or e.unifier.new_type()

    def run() -> Value:
        if e.printed:
            return _printed_arrow(e, operand, target)
        # What still waits for a type, such as a `match`, takes the target and is not cast.
        inner = e.value(operand)
        is_arrow = isinstance(whole := bare(operand), Operator) and whole.symbol == "↑"
        if e.unifier.is_unknown(inner.type) and not is_arrow and _has_arrow_as_leaf(whole):
            raise Unreadable("unknown type", "an inner `↑` has no known target", at)
        return coerce(e, inner, target)

    # Lean does without the target unless that leaves an inner arrow with no expected type.
    forcible = e.printed or not _has_arrow_as_leaf(operand)
    return e.when(at, lambda: not e.unifier.is_unknown(target), run, target, forcible)


def _has_arrow_as_leaf(syntax: Syntax) -> bool:
    match bare(syntax):
        case Operator(_, "↑"):
            return True
        case Operator(_, "+" | "-" | "*" | "/" | "%" | "^" | "•", operands):
            return any(map(_has_arrow_as_leaf, operands))
    return False


def _function_arrow(e: Elaborator, value: Value, expected: Type | None) -> Meaning:
    def run() -> Value:
        own = e.constants.instances.method(e, value.type, *TO_FUNCTIONS)
        if function := _applied(e, own, value) or as_function(e, value):
            return function
        raise not_a_function(e, value)

    return e.when(value.at, lambda: not e.unifier.is_unknown(value.type), run, expected)


def not_a_function(e: Elaborator, value: Value) -> Unreadable:
    message = f"a term in {e.unifier.resolve(value.type)} is used as a function"
    return Unreadable("not a function", message, value.at)


def _printed_arrow(e: Elaborator, operand: Syntax, target: Type) -> Value:
    """A page prints an arrow only where there is a coercion, but prints neither of its types."""
    with e.settled():
        inner = e.value(operand)
    if not e.unifier.is_unknown(target):
        if e.unifier.could_unify(inner.type, target):
            raise Unreadable("hidden type", "the page hides what `↑` converts", operand.at)
        return coerce(e, inner, target)
    if step := _one_step(e, inner):
        return step
    raise Unreadable("hidden type", "the page hides the target of `↑`", operand.at)
