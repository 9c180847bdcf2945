"""The import graph: finding a project's files, and outlining each at most once."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import starmap

from checker.lean.errors import SourceError
from checker.lean.project.conventions import STAND_INS
from checker.lean.project.files import Files, decode
from checker.lean.project.lakefile import Lakefile
from checker.lean.project.outline import Entry, Import, Module
from checker.lean.project.outliner import outline
from checker.lean.project.packages import Package, Packages, Version
from checker.lean.syntax.tokens import words

# These are never read: the library stands for them. But see `_own_folders`.
STANDARD_PACKAGES = words(
    "Init Lean Std Lake Mathlib Batteries Aesop Qq Plausible ProofWidgets ImportGraph "
    "LeanSearchClient"
)
_STANDARD_NAMES = {name.lower() for name in STANDARD_PACKAGES} | {"lean4", "mathlib4"}


@dataclass
class _Direct:
    """What the header of one file leads to."""

    found: list[tuple[Import, Module]] = field(default_factory=list)
    standard: set[str] = field(default_factory=set)
    missing: list[str] = field(default_factory=list)
    consulted: set[str] = field(default_factory=set)
    package: Package | None = None
    fault: tuple[str, str] | None = None


@dataclass
class Imports:
    """All that one file imports, directly or not."""

    modules: dict[Module, None] = field(default_factory=dict)  # an ordered set, imports first
    standard: set[str] = field(default_factory=set)  # modules of Lean, Mathlib and the like
    missing: dict[str, None] = field(default_factory=dict)  # the others that were not found
    consulted: set[str] = field(default_factory=set)  # every path looked at, found or not
    auto_bound: bool = True
    options: dict[str, str] = field(default_factory=dict)  # those that the file's lakefile sets
    version: Version | None = None  # of Lean
    fault: tuple[str, str] | None = None  # a blocker and a message

    @cached_property
    def packages(self) -> frozenset[str]:
        """The standard packages that it draws on."""
        return frozenset(name.partition(".")[0] for name in self.standard)


@dataclass(frozen=True, eq=False)
class View:
    """The imports whose declarations a file can use. In a `module` that may not be all."""

    modules: dict[Module, None]
    private: frozenset[Module] = frozenset()  # those whose private declarations it can name too


class ImportGraph:
    def __init__(self, files: Files) -> None:
        self.packages = Packages(files)
        self.declared: dict[str, list[Entry]] = {}
        self.by_last_part: dict[str, list[Entry]] = {}
        self.namespaces: dict[str, list[Module]] = {}
        self._modules: dict[str, Module | None] = {}
        self._direct: dict[Module, _Direct] = {}
        self._closed: dict[Module, Imports] = {}
        self._views: dict[tuple[Module, bool], View] = {}
        self._digests: dict[Module, dict[str, str | None]] = {}  # of the paths that each rests on
        self._unverified: set[Module] = set()  # not yet compared with the files since `renew`
        self.retired: set[Module] = set()

    def renew(self, files: Files) -> None:
        """Goes on with files of which any may have changed.

        A module is kept if its own bytes and all that it imports are unchanged. Any other is
        retired, and outlined anew when it is next asked for. The reader's caches are keyed by the
        identity of modules and entries, so nothing cached for the old module applies to the new.
        """
        self.packages = Packages(files)
        self._modules = {path: module for path, module in self._modules.items() if module}
        self._unverified = set(self._digests)

    def module(self, path: str) -> Module | None:
        path = os.path.normpath(path)
        if (known := self._modules.get(path)) and known in self._unverified:
            self._retire_stale(known)
        if path not in self._modules:
            content = self.packages.read(path)
            module = None if content is None else self.add(path, decode(path, content))
            self._modules[path] = module
            if module:
                self._digests[module] = {path: self.packages.digests[path]}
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

    def view(self, module: Module, is_public: bool) -> View:
        """The imports as a public declaration of the file sees them, or else a private one."""
        key = module, is_public
        if key not in self._views:
            self._views[key] = self._view(module, is_public)
        return self._views[key]

    def package(self, module: Module) -> Package | None:
        return self._direct_imports(module).package

    def module_name(self, module: Module) -> str:
        """As an `import` would name it, or empty where no lakefile shows the project's root."""
        package = self.package(module)
        return package.module_name(module.path) if package else ""

    def _retire_stale(self, top: Module) -> None:
        """Checks a module and all that it imports against the files. Retires those that have
        changed, and those that import them."""
        reached, stale = [top], []
        importers: dict[Module, list[Module]] = {}
        self._unverified.remove(top)
        for module in reached:
            direct = self._direct.get(module, _Direct())
            if direct.fault or any(
                starmap(self.packages.has_changed, self._digests[module].items())
            ):
                stale.append(module)
            for _, imported in direct.found:
                importers.setdefault(imported, []).append(module)
                if imported in self.retired:
                    stale.append(module)
                elif imported in self._unverified:
                    self._unverified.remove(imported)
                    reached.append(imported)
        for module in stale:
            if module not in self.retired:
                self._retire(module)
                stale += importers.get(module, ())

    def _retire(self, module: Module) -> None:
        self.retired.add(module)
        del self._modules[module.path], self._digests[module]
        for entry in module.declared:
            self.declared[entry.name].remove(entry)
            self.by_last_part[entry.name.rpartition(".")[2]].remove(entry)
        for namespace in module.namespaces:
            self.namespaces[namespace].remove(module)

    def _view(self, module: Module, is_public: bool) -> View:
        """A `module` passes on its `public import`s only, and its public declarations use no
        others. `import all` shows the private side of a module, its private imports included."""
        everything = self.imports(module).modules
        if not module.is_module or not everything:
            return View(everything)
        visible: set[Module] = set()
        private = set() if is_public else {module}
        pending = [module]
        for current in pending:
            for written, imported in self._direct_imports(current).found:
                if not (written.is_public or current in private or not current.is_module):
                    continue
                opens = written.is_all and current in private and imported not in private
                if opens or imported not in visible:
                    visible.add(imported)
                    private |= {imported} if opens else set()
                    pending.append(imported)
        return View({each: None for each in everything if each in visible}, frozenset(private))

    def _close(self, module: Module) -> Imports:
        """Depth first, with a stack of its own because chains of imports can be long."""
        package = self.package(module)
        lakefile = package.lakefile if package else Lakefile()
        result = Imports(auto_bound=lakefile.auto_bound, options=lakefile.options)
        result.version = package.version if package else None
        trail = {module: iter(self._direct_imports(module).found)}
        while trail:
            current = next(reversed(trail))
            _, imported = next(trail[current], (None, None))
            if imported is None:
                del trail[current]
                direct = self._direct_imports(current)
                result.modules[current] = None
                result.standard |= direct.standard
                result.missing |= dict.fromkeys(direct.missing)
                result.consulted |= direct.consulted
                result.fault = result.fault or direct.fault
            elif imported in trail:
                cycle = [*list(trail)[list(trail).index(imported) :], imported]
                paths = " → ".join(each.path for each in cycle)
                result.fault = result.fault or ("import cycle", f"import cycle: {paths}")
            elif imported not in result.modules:
                trail[imported] = iter(self._direct_imports(imported).found)
        del result.modules[module]
        if result.fault:
            result.modules.clear()  # a name could lead round the cycle for ever
        return result

    def _direct_imports(self, module: Module) -> _Direct:
        if module in self._direct:
            return self._direct[module]
        direct = self._direct[module] = _Direct(consulted={module.path})
        try:
            direct.package, between = self.packages.around(module.path, direct.consulted)
            for written in module.imports:
                name = written.name
                is_standard = name.partition(".")[0] in STANDARD_PACKAGES
                folders = (
                    self._own_folders(name, direct)
                    if is_standard
                    else self._search_path(name, direct, between)
                )
                if imported := self._find(name, folders, direct) or self._stand_in(name):
                    direct.found.append((written, imported))
                elif is_standard:
                    direct.standard.add(name)
                else:
                    direct.missing.append(name)
        except SourceError as error:
            direct.fault = ("unreadable import", f"an import cannot be read: {error}")
        if module in self._digests:
            known = self.packages.digests
            self._digests[module] |= {path: known.get(path) for path in direct.consulted}
        return direct

    def _find(self, name: str, folders: Iterable[str | None], direct: _Direct) -> Module | None:
        if any(mark in name for mark in "/\\:"):
            return None
        parts = [part.strip("«»") for part in name.split(".")]
        for folder in folders:
            if folder is None:
                break  # it may be there, so a file of that name elsewhere may be another
            path = os.path.normpath(os.path.join(folder, *parts) + ".lean")
            direct.consulted.add(path)
            if imported := self.module(path):
                return imported
        return None

    def _stand_in(self, name: str) -> Module | None:
        path = f"({name})"
        if name in STAND_INS and path not in self._modules:
            module = self._modules[path] = self.add(path, STAND_INS[name])
            names = [each.name for each in module.imports]
            standard = {each for each in names if each.partition(".")[0] in STANDARD_PACKAGES}
            missing = [each for each in names if each not in standard]
            self._direct[module] = _Direct(standard=standard, missing=missing)
        return self._modules.get(path)

    def _own_folders(self, name: str, direct: _Direct) -> Iterator[str | None]:
        """Where a project may have its own library under a standard name such as `Std`. That does
        not apply inside Mathlib or another standard package, whose modules are never read as
        imports."""
        if direct.package:
            for package in self.packages.local(direct.package, direct.consulted):
                if package.lakefile.name.lower() not in _STANDARD_NAMES:
                    yield from package.claiming_folders(name)

    def _search_path(self, name: str, direct: _Direct, between: list[str]) -> Iterator[str | None]:
        """Where Lake would look: in the library that claims the module, in whichever package.
        Failing that, in any source folder, and then in the folders above the file: without Lake,
        one of them is where Lean is run."""
        if not direct.package:
            yield from between
            return
        yield from direct.package.claiming_folders(name)
        others = self.packages.dependencies(direct.package, direct.consulted)
        for package in others:
            yield from package.claiming_folders(name)
        for package in (direct.package, *others):
            yield from package.source_folders()
        yield from reversed(between)
