"""A project's own notation, as rules for the parser. An unreadable one still claims its symbol."""

from __future__ import annotations

import re
from itertools import islice
from typing import TYPE_CHECKING

from checker.lean.errors import MAX_TOKENS, Unreadable
from checker.lean.project.outline import Entry
from checker.lean.syntax.attributes import priority, stated_priority
from checker.lean.syntax.code import reveal
from checker.lean.syntax.notation import ARGUMENT, LEAD, MAX, MIN, Expand, Rule, standard_grammar
from checker.lean.syntax.parser import Parser
from checker.lean.syntax.tokens import IDENTIFIER
from checker.lean.syntax.tree import Apply, Parentheses, Syntax, children, descendants

if TYPE_CHECKING:
    from checker.lean.project.environment import Environments

_LEVELS = {"max": MAX, "arg": ARGUMENT, "lead": LEAD, "min": MIN}
_LEVEL = r"(?:\s*:\s*(\w+))?"
_HEAD = re.compile(rf"{_LEVEL}(?:\s*\((?:name|priority|prettyPrint)\s*:=[^)]*\))*")
_ITEM = re.compile(rf'\s*(?:("[0-9a-f]*")|({IDENTIFIER}){_LEVEL})')
_STRING = re.compile(r'"[0-9a-f]*"')
_CATEGORY = re.compile(r":\s*(\w+)\s*(?:=>|\Z)")
_ANTIQUOTATION = re.compile(rf"\$(?:{IDENTIFIER})(?::\w+)?")
_QUOTED_CATEGORY = re.compile(r"\(\s*(\w+)\|")
_PATTERN = re.compile(r'\|\s*("[0-9a-f]*")')


def rules_of(entry: Entry, environments: Environments) -> list[Rule]:
    if entry.keyword in ("macro_rules", "elab_rules"):
        return _claimed(_rewritten_symbols(entry))
    left = entry.text.partition("=>")[0]
    category = _CATEGORY.search(entry.text)
    if entry.keyword in ("macro", "syntax", "elab") and category and category[1] != "term":
        return []
    try:
        return [_rule(entry, left, environments)]
    except ValueError:
        return _claimed([symbol for symbol in map(_symbol, _STRING.findall(left)) if symbol][:1])


def _symbol(hidden: str) -> str:
    return re.sub(r"\\(.)", r"\1", reveal(hidden)).strip()


def _claimed(symbols: list[str]) -> list[Rule]:
    return [Rule(MAX, parts, None) for symbol in symbols for parts in ((symbol,), (0, symbol))]


def _rewritten_symbols(entry: Entry) -> list[str]:
    """The first symbol of each term that `macro_rules` gives a new meaning."""
    symbols = []
    for pattern in map(reveal, _PATTERN.findall(entry.text)):
        category = _QUOTED_CATEGORY.match(pattern)
        if not category or category[1] == "term":
            text = _ANTIQUOTATION.sub(" ", pattern[category.end() if category else 1 :])
            tokens = standard_grammar().tokenizer.tokens(text, 0, len(text))
            symbols += [token.text for token in tokens][:1]
    return symbols


def _level(text: str | None, default: int) -> int:
    return default if text is None else _LEVELS.get(text) or int(text)


def _rule(entry: Entry, left: str, environments: Environments) -> Rule:
    """Raises ValueError for anything but plain `notation`, `infix`, `prefix` and `postfix`."""
    head = _HEAD.match(left)
    if not head or "=>" not in entry.text or _ITEM.sub("", left[head.end() :]).strip():
        raise ValueError(left)
    items = _ITEM.findall(left, head.end())
    parts = tuple(_symbol(text) if text else _level(level or None, 0) for text, _, level in items)
    names = [name for _, name, _ in items if name]
    symbols = [part for part in parts if isinstance(part, str)]
    if not symbols or any(len(symbol.split()) != 1 for symbol in symbols):
        raise ValueError(left)
    if (rank := priority(stated_priority(left))) is None:
        raise ValueError(left)
    closed = isinstance(parts[0], str) and isinstance(parts[-1], str)
    level, symbol = _level(head[1], MAX if closed else LEAD), symbols[0]
    shapes: dict[str, tuple[str | int, ...]] = {
        "notation": parts,
        "notation3": parts,
        "infix": (level + 1, symbol, level + 1),
        "infixl": (level, symbol, level + 1),
        "infixr": (level + 1, symbol, level),
        "prefix": (symbol, level),
        "postfix": (level, symbol),
    }
    if entry.keyword not in shapes or symbol not in shapes[entry.keyword][:2]:
        raise ValueError(left)
    start = entry.command.body + len(left) + len("=>")
    expand = _expansion(entry, start, names, environments)
    return Rule(level, shapes[entry.keyword], expand, priority=rank)


def _expansion(entry: Entry, start: int, names: list[str], environments: Environments) -> Expand:
    def expand(at: int, operands: tuple[Syntax, ...]) -> Syntax:
        code, grammar = entry.module.code, environments.at(entry).grammar
        tokens = grammar.tokenizer.tokens(code.text, start, entry.command.end)
        try:
            parser = Parser(
                code, tokens, start, grammar, dict(zip(names, operands, strict=False)), entry
            )
            meaning = parser.term()
            parser.expect_end()
        except Unreadable as error:
            error.place = error.place or entry.place(error.at)
            raise
        if next(islice(descendants(meaning), MAX_TOKENS, None), None):
            raise Unreadable("size limit", "a notation expands to too large a term", at)
        _relocate(meaning, at, {id(operand) for operand in operands})
        if entry.keyword.startswith("notation"):
            return Parentheses(at, meaning)
        if isinstance(meaning, Apply):
            return Apply(at, meaning.function, meaning.arguments + operands, meaning.named)
        return Apply(at, meaning, operands)

    return expand


def _relocate(syntax: Syntax, at: int, operands: set[int]) -> None:
    """Move what a notation wrote to the place where it is used."""
    if id(syntax) not in operands:
        syntax.at = at
        operands.add(id(syntax))  # the meanings of an overloaded notation share their parts
        for child in children(syntax):
            _relocate(child, at, operands)
