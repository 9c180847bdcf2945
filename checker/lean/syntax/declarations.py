"""Parsing the inside of a declaration: its signature, and the body of a definition."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from checker.lean.syntax import forms, local_functions
from checker.lean.syntax.binders import binders
from checker.lean.syntax.notation import MAX
from checker.lean.syntax.parser import Parser
from checker.lean.syntax.regexes import regex
from checker.lean.syntax.tokens import IDENTIFIER, Token
from checker.lean.syntax.tree import (
    Binder,
    Binding,
    Operator,
    Record,
    Syntax,
    bare,
)
from checker.logic.frozen import frozen

_ALTERNATIVE = regex(r"\s\|\s(?:(?!:=).){0,500}?(?:=>|↦)", re.DOTALL)
_ASSIGNED = regex(
    rf"(?:[\n;]|\b(?:do|then|else)\s|=>)\s*(?:{IDENTIFIER}|\([^()]*\)|⟨[^⟨⟩]*⟩)(?:\s*:[^=\n]*)?\s*\Z"
)
_PLAIN_PROOF = regex(r"\s*(?:by|sorry|rfl)\b")


@frozen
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


def before_proof(tokens: Iterable[Token], text: str) -> Iterator[Token]:
    """The tokens of a theorem up to the `:=`, `where` or `|` that starts its proof."""
    depth = lets = 0
    matching = in_do = False
    previous = ""
    for token in tokens:
        is_field = token.is_word and text[token.start - 1] == "."  # such as `.have`
        if token.kind == "symbol" and not is_field:
            depth += token.nesting
            if depth <= 0:
                in_do |= token.text == "do"
                lets += token.text in ("let", "have", "letI", "haveI") and previous != "."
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
    """Whether a `:=` is that of `x := e` in a `do` block, and not the start of the proof."""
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


def complete_signature(parser: Parser) -> Signature:
    """As `signature`, but checks that the body comes next.

    A term ends at any unknown symbol, so `f : A ↪r B` would otherwise be read as `f : A`. Nothing
    else would notice, if the body goes unread.
    """
    found = signature(parser)
    if parser.token.text not in (":=", "where", "|", "deriving", "") and not parser.at_next_command:
        raise parser.unexpected()
    return found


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
        body = local_functions.value(parser)
    else:
        parser.expect(":=")
        if refined := _refined(parser):
            body = refined
            parser.skip(parser.unexpected(), ("where",))
        else:
            _skip_exact(parser)
            body = parser.term()
    with parser.indented(-1):
        local_functions.skip_hints(parser)
    body = local_functions.with_auxiliaries(parser, body)
    with parser.indented(-1):
        local_functions.skip_hints(parser)
    if parser.token.text != "deriving" and not parser.at_next_command:
        parser.expect_end()
    return body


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
