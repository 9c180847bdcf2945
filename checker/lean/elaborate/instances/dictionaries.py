"""Finding the instance of `BEq`, `Inhabited`, `Ord` or `ToString`, which is a value.

A local instance comes first, and then the project's. Behind those stands the one that comes with
the type: from its `deriving` clause, or else the prelude's, such as `List.instOrd`.
Last come the generic ones: `==` from `DecidableEq`, and `compare` from a linear order.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from checker.lean.elaborate import library
from checker.lean.elaborate.instances import deriving, operations, reliance, search
from checker.lean.elaborate.instances.goals import Goal, Vague, reduced
from checker.lean.elaborate.values import Alias, Value
from checker.lean.errors import Absent, Doubt, Unreadable
from checker.lean.project import prelude
from checker.lean.project.classes import ANY, derived_classes
from checker.lean.project.instances import Instance
from checker.lean.project.outline import Entry
from checker.lean.syntax.attributes import DEFAULT_PRIORITY
from checker.library import TYPES
from checker.library.mathlib.dictionaries import (
    ORDERING,
    class_of,
    dictionary,
    equality,
    invoke,
    is_equality,
)
from checker.logic import build
from checker.logic.binding import fresh
from checker.logic.data import construct
from checker.logic.definitions import Definition, Variable
from checker.logic.names import HYGIENE_MARK
from checker.logic.node import Node
from checker.logic.terms import Lit, Op, Term, Unread
from checker.logic.types import NAT, PROP, Fin, Fun, Named, Number, Type, TypeVar, type_name

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

_FROM_DECIDABLE_EQ = 500  # its priority


def class_type(class_: str, type_: Type) -> Named:
    return Named(TYPES[class_].definition, (type_,))


def method(e: Elaborator, at: int, class_: str, type_: Type, *operands: Value) -> Term:
    """`a == b`, `default` and so on."""
    return invoke(find(e, at, class_, type_), *(each.build() for each in operands))


def argument(e: Elaborator, at: int, wanted: Type, user: str) -> Term:
    """The dictionary to pass to the constant `user`.

    If it cannot be found, it is where possible an unknown value and not a refusal, since it may
    never be used: `xs[i]!` needs its `default` only out of bounds.
    """
    class_, type_ = class_of(wanted), e.unifier.resolve(library.element(wanted))
    finished = e.unifier.finished(type_, at)
    try:
        return find(e, at, class_, type_)
    except Unreadable as error:
        is_premise = isinstance(error, Absent) and user.endswith(f".inst{class_}")
        if is_premise and user.startswith("Except."):  # a monad has `pure default` as well
            raise Doubt(error.blocker, error.message, at) from error
        if is_premise or user.startswith(f"{class_}.") or (finished.free and class_ != "Inhabited"):
            raise
        entry, var = e.environment.entry, TypeVar("α")
        name = f"inst{class_}{HYGIENE_MARK}{entry.name or entry.line}{HYGIENE_MARK}{type_}"
        body = Unread(error.message, error.blocker, class_type(class_, var))
        unknown = Definition(name, (Variable(var, explicit=False),), body, e.constants.origin)
        return build.call(unknown, finished)


def find(e: Elaborator, at: int, class_: str, type_: Type) -> Term:
    """The class's dictionary at this type. Raises `Absent` only if Lean surely finds none."""
    e.step(at)
    type_ = e.unifier.resolve(type_)
    e.unifier.finished(type_, at)
    subject = reduced(e, type_)
    assert isinstance(subject, Type)
    candidates = [
        settled
        for each in search.candidates_for(e, Goal(class_, (subject,)))
        if (settled := _settled(e, each, subject))
    ]
    if candidates and not isinstance(candidates[0].source, Instance):
        return _value(e, at, class_, subject, candidates[0], has_rival=True)
    for instance in e.reliance.instances_for(class_):
        if instance.class_ == ANY and e.reliance.applies(instance, class_, [subject]):
            raise reliance.may_change_meaning(instance)
    has_own = _has_own(e, class_, subject)
    if candidates and _is_ahead(candidates[0], class_, has_own):
        has_rival = has_own or len(candidates) > 1 or class_ in ("BEq", "Ord")
        return _value(e, at, class_, subject, candidates[0], has_rival)
    return _own(e, at, class_, subject) if has_own else _generic(e, at, class_, subject)


def _settled(e: Elaborator, each: search.Candidate, subject: Type) -> search.Candidate | None:
    """`deriving instance BEq for T` names no arguments of `T`, and is about all of them."""
    if isinstance(each.source, Instance) and each.source.entry.keyword == "deriving instance":
        entry = e.constants.entry(subject)
        if entry and each.rule.args == (Vague(entry),):
            return replace(each, is_certain=True)
    return each


def _is_ahead(best: search.Candidate, class_: str, has_own: bool) -> bool:
    """Whether Lean comes to the project's instance before the type's own, or the generic one."""
    assert isinstance(best.source, Instance)
    if has_own:
        if best.priority == DEFAULT_PRIORITY and not any(best.specificity):
            return False
        return best.priority >= DEFAULT_PRIORITY
    bar = {"BEq": _FROM_DECIDABLE_EQ, "Ord": DEFAULT_PRIORITY}.get(class_, 0)
    if best.priority < bar:
        raise reliance.may_change_meaning(best.source)
    return True


