"""A declaration's tokens as a fingerprint sees them, and the notation that they may use."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from checker.lean.fingerprint.layout import layout_marks
from checker.lean.project.environment import Environment, Environments
from checker.lean.project.macros import first_symbols
from checker.lean.project.outline import Entry
from checker.lean.syntax.code import Code, reveal, strip_comments
from checker.lean.syntax.notation import written_with
from checker.lean.syntax.tokens import IDENTIFIER, Token, Tokenizer, words

_MAX_DEPTH = 20  # of quotations inside quotations
_INTERPOLATED = re.compile(r"\{(.*?)\}(?=[^{}]*(?:\{|\Z))", re.DOTALL)
_CATEGORY = re.compile(rf"(?<=\s):\s*({IDENTIFIER})\s*\Z")
_SYNTAX_NAME = re.compile(rf"\s*({IDENTIFIER})\s*:=")
_PATTERN = re.compile(r'\|\s*("[0-9a-f]*")')
_QUOTED_CATEGORY = re.compile(rf"\(\s*({IDENTIFIER})\|")
_SPLICE = re.compile(rf"\$\[.*\]\S*|%?\$(?:{IDENTIFIER})(?::\w+)?(?:[,;]?\*)?", re.DOTALL)
_STANDARD_CATEGORIES = words(
    "term command tactic conv doElem level attr prec prio stx binderPred rcasesPat"
)
_MACROS = words("syntax macro elab macro_rules elab_rules")


@dataclass
class Spelling:
    """A list of tokens, in which syntax quotations and `s!` strings are tokenized too."""

    tokenizer: Tokenizer
    texts: list[str] = field(default_factory=list)
    marks: list[str] = field(default_factory=list)  # what the layout adds
    # By the index of the token. A field of what precedes it has a leading dot.
    names: dict[int, str] = field(default_factory=dict)
    lines: set[int] = field(default_factory=set)  # the tokens that start one

    def add(self, stream: Iterable[Token], code: Code, depth: int = 0) -> None:
        tokens, previous = list(stream), ""
        self.marks += layout_marks(tokens, code)
        for index, token in enumerate(tokens):
            if index and "\n" in code.text[tokens[index - 1].end : token.start]:
                self.lines.add(len(self.texts))
            literal = code.literals.get(token.start, "") if depth < _MAX_DEPTH else ""
            if literal.startswith("`"):
                self.texts.append("`")
                self.add_text(literal.lstrip("`"), depth + 1)
            else:
                self.texts.append(token.text)
            if token.kind == "name":
                self.names[len(self.texts) - 1] = "." * (previous in (".", "|>.")) + token.text
            elif token.kind == "string" and previous.endswith("!") and depth < _MAX_DEPTH:
                for term in _INTERPOLATED.findall(reveal(token.text)):
                    self.add_text(term, depth + 1)
            previous = token.text

    def rearranged(self, order: Sequence[int]) -> Spelling:
        """With the tokens of those indices."""
        return Spelling(
            self.tokenizer,
            [self.texts[old] for old in order],
            self.marks,
            {new: self.names[old] for new, old in enumerate(order) if old in self.names},
            {new for new, old in enumerate(order) if old in self.lines},
        )

    def add_text(self, text: str, depth: int = 0) -> None:
        code = strip_comments(text)
        self.add(self.tokenizer.tokens(code.text, 0, len(code.text)), code, depth)


class NotationIndex:
    def __init__(self, environments: Environments) -> None:
        self._environments = environments
        self._triggers: dict[tuple[Entry, Tokenizer], list[frozenset[str]]] = {}
        self._words: dict[Entry, list[str]] = {}

    def used(self, environment: Environment, written: set[str]) -> Iterator[tuple[int, Entry]]:
        """Each notation that the tokens may use, with its rank among macros, whose order matters.

        A macro is expanded with the rules in force where it is used, which may be later than the
        macro itself. So the tokens that it writes count as written here.
        """
        notations, tokenizer = environment.notations, environment.grammar.tokenizer
        used: set[Entry] = set()
        while found := [
            each
            for each in notations
            if each not in used and any(map(written.issuperset, self._triggers_of(each, tokenizer)))
        ]:
            used.update(found)
            macros = (each for each in found if each.keyword in _MACROS)
            written = written.union(*map(self._written_by, macros))
        rank = 0
        for each in filter(used.__contains__, notations):
            is_ordered = each.keyword in _MACROS - {"syntax"}  # the latest is tried first
            rank += is_ordered
            yield rank if is_ordered else 0, each

    def _written_by(self, notation: Entry) -> list[str]:
        if notation not in self._words:
            environment = self._environments.at(notation)
            spelling = Spelling(environment.grammar.tokenizer)
            spelling.add(environment.tokens(), notation.module.code)
            self._words[notation] = spelling.texts
        return self._words[notation]

    def _triggers_of(self, notation: Entry, tokenizer: Tokenizer) -> list[frozenset[str]]:
        """Sets of tokens. The notation can be used only where all of some set are written."""
        if (notation, tokenizer) not in self._triggers:
            self._triggers[notation, tokenizer] = [
                frozenset(token.text for token in tokenizer.tokens(text, 0, len(text)))
                for text in _triggers(notation)
            ]
        return self._triggers[notation, tokenizer]


def _triggers(notation: Entry) -> Iterator[str]:
    """Texts of which one is present wherever the notation is used: the name of its syntax category,
    if that is the project's, or else its first symbol. "" means that it may be anywhere."""
    if notation.keyword.endswith("_rules"):
        for pattern in map(reveal, _PATTERN.findall(notation.text) or [""]):
            category = _QUOTED_CATEGORY.match(pattern)
            if category and category[1] not in _STANDARD_CATEGORIES:
                yield category[1]
            else:
                rest = _SPLICE.sub(" ", pattern[category.end() if category else 1 :]).split()
                yield from {rest[0], *written_with(rest[0])} if rest else [""]
        return
    if notation.is_macro:  # `@[macro kind] def`, whose kind tells no symbol for certain
        if not re.search("[Tt]actic", " ".join(notation.command.modifiers)):
            yield ""
        return
    left = notation.syntax
    if notation.keyword in _MACROS:
        named = _SYNTAX_NAME.match(left) or _CATEGORY.search(left)
        if named and named[1] not in _STANDARD_CATEGORIES:
            yield named[1]
            return
    yield from [each.split()[0] for each in first_symbols(left)] or [""]
