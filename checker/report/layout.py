"""Breaks a Lean statement into lines as a person would: between binders, and before the claim."""

from collections.abc import Iterator

_OPENING, _CLOSING = "([{⟨⦃", ")]}⟩⦄"
_CONNECTIVES = ("↔", "→", "=", "≠", "≤", "<")


def statement_lines(text: str, width: int) -> list[str]:
    if len(text) <= width:
        return [text]
    words = list(_words(text))
    colon = next((at + 1 for at, word in enumerate(words) if word == ":="), 0) or next(
        (at + 1 for at, word in enumerate(words) if word == ":"), 0
    )
    head, claim = words[:colon], words[colon:]
    lines = [*_filled(head, width), *(line for part in _parts(claim, width) for line in part)]
    return [lines[0], *(f"    {line}" for line in lines[1:])]


def _parts(claim: list[str], width: int) -> list[list[str]]:
    """A claim that is too long breaks after its loosest connective."""
    if len(" ".join(claim)) + 4 > width:
        for symbol in _CONNECTIVES:
            if symbol in claim[:-1]:
                at = claim.index(symbol) + 1
                return [_filled(claim[:at], width), _filled(claim[at:], width)]
    return [_filled(claim, width)]


def _words(text: str) -> Iterator[str]:
    """Split at the spaces that are outside all brackets."""
    depth, word = 0, []
    for part in text.split(" "):
        word.append(part)
        depth += sum(map(part.count, _OPENING)) - sum(map(part.count, _CLOSING))
        if depth <= 0:
            yield " ".join(word)
            depth, word = 0, []
    if word:
        yield " ".join(word)


def _filled(words: list[str], width: int) -> list[str]:
    room, lines = width - 4, list[str]()
    for word in (part for w in words for part in (w.split(" ") if len(w) > room else [w])):
        if lines and (len(lines[-1]) + 1 + len(word) <= room or word in (":", ":=")):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
