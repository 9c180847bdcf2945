"""What a watcher prints. Each round lies between two lines on standard error, by which an editor
knows when to renew its list of problems."""

import time
from collections.abc import Sequence
from dataclasses import replace

from checker.cli.output import complain
from checker.cli.session import TOO_DEEP, Session
from checker.judge.results import Report, Result
from checker.report import gaps, wording
from checker.report.paths import shown_path
from checker.run.errors import RunError
from checker.run.rechecking import VerdictsBefore
from checker.run.watching.board import Board

_STREAMS = ("text", "lines", "jsonl")  # the formats in which an answer can come in parts
_PATIENCE_SECONDS = 2.0  # for which the round of a save waits for importers


class Rounds:
    def __init__(self, session: Session, board: Board, verdicts_before: VerdictsBefore) -> None:
        self._session, self._board, self._verdicts_before = session, board, verdicts_before
        self._output = session.output
        self.is_streamed = self._output.format in _STREAMS and self._output.is_standard
        self._is_open = False
        self._deadline = float("inf")
        self._shown: dict[tuple[str, str], object] = {}  # what was last printed of each theorem
        self._lines: set[str] = set()  # those printed in this round
        self._gaps: list[gaps.Gap] = []

    @property
    def is_due(self) -> bool:
        is_late = time.monotonic() > self._deadline and not self._board.saved
        return self._is_open and (is_late or not self._board.pending)

    def begin(self, paths: Sequence[str], *, is_save: bool = False) -> None:
        self.cut_short()
        self._say(f"checking {gaps.some(list(map(shown_path, paths)), 3)}")
        self._session.progress.restart()
        self._is_open, self._lines = True, set()
        is_hurried = is_save and self.is_streamed
        self._deadline = time.monotonic() + _PATIENCE_SECONDS if is_hurried else float("inf")

    def keep_open(self, paths: Sequence[str]) -> None:
        if not self._is_open:
            self.begin(paths)

    def answer(self, results: Sequence[Result]) -> None:
        """Print the results of the theorems that were just edited, ahead of the rest."""
        if results:
            self._print(self._report(results))

    def show_progress(self) -> None:
        total = len(self._board.files)
        self._session.progress.update("Files", total - len(self._board.pending), total)

    def end(self) -> None:
        board, standing = self._board, self._board.standing().values()
        report = replace(
            self._report([result for each in standing for result in each.results]),
            unreadable=(*board.missing, *(one for each in standing for one in each.unreadable)),
            skipped=tuple(dict.fromkeys(board.skipped)),
        )
        if self.is_streamed and self._output.format != "lines":
            self._print_news(report)
        else:
            self._print(report)
        left = wording.counted(len(board.pending), "file")
        self._say(f"watching; {wording.headline(report)}" + f"; {left} to go" * bool(board.pending))
        self._is_open = False
        if board.pending:
            self.begin([f"{left} more"])

    def cut_short(self) -> None:
        if self._is_open:
            self._say("watching; another save came first")
            self._is_open = False

    def _report(self, results: Sequence[Result]) -> Report:
        return self._session.report_of(results, self._verdicts_before(results))

    def _print_news(self, report: Report) -> None:
        news = tuple(r for r in report.results if self._shown.get(_key(r)) != _essentials(r))
        before, self._gaps = self._gaps, list(gaps.by_file(replace(report, results=())))
        if news or any(gap not in before for gap in self._gaps):
            self._print(replace(report, results=news))
        if not self._board.pending:
            self._shown = {key: self._shown.get(key) for key in map(_key, report.results)}

    def _print(self, report: Report) -> None:
        self._session.progress.clear()
        try:
            text = self._output.rendered(report)
            if self._output.format == "lines" and self.is_streamed:
                lines = [line for line in text.splitlines(True) if line not in self._lines]
                self._lines.update(lines)
                text = "".join(lines)
            elif self.is_streamed:
                self._shown |= {_key(result): _essentials(result) for result in report.results}
            self._output.write(text)
        except (RunError, RecursionError) as error:
            complain(str(error) if isinstance(error, RunError) else TOO_DEEP)

    def _say(self, message: str) -> None:
        self._session.progress.clear()
        complain(wording.plain(message))


def _key(result: Result) -> tuple[str, str]:
    return result.declaration.location.path, result.declaration.name


def _essentials(result: Result) -> object:
    """What must change for a result to be printed again. A new line number is not enough."""
    declaration, judgement = result.declaration, result.judgement
    return (
        declaration.extent and declaration.extent.checksum,
        declaration.ignored,
        declaration.missing_imports,
        result.reading,
        judgement.verdict,
        judgement.counterexample,
        result.failed,
        result.audit,
    )
