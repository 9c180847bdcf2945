"""Moving a value of an indexed family to an index that is written differently.

In the alternative `| .cons a v => .cons (f a) (v.map f)` of a match on `Vec α n`, Lean knows that
`n` is `k + 1`, where to us `Vec β n` and `Vec β (k + 1)` are two types. The file compiles, so where
one is used as the other they are equal. No field's type mentions an index, so the same constructor
at the same fields is the same value in the other type.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from checker.lean.elaborate.values import Value
from checker.logic import data
from checker.logic.binding import fresh, substitute
from checker.logic.definitions import Inductive
from checker.logic.terms import Construct, Term, Var
from checker.logic.types import Named, Type

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator


def reindexed(e: Elaborator, value: Value, expected: Type) -> Value | None:
    """The value at the expected indices, or None if the types differ in more than those.

    It is not tried during overload resolution, where a candidate may really have the wrong type.
    """
    source, target = e.unifier.head(value.type), e.unifier.head(expected)
    if e.is_choosing or not (isinstance(source, Named) and isinstance(target, Named)):
        return None
    family = source.definition
    if family is not target.definition or not isinstance(family, Inductive) or family.is_structure:
        return None
    mentioned = {var for each in family.constructors for one in each.fields for var in one.free}
    args = (
        new if isinstance(var, Var) and var not in mentioned else old
        for var, old, new in zip(family.variables, source.args, target.args, strict=True)
    )
    if not e.unifier.unify(Named(family, tuple(args)), target):
        return None
    return Value(
        value.at, expected, lambda: _moved(value.build(), e.unifier.finished(target, value.at))
    )


def _moved(term: Term, target: Type) -> Term:
    if isinstance(term, Construct):
        return data.construct(target, term.constructor, *term.args)
    family, values = data.inductive(term.type)
    rows = []
    for constructor in family.constructors:
        fields = []
        for field in constructor.fields:
            values[field] = var = fresh(field.name, substitute(field.type, values))
            fields.append(var)
        pattern = data.construct(term.type, constructor.name, *fields)
        rows.append(data.Alternative(tuple(fields), pattern, _moved(pattern, target)))
    return data.match(term, rows, target)
