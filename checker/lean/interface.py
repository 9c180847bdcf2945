"""The part of a file that can affect the files which import it.

An edit that leaves the interface alone, such as one to a proof, changes no verdict in an importer.
"""

from __future__ import annotations

from checker.lean.reader import Project
from checker.logic.frozen import frozen
from checker.logic.names import short_name


@frozen
class Interface:
    """A file's code, less its comments, its examples and the proofs of its theorems."""

    statements: frozenset[tuple[str, str]]  # of the theorems: each name, and the text after it
    rest: tuple[str, ...]

    @classmethod
    def of(cls, project: Project, path: str) -> Interface:
        text = project.module(path).code.text
        statements, position = set(), 0
        kept: list[str] = []
        for theorem in project.theorems(path):
            entry = theorem.entry
            if entry in entry.module.theorems and not entry.scope.obstacle:
                start, end = theorem.proof
                if entry.name:
                    # Record its position too, since the commands above it decide what it means.
                    written = f"{entry.command.modifiers} {text[entry.header : start]}"
                    statements.add((entry.name, f"{len(kept)} {written}"))
                kept += _lines(text[position : entry.command.start])
                # Leave a mark after `open … in`, or that would seem to apply to the next command.
                kept += ["⋯"] * bool(kept and kept[-1].split()[-1] == "in")
                position = end
        return cls(frozenset(statements), (*kept, *_lines(text[position:])))

    def edited_theorems(self, other: Interface) -> set[str] | None:
        """The short names of the theorems that were added, removed or changed.

        Only an importer that mentions one of them is affected. None if any importer may be:
        something other than a theorem differs, or the file itself uses such a name.
        """
        if self.rest != other.rest:
            return None
        names = {short_name(name).strip("«»") for name, _ in self.statements ^ other.statements}
        texts = " ".join((*self.rest, *(text for _, text in self.statements & other.statements)))
        return None if any(name in texts for name in names) else names


def _lines(text: str) -> list[str]:
    return [line.rstrip() for line in text.split("\n") if line.strip()]
