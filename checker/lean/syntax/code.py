"""A file's text with everything that is not code taken out, lines and columns kept."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import field
from functools import cached_property
from typing import NamedTuple

from checker.logic.frozen import frozen

_OPENERS = (
    r"""--[^\n]*|/-|"(?:[^"\\]|\\.)*+"|'(?<![\w']')(?:\\.|["(){}\[\]«])'"""
    r"""|r(?<![\w'.]r)(\#*)"(.*?)"\1|«[^»\n]*»"""
)
_NOT_CODE = re.compile(rf"{_OPENERS}|`\(", re.DOTALL)
_BRACKET_OR_NOT_CODE = re.compile(rf"{_OPENERS}|[(){{}}]", re.DOTALL)
_INTERPOLATES = re.compile(
    r"(?<![\w.'])(?:[smf]!|println!|dbg_trace|throwError(?:At\s+\S+)?|(?:Macro\.)?trace\[[^\]]*\])"
    r"\s*\Z"
)
_STRING_EDGE = re.compile(r'\\.|["{]', re.DOTALL)
_ESCAPE = re.compile(r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|\r?\n[ \t\r\n]*|(.))")
_CONTROLS = {"n": "\n", "t": "\t", "r": "\r"}
_MAX_HIDDEN = 10_000  # the length of a quotation, or of a term inside a string
_MAX_INTERPOLATIONS = 4  # one inside another
_COMMENT_EDGE = re.compile(r"/-|-/")
_HIDDEN = re.compile(r'"[0-9a-f]*"')


class Docstring(NamedTuple):
    text: str
    start: int


