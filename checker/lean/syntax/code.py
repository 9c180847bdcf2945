"""A file's text with everything that is not code taken out, lines and columns kept."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property

_NOT_CODE = re.compile(
    r"""--[^\n]*|/-|"(?:[^"\\]|\\.)*+"|'(?<![\w']')(?:\\.|["(){}\[\]])'"""
    r"""|r(?<![\w']r)(\#+)".*?"\1|«[^»\n]*»|`\(""",
    re.DOTALL,
)
_COMMENT_EDGE = re.compile(r"/-|-/")
_HIDDEN = re.compile(r'"[0-9a-f]*"')
_PARENTHESIS = re.compile(r"[()]")


@dataclass(frozen=True)
class Code:
    """Comments are blanked. Strings and syntax quotations are hidden as hexadecimal strings, so
    that no keyword or bracket inside one is ever mistaken for code."""

    text: str
    docstrings: dict[int, str]  # by the offset of the code that follows
    open_comment: int | None  # where a comment starts that never ends
    literals: dict[int, str]  # each hidden string or quotation as it was written, by its offset

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    def line(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def column(self, offset: int) -> int:
        return offset - self._line_starts[self.line(offset) - 1]

    def written(self, start: int, end: int) -> str:
        """A stretch of the text, with what is hidden in it put back."""
        return _HIDDEN.sub(
            lambda found: self.literals.get(start + found.start(), found[0]), self.text[start:end]
        )


def reveal(hidden: str) -> str:
    """The text of a hidden string or quotation."""
    try:
        return bytes.fromhex(hidden.strip('"')).decode()
    except ValueError:  # a stray quote paired itself with a hidden string's
        return ""


def strip_comments(source: str) -> Code:
    pieces: list[str] = []
    docstrings: dict[int, str] = {}
    literals: dict[int, str] = {}
    length = position = 0
    while found := _NOT_CODE.search(source, position):
        start, end, opener = found.start(), found.end(), found[0]
        pieces.append(source[position:start])
        length += start - position
        if opener == "/-":
            closed = _comment_end(source, end)
            if closed is None:
                return Code("".join(pieces), docstrings, length, literals)
            end = closed
            stand_in = _blank(source[start:end])
            if source.startswith("/--", start):
                docstrings[length + len(stand_in)] = source[start + 3 : end - 2].strip()
        elif opener.startswith("--"):
            stand_in = ""
        elif opener.startswith("«"):
            stand_in = opener
        else:
            if opener == "`(":
                end = _quotation_end(source, end)
            inside, literals[length] = source[start + 1 : end - 1], source[start:end]
            stand_in = f'"{inside.encode(errors="replace").hex()}"' + "\n" * inside.count("\n")
        pieces.append(stand_in)
        length += len(stand_in)
        position = end
    pieces.append(source[position:])
    return Code("".join(pieces), docstrings, None, literals)


def _blank(comment: str) -> str:
    return "\n" * comment.count("\n") + " " * (len(comment) - comment.rfind("\n") - 1)


def _comment_end(source: str, position: int) -> int | None:
    depth = 1
    # The character after the opener is the mark of a docstring, never the start of a closer.
    for edge in _COMMENT_EDGE.finditer(source, position + source.startswith("-", position)):
        depth += 1 if edge[0] == "/-" else -1
        if not depth:
            return edge.end()
    return None


def _quotation_end(source: str, position: int) -> int:
    depth = 1
    for bracket in _PARENTHESIS.finditer(source, position, position + 10_000):
        depth += 1 if bracket[0] == "(" else -1
        if not depth:
            return bracket.end()
    return position
