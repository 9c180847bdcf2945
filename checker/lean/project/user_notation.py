"""A project's own notation, as rules for the parser. An unreadable one still claims its symbol."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from checker.lean.errors import MAX_TOKENS, Unreadable
from checker.lean.project.conventions import ANSWER_RULE, ANSWER_SYNTAX
from checker.lean.project.macros import first_symbols, unmarked_forms
from checker.lean.project.outline import Entry
from checker.lean.project.plain_macros import plain_macro
from checker.lean.syntax.attributes import priority, stated_priority
from checker.lean.syntax.code import Code, string_value, strip_comments
from checker.lean.syntax.notation import (
    ARGUMENT,
    BINDER_RELATIONS,
    LEAD,
    MAX,
    MIN,
    Expand,
    Rule,
    in_binder,
)
from checker.lean.syntax.parser import Parser
from checker.lean.syntax.regexes import regex
from checker.lean.syntax.tokens import IDENTIFIER
from checker.lean.syntax.tree import Apply, Origin, Parentheses, Syntax, children, descendants
from checker.logic.names import HYGIENE_MARK

if TYPE_CHECKING:
    from checker.lean.project.environment import Environments

_LEVELS = {"max": MAX, "arg": ARGUMENT, "lead": LEAD, "min": MIN}
_LEVEL = r"(?:\s*:\s*(\w+))?"
_HEAD = regex(rf"{_LEVEL}(?:\s*\((?:name|priority|prettyPrint)\s*:=[^)]*\))*")
_ITEM = regex(rf'\s*(?:("[0-9a-f]*")|({IDENTIFIER}){_LEVEL})')
_ABBREVIATION = regex(rf"\s*{IDENTIFIER}\s*:=")
_NOT_RESERVED = regex(r'&"[0-9a-f]*"')  # such a word is still a name wherever a term stands
_SYNTAXES = ("macro", "syntax", "elab")
_CATEGORY = regex(r":\s*(\w+)\s*(?:=>|\Z)")


def rules_of(entry: Entry, environments: Environments) -> list[Rule]:
    if entry.is_macro:
        return claims(environments.rewritten(entry))
    if entry.keyword == "syntax" and ANSWER_SYNTAX.match(entry.text):
        return [ANSWER_RULE]
    if forms := unmarked_forms(entry):
        return claims(forms)
    left = entry.syntax
    category = _CATEGORY.search(entry.text) if entry.keyword in _SYNTAXES else None
    if entry.keyword == "binder_predicate" or (category and category[1] == "binderPred"):
        symbols = first_symbols(left)
        return claims([in_binder(each) if each in BINDER_RELATIONS else each for each in symbols])
    if category and category[1] != "term":
        return []
    if entry.keyword == "syntax" and _ABBREVIATION.match(entry.text):
        left = _NOT_RESERVED.sub("", left)
    try:
        if entry.keyword == "macro" and (macro := plain_macro(entry)):
            return [_rule(entry, macro.pattern, environments, strip_comments(macro.meaning))]
        return [_rule(entry, left, environments)]
    except ValueError:
        return claims(first_symbols(left))


def _symbol(hidden: str) -> str:
    return string_value(hidden).strip()


def claims(symbols: list[str]) -> list[Rule]:
    """Rules with no expansion, which make the parser refuse these symbols."""
    return [Rule(MAX, parts, None) for symbol in symbols for parts in ((symbol,), (0, symbol))]


def _level(text: str | None, default: int) -> int:
    return default if text is None else _LEVELS.get(text) or int(text)


def _rule(entry: Entry, left: str, environments: Environments, quoted: Code | None = None) -> Rule:
    """Raises ValueError for anything but plain `notation`, `infix`, `prefix` and `postfix`, or a
    macro whose meaning is `quoted`."""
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
        **({"macro": parts} if quoted else {}),
        "infix": (level + 1, symbol, level + 1),
        "infixl": (level, symbol, level + 1),
        "infixr": (level + 1, symbol, level),
        "prefix": (symbol, level),
        "postfix": (level, symbol),
    }
    if entry.keyword not in shapes or symbol not in shapes[entry.keyword][:2]:
        raise ValueError(left)
    expand = _expansion(entry, quoted, names, environments)
    return Rule(level, shapes[entry.keyword], expand, priority=rank)


def _expansion(
    entry: Entry, quoted: Code | None, names: list[str], environments: Environments
) -> Expand:
    code = quoted or entry.module.code
    start = 0 if quoted else entry.command.body + len(entry.syntax) + len("=>")

    def expand(at: int, operands: tuple[Syntax, ...]) -> Syntax:
        environment = environments.at(entry)
        # Without hygiene a name means what it does at the use, such as the type being declared.
        mark = f"{HYGIENE_MARK}n{next(environments.expansions)}"
        origin = None if environment.option("hygiene") == "false" else Origin(entry, mark)
        given = dict(zip(names, operands, strict=False))
        try:
            environment.check_comments()
            tokens = (
                environment.grammar.tokenizer.tokens(code.text, 0, len(code.text))
                if quoted
                else environment.tokens(start)
            )
            parser = Parser(code, tokens, start, environment.grammar, given, origin)
            meaning = parser.term()
            parser.expect_end()
        except Unreadable as error:
            error.place = error.place or entry.place(None if quoted else error.at)
            raise
        if next(islice(descendants(meaning), MAX_TOKENS, None), None):
            raise Unreadable("size limit", "a notation expands to too large a term", at)
        _relocate(meaning, at, {id(operand) for operand in operands})
        if quoted or entry.keyword.startswith("notation"):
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
