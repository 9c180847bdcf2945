"""The trace of one declaration: its tokens in a normal form, and links to what it names directly.

A bound variable becomes its number, as `#3`. A name of the project's becomes a mark such as `@0`,
with a link of that label to its declaration. So the trace is the same after a renaming.
"""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from checker.lean.fingerprint.binder_order import binders_in_order, fields_in_order
from checker.lean.fingerprint.bound_variables import Variables, bound_variables
from checker.lean.fingerprint.origins import Origins
from checker.lean.fingerprint.spelling import NotationIndex, Spelling
from checker.lean.fingerprint.subjects import classes_asked_for
from checker.lean.fingerprint.type_tokens import (
    declared_members,
    derived,
    may_count_constructors,
    may_count_fields,
    significant_tokens,
)
from checker.lean.project import upstream
from checker.lean.project.environment import Environment, Environments
from checker.lean.project.names import Global
from checker.lean.project.outline import MACRO_ATTRIBUTES, Entry, Module
from checker.lean.project.variables import Sections, SectionVariable
from checker.lean.syntax.declarations import before_proof
from checker.lean.syntax.keywords import DEFINITIONS, THEOREMS, TYPES
from checker.lean.syntax.notation import RULES
from checker.lean.syntax.tokens import IDENTIFIER, words
from checker.logic.frozen import frozen
from checker.logic.names import enclosing, short_name
from checker.logic.reach import ONLY_FIELD

# Keywords that mean the same as another, as far as the truth of a statement goes.
_SYNONYMS = dict.fromkeys(THEOREMS, "theorem") | dict.fromkeys(("abbrev", "instance"), "def")
_WITHOUT_VALUE = words("opaque axiom partial unsafe")
# These make data of a proof, so that it matters what the proof is a proof of.
_CHOICES = words("choose choice find findX indefiniteDescription toFinset fintype ofBijective")
_WITH_BINDERS = THEOREMS | DEFINITIONS - {"alias"}
_SAME_SYMBOLS = {"λ": "fun", "↦": "=>", "->": "→", "<->": "↔", "<=": "≤", ">=": "≥", "<-": "←"}
_CLOSERS = {"(": ")", "{": "}", "⦃": "⦄", "[": "]"}
_EXPLICIT = {"{": "(", "⦃": "(", "}": ")", "⦄": ")"}  # a theorem says the same either way
_LETTER = re.compile(r".[0-9'₀-₉]*")

# Opening one of these chooses among instances of Lean's or Mathlib's.
_WITH_INSTANCES = re.compile(r"Matrix\.Norms\.|Fin\.(?:NatCast|IntCast|CommRing)")


@frozen
class Link:
    label: str  # how the declaration comes to the target
    target: Entry
    needs: tuple[Entry, ...] = ()  # it counts only where these are reached


@dataclass
class Trace:
    texts: list[str] = field(default_factory=list)  # with a mark in place of each identifier
    words: list[str] = field(
        default_factory=list
    )  # the names and fields behind the marks, in order
    names: list[str] = field(default_factory=list)  # as written, but for the bound ones
    parameters: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)  # of its named arguments
    is_positional: bool = False  # it may depend on the order of constructors
    counts_fields: bool = False  # or on that of fields
    links: list[Link] = field(default_factory=list)
    classes: list[str] = field(default_factory=list)  # see `classes_asked_for`
    environments: list[Environment] = field(default_factory=list)


class _Meaning(NamedTuple):
    found: list[Global]
    rest: list[str]  # the fields that follow
    is_own: bool  # it is a call of the definition that it stands in


