"""What is in force at one declaration: the names it can see, its notation and its instances."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import count

from checker.lean.errors import Doubt, Unreadable
from checker.lean.project.conventions import EXTENSIONS
from checker.lean.project.imports import ImportGraph
from checker.lean.project.instances import Instance, InstanceTable
from checker.lean.project.macros import first_use, rewritten_forms
from checker.lean.project.names import Global, Names
from checker.lean.project.outline import Entry, Module, Open, Scope, names_in
from checker.lean.project.translations import copies, stem
from checker.lean.project.unlisted import Unlisted
from checker.lean.project.user_commands import UserCommands
from checker.lean.project.user_notation import claims, rules_of
from checker.lean.syntax.notation import NOTATION_SCOPES, Grammar, Rule
from checker.lean.syntax.parser import Parser
from checker.lean.syntax.tokens import Token, Tokenizer
from checker.logic.frozen import frozen

_REDUCIBILITY = ("reducible", "semireducible", "irreducible")


@frozen
class UnreadSource:
    """A missing import or an unreadable command before a declaration. It may declare anything."""

    blocker: str
    what: str
    is_in_file: bool = False  # it is in the file itself, and so knows what the file declares
    only_extends: bool = False  # it declares nothing in a namespace that Mathlib lacks


class Environments:
    """Makes environments, and holds what they share.

    `library` says of a full name whether it is protected, and gives None for one it lacks.
    """

    def __init__(self, graph: ImportGraph, library: Callable[[str], bool | None]) -> None:
        self.graph = graph
        self.library = library
        self._rules: dict[Entry, list[Rule]] = {}
        self._grammars: dict[tuple[frozenset[str], tuple[Entry, ...], bool], Grammar] = {}
        self._imported: dict[tuple[Module, str], list[Entry]] = {}
        self._rewritten: dict[Entry, list[str]] = {}
        self._copies: dict[Module, dict[str, list[Entry]]] = {}
        self.expansions = count()
        self.instances = InstanceTable(self)
        self.commands = UserCommands(self)
        self.opened: dict[Scope, tuple[Open, ...]] = {}

    def at(self, entry: Entry) -> Environment:
        return Environment(self, entry, entry.scope, not entry.is_private)

    def rules(self, notation: Entry) -> list[Rule]:
        if notation not in self._rules:
            self._rules[notation] = rules_of(notation, self)
        return self._rules[notation]

    def rewritten(self, macro: Entry) -> list[str]:
        if macro not in self._rewritten:
            syntaxes = [*self.imported(macro.module, "notations"), *macro.module.notations]
            self._rewritten[macro] = rewritten_forms(macro, [*syntaxes, *macro.scope.local])
        return self._rewritten[macro]

    def copies(self, module: Module) -> dict[str, list[Entry]]:
        """The declarations that `to_additive` and the like copy, here or in an import. The keys are
        the `stem`s of the copies' names."""
        if module not in self._copies:
            found = self._copies[module] = {}
            for entry in [*self.imported(module, "translated"), *module.translated]:
                for name in copies(entry):
                    found.setdefault(stem(name), []).append(entry)
        return self._copies[module]

    def grammar(
        self, namespaces: frozenset[str], notations: tuple[Entry, ...], has_mathlib: bool
    ) -> Grammar:
        key = namespaces & NOTATION_SCOPES, notations, has_mathlib
        if key not in self._grammars:
            added = [rule for entry in notations for rule in self.rules(entry)]
            added += claims(self._using_rewritten(notations))
            self._grammars[key] = Grammar(key[0], added, has_mathlib)
        return self._grammars[key]

    def _using_rewritten(self, notations: tuple[Entry, ...]) -> list[str]:
        """The symbols of notations whose expansions use a form that a macro rewrites. The macro may
        come after the notation, since Lean expands both at the place of use."""
        forms = [form for each in notations if each.is_macro for form in self.rewritten(each)]
        known = len(forms)
        for entry in notations if forms else ():
            readable = [rule.symbols[0] for rule in self.rules(entry) if rule.expand]
            if readable:
                meaning = entry.text.partition("=>")[2]
                tokens = Tokenizer(forms).tokens(meaning, 0, len(meaning))
                forms += readable if first_use(forms, (each.text for each in tokens)) else []
        return forms[known:]

    def imported(self, module: Module, kind: str) -> list[Entry]:
        """The entries of one kind, such as `notations`, that a module imports."""
        if (module, kind) not in self._imported:
            modules = self.graph.view(module, is_public=False).modules
            self._imported[module, kind] = [one for each in modules for one in getattr(each, kind)]
        return self._imported[module, kind]


