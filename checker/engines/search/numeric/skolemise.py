"""Turns the inner quantifiers whose points a counterexample should name into variables.

These are a `∀` of the goal and a `∃` of a hypothesis, over infinite types. A counterexample to the
result is one to the statement, and can be judged even where the quantifier cannot be decided.
The point of a quantifier inside a definition, such as the divisor in `Nat.Prime`, is not shown.
"""

from dataclasses import replace

from checker.engines.lowering import OwnName, Problem, is_finite
from checker.logic.binding import substitute, walk
from checker.logic.build import prim
from checker.logic.definitions import Variable
from checker.logic.names import HYGIENE_MARK
from checker.logic.statement import unused_name
from checker.logic.terms import Bind, Binding, Op, Prim, Term, Var
from checker.logic.types import Named, Prod, Type, signature


def with_witnesses(problem: Problem) -> Problem | None:
    """None if there is no such quantifier."""
    taken = {var.name for var in (*problem.statement.variables, *problem.variables)}
    added: list[Var] = []
    shown: list[Var] = []

    def opened(formula: Term, wanted: bool) -> Term:
        if not _quantifies_infinitely(formula):
            return formula
        match formula:
            case Bind(kind, bound, body) if (kind is Binding.EXISTS) == wanted:
                if not all(map(_is_lowered, signature(bound.type)[0])):
                    return formula  # this search has no table for a function on data
                is_own = isinstance(bound.name, OwnName)
                hint = str(bound.name) if is_own else bound.name + HYGIENE_MARK
                added.append(Var(unused_name(hint, taken), bound.type))
                taken.add(added[-1].name)
                if is_own:
                    shown.append(added[-1])
                return opened(substitute(body, {bound: added[-1]}), wanted)
            case Prim(Op.NOT, (inner,)):
                return prim(Op.NOT, opened(inner, not wanted))
            case Prim(Op.AND | Op.OR as op, parts):
                return prim(op, *(opened(part, wanted) for part in parts))
            case Prim(Op.IMPLIES, (premise, conclusion)):
                return prim(Op.IMPLIES, opened(premise, not wanted), opened(conclusion, wanted))
            case Prim(Op.IFF, (left, right)) if formula.size < 500:
                both = prim(Op.IMPLIES, left, right), prim(Op.IMPLIES, right, left)
                return opened(prim(Op.AND, *both), wanted)
        return formula

    premises = tuple(replace(p, formula=opened(p.formula, True)) for p in problem.premises)
    goal = opened(problem.goal, False)
    if not added:
        return None
    binders = (*problem.statement.binders, *map(Variable, shown))
    return replace(
        problem,
        statement=replace(problem.statement, binders=binders),
        variables=(*problem.variables, *added),
        premises=premises,
        goal=goal,
    )


def _quantifies_infinitely(formula: Term) -> bool:
    return any(
        node.kind in (Binding.FORALL, Binding.EXISTS) and not _is_finite(node.var.type)
        for node in walk(formula)
        if isinstance(node, Bind)
    )


def _is_finite(type_: Type) -> bool:
    return _is_lowered(type_) and is_finite(type_)


def _is_lowered(type_: Type) -> bool:
    """A problem for search alone may keep types that were not lowered, such as `List ℕ`."""
    return not any(isinstance(each, Named | Prod) for each in walk(type_))
