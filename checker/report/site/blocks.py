"""Writes the parts of a document as HTML."""

import html
from functools import lru_cache

from math_core import LatexError, LatexToMathML

from checker.engines.evidence import Instance
from checker.judge.results import Difference
from checker.logic.latex import Math
from checker.report.document import (
    Block,
    Code,
    Differences,
    Fields,
    Formula,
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
from checker.report.layout import statement_lines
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
        case Code(text):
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


def block(part: Block) -> str:
    match part:
        case Paragraph(parts):
            return f"<p>{line(parts)}</p>"
        case Formula(pieces, label):
            maths = "".join(mathml(rf"\displaystyle {piece.latex}") for piece in pieces)
            name = f'<span class="label">({escaped(label)})</span>' if label else ""
            return f'<div class="formula">{maths}{name}</div>'
        case Listing(text):
            lines = statement_lines(plain(text), LISTING_WIDTH)
            return "<pre>" + "\n".join(map(escaped, lines)) + "</pre>"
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


def _difference(difference: Difference, sides: tuple[str, str]) -> str:
    texts = zip(("del", "ins"), sides, (difference.old, difference.new), strict=True)
    rows = "".join(
        f"<{tag}><b>{side}</b><code>{escaped(text)}</code></{tag}>"
        for tag, side, text in texts
        if text
    )
    return f'<div class="difference"><span>{escaped(difference.part)}</span>{rows}</div>'
