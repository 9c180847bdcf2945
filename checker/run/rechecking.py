"""Checks a theorem again, thoroughly, before it counts as a regression from `--baseline`.

It may owe its verdict in the baseline to more effort than this run gave it.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from checker.judge.results import Result
from checker.judge.settings import Effort
from checker.judge.verdict import Verdict
from checker.logic.definitions import Location
from checker.run.checking import check_sources
from checker.run.jobs import Plan
from checker.run.policy import Selection
from checker.run.runner import Runner
from checker.run.sources import Source, Specs

if TYPE_CHECKING:
    from checker.run.confirm.confirming import LeanRun

VerdictsBefore = Callable[[Sequence[Result]], Sequence[Verdict | None]]  # in the baseline

_OPEN = (Verdict.TESTED, Verdict.UNKNOWN)


def rechecked(
    runner: Runner,
    sources: Sequence[Source],
    plan: Plan,
    results: Sequence[Result],
    before: Sequence[Verdict | None],
    lean: "LeanRun | None" = None,
) -> list[Result]:
    """The results, with a thorough one for each theorem that passed `before` and is now open."""
    places = frozenset(
        result.declaration.location
        for result, verdict in zip(results, before, strict=True)
        if verdict and verdict.passes and result.judgement.verdict in _OPEN
        if not result.judgement.timed_out  # which fails nothing
    )
    if not places or runner.settings.effort is not Effort.NORMAL:
        return list(results)
    paths = {place.path for place in places}
    specs = (spec for each in sources if isinstance(each, Specs) for spec in each.declarations)
    sources = [
        Specs(tuple(spec for spec in specs if spec.location in places)),
        *(each for each in sources if not isinstance(each, Specs) and each.path in paths),
    ]
    runner = replace(runner, settings=replace(runner.settings, effort=Effort.THOROUGH))
    found = check_sources(runner, sources, plan, Selection(places=places), lean)
    if lean:  # the second run has added some files again
        lean.files[:] = dict.fromkeys(lean.files)
    again = {_key(result): result for result in found}
    return [again.get(_key(result), result) for result in results]


def _key(result: Result) -> tuple[Location, str]:
    return result.declaration.location, result.declaration.name
