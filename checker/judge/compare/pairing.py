"""Pairs the theorems of two sources, and classifies the pairs that need no solver."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePath

from checker.judge.compare.canonical_hash import Keys
from checker.judge.compare.tokens import by_tokens, have_one_text, understood
from checker.judge.results import Change, Comparison, lasting_name
from checker.logic.definitions import Origin
from checker.logic.frozen import frozen
from checker.logic.names import short_name
from checker.logic.statement import Declaration, mentioned, project_definitions


@frozen
class Pair:
    old: Declaration | None
    new: Declaration | None
    comparison: Comparison | None  # None until `compare` has been asked
    kept: frozenset[str] = frozenset()  # names of its definitions that both sources have
    is_guess: bool = False  # the two have other names, and only seem to be about the same things

    def settled(self, comparison: Comparison) -> list["Pair"]:
        """The pair with its comparison. Under two names, if they differ, one was added and one
        removed.
        """
        old, new = self.old, self.new
        is_one = comparison.change in (Change.RENAMED, Change.EQUIVALENT)
        if old and new and not (is_one or have_one_name(old, new)):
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
    matching.match_unread()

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
    certain = set(matching.partners)
    for feature in (_last_name, _subject) if may_be_renamed else ():
        matching.match_alike(feature)

    def pair(index: int) -> Pair:
        if index not in matching.partners:
            return added(new[index])
        found = pairs.get(index) or _with_keys(old[matching.partners[index]], new[index], keys)
        return found if index in certain else replace(found, is_guess=True)

    return [*map(pair, range(len(new))), *map(removed, matching.spare_old.values())]


def to_trace(old: Sequence[Declaration], new: Sequence[Declaration]) -> list[Declaration]:
    """The edited theorems that cannot be read in full. `pair_up` compares these by their
    `reach`."""
    before, after = ({(d.name, d.fingerprint) for d in side} for side in (old, new))
    kept = before & after
    edited = [d for d in (*old, *new) if d.fingerprint and (d.name, d.fingerprint) not in kept]
    unread = {declaration.name for declaration in edited if not understood(declaration)}
    return [declaration for declaration in edited if declaration.name in unread]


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


def _home(declaration: Declaration) -> tuple[str, str]:
    return declaration.module, PurePath(declaration.location.path).name


def _without_keys(old: Declaration, new: Declaration) -> Pair | None:
    """Settle a pair that is identical or unreadable. Most are, and need no canonical hash."""
    try:
        if not (understood(old) and understood(new)):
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
        return keys.statement(statement) if (statement := understood(declaration)) else ""
    except RecursionError:
        return ""


def _fingerprint(declaration: Declaration) -> str:
    return "" if understood(declaration) else declaration.fingerprint


def _skeletons(declaration: Declaration) -> list[str]:
    root = declaration.reach.root if declaration.reach else None
    return [form.skeleton for form in (root, root and root.in_order) if form]


def _last_name(declaration: Declaration) -> Hashable:
    return understood(declaration) and short_name(declaration.name)


def _subject(declaration: Declaration) -> Hashable:
    """Its file, the types of its variables, and the project's constants that it names."""
    if not (statement := understood(declaration)):
        return None
    own = [each for each in mentioned(*statement.roots) if each.origin is not Origin.LIBRARY]
    types = sorted(str(var.type) for var in statement.variables)
    names = frozenset(short_name(each.name) for each in own)
    return (_home(declaration), tuple(types), names) if own or types else None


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
        """Pair, in order, the theorems still alone that share a feature. An empty one is none.

        Among several, those with proofs go together, so that none seems to have lost its own.
        """
        if not self.spare_old:
            return
        waiting = defaultdict(list)
        for index, declaration in self.spare_old.items():
            waiting[feature(declaration)].append(index)
        alone = [(at, feature(d)) for at, d in enumerate(self.new) if at not in self.partners]
        for by_proof in (True, False):
            for index, found in alone:
                if found and index not in self.partners:
                    spare = (at for at in waiting[found] if at in self.spare_old)
                    is_sorry = self.new[index].is_sorry
                    alike = (at for at in spare if self.spare_old[at].is_sorry == is_sorry)
                    self._join(index, alike if by_proof else spare)

    def _join(self, index: int, candidates: Iterator[int]) -> None:
        if (partner := next(candidates, None)) is not None:
            self.partners[index] = partner
            del self.spare_old[partner]

    def match_unread(self) -> None:
        """Pair the theorems that cannot be read, and whose tokens differ in names at most."""
        self.match(lambda d: (key := _fingerprint(d)) and (key, d.name.rpartition(".")[2]))
        self.match(_fingerprint)
        waiting = defaultdict(list)
        for index, old in self.spare_old.items():
            for skeleton in _skeletons(old):
                waiting[skeleton].append(index)
        for index, new in enumerate(self.new):
            if index not in self.partners:
                alike = (at for each in _skeletons(new) for at in waiting[each])
                spare = (at for at in alike if at in self.spare_old)
                self._join(index, (at for at in spare if have_one_text(self.spare_old[at], new)))

    def match_alike(self, feature: Callable[[Declaration], Hashable]) -> None:
        """Pair theorems that may have been both renamed and reworded, if neither has a rival."""
        alone = (d for index, d in enumerate(self.new) if index not in self.partners)
        before, after = (Counter(map(feature, side)) for side in (self.spare_old.values(), alone))
        self.match(lambda d: before[key := feature(d)] == after[key] == 1 and key)

    def match_renamed(self, keys: Keys) -> None:
        """Of several that say the same, prefer one that has only moved to another namespace."""
        self.match(lambda d: (key := _key(d, keys)) and (key, d.name.rpartition(".")[2]))
        self.match(lambda d: _key(d, keys))
