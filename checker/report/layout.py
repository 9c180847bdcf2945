"""Breaks long lines as a person would: outside brackets, where that is possible."""

import re
from collections.abc import Iterator
from itertools import pairwise

_OPENING, _CLOSING = "([{⟨⦃", ")]}⟩⦄"
_CONNECTIVES = ("↔", "→", "=", "≠", "≤", "<")
_LITERAL = re.compile(r""""(?:\\.|[^"\\])*"|(?<![\w'])'(?:\\.|[^'\\])'""" + "|«[^»]*»")
_SPACE = re.compile(f"{_LITERAL.pattern}|( )")


def text_lines(text: str, width: int, hanging: int = 4) -> list[str]:
    """Lines after the first are indented by `hanging`. Nothing is cut."""
    if len(text) <= width:
        return [text]
    first, *rest = _filled(list(words_of(text)), width - hanging, width)
    return [first, *(" " * hanging + line for line in rest)]


def statement_lines(text: str, width: int) -> list[str]:
    """The binders, then the claim on lines of its own."""
    if len(text) <= width:
        return [text]
    words = list(words_of(text))
    if "|" in words and words[0] in ("def", "inductive"):
        return _alternatives(words, width)
    colon = next((at + 1 for at, word in enumerate(words) if word == ":="), 0) or next(
        (at + 1 for at, word in enumerate(words) if word == ":"), 0
    )
    head, claim = words[:colon], words[colon:]
    lines = [*_filled(head, width - 4, width), *_claim(claim, width - 4)]
    return [lines[0], *(f"    {line}" for line in lines[1:])]


def _alternatives(words: list[str], width: int) -> list[str]:
    """Each constructor, or each alternative of a match, starts a line."""
    starts = [at for at, word in enumerate(words) if word == "|"]
    lines = statement_lines(" ".join(words[: starts[0]]), width)
    for start, end in pairwise([*starts, len(words)]):
        first, *rest = _filled(words[start:end], width - 6, width - 2)
        lines += f"  {first}", *(f"      {line}" for line in rest)
    return lines


def _claim(claim: list[str], width: int) -> list[str]:
    """A claim that is too long breaks after its loosest connective."""
    if len(" ".join(claim)) > width:
        for symbol in _CONNECTIVES:
            if symbol in claim[:-1]:
                at = claim.index(symbol) + 1
                return _filled(claim[:at], width) + _filled(claim[at:], width)
    return _filled(claim, width)


def words_of(text: str) -> Iterator[str]:
    """Split at the spaces that are outside all brackets."""
    depth, word = 0, []
    for part in _split(text):
        word.append(part)
        code = _LITERAL.sub("", part)
        depth += sum(map(code.count, _OPENING)) - sum(map(code.count, _CLOSING))
        if depth <= 0:
            yield " ".join(word)
            depth, word = 0, []
    if word:
        yield " ".join(word)


def _split(text: str) -> list[str]:
    """At each space that is in no string, character or quoted name."""
    spaces = [found.start() for found in _SPACE.finditer(text) if found[1]]
    return [text[start + 1 : end] for start, end in pairwise([-1, *spaces, len(text)])]


def _filled(words: list[str], room: int, first_room: int = 0) -> list[str]:
    lines: list[str] = []
    for word in (part for w in words for part in (_split(w) if len(w) > room else [w])):
        limit = room if lines[1:] else max(room, first_room)
        if lines and (len(lines[-1]) + 1 + len(word) <= limit or word in (":", ":=")):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
