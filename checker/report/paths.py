"""Paths as reports show them, and as they link to them."""

import os
from functools import cache
from pathlib import Path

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
