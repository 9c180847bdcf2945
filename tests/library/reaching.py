"""The files of known values, and which constants they use."""

from functools import cache
from pathlib import Path

from checker.lean import read_text
from checker.lean.project import prelude
from checker.library.registry import closed_form
from checker.logic.binding import walk
from checker.logic.statement import definition_roots
from checker.logic.terms import Call
from checker.logic.types import Named


@cache
def known_values(name):
    return read_text(Path(__file__).with_name(f"{name}.lean").read_text(encoding="utf-8"))


def reached(declarations):
    """The constants that they use, even by way of another constant."""
    pending, reached = [root for each in declarations for root in each.statement.roots], set()
    for root in pending:
        for node in walk(root):
            if isinstance(node, Call) and closed_form(node) is not node:
                pending.append(closed_form(node))
            if isinstance(node, Call | Named) and node.definition.name not in reached:
                reached.add(node.definition.name)
                pending += definition_roots(node.definition)
    owners = {"@".join(name.split("@")[:parts]) for name in reached for parts in (1, 2)}
    return reached | owners


def unreached(declarations, files):
    """Of the definitions in those files of the prelude."""
    names = {
        each.name.replace("«", "").replace("»", "")
        for each in prelude.listed()
        if each.keyword == "def" and Path(each.paragraph.path).stem in files
    }
    return names - reached(declarations)
