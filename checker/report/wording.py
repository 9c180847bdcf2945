"""The words, counts and orderings that the formats share."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import TypeVar

from checker.engines.evidence import Engine, Outcome
from checker.judge.results import (
    LOST_PROOF,
    Audit,
    Change,
    Comparison,
    Confirmation,
    HypothesisFinding,
    LeanReading,
    Need,
    Reading,
    Report,
    Result,
    Side,
    lasting_name,
)
from checker.judge.verdict import Judgement, Verdict
from checker.report.gaps import MAX_PATHS, some
from checker.report.options import Options
from checker.report.paths import page_path

Counted = TypeVar("Counted", bound=StrEnum)

MEANINGS: dict[StrEnum, str] = {  # `unsupported` is both a verdict and a change
    Verdict.PROVED: "True as stated.",
    Verdict.PROVED_FINITE: "True for finite discrete types of every size; Lean allows more.",
    Verdict.BOUNDED: "A solver covered every value within the stated bounds.",
    Verdict.TESTED: "Held on exact instances that meet the hypotheses.",
    Verdict.UNKNOWN: "Nothing was settled.",
    Verdict.UNSUPPORTED: "Could not be read with certainty.",
    Verdict.REFUTED: "False: a counterexample was replayed in exact arithmetic.",
    Verdict.VACUOUS: "The hypotheses contradict each other.",
    Verdict.ERROR: "The engines disagree, or lemmascope itself failed.",
    Change.SAME: "Means what it meant.",
    Change.RENAMED: "Means what it meant, under another name.",
    Change.EQUIVALENT: "Put differently, and each form is proved to imply the other.",
    Change.STRONGER: "Assumes less or concludes more.",
    Change.WEAKER: "Assumes more or concludes less.",
    Change.CHANGED: "Differs, and was not shown to be stronger or weaker.",
    Change.ADDED: "Only on the new side. In a link, Lean has it and no spec does.",
    Change.REMOVED: "Only on the old side. In a link, a spec has it and Lean does not.",
}

MAX_BLOCKERS = 20

TITLES = {
    "check": "Theorems and their verdicts",
    "audit": "Theorems and their hypotheses",
    "link": "Specs against Lean",
    "diff": "What changed in the statements",
}

UNNEEDED_MARK = "/- unneeded -/"  # in a statement, after the hypothesis
STRUCTURAL = "The statement cannot be written otherwise."
BELOW_REQUIREMENT = "A stronger verdict is required."
_DEMANDS = {
    "option": "--require asks for at least",
    "spec": "A spec must be at least",
    "baseline": "In the baseline it is",
}
_OBSTACLES = {
    Verdict.PROVED_FINITE: "The proof covers only finite discrete types.",
    Verdict.UNSUPPORTED: "The statement could not be read.",
}
ASSUMED = "Assumed from a comment or the catalogue, as the code gives no body"

READERS = ("ours", "Lean")  # the two sides of a reading that differs

NO_INSTANCE, TIMED_OUT = "no-instance", "timed-out"
CAVEATS = {
    NO_INSTANCE: "No instance that meets its hypotheses was found.",
    TIMED_OUT: "A time limit cut its check short, so another run may give another verdict.",
}
_CAVEAT_COUNTS = {
    NO_INSTANCE: "proved with no instance that meets the hypotheses",
    TIMED_OUT: "cut short by a time limit",
}

IGNORED, ACCEPTED = "ignored", "accepted"
PROOF_IS_LOST = "It had a proof, and now holds a `sorry` or is an axiom."
_NOTE_COUNTS = {
    LOST_PROOF: "Lost proofs",
    ACCEPTED: "Accepted by a comment",
    IGNORED: "Ignored by a comment",
}

# Controls that terminals obey, that XML forbids, or that reorder the text around them.
_CONTROLS = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]",
)
_BREAKS = re.compile(r"[\t\r\n][ \t\r\n]*")


def plain(text: str) -> str:
    """Users' text on one line, with each control character written out."""
    if text.isprintable():
        return text
    line = _BREAKS.sub(" ", text)
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), line)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def statement_text(result: Result) -> str:
    """The statement as read or, where it could not be, as written."""
    return plain(result.reading.statement or result.declaration.text)