def _value(
    e: Elaborator, at: int, class_: str, subject: Type, best: search.Candidate, has_rival: bool
) -> Term:
    source = best.source
    if has_rival and not best.is_certain:
        raise Doubt("several instances", f"it is not known which `{class_}` instance applies", at)
    if isinstance(source, Instance) and source.entry.keyword == "deriving instance":
        return _derived(e, at, class_, subject, source.entry)
    if isinstance(source, Instance) and best.rule.passes_on:
        return _as_declared(e, at, class_, subject, source.entry)
    return search.value_of(e, at, best, class_type(class_, subject)).build()


def _has_own(e: Elaborator, class_: str, subject: Type) -> bool:
    entry = e.constants.entry(subject)
    if entry and not prelude.owns(entry.module):
        return class_ in derived_classes(entry) and e.environment.sees(entry)
    if isinstance(subject, Number | Fin) and class_ in ("Inhabited", "Ord"):
        return True
    return bool(prelude.entry(f"{type_name(subject)}.inst{class_}")) or bool(
        entry and class_ in derived_classes(entry)
    )


def _own(e: Elaborator, at: int, class_: str, subject: Type) -> Term:
    entry, finished = e.constants.entry(subject), e.unifier.finished(subject, at)
    if entry and class_ in derived_classes(entry):
        return _derived(e, at, class_, subject, entry)
    if isinstance(subject, Number | Fin) and class_ == "Ord":
        return _by_order(finished, lambda a, b: build.prim(Op.LT, a, b))
    if isinstance(subject, Number | Fin) and class_ == "Inhabited":
        if isinstance(subject, Fin) and not build.is_positive(subject.bound):
            error = Absent if subject.bound == Lit(0, NAT) else Doubt
            raise error("instance", f"{subject} may be empty", at)
        return dictionary(class_, finished, build.numeral(0, finished))
    if isinstance(finished, Fun) and getattr(finished.codomain, "args", ())[-1:] == (
        finished.domain,
    ):
        raise Doubt("several instances", f"the `default` of {subject} may be `pure`", at)
    constant = library.find(f"{type_name(subject)}.inst{class_}")
    assert constant
    wanted = class_type(class_, subject)
    found = search.instantiated(e, at, constant, {}, wanted).build()
    parts = [each for each in getattr(found, "args", ()) if _is_dictionary(each)]
    # Lists are equal when their members are, and likewise for each type that has such an instance.
    is_equal = class_ == "BEq" and parts and all(map(is_equality, parts))
    return equality(finished) if is_equal else found


def _derived(e: Elaborator, at: int, class_: str, subject: Type, entry: Entry) -> Term:
    if isinstance(subject, Named) and isinstance(subject.definition, Alias):
        return _as_declared(e, at, class_, subject, entry)
    if not isinstance(subject, Named) or not e.constants.entry(subject):
        raise Doubt(f"project instance {class_}", f"it is derived for {subject}", at)
    return deriving.instance(e, at, class_, subject, entry)


def _as_declared(e: Elaborator, at: int, class_: str, subject: Type, entry: Entry) -> Term:
    """The instance for a `def T := U` that reuses the one of `U`, as found where `entry` stands."""
    is_alias = isinstance(subject, Named) and isinstance(subject.definition, Alias)
    inner = build.carrier(subject) if isinstance(subject, Named) and is_alias else subject
    there = e.constants.elaborator(entry)
    if not inner.free:
        return find(there, at, class_, inner)
    if (
        there.reliance.instances_for(class_)
        != [each for each in e.reliance.instances_for(class_) if each.entry is not entry]
        or not is_alias
    ):
        raise Doubt(f"project instance {class_}", f"{subject} takes it from another type", at)
    return find(e, at, class_, inner)


def _generic(e: Elaborator, at: int, class_: str, subject: Type) -> Term:
    finished = e.unifier.finished(subject, at)
    if class_ == "BEq":
        return equality(finished)
    if class_ == "Ord":

        def is_less(a: Term, b: Term) -> Term:
            sides = [Value.of(at, each, subject) for each in (a, b)]
            return operations.by_instance(e, at, "LT", sides, PROP) or build.prim(Op.LT, a, b)

        return _by_order(finished, is_less)
    entry = e.constants.entry(subject)
    is_listed = (entry and not prelude.owns(entry.module)) or isinstance(subject, TypeVar)
    others = (each for each in e.reliance.instances_for(class_) if each.class_ != class_)
    is_sure = (is_listed or type_name(subject) == "Empty") and not e.environment.unread
    is_sure = is_sure and not any(e.reliance.applies(each, class_, [subject]) for each in others)
    error = Absent if is_sure else Doubt
    raise error(f"instance {class_}", f"no instance of {class_} is known for {subject}", at)


def _by_order(type_: Type, is_less: Callable[[Term, Term], Term]) -> Term:
    a, b = fresh("a", type_), fresh("b", type_)
    less, same, more = (construct(ORDERING, name) for name in ("lt", "eq", "gt"))
    rest = build.prim(Op.ITE, build.prim(Op.EQ, a, b), same, more)
    body = build.prim(Op.ITE, is_less(a, b), less, rest)
    return dictionary("Ord", type_, build.function((a, b), body))


def _is_dictionary(node: Node) -> bool:
    return isinstance(node, Term) and bool(class_of(node.type))
