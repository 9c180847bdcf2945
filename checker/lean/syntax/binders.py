"""Binders, and the notations that start with them: `∀`, `∑`, `∫` and the like."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from checker.lean.errors import Unreadable
from checker.lean.syntax.notation import (
    BINDER_BODIES,
    BINDER_RELATIONS,
    MAX,
    VOLUME,
    in_binder,
    spelling,
)
from checker.lean.syntax.tree import (
    Binder,
    Binding,
    Bracket,
    Constant,
    Skipped,
    Syntax,
    bind,
    call,
    with_proofs,
)
from checker.logic.names import HYGIENE_MARK

if TYPE_CHECKING:
    from checker.lean.syntax.parser import Parser

_BRACKETS: dict[str, tuple[Bracket, str]] = {
    "(": ("(", ")"),
    "{": ("{", "}"),
    "⦃": ("⦃", "⦄"),
    "[": ("[", "]"),
}
_OF_A_FILTER = {"∀ᶠ": "Filter.Eventually", "∃ᶠ": "Filter.Frequently"}


def binders(parser: Parser, patterns: bool = False) -> tuple[Binder, ...]:
    """Bare names and bracketed groups, and with `patterns` also `⟨a, b⟩` and `(a, b)`."""
    found: list[Binder] = []
    while True:
        kind, text, at, _ = parser.token
        if kind == "name" or text == "_":
            found.append(Binder(at, parser.bound_name()))
        elif patterns and (text == "⟨" or (text in ("(", "{") and _is_pattern(parser))):
            found.append(pattern_binder(parser, at))
        elif text in _BRACKETS:
            found += binder_group(parser)
        else:
            return tuple(found)


def pattern_binder(parser: Parser, at: int) -> Binder:
    return Binder(at, f"x{HYGIENE_MARK}{at}", pattern=parser.term(MAX))


def proof_names(parser: Parser) -> list[str]:
    """The `h` of an optional `h :` before a condition or the subject of a match."""
    if parser.peek().text != ":":
        return []
    name = parser.bound_name()
    parser.advance()
    return [name]


def _is_pattern(parser: Parser) -> bool:
    """Whether this bracket starts a pattern such as `(a, b)`, not binders such as `(a b : T)`."""
    marks = (",", ":", ":=") if parser.advance().text == "{" else (",", ":")
    is_named = parser.token.kind == "name" or parser.token.text == "_"
    is_pattern = not is_named or parser.find_ahead(marks).text in (",", ":=")
    parser.move_to(parser.index - 1)
    return is_pattern


def binder_group(parser: Parser) -> list[Binder]:
    at = parser.token.start
    bracket, closer = _BRACKETS[parser.advance().text]
    names = []
    if bracket != "[" or parser.peek().text == ":":
        while parser.token.kind == "name" or parser.token.text == "_":
            names.append(parser.bound_name())
        if not names:
            raise parser.unexpected()
    with parser.indented(-1):
        typed = parser.accept(":") or not names
        kind = parser.term_before((closer, ":=")) if typed else None
        relation = None if typed else binder_relation(parser)
        default = as_default(parser.term()) if parser.accept(":=") else None
    parser.expect(closer)
    return [Binder(at, name, kind, bracket, relation, default=default) for name in names or ["_"]]


def as_default(value: Syntax) -> Syntax:
    """A default `by exact t` is not `t`: it runs at each use, with the names in scope there."""
    return replace(value, term=None) if isinstance(value, Skipped) else value


def binder_relation(parser: Parser) -> tuple[str, Syntax] | None:
    if parser.token.text not in BINDER_RELATIONS:
        return None
    parser.check_unclaimed(in_binder(parser.token.text))
    return spelling(parser.advance().text), parser.term()


def with_type(parser: Parser, found: tuple[Binder, ...]) -> tuple[Binder, ...]:
    """Parses the optional `: T` of `∀ x y : T`, and gives it to the binders that have no type."""
    if not found:
        raise parser.unexpected()
    if not parser.accept(":"):
        return found
    kind = parser.term()
    return tuple(replace(binder, type=binder.type or kind) for binder in found)


def binding(parser: Parser) -> Syntax:
    """Parses a whole notation that binds variables, such as `∀ x ∈ s, p` or `∫ x, f ∂μ`."""
    _, written, at, _ = parser.advance()
    symbol = spelling(written)
    *outer, last = with_type(parser, binders(parser, patterns=True))
    if symbol in (*_OF_A_FILTER, "∫", "⨍") and not outer and parser.accept("in"):
        over = parser.term()
        if symbol != "∫" or parser.token.text == "..":
            return _filter_or_integral(parser, at, symbol, last, over)
        last = replace(last, relation=("∈", over))
    elif symbol == "⨍" and not outer:
        return _filter_or_integral(parser, at, symbol, last, Constant(at, "Set.univ"))
    elif symbol in _OF_A_FILTER and not outer:
        raise parser.unexpected()  # the `in` is missing
    elif symbol in (*_OF_A_FILTER, "⨍"):
        raise Unreadable(f"{symbol} with several variables", at=at)
    elif parser.token.text in BINDER_RELATIONS and not outer:
        last = replace(last, relation=binder_relation(parser))
    elif symbol[0] in "∑∏∫" and not outer and parser.accept("in"):
        last = replace(last, relation=("∈", parser.term()))
    extra, proofs = None, []
    if symbol in ("∑", "∏") and parser.accept("with"):
        proofs = proof_names(parser)
        extra = parser.term()
    elif symbol == "∀ᵐ":
        extra = parser.term() if parser.accept("∂") else Constant(at, VOLUME)
    parser.expect(",")
    body = with_proofs(proofs, parser.term(BINDER_BODIES[symbol]))
    if symbol[0] == "∫":
        extra = parser.term(70) if parser.accept("∂") else Constant(at, VOLUME)
    if outer and (extra or symbol == "∃!"):
        raise Unreadable(f"{symbol} with several variables", at=at)
    return bind(symbol, tuple(outer), Binding(at, symbol, last, body, extra))


def _filter_or_integral(
    parser: Parser, at: int, symbol: str, binder: Binder, over: Syntax
) -> Syntax:
    """The rest of `∀ᶠ x in l, p`, of `∫ x in a..b, f` or of `⨍ x in s, f`."""
    end = parser.term() if symbol not in _OF_A_FILTER and parser.accept("..") else None
    parser.expect(",")
    function = Binding(at, "fun", binder, parser.term(BINDER_BODIES[symbol]))
    if symbol in _OF_A_FILTER:
        return call(at, _OF_A_FILTER[symbol], function, over)
    measure = parser.term(70) if parser.accept("∂") else Constant(at, VOLUME)
    if symbol == "∫" and end:
        return call(at, "intervalIntegral", function, over, end, measure)
    over = call(at, "Set.uIoc", over, end) if end else over
    measure = call(at, "MeasureTheory.Measure.restrict", measure, over)
    return call(at, "MeasureTheory.average", measure, function)
