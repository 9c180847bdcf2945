"""Remembers, for a watcher, the theorems whose check a limit cut short.

The cache keeps no such result, so each would use up its whole time limit again on every save of its
file. Here its result is reused for as long as its statement is the same.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from checker.logic.statement import Declaration
from checker.run.cache.digests import digest
from checker.run.jobs import Findings, Place
from checker.run.pool.workers import Task
from checker.run.reading import outline
from checker.run.runner import READING_SECONDS, Runner, TheoremRun

_Meaning = tuple[str, Declaration]  # a digest of the statement, and the declaration without it


class CutShort:
    def __init__(self) -> None:
        self._known: dict[tuple[str, str], tuple[str, Findings]] = {}  # by path and name

    def recall(self, runner: Runner, theorems: Sequence[TheoremRun]) -> None:
        suspects = [
            theorem
            for theorem in theorems
            if _key(theorem) in self._known and not theorem.findings.judgement
        ]
        for theorem, (meaning, declaration) in _meanings(runner, suspects).items():
            before, found = self._known[_key(theorem)]
            if meaning == before:
                theorem.findings = replace(found, declaration=declaration)

    def note(self, runner: Runner, theorems: Sequence[TheoremRun]) -> None:
        unsettled = [theorem for theorem in theorems if _was_cut_short(theorem.findings)]
        for theorem, (meaning, _) in _meanings(runner, unsettled).items():
            self._known[_key(theorem)] = meaning, theorem.findings


def _was_cut_short(found: Findings) -> bool:
    """Whether its check or audit was. One that was never read, as its file changed, has no text."""
    return not found.repeats and bool(found.declaration.text)


def _key(theorem: TheoremRun) -> tuple[str, str]:
    return theorem.findings.declaration.location.path, theorem.name


def _meanings(runner: Runner, theorems: Sequence[TheoremRun]) -> dict[TheoremRun, _Meaning]:
    tasks = {t: Task(_meaning, (t.home.place(t),), [READING_SECONDS]) for t in theorems if t.home}
    runner.run("Reading", [list(tasks.values())])
    return {theorem: task.values[0] for theorem, task in tasks.items() if task.values}


def _meaning(place: Place) -> Iterator[_Meaning]:
    found = outline(place.file)
    if found.stamp.digest == place.digest:
        read = found.readers[place.index](False)
        if read.statement:
            meaning = digest(read.statement, read.missing_imports, read.is_sorry)
            yield meaning, replace(read, statement=None)
