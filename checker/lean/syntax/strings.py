"""Literals of strings and characters, and `s!"…"`."""

from __future__ import annotations

from functools import reduce
from typing import TYPE_CHECKING

from checker.lean.errors import Unreadable
from checker.lean.syntax.code import interpolated, string_value, strip_comments, without_escapes
from checker.lean.syntax.tree import Ascription, Constant, Operator, Syntax, Text, call, descendants

if TYPE_CHECKING:
    from checker.lean.syntax.parser import Parser


def literal(parser: Parser) -> Syntax:
    _, hidden, at, _ = parser.advance()
    written = parser.code.literals.get(at, hidden)
    if written[0] == "`":
        raise Unreadable("syntax quotation", at=at)
    is_char = written[0] == "'"
    value = without_escapes(written[1:-1]) if is_char else string_value(hidden)
    if (is_char and len(value) != 1) or any("\ud800" <= each <= "\udfff" for each in value):
        raise Unreadable("syntax", f"cannot read `{written[:40]}`", at)
    return Text(at, value, is_char)


def interpolation(parser: Parser) -> Syntax:
    """`s!"a{x}"` is `"a" ++ toString x`."""
    at = parser.advance().start
    parts = interpolated(parser.code.literals.get(parser.advance().start, ""))
    if not parts:
        raise Unreadable("syntax", "cannot read this `s!` string", at)
    pieces = [
        call(at, "ToString.toString", _term(parser, part, at))
        if index % 2
        else Text(at, without_escapes(part))
        for index, part in enumerate(parts)
        if part or len(parts) == 1
    ]
    whole = reduce(lambda left, right: Operator(at, "++", (left, right)), pieces)
    return Ascription(at, whole, Constant(at, "String"))


def _term(parser: Parser, source: str, at: int) -> Syntax:
    code, grammar = strip_comments(source), parser.grammar
    tokens = grammar.tokenizer.tokens(code.text, 0, len(code.text))
    try:
        inner = type(parser)(code, tokens, 0, grammar, parser.operands, parser.origin)
        inner.margin, inner.depth = -1, parser.depth
        term = inner.term()
        inner.expect_end()
    except Unreadable as error:
        error.at = at
        raise
    for part in descendants(term):
        part.at = at
    return term
