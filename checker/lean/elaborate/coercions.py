"""Coercions: those Lean inserts unasked, and the arrows `↑`, `⇑` and `↥`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from checker.lean.elaborate import (
    calls,
    library,
    matrices,
    old_versions,
    patterns,
    reindexing,
    substructures,
    subtypes,
)
from checker.lean.elaborate.instances import operations, reliance, search
from checker.lean.elaborate.instances.goals import OUTPUT, Goal, Vague, reduced
from checker.lean.elaborate.values import (
    SORT,
    Alias,
    Combined,
    Constant,
    Meaning,
    Transformed,
    Value,
    check_read,
)
from checker.lean.errors import Doubt, Unreadable, mismatch
from checker.lean.project.classes import COERCIONS, operation_of
from checker.lean.project.instances import Instance
from checker.lean.syntax.attributes import DEFAULT_PRIORITY
from checker.lean.syntax.tree import Operator, Syntax, bare
from checker.logic import build
from checker.logic.binding import bind, fresh
from checker.logic.operations import SUBSTRUCTURES
from checker.logic.terms import Binding, Op, Term
from checker.logic.types import (
    ENNREAL,
    INT,
    NAT,
    PROP,
    RAT,
    Fin,
    Fun,
    Named,
    Number,
    Type,
    TypeVar,
    embeds,
    type_name,
)

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator
    from checker.lean.elaborate.instances.search import Candidate

_LONGEST_CHAIN = 4
_ONE_STEP = {"Finset": "Finset.toSet", "Subtype": "Subtype.val"}
_EXTENDED = ("WithBot", "WithTop")


def coerce(e: Elaborator, value: Value, expected: Type) -> Value:
    if subtypes.is_waiting(e, value.type) and not e.unifier.could_unify(value.type, expected):
        later = partial(coerce, e, value, expected)
        waiting = e.when(value.at, lambda: not subtypes.is_waiting(e, value.type), later, expected)
        assert isinstance(waiting, Value)
        return waiting
    if result := _coerced(e, value, expected) or reindexing.reindexed(e, value, expected):
        return result
    found, wanted = e.unifier.resolve(value.type), e.unifier.resolve(expected)
    check_read(e.unifier.head(found), e.unifier.head(wanted))
    raise mismatch(f"a term in {found} is used as one in {wanted}", value.at)


def cast(e: Elaborator, at: int, number: Value, type_: Type) -> Value:
    """`Nat.cast` and the like, whose target may be found only later."""
    e.reliance.add({"Coe"}, [type_])

    def make() -> Term:
        target = e.unifier.finished(type_, at)
        own = _into_ring(e, number, target)
        return own.build() if own else build.cast(number.build(), target)

    return Value(at, type_, make)


def _into_ring(e: Elaborator, number: Value, target: Type) -> Value | None:
    """The cast of a whole number or a polynomial to a ring of the library's."""
    source = e.unifier.head(number.type)
    if source == NAT or isinstance(source, Fin):
        field = "natCast"
    elif source == INT:
        field = "intCast"
    elif type_name(source) == "Polynomial":
        field = "polynomialCast"
    else:
        return None
    if not library.find(name := f"{type_name(target)}.{field}"):
        return None
    found = calls.call_library(e, number.at, name, number)
    return found if e.unifier.unify(found.type, target) else None


def has_coercion(e: Elaborator, source: Type, target: Type) -> bool:
    """Whether one type is below another, when Lean looks for the largest among operands."""
    if e.unifier.head(source) == PROP or subtypes.is_waiting(e, source):
        return False
    probe = e.hole(0, source)
    error = e.failure_of(lambda: coerce(e, probe, target)) if isinstance(probe, Value) else None
    if isinstance(error, Doubt):
        raise error
    return isinstance(probe, Value) and not error


