"""Recognises a theorem that was generalised from a type such as ℝ to any type of a class."""

from checker.engines.lowering import lower
from checker.judge.classes import is_trivial_when_finite
from checker.logic.binding import parts
from checker.logic.definitions import Binder, Hypothesis, Origin
from checker.logic.errors import Unsupported
from checker.logic.node import Node
from checker.logic.statement import Statement
from checker.logic.terms import TRUE, Call
from checker.logic.types import Type, TypeVar


def special_case(general: Statement, special: Statement) -> tuple[Statement, str] | None:
    """The general statement at the fixed types that its variables have in the special one.

    With it comes the choice of types, in words.
    """
    own = {var.name: var.type for var in special.variables}
    chosen: dict[TypeVar, Type] = {}
    for var in general.variables:
        if var.name in own:
            _read_off(var.type, own[var.name], chosen)
    if not chosen:
        return None
    case = general.instantiate(chosen)
    binders = tuple(binder for binder in case.binders if not _is_known_instance(binder))
    words = ", ".join(f"{var.name} = {type_}" for var, type_ in chosen.items())
    return Statement(binders, case.conclusion), words


def _read_off(pattern: Node, actual: Node, chosen: dict[TypeVar, Type]) -> None:
    if isinstance(pattern, TypeVar):
        if isinstance(actual, Type) and not actual.free:
            chosen.setdefault(pattern, actual)
    elif isinstance(pattern, Type) and type(pattern) is type(actual):
        for inner, other in zip(parts(pattern), parts(actual), strict=False):
            _read_off(inner, other, chosen)


def _is_known_instance(binder: Binder) -> bool:
    """Such as `Field ℝ` or `Fintype (Fin 3)`."""
    match binder:
        case Hypothesis(_, Call(definition) as prop, True) if not prop.free:
            if definition.origin is Origin.LIBRARY and is_trivial_when_finite(definition):
                try:
                    return lower(Statement((), prop)).goal == TRUE
                except Unsupported:
                    return False
    return False
