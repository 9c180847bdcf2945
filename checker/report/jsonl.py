"""JSON Lines: each result of the JSON report on a line of its own, and nothing around them."""

import json
from collections.abc import Iterator

from checker.judge.results import Report, Result
from checker.judge.verdict import unsupported
from checker.logic.definitions import Location
from checker.logic.statement import Declaration
from checker.report import gaps
from checker.report.json_report import result_json
from checker.report.options import Options


def render(report: Report, options: Options) -> str:
    return "".join((*map(result_line, report.results), *gap_lines(report)))


def result_line(result: Result) -> str:
    fields, old = result_json(result), result.comparison and result.comparison.old
    if old and old.missing_imports:  # the JSON report has these in its summary
        fields["old_missing_imports"] = old.missing_imports
    return json.dumps(fields) + "\n"


def gap_lines(report: Report) -> Iterator[str]:
    """Each file that was not seen in full, in the shape of a result so that a reader of lines
    needs no second case. A missing import is in the results that it bears on."""
    for gap in gaps.by_file(report):
        if gap.kind != gaps.MISSING_IMPORT:
            path, line = gap.omission.path, gap.omission.line
            declaration = Declaration(path, Location(path, line or 1), None)
            result = Result(declaration, unsupported(gap.text, gap.kind))
            yield json.dumps({**result_json(result), "omission": gap.kind}) + "\n"
