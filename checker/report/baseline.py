"""A saved JSON report, read back to tell old findings from new ones."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, cached_property
from pathlib import Path

from checker.judge.results import Result, lasting_name
from checker.judge.verdict import Verdict
from checker.logic.frozen import frozen
from checker.report.json_report import FORMAT
from checker.report.paths import shown_path
from checker.report.wording import plain

_STRING = re.compile(r'"((?:\\.|[^"\\])*)"')
# Names that were once printed for an operation, and that Lean does not have.
_RETIRED = re.compile(
    r"\b(?:PNat\.(?:ofNat|one|mk)|Equiv\.one|ExistsUnique\.witness)\b|"
    r"\.(?:l[et]|max|min|top|bot|neg|inv|add|sub|mul|smul|compl|coe|Mem)(?:Op)?\b"
)


class BaselineError(Exception):
    """Its message is one line, for the user."""


@frozen
class Saved:
    """A result as a report gives it."""

    name: str
    verdict: Verdict
    path: str
    statement: str  # as printed or, if it was not read, as written; empty if it is not known


class Baseline:
    def __init__(self, saved: Iterable[Saved], *, has_old_printing: bool = False) -> None:
        self._saved = list(saved)
        self._has_old_printing = has_old_printing

    @cached_property
    def _positions(self) -> dict[Hashable, list[int]]:
        """Saved results by file and by last name, so that matching a few results is cheap."""
        found = defaultdict(list)
        for position, saved in enumerate(self._saved):
            for place in _PLACES[2:]:
                found[place(saved)].append(position)
        return found

    def verdicts(self, results: Sequence[Result]) -> list[Verdict | None]:
        """The verdict that each result had, or None for a theorem that counts as new.

        A saved verdict is about a statement, and goes to one result with that statement. So it
        follows a theorem that is moved, renumbered or renamed, and excuses no other.

        Version 0.1.0 printed data in another way: `if c = C.a then P.mk 1 else …` for
        `match c with | .a => { x := 1 } | …`. The two texts cannot be compared, so such a statement
        is found in a report of that version as that version found it, by name.
        """
        keys = {place(new) for new in map(_as_saved, results) for place in _PLACES[2:]}
        near = {position for key in keys for position in self._positions.get(key, ())}
        matching = _Matching([self._saved[position] for position in sorted(near)], results)
        forms = str, cache(_nameless)
        for place in _PLACES:
            for form in forms:
                matching.by_statement(place, form)
        for place in _PLACES[:2]:
            if self._has_old_printing:
                matching.by_name(place, _was_reprinted)
            matching.by_name(place, _has_retired_name)
            matching.by_name(place, _continues)
        return matching.verdicts


Locator = Callable[[Saved], Hashable]

# Where a statement is looked for, nearest first. Under another name in another file, the same
# text may well be about other definitions.
_PLACES: tuple[Locator, ...] = (
    lambda each: (lasting_name(each.name), each.path),
    lambda each: lasting_name(each.name),
    lambda each: each.path,
    lambda each: lasting_name(each.name).rpartition(".")[2],
)


class _Matching:
    def __init__(self, saved: Sequence[Saved], results: Sequence[Result]) -> None:
        self.verdicts: list[Verdict | None] = [None] * len(results)
        self._results = results
        self._old = dict(enumerate(saved))  # this and the next hold those not yet matched
        self._new = dict(enumerate(map(_as_saved, results)))

    def by_statement(self, place: Locator, form: Callable[[str], Hashable]) -> None:
        places = set(map(place, self._old.values())) & set(map(place, self._new.values()))
        waiting = defaultdict(list)
        for position, old in reversed(self._old.items()):
            if old.statement and place(old) in places:
                waiting[place(old), form(old.statement)].append(position)
        for index, new in list(self._new.items()):
            for text in _spellings(self._results[index]) if place(new) in places else ():
                if candidates := waiting[place(new), form(text)]:
                    self._pair(index, candidates.pop())
                    break

    def by_name(self, place: Locator, fits: Callable[[Saved, Result], bool]) -> None:
        waiting = defaultdict(list)
        for position, old in self._old.items():
            waiting[place(old)].append(position)
        for index, new in list(self._new.items()):
            for position in waiting[place(new)]:
                if position in self._old and fits(self._old[position], self._results[index]):
                    self._pair(index, position)
                    break

    def _pair(self, index: int, position: int) -> None:
        self.verdicts[index] = self._old.pop(position).verdict
        del self._new[index]


def _was_reprinted(old: Saved, result: Result) -> bool:
    """An `example` has no name to go by, so it must also have the verdict that it had."""
    is_named = lasting_name(old.name) == old.name
    return result.reading.shows_data and (is_named or old.verdict == result.judgement.verdict)


def _has_retired_name(old: Saved, result: Result) -> bool:
    """Whether the saved text has a name that is no longer printed, and so cannot be compared."""
    retired = (found[0] for found in _RETIRED.finditer(old.statement))
    is_named = lasting_name(old.name) == old.name
    now = result.reading.statement
    is_gone = any(name not in now and name not in result.declaration.text for name in retired)
    return bool(now) and is_gone and (is_named or old.verdict == result.judgement.verdict)


def _continues(old: Saved, result: Result) -> bool:
    """Whether a theorem takes the verdict of its namesake, though no statement matched.

    An edited theorem takes only a passing verdict, so that it must go on passing. It takes no known
    failure, and no verdict if it timed out, as either would excuse it. An `example` has no
    namesake, as its number may have shifted.
    """
    new, timed_out = _as_saved(result), result.judgement.timed_out
    if timed_out and not new.statement:  # it was stopped before it was read
        return True
    if lasting_name(new.name) != new.name:
        return not (old.statement or new.statement)
    if not (old.statement and new.statement):
        return True
    return old.verdict.passes and not timed_out


def _as_saved(result: Result) -> Saved:
    declaration = result.declaration
    statement = result.reading.statement or declaration.text
    path = shown_path(declaration.location.path)
    return Saved(declaration.name, result.judgement.verdict, path, statement)


def _spellings(result: Result) -> tuple[str, ...]:
    """What a report may hold for this statement, from a run that could read it or could not.

    Reports of version 0.1.0 give the string literals of an unread statement in hexadecimal,
    and a proof as `⋯`.
    """
    written = result.declaration.text
    in_hex = _STRING.sub(lambda match: f'"{match[1].encode().hex()}"', written)
    printed = result.reading.statement
    return printed, re.sub(r"\bsorry\b", "⋯", printed), written, in_hex


def _nameless(statement: str) -> Hashable:
    from checker.report.bound_names import nameless  # it loads the reader, which few runs need

    return nameless(statement)


def load_baseline(path: str | Path) -> Baseline:
    def refusal(problem: str) -> BaselineError:
        return BaselineError(plain(f"cannot use the baseline {path}: {problem}"))

    try:
        document = json.loads(Path(path).read_bytes())
    except OSError as error:
        raise refusal(error.strerror or "it cannot be read") from None
    except (ValueError, RecursionError) as error:
        raise refusal(f"it is not JSON ({error})") from None
    match document:
        case {"format": int(version), "results": list(results)} if version == FORMAT:
            saved = [_saved(result) for result in results]
        case {"format": version} if version != FORMAT:
            raise refusal(f"it has format {version!r:.20}, and this version reads format {FORMAT}")
        case _:
            raise refusal("it is not a report made by `lemmascope check --format json`")
    if None in saved:
        raise refusal(f"result {saved.index(None) + 1} lacks a name or a known verdict")
    return Baseline(filter(None, saved), has_old_printing="statement_format" not in document)


def _saved(result: object) -> Saved | None:
    match result:
        case {"name": str(name), "verdict": str(verdict), **rest} if verdict in list(Verdict):
            location = rest.get("location")
            path = str(location.get("path", "")) if isinstance(location, dict) else ""
            return Saved(name, Verdict(verdict), shown_path(path), str(rest.get("statement", "")))
    return None
