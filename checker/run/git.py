"""A revision of the current repository, read from git's objects, or its working tree."""

from __future__ import annotations

import os
import posixpath
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from checker.logic.frozen import frozen
from checker.run.errors import RunError
from checker.run.sources import Skip, Source, find_sources

if TYPE_CHECKING:
    from checker.lean.project.files import Files

_MAX_LINKS = 40  # in one path, as in Linux; a cycle of links ends there
_LINK, _SUBMODULE = "120000", "160000"  # git's modes

_Listed = tuple[str, tuple[str, str]]  # a path, with its mode and its object's name


@frozen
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

    def short_hash(self, name: str) -> str:
        """The abbreviated hash of a revision. For a tag, that of its commit."""
        found = _git("rev-parse", "--verify", "--end-of-options", name).strip()
        return _git("rev-parse", "--short", f"{found}^{{}}").strip()

    def has_revision(self, name: str) -> bool:
        try:
            return bool(self.revision(name))
        except RunError:
            return False

    def has_path(self, name: str, path: str) -> bool:
        """Whether the path exists in the named revision or on the disk."""
        revision, inner = self.revision(name), self.from_root(path)
        return os.path.lexists(path) or revision.is_file(inner) or revision.is_folder(inner)

    def working_tree(self) -> WorkingTree:
        root = _git("rev-parse", "--show-toplevel").removesuffix("\n")
        return WorkingTree(self.git_dir, os.urandom(8).hex(), root)

    def from_root(self, path: str) -> str:
        relative = os.path.relpath(os.path.realpath(path)) if os.path.isabs(path) else path
        return posixpath.normpath(posixpath.join(self.prefix, PurePath(relative).as_posix()))


@frozen
class Revision:
    """A `Tree` of the files in a git tree object. Paths are from the repository's root."""

    git_dir: str
    tree: str

    def open(self) -> Files:
        from checker.lean.project.files import MemoryFiles

        return MemoryFiles(_Blobs(self))

    def object_name(self, path: str) -> str:
        """The same for files with the same content. Empty where that is not known."""
        return _contents(self).files.get(self.identity(path), "")

    def is_file(self, path: str) -> bool:
        return self.identity(path) in _contents(self).files

    def is_folder(self, path: str) -> bool:
        return self.identity(path) in _contents(self).folders

    def identity(self, path: str) -> str:
        """Links are followed within the revision, and never onto the disk."""
        links = _contents(self).links
        if not links:
            return posixpath.normpath(path.lstrip("/"))
        done, rest, followed = ".", path.split("/"), 0
        while rest:
            done = posixpath.normpath(posixpath.join(done, rest.pop(0) or "."))
            if done in links and followed < _MAX_LINKS:
                followed += 1
                rest = [*links[done].split("/"), *rest]
                done = "/" if posixpath.isabs(links[done]) else posixpath.dirname(done)
        return done

    def entries(self, folder: str) -> dict[str, bool]:
        contents = _contents(self)
        return {
            posixpath.normpath(f"{folder}/{posixpath.basename(each)}"): each in contents.links
            for each in contents.folders[self.identity(folder)]
        }

    def obstacle(self, path: str) -> str:
        contents = _contents(self)
        if self.identity(path) in contents.submodules:
            return "a submodule, whose files are in another repository"
        folder, name = posixpath.split(path)
        target = contents.links.get(posixpath.normpath(f"{self.identity(folder)}/{name}"))
        if target is None or self.is_file(path) or self.is_folder(path):
            return ""
        return f"a link to {target}, which is not in the revision"


@frozen
class WorkingTree(Revision):
    """The revision that `git add --all` would make.

    Ignored files, such as the packages under `.lake`, are left out: no commit has them, so they
    would seem to be changes. `tree` is a random string, so that no two snapshots are equal.
    """

    root: str


