"""One theorem in full, for the terminal."""

from collections.abc import Iterator
from dataclasses import replace

from checker.engines.evidence import Instance
from checker.judge.results import Report
from checker.logic.definitions import Origin
from checker.printing.latex import Math
from checker.report import details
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
from checker.report.entries import Entries, typeset_statement
from checker.report.layout import statement_lines, text_lines
from checker.report.names import find
from checker.report.options import Options
from checker.report.paths import shown_path
from checker.report.references import Concept, References, TheoremEntry
from checker.report.terminal import MIN_WIDTH, painted, wrapped
from checker.report.wording import plain


def show(report: Report, name: str, *, colour: bool = False, width: int = 100) -> str:
    """Of the other results only the declarations are read, for the cross references."""
    theorems = References(report).theorems
    full_name = find(name, (theorem.name for theorem in theorems))
    writer = _Writer(
        replace(Entries.of(report), shown_path=shown_path, is_typeset=False), Options(colour, width)
    )
    named = [theorem for theorem in theorems if theorem.name == full_name]
    lines = [line for theorem in named for line in writer.theorem(theorem)]
    own = replace(report, results=tuple(theorem.result for theorem in named))
    if gaps := list(details.gap_lines(own)):
        lines += *wrapped(gaps, 0, writer.options), ""
    return "\n".join(lines)


class _Writer:
    def __init__(self, entries: Entries, options: Options) -> None:
        self.entries, self.options = entries, options

    def theorem(self, theorem: TheoremEntry) -> Iterator[str]:
        opening, *rest = self.entries.theorem(theorem)
        typeset = typeset_statement(theorem.typeset) if theorem.typeset else ()
        own = (c for c in theorem.uses if c.definition.origin is not Origin.LIBRARY)
        sections = [
            replace(opening, title=theorem.name),
            *rest,
            *map(self._definition, own),
            Section("The statement in LaTeX", tuple(b for b in typeset if isinstance(b, Display))),
        ]
        for section in sections:
            if section.blocks:
                yield painted(plain(section.title), "bold", self.options)
                yield from (line for block in section.blocks for line in self._block(block))
                yield ""

    def _definition(self, concept: Concept) -> Section:
        blocks = (b for b in self.entries.concept(concept) if not isinstance(b, Display))
        return Section(f"Definition {concept.name}", tuple(blocks))

    def _block(self, block: Block) -> Iterator[str]:
        match block:
            case Paragraph(line):
                yield from self._line(line)
            case Display(pieces, label, remark):
                said = ", ".join(filter(None, (label, remark)))
                comment = f"  % {plain(said)}" if said else ""
                yield f"  {' '.join(piece.latex for piece in pieces)}{comment}"
            case Listing(text):
                yield from details.indented(statement_lines(plain(text), self.options.width - 2))
            case Calculation(steps):
                for pieces, reason in steps:
                    yield from self._line(joined(((piece,) for piece in pieces), " "))
                    yield from self._line(reason, "    ")
            case Verbatim(lines):
                yield from details.indented(map(plain, lines), 4)
            case Grid(header, cells):
                for row in (header, *cells):
                    yield from self._line(joined(row, " | "))
            case Quote(blocks):
                yield from (f"  >{line[1:]}" for each in blocks for line in self._block(each))
            case Items(items, is_numbered):
                for number, item in enumerate(items, 1):
                    yield from self._line(item.line, f"{number}. " if is_numbered else "- ")
                    for note in item.notes:
                        yield from self._line(note, "    ")
                    if item.witness:
                        yield from wrapped(details.instance_lines(item.witness), 6, self.options)
                    for each in item.blocks:
                        yield from details.indented(self._block(each))
            case Fields(rows):
                width = max(len(label) for label, _ in rows) + 2
                for label, line in rows:
                    text = "".join(map(_text, line))
                    first, *rest = text_lines(
                        text, max(self.options.width - width - 2, MIN_WIDTH), 0
                    )
                    yield f"  {label:<{width}}{first}"
                    yield from details.indented(rest, width + 2)
            case Differences(differences, sides):
                yield from wrapped(details.difference_lines(differences, sides), 2, self.options)
            case Instance():
                yield from wrapped(details.instance_lines(block), 2, self.options)

    def _line(self, line: Line, prefix: str = "") -> Iterator[str]:
        first, *rest = wrapped([prefix + "".join(map(_text, line))], 2, self.options)
        if line and isinstance(line[0], Tag):  # after wrapping, as colour takes no room
            first = first.replace(
                line[0].word, painted(line[0].word, line[0].word, self.options), 1
            )
        yield from (first, *rest)


def _text(inline: Inline) -> str:
    match inline:
        case Link(label, url):
            is_web = url.startswith(("http://", "https://"))
            return f"{_text(label)} ({url})" if is_web else _text(label)
        case CodeSpan(text) | Math(text):
            return plain(text)
        case Emphasis(line):
            return "".join(map(_text, line))
        case Tag(word):
            return f"{word}:"
    return plain(inline)