def old_statement(comparison: Comparison) -> str:
    """Empty if the theorem is on one side only."""
    if comparison.old is None or comparison.change is Change.REMOVED:
        return ""
    return plain(Reading.of(comparison.old).statement or comparison.old.text)


def old_name(result: Result) -> str:
    """The name that a theorem had, if it was renamed."""
    old = result.comparison.old if result.comparison else None
    is_renamed = old and lasting_name(old.name) != lasting_name(result.declaration.name)
    return old.name if old and is_renamed else ""


def change_reason(comparison: Comparison) -> str:
    return comparison.reason or MEANINGS[comparison.change]


def home(result: Result) -> str:
    """The heading that a theorem goes under."""
    return result.declaration.module or page_path(result.declaration.location.path)


def finding_kind(result: Result) -> str:
    """The word for what was found: a failing verdict, or else the change or the lost proof."""
    comparison, verdict = result.comparison, result.judgement.verdict
    if not comparison or verdict.fails:
        return verdict
    is_loss = comparison.lost_proof and not comparison.change.regresses
    return LOST_PROOF if is_loss else comparison.change


def notes(result: Result) -> dict[str, str]:
    """A lost proof, or a comment that excuses it: a word for each, with a sentence."""
    comparison, ignored = result.comparison, result.declaration.ignored
    found = {}
    if comparison and comparison.lost_proof:
        found[LOST_PROOF] = f"Lost proof: {PROOF_IS_LOST}"
    if comparison and comparison.accepted:
        found[ACCEPTED] = f"The change is accepted by a comment ({comparison.accepted})."
    if ignored:
        found[IGNORED] = f"It is ignored by a comment ({ignored})."
    return found


def unneeded(result: Result) -> list[str]:
    findings = result.audit.hypotheses if result.audit else ()
    return [finding.name for finding in findings if finding.status is Need.UNNEEDED]


def note_counts(results: Sequence[Result]) -> Counter[str]:
    return Counter(note for result in results for note in notes(result))


def assumed(results: Sequence[Result]) -> list[str]:
    return list({name: None for r in results for name in r.reading.assumed_definitions})


def caveats(judgement: Judgement) -> list[str]:
    """What makes a verdict worth less than its name says."""
    found = {NO_INSTANCE: judgement.lacks_instance, TIMED_OUT: judgement.timed_out}
    return [caveat for caveat, holds in found.items() if holds]


def full_reason(judgement: Judgement) -> str:
    """The reason, with each caveat that it does not give already."""
    return " ".join((judgement.reason, *unsaid_caveats(judgement, judgement.reason)))


def unsaid_caveats(judgement: Judgement, said: str) -> list[str]:
    """A reason tells of a time limit in words of its own."""
    signs = {**CAVEATS, TIMED_OUT: "A time limit cut"}
    return [CAVEATS[caveat] for caveat in caveats(judgement) if signs[caveat] not in said]


def caveat_counts(results: Sequence[Result]) -> dict[str, int]:
    counts = Counter(caveat for result in results for caveat in caveats(result.judgement))
    return {caveat: counts[caveat] for caveat in CAVEATS if counts[caveat]}


def lean_says(confirmation: Confirmation) -> str:
    reading = {
        LeanReading.CONFIRMED: "Lean confirmed the reading.",
        LeanReading.DIFFERS: "Lean's reading differs. If the project has changed since it was "
        "built, build it again; if not, this is a bug in lemmascope.",
        LeanReading.UNCHECKED: f"The reading is unchecked: {confirmation.reason.rstrip('.')}.",
    }[confirmation.reading]
    if confirmation.certified is None:
        return reading
    if confirmation.certified:
        return f"{reading} The finding is certified."
    return f"{reading} The finding is not certified: {confirmation.failure.rstrip('.')}."


def lean_marks(confirmation: Confirmation | None) -> list[str]:
    """What Lean said, in a word or two for a row of a table."""
    if confirmation is None:
        return []
    certified = {None: [], True: ["certified"], False: ["uncertified"]}[confirmation.certified]
    return [confirmation.reading, *certified]


