"""Puts the page together: summary, graph, search, theorems, definitions."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from checker.judge.results import Need, Report, Result
from checker.logic.names import short_name
from checker.report import wording
from checker.report.document import CodeSpan, Link, Tag
from checker.report.entries import Entries, anchor_url
from checker.report.options import Options
from checker.report.references import Concept, References, TheoremEntry
from checker.report.site import graph
from checker.report.site.blocks import block, gap_cards, line, section
from checker.report.site.markup import asset, deferred, escaped
from checker.report.wording import counted

MAX_OPEN = 60  # theorems; a longer page starts with them folded
MAX_FAILURES = 12

_IDS = ("page-search", "page-graph", "page-theorems", "page-definitions")


def render(report: Report, options: Options) -> str:
    references = References(report, lambda name: re.sub(r"\s", "-", wording.plain(name)), _IDS)
    entries = Entries(wording.sides(report), options.folder)
    is_long = not options.lists_all(len(report.results))
    title = wording.TITLES[report.command]
    page = (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title} · lemmascope</title>",
        f"<style>\n{asset('page.css')}{asset('entry.css')}</style></head>",
        f'<body class="lemmascope{" long" if is_long else ""}">',
        '<a class="skip" href="#page-theorems">Skip to the theorems</a>',
        *_header(report, references),
        "<main>" if report.results else "<main hidden>",
        *_graph(references.theorems),
        '<section id="page-theorems" tabindex="-1" aria-label="Theorems">',
        *_toolbar(report.results),
        *_theorems(references.theorems, entries, is_long),
        '<p class="nothing" hidden>No theorem matches.</p></section>',
        *_definitions(references.concepts, entries, is_long),
        f"</main><script>\n{asset('page.js')}</script></body></html>\n",
    )
    return "\n".join(page).encode("ascii", "xmlcharrefreplace").decode()


def _header(report: Report, references: References) -> Iterator[str]:
    results = report.results
    verdicts = wording.verdicts(results)
    yield f'<header><nav><span class="brand">lemmascope <b>{report.command}</b></span>'
    if results:
        yield '<a href="#page-graph">Graph</a><a href="#page-theorems">Theorems</a>'
    if references.concepts:
        yield '<a href="#page-definitions">Definitions</a>'
    yield '<button type="button" class="theme" aria-label="Light or dark">◐</button>'
    yield f"</nav><h1>{wording.TITLES[report.command]}</h1>"
    others = (
        f"<span>{label}: {text}.</span>"
        for label, text in wording.totals(report)
        if label != "Verdicts"
    )
    yield f'<p class="lede"><b>{wording.headline(report)}.</b> {" ".join(others)}</p>'
    shares = "".join(f'<span class="{v}" style="flex:{n}"></span>' for v, n in verdicts.items())
    yield f'<div class="shares" aria-hidden="true">{shares}</div><ul class="legend">'
    for verdict, count in verdicts.items():
        meaning = wording.MEANINGS[verdict]
        yield f'<li class="{verdict}"><b>{count:,}</b> <strong>{verdict}</strong> {meaning}</li>'
    yield "</ul>"
    if assumed := wording.assumed(results):
        yield f"<p>{wording.ASSUMED}: {escaped(', '.join(assumed))}.</p>"
    yield gap_cards(report)
    yield from _failures([theorem for theorem in references.theorems if theorem.result.failed])
    if ranking := wording.blockers(results)[: wording.MAX_BLOCKERS]:
        rows = "".join(f"<dt>{count:,}</dt><dd>{escaped(name)}</dd>" for name, count in ranking)
        yield '<details class="fold"><summary>What blocked the unsupported theorems</summary>'
        yield f"<dl>{rows}</dl></details>"
    yield "</header>"


def _failures(failed: Sequence[TheoremEntry]) -> Iterator[str]:
    if not failed:
        return
    yield '<div class="failures"><h4>Failed</h4><ul>'
    for theorem in failed[:MAX_FAILURES]:
        link = Link(CodeSpan(theorem.name), anchor_url(theorem))
        yield f"<li>{line((Tag(wording.finding_kind(theorem.result)), ' ', link))}</li>"
    if len(failed) > MAX_FAILURES:
        yield f"<li>and {len(failed) - MAX_FAILURES:,} more</li>"
    yield "</ul></div>"


def _graph(theorems: Sequence[TheoremEntry]) -> Iterator[str]:
    parts = list(graph.parts(theorems))
    yield '<section id="page-graph"><h2>Graph</h2><p class="hint">Solid lines lead to the '
    yield "definitions that a statement uses, dashed ones to the theorems that a proof cites.</p>"
    if parts[1:]:
        options = "".join(f"<option>{escaped(title)}</option>" for title, _ in parts)
        yield f'<select aria-label="Part of the graph">{options}</select>'
    for index, (_, part) in enumerate(parts):
        svg = graph.drawing(part)
        yield f'<div class="graph" hidden>{deferred(svg)}' if index else f'<div class="graph">{svg}'
        yield "</div>"
    yield "</section>"


def _toolbar(results: Sequence[Result]) -> Iterator[str]:
    yield '<div class="toolbar" role="search"><input id="page-search" type="search" '
    yield 'placeholder="Search names and statements ( / )" aria-label="Search">'
    yield f'<output aria-live="polite">{counted(len(results), "theorem")}</output>'
    yield _filters("verdict", wording.verdicts(results))
    yield _filters("change", wording.changes(results))
    yield _filters("finding", Counter(word for result in results for word in _findings(result)))
    yield "</div>"


def _filters(key: str, counts: Mapping[Any, int]) -> str:
    buttons = "".join(
        f'<button type="button" class="tag {word}" value="{word}" aria-pressed="false">'
        f"{word} <b>{count:,}</b></button>"
        for word, count in counts.items()
    )
    group = f'class="filters" role="group" aria-label="Filter by {key}" data-key="{key}"'
    return f"<div {group}>{buttons}</div>" if counts else ""


def _findings(result: Result) -> list[str]:
    audit = result.audit
    found = {
        "failed": result.failed,
        **dict.fromkeys((*wording.notes(result), *wording.caveats(result.judgement)), True),
        "sorry": result.declaration.is_sorry,
        "unneeded": audit and any(each.status is Need.UNNEEDED for each in audit.hypotheses),
        "survivors": audit and audit.survived,
    }
    return [word for word, holds in found.items() if holds]


def _theorems(theorems: Sequence[TheoremEntry], entries: Entries, is_long: bool) -> Iterator[str]:
    for home, group in groupby(theorems, lambda theorem: wording.home(theorem.result)):
        yield f'<section class="group"><h2>{escaped(home)}</h2>'
        for theorem in group:
            result = theorem.result
            is_open = len(theorems) <= MAX_OPEN and not wording.is_unchanged(result)
            body = "".join(map(section, entries.theorem(theorem)))
            yield _theorem(theorem, deferred(body) if is_long else body, is_open)
        yield "</section>"


def _theorem(theorem: TheoremEntry, body: str, is_open: bool) -> str:
    result = theorem.result
    verdict, findings = result.judgement.verdict, _findings(result)
    change = result.comparison.change if result.comparison else ""
    words = (theorem.name, result.declaration.description, wording.statement_text(result))
    searched = " ".join((*words, wording.old_name(result), result.judgement.blocker))
    attributes = (
        f'class="card theorem {verdict}" data-verdict="{verdict}" data-change="{change}" '
        f'data-finding="{" ".join(findings)}" data-search="{escaped(searched)}"'
    )
    tags = line(tuple(Tag(word) for word in (*findings, change, verdict) if word))
    return _card(theorem, attributes + (" open" if is_open else ""), tags, body)


def _definitions(concepts: Sequence[Concept], entries: Entries, is_long: bool) -> Iterator[str]:
    if concepts:
        yield '<section id="page-definitions"><h2>Definitions</h2>'
        for concept in concepts:
            body = "".join(map(block, entries.concept(concept)))
            is_open = len(concepts) <= MAX_OPEN and not is_long
            attributes = 'class="card definition"' + (" open" if is_open else "")
            yield _card(concept, attributes, "", deferred(body) if is_long else body)
        yield "</section>"


def _card(target: TheoremEntry | Concept, attributes: str, tags: str, body: str) -> str:
    name = short_name(target.name)
    namespace = escaped(target.name.removesuffix(name))
    return (
        f'<details id="{escaped(target.anchor)}" {attributes}><summary>'
        f"<h3><span>{namespace}</span><wbr>{escaped(name)}</h3>"
        f'<span class="tags">{tags}</span></summary>'
        f'<div class="entry"><a class="permalink" href="{anchor_url(target)}" '
        f'aria-label="Link to this entry">#</a>{body}</div></details>'
    )
