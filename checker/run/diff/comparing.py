"""`link` and `diff`."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath

from checker.judge.compare import mismatches
from checker.judge.results import LOST_PROOF, Change, Comparison, Omission, Report, Result
from checker.judge.verdict import Verdict, undecided
from checker.logic.statement import Declaration
from checker.run.checking import examined, require_some
from checker.run.diff.accepting import Acceptances
from checker.run.diff.axioms import NewAxioms
from checker.run.diff.matching import READ, Match, matched
from checker.run.diff.scope import Scope, files_among
from checker.run.jobs import Plan
from checker.run.policy import Selection, falls_short, shortfall
from checker.run.reading import File
from checker.run.runner import Runner, TheoremRun
from checker.run.sources import Source

FAIL_ON = (*(change for change in Change if change.regresses), LOST_PROOF)

_GONE = undecided("It is gone, so it was not checked.")
_SPARED = undecided("It is unchanged, so it was not checked. --verbose checks it.")
_UNMATCHED = {
    Change.ADDED: "No spec has this name.",
    Change.REMOVED: "No Lean theorem has this name.",
}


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
    runner.examine([t for t in new if _module_source(t) is t or selection.matches(t.name)], READ)
    old = _specs_of(every, new, files_among(sources))
    require_some([theorem.name for theorem in old + new], runner, selection)
    found = matched(runner, _to_link(old, new, selection), _to_link(new, old, selection), selection)
    present = [theorem for theorem in new if theorem in found]
    results = []
    for theorem, result in _results(runner, old, present, present, found, terms):
        comparison, before, timed_out = found[theorem]
        reason = _UNMATCHED.get(comparison.change, comparison.reason)
        is_moved = comparison.change is Change.EQUIVALENT and before and before.name != theorem.name
        differs = bool(mismatches(comparison) or is_moved)
        fails = (differs and not timed_out) or _is_failing(result, required)
        results.append(_marked(result, replace(comparison, reason=reason), fails, required))
    kept = set(old)
    others = (spec.findings.declaration for spec in every if spec not in kept)
    counts = Counter((spec.location.path, spec.module) for spec in others)
    skipped = tuple(
        Omission(path, f"{count:,} of its specs are of {module}, which was not given")
        for (path, module), count in counts.items()
    )
    return Report("link", tuple(results), skipped=skipped, other_specs=counts.total())


def _to_link(
    side: Sequence[TheoremRun], others: Sequence[TheoremRun], selection: Selection
) -> list[TheoremRun]:
    """The selected theorems of one side, and its unmatched ones if the other side has a selected
    theorem with no namesake, which may be one of them renamed.
    """
    own, theirs = ({theorem.name for theorem in each} for each in (side, others))
    may_be_renamed = selection.matches_any(theirs - own)
    return [
        theorem
        for theorem in side
        if selection.matches(theorem.name) or (may_be_renamed and theorem.name not in theirs)
    ]


def _specs_of(
    specs: Sequence[TheoremRun], theorems: Sequence[TheoremRun], files: Sequence[File]
) -> list[TheoremRun]:
    """The specs to link: all but those of modules that are not among the sources.

    Without a lakefile, a file's module is unknown. It then counts as any module that its path ends
    in, and as the module of any spec that has the name of one of its theorems.
    """
    modules = {t.name: _module_source(t).findings.declaration.module for t in theorems}
    given = {"", *modules.values()}
    given.update(spec.findings.declaration.module for spec in specs if modules.get(spec.name) == "")
    for parts in (PurePath(file.tree.identity(file.path)).with_suffix("").parts for file in files):
        given.update(".".join(parts[start:]) for start in range(len(parts)))
    return [s for s in specs if s.name in modules or s.findings.declaration.module in given]


def _module_source(theorem: TheoremRun) -> TheoremRun:
    """The theorem to read to learn this one's module. In a Lean file, the first serves for all."""
    home = theorem.home
    return home.theorems[0] if home and home.file.is_lean else theorem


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
    scope = Scope.of(runner, old_sources, new_sources, in_full=in_full)
    old, new = runner.theorems(scope.old), runner.theorems(scope.new)
    runner.raise_problems()  # the theorems of such a file would pass for removed, or for added
    if not scope.left_out:
        require_some([theorem.name for theorem in old + new], runner, selection)
    idle = {theorem for theorem in new if theorem.home and theorem.home.file in scope.spared}
    found = matched(runner, old, [theorem for theorem in new if theorem not in idle], selection)
    found |= _as_they_were(runner, [t for t in new if t in idle and selection.matches(t.name)])
    files = scope.files_read(old, new)
    acceptances, axioms = Acceptances(*files), NewAxioms(*files)
    for theorem, each in found.items():
        annotated = _annotated(theorem.findings.declaration, each.comparison, acceptances, axioms)
        found[theorem] = each._replace(comparison=annotated)

    def is_checked(theorem: TheoremRun) -> bool:
        comparison = found[theorem].comparison
        if comparison.lost_proof or not _is_unchanged(comparison):
            return True
        is_unreadable = bool(theorem.findings.declaration.reason)  # then the verdict is free
        return in_full or is_unreadable or not (scope.is_long or theorem in idle)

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
        is_chosen = comparison.change in fail_on and not timed_out
        if (is_lost or is_chosen) and not comparison.accepted:
            return True
        if comparison.change is Change.REMOVED:
            return False
        if result.judgement.timed_out and _is_unchanged(comparison):
            return False
        is_new = before is None or not failed_before.get(before, True)
        return bool(is_new or required) and _is_failing(result, required)

    marked = (
        _marked(r, found[t].comparison, fails(r, *found[t]), required) for t, r in results.items()
    )
    unchecked = len(present) - len(checked)
    return Report("diff", tuple(marked), unaffected=scope.left_out, unchecked=unchecked)


