"""A run of `lemmascope spec`: read Lean theorems, and write them as a Python spec file."""

import gc
import os
import sys
from collections.abc import Sequence

from checker.cli.output import Output, complain
from checker.cli.progress import ProgressLine
from checker.cli.session import PASSED, UNUSABLE
from checker.judge.settings import Settings
from checker.logic.statement import Declaration
from checker.report.wording import counted
from checker.run.at_line import Lines
from checker.run.checking import require_some
from checker.run.errors import RunError
from checker.run.jobs import Plan
from checker.run.policy import Selection
from checker.run.pool.workers import WorkerPool
from checker.run.runner import Runner
from checker.run.sources import find_sources, suffix
from checker.run.stack import deeply
from checker.spec.writing import is_untouched, write_specs


def write(words: Sequence[str], only: Sequence[str], path: str | None, jobs: int | None) -> int:
    gc.disable()  # this process only gathers terms, and then ends
    progress = ProgressLine(sys.stderr)
    runner = Runner(Settings(), WorkerPool(jobs), None, progress.update)
    try:
        _check_destination(path)
        try:
            theorems = _read(runner, words, Selection(only))
        finally:
            progress.clear()
            runner.pool.close()
        if path and os.path.isfile(path):  # else it would lose the specs of an unreadable source
            runner.raise_problems()
        specs = deeply(lambda: write_specs(theorems))
        for theorem, reason in specs.left_out:
            complain(f"{theorem.location}: {theorem.name} has no spec: {reason}")
        if not specs.written:
            raise RunError("not one theorem could be written as a spec")
        Output("python", path, verbose=False).write(specs.text)
        if specs.left_out:
            complain(
                f"wrote {counted(specs.written, 'spec')}, and left out {len(specs.left_out):,}"
            )
        runner.raise_problems()
    except RunError as error:
        complain(*runner.problems, str(error))
        return UNUSABLE
    finally:
        gc.freeze()
    return PASSED


def _read(runner: Runner, words: Sequence[str], selection: Selection) -> list[Declaration]:
    lines = Lines(words)
    if stray := [path for path in lines.paths if suffix(path) in (".py", ".jsonl")]:
        raise RunError(f"{stray[0]}: spec takes Lean files, pages and folders")
    sources = find_sources(lines.paths, skip=lambda each: complain(f"{each.path}: {each.reason}"))
    selection = lines.narrow(selection, runner, sources)
    theorems = runner.theorems(sources)
    require_some([theorem.name for theorem in theorems], runner, selection)
    chosen = [theorem for theorem in theorems if selection.keeps(theorem.findings.declaration)]
    runner.examine(chosen, Plan(judge=False, terms=True))
    return [theorem.findings.declaration for theorem in chosen]


def _check_destination(path: str | None) -> None:
    """A spec file is meant to be edited, so one is replaced only if it is still as written."""
    if path is None or path == "-":
        return
    if not os.path.basename(path) or os.path.isdir(path) or suffix(path) == ".lean":
        raise RunError(f"cannot write {path!r}: --output must name a Python file")
    if not os.path.isdir(folder := os.path.dirname(path) or "."):
        raise RunError(f"cannot write {path}: there is no folder {folder}")
    if not os.path.isfile(path):
        return
    try:
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            old = file.read()
    except OSError as error:
        raise RunError(f"cannot write {path}: {error.strerror}") from error
    if old.strip() and not is_untouched(old):
        raise RunError(f"will not write over {path}, which was written or edited by hand")
