"""An order that is named in the text, where Lean would else look for an instance.

A `Preorder α` is no value of ours. But after `def byRank (f : α → ℕ) : Preorder α`, the relation
`(byRank f).le` can be read from the definition, as that of an instance is. And in
`best (byRank f) s`, it is the `≤` with which the generic `best` is specialised.
"""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from checker.lean.elaborate import binders, calls
from checker.lean.elaborate.instances import inherited, search
from checker.lean.elaborate.instances.goals import Goal, Vague
from checker.lean.elaborate.values import SORT, Constant, Value, carries_data
from checker.lean.errors import Doubt
from checker.lean.project.classes import class_of, gives_meaning, provides
from checker.lean.project.outline import Entry
from checker.lean.syntax import tree
from checker.library.hierarchy import class_name
from checker.library.mathlib.algebra import lineage
from checker.logic.operations import Operation
from checker.logic.terms import Call, Term
from checker.logic.types import PROP, TypeVar

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

RELATIONS = {"le": "LE", "lt": "LT"}
_NO_MORE_THAN_RELATIONS = ("LE", "LT", "Preorder", "PartialOrder")
_TO_PARENTS = re.compile(r"(?:\.to(?:LE|LT|Preorder|PartialOrder))+$")


def relation(e: Elaborator, order: tree.Syntax, name: str) -> Value | None:
    """`order.le` or `order.lt`, if `order` is a variable or a use of a project's definition."""
    at, whole = order.at, tree.bare(order)
    if assumed := variable(e, whole):
        if name not in lineage(assumed.definition.name):
            return None
        e.header.use_proof(whole)
        operation = Operation(name, *assumed.args)  # type: ignore[arg-type]
        return Value.of(at, operation.function(operation.primitive))
    use = whole if isinstance(whole, tree.Apply) else tree.Apply(at, whole, ())
    entry = inherited.definition(e, use.function)
    class_ = entry and class_of(e.environment.shared.at(entry))
    if not entry or not isinstance(class_, str) or name not in lineage(class_):
        return None
    constant = e.constants.operation(entry, Operation(name, SORT))
    # Their type is left open, so that neither is coerced to fit the order.
    subject = e.unifier.new_type()
    sides = [binders.variable(e, at, side, subject) for side in "ab"]
    named = {each.name: side for each, side in zip(constant.parameters[-2:], sides, strict=True)}
    holds = calls.call(e, at, constant, use.arguments, dict(use.named) | named)
    if not isinstance(holds, Value) or holds.type != PROP:
        return None
    return binders.function(sides[0], binders.function(sides[1], holds))


def variable(e: Elaborator, order: tree.Syntax) -> Call | None:
    """The class of the variable `p` or `p.toLE`, if it is the only order on its type variable, and
    so the one that `≤` means. Any class of the project's that has parents may be a second order."""
    if not isinstance(order, tree.Name):
        return None
    name = replace(order, text=_TO_PARENTS.sub("", order.text))
    local = e.header.is_local(name) and e.header.local(name.text, name.origin)
    if not local or not local.proves or e.failure_of(local.proves.build):
        return None
    prop = local.proves.build()
    if not (isinstance(prop, Call) and carries_data(prop) and isinstance(prop.args[0], TypeVar)):
        return None
    rivals = [goal for goal, _ in search.assumptions(e) if _may_order(goal, prop.args[0])]
    return None if rivals[1:] else prop


def _may_order(goal: Goal, type_: TypeVar) -> bool:
    if isinstance(goal.class_, Entry):
        return bool(goal.class_.parents)
    is_about = any(isinstance(each, Vague) or each == type_ for each in goal.args)
    is_about &= gives_meaning(goal.class_, "")
    return is_about and not provides(goal.class_).isdisjoint(RELATIONS.values())


def given(e: Elaborator, constant: Constant, class_: Term, order: tree.Syntax) -> dict[str, Value]:
    """The relations of an order that stands for a constant's parameter of this class."""
    others = (each for each in constant.parameters if each.instance and each.prop != class_)
    is_alone = all(each.prop and _is_apart(each.prop, class_) for each in others)
    if is_alone and constant.result is not SORT and class_name(class_) in _NO_MORE_THAN_RELATIONS:
        names = (each for each in lineage(class_name(class_)) if each in RELATIONS.values())
        found = {name: value for name in names if (value := relation(e, order, name))}
        if found:
            return found
    raise Doubt("second instance", f"`{constant.name}` is given a structure", order.at)


def _is_apart(other: Term, class_: Term) -> bool:
    """Whether another instance is sure to give the type no order, and to rest on none."""
    return bool(class_name(other)) and not (carries_data(other) and other.free & class_.free)
