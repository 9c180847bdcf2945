"""The Markdown report: a catalogue or, for `diff`, a comment for a pull request."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from checker.judge.results import Need, Report, Result
from checker.report import wording
from checker.report.document import CodeSpan, Line, Link, Listing, Paragraph, Section, Tag, joined
from checker.report.entries import (
    Entries,
    anchor_url,
    assumed_line,
    change_section,
    clash_sections,
    display_name,
    gap_sections,
    note_paragraphs,
    prose,
)
from checker.report.markdown_blocks import block, escaped, inline, line, section, table
from checker.report.options import Options
from checker.report.paths import shown_location
from checker.report.references import References, TheoremEntry
from checker.report.wording import counted

MAX_COMMENT = 60_000  # characters; GitHub refuses a comment of more than 65,536
MAX_COMMENT_ROWS = 100
MAX_COMMENT_LIST = 4_000  # characters, for each list of what was not seen or has a caveat


def render(report: Report, options: Options) -> str:
    pieces = _comment(report) if report.command == "diff" else _catalogue(report, options)
    return "\n\n".join(filter(None, pieces)) + "\n"


def _slug(name: str) -> str:
    """The anchor that GitHub gives a heading."""
    return re.sub(r"[^\w-]", "", name.lower().replace(" ", "-"))


def _totals(report: Report) -> str:
    rows = [f"{label}: {text}" for label, text in wording.totals(report)]
    if assumed := wording.assumed(report.results):
        rows.append(line(assumed_line(assumed)))
    return "\n".join(f"- {row}" for row in rows)


def _gaps(report: Report) -> Iterator[str]:
    for part in gap_sections(report).values():
        yield from section(part)


def _catalogue(report: Report, options: Options) -> Iterator[str]:
    results = wording.to_list(report, options)
    shown = Report(report.command, results, report.linked)
    references = References(shown, _slug, reserved=("summary", "definitions"))
    entries = Entries(wording.sides(report), options.folder, most_users=2)
    yield f"# {wording.TITLES[report.command]}"
    yield f"Written by `lemmascope {report.command}`: {wording.headline(report)}."
    yield _totals(report)
    yield from _gaps(report)
    if not report.results:
        return
    yield "## Summary"
    if hidden := len(report.results) - len(results):
        yield f"This leaves out {counted(hidden, 'theorem')} with nothing to act on."
    if results:
        yield _summary(references.theorems)
    verdicts = wording.verdicts(report.results)
    yield table(("Verdict", "Means"), (((Tag(v),), (wording.MEANINGS[v],)) for v in verdicts))
    if ranking := wording.blockers(report.results)[: wording.MAX_BLOCKERS]:
        rows = (((name,), (f"{count:,}",)) for name, count in ranking)
        yield table(("What blocked the unsupported", "Theorems"), rows)
    for title, theorems in groupby(references.theorems, lambda t: wording.home(t.result)):
        yield f"## {escaped(title)}"
        for theorem in theorems:
            yield _heading(theorem.name, theorem.anchor)
            yield from (piece for part in entries.theorem(theorem) for piece in section(part))
    if references.concepts:
        yield "## Definitions"
    for concept in references.concepts:
        yield _heading(concept.name, concept.anchor)
        yield from map(block, entries.concept(concept))


def _heading(name: str, anchor: str) -> str:
    return f'<a id="{anchor}"></a>\n\n### {inline(CodeSpan(name))}'


def _summary(theorems: Sequence[TheoremEntry]) -> str:
    results = [theorem.result for theorem in theorems]
    columns: dict[str, list[Line]] = {
        "Theorem": [(Link(CodeSpan(display_name(t)), anchor_url(t)),) for t in theorems],
        "Change": [(r.comparison.change,) if r.comparison else () for r in results],
        "Verdict": [_verdict(result) for result in results],
        "Lean": [joined((mark,) for mark in wording.lean_marks(r.confirmation)) for r in results],
        "Says": [prose(_first_sentence(r.declaration.description)) for r in results],
        "Unneeded": [_unneeded(result) for result in results],
    }
    filled = {title: cells for title, cells in columns.items() if any(cells)}
    return table(list(filled), zip(*filled.values(), strict=True))


def _first_sentence(text: str) -> str:
    return re.split(r"(?<=\.)\s+(?=[A-Z])", text, maxsplit=1)[0]


def _verdict(result: Result) -> Line:
    verdict = result.judgement.verdict
    remarks = [
        *["fails"] * result.failed,
        *wording.notes(result),
        *wording.caveats(result.judgement),
    ]
    word = Tag(verdict) if result.failed else verdict
    return (word, f" ({', '.join(remarks)})") if remarks else (word,)


def _unneeded(result: Result) -> Line:
    findings = result.audit.hypotheses if result.audit else ()
    return joined((CodeSpan(each.name),) for each in findings if each.status is Need.UNNEEDED)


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
    overview = table(("", "Theorem", "Change", "Verdict", "Where"), map(_row, listed))
    yield overview
    room, explained = MAX_COMMENT - len(overview) - sum(map(len, notices)), 0
    for result in listed:
        text = "\n\n".join(_explanation(result, wording.sides(report)))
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


def _row(result: Result) -> tuple[Line, ...]:
    change = [result.comparison.change] if result.comparison else []
    return (
        (Tag("fails"),) if result.failed else (),
        (CodeSpan(result.declaration.name),),
        joined((word,) for word in (*change, *wording.notes(result))),
        (result.judgement.verdict,),
        (CodeSpan(shown_location(result.declaration.location)),),
    )


def _explanation(result: Result, sides: tuple[str, str]) -> Iterator[str]:
    comparison, judgement = result.comparison, result.judgement
    yield f"#### {inline(CodeSpan(result.declaration.name))}"
    if comparison:
        yield from section(change_section(comparison, sides))
    yield from map(block, note_paragraphs(result))
    if not (comparison and comparison.differences) and (text := wording.statement_text(result)):
        yield block(Listing(text))
    if judgement.verdict.fails:
        yield block(Paragraph((Tag(judgement.verdict), " ", *prose(judgement.reason))))
    if judgement.counterexample:
        yield from section(Section("Counterexample", (judgement.counterexample,)))
    for each in clash_sections(judgement):
        yield from section(each)
