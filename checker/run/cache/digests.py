"""Digests of all that a result depends on. They are the same in every process."""

import os
import sys
import weakref
from dataclasses import fields, is_dataclass
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from checker.logic.definitions import Defined, Definition, Origin, TypeConstant
from checker.logic.node import Node
from checker.logic.terms import Construct

INSTALLATION = Path(__file__).parents[3]
_SOLVERS = {"z3": "z3_solver", "sympy": "sympy", "flint": "python_flint"}
# Fields that are left out of a digest. A result that ran out of time is never cached, so one that
# is cached holds under any `timeout`. `jobs.serves` checks that it has the examples wanted.
_WITHOUT_MEANING = ("description", "location", "timeout", "shows_examples")
_SOURCES = (".py", ".lean", ".txt")

_definitions: dict[int, str] = {}  # by identity: equal definitions may differ in their names


def digest(*values: Any) -> str:
    """A hash of plain data, terms and statements, and of every project definition that they
    reach."""
    seen: dict[int, str] = {}  # terms share their parts, and can be exponential as trees

    def text(value: Any) -> str:
        if isinstance(value, Node):
            if id(value) not in seen:
                # A list is taken from its end, so that its length costs no stack.
                for node in reversed(value.chain()) if type(value) is Construct else (value,):
                    parts = [text(getattr(node, name)) for name in node.__match_args__]
                    seen[id(node)] = _short(f"{type(node).__name__}({','.join(parts)})")
            return seen[id(value)]
        if isinstance(value, str):
            return str.__repr__(value)
        if isinstance(value, tuple):
            return f"({','.join([text(part) for part in value])})"
        if isinstance(value, int):
            return hex(value)  # unlike decimal, it has no limit on length
        if isinstance(value, Defined):
            return _definition_text(value)
        if isinstance(value, frozenset):
            return text(tuple(sorted(map(text, value))))
        return repr(value) if _meaningful(value.__class__) is None else text(_meaning(value))

    return _hashed(text(values))


def _definition_text(definition: Definition | TypeConstant) -> str:
    """Cached, as many theorems reach the same definitions. `version` covers the library's
    bodies."""
    if definition.origin is Origin.LIBRARY:
        return f"<{definition.name}>"
    if id(definition) not in _definitions:
        cycle = definition.cycle
        meaning = (definition.name, cycle.equations) if cycle else _meaning(definition)
        _definitions[id(definition)] = digest(meaning)
        weakref.finalize(definition, _definitions.pop, id(definition)).atexit = False
    return _definitions[id(definition)]


def _meaning(value: Any) -> tuple[Any, ...]:
    kept = _meaningful(value.__class__) or ()
    return (type(value).__name__, *[getattr(value, name) for name in kept])


@cache
def _meaningful(kind: type) -> tuple[str, ...] | None:
    """The fields that count, or None if it is no dataclass."""
    if not is_dataclass(kind):
        return None
    return tuple(field.name for field in fields(kind) if field.name not in _WITHOUT_MEANING)


@cache
def version() -> str:
    """A hash of lemmascope's source and catalogue, and of the versions of its solvers and
    Python."""
    total = sha256(repr((sys.version_info[:2], _solver_releases())).encode())
    for package in ("checker", "theorems"):
        for folder, inner, names in os.walk(INSTALLATION / package):
            inner[:] = sorted(set(inner) - {"__pycache__"})
            for name in sorted(each for each in names if each.endswith(_SOURCES)):
                with open(f"{folder}/{name}", "rb", buffering=0) as file:
                    total.update(sha256(file.read()).digest())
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


def _short(text: str) -> str:
    return text if len(text) < 500 else _hashed(text)


def _hashed(text: str) -> str:
    return sha256(text.encode(errors="backslashreplace")).hexdigest()
