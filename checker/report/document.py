"""The parts of a written report. They hold raw text, which each format escapes in one place."""

from __future__ import annotations

from collections.abc import Iterable

from checker.engines.evidence import Instance
from checker.judge.results import Difference
from checker.logic.frozen import frozen
from checker.printing.latex import Math


@frozen
class CodeSpan:
    text: str


@frozen
class Tag:
    """A verdict, a change or the status of a hypothesis."""

    word: str


@frozen
class Link:
    label: str | CodeSpan
    url: str  # safe and encoded; if it is empty, the label stands alone


@frozen
class Emphasis:
    line: Line
    is_strong: bool = False


Inline = str | CodeSpan | Math | Tag | Link | Emphasis
Line = tuple[Inline, ...]


@frozen
class Paragraph:
    line: Line


@frozen
class Display:
    pieces: tuple[Math, ...]
    label: str = ""
    remark: str = ""  # a word about the formula, such as "unneeded"


@frozen
class Calculation:
    """Lines of mathematics, each with its reason. A line may break between its pieces."""

    rows: tuple[tuple[tuple[Math, ...], Line], ...]


@frozen
class Listing:
    """A Lean declaration on one line, which each format breaks to suit its width."""

    text: str


@frozen
class Verbatim:
    """Code whose line breaks and indentation are its author's."""

    lines: tuple[str, ...]
    is_lean: bool = True


@frozen
class Item:
    line: Line
    notes: tuple[Line, ...] = ()
    witness: Instance | None = None
    blocks: tuple[Block, ...] = ()  # what follows the line, such as an inner list


@frozen
class Items:
    items: tuple[Item, ...]
    is_numbered: bool = False


@frozen
class Fields:
    rows: tuple[tuple[str, Line], ...]


@frozen
class Differences:
    differences: tuple[Difference, ...]
    sides: tuple[str, str]


@frozen
class Grid:
    """A table of text."""

    header: tuple[Line, ...]
    rows: tuple[tuple[Line, ...], ...]


@frozen
class Quote:
    blocks: tuple[Block, ...]


Block = (
    Paragraph
    | Display
    | Calculation
    | Listing
    | Verbatim
    | Items
    | Fields
    | Grid
    | Quote
    | Differences
    | Instance
)


@frozen
class Section:
    title: str
    blocks: tuple[Block, ...]
    is_folded: bool = False  # shown on request, where the format can


def joined(parts: Iterable[Line], separator: str = ", ") -> Line:
    return tuple(inline for part in parts for inline in (separator, *part))[1:]
