"""`check` and `audit` as tools of the Model Context Protocol."""

import json
import os
import threading
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, closing
from dataclasses import fields, replace
from pathlib import Path
from typing import Annotated

import anyio
from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from pydantic import Field

from checker.cli.commands import settings
from checker.cli.session import Arguments
from checker.judge.results import Omission, Report
from checker.judge.verdict import Verdict
from checker.report import render, wording
from checker.report.options import Options
from checker.run.at_line import Lines, split_line
from checker.run.cache import Cache
from checker.run.checking import check_sources, unreadable
from checker.run.errors import RunError
from checker.run.jobs import Plan
from checker.run.policy import Selection, marked
from checker.run.runner import Runner
from checker.run.sources import NAMED_SUFFIXES, declares_theorem, find_sources, snippet, suffix
from checker.run.trees import Disk
from checker.run.warming import private_cache, warm
from checker.run.workers import WorkerPool

_SNIPPET = "snippet.lean"
_INSTRUCTIONS = " ".join(
    (
        "A second opinion on Lean 4 theorem statements. It needs no build and ignores proofs, so",
        "check a statement before you try to prove it, and compare the `statement` of a result",
        "with what you meant. The verdicts:",
        *(f"`{verdict}`: {wording.MEANINGS[verdict]}" for verdict in Verdict),
    )
)
_TOOLS = {
    "check": "Give each Lean 4 theorem statement a verdict, with a counterexample if it is false.",
    "audit": "As check, and say which hypotheses are needed and what could be stronger.",
}

Source = Annotated[
    str | None,
    Field(
        description="Lean text: declarations, which may import the project's modules, or a bare "
        "proposition. A proof may be `sorry`."
    ),
]
SourcePath = Annotated[
    str | None,
    Field(
        description="A .lean file or a folder, from the project's root; FILE.lean:LINE is the "
        "theorem at that line. With `source`, the file that the text stands for, which need "
        "not exist."
    ),
]
Only = Annotated[str | None, Field(description="Only the theorems whose names match this glob.")]
Timeout = Annotated[
    float | None, Field(gt=0, allow_inf_nan=False, description="CPU seconds for each theorem.")
]


def serve(options: Mapping[str, settings.Options], jobs: int | None) -> None:
    """The current folder is the root."""
    with private_cache() as cache, closing(WorkerPool(jobs)) as pool:
        checks = _Checks(options, pool, cache)

        @asynccontextmanager
        async def warming(_: MCPServer) -> AsyncIterator[None]:
            async with anyio.create_task_group() as group:
                group.start_soon(anyio.to_thread.run_sync, checks.warm)
                yield
                group.cancel_scope.cancel()

        server = MCPServer(
            "lemmascope", instructions=_INSTRUCTIONS, lifespan=warming, log_level="WARNING"
        )
        hints = ToolAnnotations(read_only_hint=True, open_world_hint=False)
        for command, description in _TOOLS.items():
            server.add_tool(
                checks.tool(command), command, description=description, annotations=hints
            )
        server.run()


class _Checks:
    """Each request is in a thread of its own, and has the workers in its turn."""

    def __init__(
        self, options: Mapping[str, settings.Options], pool: WorkerPool, cache: Cache
    ) -> None:
        self._options, self._pool, self._cache = options, pool, cache
        self._disk = Disk(root=os.path.realpath("."))
        self._turn = threading.Lock()
        pool.meanwhile = anyio.from_thread.check_cancelled

    def warm(self) -> None:
        with self._turn:
            warm(self._pool)

    def tool(self, command: str) -> Callable[..., CallToolResult]:
        def call(
            source: Source = None,
            path: SourcePath = None,
            only: Only = None,
            timeout: Timeout = None,
        ) -> CallToolResult:
            try:
                with self._turn:
                    anyio.from_thread.check_cancelled()
                    return _answer(self._report(command, source, path, only, timeout))
            except (RunError, settings.SettingsError) as error:
                raise ToolError(str(error)) from error

        call.__name__ = command  # which titles its schema
        return call

    def _report(
        self,
        command: str,
        source: str | None,
        path: str | None,
        only: str | None,
        timeout: float | None,
    ) -> Report:
        options = self._arguments(command)
        options = replace(options, timeout=timeout or options.timeout)
        runner = Runner(options.settings, self._pool, self._cache)
        tree, lines = self._subject(source, path)
        skipped: list[Omission] = []
        sources = find_sources(lines.paths, tree, skipped.append)
        selection = lines.narrow(Selection([only] if only else []), runner, sources)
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
            text = source if path else snippet(source)
            tree = tree.holding(file, text.encode(errors="surrogatepass"))
        return tree, Lines([word])


def _is_path(source: str, tree: Disk) -> bool:
    if not source.isprintable() or (" " in source and declares_theorem(source)):
        return False
    return suffix(split_line(source)[0]) in NAMED_SUFFIXES or tree.is_folder(source)


def _answer(report: Report) -> CallToolResult:
    """The JSON report, less what would crowd a model's context."""
    listed = set(map(id, wording.to_list(report, Options())))
    content = json.loads(render(report, "json"))
    shown = zip(report.results, content["results"], strict=True)
    content["results"] = [entry for result, entry in shown if id(result) in listed]
    for entry in content["results"]:
        del entry["evidence"]
    text = json.dumps(content, ensure_ascii=False).encode(errors="backslashreplace").decode()
    return CallToolResult(
        content=[TextContent(type="text", text=text)], structured_content=json.loads(text)
    )
