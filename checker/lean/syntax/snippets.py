"""Lean as a caller passes it: declarations, or a bare proposition."""

import re
from itertools import takewhile

from checker.lean.syntax.code import strip_comments
from checker.lean.syntax.commands import split_commands
from checker.lean.syntax.keywords import DEFINITIONS, THEOREMS

_HEADER_LINE = re.compile(r"\s*(?:(?:import|open)\s(?!.*\sin\b).*)?")


def declares(text: str) -> bool:
    commands = split_commands(strip_comments(text))
    return any(each.keyword in THEOREMS | DEFINITIONS for each in commands)


def snippet(text: str) -> str:
    """A proposition, which may follow lines of `import` and `open`, becomes an `example`."""
    lines, code = text.split("\n"), strip_comments(text).text.split("\n")
    header = list(takewhile(_HEADER_LINE.fullmatch, code))
    if len(header) == len(code) or declares(text):
        return text
    start = max((at + 1 for at, line in enumerate(header) if line.strip()), default=0)
    return "\n".join(
        (*lines[:start], f"example : {lines[start]}", *lines[start + 1 :], "  := sorry")
    )
