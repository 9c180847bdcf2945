"""Which names Lean and Mathlib declare, whether or not the library knows what they mean.

`upstream.txt` has a row for each common namespace, as of Lean 4.33 and its Mathlib: first what
needs no import (`core`), then what needs one (`mathlib`). It lists the constants that a statement
can use, so no theorem and no instance. `!` marks a protected one, and a final `.` a namespace. Of
Mathlib's root it lists only the namespaces.
"""

from __future__ import annotations

from functools import cache
from pathlib import Path

from checker.lean.syntax.tokens import words

CORE, MATHLIB, UNLISTED = "core", "mathlib", "unlisted"

# No library declares these again in a namespace of its own.
BASIC_NAMES = words(
    "Nat Int Rat Real NNReal ENNReal NNRat Complex Bool Unit Fin Prod Finset Set Fintype Function "
    "List Option Array Multiset String Char True False true false ℕ ℤ ℚ ℝ ℂ"
)


def home(namespace: str, name: str) -> str:
    """Where what `name` would mean in a namespace is declared: `CORE`, `MATHLIB`, or "" if nowhere.

    It is `UNLISTED` in a namespace that exists upstream and has no row.
    """
    first, _, rest = name.partition(".")
    members = _members(namespace)
    if members is None:
        # Mathlib's linter rejects a name that repeats its namespace, such as `Lattice.Lattice`.
        is_ruled_out = rest or first in BASIC_NAMES or first == namespace.rpartition(".")[2]
        return UNLISTED if not is_ruled_out and is_namespace(namespace) else ""
    if not rest:
        return members.get(name, "")
    return declares(f"{namespace}.{name}") or home(f"{namespace}.{first}", rest)


def is_namespace(name: str) -> bool:
    outer, _, last = name.rpartition(".")
    return f"{last}." in (_members(outer) or ())


def declares(name: str) -> str:
    """Where the constant of this full name is declared, if it is in the table."""
    namespace, _, last = name.rpartition(".")
    members = _members(namespace) or {}
    return members.get(last) or members.get(f"!{last}", "")


def is_protected(name: str) -> bool:
    namespace, _, last = name.rpartition(".")
    return f"!{last}" in (_members(namespace) or ())


def is_core(name: str) -> bool:
    return declares(name) == CORE


@cache
def _members(namespace: str) -> dict[str, str] | None:
    found = None
    for package in (MATHLIB, CORE):
        if (listed := _table().get(f"{namespace or '_root_'} {package}")) is not None:
            found = (found or {}) | dict.fromkeys(listed.split(), package)
    return found


@cache
def _table() -> dict[str, str]:
    text = Path(__file__).with_name("upstream.txt").read_text(encoding="utf-8")
    rows = (row.partition(":") for row in text.replace("\n  ", " ").splitlines())
    return {key: names for key, _, names in rows}
