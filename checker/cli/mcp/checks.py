"""From the arguments of a tool to a report, reading nothing outside the root."""

import os
import threading
from collections.abc import Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from checker.cli.commands import settings
from checker.cli.session import Arguments
from checker.judge.results import Omission, Report
from checker.lean.syntax.snippets import declares, snippet
from checker.run.at_line import Lines, split_line
from checker.run.cache.memory import MemoryCache
from checker.run.checking import check_sources, unreadable
from checker.run.errors import RunError
from checker.run.jobs import Plan
from checker.run.policy import Selection, marked
from checker.run.pool.workers import WorkerPool
from checker.run.runner import Runner
from checker.run.sources import NAMED_SUFFIXES, find_sources, suffix
from checker.run.trees import Disk
from checker.run.warming import warm

_SNIPPET = "snippet.lean"


class Request(BaseModel):
    """Give `source`, `path` or both."""

    model_config = ConfigDict(extra="forbid")

    source: str | None = Field(
        None,
        description="Lean text: declarations, which may import the project's modules, or a bare "
        "proposition. A proof may be `sorry`.",
    )
    path: str | None = Field(
        None,
        description="A .lean file or a folder, from the project's root; FILE.lean:LINE is the "
        "theorem at that line. With `source`, the file that the text stands for, which need not "
        "exist.",
    )
    only: str | None = Field(None, description="Only the theorems whose names match this glob.")
    effort: Literal["quick", "normal", "thorough"] | None = Field(
        None, description="How many rounds of search and proof an open theorem gets."
    )
    timeout: float | None = Field(
        None, gt=0, allow_inf_nan=False, description="CPU seconds for each theorem."
    )


class Checks:
    """Answers requests. Each comes in a thread of its own, and they take turns with the workers."""

    def __init__(self, options: Mapping[str, settings.Options], pool: WorkerPool) -> None:
        self._options, self._pool = options, pool
        self._disk = Disk(root=os.path.realpath("."))
        self._turn = threading.Lock()

    def warm(self) -> None:
        with self._turn:
            warm(self._pool)

    def report(self, command: str, request: Request) -> Report:
        with self._turn:
            options = self._arguments(command)
            timeout, effort = request.timeout or options.timeout, request.effort or options.effort
            options = replace(options, timeout=timeout, effort=effort)
            chosen = replace(
                options.settings(shows_examples=False), trusts_proofs=not request.source
            )
            runner = Runner(chosen, self._pool, MemoryCache())
            tree, lines = self._subject(request.source, request.path)
            skipped: list[Omission] = []
            sources = find_sources(lines.paths, tree, skipped.append)
            selection = Selection([request.only] if request.only else [])
            selection = lines.narrow(selection, runner, sources)
            results = check_sources(runner, sources, Plan(audit=command == "audit"), selection)
        return Report(
            command,
            tuple(marked(result, options.required) for result in results),
            unreadable=unreadable(runner),
            skipped=tuple(skipped),
        )

    def _arguments(self, command: str) -> Arguments:
        if self._disk.is_outside(settings.NAME):
            raise RunError(f"{settings.NAME}: {self._disk.obstacle(settings.NAME)}")
        given = self._options[command].under(
            settings.NAME if os.path.lexists(settings.NAME) else None
        )
        return Arguments(**{field.name: given[field.name] for field in fields(Arguments)})

    def _subject(self, source: str | None, path: str | None) -> tuple[Disk, Lines]:
        tree = self._disk.later()
        if source and not path and _is_path(source, tree):
            source, path = None, source
        if not (path or (source and source.strip())):
            raise RunError("give `source`, which is Lean text, or `path`")
        word = path or _SNIPPET
        if not word.isprintable():
            raise RunError(f"{word!r} is no path")
        if Path(word).is_relative_to(tree.root):  # so that workers know the file by one name
            word = str(Path(word).relative_to(tree.root))
        file, _ = split_line(word)
        if suffix(file) in (".py", ".jsonl"):
            raise RunError(f"{file}: the server runs no Python spec and takes no data set")
        if source:
            if suffix(file) != ".lean":
                raise RunError(f"{file}: with `source`, `path` must name a .lean file")
            text = source if path else snippet(source.removeprefix("\ufeff"))
            tree = tree.holding(file, text.encode(errors="surrogatepass"))
        return tree, Lines([word])


def _is_path(source: str, tree: Disk) -> bool:
    """Whether the caller has put a path in `source`, as agents often do."""
    if not source.isprintable() or (" " in source and declares(source)):
        return False
    return suffix(split_line(source)[0]) in NAMED_SUFFIXES or tree.is_folder(source)
