"""What workers do. A job yields each finding as it has it, so that a kill loses only the rest."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from checker.engines.clock import timeouts
from checker.judge.results import Audit, Change, Comparison, HypothesisFinding, Need, Reading
from checker.judge.settings import Settings
from checker.judge.verdict import Judgement, Verdict
from checker.logic.frozen import frozen
from checker.logic.statement import Declaration
from checker.run.cache.digests import digest
from checker.run.cache.store import Cache
from checker.run.errors import RunError
from checker.run.reading import File, Stamp, outline

if TYPE_CHECKING:
    from checker.judge.compare import Pair

T = TypeVar("T", Judgement, Audit)

_CUT_SHORT = "A time limit cut {} short, so another run or a higher --timeout may settle more."


@frozen
class Plan:
    """What is wanted of each theorem."""

    judge: bool = True
    audit: bool = False
    terms: bool = False  # the statement itself, and not only its text
    fingerprint: bool = False


@frozen
class Findings:
    """What is known of one theorem so far. Without its statement it is plain data."""

    declaration: Declaration
    reading: Reading | None = None  # None until the theorem is read
    judgement: Judgement | None = None
    audit: Audit | None = None
    repeats: bool = True  # no time limit or kill affected it, so it may be cached

    def without_terms(self) -> "Findings":
        return replace(self, declaration=replace(self.declaration, statement=None))


@frozen
class Contents:
    """The theorems of one file."""

    stamp: Stamp
    theorems: tuple[Findings, ...]


@frozen
class Place:
    """Where a worker finds a theorem. It reads the file itself, so that no terms need be sent."""

    file: File
    index: int
    digest: str  # of the file's stamp


def list_theorems(file: File) -> Iterator[Contents | RunError]:
    try:
        found = outline(file)
    except RunError as error:
        yield error
    else:
        yield Contents(found.stamp, tuple(map(Findings, found.headings)))


def examine(
    theorem: Place | Declaration, plan: Plan, settings: Settings, cache: Cache | None
) -> Iterator[dict[str, Any]]:
    """Yields new fields for the theorem's `Findings`: the reading, the verdict, the audit."""
    if isinstance(theorem, Declaration):
        declaration = theorem
        yield {"reading": Reading.of(declaration)}
    else:
        found = outline(theorem.file)
        if found.stamp.digest != theorem.digest:
            yield {"reading": Reading(), "judgement": _CHANGED, "repeats": False}
            return
        declaration = found.readers[theorem.index](plan.fingerprint)
        sent = declaration if plan.terms else replace(declaration, statement=None)
        yield {"declaration": sent, "reading": Reading.of(declaration)}
    if not plan.judge:
        return
    judgement, repeats = _cached(cache, Judgement, declaration, settings, _check)
    yield {"judgement": judgement, "repeats": repeats}
    if plan.audit and is_auditable(judgement):
        audit, audit_repeats = _cached(cache, Audit, declaration, settings, _audit)
        yield {"audit": audit, "repeats": repeats and audit_repeats}


def compare_pair(pair: "Pair", settings: Settings) -> Iterator[tuple[Comparison, bool]]:
    """Yields the comparison, and whether the clock decided it.

    Lack of time can only leave something unproved, which makes a pair `changed`. If there are
    values on which the two forms differ, it has changed however long one looks.
    """
    from checker.judge.compare import compare

    with timeouts() as timeout:
        found = replace(compare(pair, settings), old=None)  # the caller has it
    timed_out = timeout.occurred and found.change is Change.CHANGED and not found.disagreement
    if timed_out:
        found = replace(found, reason=f"{found.reason} {_CUT_SHORT.format('the comparison')}")
    yield found, timed_out


def is_auditable(judgement: Judgement) -> bool:
    return not judgement.verdict.fails and judgement.verdict is not Verdict.UNSUPPORTED


def about_whole_audit(reason: str) -> HypothesisFinding:
    return HypothesisFinding("(all)", Need.UNDECIDED, reason)


def stored(
    cache: Cache | None, kind: type[T], declaration: Declaration, settings: Settings
) -> T | None:
    if cache is None or declaration.statement is None:
        return None
    known = cache.load(_key(kind, declaration, settings), kind)
    return known if serves(known, settings) else None


def serves(known: Judgement | Audit | None, settings: Settings) -> bool:
    """Whether a cached result will do. An earlier run may have left out examples and proofs."""
    if not (isinstance(known, Judgement) and settings.shows_examples):
        return known is not None
    return all(each.is_whole for each in known.evidence)


def _cached(
    cache: Cache | None,
    kind: type[T],
    declaration: Declaration,
    settings: Settings,
    compute: Callable[[Declaration, Settings], tuple[T, bool]],
) -> tuple[T, bool]:
    """The result, from the cache or else computed, and whether another run would repeat it.

    Only a result that repeats is stored.
    """
    if cache is None or declaration.statement is None:
        return compute(declaration, settings)
    key = _key(kind, declaration, settings)
    if (known := cache.load(key, kind)) and serves(known, settings):
        return known, True
    value, repeats = compute(declaration, settings)
    # The reason of an unsupported theorem names its place, which the key leaves out.
    is_placed = isinstance(value, Judgement) and value.verdict is Verdict.UNSUPPORTED
    if repeats and not is_placed:
        cache.store(key, value)
    return value, repeats


def _key(kind: type, declaration: Declaration, settings: Settings) -> str:
    about = (
        declaration.statement,
        declaration.is_spec,
        declaration.missing_imports,
        declaration.is_sorry,
    )
    return digest(kind.__name__, *about, settings)


def _check(declaration: Declaration, settings: Settings) -> tuple[Judgement, bool]:
    from checker.judge.check import check

    with timeouts() as timeout:
        judgement = check(declaration, settings)
    if not timeout.occurred or _is_final(judgement, declaration, settings):
        return judgement, True
    reason = f"{judgement.reason} {_CUT_SHORT.format('the check')}"
    return replace(judgement, reason=reason, timed_out=True), False


def _is_final(judgement: Judgement, declaration: Declaration, settings: Settings) -> bool:
    """Whether more time could not have changed the verdict, so that a timeout does not matter.

    A failure is final. So is `proved`, if an instance meets the hypotheses and the proof is not to
    be challenged. Without an instance, the hypotheses might yet be found to clash. `proved-finite`
    is never final, as it might yet be refuted on an infinite type.
    """
    is_challenged = settings.challenge_proofs or declaration.is_spec
    if judgement.verdict is Verdict.PROVED and declaration.statement and not is_challenged:
        return bool(judgement.example or not declaration.statement.hypotheses)
    return judgement.verdict.fails


def _audit(declaration: Declaration, settings: Settings) -> tuple[Audit, bool]:
    from checker.judge.audit import audit

    with timeouts() as timeout:
        found = audit(declaration.statement, settings) if declaration.statement else Audit()
    is_open = any(finding.status is Need.UNDECIDED for finding in found.hypotheses) or any(
        mutant.verdict is not Verdict.PROVED for mutant in found.survived
    )
    if timeout.occurred and (is_open or found.unsettled):
        note = about_whole_audit(_CUT_SHORT.format("the audit"))
        found = replace(found, hypotheses=(*found.hypotheses, note))
    return found, not timeout.occurred


_CHANGED = Judgement(Verdict.UNKNOWN, "The file, or one that it imports, changed during the run.")
