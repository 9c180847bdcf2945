"""What is particular to matrices and Euclidean points: their notation, and products of any shape.

To Lean a matrix is a function under another name, and only the type that it infers for a term tells
which product is meant. So a function may stand where a matrix is expected, but it stays a function
in arithmetic: for `f g : n → n → ℝ`, `(f * g : Matrix n n ℝ)` multiplies entry by entry.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from checker.lean.elaborate import calls
from checker.lean.elaborate.values import Value
from checker.lean.errors import Unreadable, mismatch
from checker.lean.syntax import tree
from checker.library.mathlib.tuples import vector
from checker.logic import build
from checker.logic.binding import fin
from checker.logic.terms import Term
from checker.logic.types import NAT, Fun, Named, Type, type_name

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

# The types that are functions by definition, each with what makes one. Mathlib has since made the
# second a structure.
SYNONYMS = {"Matrix": "Matrix.of", "EuclideanSpace": "EuclideanSpace.toLp"}


def is_matrix(e: Elaborator, type_: Type) -> bool:
    return type_name(e.unifier.head(type_)) == "Matrix"


def unfolded(e: Elaborator, type_: Type) -> Type:
    """The type of functions that a synonym stands for. Any other stays as it is."""
    head = e.unifier.head(type_)
    return build.carrier(head) if isinstance(head, Named) and type_name(head) in SYNONYMS else type_


def is_renaming(e: Elaborator, own: Type, stated: Type) -> bool:
    """Whether an ascription goes between a matrix and a function. Those are definitionally equal,
    so Lean inserts nothing, and the term keeps its own type."""
    names = {type_name(e.unifier.head(each)) for each in (own, stated)}
    return names == {"Matrix", "Function"}


def is_mixed(e: Elaborator, types: Sequence[Type]) -> bool:
    """Whether the leaves of an expression hold a matrix, and a function or a matrix of what may be
    another shape. Lean then casts none of them, and types each operator by its operands."""
    heads = [e.unifier.head(each) for each in types]
    shapes = {each.args[:2] for each in heads if isinstance(each, Named) and is_matrix(e, each)}
    return len(shapes) > 1 or (bool(shapes) and any(isinstance(each, Fun) for each in heads))


def product(e: Elaborator, at: int, left: Value, right: Value) -> Value:
    e.reliance.add({"Mul"}, [left.type, right.type])
    return calls.call_library(e, at, "Matrix.mul", left, right)


def _vector(e: Elaborator, at: int, entry: Type, entries: Sequence[Value]) -> Value:
    def make() -> Term:
        type_ = e.unifier.finished(entry, at)
        return vector(type_, [each.build() for each in entries])

    return Value(at, Fun(fin(build.numeral(len(entries), NAT)), entry), make)


def _made(
    e: Elaborator, at: int, name: str, function: Callable[[Type], Value], expected: Type | None
) -> Value:
    """The entries take their type from the expected one, as casts in them depend on it."""
    wanted, entry = expected and e.unifier.head(expected), e.unifier.new_type()
    if isinstance(wanted, Named) and type_name(wanted) == name:
        e.unifier.unify(entry, wanted.args[2 if name == "Matrix" else 0])
    return calls.call_library(e, at, SYNONYMS[name], function(entry))


def literal(e: Elaborator, syntax: tree.Sequence, expected: Type | None) -> Value:
    """`!![a, b; c, d]`, whose items are its rows, and `!₂[a, b]`."""
    at = syntax.at

    def row(items: Sequence[tree.Syntax], entry: Type) -> Value:
        return _vector(e, at, entry, [e.check(each, entry) for each in items])

    def rows(entry: Type) -> Value:
        found = [row(list(tree.children(each)), entry) for each in syntax.items]
        if len({each.type for each in found}) > 1:
            raise mismatch("the rows of a matrix differ in length", at)
        return _vector(e, at, (found or [row((), entry)])[0].type, found)

    if syntax.opener == "!![":
        return _made(e, at, "Matrix", rows, expected)
    return _made(e, at, "EuclideanSpace", lambda entry: row(syntax.items, entry), expected)


def to_lp(e: Elaborator, syntax: tree.Operator, expected: Type | None) -> Value:
    exponent, coordinates = syntax.operands
    if getattr(tree.bare(exponent), "value", None) != 2:
        raise Unreadable("WithLp", "`WithLp p` is read only where p is written as 2", syntax.at)
    return calls.call_library(e, syntax.at, "EuclideanSpace.toLp", coordinates, expected=expected)