def sources_in(
    repository: Repository, names: Sequence[str | None], paths: Sequence[str], skip: Skip
) -> list[list[Source]]:
    """For each named revision, its sources under the paths. A path may be absent from some.

    None stands for the working tree.
    """
    revisions = [repository.working_tree() if n is None else repository.revision(n) for n in names]
    wanted = {repository.from_root(path): path for path in paths} or {".": "."}
    present = [
        [p for p in wanted if each.is_file(p) or each.is_folder(p) or each.obstacle(p)]
        for each in revisions
    ]
    for path, given in wanted.items():
        if not any(path in found for found in present):
            places = " or ".join(name or "the working tree" for name in names)
            raise RunError(f"{given}: no such file or folder in {places}")
    return [find_sources(*side, skip) for side in zip(present, revisions, strict=True)]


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
        self._revision, self._objects = revision, _contents(revision).files
        command = ["git", "--git-dir", revision.git_dir, "cat-file", "--batch"]
        pipe = subprocess.PIPE
        self._git = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)

    def __getitem__(self, path: str) -> bytes:
        revision, identity = self._revision, self._revision.identity(path)
        name = self._objects[identity]
        if isinstance(revision, WorkingTree) and not name:
            from checker.lean.project.files import DiskFiles

            return DiskFiles().read(os.path.join(revision.root, identity)) or b""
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


@dataclass
class _Contents:
    files: dict[str, str] = field(default_factory=dict)  # each with its object's name, if any
    folders: dict[str, list[str]] = field(default_factory=dict)  # each with the paths in it
    links: dict[str, str] = field(default_factory=dict)  # each with its target
    submodules: set[str] = field(default_factory=set)

    def add(self, path: str) -> None:
        folder = posixpath.dirname(path) or "."
        if folder not in self.folders:
            self.folders[folder] = []
            self.add(folder)
        self.folders[folder].append(path)


@cache
def _contents(revision: Revision) -> _Contents:
    git = partial(_git, "--git-dir", revision.git_dir)
    contents = _Contents(folders={".": []})
    if isinstance(revision, WorkingTree):
        root, listed = revision.root, _working_files(revision.root)
    else:
        root, listed = "", _committed_files(git("ls-tree", "-rz", "--full-tree", revision.tree))
    for path, (mode, name) in dict(listed).items():
        contents.add(path)
        if mode == _SUBMODULE:
            contents.submodules.add(path)
        elif mode == _LINK:
            target = git("cat-file", "blob", name) if name else os.readlink(Path(root, path))
            contents.links[path] = target
        else:
            contents.files[path] = name
    return contents


def _committed_files(listing: str) -> Iterator[_Listed]:
    for line in filter(None, listing.split("\0")):
        about, _, path = line.partition("\t")
        mode, _, name = about.split()
        yield path, (mode, name)


def _working_files(root: str) -> Iterator[_Listed]:
    """List the working tree. `git status` is avoided, as it would run the repository's filters."""
    options = "-z", "-t", "--stage", "--others", "--exclude-standard"
    listing = _git("-C", root, "-c", "core.fsmonitor=false", "ls-files", *options)
    for line in filter(None, listing.split("\0")):
        about, _, path = ("? - -", "", line[2:]) if line[0] == "?" else line.partition("\t")
        status, mode, name = about.split()[:3]
        place = os.path.join(root, path)
        if mode == _SUBMODULE or path.endswith("/"):
            yield path.removesuffix("/"), (_SUBMODULE, "")
        elif os.path.islink(place):
            yield path, (_LINK, "")
        elif os.path.isfile(place):
            yield path, ("", "")
        elif status == "S":  # it is outside a sparse checkout, and not deleted
            yield path, (mode, name)


def _git(*arguments: str) -> str:
    try:
        ended = subprocess.run(["git", *arguments], capture_output=True, check=False)
    except OSError as error:
        raise RunError(f"--git needs git, which cannot be run: {error.strerror}") from error
    if ended.returncode:
        complaint = os.fsdecode(ended.stderr).partition("\n")[0]
        raise RunError(f"git: {complaint.removeprefix('fatal: ')}")
    return os.fsdecode(ended.stdout)
