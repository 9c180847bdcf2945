"""The tables of library names. The modules of `mathlib` fill them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from checker.logic.definitions import Definition, Origin
from checker.logic.errors import IllTyped
from checker.logic.names import SPECIALISED
from checker.logic.terms import Call

if TYPE_CHECKING:
    from checker.library.constants import Constant, TypeFormer

CONSTANTS: dict[str, Constant] = {}
TYPES: dict[str, TypeFormer] = {}
# Asked for a name that `CONSTANTS` lacks. The Lean reader adds one for the prelude, as the library
# may not import the reader.
FINDERS: list[Callable[[str], Constant | None]] = []


def lookup(name: str) -> Definition:
    """The definition of a constant in `CONSTANTS`, which is built on first use."""
    return CONSTANTS[name].definition


def member(name: str, complaint: str = "") -> Constant:
    found = CONSTANTS.get(name) or next(filter(None, (find(name) for find in FINDERS)), None)
    if not found:
        raise IllTyped(complaint or f"there is no constant {name}")
    return found


def closed_form(call: Call) -> Call:
    """`f (g a) b` as `f@g a b`, where the library has that, as for the `cdf` of a normal law."""
    if call.args and isinstance(inner := call.args[0], Call):
        known = CONSTANTS.get(f"{call.definition.name}{SPECIALISED}{inner.definition.name}")
        if known and call.definition.origin is inner.definition.origin is Origin.LIBRARY:
            return Call(known.definition, (*inner.args, *call.args[1:]), call.type)
    return call
