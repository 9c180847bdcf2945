"""Whether a proof is left unfinished, by `sorry`, `admit` or the like, told from its text."""

from __future__ import annotations

import re
from collections.abc import Iterable

from checker.lean.project.macros import first_symbols
from checker.lean.project.outline import Entry
from checker.lean.syntax.code import reveal
from checker.lean.syntax.regexes import regex
from checker.lean.syntax.tokens import WORD_END, WORD_START

# The tactics' names are not reserved, so `stop` may be a variable and `admit` a definition.
_WORD = regex(
    rf"(?=[«sap])(?:«[^»\n]*»|{WORD_START}(?:(?P<keyword>sorry|sorryAx){WORD_END}"
    r"|(?P<tactic>(?:admit|plausible)(?=[ \t]*(?:[\n;,)⟩\]}}|]|<;>|\Z))|stop(?=\s+[a-z·(]))))"
)
_BY = regex(rf"{WORD_START}(?:by|decreasing_by){WORD_END}")
_COMBINATORS = (
    r"by|decreasing_by|try|repeat|all_goals|any_goals|focus|classical|first\s*\|(?:.*\|)?"
)
_BEFORE_TACTIC = regex(
    rf"(?:{WORD_START}(?:{_COMBINATORS}|(?:open|set_option)\s.*\sin)|;|<;>|\s·|^\s*[.{{]"
    r"|(?:\||\b(?:case|next|on_goal)\s)(?:(?!fun\b|λ).)*=>)[\s(]*\Z",
    re.MULTILINE,
)
_CONTEXT = 400  # characters
_ONLY_GIVES_UP = regex(r"\(\s*(?:\w+\|)?[\s(]*(?:(?:by|exact|all_goals)\s+)*(?:sorry|admit)[\s)]*")


def gives_up(text: str, start: int, end: int, synonyms: Iterable[str] = ()) -> bool:
    """Whether `text[start:end]` has such a word. `text` is that of a `Code`, so has no comments."""
    for found in _WORD.finditer(text, start, end):
        if found["keyword"] or (found["tactic"] and _starts_tactic(text, start, found.start())):
            return True
    patterns = (re.compile(WORD_START + re.escape(word) + WORD_END) for word in synonyms)
    return any(pattern.search(text, start, end) for pattern in patterns)


def synonyms_of_sorry(notations: Iterable[Entry]) -> list[str]:
    """The words defined as `sorry`, as by ``macro "todo" : tactic => `(tactic| sorry)``."""
    return [
        word
        for each in notations
        if each.keyword == "macro"
        and _ONLY_GIVES_UP.fullmatch(reveal(each.text.partition("=>")[2].strip()))
        for word in first_symbols(each.syntax)
    ]


def _starts_tactic(text: str, start: int, at: int) -> bool:
    """Whether the word at `at` is a tactic, and not a name: it follows `by`, `;`, `·` or the like,
    or starts a line in the column of the tactic above."""
    if not _BY.search(text, start, at):
        return False
    if _BEFORE_TACTIC.search(text, max(start, at - _CONTEXT), at):
        return True
    *lines, indent = text[text.rfind("\n", 0, start) + 1 : at].split("\n")
    above = next((line for line in reversed(lines) if line[: len(indent) + 1].strip()), "")
    before = above[: len(indent)]
    is_listed = text[start:at].rstrip().endswith(tuple(",[⟨"))
    is_aligned = not before.strip() or bool(_BEFORE_TACTIC.search(before))
    return not indent.strip() and is_aligned and not is_listed
