"""Reads the proof fields of a structure such as `Subgroup` or `MonoidHom` as closure rules.

`domains.closed` uses them to generate values: a rule says which further point is in the set, or
what the function is at a further point.
"""

from collections.abc import Sequence
from typing import NamedTuple

from checker.logic.binding import fresh, map_parts, opened
from checker.logic.build import apply
from checker.logic.definitions import Inductive, Origin
from checker.logic.terms import Apply, Bind, Binding, Call, Op, Prim, Term, Var
from checker.logic.types import Fun


class RuleTerms(NamedTuple):
    """For `a ∈ s → b ∈ s → a * b ∈ s`: the points a and b, both needed, and the point `a * b`."""

    points: Sequence[Var]
    needed: tuple[bool, ...]
    point: Term  # in terms of the points
    results: Sequence[Var] = ()  # stand for the function's values at the points
    value: Term | None = None  # in terms of those


def rules_of(definition: Inductive) -> list[RuleTerms]:
    """The rules of a structure with one field. Empty unless all its conditions are rules."""
    if definition.origin is not Origin.LIBRARY or len(definition.constructors) != 1:
        return []
    [constructor] = definition.constructors
    if len(constructor.fields) != 1:
        return []
    found = [_rule(constructor.fields[0], each) for each in constructor.conditions]
    return [each for each in found if each] if all(found) else []


def _rule(field: Var, condition: Term) -> RuleTerms | None:
    """`∀ a b, a ∈ s → b ∈ s → a * b ∈ s`, or `∀ a b, f (a * b) = f a * f b`."""
    points, premises = list[Var](), list[Term | None]()
    while isinstance(condition, Bind) and condition.kind is Binding.FORALL:
        point, condition, _ = opened(condition)
        points.append(point)
    while isinstance(condition, Prim) and condition.op is Op.IMPLIES:
        premise, condition = condition.args
        premises.append(_member(field, premise))
    if (member := _member(field, condition)) and set(premises) <= set(points):
        is_plain = all(each.type == member.type for each in points)
        return RuleTerms(points, tuple(x in premises for x in points), member) if is_plain else None
    match condition, field.type:
        case Prim(Op.EQ, (Apply(head, argument), value)), Fun(source, target) if head == field:
            if premises or field in argument.free or any(x.type != source for x in points):
                return None
            results = [fresh("y", target) for _ in points]
            values = {apply(field, x): y for x, y in zip(points, results, strict=True)}
            value = _replaced(value, values)
            if value.free.isdisjoint((field, *points)):
                return RuleTerms(points, (True,) * len(points), argument, results, value)
    return None


def _member(field: Var, prop: Term) -> Term | None:
    match prop:
        case Call(mem, (_, owner, Term() as member)) if mem.name == "Set.Mem" and owner == field:
            return None if field in member.free else member
    return None


def _replaced(term: Term, values: dict[Term, Var]) -> Term:
    return values.get(term) or map_parts(term, lambda part: _replaced(part, values))
