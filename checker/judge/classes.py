"""What comparing and auditing know about Mathlib's classes, beyond their finite meaning."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache

from checker.engines.lowering import lower
from checker.logic import build
from checker.logic.binding import walk
from checker.logic.definitions import Definition, Origin, Variable
from checker.logic.errors import Unsupported
from checker.logic.statement import Statement
from checker.logic.terms import FALSE, TRUE, Call, Op, Term
from checker.logic.types import PROP, Type

# The instances that Lean finds by itself, given one of a class. Namespaces are left out.
_PARENTS = {
    "Fintype": "Finite",
    "Finite": "Countable",
    "Inhabited": "Nonempty",
    "Nontrivial": "Nonempty",
    "Unique": "Inhabited Subsingleton Fintype",
    "DiscreteMeasurableSpace": "MeasurableSingletonClass",
    "StandardBorelSpace": "MeasurableSingletonClass",
    "IsProbabilityMeasure": "IsZeroOrProbabilityMeasure",
    "IsZeroOrProbabilityMeasure": "IsFiniteMeasure",
    "IsFiniteMeasure": "SigmaFinite",
    "SigmaFinite": "SFinite",
    "IsMarkovKernel": "IsZeroOrMarkovKernel",
    "IsZeroOrMarkovKernel": "IsFiniteKernel",
    "IsFiniteKernel": "IsSFiniteKernel",
    "CompleteLinearOrder": "CompleteLattice ConditionallyCompleteLinearOrder",
    "CompleteLattice": "ConditionallyCompleteLattice BoundedOrder",
    "ConditionallyCompleteLinearOrder": "ConditionallyCompleteLattice LinearOrder",
    "ConditionallyCompleteLattice": "Lattice",
    "BoundedOrder": "OrderBot OrderTop",
    "LinearOrder": "DistribLattice DecidableEq DecidableLE DecidableLT",
    "DistribLattice": "Lattice",
    "Lattice": "SemilatticeSup SemilatticeInf",
    "SemilatticeSup": "PartialOrder",
    "SemilatticeInf": "PartialOrder",
    "PartialOrder": "Preorder",
    "Preorder": "LE LT",
    "LinearOrderedField": "Field LinearOrderedCommRing LinearOrderedSemifield",
    "LinearOrderedSemifield": "Semifield LinearOrderedCommSemiring",
    "LinearOrderedCommRing": "LinearOrderedRing OrderedCommRing LinearOrderedCommSemiring",
    "LinearOrderedRing": "OrderedRing LinearOrderedSemiring LinearOrderedAddCommGroup",
    "LinearOrderedCommSemiring": "LinearOrderedSemiring OrderedCommSemiring",
    "LinearOrderedSemiring": "OrderedSemiring LinearOrder",
    "LinearOrderedAddCommGroup": "OrderedAddCommGroup LinearOrder",
    "OrderedCommRing": "CommRing OrderedRing OrderedCommSemiring",
    "OrderedRing": "Ring OrderedSemiring OrderedAddCommGroup",
    "OrderedCommSemiring": "CommSemiring OrderedSemiring",
    "OrderedSemiring": "Semiring OrderedAddCommMonoid",
    "OrderedAddCommGroup": "AddCommGroup OrderedAddCommMonoid",
    "OrderedAddCommMonoid": "AddCommMonoid PartialOrder",
    "Field": "CommRing DivisionRing Semifield",
    "Semifield": "CommSemiring DivisionSemiring CommGroupWithZero",
    "DivisionRing": "Ring DivisionSemiring",
    "DivisionSemiring": "Semiring GroupWithZero",
    "CommRing": "Ring CommSemiring",
    "Ring": "Semiring AddCommGroup",
    "CommSemiring": "Semiring CommMonoidWithZero",
    "Semiring": "NonAssocSemiring MonoidWithZero",
    "NonAssocSemiring": "NonUnitalNonAssocSemiring AddCommMonoidWithOne MulOneClass",
    "NonUnitalNonAssocSemiring": "AddCommMonoid MulZeroClass",
    "NonAssocRing": "NonUnitalNonAssocRing NonAssocSemiring AddCommGroupWithOne",
    "NonUnitalRing": "NonUnitalNonAssocRing NonUnitalSemiring",
    "NonUnitalNonAssocRing": "NonUnitalNonAssocSemiring AddCommGroup",
    "NonUnitalCommSemiring": "NonUnitalSemiring CommSemigroup",
    "NonUnitalSemiring": "NonUnitalNonAssocSemiring Semigroup",
    "MulZeroOneClass": "MulOneClass MulZeroClass",
    "DivisionCommMonoid": "DivisionMonoid CommMonoid",
    "DivisionMonoid": "DivInvMonoid",
    "DivInvMonoid": "Monoid Inv Div",
    "SubtractionCommMonoid": "SubtractionMonoid AddCommMonoid",
    "SubtractionMonoid": "AddMonoid Neg Sub",
    "AddCommGroupWithOne": "AddCommGroup AddGroupWithOne AddCommMonoidWithOne",
    "AddGroupWithOne": "AddGroup AddMonoidWithOne",
    "CommGroupWithZero": "GroupWithZero CommMonoidWithZero",
    "GroupWithZero": "MonoidWithZero Inv Div",
    "CommMonoidWithZero": "CommMonoid MonoidWithZero",
    "MonoidWithZero": "Monoid MulZeroClass",
    "MulZeroClass": "Mul Zero",
    "CommMonoid": "Monoid CommSemigroup",
    "Monoid": "Semigroup MulOneClass",
    "CommSemigroup": "Semigroup",
    "Semigroup": "Mul",
    "MulOneClass": "Mul One",
    "AddCommGroup": "AddGroup AddCancelCommMonoid",
    "AddCancelCommMonoid": "AddCommMonoid",
    "AddGroup": "AddMonoid Neg Sub",
    "AddCommMonoidWithOne": "AddCommMonoid AddMonoidWithOne",
    "AddMonoidWithOne": "AddMonoid One NatCast",
    "AddCommMonoid": "AddMonoid AddCommSemigroup",
    "AddMonoid": "AddSemigroup AddZeroClass",
    "AddCommSemigroup": "AddSemigroup",
    "AddSemigroup": "Add",
    "AddZeroClass": "Add Zero",
    "IsStrictOrderedRing": "IsOrderedRing IsOrderedCancelAddMonoid",
    "IsOrderedRing": "IsOrderedAddMonoid",
    "IsOrderedCancelAddMonoid": "IsOrderedAddMonoid",
}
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


def class_name(prop: Term) -> str:
    """The short name of the library constant at the head of a proposition, if there is one."""
    if isinstance(prop, Call) and prop.definition.origin is Origin.LIBRARY:
        return _short_name(prop.definition)
    return ""


def is_class(prop: Term) -> bool:
    """Whether a proposition is one of the library's that Lean looks for among its instances."""
    name = class_name(prop)
    is_related = any(name in ancestors(child) for child in _PARENTS)
    return is_related or name in ("NeZero", "Fact", "IsEmpty", "Infinite", "MeasurableSpace")


