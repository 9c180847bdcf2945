"""What a statement's instance assumptions say about its types."""

from itertools import product

from checker.logic.definitions import Hypothesis, Origin
from checker.logic.statement import Statement
from checker.logic.terms import Call
from checker.logic.types import Number, Type, TypeVar

FINITE_CLASSES = ("Fintype", "Finite")
# On a finite type, each of these says that every set is measurable.
DISCRETE_CLASSES = ("MeasurableSingletonClass", "DiscreteMeasurableSpace", "StandardBorelSpace")


def declared_finite(statement: Statement) -> set[TypeVar]:
    return _declared(statement, FINITE_CLASSES)


def declared_discrete(statement: Statement) -> set[TypeVar]:
    return _declared(statement, DISCRETE_CLASSES)


def declared_nonempty(statement: Statement) -> set[TypeVar]:
    return _declared(statement, ("Nonempty", "Inhabited", "Nontrivial"))


def is_about_size(hypothesis: Hypothesis) -> bool:
    """Whether it declares a type variable finite or discrete."""
    alone = Statement((hypothesis,), hypothesis.prop)
    return bool(declared_finite(alone) or declared_discrete(alone))


def _declared(statement: Statement, classes: tuple[str, ...]) -> set[TypeVar]:
    return {
        type_
        for call in _library_assumptions(statement)
        if call.definition.name in classes and isinstance(type_ := call.args[0], TypeVar)
    }


def generic_types(statement: Statement) -> dict[TypeVar, tuple[Type, ...]]:
    """The types that carry algebraic structure, each with the known types that have all of it."""
    candidates: dict[TypeVar, tuple[Type, ...]] = {}
    for call in _library_assumptions(statement):
        instances = call.definition.instances
        if instances is not None and isinstance(type_ := call.args[0], TypeVar):
            candidates[type_] = tuple(t for t in candidates.get(type_, instances) if t in instances)
    finite = declared_finite(statement)
    return {
        type_: tuple(t for t in known if not (type_ in finite and isinstance(t, Number)))
        for type_, known in candidates.items()
    }


def specialisations(statement: Statement) -> list[dict[TypeVar, Type]]:
    """Each way to put a known instance for every generic type."""
    candidates = generic_types(statement)
    return [dict(zip(candidates, choice, strict=True)) for choice in product(*candidates.values())]


def _library_assumptions(statement: Statement) -> list[Call]:
    props = (hypothesis.prop for hypothesis in statement.hypotheses)
    return [
        p for p in props if isinstance(p, Call) and p.definition.origin is Origin.LIBRARY and p.args
    ]
