"""Instances of Mathlib's classes, such as `Lattice T`, from which a type inherits an operation."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from checker.lean.elaborate.instances import search
from checker.lean.elaborate.instances.goals import Goal
from checker.lean.elaborate.instances.reliance import may_change_meaning
from checker.lean.project.instances import Instance
from checker.library.derived import definition_of, source
from checker.library.mathlib.algebra import CLASSES, lineage
from checker.logic import build
from checker.logic.binding import substitute
from checker.logic.operations import PRIMITIVES, Operation
from checker.logic.terms import Call, Lit, Term, Unread
from checker.logic.types import Type, TypeNode

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

_ORDERS = ("Preorder", "PartialOrder")


def operation_at(name: str, args: Sequence[Type | Term]) -> Operation | None:
    """The operation that a class means at these arguments, if an algebraic class can give it."""
    match name, args:
        case "OfNat", (TypeNode() as subject, Lit(value)):
            return Operation(name, subject, value)
        case ("Pow" | "Coe", (TypeNode() as subject, TypeNode() as detail)) | (
            "SMul",
            (TypeNode() as detail, TypeNode() as subject),
        ):
            return Operation(name, subject, detail)
    return Operation(name, args[0]) if name in PRIMITIVES and isinstance(args[0], Type) else None


def gives(class_: object, operation: Operation) -> bool:
    classes = lineage(class_) if isinstance(class_, str) else []
    return source(operation) in classes or definition_of(operation, classes) is not None


def givers(
    e: Elaborator, instances: Sequence[Instance], operation: Operation
) -> list[search.Candidate]:
    """For each class that gives it, the instance that Lean finds, parents before children."""
    known = dict.fromkeys(each.class_ for each in instances if each.class_ in CLASSES)
    found = []
    for class_ in sorted((c for c in known if gives(c, operation)), key=lambda c: len(lineage(c))):
        own = (each for each in instances if each.class_ == class_)
        if candidates := search.global_candidates(e, own, Goal(class_, (operation.subject,))):
            found.append(search.first(candidates, str(class_), None))
    return found


def deciding(
    found: list[search.Candidate], instances: Sequence[Instance], name: str, is_generic: bool
) -> list[search.Candidate]:
    """Those of the `givers` that Lean may take the operation from. The caller checks that they
    agree.

    Every path to `≤` goes through `Preorder`, and then `PartialOrder`, so an instance of one of
    those comes first. But a generic definition may ask for any class, and get its `≤` from that.
    """
    first = found[0] if found and found[0].is_certain and any(found[0].specificity) else None
    is_order = name in ("LE", "LT") and getattr(first and first.source, "class_", "") in _ORDERS
    if is_order and not is_generic:
        return found[:1]
    for instance in instances:
        if instance.class_ not in CLASSES:
            raise may_change_meaning(instance)
    return found


def agree(one: Term, other: Term) -> bool:
    """Whether they are the same after unfolding the constants at their heads."""
    return not set(_unfoldings(one)).isdisjoint(_unfoldings(other))


def _unfoldings(term: Term) -> list[Term]:
    found = [term]
    while len(found) < 16:
        head, arguments = build.spine(found[-1])
        if isinstance(head, Call) and not head.definition.cycle:
            if isinstance(head.definition.body, Unread):
                break
            head = substitute(head.definition.body, head.definition.at(head.args))
        if (reduct := build.reduced(head, *arguments)) == found[-1]:
            break
        found.append(reduct)
    return found
