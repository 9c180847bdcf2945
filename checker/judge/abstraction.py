"""Generalises a statement, by replacing terms that need finite types with unknown functions.

`μ {a} = μ {b} → 2 * μ {a} = 2 * μ {b}` is proved on finite types only, as measures are modelled on
no others. With an unknown `m a` for `μ {a}` it is proved outright, and the statement is the case `m
= fun a => μ {a}` of that.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from checker.engines.lowering import lower
from checker.judge.finite_models import beyond_finite
from checker.logic import build
from checker.logic.binding import map_parts, parts, walk
from checker.logic.data import shows_a_value
from checker.logic.definitions import Binder, Hypothesis, Variable
from checker.logic.errors import Unsupported
from checker.logic.node import Node
from checker.logic.statement import Statement
from checker.logic.terms import Bind, Binding, Call, Op, Term, Var
from checker.logic.types import PROP, Number, Type, TypeVar, function_type


def abstractions(statement: Statement) -> list[Statement]:
    """Up to two statements that each imply this one, without the variables that are no longer used.

    The first replaces only the terms that need finite types. The second replaces every term that
    sums over a type variable or looks into a function, set or measure on one. That helps where an
    irrelevant hypothesis would still keep `finite_models` from cutting a counterexample down.
    """
    found = []
    for may_hide in (partial(_needs_finite_types, statement), _mentions_type):
        with suppress(Unsupported):
            found.append(_abstracted(statement, _Abstraction(may_hide)))
    return list(dict.fromkeys(found))


def _abstracted(statement: Statement, abstraction: "_Abstraction") -> Statement:
    hypotheses = [
        each if _is_about_types(each.prop) else Hypothesis("", abstraction.visit(each.prop))
        for each in statement.hypotheses
    ]
    conclusion = abstraction.visit(statement.conclusion)
    used = conclusion.free.union(*(each.prop.free for each in hypotheses))
    kept = [var for var in statement.variables if var in used or _is_ground(var.type)]
    variables: list[Var | TypeVar] = [*statement.types, *kept, *abstraction.unknowns.values()]
    return Statement((*map(Variable, variables), *hypotheses), conclusion)


class _Abstraction:
    def __init__(self, may_hide: Callable[[Term], bool]) -> None:
        self.may_hide = may_hide
        self.unknowns: dict[Term, Var] = {}  # by the function that each stands for
        self._done: dict[Node, Any] = {}

    def visit(self, node: Node) -> Any:
        if not isinstance(node, Term) or not _mentions_type(node):
            return node
        if node not in self._done:
            self._done[node] = self._hidden(node) if self.may_hide(node) else node
        return self._done[node]

    def _hidden(self, term: Term) -> Term:
        return self._unknown(term) if _looks_inside(term) else map_parts(term, self.visit)

    def _unknown(self, term: Term) -> Term:
        """An unknown function for the term, applied to the points and bound variables in it.

        `μ {a}` and the `μ {x}` under a `∀ x` then get the same function, and stay related.
        """
        if not shows_a_value(term):
            raise Unsupported("a term's type may be empty")
        variables = [node for node in walk(term) if isinstance(node, Var) and node in term.free]
        if any(var.level and not _is_ground(var.type) for var in variables):
            raise Unsupported("a bound variable is neither a point nor a number")
        points = [var for var in variables if var.level or isinstance(var.type, TypeVar)]
        if any(var in other.type.free for var in points for other in variables):
            raise Unsupported("a type depends on a point")
        type_ = function_type([var.type for var in points], term.type)
        unknown = Var(f"abstract✝{len(self.unknowns)}", type_)
        return build.apply(self.unknowns.setdefault(build.function(points, term), unknown), *points)


def _needs_finite_types(statement: Statement, term: Term) -> bool:
    """Whether even `term = term` would be proved for finite types only."""
    variables = sorted(
        (var for var in term.free if isinstance(var, Var)), key=lambda v: len(v.free)
    )
    classes = (each for each in statement.hypotheses if _is_about_types(each.prop))
    binders: list[Binder] = [*map(Variable, statement.types), *classes, *map(Variable, variables)]
    return bool(beyond_finite(lower(Statement(tuple(binders), build.prim(Op.EQ, term, term)))))


def _looks_inside(term: Term) -> bool:
    """Whether a term sums over a type, or takes a type, a function, a set or a measure apart."""
    if isinstance(term, Bind):
        is_quantifier = term.kind in (Binding.FORALL, Binding.EXISTS)
        return not (is_quantifier and _is_ground(term.var.type))
    return any(
        not _is_ground(part.type) if isinstance(part, Term) else isinstance(term, Call)
        for part in parts(term)
        if _mentions_type(part)
    )


def _is_ground(type_: Type) -> bool:
    return type_ == PROP or isinstance(type_, Number | TypeVar)


def _mentions_type(node: Node) -> bool:
    return any(isinstance(var, TypeVar) for var in node.free)


def _is_about_types(prop: Term) -> bool:
    """Whether it is a hypothesis about types alone, such as `Fintype α`."""
    return isinstance(prop, Call) and all(isinstance(arg, TypeVar) for arg in prop.args)