class Tracer:
    def __init__(self, environments: Environments, sections: Sections) -> None:
        self._environments, self._sections = environments, sections
        self._notations = NotationIndex(environments)
        self._origins = Origins(environments)
        self._owners: dict[Entry, tuple[Entry, ...] | None] = {}
        self._members: dict[Module, set[str]] = {}

    def trace(self, entry: Entry, in_order: bool = False) -> Trace:
        """In a `mutual` block, the trace also covers the other declarations that this one reaches.

        `in_order` puts a theorem's binders, or a structure's fields, in a canonical order if it
        can.
        """
        trace, members, siblings = Trace(), [entry], _siblings(entry)
        for member in members:
            parts = self._add(trace, member, siblings, in_order and member is entry)
            named = (each for each in siblings if parts & {short_name(each.name), *each.members})
            members += [each for each in named if each not in members]
        if len(members) > 1:
            trace.texts += (short_name(each.name) for each in members)
        trace.links = [each for each in trace.links if each.target not in members]
        return trace

    def _add(
        self, trace: Trace, entry: Entry, siblings: Sequence[Entry], in_order: bool
    ) -> set[str]:
        """Adds one declaration to the trace. Gives the parts of all the identifiers in it."""
        environment = self._environments.at(entry)
        spelling, variables = self._spelling(environment)
        if in_order and (ordered := _in_order(environment, spelling, variables)):
            spelling, variables = ordered, self._binders(environment, ordered)
        places = _places(environment, spelling.texts)
        bound = self._bound(places, spelling, variables)
        inert = variables.labels | declared_members(entry, spelling.texts, spelling.lines)
        # A bound variable leaves its fields, after a dot.
        tokens = {
            at: "".join(name.partition(".")[1:]) if at in bound else name
            for at, name in spelling.names.items()
            if at not in inert
        }
        names = list(dict.fromkeys(filter(None, tokens.values())))
        written = {text for at, text in enumerate(spelling.texts) if at not in bound}
        parts = {part for name in names for part in name.split(".") if part}
        trace.texts += [*_kind(environment, written), *derived(entry), *spelling.marks]
        trace.names += names
        trace.parameters += variables.parameters
        trace.labels += (spelling.texts[at] for at in sorted(variables.labels))
        trace.is_positional |= may_count_constructors(entry, parts | written)
        trace.counts_fields |= may_count_fields(parts | written)
        trace.classes += classes_asked_for(parts | written)
        trace.environments += places
        links: set[Link] = set()
        captured: list[str] = []
        for place in places:
            used = list(self._notations.used(place, written))
            links.update(Link(f"notation {rank}", each) for rank, each in used)
            links.update(Link(*each) for each in self._origins.of(place, parts))
            captured += self._captured(each for _, each in used)
        if entry.keyword == "export" and (aliased := environment.names.exported(entry).entry):
            links.add(Link("export", aliased))
        trace.links += links
        trace.texts += sorted({each for place in places for each in _scopes(place, written)})
        trace.texts += variables.parameters if captured else ()
        chooses = not _CHOICES.isdisjoint(parts) or any(name.endswith(".some") for name in names)
        uses = self._resolve(trace, [*names, *captured], places, chooses, siblings)
        plain = set() if entry.is_definition else set(variables.header)
        for at, text in enumerate(spelling.texts):
            unused = ("label", text.split(".")) if at in inert else ("", [])
            mark, own_words = uses.get(tokens.get(at, ""), unused)
            symbol = (_EXPLICIT if at in plain else _SAME_SYMBOLS).get(text, text)
            trace.texts.append(f"#{bound[at]}{mark}" if at in bound else mark or symbol)
            trace.words += own_words
        return parts

    def _resolve(
        self,
        trace: Trace,
        names: Sequence[str],
        places: Sequence[Environment],
        chooses: bool,
        siblings: Sequence[Entry],
    ) -> dict[str, tuple[str, list[str]]]:
        """Links each name to what it may mean. Gives the mark that stands for it, and its words.

        The project's declarations are numbered as they come, and their links bear the numbers.
        """
        uses = {}
        numbers: dict[Hashable, int] = {}
        texts: set[str] = set()
        links: set[Link] = set()
        for name in names:
            meanings = [_meaning(place, name) for place in places]
            head, own_words = _without_name(meanings, chooses, siblings) or (None, name.split("."))
            mark = f"@{numbers.setdefault(head, len(numbers))}" if head else ""
            uses[name] = f"{mark}.{len(own_words)}", own_words
            for place, (found, rest, is_own) in zip(places, meanings, strict=True):
                texts.update(f"{name} {each}" for each in _upstream_meanings(place, name, found))
                texts.update([f"{mark or name} is itself"] * is_own)
                for each in found:
                    if each.entry and (each.entry.is_definition or chooses):
                        member = "" if mark else each.name.removeprefix(each.entry.name)
                        pattern = place.attribute(each.entry, "match_pattern")
                        links.add(Link(f"{mark or name} {member} {pattern}", each.entry))
                for part in rest if found or is_own else name.split(".")[1:]:
                    links.update(self._fields(place, part, numbers.setdefault(part, len(numbers))))
        trace.texts += sorted(texts)
        trace.links += links
        return uses

    def _captured(self, notations: Iterable[Entry]) -> Iterator[str]:
        """The names in unhygienic notations, which are resolved where the notation is used."""
        for environment in map(self._environments.at, notations):
            if _is_unhygienic(environment):
                yield from self._spelling(environment)[0].names.values()

    def _spelling(self, environment: Environment) -> tuple[Spelling, Variables]:
        """The declaration's tokens, preceded by those of the section variables that it takes."""
        entry, tokenizer = environment.entry, environment.grammar.tokenizer
        code, stream = entry.module.code, environment.tokens()
        stated = list(stream if entry.is_definition else before_proof(stream, code.text))
        tokens = significant_tokens(entry, stated)
        spelling = Spelling(tokenizer)
        spelling.add(tokens, code)
        variables = self._binders(environment, spelling)
        section = self._sections.at(entry)
        heads = (
            n.partition(".")[0] for at, n in spelling.names.items() if at not in variables.numbers
        )
        taken = self._variables(entry, variables.doubtful.union(heads))
        if not (taken or section.fault):
            return spelling, variables
        spelling = Spelling(tokenizer)
        for variable in taken:
            bracket = section.brackets.get(variable, variable.binder.bracket)
            name = (
                "" if variable.is_instance and variable.binder.name == "_" else variable.binder.name
            )
            type_ = " ".join(variable.tokens).replace(" . ", " .")
            colon = ":" if name and type_ else ""
            spelling.add_text(f"{bracket} {name} {colon} {type_} {_CLOSERS[bracket]}")
        spelling.add(tokens, code)
        for command in entry.scope.variables if section.fault else ():
            spelling.texts.append(command.keyword)
            spelling.add(self._environments.at(command).tokens(), code)
        return spelling, Variables() if section.fault else self._binders(environment, spelling)

    def _binders(self, environment: Environment, spelling: Spelling) -> Variables:
        entry = environment.entry
        if entry.is_notation or entry.keyword not in _WITH_BINDERS:
            return Variables()
        names = {at for at, name in spelling.names.items() if name[0] != "."}
        is_field = partial(self._may_be_field, entry.module)
        return bound_variables(spelling.texts, names, spelling.lines, is_field)

    def _may_be_field(self, module: Module, name: str) -> bool:
        """Any name may be a field. One of a single letter is so only in a structure of the
        project's."""
        if not _LETTER.fullmatch(name):
            return True
        if module not in self._members:
            declared = (*self._environments.imported(module, "declared"), *module.declared)
            structures = (each for each in declared if each.keyword in ("structure", "class"))
            self._members[module] = {name for each in structures for name in each.members}
        return name in self._members[module]

    def _bound(
        self, places: Sequence[Environment], spelling: Spelling, variables: Variables
    ) -> dict[int, int]:
        """The number of each token that is certainly a bound variable, by its index."""

        def is_constant(place: Environment, name: str) -> bool:
            found = place.resolve(name)[0]
            return bool(found or _upstream_meanings(place, name, found))

        doubtful = (
            name for name in variables.doubtful if any(is_constant(p, name) for p in places)
        )
        kept = variables.free.union(doubtful)
        heads = {at: spelling.texts[at].partition(".")[0] for at in variables.numbers}
        return {at: number for at, number in variables.numbers.items() if heads[at] not in kept}

    def _variables(self, entry: Entry, names: set[str]) -> list[SectionVariable]:
        section = self._sections.at(entry)
        named = [section.by_name[name] for name in names & section.by_name.keys()]
        taken = {each for variable in (*named, *section.included) for each in variable.closure()}
        taken.update(section.instances_for(taken))
        return [variable for variable in section.variables if variable in taken]

    def _fields(self, environment: Environment, name: str, number: int) -> Iterator[Link]:
        for entry in self._environments.graph.by_last_part.get(name, ()):
            if entry.is_definition and environment.sees(entry):
                if entry not in self._owners:
                    self._owners[entry] = self._owner(entry)
                if (needs := self._owners[entry]) is not None:
                    owner = "" if needs else entry.name.rpartition(".")[0]
                    is_closed = needs and needs[0].keyword in TYPES and not needs[0].parents
                    kind = ONLY_FIELD if is_closed else "field"
                    yield Link(f"{kind} {number} {owner}", entry, needs)

    def _owner(self, entry: Entry) -> tuple[Entry, ...] | None:
        """What must be reached for `x.f` to be this `T.f`: `T` if it is the project's, and nothing
        if it is Lean's or Mathlib's. None if `T` is a mere namespace."""
        environment, owner = self._environments.at(entry), entry.name.rpartition(".")[0]
        declared = environment.exact(owner) if owner else None
        if declared and declared.entry:
            return (declared.entry,)
        if declared or upstream.declares(owner) or upstream.is_namespace(owner):
            return ()
        # Such as `def SimpleGraph.Walk.f (p : G.Walk u v)`, of a type that no table lists.
        for name in self._spelling(environment)[0].names.values():
            if short_name(name) == short_name(owner):
                found, rest = environment.resolve(name)
                if rest or not any(each.entry for each in found):
                    return ()
        # The namespace may have come before the type.
        later = self._environments.graph.declared.get(owner, ())
        return (later[0],) if len(later) == 1 else None


