"""`link` and `diff`."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import PurePath
from typing import NamedTuple

from checker.judge.compare import Pair, mismatches, pair_up, to_trace
from checker.judge.results import LOST_PROOF, Change, Comparison, Omission, Report, Result
from checker.judge.verdict import Verdict, undecided
from checker.logic.reach import Reach
from checker.logic.statement import Declaration
from checker.run.accepting import Acceptances
from checker.run.checking import examined, require_some
from checker.run.errors import RunError
from checker.run.git import Revision
from checker.run.jobs import Place, Plan, compare_pair
from checker.run.policy import Selection, falls_short
from checker.run.reading import File, lean_theorem, outline, read_bytes
from checker.run.runner import READING_SECONDS, Runner, TheoremRun
from checker.run.sources import Source
from checker.run.stack import deeply
from checker.run.workers import Task

FAIL_ON = (*(change for change in Change if change.regresses), LOST_PROOF)
# Of revisions with more sources than this, only what the edits can affect is listed.
MAX_LISTED_FILES = 20

_READ = Plan(judge=False, terms=True, fingerprint=True)
_GONE = undecided("It is gone, so it was not checked.")
_SPARED = undecided("It is unchanged, so it was not checked.")
_UNMATCHED = {
    Change.ADDED: "No spec has this name.",
    Change.REMOVED: "No Lean theorem has this name.",
}


class _Compared(NamedTuple):
    comparison: Comparison
    before: TheoremRun | None
    timed_out: bool = False  # the clock decided the comparison, which therefore fails nothing


def link(
    runner: Runner,
    specs: Sequence[Source],
    sources: Sequence[Source],
    selection: Selection,
    required: Verdict | None,
    terms: bool,
) -> Report:
    every, new = runner.theorems(specs), runner.theorems(sources)
    require_some([theorem.name for theorem in new], runner, Selection())
    runner.examine(new, _READ)
    old = _specs_of(every, new, _files(sources))
    require_some([theorem.name for theorem in old + new], runner, selection)
    found = _compared(runner, old, new, selection)
    present = [theorem for theorem in new if theorem in found]
    results = []
    for theorem, result in _results(runner, old, present, present, found, terms):
        comparison, before, timed_out = found[theorem]
        reason = _UNMATCHED.get(comparison.change, comparison.reason)
        is_moved = comparison.change is Change.EQUIVALENT and before and before.name != theorem.name
        differs = bool(mismatches(comparison) or is_moved)
        fails = (differs and not timed_out) or _is_failing(result, required)
        results.append(_marked(result, replace(comparison, reason=reason), fails))
    kept = set(old)
    others = (spec.findings.declaration for spec in every if spec not in kept)
    counts = Counter((spec.location.path, spec.module) for spec in others)
    skipped = tuple(
        Omission(path, f"{module} was not given, and has {count:,} of its specs")
        for (path, module), count in counts.items()
    )
    return Report("link", tuple(results), skipped=skipped, other_specs=counts.total())


def _specs_of(
    specs: Sequence[TheoremRun], theorems: Sequence[TheoremRun], files: Sequence[File]
) -> list[TheoremRun]:
    """All but the specs of modules that were not given.

    No lakefile may tell which module a file is. Its path may, or a spec of one of its theorems.
    """
    modules = {theorem.name: theorem.findings.declaration.module for theorem in theorems}
    given = {"", *modules.values()}
    given.update(spec.findings.declaration.module for spec in specs if modules.get(spec.name) == "")
    for parts in (PurePath(file.tree.identity(file.path)).with_suffix("").parts for file in files):
        given.update(".".join(parts[start:]) for start in range(len(parts)))
    return [s for s in specs if s.name in modules or s.findings.declaration.module in given]


def diff(
    runner: Runner,
    old_sources: Sequence[Source],
    new_sources: Sequence[Source],
    selection: Selection,
    required: Verdict | None,
    terms: bool,
    fail_on: Collection[str] = FAIL_ON,
    in_full: bool = False,
) -> Report:
    """Of revisions, unchanged theorems are all checked only `in_full`, or to meet a requirement."""
    in_full = in_full or bool(required)
    spared: set[Source] = set()
    is_long = False
    if is_git := any(isinstance(file.tree, Revision) for file in _files(new_sources)):
        from checker.run.affected import spared_files

        spared = spared_files(runner, old_sources, new_sources)
        is_long = len(new_sources) > MAX_LISTED_FILES and not in_full
    edited = [[s for s in side if not _is_in(s, spared)] for side in (old_sources, new_sources)]
    listed = edited[0], edited[1] if is_long else new_sources
    old, new = (runner.theorems([s for s in side if _may_hold_theorems(s)]) for side in listed)
    runner.raise_problems()  # the theorems of such a file would pass for removed, or for added
    left_out = len(new_sources) - len(edited[1]) if is_long else 0
    if not left_out:
        require_some([theorem.name for theorem in old + new], runner, selection)

    idle = {theorem for theorem in new if theorem.home and theorem.home.file in spared}
    found = _compared(runner, old, [each for each in new if each not in idle], selection)
    found |= _as_they_were(runner, [t for t in new if t in idle and selection.matches(t.name)])
    seen = [_with_imports(*side) for side in zip(edited, (old, new), strict=True)]
    trees = [{file.tree for file in _files(side)} for side in (old_sources, new_sources)]
    if is_git:  # a file that is newly imported may have had its comments all along
        paths = {file.path for side in seen for file in side}
        seen = [{File(tree, path) for tree in side for path in paths} for side in trees]
    acceptances = Acceptances(*seen)
    for theorem, each in found.items():
        found[theorem] = each._replace(comparison=_annotated(theorem, each, acceptances))

    def is_checked(theorem: TheoremRun) -> bool:
        comparison = found[theorem].comparison
        if comparison.lost_proof or not _is_unchanged(comparison):
            return True
        is_unreadable = bool(theorem.findings.declaration.reason)  # then the verdict is free
        return in_full or is_unreadable or not (is_long or theorem in idle)

    present = [theorem for theorem in new if theorem in found]
    checked = list(filter(is_checked, present))
    results = dict(_results(runner, old, present, checked, found, terms))
    suspects = [
        before
        for theorem, (comparison, before, _) in found.items()
        if before and _is_failing(results[theorem], None) and not _is_unchanged(comparison)
    ]
    failed_before = {
        before: _is_failing(result, None)
        for before, result in zip(suspects, examined(runner, suspects, Plan()), strict=True)
    }

    def fails(
        result: Result, comparison: Comparison, before: TheoremRun | None, timed_out: bool
    ) -> bool:
        is_lost = comparison.lost_proof and LOST_PROOF in fail_on
        if (
            is_lost or (comparison.change in fail_on and not timed_out)
        ) and not comparison.accepted:
            return True
        if comparison.change is Change.REMOVED:
            return False
        if result.judgement.timed_out and _is_unchanged(comparison):
            return False
        is_new = before is None or not failed_before.get(before, True)
        return bool(is_new or required) and _is_failing(result, required)

    marked = (_marked(r, found[t].comparison, fails(r, *found[t])) for t, r in results.items())
    return Report("diff", tuple(marked), unaffected=left_out)


def _files(sources: Sequence[Source]) -> list[File]:
    return [source for source in sources if isinstance(source, File)]


def _is_in(source: Source, files: set[Source]) -> bool:
    return isinstance(source, File) and source in files


def _may_hold_theorems(source: Source) -> bool:
    """A library's root file only imports the rest, and to read it would be to outline them all."""
    if not (isinstance(source, File) and source.is_lean):
        return True
    from checker.lean.project.headers import only_imports

    try:
        content = read_bytes(source.tree, source.path)
    except RunError:
        return True
    return content is None or not only_imports(content)


