"""Commands that we cannot read and must not pass over: those that a project defines, and programs
such as `run_cmd`. One may state a theorem, and may declare anything."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from checker.lean.project.macros import first_symbols
from checker.lean.project.outline import Entry, Module, Scope
from checker.lean.project.upstream import BASIC_NAMES
from checker.lean.syntax.commands import Command
from checker.lean.syntax.keywords import DEFINITIONS, KEYWORDS, THEOREMS
from checker.lean.syntax.regexes import regex
from checker.lean.syntax.tokens import IDENTIFIER, WORD_END, words
from checker.logic.frozen import frozen

if TYPE_CHECKING:
    from checker.lean.project.environment import Environments

_MODIFIERS = (
    r"(?:(?:@\[[^\]\n]*\]|(?:private|protected|public|noncomputable|local|scoped|\#time)\b"
    r"|(?:open|set_option|include|omit|attribute|variable|\#\w+)\b[^\n]*?\sin\b)[ \t]*)*+"
)
# What looks like a theorem, but for a keyword that only a missing import can explain.
_LIKE_A_THEOREM = regex(
    rf"^{_MODIFIERS}(({IDENTIFIER})[ \t]+{IDENTIFIER})\s*(?:[(\[{{]|:(?!=))",
    re.MULTILINE,
)
_NO_COMMANDS = KEYWORDS | words(
    "have haveI let letI suffices replace set obtain by_cases by_contra by_contra! wlog generalize "
    "rcases cases induction match if fun with where deriving extends exact apply refine use"
)
_ABBREVIATION = regex(rf"\s*({IDENTIFIER})\s*:=(.*)", re.DOTALL)
_CHANGES_ENVIRONMENT = regex(
    r"elabCommand|elabDecl|addDecl|addAndCompile|addInstance|addAlias|modifyEnv|setEnv|modifyScope"
)
_QUOTES_A_DECLARATION = regex(
    rf"`\(.*?\b(?:{'|'.join(sorted(THEOREMS | DEFINITIONS))}|open|export|variable)\s", re.DOTALL
)
_STATES = regex(rf"\b(?:{'|'.join(sorted(THEOREMS))}|thmDecl)\b")
# Anything after a command that writes one of these may mean something else.
_QUOTES_A_CHANGE = regex(
    r"`\((?:(?!`\().)*?\b(?:(?:notation|infix[lr]?|prefix|postfix|macro_rules|include|namespace)"
    rf"[\s:]|instance\b[^=]*?:\s*[\w.]+\s+(?:{'|'.join(sorted(BASIC_NAMES))})\b)",
    re.DOTALL,
)


@frozen
class Use:
    """One use of such a command, and what it may do."""

    entry: Entry  # named by the start of its first line
    may_state: bool = True  # a theorem
    may_declare: bool = True
    may_change: bool = False  # the notation, the instances of basic types, or the scope
    takes_command: bool = False

    def wraps(self, entry: Entry) -> bool:
        """Whether a declaration that follows it closely may be its argument."""
        if not self.takes_command or entry.module is not self.entry.module:
            return False
        between = entry.module.code.text[self.entry.command.at : entry.command.start]
        return between.count("\n") <= 1


class UserCommands:
    def __init__(self, environments: Environments) -> None:
        self._environments = environments
        self._used: dict[Module, list[Use]] = {}
        self._imported: dict[Module, list[Use]] = {}

    def used_in(self, module: Module) -> list[Use]:
        """The uses in a file, in order."""
        if module not in self._used:
            uses = [*map(_program, module.programs), *self._of_the_project(module)]
            self._used[module] = sorted(uses, key=lambda use: use.entry.command.at)
        return self._used[module]

    def unknown_in(self, module: Module) -> list[Entry]:
        """What may be a theorem, stated by a command of a missing import."""
        if not self._environments.graph.imports(module).missing:
            return []
        known = {use.entry.command.at for use in self.used_in(module)}
        return [
            _entry(module, found.start(), found.span(1), "a command of a missing import")
            for found in _LIKE_A_THEOREM.finditer(module.code.text)
            if found[2] not in _NO_COMMANDS and found.start(1) not in known
        ]

    def before(self, entry: Entry) -> list[Use]:
        """The uses that may have declared something before this entry, the file's own first."""
        module = entry.module
        if module not in self._imported:
            is_defined = bool(self._environments.imported(module, "new_commands"))
            imports = self._environments.graph.view(module, is_public=False).modules
            used = (self.used_in(each) for each in imports if is_defined or each.programs)
            self._imported[module] = [use for uses in used for use in uses if use.may_declare]
        own = (use for use in self.used_in(module) if use.entry.command.at < entry.command.at)
        return [*(use for use in own if use.may_declare), *self._imported[module]]

    def end_of(self, entry: Entry) -> int:
        """Where a declaration ends. The outliner does not know the project's commands, so it takes
        one for a part of the declaration before it. One in column 0 ends that declaration."""
        code, command = entry.module.code, entry.command
        starts = (use.entry.command.start for use in self.used_in(entry.module))
        inside = (at for at in starts if command.body < at < command.end and not code.column(at))
        return next(inside, command.end)

    def _of_the_project(self, module: Module) -> list[Use]:
        definitions = [*self._environments.imported(module, "new_commands"), *module.new_commands]
        keywords = {word: each for each in definitions for word in _keywords(each)}
        if not keywords:
            return []
        listed = "|".join(
            re.escape(each) + WORD_END * each[-1].isalnum()
            for each in sorted(keywords, key=len, reverse=True)
        )
        starts = re.compile(rf"^[ \t]*{_MODIFIERS}(({listed})(?:[ \t]+[^\s(:]+)?)", re.MULTILINE)
        found = starts.finditer(module.code.text)
        return [self._use(module, each, keywords[each[2]]) for each in found]

    def _use(self, module: Module, found: re.Match[str], definition: Entry) -> Use:
        """A command that starts with `#` is assumed only to report, as `#check` does, unless its
        definition shows that it does more."""
        start = found.end() - len(found[0].lstrip())
        entry = _entry(module, start, found.span(1), "a command that the project defines")
        macros = [*self._environments.imported(module, "notations"), *module.notations]
        rules = (_written(each) for each in macros if each.is_macro)
        meaning = " ".join([_written(definition), *(each for each in rules if found[2] in each)])
        may_change = bool(_QUOTES_A_CHANGE.search(meaning))
        takes_command = len(re.findall(r"\bcommand\b", definition.syntax)) > 1
        acts = (
            may_change
            or not found[2].startswith("#")
            or bool(_QUOTES_A_DECLARATION.search(meaning))
            or bool(_CHANGES_ENVIRONMENT.search(definition.module.code.text))
        )
        return Use(entry, acts, acts, may_change, takes_command)


