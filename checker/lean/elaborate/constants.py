"""The constants that names refer to. A project's are read on first use, and once."""

from __future__ import annotations

from collections.abc import Mapping

from checker.lean.elaborate import definitions, library, structures
from checker.lean.elaborate.elaborator import Elaborator
from checker.lean.elaborate.instances import Instances
from checker.lean.elaborate.structures import DeclaredType
from checker.lean.elaborate.values import Constant
from checker.lean.errors import Unreadable
from checker.lean.project.environment import Environments, Global
from checker.lean.project.imports import ImportGraph
from checker.lean.project.outline import Entry
from checker.lean.project.variables import Sections
from checker.lean.syntax.commands import THEOREMS
from checker.logic.definitions import Definition
from checker.logic.errors import IllTyped
from checker.logic.types import Named, Type


class Constants:
    def __init__(
        self, graph: ImportGraph, printed: bool, assumed: Mapping[str, Definition]
    ) -> None:
        self.printed, self.assumed = printed, assumed
        self.environments = Environments(graph, self._is_protected)
        self.sections = Sections(self.environments)
        self.instances = Instances(self)
        # By identity: two files may declare equal types of one name, with different members.
        self.entries: dict[int, Entry] = {}
        self._read: dict[Entry, DeclaredType | Unreadable] = {}

    def _is_protected(self, name: str) -> bool | None:
        return False if name in self.assumed else library.is_protected(name)

    def elaborator(self, entry: Entry) -> Elaborator:
        environment = self.environments.at(entry)
        if fault := environment.imports.fault:
            raise Unreadable(*fault)
        if obstacle := entry.scope.obstacle:
            raise Unreadable(obstacle, f"nothing is read after or within {obstacle}")
        return Elaborator(self, environment)

    def get(self, e: Elaborator, found: Global, at: int) -> Constant:
        name, entry = found.name, found.entry
        if entry is None:
            known = self.assumed.get(name)
            constant = library.of_definition(known) if known else library.find(name)
        elif entry is e.environment.entry and e.header.recursive:
            constant = e.header.recursive
        else:
            declared = self.declared(entry)
            is_member = name != entry.name
            constant = (
                declared.members.get(name.rpartition(".")[2]) if is_member else declared.constant
            )
        if not constant:
            raise library.unknown(name, at)
        return constant

    def declared(self, entry: Entry) -> DeclaredType:
        if entry not in self._read:
            self._read[entry] = Unreadable("recursion", f"`{entry.name}` depends on itself")
            try:
                self._read[entry] = self._declare(entry)
            except Unreadable as error:
                self._read[entry] = _blamed(entry, error)
            except IllTyped as error:
                self._read[entry] = _blamed(entry, Unreadable("ill-typed", str(error)))
            except BaseException:
                del self._read[entry]
                raise
        result = self._read[entry]
        if isinstance(result, Unreadable):
            raise result.with_traceback(None)
        return result

    def structure(self, type_: Type) -> DeclaredType | None:
        """What the project says of a type, if it is one of its structures."""
        entry = self.entry(type_)
        return self.declared(entry) if entry and entry.keyword in ("structure", "class") else None

    def entry(self, type_: Type) -> Entry | None:
        return self.entries.get(id(type_.definition)) if isinstance(type_, Named) else None

    def _declare(self, entry: Entry) -> DeclaredType:
        keyword = entry.keyword
        if keyword in THEOREMS:
            raise Unreadable("proofs as data", "a theorem is used as data")
        e = self.elaborator(entry)
        if keyword in ("def", "abbrev", "instance", "irreducible_def"):
            return DeclaredType(definitions.definition(e), {})
        if keyword in ("structure", "class"):
            return structures.structure(e)
        if keyword == "inductive":
            return structures.enumeration(e)
        if keyword == "opaque" and entry.name in self.assumed:
            return DeclaredType(definitions.assumed(e, self.assumed[entry.name]), {})
        raise Unreadable(keyword, f"an `{keyword}` has no definition to read")


def _blamed(entry: Entry, error: Unreadable) -> Unreadable:
    """Name the definition in which reading stopped, unless a deeper one is named already."""
    if error.culprit:
        return error
    message = f"in `{entry.name or 'an instance'}`: {error.message}"
    blamed = Unreadable(error.blocker, message, place=error.place or entry.place(error.at))
    blamed.culprit = entry.name or entry.keyword
    return blamed
