"""Puts questions about Lean files to the user's Lean: in batches, on several cores."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from checker.judge.results import Certificate, Confirmation, Difference, LeanFile, LeanReading
from checker.run.confirm.toolchain import Compiled, LeanProcess, Toolchain

MAX_PROCESSES = 4  # each may take 3 GB with Mathlib
_FILES_TO_SHARE = 16  # with fewer than this, another process does not repay its imports
_LONGEST_MESSAGE = 400
_POLL_SECONDS = 0.03


@dataclass(eq=False)
class Question:
    """What Lean is asked about one theorem. `reading` and `certificate` become None once
    answered."""

    name: str
    line: int
    reading: dict[str, Any] | None
    certificate: Certificate | None
    answer: Confirmation = field(default_factory=Confirmation)
    repeats: bool = True  # neither the clock nor a crash had a say

    @property
    def is_open(self) -> bool:
        return bool(self.reading or self.certificate)

    def hear_reading(self, outcome: LeanReading, reason: str, at: Difference | None = None) -> None:
        self.answer = replace(self.answer, reading=outcome, reason=_brief(reason), difference=at)
        self.reading = None

    def hear_certificate(self, failure: str) -> None:
        self.answer = replace(self.answer, certified=not failure, failure=_brief(failure))
        self.certificate = None

    def give_up(self, reason: str, *, wholly: bool = True) -> None:
        """Answer all that is still open with this reason or, unless `wholly`, only the first
        part."""
        self.repeats = False
        if self.reading:
            self.hear_reading(LeanReading.UNCHECKED, reason)
            if not wholly:
                return
        if self.certificate:
            self.hear_certificate(reason)


@dataclass(eq=False)
class Inquiry:
    """The questions about one file."""

    file: LeanFile
    toolchain: Toolchain
    questions: list[Question]
    errors: dict[int, str] = field(default_factory=dict)  # Lean's first, by line
    obstacle: str = ""  # why Lean did not get through the file
    timed_out: bool = False
    line: int = 0  # how far Lean has got

    def json(self) -> dict[str, Any]:
        file = self.file
        return {
            "path": file.path,
            "module": file.module,
            "source": file.source,
            "options": file.options,
            "libraries": file.libraries,
            "unproved": file.unproved,
            "questions": [
                _json(id, each) for id, each in enumerate(self.questions) if each.is_open
            ],
        }

    def hear(self, event: dict[str, Any]) -> None:
        match event:
            case {"event": "begin"}:
                self.line = 0
            case {"event": "line", "line": line}:
                self.line = line
            case {"event": "error", "line": line, "message": message}:
                self.errors.setdefault(line, _brief(message))
            case {"event": "imports", "message": message}:
                advice = "; build the project first, with `lake build`" if self.file.project else ""
                self.give_up(f"Lean cannot load its imports{advice}: {message.splitlines()[0]}")
            case {"event": "reading", "id": id, "answer": answer}:
                outcome = LeanReading(answer["outcome"])
                at = Difference(answer["part"], answer["ours"], answer["leans"])
                differs = outcome is LeanReading.DIFFERS
                self.questions[id].hear_reading(outcome, answer["reason"], at if differs else None)
            case {"event": "certificate", "id": id, "failure": failure}:
                self.questions[id].hear_certificate(failure)
            case {"event": "done"}:
                for question in self.questions:
                    if question.is_open:
                        question.give_up("Lean declares no theorem of this name at this line")
            case _:
                raise ValueError(f"unknown event {event}")

    def give_up(self, reason: str, timed_out: bool = False) -> None:
        self.obstacle, self.timed_out = _brief(reason), timed_out
        for question in self.questions:
            if question.is_open:
                question.give_up(reason)

    def interrupt(self, reason: str, timed_out: bool) -> bool:
        """Note that Lean died or was stopped, and return whether to start it again on this file.

        If it was at a question, only that question is given up. Otherwise the whole file is.
        """
        reached = (each for each in self.questions if each.is_open and each.line < self.line)
        if stopped_on := next(reached, None):
            stopped_on.give_up(reason, wholly=False)
        else:
            self.give_up(reason, timed_out)
        return any(question.is_open for question in self.questions)


def ask(
    inquiries: Sequence[Inquiry],
    jobs: int,
    limit: float,
    compiled: Compiled,
    done: Callable[[Inquiry], None],
) -> None:
    """`limit` is the seconds that Lean has for each step: the imports, a command or a question."""
    jobs = min(jobs, MAX_PROCESSES)
    waiting, running = deque(_batches(inquiries, jobs)), dict[LeanProcess, _Batch]()
    try:
        while waiting or running:
            while waiting and len(running) < jobs:
                files = [inquiry.json() for inquiry in waiting[0]]
                process = LeanProcess(waiting[0][0].toolchain, files, limit, compiled)
                running[process] = _Batch(waiting.popleft(), done)
            time.sleep(_POLL_SECONDS)
            for process, batch in list(running.items()):
                for event in process.poll():
                    batch.hear(event)
                if process.ending or not batch.inquiries:
                    process.close()
                    del running[process]
                    batch.interrupt(process.ending, process.timed_out)
                    waiting.extend(filter(None, [batch.inquiries]))
    finally:
        for process in running:
            process.close()


@dataclass
class _Batch:
    """The files that one process has still to finish. It is at the first of them."""

    inquiries: deque[Inquiry]
    done: Callable[[Inquiry], None]
    has_imported: bool = False

    def hear(self, event: dict[str, Any]) -> None:
        self.inquiries[0].hear(event)
        self.has_imported |= event["event"] != "begin"
        if event["event"] == "done":
            self.done(self.inquiries.popleft())

    def interrupt(self, reason: str, timed_out: bool) -> None:
        """Note that the process ended. If it never loaded the imports, every file is given up."""
        while self.inquiries and not self.has_imported:
            self.inquiries[0].give_up(reason, timed_out)
            self.done(self.inquiries.popleft())
        if self.inquiries and not self.inquiries[0].interrupt(reason, timed_out):
            self.done(self.inquiries.popleft())


def _batches(inquiries: Sequence[Inquiry], jobs: int) -> Iterator[deque[Inquiry]]:
    """Group the files by their imports, as a Lean process can load only one set."""
    groups: dict[tuple[Toolchain, tuple[str, ...]], list[Inquiry]] = {}
    for inquiry in inquiries:
        groups.setdefault((inquiry.toolchain, inquiry.file.header), []).append(inquiry)
    for group in groups.values():
        shares = max(1, min(jobs, len(group) // _FILES_TO_SHARE))
        yield from (deque(group[start::shares]) for start in range(shares))


def _json(id: int, question: Question) -> dict[str, Any]:
    proof = question.certificate
    return {
        "id": id,
        "name": question.name,
        "line": question.line,
        "reading": question.reading,
        "certificate": proof
        and {
            "name": proof.name,
            "lemmas": proof.lemmas,
            "text": proof.text,
            "isClash": proof.is_clash,
        },
    }


def _brief(message: str) -> str:
    line = " ".join(message.split())
    return line if len(line) <= _LONGEST_MESSAGE else f"{line[:_LONGEST_MESSAGE]}…"
