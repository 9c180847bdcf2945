"""The import graph: finding a project's files, and outlining each at most once."""

from __future__ import annotations

import hashlib
import os
import re
from dataclasses import dataclass, field
from pathlib import PurePath

from checker.lean.errors import SourceError
from checker.lean.project.files import Files, decode
from checker.lean.project.outline import Entry, Module, outline
from checker.lean.syntax.tokens import words

_STANDARD_PACKAGES = words(
    "Init Lean Std Lake Mathlib Batteries Aesop Qq Plausible ProofWidgets ImportGraph"
)
_LAKEFILES = ("lakefile.lean", "lakefile.toml")
_AUTO_BOUND_OFF = re.compile(rb"(?<![A-Za-z])autoImplicit\W{1,12}false")


@dataclass
class Imports:
    """All that one file sees of its project."""

    modules: dict[Module, None] = field(default_factory=dict)  # an ordered set, imports first
    consulted: set[str] = field(default_factory=set)  # every path looked at, found or not
    root: str | None = None  # the folder of the lakefile
    auto_bound: bool = True
    complete: bool = True  # no import outside the standard packages is missing
    fault: tuple[str, str] | None = None  # a blocker and a message


class ImportGraph:
    def __init__(self, files: Files) -> None:
        self.files = files
        self.declared: dict[str, list[Entry]] = {}
        self.by_last_part: dict[str, list[Entry]] = {}
        self.namespaces: dict[str, list[Module]] = {}
        self.digests: dict[str, str | None] = {}
        self._modules: dict[str, Module | None] = {}
        self._lakefiles: dict[str, bytes | None] = {}
        self._direct: dict[Module, Imports] = {}
        self._closed: dict[Module, Imports] = {}

    def module(self, path: str) -> Module | None:
        path = os.path.normpath(path)
        if path not in self._modules:
            content = self._read(path)
            self._modules[path] = None if content is None else self.add(path, decode(path, content))
        return self._modules[path]

    def add(self, path: str, source: str) -> Module:
        module = outline(path, source)
        for entry in module.declared:
            self.declared.setdefault(entry.name, []).append(entry)
            self.by_last_part.setdefault(entry.name.rpartition(".")[2], []).append(entry)
        for namespace in module.namespaces:
            self.namespaces.setdefault(namespace, []).append(module)
        return module

    def imports(self, module: Module) -> Imports:
        if module not in self._closed:
            self._closed[module] = self._close(module)
        return self._closed[module]

    def module_name(self, module: Module) -> str:
        """As an `import` would name it, or empty where no lakefile shows the project's root."""
        root = self._direct_imports(module).root
        if root is None:
            return ""
        return ".".join(PurePath(os.path.relpath(module.path, root)).with_suffix("").parts)

    def _read(self, path: str) -> bytes | None:
        content = self.files.read(path)
        self.digests[path] = None if content is None else hashlib.sha256(content).hexdigest()
        return content

    def _close(self, module: Module) -> Imports:
        """Depth first, with a stack of its own because chains of imports can be long."""
        result = Imports(auto_bound=self._direct_imports(module).auto_bound)
        trail = {module: iter(self._direct_imports(module).modules)}
        while trail:
            current = next(reversed(trail))
            imported = next(trail[current], None)
            if imported is None:
                del trail[current]
                direct = self._direct_imports(current)
                result.modules[current] = None
                result.consulted |= direct.consulted
                result.complete &= direct.complete
                result.fault = result.fault or direct.fault
            elif imported in trail:
                cycle = [*list(trail)[list(trail).index(imported) :], imported]
                paths = " → ".join(each.path for each in cycle)
                result.fault = result.fault or ("import cycle", f"import cycle: {paths}")
            elif imported not in result.modules:
                trail[imported] = iter(self._direct_imports(imported).modules)
        del result.modules[module]
        if result.fault:
            result.modules.clear()  # a name could lead round the cycle for ever
        return result

    def _direct_imports(self, module: Module) -> Imports:
        if module in self._direct:
            return self._direct[module]
        direct = self._direct[module] = Imports(consulted={module.path})
        try:
            roots = self._roots(module, direct)
            for name in module.imports:
                if name.partition(".")[0] not in _STANDARD_PACKAGES:
                    self._find(name, roots, direct)
        except SourceError as error:
            direct.fault = ("unreadable import", f"an import cannot be read: {error}")
        return direct

    def _roots(self, module: Module, direct: Imports) -> list[str]:
        """Where imports are looked for: the folder of the lakefile first, if there is one."""
        folders: list[str] = []
        for folder in self.files.folders_above(module.path):
            for name in _LAKEFILES:
                path = os.path.normpath(os.path.join(folder, name))
                direct.consulted.add(path)
                if path not in self._lakefiles:
                    self._lakefiles[path] = self._read(path)
                if (content := self._lakefiles[path]) is not None:
                    direct.root = folder
                    direct.auto_bound = not _AUTO_BOUND_OFF.search(content)
                    return [folder, *reversed(folders)]
            folders.append(folder)
        return folders

    def _find(self, name: str, roots: list[str], direct: Imports) -> None:
        parts = [part.strip("«»") for part in name.split(".")]
        if not any(mark in name for mark in "/\\:"):
            for root in roots:
                path = os.path.normpath(os.path.join(root, *parts) + ".lean")
                direct.consulted.add(path)
                if imported := self.module(path):
                    direct.modules[imported] = None
                    return
        direct.complete = False