def lean_readings(results: Sequence[Result]) -> dict[LeanReading, int]:
    return tally(LeanReading, (r.confirmation.reading for r in results if r.confirmation))


def certifications(results: Sequence[Result]) -> list[bool]:
    """For each finding that was put to Lean, whether it is certified."""
    found = (result.confirmation.certified for result in results if result.confirmation)
    return [certified for certified in found if certified is not None]


def sides(report: Report) -> tuple[str, str]:
    """What to call the two things that a comparison compares."""
    return ("old", "new") if report.command == "diff" else ("spec", "Lean")


def revision(side: Side) -> str:
    """Empty unless it is one of `--git`."""
    if side.root:
        return "the working tree"
    return side.revision if side.revision == side.commit else f"{side.revision} ({side.commit})"


def compared(report: Report, shown: Callable[[str], str]) -> list[tuple[str, str]]:
    """Each side's label, and what it stands for."""
    rows = []
    for label, side in zip(sides(report), report.sides or (), strict=False):
        paths = some(list(map(shown, side.paths)), MAX_PATHS)
        words = " in ".join(filter(None, (paths, revision(side))))
        rows.append((label.capitalize(), words or "the catalogue"))
    return rows


def tally(kind: type[Counted], found: Iterable[Counted]) -> dict[Counted, int]:
    """How often each member occurs, in the order of the enumeration."""
    counts = Counter(found)
    return {member: counts[member] for member in kind if counts[member]}


def verdicts(results: Sequence[Result]) -> dict[Verdict, int]:
    return tally(Verdict, (result.judgement.verdict for result in results))


def changes(results: Sequence[Result]) -> dict[Change, int]:
    return tally(Change, (result.comparison.change for result in results if result.comparison))


def needs(results: Sequence[Result]) -> dict[Need, int]:
    audits = (result.audit for result in results if result.audit)
    return tally(Need, (finding.status for audit in audits for finding in audit.hypotheses))


def grouped(audit: Audit) -> list[tuple[list[str], HypothesisFinding]]:
    """Findings in the order of their status. Those that say the same thing share one entry."""
    groups: dict[HypothesisFinding, list[str]] = {}
    for finding in sorted(audit.hypotheses, key=lambda each: list(Need).index(each.status)):
        reason = STRUCTURAL if finding.status is Need.STRUCTURAL else finding.reason
        groups.setdefault(replace(finding, name="", reason=reason), []).append(finding.name)
    return [(names, finding) for finding, names in groups.items()]


def blockers(results: Sequence[Result]) -> list[tuple[str, int]]:
    """What stopped the unsupported theorems, commonest first."""
    counts = Counter(
        result.judgement.blocker or "something else"
        for result in results
        if result.judgement.verdict is Verdict.UNSUPPORTED
    )
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def listed(counts: dict[Counted, int]) -> str:
    return ", ".join(_worded(counts).values())


def headline(report: Report) -> str:
    total = counted(len(report.results), "theorem")
    failed = sum(result.failed for result in report.results)
    if not report.unreadable:
        return f"{total}, {failed:,} failed" if failed else f"{total}, none failed"
    unread = f"{counted(len(report.unreadable), 'file')} could not be read"
    return f"{total}, {failed:,} failed; {unread}" if failed else f"{total}; {unread}"


def totals(report: Report, shown: Callable[[str], str] = page_path) -> list[tuple[str, str]]:
    """A label and its counts, for each thing that the command found out."""
    return [(label, ", ".join(counts.values())) for label, counts in tallies(report, shown)]


