"""Paths as reports show them, and as they link to them."""

import os
import re
from functools import cache
from pathlib import Path
from urllib.parse import quote, urlsplit

from checker.logic.definitions import Location

_INSTALLED = Path(__file__).parents[2]  # the folder that holds the catalogue's `theorems`
_PROJECT_MARKS = ("lakefile.lean", "lakefile.toml", ".git")
_PATH_START = re.compile(r"(?<![^\s(`'\"=])(?:\.\./)*(?:\.\.|[A-Z]:)?[/\\](?=[^\s/])")
_SEPARATOR = re.compile(r"[/\\]")


def shown_path(path: str) -> str:
    """One that an editor can open: relative if the file is under the current folder."""
    return _relative(path, os.getcwd())


@cache
def _relative(path: str, folder: str) -> str:
    file = Path(path)
    return (file.relative_to(folder) if file.is_relative_to(folder) else file).as_posix()


def page_path(path: str) -> str:
    """For a report that is passed on to others, and so must not spell out an absolute path."""
    if not (os.path.isabs(path) or path.startswith("..")):
        return Path(path).as_posix()
    folder, name = os.path.split(os.path.abspath(path))
    return (_page_folder(Path(folder), os.getcwd()) / name).as_posix()


def portable(text: str) -> str:
    """A message, with each path in it as `page_path` gives it.

    A path may hold spaces, so its folder is found as the longest one that exists.
    """
    done, position = "", 0
    while start := _PATH_START.search(text, position):
        end = start.start()
        for separator in _SEPARATOR.finditer(text, start.end()):
            if not os.path.isdir(text[start.start() : separator.start()]):
                break
            end = separator.end()
        if end == start.start():
            done, position = done + text[position : start.end()], start.end()
        else:
            folder = _page_folder(Path(os.path.abspath(text[start.start() : end])), os.getcwd())
            done += text[position : start.start()] + (
                f"{folder.as_posix()}/" if folder.parts else ""
            )
            position = end
    return done + text[position:]


@cache
def _page_folder(folder: Path, current: str) -> Path:
    """From the current folder if it is near, and otherwise from the name of its project."""
    if folder == _INSTALLED / "theorems" and not folder.is_relative_to(current):
        return Path(folder.name)
    if route := _route(str(folder), current):
        return Path(route)
    around = (folder, *folder.parents)
    roots = (up for up in around if any(os.path.exists(up / mark) for mark in _PROJECT_MARKS))
    return "…" / folder.relative_to(next(roots, folder).parent)


@cache
def _route(path: str, folder: str) -> str:
    """The relative path, unless it would pass through the root and so hold the absolute one."""
    shares_top = Path(path).parts[:2] == Path(folder).parts[:2]
    return Path(os.path.relpath(path, folder)).as_posix() if shares_top else ""


def file_url(location: Location, folder: Path | None) -> str:
    """A link to a line, from a report saved in the folder. Empty if no route leads to a file."""
    route = _route(os.path.abspath(location.path), os.path.abspath(folder or ""))
    is_there = route and os.path.isfile(location.path)
    return f"{quote(os.fsencode(route))}#L{location.line}" if is_there else ""


def web_url(url: str) -> str:
    """The address, if it is http(s) or relative, with nothing in it that could end a link."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    is_web = parts.scheme in ("http", "https") and parts.netloc
    is_relative = not parts.scheme and not url.startswith("/")
    is_clean = url.isprintable() and url == url.strip()
    return quote(url, safe="%/:?#&=@+,;") if is_clean and (is_web or is_relative) else ""