def _keywords(definition: Entry) -> set[str]:
    syntax = definition.syntax
    for other in definition.module.notations:
        if other.keyword == "syntax" and (named := _ABBREVIATION.match(other.text)):
            first = re.compile(rf'\A[^"]*?(?<![\w.]){re.escape(named[1])}{WORD_END}')
            syntax = named[2] if first.match(syntax) and '"' in named[2] else syntax
    return set(first_symbols(syntax)) - KEYWORDS


def _program(entry: Entry) -> Use:
    module, command, written = entry.module, entry.command, _written(entry)
    acts = not entry.keyword.startswith("#") or bool(_CHANGES_ENVIRONMENT.search(module.code.text))
    shown = _entry(module, command.start, (command.at, command.body), "a program")
    may_change = acts and bool(_QUOTES_A_CHANGE.search(written))
    return Use(shown, acts and bool(_STATES.search(written)), acts, may_change)


def _written(entry: Entry) -> str:
    return entry.module.code.written(entry.command.body, entry.command.end)


def _entry(module: Module, start: int, name: tuple[int, int], obstacle: str) -> Entry:
    at, written = name[0], module.code.written(*name)
    command = Command("theorem", start, at, at, at, ())
    return Entry(module, command, Scope(obstacle=obstacle), f"({written})", at)
