"""The lemmas that `simp` and `grind` would use unasked, and that may rest on a `sorry`."""

import re
from collections.abc import Iterable, Iterator

from checker.lean.project.outline import Entry, Module, Scope, names_in
from checker.lean.syntax.commands import split_commands
from checker.lean.syntax.tokens import WORD_END, WORD_START
from checker.logic.names import short_name

_UNPROVED = re.compile(rf"{WORD_START}(?:sorry|admit|stop|axiom|native_decide|bv_decide){WORD_END}")
_ATTRIBUTES = ("simp", "grind")


def unproved_lemmas(imports: Iterable[Module], own: Module) -> Iterator[tuple[str, str]]:
    """The attribute and name of each such lemma, so that a certificate can switch it off.

    A false `@[simp]` theorem would otherwise be used in its own refutation. Once one is in force,
    any later proof may have used it without naming it, so every later lemma is in doubt too.
    """
    doubtful: dict[str, Entry] = {}
    is_any_automatic = False
    for module in (*(each for each in imports if each is not own), own):
        if not (doubtful or _UNPROVED.search(module.code.text)):
            continue
        commands = (each for each in split_commands(module.code) if each.keyword == "attribute")
        entries = [*module.declared, *(Entry(module, each, Scope()) for each in commands)]
        for entry in sorted(entries, key=lambda each: each.command.at):
            cited = [doubtful[n] for n in map(short_name, names_in(entry.text)) if n in doubtful]
            if entry.name:
                is_open = entry.keyword == "axiom" or _UNPROVED.search(entry.text)
                if not (is_open or cited or (is_any_automatic and not entry.is_definition)):
                    continue
                doubtful[short_name(entry.name)] = entry
            for attribute in entry.attributes:
                if attribute.name in _ATTRIBUTES and not attribute.kind:
                    for lemma in [entry] if entry.name else cited:
                        is_any_automatic = True
                        is_lemma = not lemma.is_definition or lemma.keyword == "axiom"
                        if is_lemma and (module is own or not lemma.is_private):
                            yield attribute.name, lemma.name
