"""From the paths that a user gives to the files that hold theorems."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from checker.logic.statement import Declaration
from checker.run.errors import RunError
from checker.run.reading import File, read_bytes
from checker.run.trees import Disk, Tree

NAMED_SUFFIXES = (".py", ".lean", ".html", ".htm", ".txt")


@dataclass(frozen=True)
class Specs:
    """Theorems that are in memory already."""

    declarations: tuple[Declaration, ...]


Source = File | Specs


def find_sources(paths: Iterable[str], tree: Tree | None = None) -> list[Source]:
    """In the order given, each file once. Named Python files are run here."""
    tree = tree or Disk()
    files: dict[str, str] = {}
    for path in paths:
        for file in _files(path, tree):
            files.setdefault(tree.identity(file), file)
    return [
        _specs(path, tree) if suffix(path) == ".py" else File(tree, path) for path in files.values()
    ]


def sources_or_catalogue(paths: Sequence[str]) -> list[Source]:
    if paths:
        return find_sources(paths)
    from checker.run.specs import catalogue

    return [Specs(catalogue().theorems)]


def is_found_in_folders(path: str, tree: Tree) -> bool:
    if suffix(path) == ".html":
        from checker.lean.pages import is_page

        return is_page(read_bytes(tree, path) or b"")
    return suffix(path) == ".lean"


def suffix(path: str) -> str:
    return os.path.splitext(path)[1].lower()


def _files(path: str, tree: Tree) -> Iterator[str]:
    if tree.is_file(path):
        if suffix(path) not in NAMED_SUFFIXES:
            raise RunError(f"{path}: not a source; expected .py, .lean, .html, .txt or a folder")
        yield os.path.normpath(path) if isinstance(tree, Disk) else path
    elif (inside := tree.files_under(path)) is not None:
        found = (file for file in inside if is_found_in_folders(file, tree))
        yield from sorted(found, key=lambda file: PurePath(file).parts)
    else:
        raise RunError(f"{path}: no such file or folder")


def _specs(path: str, tree: Tree) -> Specs:
    from checker.run.specs import run_spec_file

    folder = os.path.dirname(os.path.abspath(path)) if isinstance(tree, Disk) else None
    return Specs(run_spec_file(path, read_bytes(tree, path) or b"", folder).theorems)
