"""What comparing and auditing know about Mathlib's classes, beyond their finite meaning."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from checker.engines.lowering import lower
from checker.library.hierarchy import ancestors, class_name, short_name
from checker.logic import build
from checker.logic.binding import walk
from checker.logic.definitions import Definition, Origin, Variable
from checker.logic.errors import Unsupported
from checker.logic.recursion import equations
from checker.logic.statement import Statement
from checker.logic.terms import FALSE, TRUE, Call, Op, Term
from checker.logic.types import PROP, Type

# For each operation, the classes that give it, and the class that gives it its laws.
_LAWS = {
    Op.ADD: ("Add", "AddCommSemigroup"),
    Op.MUL: ("Mul", "CommSemigroup"),
    Op.MAX: ("SemilatticeSup", "SemilatticeSup"),
    Op.MIN: ("SemilatticeInf", "SemilatticeInf"),
    Op.LE: ("LE LT", "Preorder"),
}
# These are not constant on finite types, but they ask far more of an infinite one.
_ANALYTIC = ("Integrable", "IntegrableOn", "HasFiniteIntegral", "MemLp", "BddAbove", "BddBelow")


def laws(assumptions: Iterable[Term]) -> frozenset[tuple[Type, Op]]:
    """The operations on type variables that have their usual laws, by the assumptions.

    `+`, `*`, `max` and `min` are then associative and commutative, and `≤` and `<` are those of one
    preorder. A bare `[LT α]` has no laws.
    """
    classes = defaultdict(set)
    for prop in assumptions:
        if isinstance(prop, Call) and prop.args and isinstance(prop.args[0], Type):
            classes[prop.args[0]].add(ancestors(class_name(prop)))
    found = set()
    for type_, lineages in classes.items():
        for op, (sources, lawful) in _LAWS.items():
            givers = [lineage for lineage in lineages if lineage.intersection(sources.split())]
            is_one = len(givers) == 1 or op is not Op.LE
            if givers and is_one and all(lawful in lineage for lineage in givers):
                found.add((type_, op))
    return frozenset(found)


def mentions_trivial_when_finite(prop: Term) -> bool:
    """Whether a proposition uses a predicate that `is_trivial_when_finite`."""
    return any(
        isinstance(node, Call) and is_trivial_when_finite(node.definition) for node in walk(prop)
    )


@lru_cache(maxsize=4096)
def is_trivial_when_finite(definition: Definition) -> bool:
    """Whether a predicate says more on other types than finite discrete ones can show.

    `Finite α` and `MeasurableSet s` are true in every model that the engines have. Unfolded, they
    would seem to follow from nothing, and a theorem that gains one would pass for `same`. So such a
    predicate, and any that is defined by one, is compared as written.
    """
    if definition.type != PROP:
        return False
    if definition.origin is not Origin.LIBRARY:
        bodies = (each.body for each in equations(definition) if isinstance(each, Definition))
        return any(map(mentions_trivial_when_finite, bodies))
    if definition.body in (TRUE, FALSE) or short_name(definition) in _ANALYTIC:
        return True
    binders = tuple(map(Variable, definition.variables))
    try:
        goal = lower(Statement(binders, build.call(definition, *definition.variables))).goal
    except Unsupported:
        return False
    return goal in (TRUE, FALSE)
