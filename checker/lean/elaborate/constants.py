"""The constants that names refer to. A project's are read on first use, and once."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Callable, Mapping, MutableMapping
from functools import cache
from typing import TypeVar

from checker.lean.elaborate import (
    definitions,
    inductives,
    library,
    operation_instances,
    type_fields,
    type_functions,
)
from checker.lean.elaborate.elaborator import Elaborator
from checker.lean.elaborate.identity import IdentityDict
from checker.lean.elaborate.instances.deriving import Derived
from checker.lean.elaborate.instances.needs import Needs
from checker.lean.elaborate.instances.rules import Rule, read_rule
from checker.lean.elaborate.monads import is_monadic
from checker.lean.elaborate.values import SORT, Constant, DeclaredType, Transformed
from checker.lean.errors import Doubt, Unreadable, unknown_operation
from checker.lean.project import prelude
from checker.lean.project.environment import Environments
from checker.lean.project.imports import ImportGraph
from checker.lean.project.instances import Instance, InstanceTable
from checker.lean.project.names import Global
from checker.lean.project.outline import Entry
from checker.lean.project.variables import Sections
from checker.lean.syntax.keywords import THEOREMS, TYPES
from checker.logic.definitions import Definition, DependentPair, Inductive, Origin
from checker.logic.errors import IllTyped
from checker.logic.names import join
from checker.logic.operations import Operation
from checker.logic.terms import Call, Lit, Term
from checker.logic.types import Named, Type

T = TypeVar("T")


class Constants:
    """Reads a project's declarations on demand, and caches the results, refusals included."""

    def __init__(
        self, graph: ImportGraph, printed: bool, assumed: Mapping[str, Definition]
    ) -> None:
        self.printed, self.assumed = printed, assumed
        self.origin = Origin.LIBRARY if graph is prelude.GRAPH else Origin.PROJECT
        self.environments = Environments(graph, self._is_protected)
        self.sections = Sections(self.environments)
        self.monads = InstanceTable(self.environments, is_monadic)
        self.derived: dict[tuple[Entry, str, int], Derived] = {}
        self.deferred: dict[Operation, Term] = {}  # see `standard._defer`
        self.needs = IdentityDict[Needs]()
        # By identity: two files may declare equal types of one name, with different members.
        self.entries: MutableMapping[object, Entry] = (
            IdentityDict()
            if graph is prelude.GRAPH
            else ChainMap(IdentityDict(), of_prelude().entries)
        )
        self._read: dict[Entry, DeclaredType | Unreadable] = {}
        self.opened = IdentityDict[Inductive]()  # structures with type fields, by closed form
        self.families: dict[object, DependentPair] = {}  # the `Σ` types so far
        self.pairs = IdentityDict[DeclaredType]()  # and their members
        self.transformed: dict[tuple[str, int], Transformed] = (  # by name and the monad beneath
            {} if graph is prelude.GRAPH else of_prelude().transformed
        )
        self._blocks: dict[Entry, dict[Entry, DeclaredType] | Unreadable] = {}
        self._operations: dict[Operation | None, dict[Entry, DeclaredType | Unreadable]] = {}
        self._computed = IdentityDict[Term]()
        self._rules: dict[tuple[Entry, str], Rule | None] = {}

    def _is_protected(self, name: str) -> bool | None:
        is_helper = self.origin is Origin.LIBRARY and prelude.visibility(name) == "private"
        return False if is_helper or name in self.assumed else library.is_protected(name)

    def distinct_name(self, name: str) -> str:
        """The name under which a declaration that is read here goes into terms."""
        if self.origin is Origin.LIBRARY:
            return name.replace("«", "").replace("»", "")
        return library.distinct_name(name)

    def reader_of(self, entry: Entry) -> Constants:
        """The prelude is read once for all projects, and sees nothing of any."""
        return of_prelude() if prelude.owns(entry.module) else self

    def elaborator(self, entry: Entry) -> Elaborator:
        if (reader := self.reader_of(entry)) is not self:
            return reader.elaborator(entry)
        environment = self.environments.at(entry)
        environment.check_readable()
        return Elaborator(self, environment)

    def get(self, e: Elaborator, found: Global, at: int) -> Constant:
        name, entry = found.name, found.entry
        if found.doubt:
            raise Doubt(*found.doubt, at)
        if entry is None:
            known = self.assumed.get(name)
            constant = library.of_definition(known) if known else library.find(name)
        elif entry in e.header.defining and name == entry.name:
            constant = e.header.defining[entry]
        else:
            constant = self.named(entry, name)
        if not constant:
            raise library.unknown(name, at)
        if self.opened:
            type_fields.check_instances(e, constant.result, at)
        return constant

    def named(self, entry: Entry, name: str) -> Constant | None:
        """What an entry declares under this name, which is its own or that of a member."""
        declared = self.declared(entry)
        is_member = name != entry.name
        if is_member and declared.fault:
            raise _blamed(entry, declared.fault).with_traceback(None)
        return declared.members.get(name.rpartition(".")[2]) if is_member else declared.constant

    def declared(self, entry: Entry) -> DeclaredType:
        reader = self.reader_of(entry)
        return _once(reader._read, entry, reader._declare)

    def operation(self, entry: Entry, wanted: Operation | None = None) -> Constant:
        """The operation that an instance gives, as a constant that no term can name. For a class
        with several, such as `Ring`, `wanted` says which."""
        subject = wanted and wanted.subject
        wanted = wanted and wanted.mapped(lambda each: SORT if each == subject else each)

        def read(entry: Entry) -> DeclaredType:
            return DeclaredType(operation_instances.operation(self.elaborator(entry), wanted), {})

        return _once(self._operations.setdefault(wanted, {}), entry, read).constant

    def rule(self, instance: Instance) -> Rule | None:
        if instance.identity not in self._rules:
            self._rules[instance.identity] = read_rule(self, instance)
        return self._rules[instance.identity]

    def computed(self, written: Term, value: Term) -> Term:
        """The value of a number in a type, such as 3 for the `k` of `Fin k`.

        Lean unifies `Fin k` with `Fin 3`, but its instance search tells them apart. So the result
        is a new `Lit` object, from which `as_written` can recover `k`.
        """
        entry = self.entries.get(written.definition) if isinstance(written, Call) else None
        if written == value or not isinstance(value, Lit) or (entry and entry.keyword == "abbrev"):
            return value
        numeral = Lit(value.value, value.type)
        self._computed[numeral] = written
        return numeral

    def as_written(self, term: Term) -> Term:
        return self._computed.get(term, term)

    def constructors(self, type_: Type) -> dict[str, Constant]:
        """Those of an inductive type, by their last names and in order. Any other type has none.

        Each takes the type's parameters implicitly, and then its fields and its proofs.
        """
        if not (isinstance(type_, Named) and isinstance(type_.definition, Inductive)):
            return {}
        definition, declared = type_.definition, self._of_type(type_)
        members = declared.members if declared else {}
        found = (
            (name, members.get(name) or library.find(join(definition.name, name)))
            for name in definition.tags
        )
        return {name: constant for name, constant in found if constant}

    def structure(self, type_: Type) -> DeclaredType | None:
        """What the project says of a type, if it is one of its structures."""
        is_one = isinstance(type_, Named) and getattr(type_.definition, "is_structure", False)
        return self._of_type(type_) if is_one else None

    def _of_type(self, type_: Type) -> DeclaredType | None:
        if isinstance(type_, Named) and type_.definition in self.pairs:
            return self.pairs[type_.definition]
        return self.declared(entry) if (entry := self.entry(type_)) else None

    def entry(self, type_: Type) -> Entry | None:
        return self.entries.get(type_.definition) if isinstance(type_, Named) else None

    def _declare(self, entry: Entry) -> DeclaredType:
        keyword = entry.keyword
        if keyword in THEOREMS:
            raise Unreadable("proofs as data", "a theorem is used as data")
        if constant := type_functions.read(self, entry):
            return DeclaredType(constant, {})
        if keyword in TYPES:
            first = (entry.mutual or [entry])[0]
            return _once(self._blocks, first, lambda _: inductives.declare(self, first))[entry]
        if keyword == "opaque" and entry.name in self.assumed:
            e = self.elaborator(entry)
            return DeclaredType(definitions.assumed(e, self.assumed[entry.name]), {})
        if keyword == "opaque" and self.origin is Origin.LIBRARY:
            return DeclaredType(definitions.unspecified(self.elaborator(entry)), {})
        is_hidden = keyword == "opaque" and self.printed
        if keyword in definitions.KEYWORDS and not is_hidden:
            block = definitions.block_of(entry)
            try:
                read = _once(self._blocks, block[0], lambda _: definitions.declare(self, block))
            except Unreadable as error:
                return DeclaredType(type_functions.unread(self, entry, error), {})
            return read[entry]
        raise Unreadable(keyword, f"an `{keyword}` has no definition to read")


@cache
def of_prelude() -> Constants:
    return Constants(prelude.GRAPH, printed=False, assumed={})


def _once(known: dict[Entry, T | Unreadable], entry: Entry, read: Callable[[Entry], T]) -> T:
    """Memoises `read`, with its refusal. An entry that is asked for while it is read is a cycle."""
    if entry not in known:
        known[entry] = Unreadable("recursion", f"`{entry.name}` depends on itself")
        try:
            known[entry] = read(entry)
        except Unreadable as error:
            known[entry] = _blamed(entry, error)
        except IllTyped as error:
            known[entry] = _blamed(entry, unknown_operation(error))
        except BaseException:
            del known[entry]
            raise
    result = known[entry]
    if isinstance(result, Unreadable):
        raise result.with_traceback(None)
    return result


def _blamed(entry: Entry, error: Unreadable) -> Unreadable:
    """Name the definition in which reading stopped, unless a deeper one is named already."""
    if error.culprit:
        return error
    message = f"in `{entry.name or 'an instance'}`: {error.message}"
    blamed = type(error)(error.blocker, message, place=error.place or entry.place(error.at))
    blamed.culprit = entry.name or entry.keyword
    return blamed
