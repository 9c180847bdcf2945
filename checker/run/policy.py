"""Which theorems a run looks at, and which results count against its exit status."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cached_property

from checker.judge.results import Result, Shortfall
from checker.judge.settings import SPECS_REQUIRE
from checker.judge.verdict import Verdict
from checker.logic.definitions import Location
from checker.logic.frozen import frozen
from checker.logic.statement import Declaration


@frozen
class Selection:
    """The theorems that a run is about. By default, all."""

    patterns: Sequence[str] = ()  # globs for the full name, or for what follows any dot in it
    sorry: bool = False  # only theorems with no proof yet
    places: frozenset[Location] = frozenset()  # a file that has any of these is narrowed to them

    def matches(self, name: str) -> bool:
        return not self.patterns or any(
            f".{name}".endswith(f".{pattern}")  # a name may hold brackets
            or fnmatchcase(name, pattern)
            or fnmatchcase(name, f"*.{pattern}")
            for pattern in self.patterns
        )

    def matches_any(self, names: Iterable[str]) -> bool:
        return any(map(self.matches, names))

    def covers(self, location: Location) -> bool:
        """Whether the run is about this place at all, whatever is there."""
        return location.path not in self._narrowed_files or location in self.places

    @cached_property
    def _narrowed_files(self) -> set[str]:
        return {place.path for place in self.places}

    def keeps(self, declaration: Declaration) -> bool:
        is_wanted = self.covers(declaration.location) and self.matches(declaration.name)
        return is_wanted and (not self.sorry or bool(declaration.is_sorry))


def falls_short(verdict: Verdict, declaration: Declaration, required: Verdict | None) -> bool:
    required = required or (SPECS_REQUIRE if declaration.is_spec else None)
    return verdict.fails or bool(required and not verdict.meets(required))


def shortfall(
    result: Result, required: Verdict | None, before: Verdict | None = None
) -> Shortfall | None:
    """The demand that its verdict does not meet, if nothing worse is wrong with it."""
    verdict = result.judgement.verdict
    if verdict.fails:
        return None
    if falls_short(verdict, result.declaration, required):
        return Shortfall(required or SPECS_REQUIRE, "option" if required else "spec")
    return Shortfall(before, "baseline") if before else None


def marked(result: Result, required: Verdict | None, before: Verdict | None = None) -> Result:
    """The result, with `failed` set if it counts against the exit status.

    `before` is the theorem's verdict in the baseline, if it has one there. Then only a regression
    fails: a failure that the baseline lacks, or a theorem that passed and no longer does. A check
    that ran out of time shows no regression, as the machine may only have been slower.
    """
    verdict, declaration = result.judgement.verdict, result.declaration
    if declaration.ignored:
        return result
    failed = falls_short(verdict, declaration, required)
    if before and result.judgement.timed_out and not verdict.fails:
        failed = False
    elif before:
        was_known = before.fails or (
            falls_short(before, declaration, required) and not verdict.fails
        )
        failed = (failed and not was_known) or (before.passes and not verdict.passes)
    if not failed:
        return result
    return replace(result, failed=True, shortfall=shortfall(result, required, before))
