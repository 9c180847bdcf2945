"""From the paths that a user gives to the files that hold theorems."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path, PurePath

from checker.judge.results import Omission
from checker.logic.frozen import frozen
from checker.logic.statement import Declaration
from checker.run.errors import RunError
from checker.run.reading import File, read_bytes
from checker.run.sets.rows import DataSet
from checker.run.stack import deeply
from checker.run.trees import Disk, Tree, walk

NAMED_SUFFIXES = (".py", ".lean", ".html", ".htm", ".txt")
_DATA_SET = ".jsonl"

_SPEC_FILE = re.compile(rb"(?ms)^(?:from|import) checker\b.*?^@(?:\w+\.)*theorem\(")


@frozen
class Specs:
    """Theorems that are in memory already."""

    declarations: tuple[Declaration, ...]


Source = File | Specs | DataSet
Skip = Callable[[Omission], object]


def find_sources(
    paths: Iterable[str], tree: Tree | None = None, skip: Skip = lambda omission: None
) -> list[Source]:
    """In the order given, each file once. Named Python files are run here.

    `skip` is told of whatever might hold theorems and is not among the sources.
    """
    tree = tree or Disk()
    return [source_at(path, tree) for path in find_files(paths, tree, skip)]


def find_files(paths: Iterable[str], tree: Tree, skip: Skip, lack: Skip | None = None) -> list[str]:
    """A path that is no source raises `RunError`, unless there is `lack` to be told of it."""
    files: dict[str, str] = {}
    passed_over: list[Omission] = []
    for path in paths:
        try:
            for file in _files(path, tree, passed_over.append):
                files.setdefault(tree.identity(file), file)
        except RunError as error:
            if lack is None:
                raise
            lack(Omission(path, str(error).removeprefix(f"{path}: ")))
    for omission in passed_over:
        if tree.identity(omission.path) not in files:
            skip(omission)
    return list(files.values())


def source_at(path: str, tree: Tree) -> Source:
    kinds: dict[str, Callable[[Tree, str], Source]] = {".py": _specs, _DATA_SET: DataSet}
    return kinds.get(suffix(path), File)(tree, path)


def sources_or_catalogue(paths: Sequence[str]) -> list[Source]:
    if paths:
        return find_sources(paths)
    from checker.run.specs import catalogue

    return [Specs(catalogue().theorems)]


def is_found_in_folders(path: str, tree: Tree) -> bool:
    """Whether a file in a folder is a source. An unreadable page counts, so that it is reported."""
    if os.path.basename(path).startswith("."):
        return False
    if suffix(path) in (".html", ".htm"):
        from checker.lean.pages import is_page

        content = _content(path, tree)
        return content is None or is_page(content)
    return suffix(path) == ".lean"


def why_skipped(path: str, tree: Tree) -> str:
    """Why a file in a folder is not a source. Empty unless a user might expect it to be one."""
    if suffix(path) == ".py" and _SPEC_FILE.search(_content(path, tree) or b""):
        return "a spec file is run only when it is named"
    return "" if suffix(path) else tree.obstacle(path)  # it may stand for a folder


def suffix(path: str) -> str:
    return os.path.splitext(path)[1].lower()


def _files(path: str, tree: Tree, skip: Skip) -> list[str]:
    if suffix(path) == _DATA_SET and (tree.is_file(path) or Path(path).is_fifo()):
        return [path]
    if tree.is_file(path):
        if suffix(path) not in NAMED_SUFFIXES:
            expected = ".py, .lean, .html, .txt, .jsonl or a folder"
            raise RunError(f"{path}: not a source; expected {expected}")
        return [_normal(path, tree)]
    if not tree.is_folder(path):
        if suffix(path) in NAMED_SUFFIXES and suffix(path) != ".py" and tree.obstacle(path):
            return [path]  # as `*.lean` may name it among others, it costs only itself
        raise RunError(f"{path}: {tree.obstacle(path) or 'no such file or folder'}")
    found = []
    for each in walk(tree, _normal(path, tree)):
        if tree.is_folder(each) or is_found_in_folders(each, tree):
            found.append(each)
        elif reason := why_skipped(each, tree):
            skip(Omission(each, reason))
    if not found:
        skip(Omission(path, "it holds no Lean file and no doc-gen4 page"))
    first = {tree.identity(file): file for file in reversed(found)}
    return sorted(first.values(), key=lambda file: PurePath(file).parts)


def _normal(path: str, tree: Tree) -> str:
    """A short path to the same file. `normpath` alone is wrong where `..` follows a link."""
    short = os.path.normpath(path) if isinstance(tree, Disk) else path
    return short if tree.identity(short) == tree.identity(path) else tree.identity(path)


def _content(path: str, tree: Tree) -> bytes | None:
    try:
        return read_bytes(tree, path)
    except RunError:
        return None


def _specs(tree: Tree, path: str) -> Specs:
    from checker.run.specs import run_spec_file

    folder = os.path.dirname(os.path.abspath(path)) if isinstance(tree, Disk) else None
    content = read_bytes(tree, path) or b""
    return Specs(deeply(lambda: run_spec_file(path, content, folder)).theorems)
