"""`(ascPochhammer R k).eval x` and its descending twin, the only polynomials that are read."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from checker.lean.elaborate import library
from checker.lean.elaborate.calls import Argument, call
from checker.lean.elaborate.values import (
    SORT,
    Meaning,
)
from checker.lean.errors import Unreadable
from checker.lean.syntax import tree
from checker.logic.types import Type

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

_POLYNOMIALS = ("ascPochhammer", "descPochhammer")


def parts(e: Elaborator, syntax: tree.Syntax) -> tuple[str, tree.Syntax, tree.Syntax] | None:
    """The name, ring and degree of a Pochhammer polynomial."""
    match tree.bare(syntax):
        case tree.Apply(_, tree.Name() as name, (ring, degree), ()):
            found, fields = e.header.resolve(name)
            known = [each.name for each in found if not each.entry and each.name in _POLYNOMIALS]
            if (
                known
                and len(found) == 1
                and not fields
                and not e.header.local(name.text, name.origin)
            ):
                return known[0], ring, degree
    return None


def evaluate(
    e: Elaborator,
    point: Argument,
    polynomial: tree.Syntax,
    extra: Sequence[Argument] = (),
    expected: Type | None = None,
) -> Meaning:
    found = parts(e, polynomial)
    constant = found and library.find(f"{found[0]}.eval")
    if not found or not constant:
        raise Unreadable("Polynomial", "only Pochhammer polynomials are read", polynomial.at)
    ring = e.type(found[1])
    if expected and expected is not SORT:
        e.unifier.unify(ring, expected)
    return call(e, polynomial.at, constant, [point, found[2], *extra], {"R": ring})
