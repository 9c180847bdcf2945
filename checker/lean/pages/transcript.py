"""Writes a page out as a Lean file, with each declaration on the line it has in the page."""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field

from checker.lean.elaborate.library import is_protected
from checker.lean.errors import Unreadable
from checker.lean.pages.equations import body_of
from checker.lean.pages.page import Item, Page, Printed
from checker.lean.syntax.code import strip_comments
from checker.lean.syntax.commands import split_commands
from checker.lean.syntax.tokens import IDENTIFIER, WORD_END, WORD_START
from checker.logic.frozen import frozen

HIDDEN_BODY = "hidden definition"

_PREAMBLE = "open scoped MeasureTheory ProbabilityTheory "
_NAME = re.compile(IDENTIFIER)
_INACCESSIBLE = re.compile(rf"{WORD_START}({IDENTIFIER})✝[⁰¹²³⁴⁵⁶⁷⁸⁹]*")
_ALMOST_EVERYWHERE = re.compile(r"([=≤])ᶠ\[(?:_root_\.)?(?:MeasureTheory\.)?ae ")
_GIVES_A_TYPE = re.compile(r"[:→] \(?(?:Type|Sort)\b[^:]*$")
# A page's spaces are not kept, and its Equations are split by their brackets, so a literal is read
# only if it holds neither.
_SIMPLE_LITERAL = re.compile(r"""(?<=[ (\[])(?:"[\w,:;!?+-]*"|'[\w,:;!?+-]')""")
_OWN_FIELD = re.compile(rf"{WORD_START}self\.([^\W\d][\w']*)")


@frozen
class Passage:
    """One declaration in the transcript. One with a fault is there only for its name and tokens."""

    item: Item
    line: int
    fault: Unreadable | None


@dataclass
class Transcript:
    text: str = ""
    passages: list[Passage] = field(default_factory=list)

    def at(self, line: int) -> Passage:
        return self.passages[bisect_right(self.passages, line, key=lambda each: each.line) - 1]


def transcribe(page: Page) -> Transcript:
    pieces, passages, line = [_PREAMBLE], [], 1
    for item in page.items:
        if page.is_library and item.kind != "theorem" and _library_has(item):
            continue
        text, fault = _passage(item)
        gap = max(item.line - line, 0)
        passages.append(Passage(item, line + gap, fault))
        pieces.append("\n" * gap + text + "\n")
        line += gap + text.count("\n") + 1
    return Transcript("".join(pieces), passages)


def _library_has(item: Item) -> bool:
    """Mathlib's own instances are what give the library's operations their meaning."""
    return item.kind == "instance" or is_protected(item.name) is not None


def _passage(item: Item) -> tuple[str, Unreadable | None]:
    parts = [item.header, *item.equations, *(item.members or ())]
    spell = _spelling(parts)
    header = spell(item.header)
    keyword = item.kind if item.kind in ("theorem", "instance") else "opaque"
    fault = next((part.fault for part in parts if part.fault), None)
    try:
        if not fault:
            text = f"{item.kind} {item.name} {header} {_body(item, header, spell)}"
            if _is_one_command(text, item.name):
                return text, None
            fault = Unreadable("syntax", "a string, a comment or a keyword cannot be read here")
    except Unreadable as error:
        fault = error
    everything = f"{header} := {' '.join(map(spell, parts[1:]))}"
    text = f"{keyword} {item.name} {everything}"
    if not _is_one_command(text, item.name):
        name = item.name if _is_one_command(f"{keyword} {item.name}", item.name) else "unnamed"
        text = f'{keyword} {name} "{everything.encode(errors="replace").hex()}"'
    return text, fault


def _is_one_command(text: str, name: str) -> bool:
    """Whether the text is exactly one command, with no comment, string or attribute that could run
    on into the next declaration."""
    text = _SIMPLE_LITERAL.sub("0", text)
    code = strip_comments(text)
    is_plain = code.text == text and not any(mark in text for mark in ('"', "@["))
    return is_plain and bool(_NAME.fullmatch(name)) and len(split_commands(code)) == 1


def _spelling(parts: list[Printed]) -> Callable[[Printed], str]:
    """Gives a function that rewrites what Lean prints but cannot parse back: `x✝` becomes `x_1`,
    and `=ᶠ[ae μ]` becomes `=ᵐ[μ]`."""
    whole = " ".join(part.linked for part in parts)
    names: dict[str, str] = {}
    number = 0

    def accessible(found: re.Match[str]) -> str:
        nonlocal number
        while found[0] not in names:
            number += 1
            if f"{found[1]}_{number}" not in taken:
                names[found[0]] = f"{found[1]}_{number}"
        return names[found[0]]

    taken = set(re.split(r"[^\w']+", whole)) if "✝" in whole else set()

    def spell(part: Printed) -> str:
        text = _INACCESSIBLE.sub(accessible, part.linked) if taken else part.linked
        return _ALMOST_EVERYWHERE.sub(r"\1ᵐ[", text)

    return spell


def _body(item: Item, header: str, spell: Callable[[Printed], str]) -> str:
    if item.kind == "theorem":
        return ":= ⋯"
    if item.kind in ("def", "abbrev", "instance"):
        return f":= {_value(item, header, [spell(each) for each in item.equations])}"
    if item.kind not in ("structure", "class", "inductive"):
        raise Unreadable(item.kind, "it has no definition to read")
    if item.members is None:
        raise Unreadable("hidden members", "the page may not show all its fields or constructors")
    if item.kind == "inductive":
        return "where" + "".join(f" | {spell(each)}" for each in item.members)
    return "where" + "".join(f"\n  {_field(spell(each))}" for each in item.members)


def _value(item: Item, header: str, equations: list[str]) -> str:
    if item.kind == "def" and _GIVES_A_TYPE.search(header):
        raise Unreadable("type synonym", "the page does not show which instances this type has")
    if not equations:
        raise Unreadable(HIDDEN_BODY, "the page hides its body, and no spec defines it")
    body = body_of(item.name, header, equations)
    if body is None:
        raise Unreadable("equations", "its Equations do not settle its value")
    return body


def _field(text: str) -> str:
    """A page writes `self.x` for an earlier field."""
    for name in set(_OWN_FIELD.findall(text)):
        if re.search(f"{WORD_START}{re.escape(name)}{WORD_END}", text):
            raise Unreadable("hidden field", f"a variable hides the field `{name}`")
    return _OWN_FIELD.sub(r"\1", text)
