"""A run of `link` or `diff`."""

import os
from collections.abc import Sequence

from checker.cli.session import Session
from checker.judge.results import Report
from checker.run import comparing
from checker.run.cache import FOLDER, Cache
from checker.run.errors import RunError
from checker.run.git import Repository, sources_in
from checker.run.sources import Source, sources_or_catalogue, suffix


def link(session: Session, specs: Sequence[str], paths: Sequence[str]) -> int:
    if stray := [path for path in specs if suffix(path) != ".py"]:
        raise RunError(f"{stray[0]}: --specs takes a Python spec file")
    if stray := [path for path in paths if suffix(path) == ".py"]:
        raise RunError(f"{stray[0]}: link takes Lean sources; name spec files with --specs")
    sides = sources_or_catalogue(specs), session.sources(paths)
    results = comparing.link(
        session.runner, *sides, session.selection, session.required, session.terms
    )
    return session.finish(Report("link", tuple(results)))


def diff(session: Session, old: str, new: str) -> int:
    return _diff(session, session.sources([old]), session.sources([new]))


def diff_revisions(session: Session, old: str, new: str, paths: Sequence[str]) -> int:
    repository = Repository.current()
    if session.runner.cache and not os.path.isdir(FOLDER):  # leave the working tree as it is
        session.runner.cache = Cache.at(os.path.join(repository.git_dir, FOLDER))
    return _diff(session, *sources_in(repository, (old, new), paths, session.skipped.append))


def _diff(session: Session, old: Sequence[Source], new: Sequence[Source]) -> int:
    results = comparing.diff(
        session.runner, old, new, session.selection, session.required, session.terms
    )
    return session.finish(Report("diff", tuple(results)))