def _in_order(
    environment: Environment, spelling: Spelling, variables: Variables
) -> Spelling | None:
    def is_type(name: str) -> bool:
        found, rest = environment.resolve(name)
        kinds = {each.entry and each.entry.keyword for each in found}
        return bool(found) and not rest and kinds <= {"structure", "inductive"}

    entry = environment.entry
    if not entry.is_definition:
        return binders_in_order(spelling, variables.header, variables.free, is_type)
    declared = declared_members(entry, spelling.texts, spelling.lines)
    is_whole = len(declared) == len(entry.members.keys() - {"mk", *entry.parents})
    return fields_in_order(spelling, declared, is_type) if is_whole else None


def _siblings(entry: Entry) -> list[Entry]:
    """The other definitions of its `mutual` block."""
    others = (each for each in entry.mutual if each.is_definition and each is not entry)
    return sorted(others, key=lambda each: each.name)


def _kind(environment: Environment, written: set[str]) -> Iterator[str]:
    """What its keyword, modifiers and attributes add to its meaning."""
    entry = environment.entry
    yield _SYNONYMS.get(entry.keyword, entry.keyword)
    if hidden := _WITHOUT_VALUE.intersection((entry.keyword, *entry.command.modifiers)):
        yield from (*sorted(hidden), entry.name)  # nothing but its name tells it from another
    if _is_unhygienic(environment):
        yield "unhygienic"
    if macro := entry.attribute(*MACRO_ATTRIBUTES):
        yield from (macro.name, *macro.argument.split())
    if entry.keyword in ("def", "abbrev") and _may_be_a_type(entry, written):
        yield environment.reducibility(entry)  # it decides which instances apply to a type


