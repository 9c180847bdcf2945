"""What can be told from the tokens of a type's declaration: which of them matter, and whether its
constructors or fields may be reordered."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from checker.lean.project.outline import Entry, names_in
from checker.lean.syntax.keywords import TYPES
from checker.lean.syntax.regexes import regex
from checker.lean.syntax.tokens import IDENTIFIER, Token, words

# Whichever instance of these a statement finds, it says the same.
_WITHOUT_CHOICE = words("DecidableEq Fintype Finite Nonempty Countable")
_ORDER_FREE = _WITHOUT_CHOICE | words("Repr BEq LawfulBEq ReflBEq")
# With these a term can tell which constructor comes first. The tactics number their cases.
_BY_POSITION = words(
    "ctorIdx toCtorIdx ofNat ctorElim rec recOn casesOn brecOn enumList constructor cases cases' "
    "rcases obtain rintro induction fin_cases left right deriving"
)
_BY_FIELD_POSITION = words(
    "⟨ mk repr reprStr reprPrec noConfusion noConfusionType refine refine' use exists apply "
    "fconstructor econstructor injection"
)
_ENUMERATION = regex(
    rf"\s*(?::\s*Type\s+)?(?:where\s+)?((?:\|\s*{IDENTIFIER}\s*)+)(?:deriving\s.*)?", re.DOTALL
)


def significant_tokens(entry: Entry, tokens: Sequence[Token]) -> Sequence[Token]:
    """For a type, its tokens without `: Type where` and without the `deriving` clause, which
    `derived` accounts for. Any other declaration keeps all its tokens."""
    if entry.keyword not in TYPES:
        return tokens
    texts = [token.text for token in tokens]
    end = texts.index("deriving") if "deriving" in texts else len(texts)
    if entry.keyword != "inductive" or "|" not in texts:
        return tokens[:end]
    first = start = texts.index("|")
    start -= texts[start - 1 : start] == ["where"]
    start -= 2 * (texts[max(start - 2, 0) : start] == [":", "Type"])
    return [*tokens[:start], *tokens[first:end]]


def declared_members(entry: Entry, texts: Sequence[str], lines: Collection[int]) -> set[int]:
    """The tokens that name its constructors or fields where they are declared."""
    if entry.keyword not in TYPES:
        return set()
    return {
        at
        for at, text in enumerate(texts)
        if text in entry.members
        and (
            texts[at - 1] == "|"
            if entry.keyword.endswith("inductive")
            else at in lines and texts[at + 1 : at + 2] == [":"]
        )
    }


def derived(entry: Entry) -> list[str]:
    """The classes that a type derives, less those whose instances all agree. `Repr` is left out
    too, as most types derive it and few statements use it."""
    idle = _WITHOUT_CHOICE | {"Repr"}
    return sorted(set(entry.derives) - idle) if entry.keyword in TYPES else []


def movable_constructors(entry: Entry) -> list[str]:
    """The constructors of an enumeration that may be reordered without changing a derived instance.
    `Inhabited` fixes the first, and a class such as `Ord` fixes all."""
    text = entry.module.code.text[entry.header : entry.command.end]
    if entry.keyword != "inductive" or not (found := _ENUMERATION.fullmatch(text)):
        return []
    classes = set(entry.derives) - _ORDER_FREE
    return [] if classes - {"Inhabited"} else names_in(found[1])[bool(classes) :]


def has_movable_fields(entry: Entry) -> bool:
    """Whether it is a structure, and nothing that it derives depends on the order of its fields."""
    return entry.keyword == "structure" and set(entry.derives) <= _ORDER_FREE | {"Inhabited"}


def may_count_fields(written: Collection[str]) -> bool:
    """Whether the tokens may depend on the order of a structure's fields, as `⟨a, b⟩` and `p.1` do.
    What `may_count_constructors` finds comes on top of this."""
    has_index = "." in written and any(each[0].isdigit() for each in written)
    return has_index or not _BY_FIELD_POSITION.isdisjoint(written)


def may_count_constructors(entry: Entry, written: Collection[str]) -> bool:
    """Whether the tokens may depend on the order of constructors, as `casesOn` does. An elaborator
    such as `proxy_equiv% T` may too, as it can inspect the type."""
    tokens = (*written, *entry.keyword.split())
    return any(each in _BY_POSITION or each.endswith("%") for each in tokens)
