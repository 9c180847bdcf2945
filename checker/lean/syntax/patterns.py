"""The syntax that only patterns and matches have. Any other pattern is parsed as a term."""

from __future__ import annotations

from typing import TYPE_CHECKING

from checker.lean.syntax.binders import proof_names
from checker.lean.syntax.notation import MAX
from checker.lean.syntax.tree import (
    Alternative,
    Hole,
    Match,
    Name,
    NamedPattern,
    Rest,
    Syntax,
)

if TYPE_CHECKING:
    from checker.lean.syntax.parser import Parser


def named(parser: Parser, name: Syntax) -> Syntax:
    """`x@p`, after the `x`. The `h` of `x@h:p` is dropped, and is then an unknown proof."""
    if not isinstance(name, Name):
        raise parser.unexpected()
    parser.expect("@")
    proof_names(parser)
    return NamedPattern(name.at, name, parser.term(MAX))


def rest(parser: Parser) -> Syntax:
    return Rest(parser.advance().start)


def no_function(parser: Parser) -> Syntax:
    return Match(parser.advance().start, (), ())


def no_match(parser: Parser) -> Syntax:
    at = parser.advance().start
    return Match(at, (parser.term(),), ())


def if_let(parser: Parser, at: int) -> Syntax:
    """`if let p := s then a else b`, after the `let`."""
    pattern = parser.term()
    parser.expect(":=")
    subject = parser.term()
    parser.expect("then")
    then = Alternative((pattern,), parser.term())
    parser.expect("else")
    return Match(at, (subject,), (then, Alternative((Hole(at),), parser.term())))
