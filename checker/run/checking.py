"""`check` and `audit`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from checker.judge.results import Audit, Omission, Result
from checker.run.errors import RunError
from checker.run.jobs import Plan
from checker.run.policy import Selection
from checker.run.runner import Runner, TheoremRun
from checker.run.sources import Source

if TYPE_CHECKING:
    from checker.run.confirming import LeanRun

# A path may itself hold a colon, so a source's suffix is the better sign of where it ends.
_PROBLEM = re.compile(r"(?is)(.*?\.(?:lean|html?|txt)|.*?)(?::(\d+))?: (.*)")


def check_sources(
    runner: Runner,
    sources: Sequence[Source],
    plan: Plan,
    selection: Selection,
    lean: "LeanRun | None" = None,
) -> list[Result]:
    theorems = runner.theorems(sources)
    require_some([theorem.name for theorem in theorems], runner, selection)
    chosen = [theorem for theorem in theorems if selection.keeps(theorem.findings.declaration)]
    results = examined(runner, chosen, plan)
    return lean.confirm(runner, chosen, results) if lean else results


def examined(runner: Runner, theorems: Sequence[TheoremRun], plan: Plan) -> list[Result]:
    """The results hold an audit exactly when the plan asks for one, whatever the cache knew."""
    runner.examine(theorems, plan)
    results = [theorem.result() for theorem in theorems]
    if plan.audit:
        return [replace(result, audit=result.audit or Audit()) for result in results]
    return [replace(result, audit=None) if result.audit else result for result in results]


def unreadable(runner: Runner) -> tuple[Omission, ...]:
    """The runner's problems, each once, split into their places and their reasons."""
    return tuple(
        Omission(parts[1], parts[3], int(parts[2] or 0))
        if (parts := _PROBLEM.fullmatch(problem))
        else Omission(".", problem)
        for problem in dict.fromkeys(runner.problems)
    )


def require_some(names: Sequence[str], runner: Runner, selection: Selection) -> None:
    if not names:
        runner.raise_problems()
        raise RunError("no theorem was found in the sources")
    if not selection.matches_any(names):
        raise RunError(f"no theorem's name matches {' or '.join(selection.patterns)}")
