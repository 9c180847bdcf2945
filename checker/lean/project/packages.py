"""Where the modules of a Lake package, and of those it depends on, are looked for."""

from __future__ import annotations

import hashlib
import os
import re
from pathlib import PurePath

from checker.lean.errors import SourceError
from checker.lean.project.files import Files, decode
from checker.lean.project.lakefile import LAKEFILES, Lakefile, read_lakefile
from checker.logic.frozen import frozen

Version = tuple[int, int, int]  # the last is 0 for a release candidate, and otherwise 1

UNSETTLED = "unsettled"  # for the digest of a file that was read twice, and differed

_RELEASE = re.compile(rb"\bv?(4)\.(\d{1,4})\.\d+(-rc)?")
_NIGHTLY = re.compile(rb"nightly-(\d{4}-\d\d)")
# A nightly from before each month is read as that version.
_NIGHTLIES = ((b"2023-12", (4, 2, 1)), (b"2025-06", (4, 20, 1)), (b"2025-07", (4, 21, 0)))


@frozen
class Package:
    folder: str
    lakefile: Lakefile
    version: Version | None = None  # of Lean, if its `lean-toolchain` tells

    def claiming_folders(self, module: str) -> list[str | None]:
        """The source folders of the targets that hold the module. None is one that is not known."""
        return [self._folder(each.folder) for each in self.lakefile.targets if each.claims(module)]

    def source_folders(self) -> list[str]:
        folders = (*(target.folder for target in self.lakefile.targets), ".")
        return list(filter(None, map(self._folder, folders)))

    def _folder(self, inner: str | None) -> str | None:
        outer = self.lakefile.sources
        return None if outer is None or inner is None else _inside(self.folder, outer, inner)

    def module_name(self, path: str) -> str:
        """The name by which an `import` would refer to the file."""
        paths = (PurePath(os.path.relpath(path, each)) for each in self.source_folders())
        inside = [each for each in paths if each.parts[0] != os.pardir]
        nearest = min(inside, key=lambda each: len(each.parts), default=None)
        return ".".join((nearest or PurePath(os.path.relpath(path, self.folder))).parts)[:-5]


class Packages:
    """Each method adds the paths that it looks at to `consulted`, whether they exist or not."""

    def __init__(self, files: Files) -> None:
        self.files = files
        self.digests: dict[str, str | None] = {}
        self._small: dict[str, bytes | None] = {}
        self._lakefiles: dict[str, Lakefile] = {}

    def read(self, path: str) -> bytes | None:
        content = self.files.read(path)
        digest = None if content is None else hashlib.sha256(content).hexdigest()
        if self.digests.setdefault(path, digest) != digest:
            self.digests[path] = UNSETTLED
        return content

    def has_changed(self, path: str, digest: str | None) -> bool:
        try:
            if path not in self.digests:
                self.read(path)
        except SourceError:
            return True
        return digest == UNSETTLED or self.digests[path] != digest

    def around(self, path: str, consulted: set[str]) -> tuple[Package | None, list[str]]:
        """The package that holds a file, and the folders between the two, innermost first."""
        between: list[str] = []
        for folder in self.files.folders_above(path):
            if package := self._at(folder, consulted):
                return package, between
            between.append(folder)
        return None, between

    def local(self, package: Package, consulted: set[str]) -> list[Package]:
        """The package, and those that it requires by path."""
        paths = (_inside(package.folder, each) for each in package.lakefile.dependencies)
        return [package, *filter(None, (self._at(each, consulted) for each in paths))]

    def dependencies(self, package: Package, consulted: set[str]) -> list[Package]:
        """The packages required by path, at any depth, and those that Lake has downloaded.

        Lake downloads every package of a workspace into one folder. So a package in such a folder
        finds its own dependencies beside it.
        """
        found = {package.folder: package}
        pending = [package]
        for each in pending:
            downloads = [_inside(each.folder, each.lakefile.packages)]
            if PurePath(each.folder).parent.parts[-2:] == PurePath(Lakefile.packages).parts:
                downloads.append(os.path.dirname(each.folder))
            folders = [_inside(each.folder, path) for path in each.lakefile.dependencies]
            folders += (inner for one in downloads for inner in self._folders_in(one, consulted))
            for folder in folders:
                if folder not in found:
                    found[folder] = self._at(folder, consulted) or Package(folder, Lakefile())
                    pending.append(found[folder])
        return pending[1:]

    def _at(self, folder: str, consulted: set[str]) -> Package | None:
        for name in LAKEFILES:
            path = _inside(folder, name)
            if (content := self._read_once(path, consulted)) is not None:
                if path not in self._lakefiles:
                    self._lakefiles[path] = read_lakefile(path, decode(path, content))
                toolchain = self._read_once(_inside(folder, "lean-toolchain"), consulted) or b""
                return Package(folder, self._lakefiles[path], _version(toolchain))
        return None

    def _folders_in(self, folder: str, consulted: set[str]) -> list[str]:
        listing = self._read_once(f"{folder}/", consulted) or b""
        return [_inside(folder, name) for name in os.fsdecode(listing).splitlines()]

    def _read_once(self, path: str, consulted: set[str]) -> bytes | None:
        consulted.add(path)
        if path not in self._small:
            self._small[path] = self.read(path)
        return self._small[path]


def _version(toolchain: bytes) -> Version | None:
    if found := _NIGHTLY.search(toolchain):
        return next((version for month, version in _NIGHTLIES if found[1] < month), None)
    found = _RELEASE.search(toolchain)
    return (int(found[1]), int(found[2]), int(not found[3])) if found else None


def _inside(folder: str, *paths: str) -> str:
    return os.path.normpath(os.path.join(folder, *paths))
