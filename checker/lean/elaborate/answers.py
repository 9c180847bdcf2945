"""formal-conjectures' `answer(…)`, which marks the part of a statement that a solver supplies."""

from __future__ import annotations

from typing import TYPE_CHECKING

from checker.lean.elaborate import proofs, unread
from checker.lean.elaborate.values import SORT, Meaning
from checker.lean.errors import Doubt, Unreadable
from checker.lean.syntax import tree
from checker.logic.types import PROP, Type

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator


def elaborate(e: Elaborator, syntax: tree.Operator, expected: Type | None) -> Meaning:
    """`answer(t)` is `by exact t`. So it takes its type from around it, and gives none.

    `answer(sorry)` is an unknown function of the variables in scope, as any term may replace it.
    Lean puts `True` for a proposition, but that is a placeholder and no claim of the author's.
    """
    at, (inner,) = syntax.at, syntax.operands
    if "google.answer" in e.environment.scope.options:
        raise Doubt("google.answer", "the option `google.answer` changes what an answer means", at)
    type_ = PROP if expected is SORT else e.value_type(expected)
    if isinstance(open_ := tree.bare(inner), tree.Skipped) and open_.error.blocker == "sorry":
        error = Unreadable("answer(sorry)", "the answer is not given", at)
        return unread.unread_value(e, error, inner, type_)
    return proofs.tactics(e, tree.Skipped(at, Unreadable("answer", at=at), term=inner), type_)
