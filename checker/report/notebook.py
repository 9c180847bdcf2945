"""Results as HTML for a notebook."""

from dataclasses import replace

from markupsafe import Markup

from checker.judge.results import Omission, Report, Result
from checker.report.document import Fields, Line, Link, Section
from checker.report.entries import Entries
from checker.report.references import References
from checker.report.site.blocks import gap_cards, section, tags
from checker.report.site.markup import asset, element
from checker.report.site.standing import tone


def notebook_html(*results: Result, skipped: tuple[Omission, ...] = ()) -> str:
    gaps = gap_cards(Report("check", results, skipped=skipped))
    style = element("style", asset("styles/entry.css"))
    return str(element("div.lemmascope", style, gaps, map(_card, results)))


def _card(result: Result) -> Markup:
    report = Report("check", (result,))
    [theorem] = References(report).theorems
    body = (section(_alone(part)) for part in Entries.of(report).theorem(theorem))
    entry = element("div.entry", element("h3", theorem.name, " ", tags(result)), body)
    return element("div.card", entry, class_=tone(result))


def _alone(part: Section) -> Section:
    """Without links to the rest of a report, as there is none."""
    blocks = (
        Fields(tuple((label, _unlinked(line)) for label, line in block.rows))
        if isinstance(block, Fields)
        else block
        for block in part.blocks
    )
    return replace(part, blocks=tuple(blocks))


def _unlinked(line: Line) -> Line:
    return tuple(p.label if isinstance(p, Link) and p.url.startswith("#") else p for p in line)
