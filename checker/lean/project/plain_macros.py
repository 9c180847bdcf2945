"""A `macro` that is no more than a `notation`: symbols and terms, and one quotation of a term."""

from __future__ import annotations

import re

from checker.lean.project.outline import Entry
from checker.lean.syntax.code import reveal, string_value
from checker.lean.syntax.notation import standard_grammar
from checker.lean.syntax.regexes import regex
from checker.lean.syntax.tokens import IDENTIFIER, WORD_END
from checker.logic.frozen import frozen

_STRING = r'"[0-9a-f]*"'
_SHAPE = regex(rf"(.*):\s*term\s*=>\s*({_STRING})\s*", re.DOTALL)
_OPERAND = regex(rf"({IDENTIFIER}):term{WORD_END}")
_ATOMIC = regex(r"atomic\(([^()]*)\)")
_NO_SPACE = regex(rf"noWs{WORD_END}")
_MARK = "ₘₐₖₑ"  # keeps `$a` apart from a name `a` in the quotation


@frozen
class PlainMacro:
    pattern: str  # as the left side of a `notation`
    meaning: str  # as its right side, in source text


def plain_macro(entry: Entry) -> PlainMacro | None:
    found, literals, start = _SHAPE.fullmatch(entry.text), entry.module.code.literals, entry.header
    if not found or not literals.get(start + found.start(2), "").startswith("`("):
        return None
    pattern, meaning = _ATOMIC.sub(r"\1", found[1]), reveal(found[2])[1:]
    if _NO_SPACE.search(pattern) and not _is_closed_by_its_own(pattern):
        return None
    for name in _OPERAND.findall(pattern):
        meaning = re.sub(rf"\${re.escape(name)}(?::term)?{WORD_END}", name + _MARK, meaning)
    # What is left is a bare word such as `num`, an operand of another kind, or a splice.
    rest = _NO_SPACE.sub(
        "", _OPERAND.sub("", re.sub(rf"{_STRING}|:(?:\d+|max|arg|min)", "", pattern))
    )
    if rest.strip() or "$" in meaning or re.match(r"\s*\w+\|", meaning):
        return None
    return PlainMacro(_NO_SPACE.sub("", _OPERAND.sub(rf"\1{_MARK}", pattern)), meaning)


def _is_closed_by_its_own(pattern: str) -> bool:
    """Whether the pattern starts with a symbol, and ends with one that Lean and Mathlib lack. No
    other notation can then parse the same text, so its `noWs` can be ignored."""
    symbols = [string_value(each).strip() for each in re.findall(_STRING, pattern)]
    is_closed = re.fullmatch(rf"(?::\w+)?\s*{_STRING}.*{_STRING}\s*", pattern, re.DOTALL)
    return bool(is_closed) and symbols[-1] not in standard_grammar().tokenizer.symbols
