"""Results as HTML for a notebook."""

from dataclasses import replace

from checker.judge.results import Omission, Report, Result
from checker.report.document import Fields, Line, Link, Section
from checker.report.entries import Entries
from checker.report.references import References
from checker.report.site.blocks import gap_cards, section
from checker.report.site.markup import asset, escaped


def notebook_html(*results: Result, skipped: tuple[Omission, ...] = ()) -> str:
    cards = gap_cards(Report("check", results, skipped=skipped)) + "".join(map(_card, results))
    return f'<div class="lemmascope"><style>{asset("entry.css")}</style>{cards}</div>'


def _card(result: Result) -> str:
    [theorem] = References(Report("check", (result,))).theorems
    body = "".join(section(_alone(part)) for part in Entries(("old", "new")).theorem(theorem))
    return (
        f'<div class="card {result.judgement.verdict}"><div class="entry">'
        f"<h3>{escaped(theorem.name)}</h3>{body}</div></div>"
    )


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
