"""The parts of a written report. They hold raw text, which each format escapes in one place."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from checker.engines.evidence import Instance
from checker.judge.results import Difference
from checker.printing.latex import Math


@dataclass(frozen=True)
class CodeSpan:
    text: str


@dataclass(frozen=True)
class Tag:
    """A verdict, a change or the status of a hypothesis."""

    word: str


@dataclass(frozen=True)
class Link:
    label: str | CodeSpan
    url: str  # safe and encoded; if it is empty, the label stands alone


Inline = str | CodeSpan | Math | Tag | Link
Line = tuple[Inline, ...]


@dataclass(frozen=True)
class Paragraph:
    line: Line


@dataclass(frozen=True)
class Display:
    pieces: tuple[Math, ...]
    label: str = ""


@dataclass(frozen=True)
class Listing:
    """Lean source."""

    text: str


@dataclass(frozen=True)
class Item:
    line: Line
    notes: tuple[Line, ...] = ()
    witness: Instance | None = None


@dataclass(frozen=True)
class Items:
    items: tuple[Item, ...]
    is_numbered: bool = False


@dataclass(frozen=True)
class Fields:
    rows: tuple[tuple[str, Line], ...]


@dataclass(frozen=True)
class Differences:
    differences: tuple[Difference, ...]
    sides: tuple[str, str]


Block = Paragraph | Display | Listing | Items | Fields | Differences | Instance


@dataclass(frozen=True)
class Section:
    title: str
    blocks: tuple[Block, ...]
    is_folded: bool = False  # shown on request, where the format can


def joined(parts: Iterable[Line], separator: str = ", ") -> Line:
    return tuple(inline for part in parts for inline in (separator, *part))[1:]
