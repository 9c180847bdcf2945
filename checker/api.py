"""The Python API: check a spec, a string of Lean or some files, and get typed results."""

import os
import pickle
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from math import inf
from typing import Any

from checker.engines.evidence import Engine, Evidence, Instance
from checker.judge.results import Audit, LeanReading, Omission, Report, Result
from checker.judge.settings import Effort, Settings
from checker.judge.verdict import Verdict
from checker.logic.statement import Declaration
from checker.run.cache.store import Cache
from checker.run.checking import check_sources
from checker.run.errors import RunError
from checker.run.jobs import Plan
from checker.run.policy import Selection, marked
from checker.run.pool.workers import WorkerPool
from checker.run.reading import File
from checker.run.runner import Runner
from checker.run.sets.rows import DataSet, Fields, Records
from checker.run.sources import (
    Skip,
    Source,
    Specs,
    find_sources,
    sources_or_catalogue,
    suffix,
)
from checker.run.stack import deeply
from checker.run.trees import Text

__all__ = ["Checked", "CheckedAll", "RunError", "Verdict", "audit", "check", "check_all"]

# A spec, Lean text, a file or folder, or a row of a data set.
Subject = Declaration | str | os.PathLike[str] | Mapping[str, Any]

_TEXT = "text.lean"
_FILES = (".lean", ".py", ".html", ".txt", ".jsonl")


