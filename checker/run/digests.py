"""Digests of all that a result depends on. They are the same in every process."""

import os
import sys
from dataclasses import fields, is_dataclass
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from checker.logic.definitions import Definition, Origin, TypeDefinition
from checker.logic.node import Node

INSTALLATION = Path(__file__).parents[2]
_SOLVERS = {"z3": "z3_solver", "sympy": "sympy", "flint": "python_flint"}
_WITHOUT_MEANING = ("description", "location")


def digest(*values: Any) -> str:
    """Of plain data, terms and statements, with every project definition that they reach."""
    seen: dict[int, str] = {}  # terms share their parts, and can be exponential as trees

    def text(value: Any) -> str:
        if isinstance(value, tuple):
            return f"({','.join(map(text, value))})"
        if isinstance(value, frozenset):
            return text(tuple(sorted(map(text, value))))
        if isinstance(value, Definition | TypeDefinition) and value.origin is Origin.LIBRARY:
            return f"<{value.name}>"
        if id(value) not in seen:
            if isinstance(value, Node):
                names = value.__match_args__
            elif is_dataclass(value):
                names = tuple(f.name for f in fields(value) if f.name not in _WITHOUT_MEANING)
            else:
                return hex(value) if isinstance(value, int) else repr(value)
            parts = tuple(getattr(value, name) for name in names)
            seen[id(value)] = _hashed(type(value).__name__ + text(parts))
        return seen[id(value)]

    return _hashed(text(values))


@cache
def version() -> str:
    """Of lemmascope's own source, its catalogue, its solvers and Python."""
    total = sha256(repr((sys.version_info[:2], _solver_releases())).encode())
    for package in ("checker", "theorems"):
        for path in sorted((INSTALLATION / package).rglob("*.py")):
            total.update(sha256(path.read_bytes()).digest())
    return total.hexdigest()


def _solver_releases() -> list[str]:
    """Read off the names of the installed distributions: `importlib.metadata` is slow to load."""
    releases = []
    for module, distribution in _SOLVERS.items():
        if (spec := find_spec(module)) and spec.origin:
            beside = os.listdir(Path(spec.origin).parents[1])
            found = [name for name in beside if name.lower().startswith(f"{distribution}-")]
            releases += sorted(found) or [f"{spec.origin} {os.path.getmtime(spec.origin)}"]
    return releases


def _hashed(text: str) -> str:
    return sha256(text.encode(errors="backslashreplace")).hexdigest()