def _short_name(definition: Definition) -> str:
    return definition.name.rpartition(".")[2]


@cache
def ancestors(name: str) -> frozenset[str]:
    """A class, and those that Lean derives from it."""
    return frozenset({name}).union(*map(ancestors, _PARENTS.get(name, "").split()))


def derives(given: Term, wanted: Term) -> bool:
    """Whether Lean finds an instance of one proposition, given an instance of another."""
    if given == wanted:
        return True
    own, name = class_name(given), class_name(wanted)
    if not (isinstance(given, Call) and isinstance(wanted, Call)) or own == name:
        return False
    return given.args == wanted.args and name in ancestors(own)


def laws(assumptions: Iterable[Term]) -> frozenset[tuple[Type, Op]]:
    """The operations on type variables that have their usual laws, by the assumptions.

    `+`, `*`, `max` and `min` are then associative and commutative, and `≤` and `<` are those of one
    preorder. A bare `[LT α]` has no laws, even beside `[Preorder α]`, as `<` may come from either.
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


def is_idle_when_finite(prop: Term) -> bool:
    """Whether a proposition says something that finite discrete models cannot tell apart."""
    return any(isinstance(node, Call) and is_idle(node.definition) for node in walk(prop))


@lru_cache(maxsize=4096)
def is_idle(definition: Definition) -> bool:
    """Whether a predicate is such as `Finite` or `MeasurableSet`, or is defined by one."""
    if definition.type != PROP:
        return False
    if definition.origin is not Origin.LIBRARY:
        return is_idle_when_finite(definition.body)
    if definition.body in (TRUE, FALSE) or _short_name(definition) in _ANALYTIC:
        return True
    binders = tuple(map(Variable, definition.variables))
    try:
        goal = lower(Statement(binders, build.call(definition, *definition.variables))).goal
    except Unsupported:
        return False
    return goal in (TRUE, FALSE)
