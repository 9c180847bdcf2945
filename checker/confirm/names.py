"""Names as Lean's parser takes them."""

import re

from checker.lean.syntax.tokens import IDENTIFIER
from checker.logic.names import HYGIENE_MARK


def lean_name(name: str) -> str:
    """With guillemets around each part that needs them."""
    parts = re.findall(r"«[^»]*»|[^.]+", name)
    return ".".join(each if re.fullmatch(IDENTIFIER, each) else f"«{each}»" for each in parts)


def label(name: str) -> str:
    """A variable's name, where it is only for a person to read."""
    return lean_name(name.partition(HYGIENE_MARK)[0].strip("_") or "x")