def _is_unhygienic(environment: Environment) -> bool:
    return environment.entry.is_notation and environment.option("hygiene") == "false"


def _may_be_a_type(entry: Entry, written: set[str]) -> bool:
    header = entry.text.partition(":=")[0]
    result = re.search(r"(?:\b(?:Type|Sort)\b[^:()]*|[)}\]]\s*|\A[^:]*)\Z", header)
    return bool(result) and ":=" in written


def _meaning(place: Environment, name: str) -> _Meaning:
    if name.startswith("."):
        return _Meaning([], [], False)
    found, rest = place.resolve(name)
    is_own = _is_own(place, name)
    if is_own and (fields := place.resolve(name, place.entry)[1]) != rest:
        return _Meaning([], fields, True)
    return _Meaning(found, rest, is_own)


def _without_name(
    meanings: Sequence[_Meaning], chooses: bool, siblings: Sequence[Entry]
) -> tuple[Hashable, list[str]] | None:
    """Splits a name of the project's into a key that identifies its declaration, and the member and
    fields that follow. None if it may be Lean's or Mathlib's, or differs between environments.

    All theorems share one key, since it does not matter which of them a proof cites.
    """
    found, rest, is_own = meanings[0]
    entries = [each.entry for each in found if each.entry and each.entry not in siblings]
    members = {each.name.removeprefix(each.entry.name) for each in found if each.entry}
    if len(entries) < len(found) or len(members) > 1 or any(m != meanings[0] for m in meanings):
        return None
    if not (found or is_own):
        return None
    is_proof = found and not chooses and not any(each.is_definition for each in entries)
    head = ("proof",) if is_proof and not is_own else (is_own, *entries)
    return head, [*"".join(members).split(".")[1:], *rest]


