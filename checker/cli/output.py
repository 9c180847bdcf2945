"""Where a report goes: to standard output, or whole into a file."""

import io
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

import click

from checker.judge.results import Report
from checker.report import render
from checker.report.wording import plain
from checker.run.atomic import write_atomically
from checker.run.errors import RunError
from checker.run.sources import suffix
from checker.run.stack import deeply


class Output:
    def __init__(self, format: str, path: str | None, verbose: bool) -> None:
        self.format, self._verbose = format, verbose
        self._path = None if path == "-" else path
        self.is_unread = False  # standard output was a pipe, and has been closed
        self._site: str | None = None  # a folder to make
        if self._path and format == "html" and _names_folder(self._path):
            self._site, self._path = self._path, os.path.join(self._path, "index.html")

    @property
    def is_standard(self) -> bool:
        return self._path is None

    @property
    def style(self) -> dict[str, Any]:
        if self._path is not None or not sys.stdout.isatty():
            return {"colour": self._path is None and bool(os.environ.get("FORCE_COLOR"))}
        colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        return {"colour": colour, "width": shutil.get_terminal_size().columns}

    def spare(self, inputs: Iterable[str]) -> None:
        """Refuse to write over a file that the run reads."""
        if self._path and os.path.isfile(self._path):
            for path in filter(self.overwrites, inputs):
                raise RunError(f"will not write the report over {path}, which this run reads")

    def overwrites(self, path: str) -> bool:
        if not (self._path and os.path.isfile(self._path) and os.path.isfile(path)):
            return False
        return os.path.samefile(path, self._path)

    def check_destination(self) -> None:
        """Refuse a path that cannot or must not be written, before the run, which may be long."""
        if self._path is None:
            return
        folder = os.path.dirname(os.path.normpath(self._site or self._path)) or "."
        if not os.path.isdir(folder):
            raise RunError(f"cannot write {self._path}: there is no folder {folder}")
        if not os.path.basename(self._path) or os.path.isdir(self._path):
            raise RunError(f"cannot write {self._path!r}: --output must name a file")
        if suffix(self._path) in (".lean", ".py") and not self._is_for_certificates(self._path):
            raise RunError(f"will not write a report to {self._path}, which is named like a source")

    def _is_for_certificates(self, path: str) -> bool:
        """Whether `--format lean` may write this file: it is new, empty or an earlier run's."""
        if self.format != "lean" or suffix(path) != ".lean":
            return False
        from checker.report.lean_file import TITLE

        try:
            with open(path, "rb") as file:
                return file.read(len(TITLE)) in (b"", TITLE.encode())
        except OSError:
            return not os.path.lexists(path)

    def write_report(self, report: Report) -> None:
        self.write(self.rendered(report))

    def rendered(self, report: Report) -> str:
        folder = Path(self._path).absolute().parent if self._path else None
        options = {"verbose": self._verbose, "folder": folder, **self.style}
        return deeply(lambda: render(report, self.format, **options))

    def write(self, text: str) -> None:
        with self._writing():
            if self._path is None:
                self._print(text)
            else:
                self._save(self._path, io.BytesIO(text.encode(errors="backslashreplace")))

    @contextmanager
    def in_parts(self) -> Iterator[Callable[[str], object]]:
        """Gives a function that writes a report piece by piece.

        A file is still replaced all at once, at the end. Until then the pieces are kept in an
        anonymous temporary file, which not even a kill leaves behind.
        """
        if self._path is None:
            yield self.write
            return
        from tempfile import TemporaryFile

        folder = None if _is_device(self._path) else os.path.dirname(os.path.realpath(self._path))
        with self._writing(), TemporaryFile(dir=folder) as parts:
            yield lambda text: parts.write(text.encode(errors="backslashreplace"))
            parts.seek(0)
            self._save(self._path, parts)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise RunError(
                f"cannot write {self._path or 'the report'}: {error.strerror}"
            ) from error

    def _save(self, path: str, content: IO[bytes]) -> None:
        if self._site:
            os.makedirs(self._site, exist_ok=True)
        if _is_device(path):
            with open(path, "wb") as device:
                shutil.copyfileobj(content, device)
        else:
            write_atomically(os.path.realpath(path), content)

    def _print(self, text: str) -> None:
        """Text is in the terminal's encoding, with escapes for what it lacks. The rest is UTF-8."""
        encoding = sys.stdout.encoding if self.format == "text" else "utf-8"
        content = text.encode(encoding, errors="backslashreplace")
        try:
            click.echo(
                content.decode(encoding) if self.format == "text" else content, nl=False, color=True
            )
        except OSError as error:
            # Else Python would try again, and complain, as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if not isinstance(error, BrokenPipeError):
                raise
            self.is_unread = True


def complain(*messages: str) -> None:
    """Print each distinct line of the messages on standard error."""
    with suppress(OSError):
        for line in dict.fromkeys("\n".join(messages).split("\n")):
            click.echo(f"lemmascope: {plain(line)}", err=True)


def _is_device(path: str) -> bool:
    """Whether it is a device or a pipe, which must be written in place."""
    return os.path.exists(path) and not os.path.isfile(path)


def _names_folder(path: str) -> bool:
    return os.path.isdir(path) or not (os.path.exists(path) or suffix(path))