def tallies(
    report: Report, shown: Callable[[str], str] = page_path
) -> list[tuple[str, dict[str, str]]]:
    """The totals, with each count under the word that the site filters by, or under "" if none."""
    results = report.results
    audits = [result.audit for result in results if result.audit]
    killed, survived = sum(len(a.killed) for a in audits), sum(len(a.survived) for a in audits)
    mutants = {"killed": f"{killed:,} killed", "survivors": f"{survived:,} survived"}
    doubts = {word: f"{n:,} {_CAVEAT_COUNTS[word]}" for word, n in caveat_counts(results).items()}
    certified = certifications(results)
    share = {"certified": f"{sum(certified):,} of {len(certified):,}"}
    noted = note_counts(results)
    rows = (
        *((label, {"": text}) for label, text in compared(report, shown)),
        ("Changes", _worded(changes(results))),
        *((label, {n: f"{noted[n]:,}"}) for n, label in _NOTE_COUNTS.items() if noted[n]),
        ("Verdicts", _worded(verdicts(results))),
        ("Caveats", doubts),
        ("Readings in Lean", _worded(lean_readings(results))),
        ("Certified by Lean", share if certified else {}),
        ("Hypotheses", _worded(needs(results))),
        ("Mutants", mutants if killed or survived else {}),
        *((label, {"": text}) for label, text in left_out(report)),
    )
    return [(label, counts) for label, counts in rows if counts]


def _worded(counts: dict[Counted, int]) -> dict[str, str]:
    return {kind: f"{count:,} {kind}" for kind, count in counts.items()}


def left_out(report: Report) -> list[tuple[str, str]]:
    rows = (
        ("Not checked", report.unchecked, "unchanged theorem", "(unknown; --verbose checks all)"),
        ("Not compared", report.unaffected, "file", "that no edit can affect"),
        ("Not compared", report.other_specs, "spec", "of modules that were not given"),
    )
    return [(label, f"{counted(n, noun)} {why}") for label, n, noun, why in rows if n]


def is_below_requirement(result: Result) -> bool:
    """Whether it fails though nothing is wrong with it: `--require` or a baseline asks for more."""
    return result.failed and not result.comparison and not result.judgement.verdict.fails


def shortfall(result: Result) -> str:
    """Why it fails for want of a stronger verdict, if it does. This follows the verdict's reason,
    and does not repeat it."""
    if result.shortfall is None:
        return BELOW_REQUIREMENT if is_below_requirement(result) else ""
    demand = f"{_DEMANDS[result.shortfall.source]} {result.shortfall.required}"
    reached = f"{demand}, and this run reached {result.judgement.verdict}."
    return f"{BELOW_REQUIREMENT} {reached} {obstacle(result.judgement)}"


def obstacle(judgement: Judgement) -> str:
    """What kept it from a stronger verdict, besides what its reason says."""
    stops = (
        item.summary
        for item in judgement.evidence
        if item.engine in (Engine.SYMBOLIC, Engine.BOUNDED)
        and item.outcome is Outcome.INCONCLUSIVE
        and item.summary not in judgement.reason
    )
    said = " ".join(dict.fromkeys(stops))
    return _OBSTACLES.get(judgement.verdict) or said or "No proof was found."


def fails_by_change(result: Result) -> bool:
    """Whether it fails, whatever its verdict."""
    comparison = result.comparison
    if not (result.failed and comparison) or result.judgement.verdict.fails:
        return False
    return not result.shortfall or comparison.change.regresses or bool(comparison.lost_proof)


def is_removed(result: Result) -> bool:
    """Then its declaration is that of the old side."""
    return result.comparison is not None and result.comparison.change is Change.REMOVED


def is_unchanged(result: Result) -> bool:
    quiet = (Change.SAME, Change.UNSUPPORTED)
    comparison = result.comparison
    return comparison is not None and comparison.change in quiet and not comparison.lost_proof


def to_list(report: Report, options: Options) -> tuple[Result, ...]:
    """The results to list: all of a short run, and the notable ones of a long run.

    In `link`, a theorem that merely has no spec is not notable.
    """
    if options.lists_all(len(report.results)):
        return report.results
    usual = Change.ADDED if report.command == "link" else None
    return tuple(
        result
        for result in report.results
        if result.failed
        or caveats(result.judgement)
        or notes(result)
        or (is_notable(result) and not (result.comparison and result.comparison.change is usual))
    )


def is_notable(result: Result) -> bool:
    """Whether a result earns a place in a report that cannot list them all."""
    if result.failed or notes(result) or (result.confirmation and result.confirmation.difference):
        return True
    if result.comparison:
        return not is_unchanged(result)
    return bool(unneeded(result)) or result.judgement.verdict.fails
