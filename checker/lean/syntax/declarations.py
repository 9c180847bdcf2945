"""Parsing the inside of a declaration: its signature, and the body of a definition or type."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from checker.lean.errors import Unreadable
from checker.lean.syntax import forms
from checker.lean.syntax.binders import binder_group, binders
from checker.lean.syntax.notation import MAX
from checker.lean.syntax.parser import Parser
from checker.lean.syntax.tokens import IDENTIFIER, Token, unescaped
from checker.lean.syntax.tree import (
    Binder,
    Binding,
    Match,
    Operator,
    Record,
    Sort,
    Syntax,
    bare,
    bind,
)
from checker.logic.names import short_name

_ALTERNATIVE = re.compile(r"\s\|\s(?:(?!:=).){0,500}?(?:=>|↦)", re.DOTALL)
_ASSIGNED = re.compile(
    rf"(?:[\n;]|\b(?:do|then|else)\s|=>)\s*(?:{IDENTIFIER}|\([^()]*\)|⟨[^⟨⟩]*⟩)(?:\s*:[^=\n]*)?\s*\Z"
)
_PLAIN_PROOF = re.compile(r"\s*(?:by|sorry|rfl)\b")


@dataclass(frozen=True)
class Signature:
    binders: tuple[Binder, ...]
    type: Syntax | None

    def uncurried(self, arrows: bool = False) -> Signature:
        """With the binders of a leading `∀`, and perhaps of `→`, moved before the colon."""
        found, rest = list(self.binders), self.type
        while rest:
            match rest := bare(rest):
                case Binding(_, "∀", binder, body) if not binder.relation and not binder.pattern:
                    found.append(binder)
                case Operator(at, "→", (domain, body)) if arrows:
                    found.append(Binder(at, "_", domain))
                case _:
                    break
            rest = body
        return Signature(tuple(found), rest)


@dataclass(frozen=True)
class StructureSyntax:
    binders: tuple[Binder, ...]
    parents: tuple[tuple[str, Syntax], ...]  # each with the field that holds it
    sort: Syntax | None
    fields: tuple[Binder, ...]
    constructor: str


def before_proof(tokens: Iterable[Token], text: str) -> Iterator[Token]:
    """The tokens of a theorem up to the `:=`, `where` or `|` that starts its proof."""
    depth = lets = 0
    matching = in_do = False
    previous = ""
    for token in tokens:
        if token.kind == "symbol":
            depth += token.nesting
            if depth <= 0:
                in_do |= token.text == "do"
                lets += token.text in ("let", "have", "letI", "haveI")
                if token.text == ":=":
                    lets -= bool(lets) or not (in_do and _is_assignment(token, text))
                elif in_do and lets and token.text in ("←", "<-"):
                    lets -= 1
                bar = token.text == "|"
                matching |= token.text in ("match", "matches") or (bar and previous in ("fun", "λ"))
                is_case = bar and not matching and _ALTERNATIVE.match(text, token.start - 1)
                if lets < 0 or token.text == "where" or is_case:
                    return
        previous = token.text
        yield token


def _is_assignment(token: Token, text: str) -> bool:
    """Whether a `:=` follows the start of a statement of a `do` block."""
    has_target = _ASSIGNED.search(text, max(0, token.start - 200), token.start)
    return bool(has_target) and not _PLAIN_PROOF.match(text, token.end)


def signature(parser: Parser) -> Signature:
    if parser.token.text == "(" and parser.peek().text == "priority":
        parser.advance()
        parser.skip(parser.unexpected())
        parser.expect(")")
    _skip_universes(parser)
    found = binders(parser)
    return Signature(found, parser.term() if parser.accept(":") else None)


def _skip_universes(parser: Parser) -> None:
    if parser.token.text == "." and parser.peek().text == "{":
        while parser.advance().text not in ("}", ""):
            pass


def definition_body(parser: Parser) -> Syntax:
    at = parser.token.start
    body: Syntax
    if parser.accept("where"):
        body = Record(at, forms.record_fields(parser))
    elif parser.token.text == "|":
        body = Match(at, (), forms.alternatives(parser))
    else:
        parser.expect(":=")
        if refined := _refined(parser):
            _refuse_auxiliaries(parser)
            return refined
        _skip_exact(parser)
        body = parser.term()
    _refuse_auxiliaries(parser)
    is_over = parser.token.text in ("deriving", "termination_by", "decreasing_by")
    if not is_over and not parser.at_next_command:
        parser.expect_end()
    return body


def _refuse_auxiliaries(parser: Parser) -> None:
    """They come last, after any `termination_by`, and the body sees them before all else."""
    for token in parser.tokens[parser.index :]:
        if token.text == "where":
            raise Unreadable("where", "definitions after `where` are not supported", token.start)


def _refined(parser: Parser) -> Syntax | None:
    """`by refine ⟨…⟩` is that value. Later tactics fill its holes, which must be proofs."""
    start = parser.index
    if parser.accept("by") and parser.accept("refine") and parser.token.text in ("⟨", "{"):
        value = parser.term(MAX)
        if parser.starts_line or parser.token.text in ("<;>", ";", ""):
            return value
    parser.move_to(start)
    return None


def _skip_exact(parser: Parser) -> None:
    """`by exact t` and `by classical exact t` are `t`."""
    start = parser.index
    if parser.accept("by"):
        if parser.accept("classical"):
            parser.accept(";")
        if not parser.accept("exact"):
            parser.move_to(start)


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
        if parser.peek().text == "::":
            constructor = parser.advance().text
            parser.advance()
        while parser.token.text not in ("deriving", ""):
            with parser.indented(parser.column):
                fields += _structure_fields(parser)
    return StructureSyntax(header.binders, parents, header.type, tuple(fields), constructor)


def _structure_fields(parser: Parser) -> list[Binder]:
    parser.accept("protected", "private")
    if parser.token.text in ("(", "{", "["):
        return binder_group(parser)
    at = parser.token.start
    name = parser.bound_name()
    parameters = binders(parser)
    parser.expect(":")
    kind = bind("∀", parameters, parser.term())
    default = bind("fun", parameters, parser.term()) if parser.accept(":=") else None
    return [Binder(at, name, kind, default=default)]


def enumeration(parser: Parser) -> tuple[str, ...]:
    """The constructors of an inductive type that has no parameters and carries no data."""
    at = parser.token.start
    header = signature(parser)
    parser.accept("where", ":=")
    names = []
    plain = not header.binders and (header.type is None or isinstance(header.type, Sort))
    while plain and parser.accept("|"):
        if not parser.token.is_word:
            raise parser.unexpected()
        names.append(unescaped(parser.advance().text))
        if parser.accept(":"):
            parser.bound_name()
    if not plain or parser.token.text not in ("deriving", ""):
        raise Unreadable("inductive type", "only enumerations are read among inductive types", at)
    return tuple(names)
