"""One interface to the readers of Lean files and of doc-gen4 pages, which load on first use."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, partial
from hashlib import sha256
from importlib import import_module
from typing import TYPE_CHECKING

from checker.judge.results import LeanFile
from checker.logic.definitions import Definition
from checker.logic.frozen import frozen
from checker.logic.statement import Declaration
from checker.run.errors import RunError
from checker.run.trees import Disk, Tree

if TYPE_CHECKING:
    from checker.lean import Project, Theorem
    from checker.lean.project.files import Files

_MOST_RETIRED = 200  # old versions of files that a project may hold before it is rebuilt


@frozen
class File:
    """A Lean file or a page."""

    tree: Tree
    path: str

    @property
    def is_lean(self) -> bool:
        return self.path.lower().endswith(".lean")


@frozen
class Stamp:
    """The files that a file's theorems depend on, itself included, and a digest of them all."""

    paths: tuple[str, ...]
    digest: str

    @classmethod
    def of(cls, digests: Mapping[str, str | None]) -> Stamp:
        paths = tuple(sorted(digests))
        return cls(
            paths, sha256(" ".join(digests[path] or "-" for path in paths).encode()).hexdigest()
        )

    def holds_in(self, tree: Tree) -> bool:
        known = _digests(tree)
        try:
            return self == Stamp.of({path: known[path] for path in self.paths})
        except RunError:
            return False


@frozen
class Outline:
    """A file's theorems before they are read. `readers` take whether a fingerprint is wanted."""

    stamp: Stamp
    headings: tuple[Declaration, ...]
    readers: tuple[Callable[[bool], Declaration], ...]


@lru_cache(maxsize=8)
def outline(file: File) -> Outline:
    if obstacle := file.tree.obstacle(file.path):
        raise RunError(f"{file.path}: {obstacle}")
    with _as_run_error():
        return _lean_outline(file) if file.is_lean else _page_outline(file)


def load_reader() -> None:
    """Before workers are forked, so that they need not each import it."""
    import_module("checker.lean.reader")


def read_bytes(tree: Tree, path: str) -> bytes | None:
    with _as_run_error():
        return _opened(tree, os.getpid()).read(path)


def content_digest(file: File) -> str | None:
    return _digests(file.tree)[file.path]


def lean_file(file: File) -> LeanFile:
    from checker.confirm.files import describe

    with _as_run_error():
        found = describe(lean_project(file.tree), file.path)
    is_unsaved = isinstance(file.tree, Disk) and file.tree.is_unsaved(file.path)
    return replace(found, is_importable=False) if is_unsaved else found


def lean_theorem(file: File, index: int) -> Theorem:
    with _as_run_error():
        return lean_project(file.tree).theorems(file.path)[index]


def _lean_outline(file: File) -> Outline:
    project = lean_project(file.tree)
    theorems = project.theorems(file.path)
    return Outline(
        Stamp.of(project.dependencies(file.path)),
        tuple(theorem.heading for theorem in theorems),
        tuple(theorem.read for theorem in theorems),
    )


def _page_outline(file: File) -> Outline:
    from checker.lean.pages import read_page

    content = read_bytes(file.tree, file.path) or b""
    found = read_page(file.path, content, _catalogue_definitions)
    return Outline(
        Stamp.of({file.path: sha256(content).hexdigest()}),
        tuple(Declaration(d.name, d.location, None, is_sorry=d.is_sorry) for d in found),
        tuple(partial(_already_read, declaration) for declaration in found),
    )


def _already_read(declaration: Declaration, fingerprint: bool) -> Declaration:
    return declaration


def _catalogue_definitions() -> Iterable[Definition]:
    from checker.run.specs import catalogue

    return catalogue().definitions


class _Digests(dict[str, str | None]):
    def __init__(self, tree: Tree) -> None:
        self._tree = tree

    def __missing__(self, path: str) -> str | None:
        content = read_bytes(self._tree, path)
        self[path] = None if content is None else sha256(content).hexdigest()
        return self[path]


_digests = lru_cache(maxsize=2)(_Digests)


class _Series:
    """The `Project` of a series of trees, such as a watcher's successive views of the disk.

    It is moved on to each new tree in turn, and so reads again only the files that differ.
    """

    def __init__(self, identity: Hashable) -> None:
        self._tree: Tree | None = None
        self._project: Project | None = None

    def at(self, tree: Tree) -> Project:
        from checker.lean import Project

        if self._project and tree == self._tree:
            return self._project
        files = _opened(tree, os.getpid())
        if self._project and len(self._project.graph.retired) < _MOST_RETIRED:
            outline.cache_clear()  # their readers belong to the tree before
            self._project.graph.renew(files)
        else:
            self._project = Project(files)
        self._tree = tree
        return self._project


_series = lru_cache(maxsize=2)(_Series)


def lean_project(tree: Tree) -> Project:
    return _series(tree.series if isinstance(tree, Disk) else tree).at(tree)


@lru_cache(maxsize=2)
def _opened(tree: Tree, process: int) -> Files:
    """One for each process, as a forked one must not share its parent's pipe to git."""
    return tree.open()


@contextmanager
def _as_run_error() -> Iterator[None]:
    from checker.lean.errors import SourceError

    try:
        yield
    except SourceError as error:
        raise RunError(str(error)) from error
