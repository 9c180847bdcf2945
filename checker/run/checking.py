"""`check` and `audit`: from sources to results, in order."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from checker.judge.results import Omission, Result
from checker.run.errors import RunError
from checker.run.jobs import Plan
from checker.run.policy import Selection
from checker.run.runner import Runner, TheoremRun
from checker.run.sets.rows import DataSet
from checker.run.sources import Source

if TYPE_CHECKING:
    from checker.run.confirm.confirming import LeanRun

# A path may itself hold a colon, so a source's suffix is the better sign of where it ends.
_PROBLEM = re.compile(r"(?is)(.*?\.(?:lean|html?|txt)|.*?)(?::(\d+))?: (.*)")


class NothingToCheck(RunError):
    """The sources are sound, and hold no theorem that is selected and can be read."""


def check_sources(
    runner: Runner,
    sources: Sequence[Source],
    plan: Plan,
    selection: Selection,
    lean: "LeanRun | None" = None,
) -> list[Result]:
    results: list[Result] = []
    check_each(runner, sources, plan, selection, lean, results.append)
    return results


def check_each(
    runner: Runner,
    sources: Sequence[Source],
    plan: Plan,
    selection: Selection,
    lean: "LeanRun | None",
    emit: Callable[[Result], None],
) -> None:
    """Give `emit` the result of each selected theorem, in order, as soon as it is known."""
    names: list[str] = []
    for data_set, group in groupby(sources, _as_data_set):
        if data_set:
            from checker.run.sets.answers import answer_rows

            names += answer_rows(runner, data_set, plan, selection, lean, emit)
            continue
        theorems = runner.theorems(list(group))
        names += (t.name for t in theorems if selection.covers(t.findings.declaration.location))
        chosen = [theorem for theorem in theorems if selection.keeps(theorem.findings.declaration)]
        if lean:
            for result in lean.confirm(runner, chosen, examined(runner, chosen, plan)):
                emit(result)
        else:
            runner.examine(chosen, plan, ready=lambda theorem: emit(theorem.result(plan)))
    require_some(names, runner, selection)


def _as_data_set(source: object) -> DataSet | None:
    return source if isinstance(source, DataSet) else None


def examined(runner: Runner, theorems: Sequence[TheoremRun], plan: Plan) -> list[Result]:
    runner.examine(theorems, plan)
    return [theorem.result(plan) for theorem in theorems]


def unreadable(runner: Runner) -> tuple[Omission, ...]:
    """The runner's problems, each once, split into their places and their reasons."""
    return tuple(
        Omission(parts[1], parts[3], int(parts[2] or 0))
        if (parts := _PROBLEM.fullmatch(problem))
        else Omission(".", problem)
        for problem in dict.fromkeys(runner.problems)
    )


def require_some(names: Sequence[str], runner: Runner, selection: Selection) -> None:
    """Raise unless one of the names is selected: a run that checks nothing must not pass."""
    if not names:
        runner.raise_problems()
        raise NothingToCheck("no theorem was found in the sources")
    if not selection.matches_any(names):
        raise NothingToCheck(f"no theorem's name matches {' or '.join(selection.patterns)}")
