"""An inductive predicate as a definition: it holds just where one of its rules applies.

`inductive Even : ℕ → Prop | zero : Even 0 | step : Even n → Even (n + 2)` is the least predicate
with `Even x ↔ x = 0 ∨ ∃ n, x = n + 2 ∧ Even n`.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import TYPE_CHECKING

from checker.lean.elaborate.telescopes import Shape, unread_term, variables
from checker.lean.errors import Unreadable
from checker.logic import build
from checker.logic.binding import bind, substitute, walk
from checker.logic.names import HYGIENE_MARK, join
from checker.logic.node import Node
from checker.logic.terms import FALSE, TRUE, Bind, Binding, Call, Op, Prim, Term, Var
from checker.logic.types import TypeVar

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

Variables = Sequence[Var | TypeVar]


def body(
    e: Elaborator, name: str, parameters: Variables, indices: Variables, rules: Sequence[Shape]
) -> Term:
    cases = []
    for rule in rules:
        try:
            cases.append(_applies(rule, indices))
        except Unreadable as error:
            over = (*parameters, *indices)
            cases.append(unread_term(e, join(name, rule.name), over, error))
    return reduce(lambda rest, case: build.prim(Op.OR, case, rest), reversed(cases or [FALSE]))


def _applies(rule: Shape, indices: Variables) -> Term:
    """The condition that a rule applies at these indices: `∃` its variables, its premises hold and
    each index equals what it gives. A variable that is itself an index is replaced by that index.
    """
    own, values = variables(rule.binders), dict[Node, Node]()
    others = []
    for index, value in zip(indices, rule.indices, strict=True):
        is_alike = not isinstance(index, Var) or (
            isinstance(value, Term) and index.type == substitute(value.type, values)
        )
        if value in own and value not in values and is_alike:
            values[value] = index
        elif value != index:
            others.append((index, value))
    facts = []
    for index, value in others:
        value = substitute(value, values)
        if not (isinstance(index, Var) and isinstance(value, Term) and index.type == value.type):
            raise Unreadable("indexed family", "an index is a type, or depends on another")
        facts.append(build.prim(Op.EQ, index, value))
    facts += [substitute(each.prop, values) for each in rule.binders if each.prop]
    left = [substitute(var, values) for var in own if var not in values]
    bound = [var for var in left if isinstance(var, Var)]
    if bound != left:
        raise Unreadable("inner type quantifier", "a rule binds a type")
    if not all(map(_is_positive, facts)):
        raise Unreadable("nested predicate", "a rule passes the predicate to another constant")
    return _for_some(bound, facts)


def _for_some(bound: list[Var], facts: list[Term]) -> Term:
    """The conjunction, with each variable bound just before the first fact that needs it."""
    here = bound
    whole: Term = TRUE
    if facts:
        here = [var for var in bound if var in facts[0].free]
        later = [var for var in bound if var not in here]
        is_last = len(facts) == 1 and not later
        whole = facts[0] if is_last else build.prim(Op.AND, facts[0], _for_some(later, facts[1:]))
    return reduce(lambda inner, var: bind(Binding.EXISTS, var, inner), reversed(here), whole)


def _is_positive(prop: Term) -> bool:
    """Whether the predicates being declared occur only strictly positively."""
    match prop:
        case Prim(Op.AND | Op.OR, operands):
            return all(map(_is_positive, operands))
        case Prim(Op.IMPLIES, (premise, conclusion)):
            return not _recurses(premise) and _is_positive(conclusion)
        case Bind(Binding.FORALL | Binding.EXISTS, var, inner):
            return not _recurses(var) and _is_positive(inner)
        case Call(_, args):
            return not _recurses(*args)
    return not _recurses(prop)


def _recurses(*roots: Node) -> bool:
    calls = (node for node in walk(*roots) if isinstance(node, Call))
    return any(call.definition.name.endswith(HYGIENE_MARK) for call in calls)
