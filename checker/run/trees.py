"""Where sources are read from: the disk, a string or, in `git`, a revision.

A `Tree` is a small value that can be sent to a worker, which opens the files for itself.
"""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Iterator
from dataclasses import field, replace
from pathlib import PurePath
from typing import TYPE_CHECKING, Protocol

from checker.logic.frozen import frozen

if TYPE_CHECKING:
    from checker.lean.project.files import Files


class Tree(Protocol):
    def __hash__(self) -> int: ...

    def open(self) -> Files: ...

    def is_file(self, path: str) -> bool: ...

    def is_folder(self, path: str) -> bool: ...

    def identity(self, path: str) -> str:
        """The same for every path to one file or folder."""

    def entries(self, folder: str) -> dict[str, bool]:
        """The paths in a folder, and whether each is a link. Raises `OSError`."""

    def obstacle(self, path: str) -> str:
        """Why something that is there cannot be read as a file, or listed as a folder."""


@frozen
class Disk:
    """The files on disk at one moment.

    Workers cache what they read by its tree. `moment` is random, so a new `Disk` never gets old
    text. Those of one `series` share a project, of which only the changed files are read again.
    """

    folder: str = field(default_factory=os.getcwd)
    moment: bytes = field(default_factory=lambda: os.urandom(8))
    series: bytes = field(default_factory=lambda: os.urandom(8))
    root: str = ""  # a real path, outside which nothing is read
    unsaved: tuple[str, bytes] | None = None  # a real path, and what stands in for its content

    def later(self) -> Disk:
        """The next of a series. A worker reads again only what differs from the one before."""
        return replace(self, moment=os.urandom(8))

    def holding(self, path: str, content: bytes) -> Disk:
        """The same files, but with this content at the path, as for an editor's unsaved buffer."""
        return replace(self, unsaved=(self.identity(path), content))

    def is_outside(self, path: str) -> bool:
        return bool(self.root) and not PurePath(self.identity(path)).is_relative_to(self.root)

    def open(self) -> Files:
        from checker.lean.project.files import ConfinedFiles, DiskFiles, OverlaidFiles

        os.chdir(self.folder)  # a worker may have started elsewhere
        files = ConfinedFiles(self.root) if self.root else DiskFiles()
        return OverlaidFiles(files, *self.unsaved) if self.unsaved else files

    def is_file(self, path: str) -> bool:
        return not self.is_outside(path) and (self.is_unsaved(path) or os.path.isfile(path))

    def is_folder(self, path: str) -> bool:
        return not self.is_outside(path) and os.path.isdir(path)

    def identity(self, path: str) -> str:
        return os.path.realpath(path)

    def entries(self, folder: str) -> dict[str, bool]:
        with os.scandir(folder) as found:
            return {os.path.normpath(entry.path): entry.is_symlink() for entry in found}

    def obstacle(self, path: str) -> str:
        path = os.path.join(self.folder, path)
        if self.is_outside(path):
            return "it lies outside the project's root"
        if self.is_file(path):
            return ""
        if os.path.islink(path) and not os.path.exists(path):
            return f"a broken link to {os.readlink(path)}"
        try:
            os.listdir(path)
        except FileNotFoundError:
            return ""
        except NotADirectoryError:
            return "not a regular file" if os.path.exists(path) else ""
        except OSError as error:
            return error.strerror or "it cannot be opened"
        return ""

    def is_unsaved(self, path: str) -> bool:
        return self.unsaved is not None and self.identity(path) == self.unsaved[0]


@frozen
class Text:
    """A single file that is not on disk."""

    path: str
    text: str

    def open(self) -> Files:
        from checker.lean.project.files import MemoryFiles

        return MemoryFiles({self.path: self.text.encode(errors="surrogatepass")})

    def is_file(self, path: str) -> bool:
        return path == self.path

    def is_folder(self, path: str) -> bool:
        return False

    def identity(self, path: str) -> str:
        return path

    def entries(self, folder: str) -> dict[str, bool]:
        return {}

    def obstacle(self, path: str) -> str:
        return ""


def walk(tree: Tree, top: str, entered: set[str] | None = None) -> Iterator[str]:
    """The files under a folder, except hidden ones, and any folder that cannot be listed.

    Each folder is `entered` once, so cycles of links end. Links are followed last, so that a file
    is met first under its own path, which is where its imports are looked for.
    """
    pending, entered = deque([top]), set() if entered is None else entered
    while pending:
        path = pending.popleft()
        if not tree.is_folder(path):
            yield path
        elif (identity := tree.identity(path)) not in entered:
            entered.add(identity)
            try:
                entries = tree.entries(path)
            except OSError:
                yield path
                continue
            shown = sorted(each for each in entries if not os.path.basename(each).startswith("."))
            pending.extendleft(each for each in reversed(shown) if not entries[each])
            pending.extend(each for each in shown if entries[each])