@frozen
class Code:
    """A file's text, made safe to search.

    Comments are blanked. Strings and syntax quotations are "hidden": `"def"` becomes `"646566"`,
    its bytes in hexadecimal. So no keyword or bracket inside one is mistaken for code. Line numbers
    are kept, but offsets and columns are those of `text`.
    """

    text: str
    docstrings: dict[int, Docstring]  # by the offset of the code that follows
    open_comment: int | None  # where a comment starts that never ends
    literals: dict[int, str]  # each hidden string or quotation as it was written, by its offset
    # The text around each `--` that has no space before it. It may be part of a token such as
    # `<--`.
    glued_comments: dict[int, str] = field(default_factory=dict)
    # Each `--` comment that has its line to itself and names lemmascope, by its offset.
    directive_comments: dict[int, str] = field(default_factory=dict)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    def line(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def column(self, offset: int) -> int:
        return offset - self._line_starts[self.line(offset) - 1]

    @cached_property
    def _column_anchors(self) -> tuple[list[int], list[int]]:
        """Where each hidden literal ends, and the column at which it ends in the file."""
        ends, columns = [0], [0]
        for start, literal in self.literals.items():
            _, newline, last = literal.rpartition("\n")
            before = 0 if newline else self._column_after(ends[-1], columns[-1], start)
            ends.append(self.text.index('"', start + 1) + 1 + literal.count("\n"))
            columns.append(before + len(last))
        return ends, columns

    def _column_after(self, anchor: int, column: int, offset: int) -> int:
        plain = self.column(offset)
        return plain if offset - plain > anchor else column + offset - anchor

    def written_column(self, offset: int) -> int:
        """The column in the original file. It differs from `column` after a string, as hiding one
        makes it longer."""
        ends, columns = self._column_anchors
        index = bisect_right(ends, offset) - 1
        return self._column_after(ends[index], columns[index], offset)

    def written(self, start: int, end: int) -> str:
        """A stretch of the text, with its strings and quotations as the file has them."""
        return _HIDDEN.sub(
            lambda found: self.literals.get(start + found.start(), found[0]), self.text[start:end]
        )


def reveal(hidden: str) -> str:
    """The text of a hidden string or quotation."""
    try:
        return bytes.fromhex(hidden.strip('"')).decode()
    except ValueError:  # a stray quote paired itself with a hidden string's
        return ""


def string_value(hidden: str) -> str:
    """The value of a hidden string."""
    return without_escapes(reveal(hidden))


def without_escapes(text: str) -> str:

    def meaning(escape: re.Match[str]) -> str:
        digits, letter = escape[1] or escape[2], escape[3] or ""
        return chr(int(digits, 16)) if digits else _CONTROLS.get(letter, letter)

    return _ESCAPE.sub(meaning, text)


def interpolated(literal: str) -> list[str]:
    """Splits the literal of `s!"a{x}b"` into `["a", "x", "b"]`. Empty if it is malformed."""
    parts: list[str] = []
    start = position = 1
    while literal.startswith('"') and (edge := _STRING_EDGE.search(literal, position)):
        position = edge.end()
        if edge[0] == '"':
            return [*parts, literal[start : edge.start()]]
        if edge[0] == "{":
            if not (end := _bracket_end(literal, position, "{}", 1)):
                break
            parts += literal[start : edge.start()], literal[position : end - 1]
            start = position = end
    return []


def strip_comments(source: str) -> Code:
    pieces: list[str] = []
    docstrings: dict[int, Docstring] = {}
    literals: dict[int, str] = {}
    glued_comments: dict[int, str] = {}
    directive_comments: dict[int, str] = {}
    length = position = 0
    while found := _NOT_CODE.search(source, position):
        start, end, opener = found.start(), found.end(), found[0]
        pieces.append(source[position:start])
        length += start - position
        if opener == "/-":
            closed = _comment_end(source, end)
            if closed is None:
                return Code(
                    "".join(pieces),
                    docstrings,
                    length,
                    literals,
                    glued_comments,
                    directive_comments,
                )
            end = closed
            stand_in = _blank(source[start:end])
            if source.startswith("/--", start):
                text = source[start + 3 : end - 2].strip()
                docstrings[length + len(stand_in)] = Docstring(text, length)
        elif opener.startswith("--"):
            stand_in = ""
            if source[start - 1 : start].strip():
                glued_comments[length] = source[max(0, start - 20) : start] + opener[:20]
            if (
                "lemmascope" in opener
                and not source[source.rfind("\n", 0, start) + 1 : start].strip()
            ):
                directive_comments[length] = opener
        elif opener.startswith("«"):
            stand_in = opener
        else:
            if opener == "`(":
                end = _bracket_end(source, end, "()", 0) or end
            elif opener[0] == '"':
                end = _string_end(source, found, 0) or end
            inside, literals[length] = source[start + 1 : end - 1], source[start:end]
            if opener[0] == "r":
                inside = found[2].replace("\\", "\\\\")
            stand_in = f'"{inside.encode(errors="replace").hex()}"' + "\n" * inside.count("\n")
        pieces.append(stand_in)
        length += len(stand_in)
        position = end
    pieces.append(source[position:])
    return Code("".join(pieces), docstrings, None, literals, glued_comments, directive_comments)


def _blank(comment: str) -> str:
    return "\n" * comment.count("\n") + " " * (len(comment) - comment.rfind("\n") - 1)


def _comment_end(source: str, position: int) -> int | None:
    depth = 1
    # Lean passes over the character after the opener, which may be the mark of a docstring.
    for edge in _COMMENT_EDGE.finditer(source, position + 1):
        depth += 1 if edge[0] == "/-" else -1
        if not depth:
            return edge.end()
    return None


def _bracket_end(source: str, position: int, pair: str, level: int) -> int | None:
    """Just after the bracket that closes the one before `position`."""
    depth, limit = 1, position + _MAX_HIDDEN
    while found := _BRACKET_OR_NOT_CODE.search(source, position, limit):
        position = found.end()
        if found[0] == "/-":
            position = _comment_end(source, position) or limit
        elif found[0][0] == '"':
            position = _string_end(source, found, level) or limit
        depth += (found[0] == pair[0]) - (found[0] == pair[1])
        if not depth:
            return position
    return None


def _string_end(source: str, plain: re.Match[str], level: int) -> int | None:
    """Where a string ends. After `s!` and the like it has terms in braces, which may hold strings
    of their own, so the first closing quote may not be the end."""
    start = plain.start()
    may_nest = "{" in plain[0] and level < _MAX_INTERPOLATIONS
    if not may_nest or not _INTERPOLATES.search(source, max(0, start - 80), start):
        return plain.end()
    position: int | None = start + 1
    while position and (edge := _STRING_EDGE.search(source, position)):
        if edge[0] == '"':
            return edge.end()
        position = edge.end()
        if edge[0] == "{":
            position = _bracket_end(source, position, "{}", level + 1)
    return None
