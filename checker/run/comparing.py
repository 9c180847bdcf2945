"""`link` and `diff`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from checker.judge.compare import Pair, mismatches, pair_up, regresses
from checker.judge.results import Change, Comparison, Result
from checker.judge.verdict import Verdict, undecided
from checker.run.checking import examined, require_some
from checker.run.git import Revision
from checker.run.jobs import Plan, compare_pair
from checker.run.policy import Selection, falls_short
from checker.run.runner import Home, Runner, TheoremRun
from checker.run.sources import Source
from checker.run.stack import deeply
from checker.run.workers import Task

_READ = Plan(judge=False, terms=True, fingerprint=True)
_GONE = undecided("It is gone, so it was not checked.")
_UNMATCHED = {
    Change.ADDED: "No spec has this name.",
    Change.REMOVED: "No Lean theorem has this name.",
}


class _Compared(NamedTuple):
    result: Result
    comparison: Comparison
    before: TheoremRun | None
    timed_out: bool  # the clock decided the comparison, which therefore fails nothing


def link(
    runner: Runner,
    specs: Sequence[Source],
    sources: Sequence[Source],
    selection: Selection,
    required: Verdict | None,
    terms: bool,
) -> list[Result]:
    old, new = runner.theorems(specs), runner.theorems(sources)
    require_some([theorem.name for theorem in new], runner, Selection())
    results = _compared(runner, old, new, selection, terms)
    return [
        replace(
            result,
            comparison=replace(
                comparison, reason=_UNMATCHED.get(comparison.change, comparison.reason)
            ),
            failed=(mismatches(comparison) and not timed_out) or _is_failing(result, required),
        )
        for result, comparison, _, timed_out in results
    ]


def diff(
    runner: Runner,
    old_sources: Sequence[Source],
    new_sources: Sequence[Source],
    selection: Selection,
    required: Verdict | None,
    terms: bool,
) -> list[Result]:
    old, new = runner.theorems(old_sources), runner.theorems(new_sources)
    runner.raise_problems()  # the theorems of such a file would pass for removed, or for added
    results = _compared(runner, old, new, selection, terms)
    suspects = [
        before
        for result, comparison, before, _ in results
        if before and _is_failing(result, None) and not _is_unchanged(comparison)
    ]
    failed_before = {
        before: _is_failing(result, None)
        for before, result in zip(suspects, examined(runner, suspects, Plan()), strict=True)
    }

    def fails(
        result: Result, comparison: Comparison, before: TheoremRun | None, timed_out: bool
    ) -> bool:
        if regresses(comparison) and not timed_out:
            return True
        if result.judgement.timed_out and _is_unchanged(comparison):
            return False
        is_new = before is None or not failed_before.get(before, True)
        return bool(is_new or required) and _is_failing(result, required)

    return [replace(each.result, failed=fails(*each)) for each in results]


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


def _compared(
    runner: Runner, old: list[TheoremRun], new: list[TheoremRun], selection: Selection, terms: bool
) -> list[_Compared]:
    """Each result with its comparison and its older form: in the new order, then the removed."""
    require_some([theorem.name for theorem in old + new], runner, selection)
    untouched = _untouched(old, new)
    kept = set(untouched.values())
    sides = [t for t in old if t not in kept], [t for t in new if t not in untouched]
    runner.examine([*sides[0], *sides[1]], _READ)
    older, newer = ({id(t.findings.declaration): t for t in side} for side in sides)

    def is_selected(pair: Pair) -> bool:
        return any(side and selection.matches(side.name) for side in (pair.old, pair.new))

    pairs = deeply(lambda: pair_up(*([t.findings.declaration for t in s] for s in sides)))
    pairs = list(filter(is_selected, pairs))
    found: dict[TheoremRun, tuple[Comparison | None, TheoremRun | None, bool]] = {
        theorem: (None, before, False)
        for theorem, before in untouched.items()
        if selection.matches(theorem.name)
    }
    for pair, (outcome, timed_out) in zip(pairs, _outcomes(runner, pairs), strict=True):
        # Lack of time must not make a theorem that was renamed pass for one that was removed.
        settled = [replace(pair, comparison=outcome)] if timed_out else pair.settled(outcome)
        for each in filter(is_selected, settled):
            theorem = newer[id(each.new)] if each.new else older[id(each.old)]
            found[theorem] = each.comparison, older.get(id(each.old)), timed_out
    present, gone = ([theorem for theorem in side if theorem in found] for side in (new, old))
    judged = examined(runner, present, Plan(terms=terms))
    judged += [replace(theorem.result(), judgement=_GONE) for theorem in gone]
    results = []
    for theorem, result in zip(present + gone, judged, strict=True):
        comparison, before, timed_out = found[theorem]
        comparison = comparison or _as_it_was(result)
        result = replace(result, comparison=comparison)
        results.append(_Compared(result, comparison, before, timed_out))
    return results


def _untouched(old: list[TheoremRun], new: list[TheoremRun]) -> dict[TheoremRun, TheoremRun]:
    """The older form of each theorem whose file and imports two revisions share byte for byte."""

    def homes(theorems: list[TheoremRun]) -> dict[tuple[str, str], Home]:
        found = dict.fromkeys(theorem.home for theorem in theorems)
        return {
            (home.file.path, home.stamp.digest): home
            for home in found
            if home and isinstance(home.file.tree, Revision)
        }

    before = homes(old)
    return {
        theorem: older
        for key, home in homes(new).items()
        if key in before
        for theorem, older in zip(home.theorems, before[key].theorems, strict=True)
    }


def _as_it_was(result: Result) -> Comparison:
    change = Change.UNSUPPORTED if result.declaration.reason else Change.SAME
    return Comparison(change, "Its file, and all that the file imports, are unchanged.")


def _is_unchanged(comparison: Comparison) -> bool:
    return comparison.change in (Change.SAME, Change.RENAMED, Change.UNSUPPORTED)


def _is_failing(result: Result, required: Verdict | None) -> bool:
    return falls_short(result.judgement.verdict, result.declaration, required)
