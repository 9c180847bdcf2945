"""Gives the variables of a new statement the names that they have in the old one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from checker.judge.compare.canonical_hash import Bound
from checker.logic.binding import substitute, walk
from checker.logic.definitions import Binder, Hypothesis, Variable
from checker.logic.statement import Statement, unused_name
from checker.logic.terms import Var
from checker.logic.types import TypeVar

MAX_ALIGNMENTS = 120

Renaming = dict[Bound, Bound]


def variables_of(binders: Sequence[Binder]) -> list[Bound]:
    return [binder.var for binder in binders if isinstance(binder, Variable)]


def aligned(old: Statement, new: Statement) -> Statement:
    """The new statement, renamed so as to share as much as it can with the old.

    Any renaming keeps its meaning, so a poor choice costs precision and never soundness.
    """
    known = set(walk(*old.roots))
    olds = variables_of(old.binders)
    renamings = islice(_renamings(olds, variables_of(new.binders), {}), MAX_ALIGNMENTS)
    return max(
        (renamed(new, renaming) for renaming in renamings),
        key=lambda candidate: len(known.intersection(walk(*candidate.roots))),
    )


def renamed(statement: Statement, renaming: Renaming) -> Statement:
    binders = tuple(
        replace(binder, prop=substitute(binder.prop, renaming))
        if isinstance(binder, Hypothesis)
        else replace(binder, var=renaming[binder.var])
        for binder in statement.binders
    )
    return Statement(binders, substitute(statement.conclusion, renaming))


def fits(old: Bound, new: Bound, renaming: Renaming) -> bool:
    """Whether two variables have one type, once the earlier variables are renamed."""
    if isinstance(old, TypeVar) or isinstance(new, TypeVar):
        return type(old) is type(new)
    return old.type == substitute(new.type, renaming)


def _renamings(olds: list[Bound], news: list[Bound], chosen: Renaming) -> Iterator[Renaming]:
    """Each way to pair variables of one type, starting with the one that goes by names."""
    if len(chosen) == len(news):
        yield chosen
        return
    var, *later = news[len(chosen) :]
    taken = set(chosen.values())
    free = [old for old in olds if old not in taken and fits(old, var, chosen)]
    claimed = {other.name for other in later}
    options = sorted(free, key=lambda old: (old.name != var.name, old.name in claimed))
    rivals = [other for other in later if free and fits(free[0], other, chosen)]
    if len(free) <= len(rivals):  # too few old variables for all, so this one may be new
        name = unused_name(var.name, {other.name for other in (*olds, *taken)})
        own = TypeVar(name) if isinstance(var, TypeVar) else Var(name, substitute(var.type, chosen))
        options.insert(sum(old.name not in claimed for old in options), own)
    for option in options:
        yield from _renamings(olds, news, {**chosen, var: option})