def _coerced(e: Elaborator, value: Value, expected: Type, steps: int = 0) -> Value | None:
    """The value at the expected type, or None if there is no coercion. `steps` counts the coercions
    already chained."""
    if e.unifier.unify(value.type, expected):
        return value
    wanted = reduced(e, e.unifier.resolve(expected))
    if isinstance(wanted, Named) and isinstance(wanted.definition, Transformed):
        from checker.lean.elaborate.effects import lifted  # a monad's operations need coercions

        return lifted(e, value, expected)
    if steps > _LONGEST_CHAIN:
        return None
    own = _declared(e, value, expected, steps)
    if isinstance(value, Combined) and (own or value.symbol == "<|>"):
        raise Doubt(f"{value.symbol} before a cast", "Lean may cast the operands instead", value.at)
    if not own:
        if found := _usual(e, value, expected, steps):
            e.reliance.add({"Coe"}, [value.type, expected])
        return found
    # Lean tries a direct `Coe` first, except after a function, a cast of numbers or `decide`.
    source, (first, is_direct) = reduced(e, e.unifier.resolve(value.type)), own
    types = [e.unifier.resolve(each) for each in (value.type, expected)]
    is_function = isinstance(e.unifier.head(expected), Fun)
    for name in ("Coe", "CoeFun")[: 1 + is_function]:
        for other in e.reliance.instances_for(name):
            is_other_kind = operation_of(other.class_) == name and other.class_ not in COERCIONS
            if is_other_kind and e.reliance.applies(other, name, types):
                raise reliance.may_change_meaning(other)
    is_sure = first.is_certain and first.priority >= DEFAULT_PRIORITY
    is_first = is_direct and is_sure and not isinstance(source, Number) and source != PROP
    is_hidden = isinstance(source, Named) and isinstance(source.definition, Alias)
    if not (is_first or is_hidden) and _succeeds(e, lambda: _usual(e, value, expected, steps)):
        raise Doubt("project instance Coe", f"{source} has two coercions to {expected}", value.at)
    step = _by(e, first, value)
    return step and _coerced(e, step, expected, steps + 1)


def _declared(
    e: Elaborator, value: Value, target: Type, steps: int
) -> tuple[Candidate, bool] | None:
    """The project's coercion that leads to the target, and whether it does so in one step."""

    def leads_there(candidate: Candidate) -> Value | None:
        step = _by(e, candidate, value)
        if not step or not e.unifier.is_complete(step.type):
            return None
        # Instance search sees through no `def`: a coercion into `def F := Option ℕ` is none into
        # `Option ℕ`.
        ends = [reduced(e, e.unifier.resolve(each)) for each in (step.type, target)]
        own, wanted = (getattr(each, "definition", None) for each in ends)
        is_hidden, is_other = isinstance(own, Alias), wanted is not None and wanted != own
        if is_hidden and is_other and e.unifier.could_unify(*ends):
            return None
        return _coerced(e, step, target, steps + 1)

    direct = _coercions(e, value.type, target)
    classes = {each.source.class_ for each in direct if isinstance(each.source, Instance)}
    if classes == {"Coe"}:
        first = search.first(direct, "Coe", value.at)
        if first.priority >= DEFAULT_PRIORITY:
            return first, True
    sources = [each.source for each in direct]
    others = (each for each in _coercions(e, value.type, OUTPUT) if each.source not in sources)
    ways = [each for each in others if _succeeds(e, partial(leads_there, each))]
    if len(classes) + len(ways) > 1:
        raise Doubt("several instances", f"{value.type} has two coercions to {target}", value.at)
    if direct:
        return search.first(direct, "Coe", value.at), False
    return (ways[0], False) if ways else None


def _coercions(e: Elaborator, source: Type, target: Type | Vague) -> list[Candidate]:
    instances = [each for each in e.reliance.instances_for("Coe") if each.class_ in COERCIONS]
    wanted = target if isinstance(target, Vague) else e.unifier.resolve(target)
    return search.global_candidates(e, instances, Goal("Coe", (e.unifier.resolve(source), wanted)))


def _succeeds(e: Elaborator, attempt: Callable[[], Value | None]) -> bool:
    found: list[Value | None] = []
    error = e.failure_of(lambda: found.append(attempt()))
    if isinstance(error, Doubt):
        raise error
    return any(found)


def _by(e: Elaborator, instance: Candidate, value: Value) -> Value | None:
    constant = operations.method(e, instance)
    named = instance.named_arguments(value.at, constant)
    result = calls.call(e, value.at, constant, [value], named)
    return result if isinstance(result, Value) else None


