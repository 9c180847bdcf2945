"""Classifies a pair of theorems that are not plainly the same."""

from collections.abc import Sequence

from checker.judge.compare.alignment import aligned, variables_of
from checker.judge.compare.canonical_hash import Keys, shared_keys
from checker.judge.compare.definitions import Rewrite, Translation
from checker.judge.compare.differences import Parts, definition_difference, differences
from checker.judge.compare.disagreement import disagreement
from checker.judge.compare.generality import special_case
from checker.judge.compare.inlining import inlined
from checker.judge.compare.pairing import Pair, have_one_name, unchanged
from checker.judge.compare.spelling import is_trivial
from checker.judge.compare.strength import Basis, Implication
from checker.judge.compare.tokens import by_tokens
from checker.judge.results import Change, Comparison
from checker.judge.settings import Settings
from checker.judge.side_queries import SideQueries
from checker.logic.definitions import Binder, Variable
from checker.logic.names import as_written
from checker.logic.statement import Declaration, Statement
from checker.logic.terms import TRUE


def mismatches(comparison: Comparison) -> bool:
    """Whether a change fails `link`."""
    return comparison.change.regresses or comparison.change in (Change.STRONGER, Change.RENAMED)


def compare(pair: Pair, settings: Settings) -> Comparison:
    if pair.comparison:
        return pair.comparison
    old, new = pair.old, pair.new
    if not (old and new and old.statement and new.statement):
        raise ValueError("pair_up settles every pair that lacks a statement")
    queries = SideQueries(settings, each=0.4, total=1)
    try:
        return _compare(old, new, old.statement, new.statement, shared_keys(pair.kept), queries)
    except RecursionError:
        return by_tokens(old, new)


def _compare(
    old: Declaration,
    new: Declaration,
    before: Statement,
    written: Statement,
    keys: Keys,
    queries: SideQueries,
) -> Comparison:
    translation = Translation(before, keys, queries)
    after = translation.statement(written)
    changed = [rewrite for rewrite in translation.rewrites if not rewrite.is_unchanged]
    if changed:
        return _under_changed_definitions(old, before, written, changed, keys)
    renamed = (pair for layout in translation.layouts.values() for pair in layout.renamed)
    remarks = (f"`{before}` is now called `{after}`." for before, after in renamed)
    note = " ".join((*map(_about, translation.rewrites), *remarks))
    if keys.statement(before) == keys.statement(after):
        return unchanged(old, new, note)
    own_names, after = after, aligned(before, after)
    parts = Parts(before, after, keys)
    change, reason = (
        _by_inlining(parts, keys)
        or _by_generality(before, own_names, keys, queries)
        or _by_strength(parts, keys, queries)
        or (Change.CHANGED, "Neither form was proved to imply the other, part by part.")
    )
    found = differences(parts, written)
    if not have_one_name(old, new):  # unless they are equivalent, they are two theorems
        reason += f" It was called {old.name}."
    is_wanted = change is not Change.EQUIVALENT and have_one_name(old, new)
    instance = disagreement(parts, queries) if is_wanted else None
    return Comparison(change, f"{reason} {note}".strip(), old, found, instance)


def _under_changed_definitions(
    old: Declaration, before: Statement, written: Statement, changed: list[Rewrite], keys: Keys
) -> Comparison:
    by_name = shared_keys(keys.kept, by_name=True)
    found = tuple(definition_difference(rewrite.old, rewrite.new) for rewrite in changed)
    if by_name.statement(before) != by_name.statement(written):
        found += differences(Parts(before, aligned(before, written), by_name), written)
    instance = next((rewrite.disagreement for rewrite in changed if rewrite.disagreement), None)
    return Comparison(Change.CHANGED, " ".join(map(_about, changed)), old, found, instance)


def _about(rewrite: Rewrite) -> str:
    subject = f"The definition of {as_written(rewrite.new.name)}"
    if rewrite.is_unchanged:
        return f"{subject} was rewritten, and is proved to mean the same."
    if rewrite.disagreement:
        return f"{subject} has changed in meaning."
    return f"{subject} has changed, and was not proved to mean the same."


def _by_strength(parts: Parts, keys: Keys, queries: SideQueries) -> tuple[Change, str] | None:
    """Classify a pair by which form implies the other. None if neither is shown to.

    `up` is how the new form is known to imply the old, and `down` the converse. If both hold and
    the edit is no mere rewording, the more direct one decides: dropping a redundant hypothesis is
    `stronger`, as the new form implies the old as written, while the converse takes a proof.
    """
    old, new = parts.old, parts.new
    ways = Implication(new, old, keys), Implication(old, new, keys)
    up, down = (way.without_solver() for way in ways)
    if up is down is Basis.NONE:
        up, down = (way.by_proof(queries) for way in ways)
    elif is_trivial(old.conclusion) != is_trivial(new.conclusion):
        if up is down:
            up, down = (Basis.NONE, down) if is_trivial(new.conclusion) else (up, Basis.NONE)
    elif up is not down and _is_reworded(parts, ways, keys, queries):
        up = down = Basis.PROVED
    if up is down is Basis.NONE:
        return None
    if up <= down and parts.repeats_hypothesis:
        return Change.CHANGED, "Its conclusion now only repeats a hypothesis."
    if up is down and any(way.is_tautology for way in ways):
        return Change.CHANGED, "Each form holds by itself, and they say different things."
    if up is down:
        return Change.EQUIVALENT, "It is put differently, and each form implies the other."
    if up < down:
        return Change.STRONGER, "It assumes no more and concludes no less than before."
    return Change.WEAKER, "It assumes no less and concludes no more than before."


def _is_reworded(
    parts: Parts, whole: Sequence[Implication], keys: Keys, queries: SideQueries
) -> bool:
    """Whether the edited parts, by themselves, say just what they said.

    A hypothesis that was only added or dropped is no rewording, even if the others imply it.
    """
    variables = variables_of(parts.old.binders)
    if any(hypothesis.instance for hypothesis in parts.dropped + parts.added):
        return False
    context: list[Binder] = [*map(Variable, variables), *(h for h in parts.shared if h.instance)]
    ways = whole
    if not parts.conclusion_differs:
        if set(variables) != set(variables_of(parts.new.binders)):
            return False
        old, new = (Statement((*context, *own), TRUE) for own in (parts.dropped, parts.added))
        ways = Implication(old, new, keys), Implication(new, old, keys)
        if Basis.AS_WRITTEN in (way.without_solver() for way in ways):
            return False
    elif bool(parts.dropped) != bool(parts.added) and all(
        h.name for h in parts.dropped + parts.added
    ):
        return False
    return all(way.by_proof(queries) is not Basis.NONE and not way.is_tautology for way in ways)


def _by_inlining(parts: Parts, keys: Keys) -> tuple[Change, str] | None:
    if parts.repeats_hypothesis:
        return None
    names = ", ".join(map(as_written, inlined(parts.old, parts.new, keys)))
    return (Change.EQUIVALENT, f"It says the same, with {names} written out.") if names else None


def _by_generality(
    old: Statement, new: Statement, keys: Keys, queries: SideQueries
) -> tuple[Change, str] | None:
    ways = (
        (new, old, Change.STRONGER, "The old form follows from the new one"),
        (old, new, Change.WEAKER, "The new form follows from the old one"),
    )
    for general, special, change, reason in ways:
        if found := special_case(general, special):
            case, types = found
            basis = Implication(aligned(special, case), special, keys).by_proof(queries)
            if basis is not Basis.NONE:
                return change, f"{reason} at {types}."
    return None
