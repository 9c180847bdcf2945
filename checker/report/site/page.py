"""Puts the page together: summary, graph, search, theorems, definitions."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from markupsafe import Markup

from checker.judge.results import Need, Report, Result
from checker.logic.names import short_name
from checker.report import wording
from checker.report.document import CodeSpan, Link, Tag
from checker.report.entries import Entries, anchor_url
from checker.report.options import Options
from checker.report.references import Concept, References, TheoremEntry
from checker.report.site import graph
from checker.report.site.blocks import block, gap_cards, line, section
from checker.report.site.markup import Content, asset, deferred, element, fragment
from checker.report.wording import counted

MAX_OPEN = 60  # theorems; a longer page starts with them folded
MAX_FAILURES = 12

_IDS = ("page-search", "page-graph", "page-theorems", "page-definitions")


def render(report: Report, options: Options) -> str:
    references = References(report, lambda name: re.sub(r"\s", "-", wording.plain(name)), _IDS)
    entries = Entries(wording.sides(report), options.folder)
    is_long = not options.lists_all(len(report.results))
    head = element(
        "head",
        element("meta", charset="utf-8"),
        element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        element("title", f"{wording.TITLES[report.command]} · lemmascope"),
        element("style", asset("page.css"), asset("entry.css")),
    )
    theorems = element(
        "section",
        _toolbar(report.results),
        _theorems(references.theorems, entries, is_long),
        element("p.nothing", "No theorem matches.", hidden=True),
        id="page-theorems",
        tabindex=-1,
        aria_label="Theorems",
    )
    definitions = _definitions(references.concepts, entries, is_long)
    body = element(
        "body.lemmascope",
        element("a.skip", "Skip to the theorems", href="#page-theorems"),
        element("header", _header(report, references)),
        element(
            "main", _graph(references.theorems), theorems, definitions, hidden=not report.results
        ),
        element("script", asset("page.js")),
        class_=is_long and "long",
    )
    page = f"<!doctype html>\n{element('html', head, body, lang='en')}\n"
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _header(report: Report, references: References) -> Iterator[Content]:
    results = report.results
    verdicts = wording.verdicts(results)
    places = ["Graph", "Theorems"] * bool(results) + ["Definitions"] * bool(references.concepts)
    yield element(
        "nav",
        element("span.brand", "lemmascope ", element("b", report.command)),
        (element("a", place, href=f"#page-{place.lower()}") for place in places),
        element("button.theme", "◐", type="button", aria_label="Light or dark"),
    )
    yield element("h1", wording.TITLES[report.command])
    others = (
        (" ", element("span", f"{label}: {text}."))
        for label, text in wording.totals(report)
        if label != "Verdicts"
    )
    yield element("p.lede", element("b", f"{wording.headline(report)}."), others)
    shares = (element("span", class_=v, style=f"flex:{n}") for v, n in verdicts.items())
    yield element("div.shares", shares, aria_hidden="true")
    legend = (
        element(
            "li",
            element("b", f"{n:,}"),
            " ",
            element("strong", v),
            " ",
            wording.MEANINGS[v],
            class_=v,
        )
        for v, n in verdicts.items()
    )
    yield element("ul.legend", legend)
    if assumed := wording.assumed(results):
        yield element("p", f"{wording.ASSUMED}: {', '.join(assumed)}.")
    yield gap_cards(report)
    if failed := [theorem for theorem in references.theorems if theorem.result.failed]:
        yield element("div.failures", element("h4", "Failed"), element("ul", _failures(failed)))
    if ranking := wording.blockers(results)[: wording.MAX_BLOCKERS]:
        rows = ((element("dt", f"{count:,}"), element("dd", name)) for name, count in ranking)
        title = element("summary", "What blocked the unsupported theorems")
        yield element("details.fold", title, element("dl", rows))


def _failures(failed: Sequence[TheoremEntry]) -> Iterator[Markup]:
    for theorem in failed[:MAX_FAILURES]:
        link = Link(CodeSpan(theorem.name), anchor_url(theorem))
        yield element("li", line((Tag(wording.finding_kind(theorem.result)), " ", link)))
    if len(failed) > MAX_FAILURES:
        yield element("li", f"and {len(failed) - MAX_FAILURES:,} more")


def _graph(theorems: Sequence[TheoremEntry]) -> Markup:
    parts = list(graph.parts(theorems))
    hint = (
        "Solid lines lead to the definitions that a statement uses, "
        "dashed ones to the theorems that a proof cites."
    )
    options = (element("option", title) for title, _ in parts)
    first, *rest = (graph.drawing(part) for _, part in parts)
    return element(
        "section",
        element("h2", "Graph"),
        element("p.hint", hint),
        element("select", options, aria_label="Part of the graph") if rest else None,
        element("div.graph", first),
        (element("div.graph", deferred(svg), hidden=True) for svg in rest),
        id="page-graph",
    )


def _toolbar(results: Sequence[Result]) -> Markup:
    hint = "Search names and statements ( / )"
    return element(
        "div.toolbar",
        element("input", id="page-search", type="search", placeholder=hint, aria_label="Search"),
        element("output", counted(len(results), "theorem"), aria_live="polite"),
        _filters("verdict", wording.verdicts(results)),
        _filters("change", wording.changes(results)),
        _filters("finding", Counter(word for result in results for word in _findings(result))),
        role="search",
    )


def _filters(key: str, counts: Mapping[Any, int]) -> Content:
    buttons = [
        element(
            "button.tag",
            word,
            " ",
            element("b", f"{count:,}"),
            class_=word,
            type="button",
            value=word,
            aria_pressed="false",
        )
        for word, count in counts.items()
    ]
    return buttons and element(
        "div.filters", buttons, role="group", aria_label=f"Filter by {key}", data_key=key
    )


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


def _theorems(
    theorems: Sequence[TheoremEntry], entries: Entries, is_long: bool
) -> Iterator[Markup]:
    for home, group in groupby(theorems, lambda theorem: wording.home(theorem.result)):
        cards = []
        for theorem in group:
            is_open = len(theorems) <= MAX_OPEN and not wording.is_unchanged(theorem.result)
            body = fragment(map(section, entries.theorem(theorem)))
            cards.append(_theorem(theorem, deferred(body) if is_long else body, is_open))
        yield element("section.group", element("h2", home), cards)


def _theorem(theorem: TheoremEntry, body: Markup, is_open: bool) -> Markup:
    result = theorem.result
    verdict, findings = result.judgement.verdict, _findings(result)
    change = result.comparison.change if result.comparison else ""
    words = (theorem.name, result.declaration.description, wording.statement_text(result))
    tags = line(tuple(Tag(word) for word in (*findings, change, verdict) if word))
    return element(
        "details.card.theorem",
        _card(theorem, tags, body),
        class_=verdict,
        id=theorem.anchor,
        data_verdict=verdict,
        data_change=change,
        data_finding=" ".join(findings),
        data_search=" ".join((*words, wording.old_name(result), result.judgement.blocker)),
        open=is_open,
    )


def _definitions(concepts: Sequence[Concept], entries: Entries, is_long: bool) -> Content:
    is_open = len(concepts) <= MAX_OPEN and not is_long
    cards = []
    for concept in concepts:
        body = fragment(map(block, entries.concept(concept)))
        card = _card(concept, None, deferred(body) if is_long else body)
        cards.append(element("details.card.definition", card, id=concept.anchor, open=is_open))
    return cards and element("section", element("h2", "Definitions"), cards, id="page-definitions")


def _card(target: TheoremEntry | Concept, tags: Content, body: Markup) -> Content:
    name = short_name(target.name)
    title = element("h3", element("span", target.name.removesuffix(name)), element("wbr"), name)
    link = element("a.permalink", "#", href=anchor_url(target), aria_label="Link to this entry")
    return element("summary", title, element("span.tags", tags)), element("div.entry", link, body)
