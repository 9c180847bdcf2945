"""Choosing among the notations that start with one symbol.

Lean parses with each, and keeps those that go furthest, and of them those of the highest priority.
If several remain, the term is overloaded, and its types decide. So beside Lean's `/`, a project's
`notation:60 a "/" b` takes all of `x / y + z`, and ties on `x / y`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from checker.lean.errors import MAX_TOKENS, Doubt, Unreadable
from checker.lean.syntax.attributes import DEFAULT_PRIORITY
from checker.lean.syntax.notation import Rule, claimed_notation
from checker.lean.syntax.tree import Choice, Skipped, Syntax

if TYPE_CHECKING:
    from checker.lean.syntax.parser import Parser

Parsed = tuple[Syntax, int]  # a term and its precedence
# A rule that wants a term before one of these fails in Lean too, as `++` does in `n++ = m`.
_START_NO_TERM = ("", ")", "]", "}", "⟩", ",", ":", ":=", "=", "≠", "≤", "≥", "↔", "∧", "∨", "→")


class _Parse(NamedTuple):
    end: int
    priority: int
    is_own: bool
    precedence: int
    expand: Callable[[], Syntax]


def parse(
    parser: Parser,
    rules: Sequence[Rule],
    left: tuple[Syntax, ...],
    built_in: Callable[[], Parsed | None] | None = None,
) -> Parsed | None:
    """Parses with every rule, and keeps the longest match.

    `left` holds the term before the symbol, if any. `built_in` parses a competing form that is in
    the parser's own code, as `xs[i]` is.
    """
    start, depth, (_, symbol, at, _) = parser.index, parser.depth, parser.token
    operands: dict[tuple[int, int], tuple[Syntax, int]] = {}

    def operand(minimum: int) -> Syntax:
        if (key := (parser.index, minimum)) not in operands:
            operands[key] = parser.term(minimum), parser.index
        term, end = operands[key]
        parser.move_to(end)
        return term

    def by_rule(rule: Rule) -> _Parse:
        if rule.expand is None:
            raise claimed_notation(symbol, at)
        found = left
        for part in rule.parts[len(left) :]:
            if isinstance(part, int):
                found += (operand(part),)
            else:
                parser.expect(part)
        expand = partial(rule.expand, at, found)
        return _Parse(parser.index, rule.priority, rule.is_own, rule.precedence, expand)

    def by_itself() -> _Parse | None:
        found = built_in and built_in()
        return found and _Parse(parser.index, DEFAULT_PRIORITY, False, found[1], lambda: found[0])

    if len(rules) == 1 and not built_in:
        only = by_rule(rules[0])
        return only.expand(), only.precedence
    attempts: list[Callable[[], _Parse | None]] = [partial(by_rule, rule) for rule in rules]
    parses: list[_Parse] = []
    errors = []
    for attempt in (by_itself, *attempts):
        parser.move_to(start)
        parser.depth = depth
        parser.attempts += 1
        if parser.attempts > MAX_TOKENS:
            raise Doubt("nesting limit", "too many ways to parse overloaded notation", at)
        try:
            parses += filter(None, [attempt()])
        except Unreadable as error:
            if isinstance(error, Doubt) or error.blocker == "nesting limit":
                raise
            errors.append((parser.index, error))
    parser.depth = depth
    best = max((each[:2] for each in parses), default=(start, 0))
    # A rule that got as far as the best one before it failed may succeed in Lean, with syntax that
    # we lack. It would then win, so its error is raised.
    if parses and parser.tokens[best[0]].text in _START_NO_TERM:
        errors = [each for each in errors if each[0] != best[0]]
    if errors and (furthest := max(errors, key=lambda each: each[0]))[0] >= best[0]:
        raise furthest[1]
    parser.move_to(best[0])
    return _overloaded(at, symbol, [each for each in parses if each[:2] == best])


def _overloaded(at: int, symbol: str, parses: list[_Parse]) -> Parsed | None:
    def meaning(found: _Parse) -> Syntax:
        try:
            return found.expand()
        except Unreadable as error:
            return Skipped(at, error)

    if len(parses) < 2:
        return (parses[0].expand(), parses[0].precedence) if parses else None
    choice = Choice(at, tuple(map(meaning, parses)), symbol, sum(each.is_own for each in parses))
    return choice, min(each.precedence for each in parses)
