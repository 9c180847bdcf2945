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


Inline = str | CodeSpan | Math | Tag | Link
Line = tuple[Inline, ...]


@frozen
class Paragraph:
    line: Line


@frozen
class Display:
    pieces: tuple[Math, ...]
    label: str = ""


@frozen
class Listing:
    """Lean source."""

    text: str


@frozen
class Item:
    line: Line
    notes: tuple[Line, ...] = ()
    witness: Instance | None = None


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


Block = Paragraph | Display | Listing | Items | Fields | Differences | Instance


@frozen
class Section:
    title: str
    blocks: tuple[Block, ...]
    is_folded: bool = False  # shown on request, where the format can


def joined(parts: Iterable[Line], separator: str = ", ") -> Line:
    return tuple(inline for part in parts for inline in (separator, *part))[1:]
