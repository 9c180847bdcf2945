"""Which forms of term a project's macro may rewrite, or "claims".

We run no macro, so every use of a claimed form is refused. A form is named by its first symbol, or
is `NUMERAL` or `ANY_TERM`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from checker.lean.project.outline import MACRO_ATTRIBUTES, Entry
from checker.lean.syntax.code import reveal, string_value
from checker.lean.syntax.keywords import KEYWORDS
from checker.lean.syntax.notation import (
    ANY_TERM,
    BINDER_RELATIONS,
    NUMERAL,
    in_binder,
    standard_grammar,
    written_with,
)
from checker.lean.syntax.regexes import regex
from checker.lean.syntax.tokens import IDENTIFIER, unescaped, words
from checker.logic.names import short_name

_STRING = regex(r'"[0-9a-f]*"')
_ALTERNATIVE = regex(r"[\s()?*&]*(?:<\|>|[?*])[\s()&]*(?:\w+:)?[\s(&]*")
_ANTIQUOTATION = regex(rf"\$(?:{IDENTIFIER}|\((?:[^()]|\([^()]*\))*+\))(?::(\w+))?")
_QUOTED_CATEGORY = regex(r"\(\s*([\w.]+)\|")
_PATTERN = regex(r'\|\s*("[0-9a-f]*")')
_OTHER_CATEGORY = regex(r"[^|]*?:\s*(?!term\b)\w")
_INNER_MATCH = regex(r"\b(?:match|fun|let)\b")
_AUTOMATIC_NAME = regex(r"\bterm_*([^\w»][^_»]*)")
_WORD_NAME = regex(r"term(?!(?:Dep)?IfThenElse)[A-Z]")
_OPTIONS = regex(r"\A:\w+|\((?:name|priority|kind)\s*:=[^)]*\)")
_BARE_SYNTAX = regex(r"\s*(?:\w+:)?(num|scientific|ident|term)(?::\w+)?\s*:\s*term\s*\Z")
# Lean's own notation expands to these, so a macro for one reaches further than it shows.
_BENEATH_NOTATION = words(
    "binop binop_lazy binrel binrel_no_prop unop leftact rightact And Or Not Iff Exists Ne ite "
    "dite Membership.mem Dvd.dvd theorem example def abbrev"
)
_NUMERALS = ("num", "scientific")


def first_symbols(syntax: str) -> list[str]:
    """The symbols with which a syntax may start: the first, its alternatives, and what follows
    if it is optional."""
    symbols: list[str] = []
    end = 0
    for found in _STRING.finditer(syntax):
        before = syntax[:end].rpartition('"')[0].rpartition('"')[0].rstrip()
        is_another = before.endswith(("optional(", "unicode("))
        if symbols and not is_another and not _ALTERNATIVE.fullmatch(syntax, end, found.start()):
            break
        if symbol := string_value(found[0]).strip():
            symbols.append(symbol)
        end = found.end()
    return symbols


def unmarked_forms(entry: Entry) -> list[str]:
    """What a `macro` or `syntax` claims without adding a symbol.

    `syntax num : term` claims every numeral. One that redefines a command such as `lemma` claims
    every term, unless it only expands to another keyword.
    """
    if bare := _BARE_SYNTAX.match(_OPTIONS.sub("", entry.syntax)):
        return [NUMERAL if bare[1] in _NUMERALS else ANY_TERM]
    if entry in entry.module.new_commands and KEYWORDS.intersection(first_symbols(entry.syntax)):
        quoted = _STRING.fullmatch(entry.text.partition("=>")[2].strip())
        fixed = _ANTIQUOTATION.sub(" ", reveal(quoted[0]) if quoted else "")
        if not set(re.findall(r"\w+|[^\s\w()\[\]:=*?$|]", fixed)) <= KEYWORDS | {"command"}:
            return [ANY_TERM]
    return []


def rewritten_forms(entry: Entry, earlier: Iterable[Entry]) -> list[str]:
    """The forms of term to which `macro_rules` or the like gives a new meaning."""
    if attribute := entry.attribute(*MACRO_ATTRIBUTES):
        forms = _of_kind(unescaped(attribute.argument.strip()), entry, earlier)
    elif _OTHER_CATEGORY.match(_OPTIONS.sub("", entry.text)):
        return []
    else:
        forms = _of_patterns(entry.text)
    return [each for form in forms for each in written_with(form)]


def _of_patterns(text: str) -> list[str]:
    forms = []
    for found in _PATTERN.finditer(text):
        pattern = reveal(found[1])
        category = _QUOTED_CATEGORY.match(pattern)
        if category and category[1] != "term":
            continue
        written = pattern[category.end() if category else 1 :]
        fixed = _ANTIQUOTATION.sub(" ", written)
        tokens = [each.text for each in standard_grammar().tokenizer.tokens(fixed, 0, len(fixed))]
        if tokens[:1] == ["satisfies_binder_pred"]:
            forms += [in_binder(each) for each in tokens if each in BINDER_RELATIONS][:1]
        elif _BENEATH_NOTATION.intersection(tokens[:1]):
            forms.append(ANY_TERM)
        elif tokens and not (set(tokens) == {"*"} and written.rstrip().endswith("*")):
            forms.append(tokens[0])
        elif not _INNER_MATCH.search(text, 0, found.start()):  # else this is an inner `match`
            kinds = set(_ANTIQUOTATION.findall(written))
            forms += [NUMERAL] if kinds <= set(_NUMERALS) else []
            forms += [ANY_TERM] if kinds <= {"", "term", "ident"} else []
    return forms


def _of_kind(kind: str, macro: Entry, earlier: Iterable[Entry]) -> list[str]:
    """What `@[macro kind]` rewrites. A kind of the project's own is claimed by its `syntax`."""
    if automatic := _AUTOMATIC_NAME.search(kind):
        tokens = standard_grammar().tokenizer.tokens(automatic[1], 0, len(automatic[1]))
        return [token.text for token in tokens][:1]
    last = short_name(kind)
    name = re.compile(rf"name\s*:=\s*(?:\S*\.)?«?{re.escape(last)}»?\s*\)")
    is_own = (
        _WORD_NAME.match(last)
        or any(name.search(each.text) for each in earlier)
        or any(short_name(each.name) == last for each in macro.module.declared if each is not macro)
    )
    if is_own or re.search("[Tt]actic|[Cc]ommand", kind):
        return []
    return [NUMERAL if kind in _NUMERALS else ANY_TERM]


def first_use(forms: Iterable[str], tokens: Iterable[str]) -> str:
    """One of the rewritten forms that these tokens may have, if any."""
    written = set(tokens)
    written |= {ANY_TERM, *map(in_binder, written & BINDER_RELATIONS)}
    written |= {NUMERAL for each in written if each[:1].isdecimal()}
    return next((form for form in forms if form in written), "")
