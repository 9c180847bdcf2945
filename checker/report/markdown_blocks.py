"""Writes the parts of a document as GitHub's Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence
from textwrap import indent

from checker.engines.evidence import Instance
from checker.printing.latex import Math
from checker.printing.latex_notation import identifier
from checker.report.details import difference_lines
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
    joined,
)
from checker.report.layout import statement_lines
from checker.report.wording import plain

LISTING_WIDTH = 96

# GitHub looks for `$…$` and `@name` after it has read the backslashes, but not across a tag.
_REPLACED = {"<": "&lt;", ">": "&gt;", "&": "&amp;", "$": r"<span>\$</span>", "@": "<span>@</span>"}
_SPECIAL = re.compile(r"[\\`*\[\]|~#<>&$@]|(?<![^\W_])_|_(?![^\W_])|!\Z")  # `![` is an image
_OPENS_BLOCK = re.compile(r"^(\d*)([-+=.)])")
_UNFIT_FOR_BACKTICKS = re.compile(r"[`|$]|<[A-Za-z/!?]|\]\]>|^\s*$")


def escaped(text: str) -> str:
    return _SPECIAL.sub(lambda found: _REPLACED.get(found[0], f"\\{found[0]}"), plain(text))


def inline(part: Inline) -> str:
    match part:
        case CodeSpan(text) if _UNFIT_FOR_BACKTICKS.search(text):
            return f"<code>{escaped(text)}</code>"
        case CodeSpan(text):
            return f"`{plain(text)}`"
        case Math(latex):
            return f"$`{latex}`$"
        case Tag(word):
            return f"**{word}**"
        case Link(label, url):
            return f"[{inline(label)}]({url})" if url else inline(label)
        case Emphasis(parts, is_strong):
            text = "".join(map(inline, parts))
            if text[:1].isalnum() and text[-1:].isalnum():  # else it depends on its neighbours
                return f"**{text}**" if is_strong else f"*{text}*"
            return f"<strong>{text}</strong>" if is_strong else f"<em>{text}</em>"
    return escaped(part)


def line(parts: Line) -> str:
    return _OPENS_BLOCK.sub(r"\1\\\2", "".join(map(inline, parts)).strip())


def table(header: Sequence[str], rows: Iterable[Sequence[Line]]) -> str:
    cells = [header, ["---"] * len(header), *([line(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


def section(part: Section) -> Iterator[str]:
    """Pieces of Markdown, to be set apart by blank lines."""
    if part.is_folded:
        yield f"<details><summary>{part.title}</summary>"
    elif part.title and part.title not in ("Verdict", "Change"):  # these open with a bold word
        yield f"**{part.title}**"
    yield from map(block, part.blocks)
    if part.is_folded:
        yield "</details>"


def block(part: Block) -> str:
    match part:
        case Paragraph(parts):
            return line(parts)
        case Display(pieces, label, remark):
            name = rf" \qquad ({identifier(label, 'mathrm')})" if label else ""
            name += rf" \quad \textbf{{{remark}}}" if remark else ""
            return _fenced("math", [" ".join(piece.latex for piece in pieces) + name])
        case Listing(text):
            return _fenced("lean", statement_lines(plain(text), LISTING_WIDTH))
        case Calculation(steps):
            return table(("Line", "Reason"), ((_large(pieces), reason) for pieces, reason in steps))
        case Verbatim(lines, is_lean):
            return _fenced("lean" if is_lean else "text", list(map(plain, lines)))
        case Grid(header, cells):
            return table(list(map(line, header)), cells)
        case Quote(blocks):
            return indent("\n\n".join(map(block, blocks)), "> ", lambda _: True)
        case Items(items, is_numbered):
            markers = (f"{n}. " if is_numbered else "- " for n in range(1, len(items) + 1))
            return "\n".join(map(_item, markers, items))
        case Fields(rows):
            return "\n".join(_fields(rows))
        case Differences(differences, sides):
            return _fenced("diff", list(difference_lines(differences, sides)))
        case Instance(variables, sides, exhibits):
            values = (*variables, *exhibits, *sides)
            return table(
                ("Term", "Value"), (((CodeSpan(v.name),), (CodeSpan(v.value),)) for v in values)
            )


def _large(pieces: Sequence[Math]) -> Line:
    latex = " ".join(piece.latex for piece in pieces)
    return (Math(rf"\displaystyle {latex}"),) if pieces else ()


def _item(marker: str, item: Item) -> str:
    notes = list(item.notes)
    if item.witness and item.witness.variables:
        values = ((CodeSpan(f"{v.name} := {v.value}"),) for v in item.witness.variables)
        notes.append(("At ", *joined(values)))
    rest = [*(f"\n- {line(note)}" for note in notes), *(f"\n\n{block(b)}" for b in item.blocks)]
    return marker + line(item.line) + indent("".join(rest), " " * len(marker))


def _fields(rows: Sequence[tuple[str, Line]]) -> Iterator[str]:
    current = ""
    for label, value in rows:
        current = label or current
        yield f"- {current}: {line(value)}"


def _fenced(language: str, lines: Sequence[str]) -> str:
    text = "\n".join(lines)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"