def _with_imports(sources: Sequence[Source], theorems: Sequence[TheoremRun]) -> set[File]:
    homes = {theorem.home for theorem in theorems if theorem.home}
    imported = {File(home.file.tree, path) for home in homes for path in home.stamp.paths}
    return imported.union(_files(sources))


def _annotated(theorem: TheoremRun, compared: _Compared, acceptances: Acceptances) -> Comparison:
    comparison, declaration = compared.comparison, theorem.findings.declaration
    had_proof = comparison.old is not None and comparison.old.is_sorry is False
    comparison = replace(comparison, lost_proof=had_proof and bool(declaration.is_sorry))
    if comparison.change in (Change.SAME, Change.UNSUPPORTED) and not comparison.lost_proof:
        return comparison
    return replace(comparison, accepted=acceptances.reason(declaration, comparison))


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
    runner: Runner, old: list[TheoremRun], new: list[TheoremRun], selection: Selection
) -> dict[TheoremRun, _Compared]:
    """For each selected theorem that is new, and each old one that was removed."""
    runner.examine([*old, *new], _READ)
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
            found[theorem] = _Compared(each.comparison or outcome, before, timed_out)
    return found


def _traced(
    runner: Runner, old: list[TheoremRun], new: list[TheoremRun]
) -> dict[TheoremRun, Declaration]:
    """Each declaration, with its reach if that is needed. The theorems of a file share much of
    theirs, so they are sent together."""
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


def _as_they_were(runner: Runner, theorems: list[TheoremRun]) -> dict[TheoremRun, _Compared]:
    runner.examine(theorems, Plan(judge=False))
    reason = "No edit is in its file, or in anything that the file can use."
    same, unread = (Comparison(change, reason) for change in (Change.SAME, Change.UNSUPPORTED))
    return {t: _Compared(unread if t.findings.declaration.reason else same, t) for t in theorems}


def _results(
    runner: Runner,
    old: list[TheoremRun],
    present: list[TheoremRun],
    checked: list[TheoremRun],
    found: Collection[TheoremRun],
    terms: bool,
) -> Iterator[tuple[TheoremRun, Result]]:
    """In the new order, and then the removed. An ignore comment goes with its theorem."""
    judged = dict(zip(checked, examined(runner, checked, Plan(terms=terms)), strict=True))
    runner.examine([each for each in present if each not in judged], Plan(judge=False, terms=terms))
    for each in present:
        yield each, judged.get(each) or replace(each.result(), judgement=_SPARED, audit=None)
    for each in (theorem for theorem in old if theorem in found):
        gone = replace(each.findings.declaration, ignored="")
        yield each, Result(gone, _GONE, printed=each.findings.reading)


def _marked(result: Result, comparison: Comparison, fails: bool) -> Result:
    return replace(result, comparison=comparison, failed=fails and not result.declaration.ignored)


def _is_unchanged(comparison: Comparison) -> bool:
    return comparison.change in (Change.SAME, Change.RENAMED, Change.UNSUPPORTED)


def _is_failing(result: Result, required: Verdict | None) -> bool:
    return falls_short(result.judgement.verdict, result.declaration, required)
