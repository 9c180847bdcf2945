"""Which of the prelude's constants some statements use."""

from pathlib import Path

from checker.lean.project import prelude
from checker.logic.binding import walk
from checker.logic.statement import definition_roots
from checker.logic.terms import Call
from checker.logic.types import Named


def unreached(declarations, files):
    """The definitions in those files that none uses, even by way of another constant."""
    pending, reached = [root for each in declarations for root in each.statement.roots], set()
    for root in pending:
        for node in walk(root):
            if isinstance(node, Call | Named) and node.definition.name not in reached:
                reached.add(node.definition.name)
                pending += definition_roots(node.definition)
    owners = {"@".join(name.split("@")[:parts]) for name in reached for parts in (1, 2)}
    names = {
        each.name.replace("«", "").replace("»", "")
        for each in prelude.listed()
        if each.keyword == "def" and Path(each.paragraph.path).stem in files
    }
    return names - reached - owners
