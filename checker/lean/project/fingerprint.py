"""A digest of a theorem's tokens and of all that they reach, for statements that cannot be read.

It works on tokens alone, so a field such as `x.f` is taken to be any `T.f` whose `T` is in sight.
"""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass

from checker.lean.project import upstream
from checker.lean.project.environment import Environment, Environments
from checker.lean.project.instances import Instance
from checker.lean.project.names import Global
from checker.lean.project.outline import Entry
from checker.lean.project.variables import Sections, SectionVariable
from checker.lean.syntax.commands import THEOREMS
from checker.lean.syntax.declarations import before_proof
from checker.lean.syntax.notation import RULES
from checker.lean.syntax.tokens import IDENTIFIER, Token
from checker.logic.names import enclosing


@dataclass(frozen=True)
class _Trace:
    """One declaration with its section variables, and what it names directly."""

    digest: str
    entries: tuple[Entry, ...]
    words: frozenset[str]  # every part of every identifier
    fields: frozenset[str]


class Fingerprints:
    def __init__(self, environments: Environments, sections: Sections) -> None:
        self._environments, self._sections = environments, sections
        self._traces: dict[Entry, _Trace] = {}
        self._subjects: dict[Entry, list[Entry]] = {}

    def of(self, theorem: Entry) -> str:
        environment = self._environments.at(theorem)
        reached = {theorem: None}
        words: set[str] = set()
        fields: set[str] = set()
        fresh = [theorem]
        while fresh:
            traces = [self._trace(entry) for entry in fresh]
            words.update(*(trace.words for trace in traces))
            fields.update(*(trace.fields for trace in traces))
            named = [entry for trace in traces for entry in trace.entries]
            found = named + self._by_field(environment, reached, words, fields)
            found += (each.entry for each in self._instances(environment, reached))
            fresh = [each for each in dict.fromkeys(found) if each not in reached]
            reached.update(dict.fromkeys(fresh))
        own, *others = (self._trace(entry).digest for entry in reached)
        instances = (
            f"{self._trace(each.entry).digest} {each.priority} {each.is_erased} {each.is_default}"
            for each in self._instances(environment, reached)
        )
        return _digest([own, *sorted(others), *instances, *environment.imports.missing])

    def _by_field(
        self,
        environment: Environment,
        reached: dict[Entry, None],
        words: set[str],
        fields: set[str],
    ) -> list[Entry]:
        found = []
        for field in fields:
            for entry in self._environments.graph.by_last_part.get(field, ()):
                owner = entry.name.rpartition(".")[0]
                if not owner or entry.keyword in THEOREMS or not environment.sees(entry):
                    continue
                declared = environment.exact(owner)
                if declared and declared.entry:
                    in_sight = declared.entry in reached
                else:
                    in_sight = bool(declared) or owner.rpartition(".")[2] in {*words, "Function"}
                if in_sight:
                    found.append(entry)
        return found

    def _instances(self, environment: Environment, reached: dict[Entry, None]) -> list[Instance]:
        """Those whose types name reached declarations only, in the order in which they count."""
        return [
            instance
            for instance in environment.instances
            if all(each in reached for each in self._about(instance.entry))
        ]

    def _about(self, instance: Entry) -> list[Entry]:
        """The project's declarations that its type names. A class's parents are about the class."""
        if instance.keyword == "class":
            return [instance]
        if instance not in self._subjects:
            environment = self._environments.at(instance)
            tokens = list(before_proof(environment.tokens(), instance.module.code.text))
            found = (each for name in _names(tokens) for each in environment.resolve(name)[0])
            self._subjects[instance] = [each.entry for each in found if each.entry]
        return self._subjects[instance]

    def _trace(self, entry: Entry) -> _Trace:
        if entry not in self._traces:
            self._traces[entry] = self._read(entry)
        return self._traces[entry]

    def _read(self, entry: Entry) -> _Trace:
        environment = self._environments.at(entry)
        stream = environment.tokens()
        is_theorem = entry.keyword in THEOREMS
        tokens = list(before_proof(stream, entry.module.code.text) if is_theorem else stream)
        texts = [token.text for token in tokens]
        names = _names(tokens)
        section = self._sections.at(entry)
        for variable in self._variables(entry, {name.partition(".")[0] for name in names}):
            bracket = section.brackets.get(variable, variable.binder.bracket)
            texts += [bracket, variable.binder.name, *variable.tokens]
            names += variable.tokens
        if section.fault:
            texts += [word for command in entry.scope.variables for word in command.text.split()]
        written = set(texts)
        entries = [
            notation
            for notation in environment.notations
            if any(rule.symbols[0] in written for rule in self._environments.rules(notation))
        ]
        fields: set[str] = set()
        for name in names:
            constants, rest = environment.resolve(name)
            texts += _upstream_meanings(environment, name, constants)
            declared = [each.entry for each in constants if each.entry]
            entries += [each for each in declared if each.keyword not in THEOREMS]
            fields.update(rest if constants else name.split(".")[1:])
        texts += _scopes(environment, written)
        words = frozenset(word for text in written for word in text.split("."))
        return _Trace(_digest(texts), tuple(entries), words, frozenset(fields))

    def _variables(self, entry: Entry, names: set[str]) -> list[SectionVariable]:
        section = self._sections.at(entry)
        named = [section.by_name[name] for name in names & section.by_name.keys()]
        taken = {each for variable in (*named, *section.included) for each in variable.closure()}
        taken.update(section.instances_for(taken))
        return [variable for variable in section.variables if variable in taken]


def _upstream_meanings(environment: Environment, name: str, found: list[Global]) -> list[str]:
    """What a name may mean in Lean or Mathlib: `sqrt` is one thing after `open Nat`, and another
    after `open Real`. An open namespace that lacks the name makes no difference."""
    opened = (each.name for each in environment.names.opens if not each.notation_only)
    namespaces = {*enclosing(environment.scope.namespace), *opened}
    homes = {f"{each}.{name}": upstream.home(each, name) for each in namespaces}
    is_known = bool(found) or len(name) < 3  # a short one is a variable
    wanted = (upstream.CORE, upstream.MATHLIB, *(() if is_known else (upstream.UNLISTED,)))
    meanings = {each.name for each in found if not each.entry}
    return sorted(meanings | {full for full, home in homes.items() if home in wanted})


def _scopes(environment: Environment, written: set[str]) -> list[str]:
    """The open namespaces of Mathlib, if there is a symbol that one of them may explain. With a
    missing import, every namespace may explain anything."""
    opened = sorted(filter(None, environment.open_namespaces))
    if environment.unread:
        return opened
    rules = (rule for rule in RULES if rule.scope in opened and rule.symbols[0] in written)
    scopes = {rule.scope for rule in rules}
    symbols = {text for text in written if not (text.isascii() or re.fullmatch(IDENTIFIER, text))}
    if not symbols <= environment.grammar.tokenizer.symbols | {"⟩", "⦃", "⦄", "›"}:
        scopes.update(filter(upstream.is_namespace, opened))
    return sorted(scopes)


def _names(tokens: list[Token]) -> list[str]:
    """The identifiers, with a leading dot on those that are fields of what comes before."""
    after_dot = [False, *(token.text in (".", "|>.") for token in tokens)]
    pairs = zip(tokens, after_dot, strict=False)
    return list(
        dict.fromkeys("." * dot + token.text for token, dot in pairs if token.kind == "name")
    )


def _digest(texts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()
