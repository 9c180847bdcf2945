"""Searches in a string, whose pattern may be a string, a character or a test.

The prelude has each for its usual kind of pattern. The other kinds are said in terms of those.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from checker.lean.elaborate import library
from checker.lean.elaborate.calls import Argument
from checker.lean.elaborate.values import Constant
from checker.lean.syntax import tree
from checker.logic.types import Fun, Type

if TYPE_CHECKING:
    from checker.lean.elaborate.elaborator import Elaborator

# For each search its kinds of pattern, the usual one first. `f` applies a constant by its name.
_KINDS: dict[str, dict[str, Callable[..., tree.Syntax] | None]] = {
    "String.contains": {
        "Char": None,
        "String": lambda f, s, p: f(
            "Decidable.decide", f("List.IsInfix", f("String.toList", p), f("String.toList", s))
        ),
        "test": lambda f, s, p: f("String.any", s, p),
    },
    "String.startsWith": {
        "String": None,
        "Char": lambda f, s, p: f("String.startsWith", s, f("String.singleton", p)),
        "test": lambda f, s, p: f("Option.any", p, f("String.front?", s)),
    },
    "String.endsWith": {
        "String": None,
        "Char": lambda f, s, p: f("String.endsWith", s, f("String.singleton", p)),
        "test": lambda f, s, p: f("Option.any", p, f("String.back?", s)),
    },
}


def restated(
    e: Elaborator, at: int, constant: Constant, arguments: Sequence[Argument]
) -> tree.Syntax | None:
    """None unless it is a search with a pattern of another kind than the usual."""
    kinds = _KINDS.get(constant.name)
    if not kinds or len(arguments) != 2 or constant is not library.find(constant.name):
        return None
    text, pattern = (a if isinstance(a, tree.Syntax) else tree.embedded(at, a) for a in arguments)
    for kind, say in kinds.items():
        if not e.failure_of(partial(e.check, pattern, _type(at, kind))):
            return say(partial(tree.call, at), text, pattern) if say else None
    return None


def _type(at: int, kind: str) -> Type:
    if kind == "test":
        return Fun(library.named(at, "Char"), library.named(at, "Bool"))
    return library.named(at, kind)
