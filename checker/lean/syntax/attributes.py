"""The attributes of `@[…]` and of `attribute […]`, and the priorities that they may give."""

from __future__ import annotations

import re

from checker.logic.frozen import frozen

DEFAULT_PRIORITY = 1000

_PRIORITIES = {"default": DEFAULT_PRIORITY, "low": 100, "mid": 500, "high": 10_000}
_ATTRIBUTE = re.compile(
    r"[\[,]\s*(-|local\b|scoped\b)?\s*(\w+)((?:«[^»]*»|\((?:[^()]|\([^()]*\))*+\)|[^,\]])*+)"
)
_NESTED = re.compile(r"\(\s*attr\s*:=((?:[^()]|\([^()]*\))*+)\)")
_PRIORITY = re.compile(
    r"(?:[\s:\w]|\((?:name|prettyPrint)[^)]*\))*+\(\s*priority\s*:=((?:[^()]|\([^()]*\))*)\)"
)
_SUM = re.compile(r"\w+(?:[-+]\w+)*")


@frozen
class Attribute:
    name: str
    kind: str = ""  # `local`, `scoped`, or `-` where it is removed
    argument: str = ""


def attributes(brackets: str) -> list[Attribute]:
    """Parses `[simp, local instance 10]`. Those inside `to_additive (attr := …)` are included,
    since Lean gives them to the original declaration too."""
    listed = ",".join([brackets, *_NESTED.findall(brackets)])
    return [Attribute(name, kind, rest) for kind, name, rest in _ATTRIBUTE.findall(listed)]


def stated_priority(text: str) -> str:
    """What follows the `:=` of `(priority := …)`, in the options that start the text."""
    return found[1] if (found := _PRIORITY.match(text)) else ""


def priority(written: str) -> int | None:
    """The value of `high`, `200` or `default + 1`. None for anything else."""
    text = "".join(written.split()).removeprefix("(").removesuffix(")") or "default"
    if not _SUM.fullmatch(text):
        return None
    total = 0
    for sign, word in re.findall(r"([-+]?)(\w+)", text):
        value = int(word) if word.isdecimal() and len(word) < 20 else _PRIORITIES.get(word)
        if value is None:
            return None
        total = max(total - value, 0) if sign == "-" else total + value
    return total
