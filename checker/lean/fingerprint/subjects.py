"""The subjects of an instance: what a declaration must reach before Lean can use the instance in
it.

The subject of `instance : Add Coin` is `Coin`. So an edit to that instance changes the fingerprints
of the theorems that reach `Coin`, and of no others.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain, takewhile

from checker.lean.project.classes import Class, gives_meaning
from checker.lean.project.environment import Environment, Environments
from checker.lean.project.instances import Instance, InstanceTable
from checker.lean.project.outline import Entry
from checker.lean.project.variables import Sections
from checker.lean.syntax.attributes import DEFAULT_PRIORITY
from checker.lean.syntax.declarations import before_proof
from checker.lean.syntax.regexes import regex
from checker.lean.syntax.tokens import IDENTIFIER, Token, words
from checker.logic.names import short_name

_NAME = regex(IDENTIFIER)
# Further classes that carry data. The reader can ignore some of them, as it refuses any statement
# that uses one. A fingerprint covers such statements too.
_WITH_DATA = regex(
    r"FinEnum|Encodable|Repr|ToString|Hashable|Ord|Setoid|Monad\w*|Functor|Applicative|Alternative"
    r"|Category|Structure|H?Append|(?:Succ|Pred)Order"
)
# Many types have these and few statements use them, so they count only after one of these words.
_ASKED_FOR_BY = {
    "Repr": words("repr reprStr reprPrec reprArg"),
    "ToString": words("Hashable toString s! f! m!"),
    "Hashable": words("Hashable hash HashMap HashSet"),
}
# For classes with `outParam`s, the arguments that are inputs to instance search.
_INPUTS = (
    (re.compile(r"Coe\w*|\w*Like|GetElem\??|Stream|ToStream"), slice(1)),
    (re.compile(r"H(?:[A-Z]\w*)"), slice(2)),
    (re.compile(r"Membership|Insert|Singleton|Sep|ForIn'?"), slice(1, 2)),
)


def classes_asked_for(written: Iterable[str]) -> list[str]:
    return [name for name, signs in _ASKED_FOR_BY.items() if not signs.isdisjoint(written)]


def _matters(class_: Class, name: str) -> bool:
    has_data = isinstance(class_, str) and _WITH_DATA.fullmatch(short_name(class_))
    return bool(has_data) or gives_meaning(class_, name)


class Subjects:
    def __init__(self, environments: Environments, sections: Sections) -> None:
        self._environments, self._sections = environments, sections
        self._table = InstanceTable(environments, _matters)

    def instances(self, environments: Iterable[Environment]) -> list[Instance]:
        """Those in force in any of the environments, in Lean's order."""
        first, *others = map(self._table.at, environments)
        return [*first, *(one for each in others if each is not first for one in each)]

    def of(self, instance: Instance) -> list[Class]:
        """Its class, and the declarations that the arguments of its class name."""
        entry = instance.entry
        if entry.keyword == "class":
            return [entry]
        if entry.keyword == "attribute":
            return []
        environment = self._environments.at(entry)
        tokens = before_proof(environment.tokens(), entry.module.code.text)
        groups = list(takewhile(lambda each: each[0] not in ("fun", "λ"), _groups(tokens)))
        if entry.keyword == "deriving instance":
            named: list[Class] = [*self._named(environment, chain(*groups))]
            return named if len(named) == 1 else []
        ends = [index for index, each in enumerate(groups) if each[0] in (":", "→", "->", ",")]
        binders, arguments = (groups[: ends[0]], groups[ends[-1] + 2 :]) if ends else ([], [])
        given = [*chain(*self._given(environment, instance.class_, arguments))]
        # `(b : Bounds) : LinearOrder b.shape` is about `Bounds`.
        variables = {each.partition(".")[0] for each in given}
        types = {name: each.tokens for name, each in self._sections.at(entry).by_name.items()}
        for group in (each for each in binders if ":" in each):
            colon = group.index(":")
            types |= dict.fromkeys(group[1:colon], tuple(group[colon:]))
        given += chain(*(types[name] for name in variables & types.keys()))
        premises = [*chain(*(each for each in binders if each[0] == "["))]
        return [*self._classes(environment, instance, premises), *self._named(environment, given)]

    def _classes(
        self, environment: Environment, instance: Instance, premises: list[str]
    ) -> Iterator[Class]:
        """The classes among an instance's subjects.

        Its own class is one, unless that has parents: Lean may then use the instance for a parent,
        with the class never named. A low-priority instance with premises is taken for a fallback,
        and needs its class even so. A premise's class with parents is a subject too, since any
        instance that meets the premise reaches it.
        """
        class_, priority = instance.class_, instance.priority
        is_fallback = premises and priority is not None and priority < DEFAULT_PRIORITY
        if isinstance(class_, str):
            yield from _ASKED_FOR_BY.keys() & {class_}
        elif is_fallback or not class_.is_instance:
            yield class_
        named = self._named(environment, premises)
        yield from (each for each in named if each.keyword == "class" and each.is_instance)

    def _given(
        self, environment: Environment, class_: Class, arguments: list[list[str]]
    ) -> list[list[str]]:
        """The arguments by which Lean finds the instance."""
        if isinstance(class_, Entry):
            return arguments[: self._inputs(class_)]
        inputs = (part for pattern, part in _INPUTS if pattern.fullmatch(class_))
        given = arguments[next(inputs, slice(None))]
        # A coercion from any type, as in `Coe α (T α)`, is found by its target.
        is_from_any = class_.startswith("Coe") and not any(self._named(environment, chain(*given)))
        return arguments if is_from_any else given

    def _inputs(self, class_: Entry) -> int | None:
        """How many arguments come before its first `outParam`, if it has one."""
        count = 0
        for texts in _groups(self._environments.at(class_).tokens()):
            if "outParam" in texts:
                return count
            count += texts.index(":") - 1 if texts[0] == "(" and ":" in texts else 0
        return None

    def _named(self, environment: Environment, texts: Iterable[str]) -> Iterator[Entry]:
        """Instance search sees through an `abbrev`, so one stands for what its value names."""
        pending, seen = [(environment, texts)], set()
        for place, written in pending:
            for name in filter(_NAME.fullmatch, written):
                found = place.resolve(name)[0]
                entry = found[0].entry if len(found) == 1 else None
                if not entry or entry in seen or not entry.is_definition:
                    continue
                seen.add(entry)
                if environment.reducibility(entry) == "reducible":
                    inner = self._environments.at(entry)
                    pending.append((inner, [token.text for token in inner.tokens()]))
                elif entry.keyword != "export":
                    yield entry


def _groups(tokens: Iterable[Token]) -> list[list[str]]:
    """Each token outside all brackets, with what it encloses."""
    groups: list[list[str]] = []
    depth = 0
    for token in tokens:
        if depth <= 0:
            groups.append([])
        groups[-1].append(token.text)
        depth += token.nesting
    return groups
