"""A revision of the current repository, read from git's objects and not from the working tree."""

from __future__ import annotations

import os
import posixpath
import subprocess
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from checker.run.errors import RunError
from checker.run.sources import Source, find_sources

if TYPE_CHECKING:
    from checker.lean.project.files import Files


@dataclass(frozen=True)
class Repository:
    git_dir: str
    prefix: str  # the current folder, from the repository's root

    @classmethod
    def current(cls) -> Repository:
        found = _git("rev-parse", "--absolute-git-dir", "--show-prefix")
        git_dir, prefix = found.split("\n")[:2]
        return cls(git_dir, prefix)

    def revision(self, name: str) -> Revision:
        try:
            found = _git("rev-parse", "--verify", "--quiet", "--end-of-options", name)
            tree = _git("rev-parse", "--verify", f"{found.strip()}^{{tree}}")
        except RunError as error:
            raise RunError(f"{name}: no such revision in this repository") from error
        return Revision(self.git_dir, tree.strip())

    def from_root(self, path: str) -> str:
        relative = os.path.relpath(os.path.realpath(path)) if os.path.isabs(path) else path
        return posixpath.normpath(posixpath.join(self.prefix, PurePath(relative).as_posix()))


@dataclass(frozen=True)
class Revision:
    """Paths are from the repository's root."""

    git_dir: str
    tree: str

    def open(self) -> Files:
        from checker.lean.project.files import MemoryFiles

        return MemoryFiles(_Blobs(self))

    def is_file(self, path: str) -> bool:
        return path in _objects(self)

    def identity(self, path: str) -> str:
        return path

    def files_under(self, path: str) -> Iterable[str] | None:
        prefix = "" if path == "." else f"{path}/"
        inside = [each for each in _objects(self) if each.startswith(prefix)]
        shown = [
            each for each in inside if "/." not in f"/{posixpath.dirname(each[len(prefix) :])}"
        ]
        return shown if inside or not prefix else None


def sources_in(
    repository: Repository, names: Sequence[str], paths: Sequence[str]
) -> list[list[Source]]:
    """For each named revision, its sources under the paths. A path may be absent from some."""
    revisions = [repository.revision(name) for name in names]
    wanted = {repository.from_root(path): path for path in paths} or {".": "."}
    present = [
        [path for path in wanted if each.is_file(path) or each.files_under(path) is not None]
        for each in revisions
    ]
    for path, given in wanted.items():
        if not any(path in found for found in present):
            raise RunError(f"{given}: no such file or folder in {' or '.join(names)}")
    return list(map(find_sources, present, revisions))


def may_be_tracked(name: str) -> bool:
    """Whether git tracks anything in an entry of the current folder, or will not say."""
    if not any(os.path.exists(folder / ".git") for folder in (Path.cwd() / name).parents):
        return False
    try:
        return bool(_git("-c", "core.fsmonitor=false", "ls-files", "--", f":(icase){name}"))
    except RunError:
        return True


class _Blobs(Mapping[str, bytes]):
    """Files fetched on demand, from a git process that ends when this one does."""

    def __init__(self, revision: Revision) -> None:
        self._objects = _objects(revision)
        command = ["git", "--git-dir", revision.git_dir, "cat-file", "--batch"]
        pipe = subprocess.PIPE
        self._git = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)

    def __getitem__(self, path: str) -> bytes:
        name = self._objects[path]
        if self._git.stdin and self._git.stdout:
            os.write(self._git.stdin.fileno(), f"{name}\n".encode())
            header = self._git.stdout.readline().split()
            if header[1:2] == [b"blob"]:
                return self._git.stdout.read(int(header[2]) + 1)[:-1]
        raise RunError(f"{path}: git does not have this file's content")

    def __iter__(self) -> Iterator[str]:
        return iter(self._objects)

    def __len__(self) -> int:
        return len(self._objects)


@cache
def _objects(revision: Revision) -> dict[str, str]:
    """Each ordinary file with its object's name. Links and submodules are left out."""
    listing = _git("--git-dir", revision.git_dir, "ls-tree", "-rz", "--full-tree", revision.tree)
    entries = (line.partition("\t") for line in listing.split("\0"))
    return {path: about.split()[2] for about, _, path in entries if about.startswith("100")}


def _git(*arguments: str) -> str:
    try:
        ended = subprocess.run(["git", *arguments], capture_output=True, check=False)
    except OSError as error:
        raise RunError(f"--git needs git, which cannot be run: {error.strerror}") from error
    if ended.returncode:
        complaint = os.fsdecode(ended.stderr).partition("\n")[0]
        raise RunError(f"git: {complaint.removeprefix('fatal: ')}")
    return os.fsdecode(ended.stdout)
