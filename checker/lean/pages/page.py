"""What a page says, whether it came as HTML or as text."""

from checker.lean.errors import Unreadable
from checker.logic.frozen import frozen

LIBRARY_ROOTS = frozenset({"Mathlib", "Init", "Std", "Batteries", "Lean"})


@frozen
class Printed:
    """Lean text as the page shows it, and again with each linked name written in full."""

    shown: str
    linked: str
    fault: Unreadable | None = None  # why it cannot be read, if the page already tells


@frozen
class Item:
    """One declaration on a page."""

    kind: str  # theorem, def, structure and so on, without modifiers
    name: str
    line: int
    header: Printed  # what follows the name: binders, a colon and a type
    equations: tuple[Printed, ...] = ()  # all of them, or none
    members: tuple[Printed, ...] | None = None  # fields or constructors, if certainly all
    docstring: str = ""
    source_url: str = ""
    is_sorry: bool | None = None


@frozen
class Page:
    module: str
    items: tuple[Item, ...]
    url: str = ""

    @property
    def is_library(self) -> bool:
        return self.module.partition(".")[0] in LIBRARY_ROOTS


def one_line(text: str) -> str:
    return " ".join(text.replace("\u200b", "").split())


def is_omission(equation: str) -> bool:
    """Whether this is doc-gen4's notice in place of equations that are too long."""
    return equation.startswith("One or more equations")
