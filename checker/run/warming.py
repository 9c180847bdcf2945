"""For workers that stay: doing ahead of time what the first answer would have to wait for."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from pkgutil import walk_packages

from checker.run.errors import RunError
from checker.run.reading import File, outline
from checker.run.runner import READING_SECONDS
from checker.run.workers import Task, WorkerPool

_PACKAGES = ("checker.lean", "checker.judge", "checker.engines")


def warm(pool: WorkerPool, files: Sequence[File] = ()) -> None:
    """Has each worker load the engines, and read those files."""
    tasks = [[Task(_warm, (files,), [READING_SECONDS])] for _ in range(pool.size)]
    pool.run(tasks, lambda task: None)


def _warm(files: Sequence[File]) -> Iterator[None]:
    for package in map(import_module, _PACKAGES):
        for module in walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    for file in files:
        with suppress(RunError):
            for read in outline(file).readers:
                read(False)
    gc.freeze()
    yield
