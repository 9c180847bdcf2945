"""Gives each row of a data set its answer, in order, with only a window of rows in memory."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING

from checker.judge.results import Result
from checker.run.cache.digests import digest
from checker.run.jobs import Contents, Findings, Plan, serves
from checker.run.policy import Selection
from checker.run.pool.workers import Task
from checker.run.reading import Stamp, load_reader
from checker.run.runner import Runner, TheoremRun, updated
from checker.run.sets.jobs import examine_row, heading, without_statement
from checker.run.sets.rows import DataSet, Row

if TYPE_CHECKING:
    from checker.run.confirm.confirming import LeanRun

# How far each worker may run ahead of a slow row: about what it does in that row's time limit.
ROWS_AHEAD = 4000
_ROWS_FOR_LEAN = 1000  # to repay loading its imports


def answer_rows(
    runner: Runner,
    data_set: DataSet,
    plan: Plan,
    selection: Selection,
    lean: "LeanRun | None",
    emit: Callable[[Result], None],
) -> list[str]:
    """Give `emit` the result of each selected row.

    Returns up to two names for `require_some`: one of a selected row, and one of a row that was
    not.
    """
    window = _Window(runner, plan, selection, data_set.length())
    if not lean:
        window.answer(data_set.rows(), emit)
        return list(window.names.values())
    from checker.run.sets.in_lean import confirmed

    rows, answers = filter(None, data_set.rows()), list[Result]()
    while some := list(islice(rows, _ROWS_FOR_LEAN)):
        window.answer(some, answers.append)
        for result in confirmed(runner, lean, some, answers):
            emit(result)
        answers.clear()
    return list(window.names.values())


@dataclass(eq=False)
class _Slot:
    """A row's place in the output. It keeps none of the row's text, which may be long."""

    findings: Findings
    key: str = ""
    is_open: bool = False


class _Window:
    """The rows in flight, from the first one that has not been emitted.

    Rows are cached by their text, so that a known row is not even read. The cache holds no terms,
    though. If the report needs them, the row is read again and its worker looks up the statement.
    """

    def __init__(self, runner: Runner, plan: Plan, selection: Selection, total: int) -> None:
        self._runner, self._plan, self._selection, self._total = runner, plan, selection, total
        self._cache = None if plan.terms else runner.cache
        self._request = digest("row", runner.settings, plan)
        self._slots: deque[_Slot] = deque()
        self._open: dict[Task, _Slot] = {}
        self._answered = 0
        self.names: dict[bool, str] = {}

    def answer(self, rows: Iterable[Row | None], emit: Callable[[Result], None]) -> None:
        def batches() -> Iterator[list[Task]]:
            for row in rows:
                task = row and self._admit(row)
                if task or not row:
                    yield [task] if task else []
                self._hand_over(emit)
                while len(self._slots) >= ROWS_AHEAD * self._runner.pool.size:
                    yield []

        def done(task: Task) -> None:
            self._close(task)
            self._hand_over(emit)

        self._runner.pool.run(batches(), done)

    def _admit(self, row: Row) -> Task | None:
        """Give a row its slot, and return a task for it unless its answer is known already."""
        if not self._selection.covers(row.location):
            return None
        slot = _Slot(Findings(heading(row)))
        self._slots.append(slot)
        if row.fault:
            slot.findings = replace(slot.findings, **without_statement(row, row.fault))
            return None
        if row.name and not self._selection.matches(row.name):
            return None
        if self._cache:
            slot.key = digest(self._request, row.folder, row.name, row.header, row.statement)
        known = self._cache and self._cache.load(slot.key, Contents)
        is_current = known and _holds(known.stamp, row.tree)
        if known and is_current and serves(known.theorems[0].judgement, self._runner.settings):
            slot.findings = _moved(known.theorems[0], row)
            return None
        load_reader()
        runner, plan = self._runner, self._plan
        cache = runner.cache if plan.terms else None
        arguments = row, plan, self._selection, runner.settings, cache
        task = Task(examine_row, arguments, runner.limits(plan))
        self._open[task], slot.is_open = slot, True
        return task

    def _close(self, task: Task) -> None:
        slot = self._open.pop(task)
        stamp = task.values[0].pop("stamp", None) if task.values else None
        found = slot.findings = updated(slot.findings, task, self._plan)
        slot.is_open = False
        if self._cache and stamp and found.judgement and found.repeats:
            self._cache.store(slot.key, Contents(stamp, (found,)))

    def _hand_over(self, emit: Callable[[Result], None]) -> None:
        while self._slots and not self._slots[0].is_open:
            slot = self._slots.popleft()
            self._answered += 1
            total = max(self._total, self._answered + len(self._slots))
            self._runner.progress("Checking", self._answered, total)
            name = slot.findings.declaration.name
            is_selected = self._selection.matches(name)
            self.names[is_selected] = name
            if is_selected:
                emit(TheoremRun(slot.findings).result(self._plan))


_holds = lru_cache(maxsize=64)(Stamp.holds_in)


def _moved(found: Findings, row: Row) -> Findings:
    """Cached findings at the row's present place: the same text may have been on another line."""
    before = found.declaration.location
    if before == row.location or not found.judgement:
        return found
    reason = found.judgement.reason.replace(f"{before}: ", f"{row.location}: ", 1)
    return replace(
        found,
        declaration=replace(found.declaration, location=row.location),
        judgement=replace(found.judgement, reason=reason),
    )
