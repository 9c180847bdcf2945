"""Theorems as pytest tests: each passes or fails with its verdict, and an open one is skipped."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from checker.judge.verdict import Verdict
from checker.report.details import describe
from checker.report.paths import shown_path
from checker.report.wording import plain
from checker.run.cache import Cache
from checker.run.errors import RunError
from checker.run.jobs import Plan
from checker.run.policy import marked, settings_of
from checker.run.runner import Runner, Theorem
from checker.run.sources import NAMED_SUFFIXES, find_sources, is_found_in_folders, suffix
from checker.run.trees import Disk
from checker.run.workers import Pool


class Theorems:
    """The hooks, and what the tests of one session share."""

    def __init__(self, config: pytest.Config) -> None:
        given = config.option
        self.required = Verdict(given.lemmascope_require) if given.lemmascope_require else None
        self.is_distributed = hasattr(config, "workerinput")  # a worker of pytest-xdist
        self.tree = Disk()
        self.runner = Runner(
            settings_of(
                given.lemmascope_engine,
                given.lemmascope_timeout,
                given.lemmascope_max_size,
                self.required,
            ),
            Pool(1 if self.is_distributed else None),
            None if given.lemmascope_no_cache else Cache.usual(),
        )
        self._selected: dict[Path, list[Theorem]] = {}
        # pytest itself forgets that a file was named if a folder that holds it was too.
        folder = config.invocation_params.dir
        self._named = {(folder / word.partition("::")[0]).resolve() for word in config.args}
        config.add_cleanup(self.runner.pool.close)

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.File | None:
        path = str(file_path)
        if suffix(path) == ".py":  # if pytest knows that it was named, it asks for a module
            is_source = self._is_spec(file_path, parent) and not parent.session.isinitpath(
                file_path
            )
        else:
            is_named = suffix(path) in NAMED_SUFFIXES and file_path.resolve() in self._named
            is_source = is_named or is_found_in_folders(path, self.tree)
        return SourceFile.from_parent(parent, path=file_path, shared=self) if is_source else None

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makemodule(self, module_path: Path, parent: pytest.Collector) -> Any:
        if self._is_spec(module_path, parent):
            return SourceFile.from_parent(parent, path=module_path, shared=self)
        return None

    def _is_spec(self, path: Path, parent: pytest.Collector) -> bool:
        """A named Python file is a spec file, unless its name says that it is something else."""
        others = [*parent.config.getini("python_files"), "__init__.py", "conftest.py"]
        return path.resolve() in self._named and not any(map(path.match, others))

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
        if result.failed:
            pytest.fail(describe(result), pytrace=False)
        if not verdict.meets(self.required or Verdict.BOUNDED):
            reason = plain(f"{verdict}: {result.judgement.reason}")
            raise pytest.skip.Exception(reason, _use_item_location=True)


class SourceFile(pytest.File):
    def __init__(self, *, shared: Theorems, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._shared = shared

    def collect(self) -> Iterator["TheoremTest"]:
        runner = self._shared.runner
        runner.problems.clear()
        try:
            theorems = runner.theorems(
                find_sources([shown_path(str(self.path))], self._shared.tree)
            )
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
    def __init__(self, *, theorem: Theorem, shared: Theorems, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.theorem, self._shared = theorem, shared

    def runtest(self) -> None:
        self._shared.check(self)

    def reportinfo(self) -> tuple[Path, int, str]:
        return (
            self.path,
            self.theorem.findings.declaration.location.line - 1,
            f"theorem {self.name}",
        )
