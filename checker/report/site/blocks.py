"""Writes the parts of a document as HTML."""

import html
from difflib import SequenceMatcher
from functools import lru_cache

from math_core import LatexError, LatexToMathML

from checker.engines.evidence import Instance
from checker.judge.results import Difference, Report
from checker.printing.latex import Math
from checker.report.document import (
    Block,
    CodeSpan,
    Differences,
    Display,
    Fields,
    Inline,
    Item,
    Items,
    Line,
    Link,
    Listing,
    Paragraph,
    Section,
    Tag,
)
from checker.report.entries import gap_sections
from checker.report.layout import statement_lines, words_of
from checker.report.site.markup import escaped
from checker.report.site.values import values
from checker.report.wording import plain

LISTING_WIDTH = 110

_CONVERTER = LatexToMathML()


@lru_cache(maxsize=4096)
def mathml(latex: str) -> str:
    try:
        return _CONVERTER.convert_with_local_state(latex, displaystyle=False)
    except LatexError:
        return f'<code class="latex">{escaped(latex)}</code>'


def inline(part: Inline) -> str:
    match part:
        case CodeSpan(text):
            return f"<code>{escaped(text)}</code>"
        case Math(latex):
            return mathml(latex)
        case Tag(word):
            return f'<span class="tag {word}">{word}</span>'
        case Link(label, url):
            return f'<a href="{html.escape(url)}">{inline(label)}</a>' if url else inline(label)
    return escaped(part)


def line(parts: Line) -> str:
    return "".join(map(inline, parts))


def section(part: Section) -> str:
    body = "".join(map(block, part.blocks))
    if part.is_folded:
        return f'<details class="fold"><summary>{part.title}</summary>{body}</details>'
    if not part.title:
        return f'<div class="statement">{body}</div>'
    return f"<h4>{part.title}</h4>{body}"


def gap_cards(report: Report) -> str:
    return "".join(
        f'<div class="card gap {kind}"><div class="entry">{section(part)}</div></div>'
        for kind, part in gap_sections(report).items()
    )


def block(part: Block) -> str:
    match part:
        case Paragraph(parts):
            return f"<p>{line(parts)}</p>"
        case Display(pieces, label):
            maths = "".join(mathml(rf"\displaystyle {piece.latex}") for piece in pieces)
            name = f'<span class="label">({escaped(label)})</span>' if label else ""
            return f'<div class="formula">{maths}{name}</div>'
        case Listing(text):
            return _listing(plain(text))
        case Items(items, is_numbered):
            tag = "ol" if is_numbered else "ul"
            return f"<{tag}>{''.join(map(_item, items))}</{tag}>"
        case Fields(rows):
            cells = (
                (f"<dt>{label}</dt>" if label else "") + f"<dd>{line(v)}</dd>" for label, v in rows
            )
            return f"<dl>{''.join(cells)}</dl>"
        case Differences(differences, sides):
            return "".join(_difference(difference, sides) for difference in differences)
        case Instance():
            return values(part)


def _item(item: Item) -> str:
    notes = "".join(f'<div class="note">{line(note)}</div>' for note in item.notes)
    if item.witness:
        notes += section(Section("Counterexample without it", (item.witness,), is_folded=True))
    return f"<li>{line(item.line)}{notes}</li>"


def _listing(text: str) -> str:
    """The claim starts a line of its own. Other breaks are the browser's, which knows the width."""
    lines = statement_lines(text, max(len(text) - 1, LISTING_WIDTH))
    spans = "\n</span><span>".join(map(_unbroken, lines))
    return f"<pre><span>{spans}</span></pre>"


def _unbroken(text: str) -> str:
    """Keeps each bracketed group, such as a binder, on one line if it fits."""
    words = map(escaped, words_of(text))
    return " ".join(f"<span>{word}</span>" if " " in word else word for word in words)


def _difference(difference: Difference, sides: tuple[str, str]) -> str:
    old, new = difference.old.split(), difference.new.split()
    rows = "".join(
        f"<{tag}><b>{side}</b><code>{_marked(words, other)}</code></{tag}>"
        for tag, side, words, other in (("del", sides[0], old, new), ("ins", sides[1], new, old))
        if words
    )
    return f'<div class="difference"><span>{escaped(difference.part)}</span>{rows}</div>'


def _marked(words: list[str], other: list[str]) -> str:
    """The words, with a mark on those that the other side lacks."""
    runs = (
        (change == "equal" or not other, escaped(" ".join(words[start:end])))
        for change, start, end, _, _ in SequenceMatcher(None, words, other).get_opcodes()
    )
    return " ".join(
        text if is_shared else f"<mark>{text}</mark>" for is_shared, text in runs if text
    )
