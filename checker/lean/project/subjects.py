"""What an instance is about: what a declaration must reach before Lean can use it there."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from checker.lean.project.classes import Class, gives_meaning
from checker.lean.project.environment import Environment, Environments
from checker.lean.project.instances import Instance, InstanceTable
from checker.lean.project.outline import Entry
from checker.lean.syntax.declarations import before_proof
from checker.lean.syntax.tokens import Token, words
from checker.logic.names import short_name

# Classes whose operations occur in statements that cannot be read, and in no others.
_WITH_DATA = re.compile(
    r"FinEnum|Encodable|Repr|ToString|Hashable|Ord|Setoid|Monad\w*|Functor|Applicative|Alternative"
    r"|Category|Structure|H?Append|(?:Succ|Pred)Order"
)
# Many types have these and few statements use them, so they count only after one of these words.
_ASKED_FOR_BY = {
    "Repr": words("Repr repr reprStr reprPrec reprArg"),
    "ToString": words("ToString toString s! f! m!"),
    "Hashable": words("Hashable hash HashMap HashSet"),
}
# The arguments from which Lean finds an instance, where it may learn the others from that.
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
    def __init__(self, environments: Environments) -> None:
        self._environments = environments
        self._table = InstanceTable(environments, _matters)

    def instances(self, environments: Iterable[Environment]) -> list[Instance]:
        """Those in force in any of them, in the order in which they count."""
        first, *others = map(self._table.at, environments)
        return [*first, *(one for each in others if each is not first for one in each)]

    def of(self, instance: Instance) -> list[Class]:
        """Its class, if that is the project's, and what the arguments of its class name.

        Lean may come to an instance through a parent of its class, so a class with parents does
        not count. As a premise it does, since it is reached with any instance that may meet that.
        """
        entry, class_ = instance.entry, instance.class_
        if entry.keyword == "class":
            return [entry]
        environment = self._environments.at(entry)
        tokens = list(before_proof(environment.tokens(), entry.module.code.text))
        if entry.keyword in ("attribute", "deriving instance"):
            named: list[Class] = list(self._named(environment, tokens))
            return named if entry.keyword != "attribute" and len(named) == 1 else []
        groups = list(takewhile(lambda each: each[0].text not in ("fun", "λ"), _groups(tokens)))
        ends = [index for index, each in enumerate(groups) if each[0].text in (":", "→", "->", ",")]
        arguments = groups[ends[-1] + 2 :] if ends else []
        premises = [token for each in groups if each[0].text == "[" for token in each]
        classes = (each for each in self._named(environment, premises) if each.keyword == "class")
        found: list[Class] = [each for each in classes if each.is_instance]
        if isinstance(class_, Entry):
            found += [] if class_.is_instance else [class_]
            arguments = [] if "outParam" in class_.text else arguments
        else:
            found += [class_] if class_ in _ASKED_FOR_BY else []
            inputs = (part for pattern, part in _INPUTS if pattern.fullmatch(class_))
            arguments = arguments[next(inputs, slice(None))]
        return [*found, *self._named(environment, [token for each in arguments for token in each])]

    def _named(self, environment: Environment, tokens: Sequence[Token]) -> Iterator[Entry]:
        """Instance search sees through an `abbrev`, so one stands for what its value names."""
        pending, seen = [(environment, tokens)], set()
        for place, written in pending:
            for token in written:
                found = place.resolve(token.text)[0] if token.kind == "name" else []
                entry = found[0].entry if len(found) == 1 else None
                if not entry or entry in seen or not entry.is_definition:
                    continue
                seen.add(entry)
                if environment.reducibility(entry) == "reducible":
                    inner = self._environments.at(entry)
                    pending.append((inner, list(inner.tokens())))
                elif entry.keyword != "export":
                    yield entry


def _groups(tokens: Iterable[Token]) -> list[list[Token]]:
    """Each token outside all brackets, with what it encloses."""
    groups: list[list[Token]] = []
    depth = 0
    for token in tokens:
        if depth <= 0:
            groups.append([])
        groups[-1].append(token)
        depth += token.nesting
    return groups
