"""Pairs the theorems of two sources, and classifies the pairs that need no solver."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePath

from checker.judge.compare.canonical_hash import Keys
from checker.judge.results import Change, Comparison, Difference, lasting_name
from checker.logic.statement import Declaration, Statement, is_unread, project_definitions


@dataclass(frozen=True)
class Pair:
    old: Declaration | None
    new: Declaration | None
    comparison: Comparison | None  # None until `compare` has been asked
    kept: frozenset[str] = frozenset()  # its definitions that both sources have under one name

    def settled(self, comparison: Comparison) -> list["Pair"]:
        """Theorems of two names are one only if they say the same."""
        old, new = self.old, self.new
        if old and new and not have_one_name(old, new) and comparison.change is not Change.RENAMED:
            return [added(new), removed(old)]
        return [replace(self, comparison=comparison)]


def pair_up(old: Sequence[Declaration], new: Sequence[Declaration]) -> list[Pair]:
    """A pair for each new theorem, in order, and then one for each that was removed."""
    matching = _Matching(old, new)
    # One name may belong to several theorems, in files that never import each other.
    matching.match(lambda d: d.fingerprint and (lasting_name(d.name), _home(d), d.fingerprint))
    matching.match(lambda d: lasting_name(d.name) == d.name and (d.name, _home(d)))
    matching.match(lambda d: d.fingerprint and (lasting_name(d.name), d.fingerprint))
    # An example has no name, so it is known by what it says before it is known by its position.
    says = partial(_example_key, keys=Keys())
    matching.match(lambda d: (key := says(d)) and (key, _home(d)))
    matching.match(says)
    matching.match(lambda d: (lasting_name(d.name), _home(d)))
    matching.match(lambda d: d.name)

    pairs = {
        index: _without_keys(old[partner], new[index])
        for index, partner in matching.partners.items()
    }
    may_be_renamed = matching.spare_old and len(matching.partners) < len(new)
    kept: frozenset[str] = frozenset()
    if may_be_renamed or None in pairs.values():
        kept = _definition_names(old) & _definition_names(new)
    keys = Keys(kept)
    if may_be_renamed:
        for by in (keys, Keys(kept, by_name=True)):
            matching.match_renamed(by)

    def pair(index: int) -> Pair:
        if index not in matching.partners:
            return added(new[index])
        return pairs.get(index) or _with_keys(old[matching.partners[index]], new[index], keys)

    return [*map(pair, range(len(new))), *map(removed, matching.spare_old.values())]


def added(new: Declaration) -> Pair:
    return Pair(None, new, Comparison(Change.ADDED, "The old source lacks it."))


def removed(old: Declaration) -> Pair:
    return Pair(old, None, Comparison(Change.REMOVED, "The new source lacks it.", old))


def have_one_name(old: Declaration, new: Declaration) -> bool:
    return lasting_name(old.name) == lasting_name(new.name)


def unchanged(old: Declaration, new: Declaration, note: str = "") -> Comparison:
    if have_one_name(old, new):
        return Comparison(Change.SAME, f"It says the same. {note}".strip(), old)
    return Comparison(Change.RENAMED, f"It says the same as {old.name} did. {note}".strip(), old)


def by_tokens(old: Declaration, new: Declaration) -> Comparison:
    """The comparison of statements whose meaning is not known, or not all of it."""
    it = "Part of what it uses" if old.statement and new.statement else "It"
    if not (old.fingerprint and new.fingerprint):
        return Comparison(Change.UNSUPPORTED, f"{it} cannot be read, so it was not compared.", old)
    if old.fingerprint == new.fingerprint:
        reason = f"{it} cannot be read. Its text is unchanged, and so is all that it reaches."
        if missing := ", ".join(new.missing_imports):
            reason = f"{it} cannot be read. Its text is unchanged, but it may rest on {missing}, "
            reason += "which was not found and so was not compared."
        return Comparison(Change.UNSUPPORTED, reason, old)
    if old.text.split() == new.text.split():
        reason = f"{it} cannot be read, and a variable, a name or a declaration in it has changed."
        return Comparison(Change.CHANGED, reason, old)
    reason = f"{it} cannot be read, and its text or that of something it reaches has changed."
    return Comparison(Change.CHANGED, reason, old, (Difference("statement", old.text, new.text),))


def _understood(declaration: Declaration) -> Statement | None:
    """Its statement, unless that reaches an unread definition, whose edits would be missed."""
    statement = declaration.statement
    if statement is None or any(map(is_unread, project_definitions(*statement.roots))):
        return None
    return statement


def _home(declaration: Declaration) -> tuple[str, str]:
    return declaration.module, PurePath(declaration.location.path).name


def _without_keys(old: Declaration, new: Declaration) -> Pair | None:
    """Most theorems are untouched, and need no more than this."""
    try:
        if not (_understood(old) and _understood(new)):
            return Pair(old, new, by_tokens(old, new))
        is_untouched = old.statement == new.statement
    except RecursionError:
        return Pair(old, new, by_tokens(old, new))
    return Pair(old, new, unchanged(old, new)) if is_untouched else None


def _with_keys(old: Declaration, new: Declaration, keys: Keys) -> Pair:
    if (key := _key(old, keys)) and key == _key(new, keys):
        return Pair(old, new, unchanged(old, new))
    return Pair(old, new, None, _definition_names((old, new)).intersection(keys.kept))


def _key(declaration: Declaration, keys: Keys) -> str:
    try:
        return keys.statement(statement) if (statement := _understood(declaration)) else ""
    except RecursionError:
        return ""


def _example_key(declaration: Declaration, keys: Keys) -> str:
    return _key(declaration, keys) if lasting_name(declaration.name) != declaration.name else ""


def _definition_names(declarations: Sequence[Declaration]) -> frozenset[str]:
    roots = (root for d in declarations if d.statement for root in d.statement.roots)
    return frozenset(definition.name for definition in project_definitions(*roots))


class _Matching:
    """Which old theorem each new one continues, both by position."""

    def __init__(self, old: Sequence[Declaration], new: Sequence[Declaration]) -> None:
        self.new = new
        self.spare_old = dict(enumerate(old))
        self.partners: dict[int, int] = {}

    def match(self, feature: Callable[[Declaration], Hashable]) -> None:
        """Pair, in order, the theorems still alone that share a feature. An empty one is none."""
        if not self.spare_old:
            return
        waiting = defaultdict(list)
        for index, declaration in reversed(self.spare_old.items()):
            waiting[feature(declaration)].append(index)
        for index, declaration in enumerate(self.new):
            if index not in self.partners and (found := feature(declaration)) and waiting[found]:
                self.partners[index] = waiting[found].pop()
                del self.spare_old[self.partners[index]]

    def match_renamed(self, keys: Keys) -> None:
        """Of several that say the same, prefer one that has only moved to another namespace."""
        self.match(lambda d: (key := _key(d, keys)) and (key, d.name.rpartition(".")[2]))
        self.match(lambda d: _key(d, keys))
