"""Unrolls `∀ x ∈ l` and `∃ x ∈ l` over a list whose constructors are known.

`∀ x ∈ [a, b], p x` is `p a ∧ p b`, which has no quantifier, and for which x needs no leaves.
"""

from __future__ import annotations

from functools import reduce
from typing import TYPE_CHECKING

from checker.engines.lowering import folding
from checker.engines.lowering.shapes import ArrowShape, Shape
from checker.engines.lowering.values import GuardedUnion, Lowered, constructed, force
from checker.logic.build import conjunction, disjunction
from checker.logic.definitions import Origin
from checker.logic.errors import Unsupported
from checker.logic.terms import TRUE, Bind, Binding, Call, Lit, Op, Prim, Term, Var
from checker.logic.types import Fin

if TYPE_CHECKING:
    from checker.engines.lowering.unfolding import LoweredEnv, Unfolding

MAX_MEMBERS = 256
MAX_LISTED = 5  # a determinant has 5! terms


def listed_members(shape: Shape, predicate: Lowered) -> Lowered:
    """All of a small `Fin k` as a list. No constant that asks for it depends on its order."""
    match shape:
        case ArrowShape(Fin(Lit(int(size))) as type_) if size <= MAX_LISTED:
            points = [Lit(at, type_) for at in reversed(range(size))]
            empty: Lowered = constructed("nil")
            if all(predicate(point) == TRUE for point in points):
                return reduce(lambda rest, x: constructed("cons", x, rest), points, empty)
    raise Unsupported("the solvers take no list of the members of a set", "quotient")


def list_of(prop: Term, var: Var) -> Term | None:
    """The l of `var ∈ l`."""
    match prop:
        case Call(definition, (_, member, Term() as items)) if definition.name == "List.Mem":
            if definition.origin is Origin.LIBRARY and member == var and var not in items.free:
                return items
    return None


def over_members(unfolding: Unfolding, term: Bind, env: LoweredEnv) -> Term | None:
    """The unrolled quantifier; None if it is not over a list, or the list's end is not known."""
    match term.kind, term.body:
        case (Binding.FORALL, Prim(Op.IMPLIES, (guard, body))) | (
            Binding.EXISTS,
            Prim(Op.AND, (guard, body)),
        ) if items := list_of(guard, term.var):
            rest = unfolding.value(items, env)
        case _:
            return None
    found: list[tuple[Term, Term]] = []
    is_present: Term = TRUE
    while isinstance(rest, GuardedUnion) and "cons" in rest.cases:
        if len(found) >= MAX_MEMBERS:
            raise Unsupported(f"a list has more than {MAX_MEMBERS} members", "unfolding limit")
        is_longer, (head, tail) = rest.cases["cons"]
        is_present = conjunction((is_present, is_longer))
        found.append((is_present, unfolding.value(body, {**env, term.var: head})))
        rest = force(tail)
    if not isinstance(rest, GuardedUnion):
        return None
    if term.kind is Binding.FORALL:
        return conjunction(folding.implication(*each) for each in found)
    return disjunction(map(conjunction, found))
