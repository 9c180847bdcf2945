"""Section variables: what `variable`, `include` and `omit` have declared at one place."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from checker.lean.errors import Unreadable
from checker.lean.project import prelude, upstream
from checker.lean.project.classes import gives_meaning, operation_of
from checker.lean.project.environment import Environment, Environments
from checker.lean.project.outline import Entry
from checker.lean.syntax.binders import binder_group
from checker.lean.syntax.regexes import regex
from checker.lean.syntax.tokens import words
from checker.lean.syntax.tree import Binder, Bracket, free_names
from checker.logic.frozen import frozen
from checker.logic.names import join

# Lean binds an unknown name of any length. A longer one is more likely a constant that we lack.
_AUTO_BOUND = regex(r"[A-Za-zα-κμ-ορ-ωΓΘΦΨΩ][0-9'₀-₉_]*")
_FACTORIAL = regex(r"[a-z]!")  # `n!` is one name, where `n !` was meant
# Mathlib's namespaces that have constants or notation of one letter.
_WITH_SHORT_NAMES = words(
    "Complex RCLike Polynomial MvPolynomial PowerSeries LaurentPolynomial RatFunc Chebyshev "
    "ArithmeticFunction Ordinal Cardinal unitInterval goldenRatio UpperHalfPlane ModularGroup"
)


def may_auto_bind(name: str, environment: Environment, is_defined: bool = False) -> bool:
    """Whether an unknown name is safely taken for an auto-bound variable.

    `is_defined` says that a hypothesis has `name = fun …`, which no one writes of a library
    constant.
    """
    if not environment.auto_bound:
        return False
    if not _AUTO_BOUND.fullmatch(name):
        is_relaxed = environment.option("relaxedAutoImplicit") != "false"
        is_free = not any(upstream.declares(join(ns, name)) for ns in environment.open_namespaces)
        return is_relaxed and is_free and (is_defined or bool(_FACTORIAL.fullmatch(name)))
    if prelude.owns(environment.module):  # which is written in the library's names
        return True
    return not any(_WITH_SHORT_NAMES & set(each.split(".")) for each in environment.open_namespaces)


@dataclass(frozen=True, eq=False)
class SectionVariable:
    binder: Binder
    entry: Entry
    mentions: tuple[SectionVariable, ...] = ()
    tokens: tuple[str, ...] = ()  # of its type
    is_auto_bound: bool = False

    @cached_property
    def is_about_a_given_type(self) -> bool:
        """Whether it may be an instance such as `[Add ℕ]`, as against `[Add α]`."""
        class_, *arguments = self.tokens or ("",)
        if not (operation_of(class_) or (self.is_instance and gives_meaning(class_, ""))):
            return False
        return not {each.binder.name for each in self.mentions}.issuperset(arguments[-1:])

    @property
    def is_instance(self) -> bool:
        return self.binder.bracket == "["

    def closure(self) -> Iterator[SectionVariable]:
        """Itself, and every variable that its type reaches."""
        found = [self]
        for variable in found:
            found += [each for each in variable.mentions if each not in found]
        return iter(found)


@frozen
class Section:
    variables: tuple[SectionVariable, ...] = ()
    by_name: dict[str, SectionVariable] = field(default_factory=dict)
    brackets: dict[SectionVariable, Bracket] = field(default_factory=dict)  # changed since declared
    included: frozenset[SectionVariable] = frozenset()
    omitted: frozenset[SectionVariable] = frozenset()
    fault: Unreadable | None = None  # a command that was not read, so the variables are not known

    def instances_for(self, taken: Collection[SectionVariable]) -> list[SectionVariable]:
        """A theorem takes each instance whose variables it has all taken."""
        found: list[SectionVariable] = []
        for variable in self.variables:
            is_wanted = variable.is_instance and variable not in self.omitted
            if is_wanted and all(each in taken or each in found for each in variable.mentions):
                found.append(variable)
        return found


class Sections:
    def __init__(self, environments: Environments) -> None:
        self._environments = environments
        self._after: dict[Entry, Section] = {}

    def at(self, entry: Entry) -> Section:
        section = Section()
        for command in entry.scope.variables:
            if command not in self._after:
                self._after[command] = self._apply(section, command)
            section = self._after[command]
        return section

    def _apply(self, section: Section, entry: Entry) -> Section:
        environment = self._environments.at(entry)
        try:
            for binder, tokens in _binders(environment):
                if entry.keyword == "variable":
                    section = _declare(section, binder, tokens, environment)
                    continue
                named = _named(section, binder, tokens)
                included, omitted = section.included - named, section.omitted - named
                if entry.keyword == "include":
                    section = replace(section, included=included | named, omitted=omitted)
                else:
                    section = replace(section, included=included, omitted=omitted | named)
        except Unreadable as error:
            error.place = error.place or entry.place(error.at)
            return replace(section, fault=section.fault or error)
        return section


def _binders(environment: Environment) -> Iterator[tuple[Binder, tuple[str, ...]]]:
    """Each binder of the command, with the tokens of its type."""
    parser = environment.parser()
    while parser.token.kind != "end" and not parser.at_next_command:
        if parser.token.text not in ("(", "{", "⦃", "["):
            yield Binder(parser.token.start, parser.bound_name()), ()
            continue
        start = parser.index
        group = binder_group(parser)
        tokens = [token.text for token in parser.tokens[start + 1 : parser.index - 1]]
        names = len(group) + 1 if tokens[len(group) :][:1] == [":"] else 0
        yield from ((binder, tuple(tokens[names:])) for binder in group)


def _declare(
    section: Section, binder: Binder, tokens: tuple[str, ...], environment: Environment
) -> Section:
    if binder.type is None and (known := section.by_name.get(binder.name)):
        return replace(section, brackets={**section.brackets, known: binder.bracket})
    names = sorted(free_names(binder))
    for name in names:
        unknown = name not in section.by_name and not environment.resolve(name)[0]
        if unknown and may_auto_bind(name, environment):
            bound = Binder(binder.at, name, bracket="{")
            section = _with(section, SectionVariable(bound, environment.entry, is_auto_bound=True))
    mentions = _mentions(section, binder)
    return _with(section, SectionVariable(binder, environment.entry, mentions, tokens))


def _with(section: Section, variable: SectionVariable) -> Section:
    by_name = {**section.by_name, variable.binder.name: variable}
    return replace(section, variables=(*section.variables, variable), by_name=by_name)


def _mentions(section: Section, binder: Binder) -> tuple[SectionVariable, ...]:
    names = sorted(free_names(binder) & section.by_name.keys())
    return tuple(section.by_name[name] for name in names)


def _named(section: Section, binder: Binder, tokens: tuple[str, ...]) -> frozenset[SectionVariable]:
    if binder.name != "_":
        found = [section.by_name[binder.name]] if binder.name in section.by_name else []
    else:
        mentions = set(_mentions(section, binder))
        found = [
            each
            for each in section.variables
            if len(each.tokens) == len(tokens)
            and all(token in (own, "_") for token, own in zip(tokens, each.tokens, strict=True))
            and mentions <= set(each.mentions)
        ]
    if not found:
        written = " ".join(tokens) or binder.name
        raise Unreadable("include or omit", f"no variable is written as `{written}`", binder.at)
    return frozenset(found)
