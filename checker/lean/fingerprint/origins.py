"""Where a name may come from if no outline lists it: a command that we cannot read, a copy made by
`to_additive`, or `open private`. A fingerprint must change when such a source does."""

from __future__ import annotations

from collections.abc import Iterator

from checker.lean.project import upstream
from checker.lean.project.environment import Environment, Environments
from checker.lean.project.outline import Entry, Scope, names_in
from checker.lean.project.translations import stem
from checker.lean.project.user_commands import Use
from checker.lean.syntax.commands import Command
from checker.lean.syntax.regexes import regex
from checker.logic.names import join

_AT_THE_MARGIN = regex(r"\n(?=[^\s|)\]}⟩])")


class Origins:
    def __init__(self, environments: Environments) -> None:
        self._environments = environments
        self._commands: dict[Use, tuple[Entry, list[str]]] = {}

    def of(self, environment: Environment, parts: set[str]) -> Iterator[tuple[str, Entry]]:
        """Each possible source of these parts of names, with a label for its kind."""
        shared = self._environments
        copies = shared.copies(environment.module)
        for part in parts if copies else ():
            for name in (join(each, part) for each in environment.open_namespaces):
                originals = () if environment.exact(name) else copies.get(stem(name), ())
                yield from ((f"copy {part}", each) for each in originals if environment.sees(each))
        for part in parts.intersection(environment.scope.opened_private):
            for each in shared.graph.by_last_part.get(part, ()):
                if each.is_private and each.module in environment.imports.modules:
                    yield f"private {part}", each
        for use in shared.commands.before(environment.entry):
            command, names = self._command(use)
            # A heuristic: what a command declares is named in it, or after its first argument.
            is_named = not parts.isdisjoint(names) or any(names[0] in each for each in parts)
            if is_named or use.may_change:
                yield "command", command

    def _command(self, use: Use) -> tuple[Entry, list[str]]:
        """The use of a command as an `Entry` that spans its text, and the names in that text. If it
        has none, the list is `[""]`, which matches every name."""
        if use not in self._commands:
            module, start, at = use.entry.module, use.entry.command.start, use.entry.command.at
            margin = _AT_THE_MARGIN.search(module.code.text, at)
            end = margin.start() if margin else len(module.code.text)
            # It has no scope of its own, and takes that of the nearest declaration.
            around = (*module.declared, *module.theorems)
            nearest = min(around, key=lambda each: abs(each.command.at - at), default=None)
            command = Command("command", start, at, at, end, ())
            entry = Entry(module, command, nearest.scope if nearest else Scope(), header=at)
            written = names_in(module.code.written(at, end))[1:]
            names = [part for name in written for part in name.split(".")]
            own = [each for each in names if not upstream.is_namespace(each)]
            self._commands[use] = entry, own or [""]
        return self._commands[use]
