"""What a file can mean to the files that import it."""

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
                    # Its place counts, as what is before it decides what it says.
                    written = f"{entry.command.modifiers} {text[entry.header : start]}"
                    statements.add((entry.name, f"{len(kept)} {written}"))
                kept += _lines(text[position : entry.command.start])
                # It is the theorem that an `open … in` holds for, and not what comes next.
                kept += ["⋯"] * bool(kept and kept[-1].split()[-1] == "in")
                position = end
        return cls(frozenset(statements), (*kept, *_lines(text[position:])))

    def edited_theorems(self, other: Interface) -> set[str] | None:
        """Their last names, if only a file that writes one can tell the two interfaces apart."""
        if self.rest != other.rest:
            return None
        names = {short_name(name).strip("«»") for name, _ in self.statements ^ other.statements}
        texts = " ".join((*self.rest, *(text for _, text in self.statements & other.statements)))
        return None if any(name in texts for name in names) else names


def _lines(text: str) -> list[str]:
    return [line.rstrip() for line in text.split("\n") if line.strip()]
