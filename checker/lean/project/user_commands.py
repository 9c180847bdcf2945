"""Uses of the commands that a project defines. We cannot read one, and must not pass it over."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from checker.lean.project.outline import Entry, Module, Scope
from checker.lean.syntax.code import reveal
from checker.lean.syntax.commands import KEYWORDS, Command
from checker.lean.syntax.tokens import WORD_END

if TYPE_CHECKING:
    from checker.lean.project.environment import Environments

_DEFINES_A_COMMAND = re.compile(r'[^"]*("[0-9a-f]*")[^=]*:\s*command\b')


class UserCommands:
    def __init__(self, environments: Environments) -> None:
        self._environments = environments
        self._used: dict[Module, list[Entry]] = {}

    def used_in(self, module: Module) -> list[Entry]:
        """Each as an entry that is named by its first line. One such as `#check` states nothing."""
        if module not in self._used:
            notations = [*self._environments.imported(module, "notations"), *module.notations]
            defined = (_DEFINES_A_COMMAND.match(each.text) for each in notations)
            keywords = {reveal(found[1]).strip() for found in defined if found} - KEYWORDS
            pattern = "|".join(re.escape(each) for each in sorted(keywords) if each[:1].isalpha())
            starts = re.compile(
                rf"^[ \t]*((?:{pattern}){WORD_END}(?:[ \t]+[^\s(:]+)?)", re.MULTILINE
            )
            uses = starts.finditer(module.code.text) if pattern else ()
            self._used[module] = [_entry(module, found) for found in uses]
        return self._used[module]


def _entry(module: Module, found: re.Match[str]) -> Entry:
    at, written = found.start(1), module.code.written(*found.span(1))
    scope = Scope(obstacle="a command that the project defines")
    return Entry(module, Command("theorem", at, at, at, at, ()), scope, f"({written})", at)
