"""Subgroups, ideals and the like: quotients by them, and the classes that they ask for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from checker.lean.elaborate import calls, library
from checker.lean.elaborate.instances import search
from checker.lean.elaborate.values import Value
from checker.lean.errors import Unreadable, mismatch
from checker.lean.syntax import tree
from checker.library.hierarchy import ancestors
from checker.library.mathlib.algebra import CLASSES
from checker.logic.types import Number, Type, TypeVar, type_name

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

QUOTIENT = "Cosets"
_HOMS = ("MonoidHom", "AddMonoidHom", "RingHom")
_SAY_NOTHING = ("Fintype", "Finite", "Infinite", "DecidableEq", "Nonempty", "Nontrivial")


def quotient(e: Elaborator, syntax: tree.Operator) -> Type:
    """`G ⧸ H`."""
    at, whole = syntax.at, e.type(syntax.operands[0])
    with e.settled():
        part = e.value(syntax.operands[1])
        if type_name(e.unifier.head(part.type)) == "Sylow":
            part = calls.call_library(e, at, "Sylow.coe", part)
        kind = e.unifier.head(part.type)
        if not library.find(name := f"{type_name(kind)}.cosets"):
            raise Unreadable("notation ⧸", f"no quotient by a term in {kind} is known", at)
        if not e.unifier.unify(library.element(kind), whole):
            raise mismatch(f"{whole} is divided by a term in {kind}", at)
        relation = calls.call_library(e, at, name, part)
    return library.named(at, QUOTIENT, e.unifier.resolve(whole), relation.build())


def coerced(e: Elaborator, value: Value, target: Type) -> Value | None:
    """Coerces an element to its coset, or a homomorphism to one of a weaker kind."""
    name = f"{type_name(e.unifier.head(value.type))}.to{type_name(target)}"
    if type_name(target) == QUOTIENT and e.unifier.unify(value.type, library.element(target)):
        name = f"{QUOTIENT}.of"
    elif type_name(target) not in _HOMS or not library.find(name):
        return None
    found = calls.call_library(e, value.at, name, value, expected=target)
    return found if e.unifier.unify(found.type, target) else None


def check_class(e: Elaborator, at: int, class_: str, subject: Type) -> None:
    """Refuse a type that surely has no instance. With `open Set Subgroup`, only that tells which
    `center R` is meant."""
    if isinstance(subject, TypeVar):
        assumed = [goal for goal, _ in search.assumptions(e) if subject in goal.args]
        names = [each.class_ for each in assumed if each.class_ not in _SAY_NOTHING]
        is_lacking = all(each in CLASSES and class_ not in ancestors(each) for each in names)
    else:
        is_lacking = isinstance(subject, Number) and class_ == "Group"
    if is_lacking:
        raise mismatch(f"{subject} is no `{class_}`", at)
