"""Rewrites a statement by rules, each of which gives an equal term."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

from checker.engines.reduction.defined import MAX_SIZE
from checker.engines.reduction.reduction import Reduction
from checker.lean.elaborate.library import find
from checker.logic.binding import map_parts
from checker.logic.definitions import Hypothesis, Origin
from checker.logic.node import Node
from checker.logic.statement import Statement
from checker.logic.terms import Call, Term

Rule = Callable[[Term], Term | None]  # None where it does not apply


def rewritten(reduction: Reduction, *rules: Rule) -> Reduction:
    """Apply the first rule that fits at each node, bottom up and once only.

    A rewriting that would make the term too large is skipped.
    """

    @cache
    def visit(node: Any) -> Any:
        if not isinstance(node, Term):
            return node
        inner = map_parts(node, visit)
        found = next(filter(None, (rule(inner) for rule in rules)), inner)
        return found if found.size <= max(MAX_SIZE, inner.size) else inner

    binders = tuple(
        replace(each, prop=visit(each.prop)) if isinstance(each, Hypothesis) else each
        for each in reduction.statement.binders
    )
    return replace(reduction, statement=Statement(binders, visit(reduction.statement.conclusion)))


def library_name(node: Node) -> str:
    """The name of the library constant that a node calls, or "" for any other node."""
    if isinstance(node, Call) and node.definition.origin is Origin.LIBRARY:
        return node.definition.name
    return ""


def called(name: str, *args: Node) -> Term:
    """A constant of the library or of the prelude, at all its types and arguments."""
    constant = find(name)
    term = constant.make(args) if constant else None
    assert isinstance(term, Term)
    return term
