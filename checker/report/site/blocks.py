"""Writes the parts of a document as HTML."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from markupsafe import Markup

from checker.engines.evidence import Instance
from checker.judge.results import Difference, Report, Result
from checker.printing.latex import Math
from checker.report.document import (
    Block,
    Calculation,
    CodeSpan,
    Differences,
    Display,
    Emphasis,
    Fields,
    Grid,
    Inline,
    Item,
    Items,
    Line,
    Link,
    Listing,
    Paragraph,
    Quote,
    Section,
    Tag,
    Verbatim,
)
from checker.report.entries import gap_sections
from checker.report.layout import statement_lines, words_of
from checker.report.site import standing
from checker.report.site.formulas import mathml
from checker.report.site.markup import element, fragment
from checker.report.site.values import values
from checker.report.wording import UNNEEDED_MARK, plain

LISTING_WIDTH = 110
MAX_GAPS = 8  # of one kind; more are folded


def inline(part: Inline) -> Markup:
    match part:
        case CodeSpan(text):
            return element("code", text)
        case Math(latex):
            return mathml(latex)
        case Tag(word):
            return element("span.tag", word, class_=word)
        case Link(label, url):
            return element("a", inline(label), href=url) if url else inline(label)
        case Emphasis(parts, is_strong):
            return element("strong" if is_strong else "em", line(parts))
        case str():
            return fragment(part)


def line(parts: Line) -> Markup:
    return fragment(map(inline, parts))


def section(part: Section) -> Markup:
    body = map(block, part.blocks)
    if part.is_folded:
        return element("details.fold", element("summary", part.title), body)
    if not part.title:
        return element("div.statement", body)
    return fragment(element("h4", part.title), body)


def tags(result: Result) -> Markup:
    words = (inline(Tag(word)) for word in standing.tags(result))
    return element("span.tags", Markup(" ").join(words))


def gap_cards(report: Report) -> Markup:
    return fragment(_gap_card(kind, part) for kind, part in gap_sections(report).items())


def _gap_card(kind: str, part: Section) -> Markup:
    count = sum(len(each.items) for each in part.blocks if isinstance(each, Items))
    body = section(part)
    if count > MAX_GAPS:
        title = element("summary", f"{part.title} ({count:,})")
        body = element("details.fold", title, map(block, part.blocks), id=f"page-{kind}")
    return element("div.card.gap", element("div.entry", body), class_=kind)


def block(part: Block) -> Markup:
    match part:
        case Paragraph(parts):
            return element("p", line(parts))
        case Display(pieces, label, remark):
            name = label and element("span.label", f"({label})")
            mark = remark and element("mark", remark, class_=remark)
            return element("div.formula", _large(pieces), name, mark)
        case Calculation(steps):
            lines = (
                element(
                    "li", element("div.formula", _large(pieces)), element("span.why", line(why))
                )
                for pieces, why in steps
            )
            return element("ol.calculation", lines)
        case Verbatim(text):
            return element("pre.verbatim", Markup("\n").join(map(fragment, text)))
        case Grid(header, body):
            head = element("tr", (element("th", line(cell), scope="col") for cell in header))
            rest = (element("tr", (element("td", line(cell)) for cell in row)) for row in body)
            table = element("table.grid", element("thead", head), element("tbody", rest))
            return element("div.scroller", table)
        case Quote(blocks):
            return element("blockquote", map(block, blocks))
        case Listing(text):
            return _listing(plain(text))
        case Items(items, is_numbered):
            return element("ol" if is_numbered else "ul", map(_item, items))
        case Fields(rows):
            cells = ((label and element("dt", label), element("dd", line(v))) for label, v in rows)
            return element("dl", cells)
        case Differences(differences, sides):
            return fragment(_difference(difference, sides) for difference in differences)
        case Instance():
            return Markup(values(part))


def _large(pieces: tuple[Math, ...]) -> Markup | None:
    return mathml(" ".join(piece.latex for piece in pieces), is_large=True) if pieces else None


def _item(item: Item) -> Markup:
    notes = [element("div.note", line(note)) for note in item.notes]
    if item.witness:
        notes.append(section(Section("Counterexample without it", (item.witness,), is_folded=True)))
    return element("li", line(item.line), notes, map(block, item.blocks))


def _listing(text: str) -> Markup:
    """The claim starts a line of its own. Other breaks are the browser's, which knows the width."""
    *lines, last = map(_unbroken, statement_lines(text, max(len(text) - 1, LISTING_WIDTH)))
    ended = (element("span", each, Markup("\n")) for each in lines)
    return element("pre", ended, element("span", last))


def _unbroken(text: str) -> Markup:
    """Keeps each bracketed group, such as a binder, on one line if it fits."""
    words: list[str] = []
    for word in words_of(text):
        if words and word in (":", ":="):  # which would look lost on a line of its own
            word = f"{words.pop()} {word}"
        words.append(word)
    return Markup(" ").join(map(_word, words))


def _word(word: str) -> str:
    if UNNEEDED_MARK in word:
        return element("mark.unneeded", word)
    return element("span", word) if " " in word else word


def _difference(difference: Difference, sides: tuple[str, str]) -> Markup:
    old, new = difference.old.split(), difference.new.split()
    rows = (
        element(tag, element("b", side), element("code", Markup(" ").join(_marked(words, other))))
        for tag, side, words, other in (("del", sides[0], old, new), ("ins", sides[1], new, old))
        if words
    )
    return element("div.difference", element("span", difference.part), rows)


def _marked(words: list[str], other: list[str]) -> Iterator[Markup]:
    """The words, with a mark on those that the other side lacks."""
    for change, start, end, _, _ in SequenceMatcher(None, words, other).get_opcodes():
        if text := " ".join(words[start:end]):
            yield fragment(text) if change == "equal" or not other else element("mark", text)
