"""Compares theorems by their text, where a statement or something that it uses cannot be read."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property

from checker.judge.compare.differences import text_difference
from checker.judge.results import Change, Comparison, Difference, lasting_name
from checker.logic.names import as_written
from checker.logic.reach import INSTANCE, ONLY_FIELD, Reach, Reached
from checker.logic.statement import Declaration, Statement, is_unread, project_definitions

MAX_NAMED = 5


def understood(declaration: Declaration) -> Statement | None:
    """Its statement, or None if that reaches an unread definition, whose edits would be missed."""
    statement = declaration.statement
    if statement is None or any(map(is_unread, project_definitions(*statement.roots))):
        return None
    return statement


def by_tokens(old: Declaration, new: Declaration) -> Comparison:
    it = _what_is_unread(old, new)
    if not (old.fingerprint and new.fingerprint):
        return Comparison(Change.UNSUPPORTED, f"{it}, so it was not compared.", old)
    if old.fingerprint == new.fingerprint:
        return _unchanged(old, new, it, "")
    edited = (Difference("statement", old.text, new.text),) * (old.text.split() != new.text.split())
    if not (old.reach and new.reach):
        reason = f"{it}, and its text or that of something it reaches has changed."
        return Comparison(Change.CHANGED, reason, old, edited)
    walk = _Walk(old.reach, new.reach)
    if walk.is_match:
        return _unchanged(old, new, it, " but for names or order")
    return _changed(old, new, it, walk, edited)


def have_one_text(old: Declaration, new: Declaration) -> bool:
    """Whether two theorems are written alike, up to renaming variables and what they reach."""
    if not (old.reach and new.reach):
        return False
    walk = _Walk(old.reach, new.reach)
    return walk.reads_alike(*_forms(old.reach.root, new.reach.root)) and walk.is_match


def _what_is_unread(old: Declaration, new: Declaration) -> str:
    unread = [each for each in (old, new) if not understood(each)] or [old, new]
    is_part = all(each.statement for each in unread)
    if len(unread) == 2:
        return f"{'Part of what it uses' if is_part else 'It'} cannot be read"
    form = "spec" if unread[0].is_spec else "old form" if unread[0] is old else "new form"
    if is_part:
        return f"Only the {form} uses something that cannot be read"
    return f"Only the {form} cannot be read ({unread[0].reason.rstrip('.')})"


def _unchanged(old: Declaration, new: Declaration, it: str, names: str) -> Comparison:
    is_renamed = lasting_name(old.name) != lasting_name(new.name)
    reason = f"{it}. Its text is {f'that of {old.name}' if is_renamed else 'unchanged'}{names}"
    if missing := ", ".join(new.missing_imports):
        reason += f", but it may rest on {missing}, which was not found and so was not compared."
    else:
        reason += ", and all that it reaches is unchanged."
    return Comparison(Change.RENAMED if is_renamed else Change.UNSUPPORTED, reason, old)


def _changed(
    old: Declaration, new: Declaration, it: str, walk: "_Walk", edited: tuple[Difference, ...]
) -> Comparison:
    differences: list[Difference] = []
    sentences = []
    if walk.root_differs:
        differences += edited or [Difference("statement", walk.old.root.text, walk.new.root.text)]
        sentences.append("Its text has changed." if edited else "Its variables or scope changed.")
    edits = walk.edits + ([] if walk.root_differs else walk.unexplained_strays())
    definitions = [
        (as_written((after or before or walk.new.root).name), after.location if after else None)
        for before, after in edits
    ]
    for (name, place), (before, after) in zip(definitions, edits[:MAX_NAMED], strict=False):
        was, now = (each.text if each else "" for each in (before, after))
        differences.append(text_difference(name, place, was, now))
        if before and after:
            other = f", in place of {as_written(before.name)}" * (before.name != after.name)
            sentences.append(f"It reaches {name}{other or ', which has changed'}.")
        else:
            sentences.append(f"It {'now' if after else 'no longer'} reaches {name}.")
    if rest := tuple(definitions[MAX_NAMED:]):
        differences.append(Difference("other definitions", "", ", ".join(dict(rest)), rest))
    if walk.is_reordered:
        differences.append(Difference("order of instances", "", "changed"))
        sentences.append("The instances that it reaches are in another order.")
    return Comparison(Change.CHANGED, f"{it}. {' '.join(sentences)}", old, tuple(differences))


class _Walk:
    """Goes through two reaches side by side, looking for a renaming that makes one the other.

    Declarations must pair off one to one, as two types are distinct however alike they are written.
    """

    def __init__(self, old: Reach, new: Reach) -> None:
        self.old, self.new = old, new
        self.edits: list[tuple[Reached | None, Reached | None]] = []
        self.strays: list[tuple[Reached | None, Reached | None]] = []  # that one side alone reaches
        self.root_differs = False
        self.is_reordered = False
        self._partners: dict[object, object] = {}

    @cached_property
    def is_match(self) -> bool:
        roots = _forms(self.old.root, self.new.root)
        self.root_differs = not self.reads_alike(*roots)
        pending = dict.fromkeys(self._linked(*roots, self.root_differs))
        queue = list(pending)
        for before, after in queue:
            is_exchanged = (
                before.name != after.name
                and before.name in self.new.in_sight
                and after.name in self.old.in_sight
            )
            forms = (before, after) if self._counts_fields else _forms(before, after)
            differs = is_exchanged or not (self.reads_alike(*forms) and self._pair(before, after))
            self.edits += [(before, after)] * differs
            for pair in self._linked(*forms, differs):
                queue += [pair] * (pair not in pending)
                pending[pair] = None
        self.strays = list(dict.fromkeys(self.strays))
        return not (self.root_differs or self.edits or self.strays or self.is_reordered)

    def unexplained_strays(self) -> list[tuple[Reached | None, Reached | None]]:
        """The declarations that only one side reaches, other than through an edited definition."""
        explained = _closure(self.old, (before for before, _ in self.edits if before))
        explained |= _closure(self.new, (after for _, after in self.edits if after))
        return [pair for pair in self.strays if explained.isdisjoint(pair)]

    def reads_alike(self, before: Reached, after: Reached) -> bool:
        """Whether two declarations have the same tokens, up to renamed constructors and fields.

        A word counts as renamed only if the old one is no longer declared, and the new one was not.
        """
        if before.skeleton != after.skeleton:
            return False
        if before.words == after.words or self._is_shuffled(before, after):
            return True
        return all(
            was == now or (was in self._gone and now in self._come and self._pair(was, now))
            for was, now in zip(before.words, after.words, strict=True)
        )

    def _is_shuffled(self, before: Reached, after: Reached) -> bool:
        """Whether constructors have only changed places, and nothing reached can tell."""
        if not before.movable or before.movable != after.movable:
            return False
        reached = (*self.old.declarations.values(), *self.new.declarations.values())
        words = zip(before.words, after.words, strict=True)
        return not any(each.is_positional for each in reached) and all(
            was == now or {was, now} <= before.movable for was, now in words
        )

    def _pair(self, before: object, after: object) -> bool:
        partners = self._partners
        return (
            partners.setdefault(before, after) == after
            and partners.setdefault(after, before) == before
        )

    @cached_property
    def _counts_fields(self) -> bool:
        reached = (*self.old.declarations.values(), *self.new.declarations.values())
        return any(each.is_positional or each.counts_fields for each in reached)

    @cached_property
    def _gone(self) -> set[str]:
        return _declared(self.old) - _declared(self.new)

    @cached_property
    def _come(self) -> set[str]:
        return _declared(self.new) - _declared(self.old)

    def _linked(
        self, before: Reached, after: Reached, differs: bool
    ) -> list[tuple[Reached, Reached]]:
        """Pair up what two declarations refer to. If their texts differ, only names can pair
        them."""
        olds = [(how, self.old.declarations[key]) for how, key in before.links]
        news = [(how, self.new.declarations[key]) for how, key in after.links]
        features = (
            lambda how, each: (how, each.name, each.skeleton),
            lambda how, each: (how, each.name),
            lambda how, each: (how, each.skeleton),
            lambda how, each: how if not how.startswith(INSTANCE) else id(each),
        )
        partners: dict[int, int] = {}
        for feature in (lambda how, each: each.name,) if differs else features:
            waiting: dict[object, list[int]] = defaultdict(list)
            taken = set(partners.values())
            for index in reversed(range(len(olds))):
                waiting[feature(*olds[index])] += [index] * (index not in taken)
            for index, link in enumerate(news):
                if index not in partners and (found := waiting[feature(*link)]):
                    partners[index] = found.pop()
        if not differs:
            self.strays += ((each, None) for each in _unpaired(olds, set(partners.values())))
            self.strays += ((None, each) for each in _unpaired(news, partners))
            order = [partners[at] for at in sorted(partners) if news[at][0].startswith(INSTANCE)]
            self.is_reordered |= order != sorted(order)
        return [(olds[partners[at]][1], news[at][1]) for at in sorted(partners)]


def _forms(before: Reached, after: Reached) -> tuple[Reached, Reached]:
    """The two with their binders or fields sorted, if that makes them alike, and else as
    written."""
    one, other = before.in_order, after.in_order
    if one and other and (one.skeleton, one.words) == (other.skeleton, other.words):
        is_alike = (before.skeleton, before.words) == (after.skeleton, after.words)
        return (before, after) if is_alike else (one, other)
    return before, after


def _unpaired(links: Sequence[tuple[str, Reached]], paired: Collection[int]) -> Iterator[Reached]:
    """The links that found no partner, less those that were only guesses.

    `x.f` is linked to any `T.f` that it might mean. If the other side has the same text and no such
    `T.f`, then `x` is not a `T`, and the link was never real.
    """
    alone = (link for at, link in enumerate(links) if at not in paired)
    return (each for how, each in alone if not how.startswith(ONLY_FIELD))


def _closure(reach: Reach, start: Iterable[Reached]) -> set[Reached]:
    pending = list(start)
    found = set(pending)
    for each in pending:
        targets = {reach.declarations[key] for _, key in each.links} - found
        found |= targets
        pending += targets
    return found


def _declared(reach: Reach) -> set[str]:
    return set().union(*(each.declares for each in reach.declarations.values()))