def _usual(e: Elaborator, value: Value, expected: Type, steps: int) -> Value | None:
    """Applies a coercion of Lean's or Mathlib's, as against one that the project declares."""
    at, source, target = value.at, e.unifier.head(value.type), e.unifier.head(expected)
    if isinstance(target, Fin) and (found := old_versions.into_fin(e, value, target)):
        return found
    if build.is_number_system(target) and build.has_cast(source, target):
        return cast(e, at, value, expected)
    if embeds(source, target) or (source in (NAT, INT, RAT) and isinstance(target, TypeVar)):
        return Value(at, expected, lambda: build.cast(value.build(), target))
    if isinstance(target, Named) and (found := _into_ring(e, value, target)):
        return found
    if isinstance(target, Named) and (found := substructures.coerced(e, value, target)):
        return found
    if isinstance(source, Fun) and type_name(target) in matrices.SYNONYMS:
        return sets_as_predicates(e, value, expected)
    if source == PROP and type_name(target) == "Bool":
        return calls.call_library(e, at, "Decidable.decide", value)
    if type_name(source) == "Bool" and target == PROP:
        true = calls.call_library(e, at, "Bool.true")
        return Value(at, PROP, lambda: build.prim(Op.EQ, value.build(), true.build()))
    if isinstance(source, Fun) and type_name(target) == "Set":
        fits = e.unifier.unify(source, Fun(library.element(target), PROP))
        return calls.call_library(e, at, "setOf", value) if fits else None
    if isinstance(source, Fun) and isinstance(target, Fun):
        return _decided(e, value, source, target) or sets_as_predicates(e, value, expected)
    if type_name(source) == "List" and type_name(target) == "Multiset":
        fits = e.unifier.unify(library.element(source), library.element(target))
        return calls.call_library(e, at, "Multiset.ofList", value) if fits else None
    if type_name(source) == "WithTop" and target == ENNREAL:
        fits = e.unifier.unify(library.element(source), NAT)
        return calls.call_library(e, at, "ENat.toENNReal", value) if fits else None
    if type_name(target) in _EXTENDED and (found := _extended(e, value, target, steps)):
        return found
    if type_name(target) == "Option" and (found := _optional(e, value, target, steps)):
        return found
    # A `Lex (α → β)` may be applied. But Lean puts no coercion on it, and so keeps its order.
    if not isinstance(source, Named) or type_name(source) == "Lex":
        return None
    step = as_function(e, value) if isinstance(target, Fun) else None
    step = step or _library_step(e, value)
    return step and _coerced(e, step, expected, steps + 1)


def _decided(e: Elaborator, value: Value, source: Fun, target: Fun) -> Value | None:
    """Coerces an `α → Prop` to an `α → Bool`."""
    is_test = e.unifier.head(source.codomain) == PROP and type_name(target.codomain) == "Bool"
    if not is_test or not e.unifier.unify(source.domain, target.domain):
        return None

    def make() -> Term:
        predicate, point = value.build(), fresh("x", e.unifier.finished(source.domain, value.at))
        holds = Value.of(value.at, build.apply(predicate, point))
        test = calls.call_library(e, value.at, "Decidable.decide", holds)
        return bind(Binding.LAMBDA, point, test.build())

    return Value(value.at, target, make)


def sets_as_predicates(e: Elaborator, value: Value, expected: Type) -> Value | None:
    """Converts between types that are equal in Lean and distinct here: `Set α` and `α → Prop`, or a
    matrix and a function. It goes under arrows too. None if that does not make them fit."""
    at, source, target = value.at, e.unifier.head(value.type), e.unifier.head(expected)
    if e.unifier.unify(value.type, expected):
        return value
    if type_name(source) == "Set" and e.unifier.unify(Fun(library.element(source), PROP), target):
        return calls.call_library(e, at, "Set.Mem", value)
    if type_name(target) == "Set" and e.unifier.unify(Fun(library.element(target), PROP), source):
        return calls.call_library(e, at, "setOf", value)
    if type_name(target) in matrices.SYNONYMS and isinstance(source, Fun):
        inner = sets_as_predicates(e, value, matrices.unfolded(e, target))
        return inner and calls.call_library(e, at, matrices.SYNONYMS[type_name(target)], inner)
    if type_name(source) == "Matrix" and e.unifier.unify(matrices.unfolded(e, source), target):
        return calls.call_library(e, at, "Matrix.coeFn", value)
    if not (isinstance(source, Fun) and isinstance(target, Fun)):
        return None
    count, var = len(e.unifier.assigned), fresh("x", target.domain)
    bound = patterns.variable(e, at, var)
    if argument := sets_as_predicates(e, bound, source.domain):
        applied = Value(at, source.codomain, lambda: build.apply(value.build(), argument.build()))
        if result := sets_as_predicates(e, applied, target.codomain):
            close = partial(bind, Binding.LAMBDA)
            return Value(at, expected, lambda: close(e.unifier.finished(var, at), result.build()))
    e.unifier.undo(count)
    return None


