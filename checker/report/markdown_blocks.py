"""Writes the parts of a document as GitHub's Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence
from textwrap import indent

from checker.engines.evidence import Fact, Instance, Shown
from checker.printing.latex import Math
from checker.printing.latex_notation import identifier
from checker.report.details import WHY, difference_lines, fact_words, with_decimal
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

MAX_MASSES = 36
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
    yield from (block(each, is_brief=part.is_folded) for each in part.blocks)
    if part.is_folded:
        yield "</details>"


def block(part: Block, is_brief: bool = False) -> str:
    """A brief instance, as an example is, gives a measure by its masses and not also as Lean."""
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
        case Instance() as instance:
            return "\n\n".join(_instance(instance, is_brief))


def _instance(instance: Instance, is_brief: bool) -> Iterator[str]:
    exhibits = (each for each in instance.exhibits if each not in instance.sides)
    rows: list[tuple[Line, Line]] = []
    for shown in (*instance.variables, *exhibits, *instance.parts, *instance.sides):
        masses = list(_masses(shown))
        if not (masses and is_brief):
            rows.append(((CodeSpan(shown.name),), (CodeSpan(with_decimal(shown)),)))
        rows += masses
    yield table(("Term", "Value"), list(dict.fromkeys(rows)))  # a side may be a variable
    if instance.why:
        yield f"{WHY}:"
        yield "\n".join(f"- {line(_fact(fact))}" for fact in instance.why)


def _masses(shown: Shown) -> Iterator[tuple[Line, Line]]:
    """A measure in one row; a kernel, or a measure on pairs, in a row for each first argument."""
    weights, name = shown.table, CodeSpan(shown.name)
    if not (weights and weights.is_weights) or sum(map(len, weights.cells)) > MAX_MASSES:
        return

    def listed(points: Sequence[str], masses: Sequence[str]) -> Line:
        return (CodeSpan(", ".join(map("{} ↦ {}".format, points, masses))),)

    if not weights.columns:
        yield (name, ", masses"), listed(weights.rows, [mass for [mass] in weights.cells])
    for label, cells in zip(weights.rows, weights.cells, strict=True) if weights.columns else ():
        yield (name, ", masses in row ", CodeSpan(label)), listed(weights.columns, cells)


def _fact(fact: Fact) -> Line:
    return tuple(CodeSpan(text) if is_lean else text for text, is_lean in fact_words(fact))


def _large(pieces: Sequence[Math]) -> Line:
    latex = " ".join(piece.latex for piece in pieces)
    return (Math(rf"\displaystyle {latex}"),) if pieces else ()


def _item(marker: str, item: Item) -> str:
    notes = list(item.notes)
    if item.witness and item.witness.variables:
        values = ((CodeSpan(f"{v.name} := {with_decimal(v)}"),) for v in item.witness.variables)
        notes.append(("At ", *joined(values)))
        notes += map(_fact, item.witness.why)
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
