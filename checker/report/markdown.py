"""The Markdown report: a catalogue or, for `diff`, a comment for a pull request."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from checker.judge.results import Report, Result
from checker.report import glossary, wording
from checker.report.docstrings import first_sentence
from checker.report.document import CodeSpan, Line, Link, Section, Tag, joined
from checker.report.entries import (
    HYPOTHESES,
    Entries,
    assumed_line,
    clash_sections,
    gap_sections,
    note_paragraphs,
    verdict_paragraphs,
)
from checker.report.markdown_blocks import block, escaped, inline, line, section, table
from checker.report.options import Options
from checker.report.paths import page_path
from checker.report.phrases import anchor_url, display_name
from checker.report.references import Concept, References, TheoremEntry
from checker.report.wording import counted

MAX_COMMENT = 60_000  # characters; GitHub refuses a comment of more than 65,536
MAX_LEADING_DEFINITIONS = 30  # more would bury the theorems, and so come after them
MAX_COMMENT_ROWS = 100
MAX_COMMENT_LIST = 4_000  # characters, for each list of what was not seen or has a caveat

_SPECS = (
    "Each theorem is a spec: a statement written in Python, which `lemmascope link` compares with "
    "the Lean theorem of the same name. The proofs below are lemmascope's own. An entry's cross "
    "references lead to the Lean theorem, and so to its proof in Lean."
)
_RESERVED = ("summary", "words", "notation", "definitions", "other-names-from-mathlib")


def render(report: Report, options: Options) -> str:
    pieces = _comment(report) if report.command == "diff" else _catalogue(report, options)
    return "\n\n".join(filter(None, pieces)) + "\n"


def _slug(name: str) -> str:
    """The anchor that GitHub gives a heading."""
    return re.sub(r"[^\w-]", "", name.lower().replace(" ", "-"))


def _totals(report: Report) -> str:
    rows = [f"{label}: {escaped(text)}" for label, text in wording.totals(report)]
    if assumed := wording.assumed(report.results):
        rows.append(line(assumed_line(assumed)))
    return "\n".join(f"- {row}" for row in rows)


def _gaps(report: Report) -> Iterator[str]:
    for part in gap_sections(report).values():
        yield from section(part)


def _catalogue(report: Report, options: Options) -> Iterator[str]:
    results = wording.to_list(report, options)
    references = References(replace(report, results=results), _slug, _RESERVED)
    yield f"# {wording.TITLES[report.command]}"
    yield f"Written by `lemmascope {report.command}`: {wording.headline(report)}."
    yield _totals(report)
    yield from _gaps(report)
    if not report.results:
        return
    body = list(_body(report, references, Entries.of(report, options.folder)))
    titles = (title for title, _ in body if _slug(title) in _RESERVED)
    if all(result.declaration.is_spec and not result.comparison for result in report.results):
        yield _SPECS
    yield f"To read the entries: {', '.join(f'[{title}](#{_slug(title)})' for title in titles)}."
    yield from _overview(report, references.theorems)
    for title, pieces in body:
        if _slug(title) in _RESERVED:
            yield _anchor(_slug(title))
        yield f"## {escaped(title)}"
        yield from pieces


def _overview(report: Report, theorems: Sequence[TheoremEntry]) -> Iterator[str]:
    yield "## Summary"
    if hidden := len(report.results) - len(theorems):
        yield f"This leaves out {counted(hidden, 'theorem')} with nothing to act on."
    if theorems:
        yield _summary(theorems)
    if ranking := wording.blockers(report.results)[: wording.MAX_BLOCKERS]:
        rows = (((name,), (f"{count:,}",)) for name, count in ranking)
        yield table(("What blocked the unsupported", "Theorems"), rows)


def _body(
    report: Report, references: References, entries: Entries
) -> Iterator[tuple[str, Iterable[str]]]:
    """Titles, each with its pieces. What is needed to read the theorems comes before them."""
    for part in (*glossary.words(report.results), *glossary.notation(references)):
        yield part.title, map(block, part.blocks)
    definitions = "Definitions", _definitions(references.concepts, entries)
    if 0 < len(references.concepts) <= MAX_LEADING_DEFINITIONS:
        yield definitions
    for title, group in groupby(references.theorems, lambda t: wording.home(t.result)):
        yield title, [piece for theorem in group for piece in _theorem(theorem, entries)]
    if len(references.concepts) > MAX_LEADING_DEFINITIONS:
        yield definitions
    for part in glossary.constants(references):
        yield part.title, map(block, part.blocks)


def _definitions(concepts: Sequence[Concept], entries: Entries) -> Iterator[str]:
    for concept in concepts:
        yield from (_anchor(concept.anchor), f"#### {inline(CodeSpan(concept.name))}")
        yield from map(block, entries.concept(concept))


def _theorem(theorem: TheoremEntry, entries: Entries) -> Iterator[str]:
    yield from (_anchor(theorem.anchor), f"### {inline(CodeSpan(theorem.name))}")
    for part in entries.theorem(theorem):
        if part.title == HYPOTHESES:  # the statement already marks those that are unneeded
            counts = wording.listed(wording.needs([theorem.result]))
            part = Section(f"{HYPOTHESES}: {counts}", part.blocks, is_folded=True)
        yield from section(part)


def _anchor(name: str) -> str:
    return f'<a id="{name}"></a>'


def _summary(theorems: Sequence[TheoremEntry]) -> str:
    results = [theorem.result for theorem in theorems]
    columns: dict[str, list[Line]] = {
        "Theorem": [(Link(CodeSpan(display_name(t)), anchor_url(t)),) for t in theorems],
        "Change": [_change(result) for result in results],
        "Verdict": [_verdict(result) for result in results],
        "Lean": [joined((mark,) for mark in wording.lean_marks(r.confirmation)) for r in results],
        "Says": [first_sentence(r.declaration.description) for r in results],
        "Unneeded": [joined((CodeSpan(name),) for name in wording.unneeded(r)) for r in results],
    }
    filled = {title: cells for title, cells in columns.items() if any(cells)}
    return table(list(filled), zip(*filled.values(), strict=True))


def _change(result: Result) -> Line:
    if result.comparison is None:
        return ()
    change = result.comparison.change
    return (Tag(change), " (fails)") if wording.fails_by_change(result) else (change,)


def _verdict(result: Result) -> Line:
    verdict, fails = result.judgement.verdict, result.failed and not wording.fails_by_change(result)
    remarks = [*["fails"] * fails, *wording.notes(result), *wording.caveats(result.judgement)]
    if result.shortfall:
        remarks.append(f"{result.shortfall.required} is required")
    word = Tag(verdict) if fails else verdict
    return (word, f" ({', '.join(remarks)})") if remarks else (word,)


def _comment(report: Report) -> Iterator[str]:
    """Only what changed, failures first. It has no links, as a comment is in no folder."""
    changed = sorted(filter(wording.is_notable, report.results), key=lambda r: not r.failed)
    yield f"### lemmascope diff: {wording.headline(report)}"
    yield _totals(report)
    notices = [_shortened(piece) for piece in (*_caveats(report), *_gaps(report))]
    yield from notices
    if not changed:
        is_stopped = report.unreadable and not report.results
        yield "Nothing was compared." if is_stopped else "No statement was found to have changed."
        return
    listed = changed[:MAX_COMMENT_ROWS]
    overview = table(
        ("", "Theorem", "Change", "Verdict", "Where"), (_row(r, report) for r in listed)
    )
    yield overview
    room, explained = MAX_COMMENT - len(overview) - sum(map(len, notices)), 0
    for result in listed:
        text = "\n\n".join(_explanation(result, Entries.of(report)))
        if len(text) <= room:
            room, explained = room - len(text) - 2, explained + 1
            yield text
    if rest := len(changed) - explained:
        yield f"Details of {rest:,} more do not fit in a comment: `--format html` has them all."


def _caveats(report: Report) -> Iterator[str]:
    """By name, as a comment has no row for an unchanged theorem."""
    for caveat in wording.caveat_counts(report.results):
        yield f"**{caveat}**: {wording.CAVEATS[caveat]}"
        found = (r for r in report.results if caveat in wording.caveats(r.judgement))
        yield "\n".join(f"- {inline(CodeSpan(result.declaration.name))}" for result in found)


def _shortened(items: str) -> str:
    if len(items) <= MAX_COMMENT_LIST:
        return items
    *kept, _ = items[:MAX_COMMENT_LIST].split("\n")
    rest = items.count("\n") + 1 - len(kept)
    return "\n".join((*kept, f"- and {rest:,} more: `--format html` has them all"))


def _row(result: Result, report: Report) -> tuple[Line, ...]:
    change = [result.comparison.change] if result.comparison else []
    words = (*change, *wording.notes(result))
    location, is_gone = result.declaration.location, wording.is_removed(result)
    revision = wording.revision(report.sides[0]) if report.sides and is_gone else ""
    return (
        (Tag("fails"),) if result.failed else (),
        (CodeSpan(result.declaration.name),),
        joined((Tag(word) if wording.fails_by_change(result) else word,) for word in words),
        () if is_gone else (result.judgement.verdict,),
        (
            CodeSpan(f"{page_path(location.path)}:{location.line}"),
            f" in {revision}" if revision else "",
        ),
    )


def _explanation(result: Result, entries: Entries) -> Iterator[str]:
    comparison, judgement = result.comparison, result.judgement
    yield f"#### {inline(CodeSpan(result.declaration.name))}"
    if comparison:
        yield from section(entries.change(result, comparison))
    yield from map(block, note_paragraphs(result))
    if judgement.verdict.fails or result.shortfall:
        yield from map(block, verdict_paragraphs(result))
    if judgement.counterexample:
        yield from section(Section("Counterexample", (judgement.counterexample,)))
    for each in clash_sections(judgement):
        yield from section(each)
