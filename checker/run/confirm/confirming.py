"""`--lean` and `--format lean`: from results to questions for Lean, and from its answers back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from checker.engines.clock import timeouts
from checker.judge.results import (
    Audit,
    Certificate,
    Confirmation,
    LeanFile,
    LeanReading,
    Omission,
    Report,
    Result,
)
from checker.judge.settings import Settings
from checker.judge.verdict import Verdict, unsupported
from checker.run.cache.digests import digest
from checker.run.confirm.asking import Inquiry, Question, ask
from checker.run.confirm.toolchain import Compiled, Toolchain
from checker.run.errors import RunError
from checker.run.jobs import Place
from checker.run.pool.workers import Task
from checker.run.reading import File, lean_file, lean_theorem, outline
from checker.run.runner import READING_SECONDS, Home, Runner, TheoremRun

_FINDINGS = (Verdict.REFUTED, Verdict.VACUOUS)
_NOT_LEAN = "its source is not a Lean file"
_MISREAD = "Lean reads it differently"
COMPILED = Compiled()  # shared by the runs of this process


@dataclass
class LeanRun:
    """What is wanted of Lean in one run, and what comes of it besides the results."""

    asks: bool  # without this, nothing is executed
    command: str | None = None
    writes: bool = False  # the results are to hold their certificates
    files: list[LeanFile] = field(default_factory=list)
    troubles: list[Omission] = field(default_factory=list)  # files that Lean did not check in full
    failures: list[str] = field(default_factory=list)  # those of them for which it could not start

    def confirm(
        self, runner: Runner, theorems: Sequence[TheoremRun], results: Sequence[Result]
    ) -> list[Result]:
        """The results with Lean's answers, from the cache or from Lean, and with their
        certificates.
        """
        found = dict(zip(theorems, results, strict=True))
        files = self._files(runner, found)
        self.files += files.values()
        toolchains = self._toolchains(files) if self.asks else {}
        keys = _keys(runner, found, toolchains)
        answers = {
            theorem: answer
            for theorem, key in keys.items()
            if runner.cache and (answer := runner.cache.load(key, Confirmation))
        }
        to_ask = keys.keys() - answers.keys()
        wanted = {
            theorem: result
            for theorem, result in found.items()
            if theorem.home in files
            and (theorem in to_ask or (self.writes and _is_finding(result)))
        }
        questions, certificates = _questions(runner, wanted, to_ask)
        inquiries = [
            Inquiry(files[home], toolchains[home], [questions[theorem] for theorem in group])
            for home, group in groupby(filter(to_ask.__contains__, found), lambda each: each.home)
            if home
        ]
        self._ask(runner, inquiries, {questions[theorem]: keys[theorem] for theorem in to_ask})
        answers |= {theorem: questions[theorem].answer for theorem in to_ask}
        return [
            self._updated(result, theorem, certificates.get(theorem), answers.get(theorem))
            for theorem, result in found.items()
        ]

    def added_to(self, report: Report) -> Report:
        return replace(report, lean_files=tuple(self.files), unconfirmed=tuple(self.troubles))

    def raise_failures(self) -> None:
        if self.failures:
            raise RunError("\n".join(dict.fromkeys(self.failures)))

    def _files(self, runner: Runner, found: dict[TheoremRun, Result]) -> dict[Home, LeanFile]:
        homes = dict.fromkeys(
            theorem.home
            for theorem, result in found.items()
            if theorem.home and theorem.home.file.is_lean and (self.asks or _is_finding(result))
        )
        tasks = {home: Task(_describe, (home.file,), [READING_SECONDS]) for home in homes}
        runner.run("Reading", [[task] for task in tasks.values()])
        return {home: task.values[0] for home, task in tasks.items() if task.values}

    def _toolchains(self, files: dict[Home, LeanFile]) -> dict[Home, Toolchain]:
        found = {}
        for home, file in files.items():
            try:
                found[home] = Toolchain.of(self.command, file.project)
            except RunError as error:
                self.troubles.append(Omission(file.path, str(error)))
                self.failures.append(str(error))
        return found

    def _ask(self, runner: Runner, inquiries: list[Inquiry], keys: dict[Question, str]) -> None:
        finished = 0

        def done(inquiry: Inquiry) -> None:
            nonlocal finished
            finished += 1
            runner.progress("Asking Lean", finished, len(inquiries))
            self._note_troubles(inquiry)
            for question in inquiry.questions:
                # A build that is out of date gives errors and differences, and the key cannot
                # tell when it is brought up to date.
                is_sure = not inquiry.errors and question.answer.reading is not LeanReading.DIFFERS
                if runner.cache and question.repeats and is_sure:
                    runner.cache.store(keys[question], question.answer)

        runner.pool.close()  # Lean needs the memory
        if not inquiries:
            return
        key = digest("driver")
        kept = (runner.cache and runner.cache.load(key, Compiled)) or Compiled()
        COMPILED.files.update(kept.files)
        ask(inquiries, runner.pool.size, 20 + 4 * runner.settings.timeout, COMPILED, done)
        if runner.cache and COMPILED.files.keys() - kept.files.keys():
            runner.cache.store(key, COMPILED)

    def _note_troubles(self, inquiry: Inquiry) -> None:
        path = inquiry.file.path
        if inquiry.errors:
            line = min(inquiry.errors)
            reason = f"it does not compile: {inquiry.errors[line]}"
            self.troubles.append(Omission(path, reason, line))
        if inquiry.obstacle:
            self.troubles.append(Omission(path, inquiry.obstacle))
            if not inquiry.timed_out:
                self.failures.append(f"{path}: {inquiry.obstacle}")

    def _updated(
        self,
        result: Result,
        theorem: TheoremRun,
        certificate: Certificate | None,
        answer: Confirmation | None,
    ) -> Result:
        """One result with Lean's answer. If Lean reads it differently, its verdict is withdrawn."""
        is_lean = theorem.home and theorem.home.file.is_lean
        why_not = "Lean was not run on its file" if is_lean else _NOT_LEAN
        if self.writes and _is_finding(result):
            result = replace(result, certificate=certificate or Certificate(missing=why_not))
        if not self.asks:
            return result
        if answer is None:
            was_read = _was_read(result)
            answer = Confirmation(reason=why_not if was_read else "it was not read")
            if _is_finding(result):
                answer = replace(answer, certified=False, failure=why_not)
        if answer.reading is not LeanReading.DIFFERS:
            return replace(result, confirmation=answer)
        reason = f"{result.declaration.location}: {_MISREAD}, so it gets no verdict."
        return replace(
            result,
            judgement=unsupported(reason, _MISREAD),
            audit=result.audit and Audit(),
            certificate=None,
            confirmation=replace(answer, certified=None, failure=""),
        )


