"""The state of a watcher: the results that are up to date, and the files still to be checked.

A change withdraws the results of every file whose reading consulted the changed path, and each such
file is read again in full: one theorem can bear on the reading of another. The theorem cache then
spares the checks. Which theorems were edited decides only what is answered first.
"""

import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from glob import escape, glob

from checker.judge.results import Omission, Result
from checker.logic.frozen import frozen
from checker.run.at_line import Lines
from checker.run.checking import examined, unreadable
from checker.run.errors import RunError
from checker.run.jobs import Plan
from checker.run.policy import Selection
from checker.run.reading import File, Stamp
from checker.run.rechecking import VerdictsBefore, rechecked
from checker.run.runner import Runner, TheoremRun
from checker.run.sources import Source, Specs, find_files, source_at, suffix
from checker.run.trees import Disk, walk
from checker.run.watching.cut_short import CutShort
from checker.run.watching.saves import Saves

MAX_EDITED = 10  # more files or theorems than this in one save are no edit by hand
# Files for each worker in one step. Long steps keep workers busy, but a saved file waits for one.
_FIRST_STEP, _LATER_STEP = 16, 4
_LATEST = 4_000  # outlines of this many files fit well into a worker's memory


@frozen
class Listing:
    """One source as it was at some time."""

    theorems: tuple[TheoremRun, ...] = ()  # those that are selected
    checksums: frozenset[int] = frozenset()  # of each theorem's text, to tell which were edited
    rests_on: frozenset[str] = frozenset()  # the paths that its reading consulted
    stamp: Stamp | None = None  # None for a spec file, and for a file with no theorem
    unreadable: tuple[Omission, ...] = ()
    results: tuple[Result, ...] = ()


