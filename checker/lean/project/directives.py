"""Comments that are addressed to lemmascope, as `-- lemmascope: ignore (known to be false)` is."""

from __future__ import annotations

import re
from typing import NamedTuple

IGNORE, ACCEPT = "ignore", "accept"

_DIRECTIVE = re.compile(rf"--+\s*lemmascope\s*:\s*({IGNORE}|{ACCEPT})(?![\w-])[\s:]*(.*)")
_NAMES_AND_REASON = re.compile(r"([^()]*)\((.*)\)\.?")


class Directive(NamedTuple):
    verb: str
    names: tuple[str, ...]  # none, where it is about the declaration below it
    reason: str  # never empty


def directive(comment: str) -> Directive | None:
    """Only `accept` takes names, and only before a reason in parentheses."""
    if not (found := _DIRECTIVE.match(comment.rstrip())):
        return None
    verb, reason, names = found[1], found[2], ""
    if (parts := _NAMES_AND_REASON.fullmatch(reason)) and (verb == ACCEPT or not parts[1]):
        names, reason = parts.groups()
    listed = tuple(names.replace(",", " ").split())
    return Directive(verb, listed, reason.strip() or "no reason given")
