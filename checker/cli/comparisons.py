"""A run of `link` or `diff`."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from checker.cli.session import Session
from checker.judge.results import Side
from checker.run.cache.store import FOLDER, Cache
from checker.run.diff import comparing
from checker.run.errors import RunError
from checker.run.git import Repository, WorkingTree, sources_in
from checker.run.reading import File
from checker.run.sources import Source, sources_or_catalogue, suffix


class DiffOptions(NamedTuple):
    fail_on: Sequence[str]
    verbose: bool


def link(session: Session, specs: Sequence[str], paths: Sequence[str]) -> int:
    if stray := [path for path in specs if suffix(path) != ".py"]:
        raise RunError(f"{stray[0]}: --specs takes a Python spec file")
    if stray := [path for path in paths if suffix(path) == ".py"]:
        raise RunError(f"{stray[0]}: link takes Lean sources; name spec files with --specs")
    sides = sources_or_catalogue(specs), session.sources(paths)
    found = comparing.link(
        session.runner, *sides, session.selection, session.required, session.terms
    )
    session.skipped += found.skipped
    return session.finish(replace(found, sides=(Side(tuple(specs)), Side(tuple(paths)))))


def diff(session: Session, old: str, new: str, options: DiffOptions) -> int:
    sides = Side((old,)), Side((new,))
    return _diff(session, session.sources([old]), session.sources([new]), sides, options)


def diff_revisions(session: Session, old: str, rest: Sequence[str], options: DiffOptions) -> int:
    """`rest` holds the new revision, unless that is the working tree, and then the paths."""
    repository = Repository.current()
    if session.runner.cache and not os.path.isdir(FOLDER):  # leave the working tree as it is
        session.runner.cache = Cache.at(os.path.join(repository.git_dir, FOLDER))
    new, paths = None, rest
    if rest and (repository.has_revision(rest[0]) or not repository.has_path(old, rest[0])):
        new, *paths = rest
    before, after = sources_in(repository, (old, new), paths, session.skipped.append)
    files = (source for source in after if isinstance(source, File))
    session.output.spare(
        os.path.join(f.tree.root, f.path) for f in files if isinstance(f.tree, WorkingTree)
    )
    sides = _side(repository, old, paths), _side(repository, new, paths)
    return _diff(session, before, after, sides, options)


def _side(repository: Repository, revision: str | None, paths: Sequence[str]) -> Side:
    if revision is None:
        return Side(tuple(paths), root=repository.working_tree().root)
    return Side(tuple(paths), revision, repository.short_hash(revision))


def _diff(
    session: Session,
    old: Sequence[Source],
    new: Sequence[Source],
    sides: tuple[Side, Side],
    options: DiffOptions,
) -> int:
    common = session.selection, session.required, session.terms
    failing, in_full = options.fail_on or comparing.FAIL_ON, options.verbose
    found = comparing.diff(session.runner, old, new, *common, failing, in_full)
    return session.finish(replace(found, sides=sides))