class Environment:
    """`is_public` matters in a `module` alone, where a public declaration sees only public ones."""

    def __init__(self, shared: Environments, entry: Entry, scope: Scope, is_public: bool) -> None:
        self.shared, self.entry, self.scope = shared, entry, scope
        self.module = module = entry.module
        self.is_public = is_public and module.is_module and entry.keyword != "example"
        self.imports = shared.graph.imports(module)
        self.view = shared.graph.view(module, self.is_public)
        self.names = Names(self)
        self._unlisted = Unlisted(self)

    def opening(self, text: str, at: int) -> Environment:
        """The environment inside the term `open text in …`. The term is already parsed, with the
        outer notation, so an `open` that brings notation or instances is refused."""
        inner = Environment(self.shared, self.entry, self.scope.opening(text, at), self.is_public)
        if (inner.notations, inner.instances) != (self.notations, self.instances):
            message = "an `open` inside a term brings notation or instances"
            raise Doubt("open inside a term", message, at)
        return inner

    def in_body(self) -> Environment:
        """The environment of a definition's body. In a `module`, the body of a public `def` sees
        private names too, unless it is `@[expose]`."""
        entry = self.entry
        is_exposed = entry.attribute("expose") or self.scope.is_exposed
        is_hidden = entry.attribute("no_expose") or (entry.keyword == "def" and not is_exposed)
        return Environment(self.shared, entry, self.scope, False) if is_hidden else self

    @cached_property
    def unread(self) -> UnreadSource | None:
        uses = self.shared.commands.before(self.entry)
        if missing := self.imports.missing:
            only_extends = not uses and EXTENSIONS.issuperset(missing)
            what = f"the missing import {next(iter(missing))}"
            return UnreadSource("missing import", what, only_extends=only_extends)
        for use in uses:
            if use.entry.module is self.module:
                return UnreadSource(
                    "project command", f"the command at line {use.entry.line}", True
                )
            return UnreadSource("project command", f"the command at {use.entry.place()}")
        return None

    def check_readable(self) -> None:
        """Raises if nothing here can be read with certainty."""
        if fault := self.imports.fault:
            raise Unreadable(*fault)
        if obstacle := self.scope.obstacle:
            raise Unreadable(obstacle, f"nothing is read after or within {obstacle}")
        for use in self.shared.commands.before(self.entry):
            if use.may_change:
                message = f"the command at {use.entry.place()} may change notation or instances"
                raise Doubt("project command", message)
            if use.wraps(self.entry):
                message = f"it is a part of the command at {use.entry.place()}"
                raise Doubt("project command", message)
        is_old = self.option("deprecated.oldSectionVars") == "true"
        if is_old and self.scope.variables and not self.entry.is_definition:
            raise Doubt("oldSectionVars", "with `oldSectionVars` the proof may take any variable")
        self._check_opens()

    def check_comments(self) -> None:
        """Refuses a declaration in which `--` may be part of a token, such as `<--`. Comments are
        stripped before the tokens are known, so the rest of that line has been lost."""
        for at, around in self.module.code.glued_comments.items():
            if self.entry.header <= at <= self.entry.command.end:
                for symbol in self.grammar.tokenizer.symbols:
                    if "--" in symbol and symbol in around:
                        raise Doubt(f"notation {symbol}", f"`{symbol}` looks like a comment", at)

    def _check_opens(self) -> None:
        self._unlisted.check_opens()
        for written in self.scope.opens if self.unread else ():
            meant = (each for each in self.names.opens if each.at == written.at)
            names = [each.name for each in meant if each.name.endswith(written.name)]
            if self.unread and not any(self.names.is_namespace(n, written.at) for n in names):
                message = f"`open {written.name}` may bring notation and instances from"
                raise Doubt(self.unread.blocker, f"{message} {self.unread.what}", written.at)

    @property
    def auto_bound(self) -> bool:
        """Whether an unknown name in a header is known to be a new variable."""
        return not self.unread and self.option("autoImplicit") != "false"

    def option(self, name: str) -> str:
        """An option's value, from `set_option` or else the lakefile. "" if neither sets it."""
        if name == "autoImplicit" and name not in self.scope.options:
            return "" if self.imports.auto_bound else "false"
        return self.scope.options.get(name) or self.imports.options.get(name, "")

    def rewritten_since(self, entry: Entry, tokens: Iterable[str]) -> str:
        """A form in the tokens of an earlier command, such as `variable`, that a later macro
        rewrites. "" if there is none."""
        macros = (each for each in self.notations if each.module is self.module)
        later = (each for each in macros if each.command.at > entry.command.at and each.is_macro)
        forms = [form for each in later for form in self.shared.rewritten(each)]
        return first_use(forms, tokens) if forms else ""

    @cached_property
    def notations(self) -> tuple[Entry, ...]:
        imported = self.shared.imported(self.module, "notations")
        found = [*imported, *self.earlier(self.module.notations)]
        # `theorem A.t` is parsed before `A` is entered, though it is elaborated after.
        opened = self.open_namespaces
        parsed = {name for name, (at, _) in opened.items() if at != self.entry.command.at}
        active = (
            each for each in found if each.notation_scope in (opened if each.is_macro else parsed)
        )
        return (*active, *(each for each in self.scope.local if each.is_notation))

    @cached_property
    def instances(self) -> tuple[Instance, ...]:
        """The project's instances that are in force, in the order in which Lean added them."""
        return self.shared.instances.at(self)

    @cached_property
    def grammar(self) -> Grammar:
        has_mathlib = "Mathlib" in self.imports.packages
        return self.shared.grammar(frozenset(self.open_namespaces), self.notations, has_mathlib)

    def tokens(self, start: int | None = None) -> Iterator[Token]:
        """The tokens of the declaration after its name."""
        start = self.entry.header if start is None else start
        end = self.shared.commands.end_of(self.entry)
        return self.grammar.tokenizer.tokens(self.module.code.text, start, end)

    def parser(self, tokens: Iterable[Token] | None = None) -> Parser:
        self.check_comments()
        tokens = self.tokens() if tokens is None else tokens
        return Parser(self.module.code, tokens, self.entry.header, self.grammar)

    def resolve(self, written: str, own: Entry | None = None) -> tuple[list[Global], list[str]]:
        found, fields = self.names.resolve(written, own)
        if doubt := self._unlisted.doubt(written):
            return [replace(each, doubt=doubt) for each in found or [Global(written)]], fields
        return found, fields

    def exact(self, name: str) -> Global | None:
        return self.names.exact(name)

    @cached_property
    def open_namespaces(self) -> dict[str, tuple[int, int]]:
        """The namespaces whose scoped notation and instances apply, the root included. Each has the
        time at which it became active: an offset, and a rank among those of one command."""
        opened = ((each.name, each.at) for each in self.names.opens if each.only is None)
        found = {"": (-1, 0)}
        for rank, (name, at) in enumerate(sorted((*self.scope.entered, *opened), key=_offset)):
            found.setdefault(name, (at, rank))
        return found

    def sees(self, entry: Entry) -> bool:
        if entry.module is self.module:
            is_hidden = self.is_public and entry.is_private
            is_sibling = entry in self.entry.mutual and entry is not self.entry
            return (entry.command.at < self.entry.command.at or is_sibling) and not is_hidden
        is_shown = not entry.is_private or entry.module in self.view.private
        return entry.module in self.view.modules and is_shown

    def sees_member(self, entry: Entry, member: str) -> bool:
        if member not in entry.members or not self.sees(entry):
            return False
        sees_private = entry.module is self.module or entry.module in self.view.private
        return entry.members[member] != "private" or (sees_private and not self.is_public)

    def earlier(self, entries: Iterable[Entry]) -> list[Entry]:
        """Those of this file that come before the declaration."""
        return [each for each in entries if each.command.at < self.entry.command.at]

    def attribute(self, entry: Entry, *names: str) -> str:
        """The last of these attributes that a declaration has been given, if any."""
        imported = self.shared.imported(self.module, "attributes")
        own = self.earlier((*self.module.attributes, *self.scope.local))
        for command in reversed([*imported, *sorted(own, key=lambda each: each.command.at)]):
            if command.keyword == "attribute" and (given := command.attribute(*names)):
                resolve = self.shared.at(command).resolve
                targets = (resolve(name)[0] for name in names_in(command.text.partition("]")[2]))
                if any(each.entry is entry for found in targets for each in found):
                    return given.name
        return given.name if (given := entry.attribute(*names)) else ""

    def reducibility(self, entry: Entry) -> str:
        """Instance search unfolds only what is `reducible`. Nothing unfolds the `irreducible`."""
        usual = {"abbrev": "reducible", "irreducible_def": "irreducible"}
        return self.attribute(entry, *_REDUCIBILITY) or usual.get(entry.keyword, "semireducible")


def _offset(event: tuple[str, int]) -> int:
    return event[1]
