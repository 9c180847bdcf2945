"""Finding the end of text that is skipped, such as a tactic block.

To skip too far is dangerous, because the rest often still parses and means something else: a lost
field takes its default, a lost alternative leaves a `match` that is trusted to be exhaustive, and a
term can do without its ascription or its `catch`. So the skipped tokens are searched for each of
those, and the parser is moved back to it.
"""

from __future__ import annotations

from dataclasses import replace
from itertools import dropwhile, pairwise, takewhile
from typing import TYPE_CHECKING

from checker.lean.errors import Unreadable
from checker.lean.syntax.tokens import Token, words
from checker.lean.syntax.tree import Skipped, Syntax, descendants

if TYPE_CHECKING:
    from checker.lean.syntax.parser import Parser

_NO_TACTICS = ("else", "where", "catch", "finally", "until")
_BEFORE_ALTERNATIVES = words("with fun λ intro first solve")
_NO_PATTERNS = words("fun λ case next conv with exact := ; <;> ·")
_SKIPPED_AFTER = words("by termination_by decreasing_by")
_NO_TYPES = words(":= => ↦ , ; <;> with by from")


def tactics(parser: Parser) -> Syntax:
    """Skips a tactic block. Of `by exact t`, the term `t` is kept."""
    at = parser.advance().start
    error = Unreadable("tactic block", "a value built by tactics is not supported", at)
    start, closer = parser.index, parser.find_ahead(()).text
    is_item = parser.margin < 0 or closer == "]"
    skipped = parser.skip(error, (*_NO_TACTICS, ",") if is_item else _NO_TACTICS)
    outer = _outside_brackets(parser, start)
    end = _next_alternative(outer)
    if end is None and parser.token.text == ")":
        end = _ascription(parser, outer)
    parser.move_to(end := end or parser.index)
    if parser.tokens[start].text == "exact":
        parser.move_to(start + 1)
        term = parser.or_skipped(parser.term)
        skipped.term = term if parser.index == end else None
        parser.move_to(end)
    return skipped


def _outside_brackets(parser: Parser, start: int) -> list[tuple[int, Token]]:
    """The tokens from there to the parser's position, each with its index."""
    found, depth = [], 0
    for index, token in enumerate(parser.tokens[start : parser.index], start):
        if not depth and token.nesting >= 0:
            found.append((index, token))
        depth += token.nesting
    return found


def _next_alternative(outer: list[tuple[int, Token]]) -> int | None:
    """The index of the bar in `by simp | _ => 2`, which belongs to the enclosing `match`. None if
    there is no such bar, or if the tactics have alternatives of their own."""
    texts = [token.text for _, token in outer]
    for place, (before, text) in enumerate(pairwise(texts), 1):
        if text != "|":
            continue
        if before in _BEFORE_ALTERNATIVES:
            break
        row = takewhile(lambda each: each not in _NO_PATTERNS, texts[place + 1 :])
        if "=>" in row:
            return outer[place][0]
    return None


def _ascription(parser: Parser, outer: list[tuple[int, Token]]) -> int | None:
    """The index of the colon in `(f <| by simp : ℤ)`. It cannot belong to the tactics, as one that
    ends in a type, such as `have : p`, never finishes a proof."""
    for index, token in reversed(outer):
        if token.text == ":":
            first, last = parser.tokens[index + 1], parser.tokens[parser.index - 1]
            return None if "\n" in parser.code.text[first.start : last.end] else index
        if token.text in _NO_TYPES:
            break
    return None


def back_to_next_function(parser: Parser, start: int) -> None:
    """Moves back to the comma of `let rec f := … by simp, g n := n`, if that was skipped. Otherwise
    a use of `g` could resolve to a global `g`."""
    outer = _outside_brackets(parser, start)
    outer = list(dropwhile(lambda each: each[1].text not in _SKIPPED_AFTER, outer))
    for place, (index, token) in enumerate(outer):
        if token.text in ("∀", "∃", "rec"):  # the next comma is theirs
            return
        if token.text == ",":
            marks = (each for _, each in outer[place + 1 :] if each.kind != "name")
            if next((each.text for each in marks if not each.nesting), "") in (":", ":="):
                parser.move_to(index)
                return


def later_fields(parser: Parser, start: int, value: Syntax) -> dict[str, Syntax]:
    """Recovers the fields that were skipped along with a value, as in `a := f <| by simp, b := 0`.

    The parser moves back to the first `, b :=`. Text before that which may be a field in another
    form, such as `, f x :=`, is returned as an unread field, so that it does not take its default.
    """
    outer = _outside_brackets(parser, start)
    places = {token.start for _, token in outer}
    parts = (each for each in descendants(value) if isinstance(each, Skipped))
    open_ = [each for each in parts if each is value or each.at in places]
    if not open_:
        return {}
    skipped = max(open_, key=lambda each: each.at)
    outer = [each for each in outer if each[1].start >= skipped.at]
    separators = (",",) if skipped.error.blocker == "tactic block" else (",", ";")
    found: dict[str, Syntax] = {}
    for place, ((index, before), (_, name)) in enumerate(pairwise(outer)):
        if before.text not in separators or name.kind != "name":
            continue
        rest = [token for _, token in outer[place + 2 :] if not token.nesting]
        following = rest[0].text if rest else ","
        if before.text == "," and parser.tokens[index + 2].text in (":=", ":"):
            parser.move_to(index)
            break
        mark = next((each.text for each in rest if each.kind != "name"), "")
        if mark in (":=", ":", "|") or following in separators:
            found[name.text] = replace(skipped, term=None)
    return found
