"""Where to point for a removed theorem, in the formats that an editor or GitHub follows."""

from collections.abc import Iterator
from dataclasses import replace

from checker.judge.results import Report, Result
from checker.report import wording


def placed_results(report: Report) -> Iterator[Result]:
    """One that is only in an old commit is put at the top of its file, as another may have its
    line by now. Its reason says where it was."""
    revision = wording.revision(report.sides[0]) if report.sides else ""
    for result in report.results:
        old, comparison = result.declaration, result.comparison
        if revision and comparison and wording.is_removed(result):
            where = f"It was at line {old.location.line} in {revision}."
            reason = f"{wording.change_reason(comparison)} {where}"
            top = replace(old, location=replace(old.location, line=1), extent=None)
            yield replace(result, declaration=top, comparison=replace(comparison, reason=reason))
        else:
            yield result
