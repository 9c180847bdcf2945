"""The tables of library names. The modules of `mathlib` fill them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from checker.logic.definitions import Definition
from checker.logic.errors import IllTyped

if TYPE_CHECKING:
    from checker.library.constants import Constant, TypeFormer

CONSTANTS: dict[str, Constant] = {}
TYPES: dict[str, TypeFormer] = {}


def lookup(name: str) -> Definition:
    """The definition of a constant in `CONSTANTS`, which is built on first use."""
    return CONSTANTS[name].definition


def member(name: str, complaint: str = "") -> Constant:
    if name not in CONSTANTS:
        raise IllTyped(complaint or f"there is no constant {name}")
    return CONSTANTS[name]
