"""The text of a statement in a form that does not depend on the names that it binds.

A saved report holds only text, so this works on tokens and not on terms. Each binder gets the
next number, and so do the uses of its name: `(a b : ℕ) : ∀ c ∈ s, a < c` and
`(x y : ℕ) : ∀ z ∈ s, x < z` both become `(0 1 : ℕ) : ∀ 2 ∈ s, 0 < 2`.
"""

import re
from collections import ChainMap
from itertools import count

from checker.lean.syntax.tokens import IDENTIFIER, nesting

# A field or a constructor keeps its dot, so that it is never taken for a variable.
_TOKEN = re.compile(rf"\.?{IDENTIFIER}|\"(?:\\.|[^\"\\])*\"|'(?:\\.|[^'\\])'|\d+|:=|//|\S")
_NAME = re.compile(IDENTIFIER)
_BINDERS = frozenset(("∀", "∃", "fun", "λ", "let", "∑", "∏", "∫", "⋃", "⋂", "⨆", "⨅"))
_VARIANTS = frozenset("!'ᵐᶠ⁻")  # as in ∃! and ∫⁻
_AROUND_LABELS = [[opener, ":="] for opener in "({,"]  # of a named argument or a field


def nameless(text: str) -> tuple[str | int, ...]:
    """A binder is taken to reach to the end of the brackets around it.

    That is too far for a sum, but it matters only where the sum's index hides a variable.
    """
    tokens = _TOKEN.findall(text)
    declared = _Statement(tokens).declared()
    scope: ChainMap[str, int] = ChainMap()
    numbers = count()
    found: list[str | int] = []
    for index, token in enumerate(tokens):
        if index in declared:
            scope.maps[declared[index]][token] = next(numbers)
        elif nesting(token[0]) > 0:
            scope = scope.new_child()
        elif nesting(token[0]) < 0 and len(scope.maps) > 1:
            scope = scope.parents
        head, dot, fields = token.partition(".")
        is_label = tokens[index - 1 : index + 2 : 2] in _AROUND_LABELS
        if head in scope and not is_label:
            found += [scope[head], dot + fields]
        else:
            found.append(token)
    return tuple(found)


class _Statement:
    def __init__(self, tokens: list[str]) -> None:
        self._tokens = [*tokens, ""]  # so that each one has a next
        self._is_name = [bool(_NAME.fullmatch(token)) for token in self._tokens]

    def declared(self) -> dict[int, int]:
        """Where names are bound, and out of how many brackets each of them reaches."""
        found = self._binders(0)
        for index, token in enumerate(self._tokens):
            if token in _BINDERS:
                found |= self._binders(index + 1 + (self._tokens[index + 1] in _VARIANTS))
            elif token == "{" and index + 1 not in found and self._builds_a_set(index):
                found[index + 1] = 0
        return found

    def _binders(self, index: int) -> dict[int, int]:
        """Those that begin here: bare names, and groups such as `(a b : ℕ)`."""
        found = {}
        while True:
            if self._is_name[index] and self._tokens[index] not in ("in", "with"):
                found[index] = 0
                index += 1
            elif self._tokens[index] in ("(", "{", "[", "⦃"):
                end = index + 1
                while self._is_name[end]:
                    end += 1
                if self._tokens[end] == ":":
                    found |= dict.fromkeys(range(index + 1, end), 1)
                index = self._after_group(index)
            else:
                return found

    def _builds_a_set(self, index: int) -> bool:
        """As `{x | p x}` and `{x : ℕ // p x}` do, and `{x, y}` and `{f x | x ∈ s}` do not."""
        return self._is_name[index + 1] and self._tokens[index + 2] in (":", "|", "∈", "//")

    def _after_group(self, start: int) -> int:
        depth = 0
        for index in range(start, len(self._tokens)):
            depth += nesting(self._tokens[index][:1])
            if not depth:
                return index + 1
        return len(self._tokens) - 1
