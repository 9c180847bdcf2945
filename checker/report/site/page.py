"""Puts the page together: summary, search, theorems, graph, definitions, glossary."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from markupsafe import Markup

from checker.judge.results import Report
from checker.logic.names import short_name
from checker.report import gaps, wording
from checker.report.document import Section
from checker.report.entries import Entries
from checker.report.glossary import glossary
from checker.report.options import Options
from checker.report.paths import portable
from checker.report.phrases import anchor_url
from checker.report.references import Concept, References, TheoremEntry
from checker.report.site import graph, overview, standing
from checker.report.site.blocks import block, section, tags
from checker.report.site.markup import Content, asset, deferred, element, fragment

MAX_OPEN = 60  # theorems; a longer page starts with them folded
LONG_NAME = 30  # characters; a longer name may break at an underscore

_PLACES = ("top", "main", "search", "blockers", "theorems", "graph", "definitions", "glossary")
_SCRIPTS = ("cards", "search", "graph", "fonts", "overflow", "history", "controls")


def render(report: Report, options: Options) -> str:
    reserved = tuple(f"page-{place}" for place in (*_PLACES, *gaps.TITLES))
    references = References(report, lambda name: re.sub(r"\s", "-", wording.plain(name)), reserved)
    entries = Entries.of(report, options.folder)
    is_long = not options.lists_all(len(report.results))
    theorems, passed = references.theorems, overview.passing(report.results)
    parts: dict[str, list[Content]] = {
        "Theorems": list(_theorems(theorems, entries, is_long)),
        "Graph": list(_graph(theorems)),
        "Definitions": list(_definitions(references.concepts, entries, is_long)),
        "Glossary": list(map(_glossary_card, glossary(references))),
    }
    parts = {title: content for title, content in parts.items() if content}
    header = element(
        "header",
        _navigation(report, list(parts)),
        element("h1", wording.TITLES[report.command]),
        overview.summary(report, passed),
        id="page-top",
    )
    main = element(
        "main",
        overview.toolbar(report.results, passed),
        element("div.overview", overview.findings(report, theorems)),
        element("p.nothing", "No theorem matches.", hidden=True),
        (_part(title, content) for title, content in parts.items()),
        id="page-main",
    )
    skip = element("a.skip", "Skip to the theorems", href="#page-theorems")
    body = element(
        "body.lemmascope", skip if theorems else None, header, main, class_=is_long and "long"
    )
    page = f"<!doctype html>\n{element('html', _head(report), body, lang='en')}\n"
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _head(report: Report) -> Markup:
    """The theme is set before anything is drawn. The other scripts share one scope, and wait."""
    script = Markup('"use strict";\n{}addEventListener("DOMContentLoaded", () => {{\n{}}});\n')
    return element(
        "head",
        element("meta", charset="utf-8"),
        element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        element("title", f"{wording.TITLES[report.command]} · lemmascope"),
        element("link", rel="icon", href="data:,"),  # or browsers ask the server for one
        element("style", asset("styles/entry.css"), asset("styles/page.css")),
        element(
            "script",
            script.format(
                asset("scripts/theme.js"),
                fragment(asset(f"scripts/{name}.js") for name in _SCRIPTS),
            ),
        ),
    )


def _navigation(report: Report, titles: Sequence[str]) -> Markup:
    return element(
        "nav",
        element("span.brand", "lemmascope ", element("b", report.command)),
        element(
            "span.places", (element("a", each, href=f"#page-{each.lower()}") for each in titles)
        ),
        element("button.theme", "◐", type="button", aria_label="Light or dark"),
    )


def _part(title: str, content: Content) -> Markup:
    heading = None if title == "Theorems" else element("h2", title)  # each module has its own
    return element("section", heading, content, id=f"page-{title.lower()}", aria_label=title)


def _graph(theorems: Sequence[TheoremEntry]) -> Iterator[Content]:
    if not theorems:
        return
    parts = list(graph.parts(theorems))
    first, *rest = (graph.drawing(part) for _, part in parts)
    yield element(
        "p.hint",
        "Solid lines lead to the definitions that a statement uses, "
        "dashed ones to the theorems that a proof cites.",
    )
    if rest:
        options = (element("option", title) for title, _ in parts)
        yield element("select", options, aria_label="Part of the graph", autocomplete="off")
    yield element("div.graph", first)
    yield (element("div.graph", deferred(svg), hidden=True) for svg in rest)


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
    words: dict[str, list[str]] = {}
    for key, word in standing.filters(theorem.result):
        words.setdefault(f"data_{key}", []).append(word)
    return element(
        "details.card.theorem",
        _card(theorem, tags(theorem.result), body),
        class_=standing.tone(theorem.result),
        id=theorem.anchor,
        open=is_open,
        data_search=" ".join(dict.fromkeys(filter(None, _searched(theorem)))),
        **{name: " ".join(found) for name, found in words.items()},
    )


def _searched(theorem: TheoremEntry) -> Iterator[str]:
    result = theorem.result
    yield from (theorem.name, wording.old_name(result), wording.home(result))
    yield wording.statement_text(result)
    for declaration in filter(None, (result.declaration, theorem.spec, theorem.lean)):
        yield from (declaration.description, declaration.module, *declaration.literature)
    yield from (each.name for concept in theorem.uses for each in (concept, *concept.mentions))
    yield from map(portable, dict(wording.blockers([result])))


def _definitions(concepts: Sequence[Concept], entries: Entries, is_long: bool) -> Iterator[Markup]:
    is_open = len(concepts) <= MAX_OPEN and not is_long
    for concept in concepts:
        body = fragment(map(block, entries.concept(concept)))
        card = _card(concept, None, deferred(body) if is_long else body)
        yield element("details.card.definition", card, id=concept.anchor, open=is_open)


def _glossary_card(part: Section) -> Markup:
    entry = element("div.entry", element("h3", part.title), map(block, part.blocks))
    return element("div.card", entry)


def _card(target: TheoremEntry | Concept, words: Content, body: Markup) -> Content:
    name = short_name(target.name)
    parts = re.split("(?=_)", name) if len(name) > LONG_NAME else [name]
    namespace = element("span", target.name.removesuffix(name))
    title = element("h3", namespace, ((element("wbr"), part) for part in parts))
    link = element("a.permalink", "#", href=anchor_url(target), aria_label="Link to this entry")
    return element("summary", title, words), element("div.entry", link, body)