@dataclass(frozen=True, repr=False)
class Checked:
    """What was found out about one theorem."""

    result: Result
    skipped: tuple[Omission, ...] = ()  # in the subject of `check` or `audit`

    @property
    def name(self) -> str:
        return self.result.declaration.name

    @property
    def statement(self) -> str:
        """The statement as it was read, or an empty string if it could not be read."""
        return self.result.reading.statement

    @property
    def verdict(self) -> Verdict:
        return self.result.judgement.verdict

    @property
    def reason(self) -> str:
        return self.result.judgement.reason

    @property
    def round(self) -> int:
        """How far the check went, from 1. It is 0 if there was none."""
        return self.result.judgement.round

    @property
    def lacks_instance(self) -> bool:
        """It is proved, but no values that meet its hypotheses were found."""
        return self.result.judgement.lacks_instance

    @property
    def timed_out(self) -> bool:
        return self.result.judgement.timed_out

    @property
    def missing_imports(self) -> tuple[str, ...]:
        return self.result.declaration.missing_imports

    @property
    def failed(self) -> bool:
        return self.result.failed

    @property
    def ignored(self) -> str:
        """The reason in an ignore comment above it, with which it never fails."""
        return self.result.declaration.ignored

    @property
    def counterexample(self) -> Instance | None:
        return self.result.judgement.counterexample

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        return self.result.judgement.evidence

    @property
    def audit(self) -> Audit | None:
        return self.result.audit

    @property
    def lean_reading(self) -> LeanReading | None:
        """None unless Lean was asked."""
        return self.result.confirmation.reading if self.result.confirmation else None

    @property
    def certified(self) -> bool | None:
        """None unless Lean was asked, and the theorem is refuted or vacuous."""
        return self.result.confirmation.certified if self.result.confirmation else None

    def __bool__(self) -> bool:
        """So that `assert check(…)` holds only for a verdict that passes, or is ignored."""
        return self.verdict.passes or bool(self.ignored)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle on a deep stack, which a long sum needs. Unpickling does not recurse."""
        return _unpickled, (deeply(lambda: pickle.dumps((self.result, self.skipped))),)

    def __repr__(self) -> str:
        from checker.report.details import describe, gap_lines

        report = Report("check", (self.result,), skipped=self.skipped)
        return "\n".join((describe(self.result), *gap_lines(report)))

    def _repr_html_(self) -> str:
        from checker.report.notebook import notebook_html

        return notebook_html(self.result, skipped=self.skipped)


def _unpickled(data: bytes) -> Checked:
    return Checked(*pickle.loads(data))


class CheckedAll(tuple[Checked, ...]):
    """Results in source order."""

    skipped: tuple[Omission, ...] = ()  # what may hold theorems, and was not read
    lean_incomplete: tuple[Omission, ...] = ()  # files that Lean could not check in full

    @property
    def failed(self) -> tuple[Checked, ...]:
        return tuple(checked for checked in self if checked.failed)

    def __bool__(self) -> bool:
        """So that `assert check_all(…)` holds only if every verdict passes."""
        return all(self)

    def render(self, format: str = "text") -> str:
        """The report that the command would write."""
        from checker.report import FORMATS, render

        if format not in FORMATS:
            raise ValueError(f"the format must be one of {', '.join(FORMATS)}, not {format!r}")
        command = "audit" if any(checked.audit for checked in self) else "check"
        results = tuple(checked.result for checked in self)
        return render(
            Report(command, results, skipped=self.skipped, unconfirmed=self.lean_incomplete), format
        )

    def __repr__(self) -> str:
        return self.render()

    def _repr_html_(self) -> str | None:
        """A long run is better shown as its text: the failures, and counts of the rest."""
        from checker.report.notebook import notebook_html
        from checker.report.options import SMALL_RUN

        results = (checked.result for checked in self)
        return notebook_html(*results, skipped=self.skipped) if len(self) <= SMALL_RUN else None


def check(
    theorem: Subject,
    *,
    header: str | None = None,
    timeout: float = Settings.timeout,
    max_size: int | None = None,
    engines: Iterable[str] = tuple(Engine),
    effort: str = Settings.effort,
    lean: bool = False,
    lean_command: str | None = None,
) -> Checked:
    """Give a verdict on one theorem: a spec, a Lean declaration, a bare proposition or a row."""
    return _only(
        check_all(
            theorem,
            header=header,
            timeout=timeout,
            max_size=max_size,
            engines=engines,
            effort=effort,
            lean=lean,
            lean_command=lean_command,
        )
    )


def audit(
    theorem: Subject,
    *,
    header: str | None = None,
    timeout: float = Settings.timeout,
    max_size: int | None = None,
    engines: Iterable[str] = tuple(Engine),
    effort: str = Settings.effort,
    lean: bool = False,
    lean_command: str | None = None,
) -> Checked:
    """As `check`, and find which hypotheses are needed and which mutants survive."""
    found = check_all(
        theorem,
        audit=True,
        header=header,
        timeout=timeout,
        max_size=max_size,
        engines=engines,
        effort=effort,
        lean=lean,
        lean_command=lean_command,
    )
    return _only(found)


def check_all(
    *subjects: Subject,
    audit: bool = False,
    only: str = "*",
    header: str | None = None,
    timeout: float = Settings.timeout,
    max_size: int | None = None,
    engines: Iterable[str] = tuple(Engine),
    cache: str | os.PathLike[str] | None = None,
    effort: str = Settings.effort,
    lean: bool = False,
    lean_command: str | None = None,
) -> CheckedAll:
    """Give a verdict on every theorem of the subjects or, with none, of the shipped catalogue.

    With a `header`, Lean text is taken as a data set's row, and so gets exactly one verdict.
    `cache` is a folder in which to keep results. With `lean`, your Lean confirms them, which runs
    the subjects' code. Raises `RunError` if a subject cannot be read, or Lean cannot be run on it.
    """
    if not (isinstance(timeout, int | float) and 0 < timeout < inf):
        raise ValueError(f"timeout must be a number of seconds above 0, not {timeout!r}")
    if not (max_size is None or (isinstance(max_size, int) and max_size >= 0)):
        raise ValueError(f"max_size must be a whole number, not {max_size!r}")
    if effort not in list(Effort):
        raise ValueError(f"effort must be one of {', '.join(Effort)}, not {effort!r}")
    engines = [engines] if isinstance(engines, str) else engines
    has_text = any(isinstance(each, str) and not _names_file(each) for each in subjects)
    settings = Settings.of(engines, timeout, max_size, effort=effort, improves_examples=False)
    settings = replace(settings, trusts_proofs=not has_text)
    skipped: list[Omission] = []
    sources = list(_all_sources(subjects, header, skipped.append))
    lean_run = None
    if lean:
        from checker.run.confirm.confirming import LeanRun

        lean_run = LeanRun(asks=True, command=lean_command)
    pool, one_at_a_time = _pool(os.getpid())
    with one_at_a_time:
        runner = Runner(settings, pool, Cache.at(os.fspath(cache)) if cache else None)
        results = check_sources(
            runner,
            sources if subjects else sources_or_catalogue(()),
            Plan(audit=audit, terms=True),
            Selection([only]),
            lean_run,
        )
    runner.raise_problems()
    if lean_run:
        lean_run.raise_failures()
    found = CheckedAll(Checked(marked(result, None)) for result in results)
    found.skipped = tuple(skipped)
    found.lean_incomplete = tuple(lean_run.troubles) if lean_run else ()
    return found


@cache
def _pool(process: int) -> "tuple[WorkerPool, threading.Lock]":
    """The workers, which are kept between calls so that only the first pays for loading the
    solvers.

    There is a pool for each process id: a fork must not inherit a lock that another thread held.
    """
    return WorkerPool(), threading.Lock()


def _all_sources(subjects: Iterable[Subject], header: str | None, skip: Skip) -> Iterator[Source]:
    """Rows that follow each other are one data set, so that the workers share them."""
    fields = Fields(usual_header=header or "")

    def is_row(subject: Subject) -> bool:
        """A row is whatever a model wrote, so it is never taken for a spec file to run."""
        if isinstance(subject, str) and header is not None:
            return not (_names_file(subject) and suffix(subject) == ".jsonl")
        return isinstance(subject, Mapping)

    for are_rows, group in groupby(subjects, is_row):
        if are_rows:
            rows = [
                each if isinstance(each, Mapping) else {fields.statement: each} for each in group
            ]
            yield Records(Text(_TEXT, ""), _TEXT, fields, rows)
            continue
        for source in (source for subject in group for source in _sources(subject, skip)):
            yield replace(source, fields=fields) if isinstance(source, DataSet) else source


def _names_file(text: str) -> bool:
    return "\n" not in text and suffix(text) in _FILES


def _sources(subject: Subject, skip: Skip) -> Sequence[Source]:
    if isinstance(subject, Declaration):
        return [Specs((subject,))]
    if isinstance(subject, os.PathLike):
        return find_sources([os.fspath(subject)], skip=skip)
    if not isinstance(subject, str):
        raise TypeError(
            f"expected a spec, a string of Lean, a Path or a row, got {type(subject).__name__}"
        )
    if _names_file(subject):
        return find_sources([subject])
    from checker.lean.rows.text import missing_proof, unfenced
    from checker.lean.syntax.snippets import snippet

    text = snippet(unfenced(subject))
    return [File(Text(_TEXT, f"{text}\n{missing_proof(text)}"), _TEXT)]


def _only(found: CheckedAll) -> Checked:
    if len(found) > 1:
        raise RunError(f"expected one theorem and found {len(found)}; check_all takes any number")
    return Checked(found[0].result, found.skipped)
