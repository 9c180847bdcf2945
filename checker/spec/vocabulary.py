"""Shorthands for Mathlib's notation."""

from difflib import get_close_matches

from checker.library import CONSTANTS
from checker.library.constants import Constant, Narrowed
from checker.library.mathlib import finsets, sets
from checker.library.mathlib.generics import R, α
from checker.library.notation import Body, Expr
from checker.logic.errors import IllTyped
from checker.logic.types import REAL, Type, TypeVar

Prop = Expr

# Lean text may use these at other types too. In a spec, they give `{a}` or `lambda x: 1` its type.
_NARROWED: dict[str, tuple[TypeVar, Type]] = {
    "symmDiff": (α, sets.Set(α)),
    "MeasureTheory.Integrable": (R, REAL),
    "MeasureTheory.IntegrableOn": (R, REAL),
    "MeasureTheory.MemLp": (R, REAL),
}


def univ(type_: Type) -> Expr:
    """`Set.univ`."""
    return sets.universe(α=type_)


def everything(type_: Type) -> Expr:
    """`Finset.univ`."""
    return finsets.universe(α=type_)


def total(over: Type | Expr, term: Body) -> Expr:
    """`∑`, over a finite type or a Finset."""
    return finsets.finite_sum(everything(over) if isinstance(over, Type) else over, term)


def product(over: Type | Expr, factor: Body) -> Expr:
    """`∏`, over a finite type or a Finset."""
    return finsets.finite_product(everything(over) if isinstance(over, Type) else over, factor)


def mathlib(name: str) -> Constant:
    """Any constant of the library, by its full Lean name."""
    if name not in CONSTANTS:
        near = "".join(
            f"; did you mean {match}?" for match in get_close_matches(name, CONSTANTS, 1)
        )
        raise IllTyped(f"the library has no constant {name}{near}")
    return Narrowed(CONSTANTS[name], *_NARROWED[name]) if name in _NARROWED else CONSTANTS[name]
