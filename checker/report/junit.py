"""JUnit XML: a suite for each file and a case for each theorem."""

from collections import Counter
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from checker.judge.results import Change, Report, Result
from checker.judge.verdict import Verdict
from checker.report import wording
from checker.report.details import describe, failure_message
from checker.report.options import Options
from checker.report.paths import shown_path
from checker.report.wording import plain


def render(report: Report, options: Options) -> str:
    files: dict[str, list[Result]] = {}
    for result in report.results:
        files.setdefault(plain(shown_path(result.declaration.location.path)), []).append(result)
    root = Element("testsuites", _counts(report.results), name=f"lemmascope {report.command}")
    for path, results in files.items():
        suite = SubElement(root, "testsuite", _counts(results), name=path)
        suite.extend(_case(result, path, wording.sides(report)) for result in results)
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root).decode("ascii")}\n'


def _outcome(result: Result) -> str | None:
    """A theorem that neither passes nor fails the run is skipped."""
    verdict = result.judgement.verdict
    if result.failed:
        return "error" if verdict is Verdict.ERROR else "failure"
    if result.comparison:
        return "skipped" if result.comparison.change is Change.UNSUPPORTED else None
    return None if verdict.passes else "skipped"


def _counts(results: Sequence[Result]) -> dict[str, str]:
    found = Counter(map(_outcome, results))
    return {
        "tests": str(len(results)),
        "failures": str(found["failure"]),
        "errors": str(found["error"]),
        "skipped": str(found["skipped"]),
    }


def _case(result: Result, path: str, sides: tuple[str, str]) -> Element:
    declaration = result.declaration
    case = Element(
        "testcase",
        name=plain(declaration.name),
        classname=plain(declaration.module) or path,
        file=path,
        line=str(declaration.location.line),
    )
    text = describe(result, sides)
    if outcome := _outcome(result):
        kind = wording.finding_kind(result)
        element = SubElement(case, outcome, message=failure_message(result), type=kind)
        if result.failed:
            element.text = text
            return case
    SubElement(case, "system-out").text = text
    return case
