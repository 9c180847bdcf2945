"""Recognises a statement in which a definition was written out, or a part was given a name."""

from collections.abc import Collection
from dataclasses import replace

from checker.judge.compare.canonical_hash import Keys
from checker.judge.compare.spelling import is_notation, is_trivial, plain
from checker.logic.binding import walk
from checker.logic.definitions import Definition, Hypothesis
from checker.logic.statement import Statement, is_unread, project_definitions
from checker.logic.terms import Call, Term
from checker.logic.types import PROP

MAX_UNFOLDED = 5_000  # nodes


def inlined(old: Statement, new: Statement, keys: Keys) -> list[str]:
    """The definitions that only one statement reaches, if unfolding them makes the two the same.

    A helper that only one source has is always unfolded. A definition that both have is unfolded
    only if it is a predicate, and on one side only. Otherwise a theorem about one table would pass
    for a theorem about another table with the same rows.
    """
    if is_trivial(old.conclusion) != is_trivial(new.conclusion):
        return []
    before, after = (project_definitions(*side.roots) for side in (old, new))
    gone, come = _unfoldable(before, after), _unfoldable(after, before)
    helpers = [each for each in (*gone, *come) if each.name not in keys.kept]
    predicates = ([each for each in side if each.type == PROP] for side in (gone, come))
    for chosen in dict.fromkeys(map(frozenset, (helpers, *(helpers + p for p in predicates)))):
        if chosen and _size(chosen) <= MAX_UNFOLDED:
            left, right = (keys.statement(_unfolded(side, chosen)) for side in (old, new))
            if left == right:
                return sorted({definition.name for definition in chosen})
    return []


def _unfoldable(own: Collection[object], others: Collection[object]) -> list[Definition]:
    found = (each for each in own if isinstance(each, Definition) and each not in others)
    return [each for each in found if not (each.cycle or each.is_inductive or is_unread(each))]


def _size(definitions: Collection[Definition]) -> int:
    """A measure of their size when unfolded in each other, which can grow exponentially."""
    sizes: dict[Definition, int] = {}

    def size(definition: Definition) -> int:
        if definition not in sizes:
            calls = (n.definition for n in walk(definition.body) if isinstance(n, Call))
            inner = sum(size(each) for each in calls if each in definitions)
            sizes[definition] = definition.body.size + inner
        return sizes[definition]

    return sum(map(size, definitions))


def _unfolded(statement: Statement, chosen: Collection[Definition]) -> Statement:
    def term(term: Term) -> Term:
        return plain(term, lambda definition: definition in chosen or is_notation(definition))

    binders = (
        replace(each, prop=term(each.prop)) if isinstance(each, Hypothesis) else each
        for each in statement.binders
    )
    return Statement.of(binders, term(statement.conclusion))
