"""Theorems as pytest tests: each passes or fails with its verdict, and an open one is skipped."""

import os
import warnings
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, TypeVar

import pytest

from checker.cli.choices import EFFORTS, ENGINES, REQUIREMENTS, seconds, size
from checker.judge.results import Report, Result
from checker.judge.settings import Settings
from checker.judge.verdict import Verdict
from checker.report import gaps
from checker.report.details import describe, failure_message
from checker.report.paths import shown_path
from checker.report.wording import ASSUMED, CAVEATS, caveats, plain
from checker.run.cache.store import Cache
from checker.run.errors import RunError
from checker.run.jobs import Plan
from checker.run.policy import marked
from checker.run.pool.workers import WorkerPool
from checker.run.runner import Runner, TheoremRun
from checker.run.sources import (
    NAMED_SUFFIXES,
    find_sources,
    is_found_in_folders,
    suffix,
    why_skipped,
)
from checker.run.trees import Disk

T = TypeVar("T")
Ours = Callable[[], AbstractContextManager[None]]

_DIRECTORY = getattr(pytest, "Directory", ())  # pytest 7 has no such collector
_NOTE = "lemmascope"  # the name of the test properties that the summary gathers


class Theorems:
    """The hooks, and what the tests of one session share.

    Much of lemmascope is imported on first use, so whatever calls it does so inside `ours`.
    """

    def __init__(self, config: pytest.Config, ours: Ours) -> None:
        self.ours = ours
        self.required = _option(config, "require", lambda text: Verdict(_one(text, REQUIREMENTS)))
        self.is_distributed = hasattr(config, "workerinput")  # a worker of pytest-xdist
        self.tree = Disk()
        self.runner = Runner(
            Settings.of(
                _option(config, "engine", lambda names: [_one(n, ENGINES) for n in names]) or (),
                _option(config, "timeout", seconds),
                _option(config, "max-size", size),
                self.required,
                _option(config, "effort", lambda text: _one(text, EFFORTS)),
                shows_examples=False,
            ),
            WorkerPool(1 if self.is_distributed else None),
            None if config.option.lemmascope_no_cache else Cache.usual(),
        )
        self._selected: dict[Path, list[TheoremRun]] = {}
        self._first_paths: dict[str, Path] = {}  # by identity, as links may lead to a file again
        self._notes: dict[str, None] = {}
        # pytest itself forgets that a file was named if a folder that holds it was too.
        folder = config.invocation_params.dir
        named = (folder / word.partition("::")[0] for word in config.args)
        self._named = set(map(os.path.realpath, named))
        config.add_cleanup(self.runner.pool.close)

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.File | None:
        path = str(file_path)
        identity = self.tree.identity(path)
        with self.ours():
            if suffix(path) == ".py":  # if pytest knows that it was named, it asks for a module
                is_asked = parent.session.isinitpath(file_path)
                is_source = self._is_spec(file_path, parent) and not is_asked
            else:
                is_named = suffix(path) in NAMED_SUFFIXES and identity in self._named
                is_source = is_named or is_found_in_folders(path, self.tree)
            if not (is_source or suffix(path) == ".py"):  # that is pytest's to collect or not
                self._warn_if_skipped(path)
        if is_source and self._first_paths.setdefault(identity, file_path) == file_path:
            return SourceFile.from_parent(parent, path=file_path, shared=self)
        return None

    def _warn_if_skipped(self, path: str) -> None:
        if reason := why_skipped(path, self.tree):
            message = plain(f"{shown_path(path)} was skipped: {reason}")
            warnings.warn(pytest.PytestCollectionWarning(message), stacklevel=1)

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        """pytest would follow a link to a folder above it round and round."""
        if not collection_path.is_symlink():
            return None
        above = map(os.path.realpath, collection_path.parents)
        return os.path.realpath(collection_path) in above or None

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        """pytest passes over what is neither a file nor a folder, such as a broken link."""
        report = yield
        if isinstance(collector, _DIRECTORY) and report.passed:
            for path in sorted(collector.path.iterdir()):
                is_odd = not (os.path.isfile(path) or os.path.isdir(path) or path.name[0] == ".")
                if (
                    is_odd
                    and not collector.ihook.pytest_ignore_collect(
                        collection_path=path, config=collector.config
                    )
                    and (file := self.pytest_collect_file(path, collector))
                ):
                    report.result.append(file)
        return report

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makemodule(self, module_path: Path, parent: pytest.Collector) -> Any:
        if self._is_spec(module_path, parent):
            return SourceFile.from_parent(parent, path=module_path, shared=self)
        return None

    def _is_spec(self, path: Path, parent: pytest.Collector) -> bool:
        """Whether a Python file was named on the command line, and is not named like a test
        module."""
        others = [*parent.config.getini("python_files"), "__init__.py", "conftest.py"]
        return os.path.realpath(path) in self._named and not any(map(path.match, others))

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        if not self.is_distributed:
            for item in session.items:
                if isinstance(item, TheoremTest):
                    self._selected.setdefault(item.path, []).append(item.theorem)

    def check(self, test: "TheoremTest") -> None:
        """A file's selected theorems are checked in parallel, unless xdist shares them out."""
        theorems = self._selected.pop(test.path, [test.theorem])
        self.runner.examine(theorems, Plan(), save=not self.is_distributed)
        result = marked(test.theorem.result(), self.required)
        verdict = result.judgement.verdict
        test.user_properties.append(("verdict", str(verdict)))
        test.user_properties += ((_NOTE, plain(note)) for note in _notes(result))
        if result.failed:
            pytest.fail(describe(result), pytrace=False)
        if not verdict.meets(self.required or Verdict.BOUNDED):
            raise pytest.skip.Exception(failure_message(result), _use_item_location=True)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """Gather the notes from the test reports, which are all that xdist's workers send back."""
        self._notes.update((str(v), None) for name, v in report.user_properties if name == _NOTE)

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        """List what passing verdicts assumed, as pytest shows nothing of a test that passes."""
        if self._notes:
            terminalreporter.section("lemmascope")
            for note in self._notes:
                terminalreporter.line(note)


