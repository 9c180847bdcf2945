"""Mathlib's constants and types, each defined once from the primitives of `logic`."""

from checker.library import mathlib
from checker.library.registry import CONSTANTS, TYPES, lookup

__all__ = ["CONSTANTS", "TYPES", "lookup", "mathlib"]
