"""When a statement about every ordered field follows from its case ℝ.

Fix the sizes of the types, and all values that are not in the field. If each quantifier and each
sum that speaks of the field is then finite, a counterexample is a solution of some polynomial
equations and inequalities. It is one in the field's real closure too, and so by Tarski's theorem
there is one in ℝ. That fails for `∀ n : ℕ, n < x`, and for `∃ y, y * y = 2`.
"""

from collections.abc import Sequence

from checker.engines.lowering import is_finite, lower
from checker.judge.structures import Structure
from checker.library import specialise
from checker.library.mathlib.algebra import lineage
from checker.logic.binding import walk
from checker.logic.errors import Unsupported
from checker.logic.node import Node
from checker.logic.statement import Statement
from checker.logic.terms import BIG_OPERATORS, Bind
from checker.logic.types import REAL

_ORDERED_FIELD = frozenset({"Field", "LinearOrder", "IsOrderedRing"})


def at_reals(statement: Statement, structures: Sequence[Structure]) -> Statement | None:
    """The statement at ℝ, if that implies it for every ordered field."""
    allowed = {*lineage("Field", "LinearOrder", "IsStrictOrderedRing", "LinearOrderedField")}
    if not all(_ORDERED_FIELD <= {*each.classes} <= allowed for each in structures):
        return None
    fields = {each.type: REAL for each in structures}
    if not specialise.uses(*statement.roots).numeric.isdisjoint(fields):  # as by `⌊x⌋` or `sSup`
        return None
    special = statement.instantiate(fields)
    try:
        problem = lower(special)
    except Unsupported:
        return None
    if problem.recursive or problem.unspecified:
        return None
    nodes = walk(problem.goal, *(each.formula for each in problem.premises))
    return None if any(map(_ranges_too_widely, nodes)) else special


def _ranges_too_widely(node: Node) -> bool:
    """Whether a binder over an infinite type breaks the argument above.

    A quantifier does if it mentions the field at all. A sum has finitely many terms in any case, so
    it does only if the field decides which terms those are.
    """
    if not isinstance(node, Bind) or is_finite(node.var.type):
        return False
    return REAL in (walk(node.var, node.guard) if node.kind in BIG_OPERATORS else walk(node))
