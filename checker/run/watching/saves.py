"""Which paths have changed on the disk.

The system's events only say when to look: editors save in too many ways for events to tell what
happened. Folders are watched one by one, as all that lies under a project includes Mathlib.
"""

import os
import time
from collections.abc import Generator, Iterable
from contextlib import suppress

import watchfiles

from checker.logic.frozen import frozen
from checker.run.errors import RunError

_QUIET_SECONDS = 0.01  # a save is over when nothing has happened for this long
_EMPTY_SECONDS = 0.15  # or this, if a file is empty or absent, as it often is in mid-save
_LONGEST_SAVE_SECONDS = 1.0

_State = tuple[int, int, int, int] | None


@frozen
class Changes:
    paths: frozenset[str] = frozenset()  # of those that are followed, as they were given
    in_listing: bool = False  # a file or a folder may have come or gone


class Saves:
    def __init__(self) -> None:
        self._home = os.getcwd()
        self._states: dict[str, _State] = {}
        self._aliases: dict[str, set[str]] = {}  # from the path in an event to those followed
        self._listed: set[str] = set()
        self._folders: set[str] = set()  # those in which something matters, and all above them
        self._watched: set[str] = set()
        self._events: Generator[set[tuple[watchfiles.Change, str]], None, None] | None = None
        self._has_gap = False  # events may have been missed

    def follow(self, paths: Iterable[str], listed: Iterable[str] = ()) -> bool:
        """Paths need not exist. In the `listed` folders, which are real paths, any new entry
        matters. Says whether anything is followed that was not."""
        new = [path for path in paths if path not in self._states]
        for path in new:
            self._states[path] = _state(path)
            self._add_aliases(path)
        folders = set(listed) - self._listed
        self._listed |= folders
        self._folders |= folders
        if new or folders:
            self._watch()
            self._has_gap = True
        return bool(new or folders)

    def take(self) -> Changes:
        """What has changed since the last call. It waits only for a save that is under way."""
        named = self._settled(self._named())
        if not os.path.isdir(self._home) or not os.path.samefile(self._home, os.curdir):
            raise RunError(f"the current folder, {self._home}, has been moved or removed")
        if not (named or self._has_gap):
            return Changes()
        if moved := not self._folders.isdisjoint(named):
            self._watched = set()  # a folder that was made anew needs a new watch
        changed = {path for each in named for path in self._aliases.get(each, ())}
        in_listing = moved or any(
            each not in self._aliases and os.path.lexists(each) for each in named
        )
        for path in changed:
            self._add_aliases(path)  # it may be a link that now leads elsewhere
        self._watch()
        self._has_gap = False
        for path, before in self._states.items():
            if (now := _state(path)) != before:
                self._states[path] = now
                changed.add(path)
                in_listing |= None in (before, now)
        return Changes(frozenset(changed), in_listing)

    def modified(self, path: str) -> int:
        state = self._states[path]
        return state[1] if state else 0

    def close(self) -> None:
        if self._events:
            self._events.close()

    def _add_aliases(self, path: str) -> None:
        folder, name = os.path.split(os.path.abspath(path))
        for alias in os.path.join(os.path.realpath(folder), name), os.path.realpath(path):
            self._aliases.setdefault(alias, set()).add(path)
            self._folders.add(alias if path.endswith("/") else os.path.dirname(alias))

    def _settled(self, named: set[str]) -> set[str]:
        """Wait until a save is over, and return all the paths that its events named."""
        began = last = time.monotonic()
        while named and time.monotonic() - began < _LONGEST_SAVE_SECONDS:
            is_empty = any(_is_empty(each) for each in named if each in self._aliases)
            if time.monotonic() - last > (_EMPTY_SECONDS if is_empty else _QUIET_SECONDS):
                break
            if more := self._named():
                named, last = named | more, time.monotonic()
        return named

    def _named(self) -> set[str]:
        """The paths that matter among those of the events so far."""
        return {
            path
            for _, path in (next(self._events) if self._events else ())
            if path in self._aliases
            or path in self._folders
            or (os.path.dirname(path) in self._listed and os.path.basename(path)[0] != ".")
        }

    def _watch(self) -> None:
        """Watch every folder that matters. For one that does not exist, watch the nearest above
        it."""
        while (wanted := set(map(self._nearest, list(self._folders)))) != self._watched:
            self.close()
            self._events = watchfiles.watch(
                *wanted,
                watch_filter=None,
                debounce=50,
                step=1,
                rust_timeout=1,
                yield_on_timeout=True,
                recursive=False,
                ignore_permission_denied=True,
            )
            try:
                with suppress(FileNotFoundError):  # one has gone meanwhile
                    next(self._events)  # which starts it
                    self._watched = wanted
            except OSError as error:
                hint = "set WATCHFILES_FORCE_POLLING=1 to poll instead"
                raise RunError(f"cannot watch the files: {error}; {hint}") from error

    def _nearest(self, folder: str) -> str:
        while not os.path.isdir(folder) and folder != os.path.dirname(folder):
            folder = os.path.dirname(folder)
            self._folders.add(folder)
        return folder


def _state(path: str) -> _State:
    try:
        found = os.stat(path)
    except (OSError, ValueError):
        return None
    return found.st_size, found.st_mtime_ns, found.st_ctime_ns, found.st_ino


def _is_empty(path: str) -> bool:
    state = _state(path)
    return state is None or not state[0]
