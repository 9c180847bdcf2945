"""Theorems that have become axioms: they are gone, and yet everything that used them builds."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from checker.logic.definitions import Location
from checker.logic.statement import Declaration
from checker.run.diff.skimming import outlines_with
from checker.run.reading import File

_AXIOM = re.compile(rb"axiom\s+\S+\s*[^\w\s]")


class NewAxioms:
    def __init__(self, old: Iterable[File], new: Iterable[File]) -> None:
        self._old, self._new = old, new

    def in_place_of(self, theorem: Declaration) -> Declaration | None:
        """The new axiom with the theorem's name or, failing that, with the same text."""
        named = (each for each in self._axioms if each.name == theorem.name)
        alike = (each for each in self._axioms if each.text == theorem.text)
        return next(named, None) or next(alike, None)

    @cached_property
    def _axioms(self) -> list[Declaration]:
        known = {axiom.name for axiom in _axioms_in(self._old)}
        return [axiom for axiom in _axioms_in(self._new) if axiom.name not in known]


def _axioms_in(files: Iterable[File]) -> Iterator[Declaration]:
    for module in outlines_with(_AXIOM, files):
        for entry in module.declared:
            if entry.keyword == "axiom":
                text = " ".join(module.code.written(entry.header, entry.command.end).split())
                yield Declaration(entry.name, Location(module.path, entry.line), None, text=text)