def _annotated(
    theorem: Declaration, comparison: Comparison, acceptances: Acceptances, axioms: NewAxioms
) -> Comparison:
    """With whether its proof is lost, and whether a comment accepts what became of it."""
    had_proof = comparison.old is not None and comparison.old.is_sorry is False
    is_removed = comparison.change is Change.REMOVED
    place = None if is_removed else theorem.location  # another may have the place of one removed
    if is_removed and had_proof and (axiom := axioms.in_place_of(theorem)):
        reason, place = f"It is now the axiom {axiom.name} ({axiom.location}).", axiom.location
        comparison = replace(comparison, reason=reason, lost_proof=True)
    else:
        comparison = replace(comparison, lost_proof=had_proof and bool(theorem.is_sorry))
    if comparison.change in (Change.SAME, Change.UNSUPPORTED) and not comparison.lost_proof:
        return comparison
    return replace(comparison, accepted=acceptances.reason(theorem.name, place, comparison))


def _as_they_were(runner: Runner, theorems: list[TheoremRun]) -> dict[TheoremRun, Match]:
    """Match each theorem of a file that no edit affects with itself."""
    runner.examine(theorems, Plan(judge=False))
    reason = "No edit is in its file, or in anything that the file can use."
    same, unread = (Comparison(change, reason) for change in (Change.SAME, Change.UNSUPPORTED))
    return {t: Match(unread if t.findings.declaration.reason else same, t) for t in theorems}


def _results(
    runner: Runner,
    old: list[TheoremRun],
    present: list[TheoremRun],
    checked: list[TheoremRun],
    found: Collection[TheoremRun],
    terms: bool,
) -> Iterator[tuple[TheoremRun, Result]]:
    """The results in the new side's order, and then those of the removed theorems.

    An ignore comment above a removed theorem does not excuse its removal.
    """
    judged = dict(zip(checked, examined(runner, checked, Plan(terms=terms)), strict=True))
    runner.examine([each for each in present if each not in judged], Plan(judge=False, terms=terms))
    for each in present:
        yield each, judged.get(each) or replace(each.result(), judgement=_SPARED, audit=None)
    for each in (theorem for theorem in old if theorem in found):
        gone = replace(each.findings.declaration, ignored="")
        yield each, Result(gone, _GONE, printed=each.findings.reading)


def _marked(
    result: Result, comparison: Comparison, fails: bool, required: Verdict | None
) -> Result:
    failed = fails and not result.declaration.ignored
    lack = (
        shortfall(result, required) if failed and comparison.change is not Change.REMOVED else None
    )
    return replace(result, comparison=comparison, failed=failed, shortfall=lack)


def _is_unchanged(comparison: Comparison) -> bool:
    return comparison.change in (Change.SAME, Change.RENAMED, Change.UNSUPPORTED)


def _is_failing(result: Result, required: Verdict | None) -> bool:
    return falls_short(result.judgement.verdict, result.declaration, required)
