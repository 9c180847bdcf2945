"""`--baseline`: loading it, and keeping a run from overwriting what it did not check."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

from checker.judge.results import Report
from checker.report.paths import shown_path
from checker.report.wording import counted
from checker.run.errors import RunError
from checker.run.policy import Selection
from checker.run.rechecking import VerdictsBefore
from checker.run.sources import Source, Specs


def load_baseline(path: str | None) -> VerdictsBefore:
    """Read it before the run, so that a damaged one is reported at once."""
    if path is None:
        return lambda results: [None] * len(results)
    from checker.report import baseline

    try:
        return baseline.load_baseline(path).verdicts
    except baseline.BaselineError as error:
        raise RunError(str(error)) from error


def require_complete(
    baseline: str, sources: Sequence[Source], selection: Selection, report: Report
) -> None:
    """Refuse a report as the new baseline if that would lose entries that the run never looked at.

    An entry may go when its theorem has gone: its file no longer exists, or the run read the whole
    file and would have selected the theorem.
    """
    paths = [each.path for each in sources if not isinstance(each, Specs)]
    paths += (result.declaration.location.path for result in report.results)
    partly_read = [each.path for each in selection.places]
    partly_read += (each.path for each in report.unreadable)
    read = set(map(shown_path, paths)) - set(map(shown_path, partly_read))
    declarations = (result.declaration for result in report.results)
    checked = {(shown_path(each.location.path), each.name) for each in declarations}
    lost = []
    for entry in json.loads(Path(baseline).read_bytes())["results"]:
        match entry:
            case {"name": name, "location": {"path": str(path)}} if os.path.exists(path):
                path, is_unproved = shown_path(path), entry.get("sorry")
                is_selected = selection.matches(name) and (is_unproved or not selection.sorry)
                if not ((path, name) in checked or (path in read and is_selected)):
                    lost.append(f"{name} in {path}")
    if lost:
        raise RunError(
            f"will not write over the baseline {baseline}, which would lose "
            f"{counted(len(lost), 'theorem')} that this run did not check, such as {lost[0]}; "
            "check all that it covers, or write to another file"
        )
