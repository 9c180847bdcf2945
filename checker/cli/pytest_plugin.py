"""The pytest plugin's options. pytest loads this in every run, so the rest waits until asked.

The project under test may have a `checker` of its own. So this file is installed on its own, as
`pytest_lemmascope`, and imports from `checker` only inside `SharedName.ours`.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest

NAME = "checker"


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("lemmascope", "checking Lean theorem statements")
    group.addoption(
        "--lemmascope",
        action="store_true",
        help="make a test of each theorem in spec files, Lean files and doc-gen4 pages",
    )
    group.addoption(
        "--lemmascope-require",
        metavar="VERDICT",
        help="fail every theorem below this: tested, bounded, proved-finite or proved",
    )
    group.addoption("--lemmascope-timeout", metavar="SECONDS", help="for each theorem")
    group.addoption("--lemmascope-effort", metavar="EFFORT", help="quick, normal or thorough")
    group.addoption("--lemmascope-max-size", metavar="N", help="the largest finite type to try")
    group.addoption(
        "--lemmascope-engine",
        metavar="NAME",
        action="append",
        default=[],
        help="search, bounded, symbolic or sympy; repeatable",
    )
    group.addoption("--lemmascope-no-cache", action="store_true", help="do not use the cache")


def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    _shared_name(early_config)  # a conftest.py may be the first to import `checker`


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("lemmascope"):
        name = _shared_name(config)
        with name.ours():
            from checker.cli.pytest_items import Theorems

            config.pluginmanager.register(Theorems(config, name.ours))


def _shared_name(config: pytest.Config) -> SharedName:
    for finder in sys.meta_path:
        if isinstance(finder, SharedName):
            return finder
    name = SharedName()
    sys.meta_path.insert(0, name)
    config.add_cleanup(lambda: sys.meta_path.remove(name))
    return name


class SharedName(Loader):
    """An import hook: to tests, `checker` is the project's own if it has one, and else ours."""

    def __init__(self) -> None:
        self._modules: dict[str, ModuleType] = {}  # ours, while they are out of `sys.modules`
        self._wants_ours = False

    @contextmanager
    def ours(self) -> Iterator[None]:
        """Within the block, `checker` is lemmascope, here and in any worker process that is
        started.
        """
        is_loaded = _is_ours(getattr(sys.modules.get(NAME), "__spec__", None))
        if not is_loaded:
            theirs = _unload()
            sys.modules.update(self._modules)
        path, wanted = list(sys.path), self._wants_ours
        sys.path.sort(key=lambda folder: _is_theirs(_found_in([folder])))
        self._wants_ours = True
        try:
            yield
        finally:
            sys.path[:], self._wants_ours = path, wanted
            if not is_loaded:
                self._modules = _unload()
                sys.modules.update(theirs)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name != NAME or self._wants_ours:
            return None
        # Ours is left out, as it would hide what is later on the path, or has no `__init__.py`.
        folders = [each for each in sys.path if not _is_ours(_found_in([each]))]
        later = sys.meta_path[sys.meta_path.index(PathFinder) + 1 :]  # those of editable installs
        hooked = (each.find_spec(NAME, None) for each in later if hasattr(each, "find_spec"))
        if theirs := next(filter(_is_theirs, (_found_in(folders), *hooked)), None):
            return theirs
        return ModuleSpec(NAME, self) if self._modules else None

    def exec_module(self, module: ModuleType) -> None:
        """Tests get the copy that specs get, as terms from two copies would not mix."""
        sys.modules.update(self._modules)


def _unload() -> dict[str, ModuleType]:
    names = [name for name in sys.modules if name.partition(".")[0] == NAME]
    return {name: sys.modules.pop(name) for name in names}


def _found_in(folders: list[str]) -> ModuleSpec | None:
    spec = PathFinder.find_spec(NAME, folders)
    if spec and spec.submodule_search_locations:  # else a namespace package follows `sys.path`
        spec.submodule_search_locations = list(spec.submodule_search_locations)
    return spec


def _is_ours(spec: ModuleSpec | None) -> bool:
    folders = (spec and spec.submodule_search_locations) or ()
    return any(os.path.isfile(os.path.join(each, "cli", "pytest_items.py")) for each in folders)


def _is_theirs(spec: ModuleSpec | None) -> bool:
    """A folder that merely has the name, and holds no Python, is not a package."""
    if spec is None or _is_ours(spec):
        return False
    folders = spec.submodule_search_locations or ()
    return spec.has_location or any(any(Path(each).rglob("*.py")) for each in folders)
