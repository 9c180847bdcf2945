"""Paths as reports show them, and as they link to them."""

import os
from functools import cache
from pathlib import Path
from urllib.parse import quote, urlsplit

from checker.logic.definitions import Location


def shown_path(path: str) -> str:
    """Relative to the current folder if the file is under it, with forward slashes."""
    return _relative(path, os.getcwd())


def shown_location(location: Location) -> str:
    return f"{shown_path(location.path)}:{location.line}"


@cache
def _relative(path: str, folder: str) -> str:
    file = Path(path)
    return (file.relative_to(folder) if file.is_relative_to(folder) else file).as_posix()


def file_url(location: Location, folder: Path | None) -> str:
    """A link to a line, from a report saved in the folder. Empty if there is no such file."""
    url = _file_url(os.path.abspath(location.path), os.path.abspath(folder or ""))
    return f"{url}#L{location.line}" if url and os.path.isfile(location.path) else ""


def web_url(url: str) -> str:
    """The address, if it is http(s) or relative, with nothing in it that could end a link."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    is_web = parts.scheme in ("http", "https") and parts.netloc
    is_relative = not parts.scheme and not url.startswith("//")
    is_clean = url.isprintable() and url == url.strip()
    return quote(url, safe="%/:?#&=@+,;") if is_clean and (is_web or is_relative) else ""


@cache
def _file_url(path: str, folder: str) -> str:
    try:
        return quote(os.fsencode(Path(os.path.relpath(path, folder)).as_posix()))
    except ValueError:  # on another drive
        return ""
