"""Takes apart the text of a doc-gen4 page, as copied from a browser."""

import re

from checker.lean.pages.page import Item, Page, Printed, is_omission, one_line
from checker.lean.syntax.tokens import IDENTIFIER, nesting

_KINDS = "theorem|def|abbrev|instance|axiom|opaque|structure|class inductive|class|inductive"
_START = re.compile(
    r"(?:source ?)?(?:@\[[^\]]*\] ?)?(?:(?:noncomputable|partial|unsafe|protected) )*"
    rf"({_KINDS}) ({IDENTIFIER}) ?(?=[({{\[⦃:]|extends |$)"
)
_PAGE_LABEL = re.compile(r"source|@\[.*\]|Equations|Instances(?: For)?")
_BULLETS = "•◦▪* "
_RUNS_ON = tuple(":,→↔∧∨=≠<≤>≥+-*/∣∈⊆")


def parse_text(source: str) -> Page:
    lines = [one_line(line) for line in re.split("[\n\r]", source)]
    starts = [(index, found) for index, line in enumerate(lines) if (found := _START.match(line))]
    items: list[Item] = []
    following = end = len(lines)
    for index, found in reversed(starts):
        header, length = _header([lines[index][found.end() :], *lines[index + 1 : following]])
        following = index
        if _is_signature(header):
            kind, printed = found[1].rpartition(" ")[2], Printed(header, header)
            rest, end = lines[index + length : end], index
            equations, docstring = _equations(rest), _docstring(rest)
            items.append(Item(kind, found[2], index + 1, printed, equations, None, docstring))
    return Page(_module(lines), tuple(reversed(items)))


def _module(lines: list[str]) -> str:
    """The line after the site's heading, if the copy has that."""
    top = [line for line in lines[:10] if line][:2]
    is_named = len(top) == 2 and top[0] == "Documentation" and re.fullmatch(IDENTIFIER, top[1])
    return top[1] if is_named else ""


def _header(lines: list[str]) -> tuple[str, int]:
    """A declaration's header, and its number of lines. It ends before a line of prose, or at a
    blank line if it is complete there."""
    taken: list[str] = []
    depth, has_type = 0, False
    for index, line in enumerate(lines):
        is_complete = has_type and not depth and not taken[-1].endswith(_RUNS_ON)
        is_prose = line.endswith((".", " #")) or (is_complete and not line)
        if index and (is_prose or _PAGE_LABEL.fullmatch(line)):
            return " ".join(taken), index
        if line:
            taken.append(line)
            outside, depth = _outside_brackets(line, depth)
            has_type |= ":" in outside
    return " ".join(taken), len(lines)


def _outside_brackets(text: str, depth: int = 0) -> tuple[str, int]:
    outside = []
    for letter in text:
        depth += nesting(letter)
        if depth <= 0:
            outside.append(letter)
    return "".join(outside), depth


def _is_signature(header: str) -> bool:
    """Tells a header from prose that starts with a keyword, and from source in a docstring."""
    outside, _ = _outside_brackets(header)
    has_proof = outside.count(":=") > len(re.findall(r"\b(?:let|have) ", outside))
    return header.startswith((*"({[⦃:", "extends ")) and ":" in header and not has_proof


def _docstring(lines: list[str]) -> str:
    """The first paragraph, unless it is the heading of the next section."""
    first = next((line for line in lines if line), "")
    return "" if _PAGE_LABEL.fullmatch(first) or first.endswith(" #") else first


def _equations(lines: list[str]) -> tuple[Printed, ...]:
    if "Equations" not in lines:
        return ()
    listed = lines[lines.index("Equations") + 1 :]
    has_bullets = any(line.startswith(tuple(_BULLETS)) for line in listed[:2])
    equations: list[str] = []
    for line in listed:
        if _PAGE_LABEL.fullmatch(line):
            break
        if equations and has_bullets and not line.startswith(tuple(_BULLETS)):
            equations[-1] += f" {line}"
        elif line:
            equations.append(line.lstrip(_BULLETS))
    return () if any(map(is_omission, equations)) else tuple(Printed(e, e) for e in equations)
