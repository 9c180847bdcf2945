"""The names that `@[to_additive]` and `@[to_dual]` may give their copies of a definition.

Mathlib guesses such a name word by word. We do not repeat the guess: a name may be a copy's if it
differs from the original's only in words that are translated.
"""

from __future__ import annotations

from checker.lean.project.outline import TRANSLATIONS, Entry, names_in
from checker.lean.syntax.regexes import regex
from checker.logic.names import join

_TRANSLATED = regex(
    "one|zero|[hsnzv]*(?:mul(?:tipl(?:es|iable))?|add|div(?:isible)?|sub|pow(?:ers)?)|inv|neg"
    "|t?(?:prod|sum(?:mable)?)|m?abs|square|even|rootable|[ag]pfree|m?l?conv"
    "|top|bot|inf|sup|min|max|upper|lower|least|greatest|above|below|succ|pred|[lg][et]|i[cio]{2}"
    "|(?:co)?(?:atom|limit|cone|product)|left|right|initial|terminal|_"
)
_OPTIONS = regex(r"\((?:[^()]|\([^()]*\))*(?:\)|\Z)")


def stem(name: str) -> str:
    """The name less the words that may be translated, so `mulShift` and `addShift` agree."""
    return _TRANSLATED.sub("", name.lower())


def copies(entry: Entry) -> list[str]:
    """For each copy that the attribute makes, a name with the same `stem` as the copy's."""
    attribute = entry.attribute(*TRANSLATIONS)
    given = names_in(_OPTIONS.sub("", attribute.argument)) if attribute else []
    if given[:1] in (["existing"], ["self"], ["none"]):
        return []
    sources = [entry.name]
    if entry.keyword == "attribute":
        written = names_in(entry.text.rpartition("]")[2])
        sources = [*written, *(join(entry.scope.namespace, each) for each in written)]
    if not given:
        return [source for source in sources if source]
    if given[0].startswith("_root_."):
        return [given[0].removeprefix("_root_.")]
    parts = given[0].count(".") + 1
    return [join(".".join(source.split(".")[:-parts]), given[0]) for source in sources]
