"""Where a spec file's imports are found, and how they are kept from the next spec file's."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

from checker.run.cache.digests import INSTALLATION

_CATALOGUE = "theorems"


@contextmanager
def importing(module: ModuleType, folder: str | None) -> Iterator[list[ModuleType]]:
    """Lists, on exit, the modules imported meanwhile, and forgets those from the added folders.

    The file's folder and the current one are searched last, so that nothing in them can stand in
    for a module of ours. With no folder, the file is not on disk, and neither is searched.
    """
    folders = list(dict.fromkeys((folder, os.getcwd()))) if folder else []
    added = [each for each in folders if each not in sys.path]
    imported: list[ModuleType] = []
    search_path, wrote_none = list(sys.path), sys.dont_write_bytecode
    with _own_theorems_first(folders):
        before = set(sys.modules)
        sys.modules[module.__name__] = module
        sys.path += added
        # Bytecode is validated by mtime in whole seconds, so it could hide a quick second edit.
        sys.dont_write_bytecode = wrote_none or bool(folders)
        try:
            yield imported
        finally:
            del sys.modules[module.__name__]
            new = {name: sys.modules[name] for name in sys.modules.keys() - before}
            imported += new.values()
            tops = [name for name, each in new.items() if "." not in name and _is_in(each, added)]
            for top in tops:
                _unload(top)
            sys.path[:], sys.dont_write_bytecode = search_path, wrote_none


@contextmanager
def _own_theorems_first(folders: Sequence[str]) -> Iterator[None]:
    """Let a user's folder called `theorems` hide the catalogue, which is installed under that
    name."""
    if PathFinder.find_spec(_CATALOGUE, folders) is None:
        yield
        return
    finder, loaded = _CatalogueLast(folders), _unload(_CATALOGUE)
    sys.meta_path.insert(0, finder)
    try:
        yield
    finally:
        sys.meta_path.remove(finder)
        _unload(_CATALOGUE)
        sys.modules.update(loaded)


class _CatalogueLast:
    def __init__(self, folders: Sequence[str]) -> None:
        self._folders = [*folders, *sys.path, str(INSTALLATION)]

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, self._folders) if name == _CATALOGUE else None
        if spec and spec.submodule_search_locations:  # else a namespace package follows `sys.path`
            spec.submodule_search_locations = list(spec.submodule_search_locations)
        return spec


def _is_in(module: ModuleType, folders: Sequence[str]) -> bool:
    attributes = getattr(module, "__dict__", {})
    places = attributes.get("__path__") or [attributes.get("__file__") or ""]
    return any(os.path.dirname(place) in folders for place in places)


def _unload(package: str) -> dict[str, ModuleType]:
    names = [name for name in sys.modules if name.partition(".")[0] == package]
    return {name: sys.modules.pop(name) for name in names}
