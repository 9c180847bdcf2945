"""One run of a command, from its options to its exit status."""

import gc
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from checker.cli.baselines import load_baseline, require_complete
from checker.cli.data_sets import stream, with_fields
from checker.cli.output import Output, complain
from checker.cli.progress import ProgressLine
from checker.cli.standard_input import with_standard_input
from checker.judge.results import Omission, Report, Result
from checker.judge.settings import Settings
from checker.judge.verdict import Verdict
from checker.logic.frozen import frozen
from checker.run.at_line import Lines
from checker.run.cache.store import FOLDER, Cache
from checker.run.checking import NothingToCheck, check_each, check_sources, unreadable
from checker.run.errors import RunError
from checker.run.jobs import Plan
from checker.run.policy import Selection, marked
from checker.run.pool.workers import Pool, WorkerPool
from checker.run.rechecking import rechecked
from checker.run.runner import Runner
from checker.run.sources import Source, Specs, find_sources, sources_or_catalogue
from checker.run.stack import deeply
from checker.run.trees import Disk

if TYPE_CHECKING:
    from checker.run.confirm.confirming import LeanRun

PASSED, FAILED, UNUSABLE = 0, 1, 2

_FORMATS_WITH_TERMS = ("markdown", "html")
_FORMATS_WITH_EXAMPLES = (*_FORMATS_WITH_TERMS, "json", "jsonl")
TOO_DEEP = "a statement is nested too deeply for this report; `check` as text or JSON copes"


@frozen
class Arguments:
    """The parsed options of `check`, `audit`, `show`, `link` or `diff`."""

    only: tuple[str, ...]
    format: str
    output: str | None
    timeout: float | None
    max_size: int | None
    jobs: int | None
    engine: tuple[str, ...]
    require: str | None
    no_cache: bool
    verbose: bool
    effort: str | None = None
    sorry: bool = False
    allow_empty: bool = False
    lean: bool = False
    lean_command: str | None = None
    stdin_path: str | None = None
    ray: str | None = None
    statement_field: str | None = None
    header_field: str | None = None
    name_field: str | None = None
    header: str | None = None

    def settings(self, *, shows_examples: bool, improves_examples: bool = False) -> Settings:
        given = self.engine, self.timeout, self.max_size, self.require, self.effort
        return Settings.of(*given, shows_examples, improves_examples)

    @property
    def required(self) -> Verdict | None:
        return Verdict(self.require) if self.require else None