def _is_own(environment: Environment, name: str) -> bool:
    """Whether the name is a call of the definition that it stands in."""
    entry = environment.entry
    if not entry.is_definition or "nonrec" in entry.command.modifiers:
        return False
    if short_name(entry.name) not in name.split("."):
        return False
    return any(each.entry is entry for each in environment.resolve(name, entry)[0])


def _places(environment: Environment, texts: Sequence[str]) -> list[Environment]:
    """Each environment in which some part of the declaration is elaborated."""
    inner = environment.in_body()
    places = [environment] if inner is environment else [environment, inner]
    entry, scope = environment.entry, environment.scope
    for index in (index for index, text in enumerate(texts) if text == "open"):
        opened = " ".join(takewhile(lambda text: text != "in", texts[index + 1 : index + 100]))
        scope = scope.opening(opened, entry.header)
    if scope is not environment.scope:
        places.append(Environment(environment.shared, entry, scope, inner.is_public))
    return places


def _upstream_meanings(environment: Environment, name: str, found: list[Global]) -> list[str]:
    """What a name may mean in Lean or Mathlib: `sqrt` is one thing after `open Nat`, and another
    after `open Real`. An open namespace that lacks the name makes no difference."""
    if name.startswith("."):  # a field goes by the type of what precedes it
        return []
    places = [(each, name) for each in enclosing(environment.scope.namespace)]
    for each in environment.names.opens:
        if (each.is_plain and name not in each.hiding) or name.split(".")[0] in (each.only or ()):
            places.append((each.name, name))
        places += ((each.name, old) for old, new in each.renamed if new == name)
    homes = {f"{namespace}.{each}": upstream.home(namespace, each) for namespace, each in places}
    is_known = bool(found) or len(name) < 3  # a short one is a variable
    wanted = (upstream.CORE, upstream.MATHLIB, *(() if is_known else (upstream.UNLISTED,)))
    meanings = {each.name for each in found if not each.entry}
    return sorted(meanings | {full for full, home in homes.items() if home in wanted})


def _scopes(environment: Environment, written: set[str]) -> list[str]:
    """The open namespaces that may supply notation or instances for these tokens. With a missing
    import, that is all of them."""
    opened = sorted(filter(None, environment.open_namespaces))
    if environment.unread:
        return opened
    rules = (rule for rule in RULES if rule.scope in opened and rule.symbols[0] in written)
    scopes = {rule.scope for rule in rules} | set(filter(_WITH_INSTANCES.match, opened))
    symbols = {text for text in written if not (text.isascii() or re.fullmatch(IDENTIFIER, text))}
    if not symbols <= environment.grammar.tokenizer.symbols | {"⟩", "⦃", "⦄", "›"}:
        scopes.update(filter(upstream.is_namespace, opened))
    return sorted(scopes)
