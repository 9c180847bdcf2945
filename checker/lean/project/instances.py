"""What a project's `instance` is an instance of, told from its tokens."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from checker.lean.project.outline import Entry
from checker.lean.syntax.declarations import before_proof

if TYPE_CHECKING:
    from checker.lean.project.environment import Environment

# Classes of which any two instances agree, or whose operations no statement that we read can use.
_WITHOUT_MEANING = re.compile(
    r"(?:\w+\.)*(?:Decidable\w*|Fintype|FinEnum|Finite|Infinite|Countable|Encodable|Inhabited"
    r"|Nonempty|Unique|Subsingleton|Nontrivial|NeZero|Fact|Repr|ToString|Hashable|Ord|Trans|Setoid"
    r"|Is[A-Z]\w*|Lawful\w*|(?!Add|Mul)\w+Class|SFinite|SigmaFinite|DiscreteMeasurableSpace|WellFounded\w*"
    r"|StandardBorelSpace|Monad\w*|Functor|Applicative|Alternative|Refl|Symm|Antisymm|Asymm|Irrefl"
    r"|Total|Trichotomous|Commutative|Associative|IdempotentOp|Category|Structure)"
)
_LIBRARY_WITHOUT_MEANING = re.compile(r"Classical|[dD]ecidable|Fintype|[mM]onad")


@dataclass(frozen=True)
class InstanceHeader:
    class_name: str  # as written, with the numeral of `OfNat T 0`; empty if it cannot be told
    declared_class: Entry | None  # where the project itself declares the class
    about: tuple[Entry, ...]  # the project's declarations that its type names

    @property
    def gives_meaning(self) -> bool:
        return bool(self.declared_class) or not _WITHOUT_MEANING.fullmatch(self.class_name)


def marked_as_instances(environment: Environment) -> list[Entry]:
    """What `attribute [instance]` names. It stands itself for any that comes from elsewhere."""
    command = environment.entry
    marked: list[Entry] = []
    for name in command.text.partition("]")[2].split():
        entries = [each.entry for each in environment.resolve(name)[0] if each.entry]
        if not entries and not _LIBRARY_WITHOUT_MEANING.search(name):
            return [command]
        marked += [entry for entry in entries if entry.keyword in ("def", "abbrev")]
    return marked


def instance_header(environment: Environment) -> InstanceHeader:
    if environment.entry.keyword == "attribute":
        return InstanceHeader("", None, ())
    names: list[str] = []
    depth, in_type, quantified, numeral = 0, False, False, ""
    for token in before_proof(environment.tokens(), environment.module.code.text):
        depth += token.nesting
        if in_type and token.kind == "name":
            names.append(token.text)
        elif not depth and token.kind == "number" and names[:1] == ["OfNat"]:
            numeral = f" {token.text}"
        elif not depth and token.text == "∀":
            quantified = True
        elif not depth and quantified and token.text == ",":
            names, quantified = [], False
        in_type |= not depth and token.text == ":"
    about = [[each.entry for each in environment.resolve(name)[0] if each.entry] for name in names]
    declared_class = about[0][0] if about and about[0] else None
    entries = tuple(entry for entries in about for entry in entries)
    return InstanceHeader(names[0] + numeral if names else "", declared_class, entries)