class Session:
    """What the commands share: the runner, the output, progress and the exit status.

    Each command imports the rest of what it needs itself, as start-up is most of a short run.
    """

    def __init__(self, command: str, options: Arguments) -> None:
        self.command = command
        self.skipped: list[Omission] = []
        self._is_reported = False
        self._approve: Callable[[Report], None] = lambda report: None  # may refuse to have it saved
        self._options = options
        self.selection = Selection(options.only, options.sorry)
        self.required = options.required
        self.terms = options.format in _FORMATS_WITH_TERMS
        self.output = Output(options.format, options.output, options.verbose)
        self.progress = ProgressLine(sys.stderr)
        self.runner = Runner(
            options.settings(
                shows_examples=command == "show" or options.format in _FORMATS_WITH_EXAMPLES,
                improves_examples=command == "show" or self.terms,
            ),
            _pool(options),
            None if options.no_cache else Cache.usual(),
            self.progress.update,
        )
        if not (options.no_cache or self.runner.cache):
            complain(f"{FOLDER} is not used, as it is a link or git may track files in it")
        self.lean = _lean_run(options)

    def run(self, command: Callable[["Session"], int]) -> int:
        gc.disable()  # this process only gathers results, and then ends
        try:
            self.output.check_destination()
            return self._attempt(command)
        except (RunError, RecursionError) as error:
            self.progress.clear()
            message = str(error) if isinstance(error, RunError) else TOO_DEEP
            complain(*self.runner.problems, message)
            return UNUSABLE
        finally:
            self.progress.clear()
            self.runner.pool.close()
            gc.freeze()  # else Python would walk every result once more as it exits

    def check(self, paths: Sequence[str], baseline: str | None) -> int:
        verdicts_before = load_baseline(baseline)
        is_update = baseline and self.output.format == "json" and self.output.overwrites(baseline)
        if baseline and not is_update:
            self.output.spare([baseline])
        plan = Plan(audit=self.command == "audit", terms=self.terms)
        tree, words = with_standard_input(paths, self._options.stdin_path)
        lines = Lines(words)
        sources = self.sources(lines.paths, tree) if words else sources_or_catalogue(())
        selection = lines.narrow(self.selection, self.runner, sources)
        if baseline and is_update:
            self._approve = partial(require_complete, baseline, sources, selection)
        if self.output.format == "jsonl" and not baseline:  # a baseline needs all results at once
            check = partial(check_each, self.runner, sources, plan, selection, self.lean)
            report = stream(self, check, self._with_omissions)
            self._is_reported = True
            return self._status(report)
        results = check_sources(self.runner, sources, plan, selection, self.lean)
        before = verdicts_before(results)
        results = rechecked(self.runner, sources, plan, results, before, self.lean)
        return self.finish(self.report_of(results, before))

    def report_of(self, results: Sequence[Result], before: Sequence[Verdict | None]) -> Report:
        """The report of `check` or `audit`. `before` has each result's verdict in the baseline."""
        results = [marked(r, self.required, b) for r, b in zip(results, before, strict=True)]
        lean_side: tuple[Result, ...] = ()
        if self.terms:
            from checker.run.linking import linked

            lean_side = linked(self.runner, results)
        return Report(self.command, tuple(results), lean_side)

    def show(self, name: str, paths: Sequence[str]) -> int:
        from checker.report.names import UnknownName, find
        from checker.report.show import show
        from checker.run.linking import one_in_full

        def choose(own: list[str], shipped: list[str]) -> str:
            try:
                return find(name, own if Selection([name]).matches_any(own) else own + shipped)
            except UnknownName as error:
                raise RunError(str(error)) from error

        report, own = one_in_full(self.runner, self.sources(paths), choose)
        results = tuple(marked(result, self.required) for result in own)
        alone = Report("audit", results, report.linked)
        if self.output.format != "text":
            return self.finish(alone)
        self.progress.clear()
        report = self._with_omissions(report)
        self._is_reported = True
        self.output.write(
            deeply(lambda: show(report, own[0].declaration.name, **self.output.style))
        )
        return self._status(alone)

    def _attempt(self, command: Callable[["Session"], int]) -> int:
        """Run the command. If an unreadable file stops it, still write a report that names the
        file.
        """
        try:
            return command(self)
        except RunError as error:
            is_allowed = self._options.allow_empty and isinstance(error, NothingToCheck)
            if (self.runner.problems or is_allowed) and not self._is_reported:
                self._write(Report("audit" if self.command == "show" else self.command, ()))
            if self.runner.problems or not is_allowed:
                raise
            return PASSED

    def sources(self, paths: Sequence[str], tree: Disk | None = None) -> list[Source]:
        sources = find_sources(paths, tree, self.skipped.append)
        self.output.spare(source.path for source in sources if not isinstance(source, Specs))
        self.output.spare(filter(None, [self._options.header]))
        return with_fields(sources, self._options)

    def finish(self, report: Report) -> int:
        self._write(report)
        return self._status(report)

    def _write(self, report: Report) -> None:
        self.progress.clear()
        self.runner.pool.close()
        self._is_reported = True
        report = self._with_omissions(report)
        self._approve(report)
        self.output.write_report(report)

    def _with_omissions(self, report: Report) -> Report:
        skipped = tuple(dict.fromkeys(self.skipped))
        report = replace(report, unreadable=unreadable(self.runner), skipped=skipped)
        return self.lean.added_to(report) if self.lean else report

    def _status(self, report: Report) -> int:
        if self.lean:
            self.lean.raise_failures()
        self.runner.raise_problems()
        verdicts = {result.judgement.verdict for result in report.results}
        if verdicts == {Verdict.UNSUPPORTED} and report.command != "diff":  # it compares text
            raise NothingToCheck("not one theorem could be read")
        return FAILED if any(result.failed for result in report.results) else PASSED


def _pool(options: Arguments) -> Pool:
    if options.ray is None:
        return WorkerPool(options.jobs)
    from checker.run.cluster.pool import Cluster

    return Cluster(options.ray, options.jobs)


def _lean_run(options: Arguments) -> "LeanRun | None":
    if options.lean_command is not None and not options.lean:
        complain("--lean-command does nothing without --lean")
    if not (options.lean or options.format == "lean"):
        return None
    from checker.run.confirm.confirming import LeanRun

    return LeanRun(options.lean, options.lean_command, writes=options.format == "lean")
