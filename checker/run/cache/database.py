"""Bytes by key in an SQLite file of bounded size, one for each version of lemmascope.

Nothing here fails: what is missing, damaged, locked or cannot be written is only a miss. Each write
is a transaction, so a killed run loses nothing. The journal is the classic one, as a write-ahead
log works neither in a read-only folder nor over a network, and holds locks across a fork.
"""

import os
import re
import shutil
import sqlite3
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import TypeVar

from checker.run.atomic import write_atomically

T = TypeVar("T")

MAX_BYTES = 2_000_000_000
_PAGE_BYTES = 4096
_BUSY_SECONDS = 2.0
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_OF_A_VERSION = re.compile(r"([0-9a-f]{16})(\.sqlite3(-journal)?)?")
_ENTRY = re.compile(r"\.?[0-9a-f]{64}.*")  # version 0.1.0 kept a folder, with a file for each


def read(folder: str, version: str, key: bytes) -> bytes | None:
    return _database(folder, version[:16], os.getpid()).read(key)


def write(folder: str, version: str, key: bytes, value: bytes) -> None:
    _database(folder, version[:16], os.getpid()).write(key, value)


class _Database:
    def __init__(self, folder: str, version: str) -> None:
        self._folder, self._version = folder, version
        self._path = os.path.join(folder, f"{version}.sqlite3")
        self._lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None
        self._inode = 0  # of the file that it has open
        self._is_prepared = self._has_pruned = False

    def read(self, key: bytes) -> bytes | None:
        query = "SELECT CAST(value AS BLOB) FROM entries WHERE key = ?"
        found = self._attempt(lambda database: database.execute(query, (key,)).fetchall(), False)
        return found[0][0] if found else None

    def write(self, key: bytes, value: bytes) -> None:
        def insert(database: sqlite3.Connection) -> None:
            query = "INSERT OR REPLACE INTO entries VALUES (?, ?)"
            try:
                database.execute(query, (key, value))
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_FULL:
                    raise
                _make_room(database)
                database.execute(query, (key, value))

        self._attempt(insert, True)

    def _attempt(self, work: Callable[[sqlite3.Connection], T], writes: bool) -> T | None:
        with self._lock, suppress(OSError, sqlite3.Error, UnicodeError):
            try:
                database = self._opened(writes)
                return work(database) if database else None
            except sqlite3.DatabaseError as error:
                code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
                if code in _DAMAGE:
                    self._close()
                    os.unlink(self._path)
                elif code == sqlite3.SQLITE_BUSY and self._connection:
                    # A run that was paused in mid-write must not hold up every later call.
                    self._connection.execute("PRAGMA busy_timeout = 1")
        return None

    def _opened(self, writes: bool) -> sqlite3.Connection | None:
        """The connection, or None if there is nothing to read. It is reopened if the file was
        replaced.
        """
        try:
            found = os.lstat(self._path)
        except FileNotFoundError:
            found = None
        if not (found and found.st_ino == self._inode):
            self._close()
        if not (writes or (found and found.st_size)):
            return None
        if writes and not self._is_prepared:
            self._tidy_folder()
        if not self._connection:
            self._connection = sqlite3.connect(
                self._path, _BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._inode = os.lstat(self._path).st_ino
        if writes and not self._is_prepared:
            self._connection.executescript(
                f"""PRAGMA page_size = {_PAGE_BYTES};
                PRAGMA max_page_count = {MAX_BYTES // _PAGE_BYTES};
                PRAGMA synchronous = OFF;
                PRAGMA journal_mode = TRUNCATE;
                CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, value BLOB)"""
            )
            self._is_prepared = True
        return self._connection

    def _close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection, self._is_prepared = None, False

    def _tidy_folder(self) -> None:
        """Create the folder, hide it from git, and delete the caches of other versions.

        A process deletes only once. Otherwise two versions that run together would keep deleting
        each other's file.
        """
        os.makedirs(self._folder, exist_ok=True)
        if not os.path.lexists(ignore := os.path.join(self._folder, ".gitignore")):
            write_atomically(ignore, b"*\n")
        names, self._has_pruned = () if self._has_pruned else os.listdir(self._folder), True
        for name in names:
            if (found := _OF_A_VERSION.fullmatch(name)) and found[1] != self._version:
                path = os.path.join(self._folder, name)
                with suppress(OSError):
                    if found[2]:
                        os.unlink(path)
                    elif all(map(_ENTRY.fullmatch, os.listdir(path))):
                        shutil.rmtree(path)


def _make_room(database: sqlite3.Connection) -> None:
    """Drop the oldest tenth. SQLite numbers rows in the order of their writing."""
    tenth = "SELECT count(*) / 10 + 1 FROM entries"
    oldest = f"SELECT rowid FROM entries ORDER BY rowid LIMIT ({tenth})"
    database.execute(f"DELETE FROM entries WHERE rowid IN ({oldest})")


@lru_cache(maxsize=8)
def _database(folder: str, version: str, process: int) -> _Database:
    """One for each process, as a connection must not be used after a fork."""
    return _Database(folder, version)
