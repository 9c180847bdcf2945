"""Pairs the theorems of two sides, and has the workers compare each pair."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from checker.judge.compare import Pair, pair_up, to_trace
from checker.judge.results import Change, Comparison
from checker.logic.reach import Reach
from checker.logic.statement import Declaration
from checker.run.jobs import Place, Plan, compare_pair
from checker.run.policy import Selection
from checker.run.pool.workers import Task
from checker.run.reading import lean_theorem, outline
from checker.run.runner import READING_SECONDS, Runner, TheoremRun
from checker.run.stack import deeply

READ = Plan(judge=False, terms=True, fingerprint=True)


class Match(NamedTuple):
    comparison: Comparison
    before: TheoremRun | None
    timed_out: bool = False  # the clock decided the comparison, which therefore fails nothing


def compare_pairs(runner: Runner, pairs: Sequence[Pair]) -> list[Comparison]:
    return [comparison for comparison, _ in _outcomes(runner, pairs)]


def _outcomes(runner: Runner, pairs: Sequence[Pair]) -> list[tuple[Comparison, bool]]:
    """The comparison of each pair, and whether the clock decided it."""
    tasks = [Task(compare_pair, (pair, runner.settings), [runner.hard_limit]) for pair in pairs]
    unsettled = [[task] for task, pair in zip(tasks, pairs, strict=True) if not pair.comparison]
    runner.run("Comparing", unsettled)

    def outcome(pair: Pair, task: Task) -> tuple[Comparison, bool]:
        if pair.comparison:
            return pair.comparison, False
        if task.stop:
            reason = f"They differ, and the comparison did not finish: {task.stop.reason}."
            return Comparison(Change.CHANGED, reason, pair.old), task.stop.timed_out
        comparison, timed_out = task.values[0]
        return replace(comparison, old=pair.old), timed_out

    return list(map(outcome, pairs, tasks))


def matched(
    runner: Runner, old: list[TheoremRun], new: list[TheoremRun], selection: Selection
) -> dict[TheoremRun, Match]:
    """A match for each selected theorem of the new side, and for each old one that was removed."""
    runner.examine([*old, *new], READ)
    traced = _traced(runner, old, new)
    older, newer = ({id(traced[t]): t for t in side} for side in (old, new))

    def is_selected(pair: Pair) -> bool:
        return any(side and selection.matches(side.name) for side in (pair.old, pair.new))

    pairs = deeply(lambda: pair_up(*([traced[t] for t in side] for side in (old, new))))
    pairs = list(filter(is_selected, pairs))
    found = {}
    for pair, (outcome, timed_out) in zip(pairs, _outcomes(runner, pairs), strict=True):
        # Lack of time must not make a theorem that was renamed pass for one that was removed.
        timed_out &= not pair.is_guess
        settled = [replace(pair, comparison=outcome)] if timed_out else pair.settled(outcome)
        for each in filter(is_selected, settled):
            theorem = newer[id(each.new)] if each.new else older[id(each.old)]
            before = older.get(id(each.old))
            found[theorem] = Match(each.comparison or outcome, before, timed_out)
    return found


def _traced(
    runner: Runner, old: list[TheoremRun], new: list[TheoremRun]
) -> dict[TheoremRun, Declaration]:
    """Each theorem's declaration, with its `reach` if it will be compared by its text.

    The theorems of a file reach much the same declarations, so they are traced in one task.
    """
    found = {theorem: theorem.findings.declaration for theorem in (*old, *new)}
    wanted = set(map(id, deeply(lambda: to_trace(*([found[t] for t in s] for s in (old, new))))))
    files = defaultdict(list)
    for theorem, declaration in found.items():
        if id(declaration) in wanted and theorem.home and theorem.home.file.is_lean:
            files[theorem.home].append(theorem)
    tasks = {
        Task(_reaches, ([home.place(t) for t in theorems],), [READING_SECONDS]): theorems
        for home, theorems in files.items()
    }
    runner.run("Reading", [[task] for task in tasks])
    for task, theorems in tasks.items():
        for theorem, reach in zip(theorems, chain(*task.values), strict=False):
            found[theorem] = replace(found[theorem], reach=reach)
    return found


def _reaches(places: Sequence[Place]) -> Iterator[list[Reach]]:
    if outline(places[0].file).stamp.digest == places[0].digest:
        yield [lean_theorem(place.file, place.index).reach() for place in places]
