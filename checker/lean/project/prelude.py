"""The prelude: the part of the library that is written in Lean, in `lean/prelude/*.lean`.

Each paragraph of those files, up to a blank line, is read as a file of its own that imports
Mathlib, and only when one of its names is used. So a declaration starts at the margin under its
full name, with no `namespace` or `variable` around it, and may use any other, before it or after.
One that is `private` has no counterpart in Lean, and only the prelude can name it.
"""

from __future__ import annotations

import re
from functools import cache, cached_property
from pathlib import Path

from checker.lean.project.files import MemoryFiles
from checker.lean.project.imports import ImportGraph
from checker.lean.project.outline import Entry, Module
from checker.logic.frozen import frozen

FOLDER = Path(__file__).parent.parent / "prelude"
GRAPH = ImportGraph(MemoryFiles({}))  # of the paragraphs that have been outlined so far
_MODULES: set[Module] = set()

_DECLARATION = re.compile(
    r"^(?:@\[.*?\] )?(?:(private|protected) )?(?:noncomputable )?"
    r"(def|abbrev|opaque|inductive|structure|class|instance) ([^\s({\[:]*)",
    re.MULTILINE,
)


@frozen
class Paragraph:
    path: str
    line: int
    text: str

    @cached_property
    def module(self) -> Module:
        source = "import Mathlib" + "\n" * max(self.line - 1, 1) + self.text
        module = GRAPH.add(self.path, source)
        _MODULES.add(module)
        return module


@frozen
class Listed:
    """What the index tells of a declaration without outlining it."""

    name: str  # "" for an instance that has none
    keyword: str
    visibility: str  # "private", "protected" or ""
    paragraph: Paragraph


@cache
def listed() -> list[Listed]:
    found = []
    for path in sorted(FOLDER.glob("*.lean")):
        line, shown = 1, f"prelude/{path.name}"
        for text in path.read_text(encoding="utf-8").split("\n\n"):
            paragraph = Paragraph(shown, line, text)
            for visibility, keyword, name in _DECLARATION.findall(text):
                found.append(Listed(name, keyword, visibility, paragraph))
            line += text.count("\n") + 2
    return found


@cache
def index() -> dict[str, Listed]:
    return {each.name: each for each in listed() if each.name}


def visibility(name: str) -> str | None:
    """That of a declaration, constructor or field: "private", "protected" or "". None if the
    prelude lacks the name."""
    if name in index():
        return index()[name].visibility
    owner = entry(name)
    return owner.members[name.rpartition(".")[2]] if owner else None


def entry(name: str) -> Entry | None:
    """The declaration of that name, or the type of which it is a constructor or a field."""
    if name in index():
        return next(each for each in index()[name].paragraph.module.declared if each.name == name)
    outer, _, member = name.rpartition(".")
    if outer in index() and index()[outer].keyword in ("inductive", "structure", "class"):
        owner = entry(outer)
        return owner if owner and member in owner.members else None
    return None


def owns(module: Module) -> bool:
    return module in _MODULES