def _extended(e: Elaborator, value: Value, target: Type, steps: int) -> Value | None:
    """Into `WithBot α` or `WithTop α`, from α or from ℕ, whose cast goes by way of α."""
    inner = library.element(target)
    goes_on = e.unifier.head(value.type) == NAT or type_name(e.unifier.head(inner)) in _EXTENDED
    found = _coerced(e, value, inner, steps + 1 if goes_on else _LONGEST_CHAIN + 1)
    return found and calls.call_library(e, value.at, f"{type_name(target)}.some", found)


def _optional(e: Elaborator, value: Value, target: Type, steps: int) -> Value | None:
    """Into `Option α` from α. No cast of numbers and no `decide` may come before it."""
    at, source, inner = value.at, e.unifier.head(value.type), library.element(target)
    if type_name(source) == "Option":
        if not _succeeds(e, lambda: _coerced(e, value, inner, steps + 1)):
            return None
        # Lean first tries to map a coercion over the option, under which `none` stays `none`.
        raise Doubt("coercion under a monad", f"a term in {source} is used as one in {target}", at)
    ends = isinstance(source, Number) or source == PROP
    goes_on = not ends or type_name(e.unifier.head(inner)) == "Option"
    found = _coerced(e, value, inner, steps + 1 if goes_on else _LONGEST_CHAIN + 1)
    return found and calls.call_library(e, at, "Option.some", found, expected=target)


def _library_step(e: Elaborator, value: Value) -> Value | None:
    """The coercion that one of the library's types has of its own, which needs no target."""
    source = e.unifier.head(value.type)
    name = type_name(source)
    if isinstance(source, Fin):
        return Value(value.at, NAT, lambda: build.cast(value.build(), NAT))
    return _applied(e, library.find(_ONE_STEP.get(name, f"{name}.coe")), value)


def _own_function(e: Elaborator, value: Value) -> Value | None:
    own = operations.choose(e, value.at, "CoeFun", [e.unifier.resolve(value.type)])
    return _by(e, own, value) if own else None


def as_function(e: Elaborator, value: Value) -> Value | None:
    source = e.unifier.head(value.type)
    if isinstance(source, Fun):
        return value
    name = type_name(source)
    if name == "Set":
        return calls.call_library(e, value.at, "Set.Mem", value)
    return _own_function(e, value) or _applied(e, library.find(f"{name}.coeFn"), value)


def _applied(e: Elaborator, function: Constant | None, value: Value) -> Value | None:
    result = function and calls.call(e, value.at, function, [value])
    return result if isinstance(result, Value) else None


def coerce_to_type(e: Elaborator, meaning: Meaning) -> Meaning:
    """A type or a proposition as it is, and a set as the type of its members."""
    if isinstance(meaning, Type):
        return meaning
    is_set = type_name(e.unifier.head(meaning.type)) in ("Set", "Finset", *SUBSTRUCTURES)
    return subtypes.of_members(e, meaning) if is_set else coerce(e, meaning, PROP)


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
        if function := _own_function(e, value) or as_function(e, value):
            return function
        raise not_a_function(e, value)

    return e.when(value.at, lambda: not e.unifier.is_unknown(value.type), run, expected)


def not_a_function(e: Elaborator, value: Value) -> Unreadable:
    check_read(e.unifier.head(value.type))
    message = f"lemmascope knows no way to apply a term in {e.unifier.resolve(value.type)}"
    return Unreadable("not a function", message, value.at)


def _printed_arrow(e: Elaborator, operand: Syntax, target: Type) -> Value:
    """A page prints an arrow only where there is a coercion, but prints neither of its types."""
    with e.settled():
        inner = e.value(operand)
    if not e.unifier.is_unknown(target):
        if e.unifier.could_unify(inner.type, target):
            raise Unreadable("hidden type", "the page hides what `↑` converts", operand.at)
        return coerce(e, inner, target)
    own = _coercions(e, inner.type, OUTPUT)
    if not own[1:] and (step := _by(e, own[0], inner) if own else _library_step(e, inner)):
        return step
    raise Unreadable("hidden type", "the page hides the target of `↑`", operand.at)
