"""Which files the edits between two revisions can affect."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from checker.lean import SourceError
from checker.lean.interface import Interface
from checker.lean.project.headers import Dependencies
from checker.run.errors import RunError
from checker.run.git import Revision
from checker.run.pool.workers import Task
from checker.run.reading import File, lean_project, read_bytes
from checker.run.runner import READING_SECONDS, Runner


def spared_files(runner: Runner, old: Sequence[File], new: Sequence[File]) -> set[File]:
    """The files of either side whose theorems are sure to be as they were.

    Such a file is on both sides and was not edited, and nor was the interface of anything that it
    imports. So both sides import the same files, and it is enough to follow one side's imports.
    """
    before, after = ({file.path: file for file in side} for side in (old, new))
    shared = [after[path] for path in after if path in before]
    trees = [side[file.path].tree for file in shared[:1] for side in (before, after)]
    if not (trees and isinstance(trees[0], Revision) and isinstance(trees[1], Revision)):
        return set()
    edits = _Edits(runner, trees[0], trees[1])
    needs = {
        file.path: found
        for file in shared
        if not edits.is_edited(file.path) and (found := edits.needed_by(file)) is not None
    }
    felt = edits.felt(set().union(*needs.values()))
    spared = (path for path, needed in needs.items() if felt.isdisjoint(needed))
    return {side[path] for path in spared for side in (before, after)}


class _Edits:
    def __init__(self, runner: Runner, old: Revision, new: Revision) -> None:
        self._runner, self._trees = runner, (old, new)
        self._dependencies = Dependencies(new.open())
        self.is_edited = cache(self._is_edited)

    def needed_by(self, file: File) -> set[str] | None:
        """The paths that a file's reading consults. None if it is unreadable, so that it is not
        spared.
        """
        if file.tree.obstacle(file.path):
            return None
        try:
            return self._dependencies.of(file.path) if file.is_lean else set()
        except (RunError, SourceError):
            return None

    def felt(self, paths: set[str]) -> set[str]:
        """Those of the paths whose importers may now be read differently.

        That is every edited file, with one exception. If only theorems were edited in a file, an
        importer can tell only by naming one of them, so the files that do take its place.
        """
        edited = sorted(filter(self.is_edited, paths))
        felt, names = set(edited), set[bytes]()
        for path, theorems in self._edited_theorems(edited):
            felt.remove(path)
            names.update(name.encode() for name in theorems)
        restated = set(edited) - felt
        for path in paths if names else ():
            file = File(self._trees[1], path)
            if file.is_lean and not restated.isdisjoint((self.needed_by(file) or set()) - {path}):
                content = read_bytes(file.tree, path) or b""
                if any(name in content for name in names):
                    felt.add(path)
        return felt

    def _edited_theorems(self, paths: Iterable[str]) -> Iterator[tuple[str, set[str]]]:
        """Each Lean file in which nothing but theorems was edited, with the names of those."""
        tasks = {
            path: Task(_interfaces, ([File(t, path) for t in self._trees],), [READING_SECONDS])
            for path in paths
            if path.endswith(".lean") and not path.endswith("lakefile.lean")
        }
        self._runner.run("Reading", [[task] for task in tasks.values()])
        for path, task in tasks.items():
            match task.values:
                case [old, new] if (theorems := old.edited_theorems(new)) is not None:
                    yield path, theorems

    def _is_edited(self, path: str) -> bool:
        old, new = self._trees
        if (name := old.object_name(path)) and name == new.object_name(path):
            return False
        try:
            return _lines(read_bytes(old, path)) != _lines(read_bytes(new, path))
        except RunError:
            return True


def _lines(content: bytes | None) -> bytes | None:
    """The content with LF line endings, as git may check a file out with CRLF."""
    return content and content.replace(b"\r\n", b"\n")


def _interfaces(files: Sequence[File]) -> Iterator[Interface]:
    """Runs in a worker. It stops at a file that is absent or cannot be read."""
    for file in files:
        try:
            yield Interface.of(lean_project(file.tree), file.path)
        except (RunError, SourceError):
            return
