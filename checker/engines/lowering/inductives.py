"""Lowers inductive types, their constructors and their fields."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from checker.engines.lowering import folding
from checker.engines.lowering.leaves import tag
from checker.engines.lowering.shapes import (
    OpaqueShape,
    Shape,
    SubsetShape,
    VariantShape,
    is_enumeration,
    tag_type,
)
from checker.engines.lowering.values import Lazy, Lowered, constructed, force
from checker.library.mathlib.data import CHAR
from checker.logic.build import conjunction
from checker.logic.data import inductive
from checker.logic.definitions import Constructor, Inductive
from checker.logic.terms import Construct, Lit, Project, Str, Term
from checker.logic.types import NAT

if TYPE_CHECKING:
    from checker.engines.lowering.unfolding import LoweredEnv, Unfolding


def shape(unfolding: Unfolding, definition: Inductive, env: LoweredEnv) -> Shape:
    def conditions(name: str, fields: Sequence[Lowered]) -> Term:
        constructor = definition.constructor(name)
        inner = {**env, **dict(zip(constructor.fields, fields, strict=True))}
        return conjunction(unfolding.value(prop, inner) for prop in constructor.conditions)

    def of_tag(value: Term) -> Term:
        if len(definition.constructors) == 1:
            return conditions(definition.constructors[0].name, ())
        return conjunction(
            folding.implication(
                folding.equality(value, tag(definition, name)), conditions(name, ())
            )
            for name in definition.tags
        )

    def field_shapes() -> dict[str, tuple[Shape, ...]]:
        return {each.name: _field_shapes(unfolding, each, env) for each in definition.constructors}

    if is_enumeration(definition):
        is_conditional = any(each.conditions for each in definition.constructors)
        return SubsetShape(
            definition,
            tag_type(definition),
            of_tag if is_conditional else None,
            arguments=tuple(env.values()),
        )
    return VariantShape(definition, tuple(env.values()), field_shapes, conditions)


def _field_shapes(
    unfolding: Unfolding, constructor: Constructor, env: LoweredEnv
) -> tuple[Shape, ...]:
    """A field whose type depends on another, such as `get : Fin len → α`, has no one shape."""
    fields = constructor.fields
    return tuple(
        unfolding.shape(field.type, env) if field.type.free.isdisjoint(fields) else OpaqueShape()
        for field in fields
    )


def construct(unfolding: Unfolding, term: Construct, env: LoweredEnv) -> Lowered:
    definition, _ = inductive(term.type)
    if is_enumeration(definition):
        return tag(definition, term.constructor)
    return constructed(term.constructor, *(unfolding.delayed(arg, env) for arg in term.args))


def project(term: Project, subject: Lowered) -> Lowered:
    [constructor] = inductive(term.subject.type)[0].constructors
    position = [field.name for field in constructor.fields].index(term.field)
    return force(subject.cases[constructor.name].fields[position])


def text(term: Str) -> Lowered:
    """A character is its code point, and a string the list of its characters."""
    return Lit(ord(term.value), NAT) if term.type == CHAR else _characters(term.value)


def _characters(string: str) -> Lowered:
    if not string:
        return constructed("nil")
    return constructed("cons", Lit(ord(string[0]), NAT), Lazy(partial(_characters, string[1:])))
