"""Parsing the declaration of an inductive type, a structure or a class."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from checker.lean.syntax import forms
from checker.lean.syntax.binders import as_default, binder_group, binders
from checker.lean.syntax.declarations import Signature, signature
from checker.lean.syntax.parser import Parser
from checker.lean.syntax.tokens import unescaped
from checker.lean.syntax.tree import Binder, Match, Syntax, bind
from checker.logic.frozen import frozen
from checker.logic.names import short_name

_ENDS = ("deriving", "")


@frozen
class InductiveSyntax:
    header: Signature
    constructors: tuple[tuple[str, Signature], ...]


@frozen
class StructureSyntax:
    header: Signature
    parents: tuple[tuple[str, Syntax], ...]  # each with the field that holds it
    fields: tuple[Binder, ...]  # one with no type may give an inherited field a new default
    constructor: str


def inductive(parser: Parser) -> InductiveSyntax:
    header = signature(parser)
    parser.accept("where", ":=")
    constructors = []
    while parser.accept("|"):
        _skip_modifiers(parser)
        if not parser.token.is_word:
            raise parser.unexpected()
        name, own = unescaped(parser.advance().text), binders(parser)
        ends = ("|", *_ENDS)
        stated = parser.term_before(ends) if parser.accept(":") else None
        constructors.append((name, Signature(own, stated)))
    if parser.token.text not in (*_ENDS, "with"):  # computed fields follow `with`
        raise parser.unexpected()
    return InductiveSyntax(header, tuple(constructors))


def _skip_modifiers(parser: Parser) -> None:
    if parser.token.text == "@[" or (parser.token.text, parser.peek().text) == ("@", "["):
        while parser.advance().text not in ("]", ""):
            pass
    if parser.peek().is_word or parser.peek().text in ("(", "{", "["):
        parser.accept("protected", "private", "public")


def structure_header(parser: Parser) -> tuple[Signature, tuple[tuple[str, Syntax], ...]]:
    """What comes before `where`: the signature, and each parent with the field that holds it."""
    header = signature(parser)
    parents: list[tuple[str, Syntax]] = []
    while parser.accept("," if parents else "extends"):
        is_named = parser.token.text.startswith("to") and parser.peek().text == ":"
        name = parser.token.text if is_named else f"to{short_name(parser.token.text)}"
        parser.move_to(parser.index + 2 * is_named)
        parents.append((name, parser.term()))
    sort = parser.term() if parents and parser.accept(":") else header.type
    return Signature(header.binders, sort), tuple(parents)


def structure(parser: Parser) -> StructureSyntax:
    header, parents = structure_header(parser)
    fields: list[Binder] = []
    constructor = "mk"
    if parser.accept("where", ":="):
        if parser.peek(2).text == "::":
            _skip_modifiers(parser)
        if parser.peek().text == "::":
            constructor = parser.advance().text
            parser.advance()
        while parser.token.text not in _ENDS:
            with parser.indented(parser.column):
                fields += _fields(parser)
    elif parser.token.text not in _ENDS and not parser.at_next_command:
        raise parser.unexpected()
    return StructureSyntax(header, parents, tuple(fields), constructor)


def _fields(parser: Parser) -> list[Binder]:
    _skip_modifiers(parser)
    if parser.token.text in ("(", "{", "["):
        return [replace(each, name=unescaped(each.name)) for each in binder_group(parser)]
    at = parser.token.start
    name, parameters = unescaped(parser.bound_name()), binders(parser)
    kind = default = None
    if parser.accept(":"):
        kind = bind("∀", parameters, parser.or_skipped(partial(_whole, parser), (":=", *_ENDS)))
    if parser.accept(":="):
        value = as_default(parser.or_skipped(partial(_whole, parser), _ENDS))
        default = bind("fun", parameters, value)
    elif parser.token.text == "|":
        default = bind("fun", parameters, Match(at, (), forms.alternatives(parser)))
    if not (kind or default):
        raise parser.unexpected()
    return [Binder(at, name, kind, default=default)]


def _whole(parser: Parser) -> Syntax:
    """A term that goes on to the end of a field, or to its default value."""
    term = parser.term()
    if parser.token.text not in (":=", *_ENDS) and not parser.dedented:
        raise parser.unexpected()
    return term
