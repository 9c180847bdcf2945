"""Mathlib's hierarchy of classes: which gives which, and which give operations."""

from functools import cache

from checker.library.mathlib.algebra import CLASSES
from checker.logic.definitions import Definition, Origin
from checker.logic.terms import Bind, Binding, Call, Op, Prim, Term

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
    **{name: " ".join(each.parents) for name, each in CLASSES.items()},
}
# The classes that are in no such relation, besides the algebraic ones.
_UNRELATED = (
    "NeZero", "Fact", "IsEmpty", "Infinite", "MeasurableSpace",
    "Decidable", "DecidablePred", "DecidableRel", "BEq", "Ord", "ToString", "Repr", "Hashable",
)  # fmt: skip
# Every class that carries an operation has one of these among its ancestors.
ORDER = frozenset({"LE", "LT"})
ARITHMETIC = frozenset({"Add", "Mul", "Zero", "One", "Neg", "Sub", "Div", "Inv", "NatCast"})
_OPERATIONS = ORDER | ARITHMETIC | {"Bot", "Top", "Max", "Min", "Compl"}


def short_name(definition: Definition) -> str:
    return definition.name.rpartition(".")[2]


def class_name(prop: Term) -> str:
    """The short name of the library constant at the head of a proposition, if there is one."""
    if isinstance(prop, Call) and prop.definition.origin is Origin.LIBRARY:
        return short_name(prop.definition)
    return ""


def is_class(prop: Term) -> bool:
    """Whether Lean takes a hypothesis for an instance, in whatever brackets it stands."""
    match prop:
        case Bind(Binding.FORALL, _, body) | Prim(Op.IMPLIES, (_, body)):
            return is_class(body)
        case Call(definition) if definition.instances is not None:
            return True
    name = class_name(prop)
    return name in _UNRELATED or any(name in ancestors(child) for child in _PARENTS)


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


def shared_operations(one: Call, other: Call) -> frozenset[str]:
    """The operations that two instances both give to one type, as `Mul` by `Monoid` and `Ring`."""
    if one.args != other.args:
        return frozenset()
    return _OPERATIONS & ancestors(class_name(one)) & ancestors(class_name(other))