class Board:
    def __init__(
        self,
        words: Sequence[str],
        selection: Selection,
        plan: Plan,
        saves: Saves,
        before: VerdictsBefore,
    ) -> None:
        self._selection, self._plan, self._saves = selection, plan, saves
        self._lines, self._before = Lines(words), before
        self._tree, self._cut_short = Disk(), CutShort()
        self.files: dict[str, Listing | None] = {}  # in order, each with its latest results
        self.pending: dict[str, None] = {}  # the files whose results are out of date
        self.saved: dict[str, None] = {}  # those of them that changed themselves, and go first
        self.skipped: list[Omission] = []
        self.missing: list[Omission] = []  # named sources that are not there
        self._begun: dict[str, Listing] = {}  # saved files whose edited theorems are done
        self._changed: set[str] = set()  # since the step in hand began
        self._step = _FIRST_STEP

    def standing(self) -> dict[str, Listing]:
        return {p: found for p, found in self.files.items() if found and p not in self.pending}

    def latest(self) -> list[File]:
        """The files that are likeliest to be edited next, the likeliest last."""
        paths = sorted((p for p in self.files if suffix(p) == ".lean"), key=self._saves.modified)
        tree = self._tree.later()
        return [File(tree, path) for path in paths[-_LATEST:]]

    def find_sources(self) -> bool:
        """List the sources again. Returns whether the list has changed."""
        named = self._lines.paths
        while self._saves.follow(named, _folders(self._tree, named)):
            pass  # until no folder can have got a file between being listed and being followed
        before = list(self.files), self.skipped, self.missing
        self.skipped, self.missing = [], []
        found = find_files(named, self._tree, self.skipped.append, self.missing.append)
        new = dict.fromkeys(path for path in found if path not in self.files)
        self._saves.follow(new)
        saved = self.saved | new if self.files else {}
        self.files = {path: self.files.get(path) for path in found}
        self.pending = {path: None for path in self.pending | new if path in self.files}
        self.saved = {path: None for path in saved if path in self.files}
        return before != (list(self.files), self.skipped, self.missing)

    def withdraw(self, changed: frozenset[str]) -> bool:
        """Mark the files that depend on these paths as pending, and return whether there are any.

        Saved files go first, and then their importers, those with the fewest imports first.
        """
        self._changed |= changed
        self._step = _LATER_STEP
        self._begun.clear()
        saved = dict.fromkeys(path for path in sorted(changed) if path in self.files)
        importers = [
            (len(found.rests_on), path)
            for path, found in self.files.items()
            if found and not found.rests_on.isdisjoint(changed)
        ]
        self.saved = saved | self.saved
        self.pending = saved | {path: None for _, path in sorted(importers)} | self.pending
        return bool(saved or importers)

    def edited(self, runner: Runner, changed: frozenset[str]) -> list[Result]:
        """Checks the theorems of those files whose own text is new, if they are few."""
        before = {path: found for path in sorted(changed) if (found := self.files.get(path))}
        paths = [path for path in before if suffix(path) == ".lean" and os.path.isfile(path)]
        if len(paths) > MAX_EDITED:
            return []
        self._begun = self._listings(runner, paths)
        theorems = [
            theorem
            for path, listing in self._begun.items()
            for theorem in listing.theorems
            if _checksum(theorem) not in before[path].checksums
        ]
        return self._examined(runner, theorems) if len(theorems) <= MAX_EDITED else []

    def step(self, runner: Runner) -> None:
        """Checks the next few files. Those that a save affects meanwhile stay pending."""
        paths = list(self.saved or self.pending)[: self._step * runner.pool.size]
        self._changed.clear()
        begun = {path: self._begun.pop(path) for path in paths if path in self._begun}
        now = self._tree.later()
        kept = {p: found for p in paths if (found := self.files[p]) and _holds(found, now)}
        listings = begun | self._listings(runner, [p for p in paths if p not in begun | kept])
        theorems = [theorem for listing in listings.values() for theorem in listing.theorems]
        results = dict(zip(theorems, self._examined(runner, theorems), strict=True))
        # What was not followed while it was read may have changed unseen.
        rests_on = (path for listing in listings.values() for path in listing.rests_on)
        was_unwatched, now = self._saves.follow(rests_on), self._tree.later()
        for path, listing in listings.items():
            if not (listing.stamp and (was_unwatched or path in begun)) or _holds(listing, now):
                own = tuple(results[theorem] for theorem in listing.theorems)
                kept[path] = replace(listing, theorems=(), results=own)
        for path, listing in kept.items():
            if listing.rests_on.isdisjoint(self._changed):
                self.files[path] = listing
                del self.pending[path]
                self.saved.pop(path, None)

    def _examined(self, runner: Runner, theorems: Sequence[TheoremRun]) -> list[Result]:
        self._cut_short.recall(runner, theorems)
        results = examined(runner, theorems, self._plan)
        self._cut_short.note(runner, theorems)
        sources: list[Source] = list(dict.fromkeys(t.home.file for t in theorems if t.home))
        sources.append(Specs(tuple(t.findings.declaration for t in theorems if not t.home)))
        runner = replace(runner, problems=[])
        with suppress(RunError):  # a file has changed meanwhile, and is to be checked anew
            return rechecked(runner, sources, self._plan, results, self._before(results))
        return results

    def _listings(self, runner: Runner, paths: Sequence[str]) -> dict[str, Listing]:
        tree, runner = self._tree.later(), replace(runner, problems=[])
        found: dict[str, list[TheoremRun]] = {path: [] for path in paths}
        files = [source_at(path, tree) for path in paths if suffix(path) != ".py"]
        for theorem in runner.theorems(files):
            found[theorem.home.file.path if theorem.home else ""].append(theorem)
        return {path: self._listing(runner, tree, path, found[path]) for path in paths}

    def _listing(self, runner: Runner, tree: Disk, path: str, found: list[TheoremRun]) -> Listing:
        own = replace(runner, problems=[p for p in runner.problems if p.startswith(f"{path}:")])
        stamp = found[0].home.stamp if found and found[0].home else None
        rests_on = {path, *(stamp.paths if stamp else ())}
        chosen = []
        try:
            if suffix(path) == ".py":
                rests_on.update(glob(os.path.join(escape(os.path.dirname(path)), "*.py")))
                found = own.theorems([_specs_afresh(path, tree)])
            places = frozenset() if own.problems else self._lines.places(path, found)
            selection = replace(self._selection, places=places)
            chosen = [each for each in found if selection.keeps(each.findings.declaration)]
        except RunError as error:
            own.problems.append(str(error))
        checksums = frozenset(map(_checksum, found))
        return Listing(tuple(chosen), checksums, frozenset(rests_on), stamp, unreadable(own))


def _folders(tree: Disk, paths: Iterable[str]) -> set[str]:
    entered: set[str] = set()
    for path in paths:
        for _ in walk(tree, path, entered):
            pass
    return entered


def _specs_afresh(path: str, tree: Disk) -> Source:
    """Run a spec file so that its neighbouring modules are imported anew.

    `spec_imports.importing` forgets only the modules of folders that it added to `sys.path`. Under
    `python -m` the current folder is there already, so it is taken out for the run.
    """
    beside, usual = {os.getcwd(), os.path.dirname(os.path.abspath(path))}, list(sys.path)
    sys.path[:] = [each for each in usual if os.path.abspath(each) not in beside]
    try:
        return source_at(path, tree)
    finally:
        sys.path[:] = usual


def _checksum(theorem: TheoremRun) -> int:
    extent = theorem.findings.declaration.extent
    return extent.checksum if extent else 0


def _holds(listing: Listing, tree: Disk) -> bool:
    return listing.stamp is not None and listing.stamp.holds_in(tree)
