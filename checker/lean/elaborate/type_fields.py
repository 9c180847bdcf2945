"""Structures that have types as fields, opened as ML opens a module.

`structure Model where W : Type; R : W → W → Prop` is read as a structure with the parameter `W`.
To bind a `Model` is then to bind a type and a value of that structure: `(M : Model)` is
`{M.W : Type} (M : Model M.W)`. Where a definition gives a `Model`, its body tells the type.

Nowhere else can the type be chosen once and for all: in `List Model` or under `∃`, each value has
its own. There `Model` stays closed, a type of which nothing is known, and which no open one fits.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from checker.lean.errors import Doubt
from checker.lean.syntax.tokens import WORD_END
from checker.logic.binding import substitute
from checker.logic.data import inductive
from checker.logic.definitions import Hypothesis, Inductive, UnreadType
from checker.logic.terms import Term
from checker.logic.types import Fun, Named, Type, signature

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator


def closed(definition: Inductive, count: int) -> UnreadType:
    """The structure as a type of which nothing is known. It has the first `count` variables, which
    are the parameters that the source writes."""
    reason = f"`{definition.name}` has a type as a field, which is read only where one is bound"
    return UnreadType(
        definition.name,
        definition.variables[:count],
        f"{reason} or defined ({definition.location})",
        "type field",
        definition.origin,
        definition.description,
        definition.location,
    )


def opened(e: Elaborator, type_: Type, choose: Callable[[str], Type]) -> Type:
    """Opens a closed structure, with a type from `choose` for each type field. Any other type stays
    as it is."""
    head = e.unifier.head(type_)
    if not (isinstance(head, Named) and isinstance(head.definition, UnreadType)):
        return type_
    if not (definition := e.constants.opened.get(head.definition)):
        return type_
    hidden = definition.variables[len(head.args) :]
    return Named(definition, (*head.args, *(choose(var.name) for var in hidden)))


def to_infer(e: Elaborator, type_: Type) -> Type:
    """Opens the stated type of a value or of a function's result, with a metavariable for each type
    field."""
    if isinstance(type_, Fun):
        return Fun(type_.domain, to_infer(e, type_.codomain))
    return opened(e, type_, lambda _: e.unifier.new_type())


def _is_open(e: Elaborator, type_: Type) -> bool:
    return isinstance(type_, Named) and any(
        type_.definition is each for each in e.constants.opened.values()
    )


def instances(e: Elaborator, type_: Type) -> Iterator[Term]:
    """What the instance fields of an open structure say of its types, such as `Fintype M.W`."""
    if not _is_open(e, type_):
        return
    definition, values = inductive(type_)
    for binder in definition.constructors[0].binders:
        if isinstance(binder, Hypothesis):
            if binder.instance and binder.prop.free <= values.keys():
                yield substitute(binder.prop, values)
        elif isinstance(binder.var, Term) and binder.var.type.free <= values.keys():
            yield from instances(e, substitute(binder.var.type, values))


def check_instances(e: Elaborator, result: Type, at: int) -> None:
    """Refuses a constant that gives an open structure, if an instance mentions a type field.

    With `def m : Model := ⟨ℕ, …⟩`, `m.W` is just ℕ to us. But Lean may find an instance that is
    declared for `m.W` and not for ℕ.
    """
    result = signature(result)[1]
    if not _is_open(e, result):
        return
    names = "|".join(re.escape(var.name) for var in inductive(result)[0].variables)
    for instance in e.environment.instances:
        stated = re.split(r":=|\bwhere\b", instance.entry.text)[0]
        if re.search(rf"\.(?:{names}){WORD_END}", stated):
            message = f"an instance is about a field of {result} ({instance.entry.place()})"
            raise Doubt("instance at a type field", message, at)