class SourceFile(pytest.File):
    def __init__(self, *, shared: Theorems, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._shared = shared

    def collect(self) -> Iterator["TheoremTest"]:
        runner = self._shared.runner
        runner.problems.clear()
        try:
            with self._shared.ours():
                sources = find_sources([shown_path(str(self.path))], self._shared.tree)
                theorems = runner.theorems(sources)
            runner.raise_problems()
        except RunError as error:
            raise self.CollectError(str(error)) from error
        seen: Counter[str] = Counter()
        for theorem in theorems:
            seen[theorem.name] += 1
            repeat = f"[{seen[theorem.name]}]" if seen[theorem.name] > 1 else ""
            name = plain(theorem.name) + repeat
            yield TheoremTest.from_parent(self, name=name, theorem=theorem, shared=self._shared)


class TheoremTest(pytest.Item):
    def __init__(self, *, theorem: TheoremRun, shared: Theorems, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.theorem, self._shared = theorem, shared

    def runtest(self) -> None:
        with self._shared.ours():
            self._shared.check(self)

    def reportinfo(self) -> tuple[Path, int, str]:
        return (
            self.path,
            self.theorem.findings.declaration.location.line - 1,
            f"theorem {self.name}",
        )


def _notes(result: Result) -> Iterator[str]:
    for gap in gaps.by_file(Report("check", (result,))):
        yield f"{shown_path(gap.omission.path)}: {gap.text}"
    if result.declaration.ignored:
        yield f"{result.declaration.name} is {failure_message(result)}"
    for name in result.reading.assumed_definitions:
        yield f"{ASSUMED}: {name}"
    for caveat in caveats(result.judgement):
        yield f"{result.declaration.name} is {result.judgement.verdict}. {CAVEATS[caveat]}"


def _option(config: pytest.Config, name: str, parse: Callable[[Any], T]) -> T | None:
    given = config.getoption(f"--lemmascope-{name}")
    try:
        return None if given is None else parse(given)
    except ValueError as error:
        raise pytest.UsageError(f"--lemmascope-{name}: {error}") from error


def _one(text: str, choices: tuple[str, ...]) -> str:
    if text not in choices:
        raise ValueError(f"{text} is not one of {', '.join(choices)}")
    return text
