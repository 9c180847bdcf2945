"""What the command does for data sets: it names their fields, and writes results as they come."""

from __future__ import annotations

import gc
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from checker.judge.results import Report, Result
from checker.judge.verdict import Verdict
from checker.run.errors import RunError
from checker.run.policy import marked
from checker.run.reading import read_bytes
from checker.run.sets.rows import USUAL_FIELDS, DataSet, Fields
from checker.run.sources import Source
from checker.run.trees import Tree

if TYPE_CHECKING:
    from checker.cli.session import Arguments, Session

Emit = Callable[[Result], None]


def with_fields(sources: Sequence[Source], options: Arguments) -> list[Source]:
    def named(data_set: DataSet) -> DataSet:
        fields = Fields(
            options.statement_field or USUAL_FIELDS.statement,
            options.header_field or USUAL_FIELDS.header,
            options.name_field or USUAL_FIELDS.name,
            _lean_text(data_set.tree, options.header) if options.header else "",
        )
        return replace(data_set, fields=fields)

    return [named(each) if isinstance(each, DataSet) else each for each in sources]


def _lean_text(tree: Tree, path: str) -> str:
    from checker.lean.errors import SourceError
    from checker.lean.project.files import decode

    if (content := read_bytes(tree, path)) is None:
        raise RunError(f"{path}: no such file; --header names a file of Lean")
    try:
        return decode(path, content)
    except SourceError as error:
        raise RunError(str(error)) from error


class _PipeClosed(Exception):
    """Whoever was reading the results has gone, as `head` does."""


def stream(
    session: Session, check: Callable[[Emit], None], completed: Callable[[Report], Report]
) -> Report:
    """Run `check`, writing each result as a line of JSON as soon as it is known.

    A data set may not fit in memory, so the report that is returned keeps one result for each
    verdict and outcome, which is enough for the exit status. `completed` adds the unreadable and
    skipped files to it.
    """
    from checker.report.jsonl import gap_lines, result_line

    kinds: dict[tuple[Verdict, bool], Result] = {}
    counts = Counter[Verdict]()
    shares_terminal = sys.stdout.isatty()
    gc.freeze()
    gc.enable()  # a run may now be of any length
    with session.output.in_parts() as write:

        def emit(result: Result) -> None:
            result = marked(result, session.required)
            kinds[result.judgement.verdict, result.failed] = result
            counts[result.judgement.verdict] += 1
            if shares_terminal:
                session.progress.clear()
            write(result_line(result))
            if session.output.is_unread:
                raise _PipeClosed

        with suppress(_PipeClosed):
            check(emit)
        report = completed(Report(session.command, tuple(kinds.values())))
        write("".join(gap_lines(report)))
    session.progress.clear()
    if sys.stderr.isatty() and counts:
        listed = ", ".join(f"{counts[each]:,} {each}" for each in Verdict if counts[each])
        print(f"Verdicts: {listed}", file=sys.stderr)
    return report
