"""What the page sorts a result by, and the colour that it gets: red just when it fails."""

from collections.abc import Iterator, Sequence

from checker.judge.results import LOST_PROOF, Change, Result
from checker.judge.verdict import Verdict
from checker.report import wording

FAILED, EXCUSED, MIXED = "failed", "excused", "mixed"
VERDICT, CHANGE, FINDING = "verdict", "change", "finding"

Filter = tuple[str, str]  # one of the three keys above, and a word

_FAULTS = {*(v for v in Verdict if v.fails), *(c for c in Change if c.regresses), LOST_PROOF}
_ROUTINE = {"needed", "structural", "undecided", "killed", "confirmed", "unchecked", "certified"}


def filters(result: Result) -> list[Filter]:
    """Each filter that the result passes."""
    changes = [(CHANGE, result.comparison.change)] if result.comparison else []
    findings = ((FINDING, word) for word in dict.fromkeys(_findings(result)))
    return [*findings, *changes, (VERDICT, result.judgement.verdict)]


def _findings(result: Result) -> Iterator[str]:
    if result.failed:
        yield FAILED
    yield from wording.notes(result)
    yield from wording.caveats(result.judgement)
    if result.declaration.is_sorry:
        yield "sorry"
    if audit := result.audit:
        yield from (finding.status for finding in audit.hypotheses)
        yield from ["killed"] * bool(audit.killed) + ["survivors"] * bool(audit.survived)
    yield from wording.lean_marks(result.confirmation)


def tags(result: Result) -> list[str]:
    return list(dict.fromkeys(word for _, word in filters(result) if not is_routine(word)))


def is_routine(word: str) -> bool:
    """Whether so many results have this finding that a tag for it would be noise."""
    return word in _ROUTINE


def tone(result: Result) -> str:
    """The class that colours a theorem. A fault that does not fail the run is excused."""
    if result.failed:
        return FAILED
    return EXCUSED if wording.finding_kind(result) in _FAULTS else result.judgement.verdict


def shared_tone(word: str, results: Sequence[Result]) -> str:
    """The class that colours the count of the results that have this word in common."""
    failed = sum(result.failed for result in results)
    if failed:
        return FAILED if failed == len(results) or word in _FAULTS else MIXED
    return EXCUSED if word in _FAULTS else word
