"""Gives each row of a data set its answer, in order, with only a window of rows in memory."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from checker.judge.results import Result
from checker.run.digests import digest
from checker.run.errors import RunError
from checker.run.jobs import Contents, Findings, Plan
from checker.run.policy import Selection
from checker.run.reading import Stamp
from checker.run.runner import Runner, TheoremRun, updated
from checker.run.sets.jobs import examine_row, heading, without_statement
from checker.run.sets.rows import DataSet, Row
from checker.run.workers import Task

if TYPE_CHECKING:
    from checker.run.confirming import LeanRun

# How far each worker may run ahead of a slow row: about what it does in that row's time limit.
ROWS_AHEAD = 4000


@dataclass(eq=False)
class _Slot:
    findings: Findings
    key: str = ""  # of an answer that is still to come, and is to be kept
    is_open: bool = False


def answer_rows(
    runner: Runner,
    data_set: DataSet,
    plan: Plan,
    selection: Selection,
    lean: "LeanRun | None",
    emit: Callable[[Result], None],
) -> list[str]:
    """Returns a name of some row, and one that was selected, as far as there are any.

    The cache is asked for a row's text, so that a known row costs no reading. But terms cannot be
    kept, so when they are wanted it is read again, and its worker asks for its statement.
    """
    if lean:
        raise RunError(f"{data_set.path}: Lean is not asked about a data set")
    cache, workers_cache = (None, runner.cache) if plan.terms else (runner.cache, None)
    request = digest("row", runner.settings, plan)
    limits = runner.limits(plan)
    window: deque[_Slot] = deque()
    names: dict[bool, str] = {}
    slots: dict[Task, _Slot] = {}
    answered, total = 0, data_set.length()

    def hand_over() -> None:
        nonlocal answered
        while window and not window[0].is_open:
            found = window.popleft().findings
            answered += 1
            runner.progress("Checking", answered, max(total, answered + len(window)))
            is_selected = selection.matches(found.declaration.name)
            names[is_selected] = found.declaration.name
            if is_selected:
                emit(TheoremRun(found).result(plan))

    def batches() -> Iterator[list[Task]]:
        for row in data_set.rows():
            if row is None:
                yield []
                continue
            slot = _Slot(Findings(heading(row)))
            window.append(slot)
            if row.fault:
                slot.findings = replace(slot.findings, **without_statement(row, row.fault))
            elif not row.name or selection.matches(row.name):
                slot.key = _key(row, request) if cache else ""
                known = cache and cache.load(slot.key, Contents)
                if known and _holds(known.stamp, row.tree):
                    slot.findings = _moved(known.theorems[0], row)
                else:
                    arguments = row, plan, selection, runner.settings, workers_cache
                    task = Task(examine_row, arguments, limits)
                    slots[task], slot.is_open = slot, True
                    yield [task]
            hand_over()
            while len(window) >= ROWS_AHEAD * runner.pool.size:
                yield []

    def done(task: Task) -> None:
        slot = slots.pop(task)
        stamp = task.values[0].pop("stamp", None) if task.values else None
        found = slot.findings = updated(slot.findings, task, plan)
        slot.is_open = False
        if cache and stamp and found.judgement and found.repeats:
            cache.store(slot.key, Contents(stamp, (found,)))
        hand_over()

    runner.pool.run(batches(), done)
    return list(names.values())


def _key(row: Row, request: str) -> str:
    return digest(request, row.location.path, row.name, row.header, row.statement)


_holds = lru_cache(maxsize=64)(Stamp.holds_in)


def _moved(found: Findings, row: Row) -> Findings:
    """The row may have been on another line."""
    before = found.declaration.location
    if before == row.location or not found.judgement:
        return found
    reason = found.judgement.reason.replace(f"{before}: ", f"{row.location}: ", 1)
    return replace(
        found,
        declaration=replace(found.declaration, location=row.location),
        judgement=replace(found.judgement, reason=reason),
    )