def _keys(
    runner: Runner, found: dict[TheoremRun, Result], toolchains: dict[Home, Toolchain]
) -> dict[TheoremRun, str]:
    """For each theorem that Lean can be asked about, where the cache keeps the answer."""
    digests = {toolchain: toolchain.digest() for toolchain in set(toolchains.values())}
    return {
        theorem: digest(
            "lean",
            digests[toolchains[home]],
            (home.file.path, home.stamp.digest, theorem.index),
            (result.judgement.verdict, runner.settings),
        )
        for theorem, result in found.items()
        if (home := theorem.home) and home in toolchains and _was_read(result)
    }


def _questions(
    runner: Runner, wanted: dict[TheoremRun, Result], to_ask: set[TheoremRun]
) -> tuple[dict[TheoremRun, Question], dict[TheoremRun, Certificate]]:
    tasks = {
        theorem: Task(
            _write,
            (home.place(theorem), theorem in to_ask, _is_finding(result), runner.settings),
            [READING_SECONDS, 3 * runner.hard_limit],
        )
        for theorem, result in wanted.items()
        if (home := theorem.home)
    }
    batches = groupby(tasks, lambda theorem: theorem.home)
    runner.run("Writing Lean", [[tasks[each] for each in batch] for _, batch in batches])
    questions, certificates = {}, {}
    for theorem, task in tasks.items():
        reading, certificate, was_cut_short = (*task.values, None, None, None)[:3]
        why_not = f"writing it failed: {task.stop.reason}" if task.stop else "it cannot be written"
        answer = Confirmation(reason=why_not)
        if _is_finding(wanted[theorem]):
            certificate = certificates[theorem] = certificate or Certificate(missing=why_not)
            answer = replace(answer, certified=False, failure=certificate.missing)
        questions[theorem] = Question(
            theorem.name,
            theorem.findings.declaration.location.line,
            reading,
            certificate if certificate and certificate.text else None,
            answer,
            repeats=not (task.stop or was_cut_short),
        )
    return questions, certificates


def _describe(file: File) -> Iterator[LeanFile]:
    yield lean_file(file)


def _write(place: Place, reading: bool, certify: bool, settings: Settings) -> Iterator[Any]:
    """In a worker: the question about the reading, the certificate, and whether time ran out.

    A witness stays in the process that found it, so the theorem is checked again here.
    """
    from checker.confirm.readings import reading_question

    found = outline(place.file)
    if found.stamp.digest != place.digest:
        raise RunError("the file changed during the run")
    declaration = found.readers[place.index](False)
    yield reading_question(declaration) if reading else None
    if certify:
        from checker.confirm.certificates import Context, certificate
        from checker.judge.check import check

        written = None
        with timeouts() as timeout:
            judgement = check(declaration, settings)
            if judgement.verdict in _FINDINGS:
                context = Context.of(lean_theorem(place.file, place.index))
                written = certificate(declaration, judgement, context, settings)
        yield from (written, timeout.occurred)


def _is_finding(result: Result) -> bool:
    return result.judgement.verdict in _FINDINGS


def _was_read(result: Result) -> bool:
    return not result.declaration.reason
