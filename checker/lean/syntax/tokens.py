"""The tokenizer. As in Lean, the longest of a symbol and an identifier wins."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

_LETTER = "A-Za-z_α-κμ-ωΑ-ΟΡΤ-Ωϊ-ϻἀ-῾℀-⅏𝒜-𝖟À-ÖØ-öø-ſ"
_FOLLOWING = _LETTER + "0-9'!?₀-₉ₐ-ₜᵢ-ᵪⱼ"
_PART = f"(?:[{_LETTER}][{_FOLLOWING}]*+|«[^»\n]*»)"
IDENTIFIER = rf"{_PART}(?:\.{_PART})*+"
WORD_END = f"(?![{_FOLLOWING}])"
WORD_START = f"(?<![{_FOLLOWING}.`«])"

_TOKEN = re.compile(
    rf"\s*+(?:(?P<name>{IDENTIFIER})"
    r"|(?P<number>(?<=[^.\s]\.)[0-9]+|0[xX][0-9a-fA-F]+|0[bB][01]+|0[oO][0-7]+"
    r"|[0-9]+(?:_[0-9]+)*(?:\.[0-9]+|\.(?=[\s)]))?(?:[eE][-+]?[0-9]+)?)"
    r"""|(?P<string>"[0-9a-f]*"|'(?:[^\\'\n]|\\x\w\w|\\u\w{4})')|(?P<symbol>\S))"""
)
_NEEDLESS_ESCAPE = re.compile(f"«([{_LETTER}][{_FOLLOWING}]*)»")
_KINDS: dict[str | None, Kind] = {"name": "name", "number": "number", "string": "string"}

Kind = Literal["name", "number", "string", "symbol", "end"]

_OPENERS = frozenset("([{⟨⦃⌊⌈⟦‹")
_CLOSERS = frozenset(")]}⟩⦄⌋⌉⟧›")


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def unescaped(name: str) -> str:
    """`«N»` and `N` are one name. Only a part that is no identifier needs its guillemets."""
    return _NEEDLESS_ESCAPE.sub(r"\1", name) if "«" in name else name


def nesting(text: str) -> int:
    """How many brackets the text opens, less those it closes."""
    return sum((letter in _OPENERS) - (letter in _CLOSERS) for letter in text)


class Token(NamedTuple):
    kind: Kind
    text: str
    start: int
    end: int

    @property
    def is_word(self) -> bool:
        """A name or a keyword: either may name a constructor or a field."""
        return self.kind == "name" or self.text.isalpha()

    @property
    def nesting(self) -> int:
        return nesting(self.text) if self.kind == "symbol" else 0


class Tokenizer:
    def __init__(self, symbols: Iterable[str]) -> None:
        self.symbols = frozenset(symbols)
        self._by_initial: dict[str, list[str]] = {}
        for symbol in sorted(self.symbols, key=len, reverse=True):
            self._by_initial.setdefault(symbol[0], []).append(symbol)

    def tokens(self, text: str, position: int, end: int) -> Iterator[Token]:
        """Lazy, so that a proof which nobody asks for is never tokenized."""
        while found := _TOKEN.match(text, position, end):
            start, position = found.span(found.lastgroup or 0)
            kind = _KINDS.get(found.lastgroup, "symbol")
            for symbol in self._by_initial.get(text[start], ()):
                if start + len(symbol) < position:
                    break
                if symbol == "![" and text[start - 1] == "]":  # as in `rows[i]![j]`
                    continue
                if text.startswith(symbol, start, end):
                    kind, position = "symbol", start + len(symbol)
                    break
            word = text[start:position]
            if kind == "name" and "«" in word and unescaped(word) not in self.symbols:
                word = unescaped(word)  # `«at»` stays, so that no parser takes it for the keyword
            yield Token(kind, word, start, position)
