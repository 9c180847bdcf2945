"""What workers do. A job yields each finding as it has it, so that a kill loses only the rest."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, TypeVar

from checker.engines.evidence import Budget
from checker.judge.results import Audit, Comparison, Reading, Settings
from checker.judge.verdict import Judgement, Verdict
from checker.logic.statement import Declaration
from checker.run.cache import Cache
from checker.run.digests import digest
from checker.run.errors import RunError
from checker.run.reading import File, Stamp, outline

if TYPE_CHECKING:
    from checker.judge.compare import Pair

T = TypeVar("T", Judgement, Audit)


@dataclass(frozen=True)
class Plan:
    """What is wanted of each theorem."""

    judge: bool = True
    audit: bool = False
    terms: bool = False  # the statement itself, and not only its text
    fingerprint: bool = False


@dataclass(frozen=True)
class Findings:
    """What is known of one theorem so far. Without its statement it is plain data."""

    declaration: Declaration
    reading: Reading | None = None  # None until the theorem is read
    judgement: Judgement | None = None
    audit: Audit | None = None
    repeats: bool = True  # neither the clock nor a kill had a say

    def without_terms(self) -> "Findings":
        return replace(self, declaration=replace(self.declaration, statement=None))


@dataclass(frozen=True)
class Listing:
    """The theorems of one file."""

    stamp: Stamp
    theorems: tuple[Findings, ...]


@dataclass(frozen=True)
class Place:
    """A theorem that a worker reads for itself."""

    file: File
    index: int
    digest: str  # of the file's stamp


def list_theorems(file: File) -> Iterator[Listing | RunError]:
    try:
        found = outline(file)
    except RunError as error:
        yield error
    else:
        yield Listing(found.stamp, tuple(map(Findings, found.headings)))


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
    expiries = Budget.expiries
    judgement = _through(cache, Judgement, declaration, settings, _check)
    yield {"judgement": judgement, "repeats": _repeats(judgement, expiries)}
    if plan.audit and is_auditable(judgement):
        audit = _through(cache, Audit, declaration, settings, _audit)
        yield {"audit": audit, "repeats": _repeats(audit, expiries)}


def compare_pair(pair: "Pair", settings: Settings) -> Iterator[Comparison]:
    from checker.judge.compare import compare

    yield replace(compare(pair, settings), old=None)  # the caller has it


def is_auditable(judgement: Judgement) -> bool:
    return not judgement.verdict.fails and judgement.verdict is not Verdict.UNSUPPORTED


def stored(
    cache: Cache | None, kind: type[T], declaration: Declaration, settings: Settings
) -> T | None:
    if cache is None or declaration.statement is None:
        return None
    return cache.load(_key(kind, declaration, settings), kind)


def _through(
    cache: Cache | None,
    kind: type[T],
    declaration: Declaration,
    settings: Settings,
    compute: Callable[[Declaration, Settings], T],
) -> T:
    if cache is None or declaration.statement is None:
        return compute(declaration, settings)
    key = _key(kind, declaration, settings)
    if known := cache.load(key, kind):
        return known
    expiries = Budget.expiries
    value = compute(declaration, settings)
    # The reason of an unsupported theorem names its place, which the key leaves out.
    is_placed = isinstance(value, Judgement) and value.verdict is Verdict.UNSUPPORTED
    if not is_placed and _repeats(value, expiries):
        cache.store(key, value)
    return value


def _repeats(value: Judgement | Audit, expiries: int) -> bool:
    """More time could not have changed a proof or a counterexample."""
    final = (Verdict.PROVED, Verdict.PROVED_FINITE, Verdict.REFUTED, Verdict.VACUOUS)
    return Budget.expiries == expiries or (isinstance(value, Judgement) and value.verdict in final)


def _key(kind: type, declaration: Declaration, settings: Settings) -> str:
    return digest(kind.__name__, declaration.statement, declaration.is_spec, settings)


def _check(declaration: Declaration, settings: Settings) -> Judgement:
    from checker.judge.check import check

    return check(declaration, settings)


def _audit(declaration: Declaration, settings: Settings) -> Audit:
    from checker.judge.audit import audit

    return audit(declaration.statement, settings) if declaration.statement else Audit()


_CHANGED = Judgement(Verdict.UNKNOWN, "The file, or one that it imports, changed during the run.")
