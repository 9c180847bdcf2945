"""One Lean file, with a certificate for each finding.

Users' text occurs only in line comments, apart from the sources that must be copied.
"""

from collections.abc import Iterator, Sequence

from checker.judge.results import LeanFile, LeanReading, Report, Result
from checker.judge.verdict import Verdict
from checker.report import gaps
from checker.report.options import Options
from checker.report.paths import shown_path
from checker.report.wording import assumed, headline, lean_says, notes, plain, totals

TITLE = "-- Certificates from lemmascope"

_ALONE = "ask for the certificates of its file alone"


def render(report: Report, options: Options) -> str:
    proved = [result for result in report.results if not _obstacle(result)]
    paths = {result.declaration.location.path for result in proved}
    files = [file for file in report.lean_files if file.path in paths]
    imported, copied = _placed(files, proved)
    obstacles = {
        id(result): _obstacle(result) or _out_of_reach(result, imported, copied)
        for result in report.results
    }
    certificates = (result.certificate for result in proved if not obstacles[id(result)])
    lemmas = dict.fromkeys(text for each in certificates if each for text in each.lemmas)
    modules = [*(name for file in copied for name in file.imports), *(f.module for f in imported)]
    unproved = dict.fromkeys(
        (attribute, name)
        for file in (*imported, *copied)
        for attribute, name in file.unproved
        if file in copied or name not in file.hidden
    )
    blocks = [
        "\n".join((TITLE, *map(_comment, _summary(report)))),
        "\n".join(f"import {name}" for name in dict.fromkeys(modules)),
        *lemmas,
        *map(_copy, copied),
        "\n".join(f"attribute [-{attribute}] {name}" for attribute, name in unproved),
        "open Lemmascope" if lemmas else "",
        *(_entry(result, obstacles[id(result)]) for result in report.results if _is_shown(result)),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _comment(text: str) -> str:
    return f"-- {plain(text)}".rstrip()


def _summary(report: Report) -> Iterator[str]:
    yield headline(report)
    yield from (f"{label}: {counts}" for label, counts in totals(report))
    if names := assumed(report.results):
        yield f"Assumed definitions: {', '.join(names)}"
    for kind, rows in gaps.by_kind(report).items():
        yield from (f"{kind}: {place}: {reason}" for place, reason in rows)


def _placed(
    files: Sequence[LeanFile], results: Sequence[Result]
) -> tuple[list[LeanFile], list[LeanFile]]:
    """The files to import, and those to copy. A copy shows private theorems and examples too, but
    cannot stand beside an import of itself. A file is left out if it would declare a name again, or
    put a copy under a Mathlib that it was not written for."""
    names = {(each.declaration.location.path, each.declaration.name) for each in results}
    needed = {module for file in files for module in file.reached}
    imported: list[LeanFile] = []
    copied: list[LeanFile] = []
    declared: set[str] = set()
    for file in files:
        hides = any((file.path, name) in names for name in file.hidden)
        is_imported = file.module in needed or (file.is_importable and not hides)
        visible = set(file.declared).difference(file.hidden if is_imported else ())
        has_mathlib = any(each.has_mathlib for each in (*imported, *copied, file))
        copies = copied if is_imported else (*copied, file)
        if declared.isdisjoint(visible) and all(each.has_mathlib == has_mathlib for each in copies):
            declared |= visible
            (imported if is_imported else copied).append(file)
    return imported, copied


def _copy(file: LeanFile) -> str:
    title = _comment(f"A copy of {shown_path(file.path)}.")
    return f"{title}\nsection\n{file.body}\nend"


def _obstacle(result: Result) -> str:
    """Why the result has no certificate to write. One that Lean accepted is always written."""
    certificate, confirmation = result.certificate, result.confirmation
    if confirmation and confirmation.failure:
        return confirmation.failure
    if not certificate:
        return "only `check` and `audit` write one, with `--format lean`"
    return "" if confirmation and confirmation.certified else certificate.missing


def _out_of_reach(result: Result, imported: Sequence[LeanFile], copied: Sequence[LeanFile]) -> str:
    name, path = result.declaration.name, result.declaration.location.path
    if any(file.path == path for file in copied):
        return ""
    for file in imported:
        if file.path == path:
            return f"it cannot be named from another file; {_ALONE}" if name in file.hidden else ""
    return f"its names or imports may clash with those of an earlier file; {_ALONE}"


def _is_shown(result: Result) -> bool:
    differs = result.confirmation and result.confirmation.reading is LeanReading.DIFFERS
    return bool(differs) or result.judgement.verdict in (Verdict.REFUTED, Verdict.VACUOUS)


def _entry(result: Result, obstacle: str) -> str:
    declaration, confirmation = result.declaration, result.confirmation
    place = f"{shown_path(declaration.location.path)}:{declaration.location.line}"
    finding = f"{place}: {declaration.name} is {result.judgement.verdict}."
    lines = [" ".join((finding, *notes(result).values()))]
    if confirmation and (difference := confirmation.difference):
        lines += [lean_says(confirmation), f"We read: {difference.old}", f"Lean: {difference.new}"]
        return "\n".join(map(_comment, lines))
    text = result.certificate.text if result.certificate else ""
    if not obstacle:
        return f"{_comment(lines[0])}\n{text}"
    lines.append(f"No certificate: {obstacle.rstrip('.')}.{' An attempt:' if text else ''}")
    return "\n".join(map(_comment, (*lines, *text.splitlines())))
