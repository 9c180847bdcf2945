"""JUnit XML: a suite for each file and a case for each theorem."""

from collections import Counter
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from checker.judge.results import Change, Report, Result
from checker.judge.verdict import Verdict
from checker.report import gaps, wording
from checker.report.details import describe, failure_message
from checker.report.options import Options
from checker.report.paths import shown_path
from checker.report.removals import placed_results
from checker.report.wording import plain


def render(report: Report, options: Options) -> str:
    files: dict[str, list[Element]] = {}
    for result in placed_results(report):
        path = plain(shown_path(result.declaration.location.path))
        files.setdefault(path, []).append(_case(result, path, wording.sides(report)))
    for gap in gaps.by_file(report):
        path = plain(shown_path(gap.omission.path))
        files.setdefault(path, []).append(_gap(gap, path))
    everything = [element for elements in files.values() for element in elements]
    root = Element("testsuites", _counts(everything), name=f"lemmascope {report.command}")
    for path, elements in files.items():
        SubElement(root, "testsuite", _counts(elements), name=path).extend(elements)
    for label, text in wording.left_out(report):
        suite = SubElement(root, "testsuite", _counts([]), name=label)
        SubElement(suite, "system-out").text = text
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root).decode("ascii")}\n'


def _gap(gap: gaps.Gap, path: str) -> Element:
    """A case stands in for the theorems that were not seen. The rest remark on the suite."""
    if gap.kind in (gaps.MISSING_IMPORT, gaps.UNCONFIRMED):
        remark = Element("system-err")
        remark.text = plain(gap.text)
        return remark
    case = Element("testcase", name=path, classname=path, file=path)
    if gap.omission.line:
        case.set("line", str(gap.omission.line))
    outcome = "error" if gap.kind == gaps.UNREADABLE else "skipped"
    SubElement(case, outcome, message=plain(gap.text), type=gap.kind)
    return case


def _outcome(result: Result) -> str | None:
    """A theorem that neither passes nor fails the run is skipped."""
    verdict = result.judgement.verdict
    if result.failed:
        return "error" if verdict is Verdict.ERROR else "failure"
    if wording.notes(result) and (verdict.fails or result.comparison):
        return "skipped"
    if result.comparison:
        return "skipped" if result.comparison.change is Change.UNSUPPORTED else None
    return None if verdict.passes else "skipped"


def _counts(elements: Sequence[Element]) -> dict[str, str]:
    found = Counter(part.tag for element in elements for part in element.iter())
    return {
        "tests": str(found["testcase"]),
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
