"""The local functions of `let rec` and `where`."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from checker.lean.syntax import forms, skipping
from checker.lean.syntax.binders import binders
from checker.lean.syntax.tree import LocalFunction, LocalFunctions, Match, Syntax

if TYPE_CHECKING:
    from checker.lean.syntax.parser import Parser

HINTS = ("termination_by", "termination_by?", "decreasing_by")


def value(parser: Parser) -> Syntax:
    """`:= term`, or equations."""
    if parser.token.text == "|":
        return Match(parser.token.start, (), forms.alternatives(parser), is_equations=True)
    parser.expect(":=")
    return parser.term()


def skip_hints(parser: Parser) -> None:
    """How Lean is to see that a recursion ends, which has no bearing on its value."""
    while parser.token.text in HINTS:
        ends = () if parser.advance().text == "decreasing_by" else (";",)
        parser.skip(parser.unexpected(), ("where", "deriving", *ends, *HINTS))


def function(parser: Parser) -> LocalFunction:
    while parser.token.text == "@" and parser.peek().text == "[":
        parser.move_to(parser.index + 2)
        parser.skip(parser.unexpected())
        parser.expect("]")
    at, name, parameters = parser.token.start, parser.bound_name(), binders(parser)
    type_ = parser.term() if parser.accept(":") else None
    found = LocalFunction(at, name, parameters, type_, value(parser))
    skip_hints(parser)
    return found


def let_rec(parser: Parser, at: int, column: int) -> Syntax:
    """After `let`, which stands in this column."""
    functions: list[LocalFunction] = []
    with parser.indented(column):
        while parser.accept("," if functions else "rec"):
            start = parser.index
            functions.append(function(parser))
            skipping.back_to_next_function(parser, start)
    if not parser.accept(";") and not parser.starts_line:
        raise parser.unexpected()
    return LocalFunctions(at, tuple(functions), parser.term())


def with_auxiliaries(parser: Parser, body: Syntax) -> Syntax:
    """`body where f … g …` is `let rec f …, g …; body`."""
    found = LocalFunctions(parser.token.start, (), body)
    if not parser.accept("where"):
        return body
    with parser.indented(parser.column):
        while not found.functions or (parser.token.kind == "name" or parser.token.text == "@"):
            if found.functions and parser.starts_line and parser.column < parser.margin:
                break
            found = replace(found, functions=(*found.functions, function(parser)))
            parser.accept(";")
    return found
