"""Warms up long-lived workers, so that their first answer waits for no imports."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from pkgutil import walk_packages

from checker.run.errors import RunError
from checker.run.pool.workers import Task, WorkerPool
from checker.run.reading import File, lean_project, outline
from checker.run.runner import READING_SECONDS

SAMPLED_FILES = 2  # from which some theorems are read, and not only listed
_PACKAGES = ("checker.lean", "checker.judge", "checker.engines")
_SAMPLE = 20  # theorems of a file, which reach most of the definitions that any of them does


def warm(pool: WorkerPool, files: Sequence[File] = ()) -> None:
    """Has each worker load the engines, outline those files, and read from the last few."""
    tasks = [[Task(_warm, (files,), [READING_SECONDS])] for _ in range(pool.size)]
    pool.run(tasks, lambda task: None)


def _warm(files: Sequence[File]) -> Iterator[None]:
    from checker.lean import SourceError

    for package in map(import_module, _PACKAGES):
        for module in walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    for file in files:
        with suppress(RunError, SourceError):
            lean_project(file.tree).dependencies(file.path)
        yield  # for a new time limit
    for file in files[-SAMPLED_FILES:]:
        with suppress(RunError):
            readers = outline(file).readers
            for read in readers[:: len(readers) // _SAMPLE + 1]:
                read(False)
    gc.freeze()
