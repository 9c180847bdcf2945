"""Every cross reference of a report, derived once from its terms and declarations."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from checker.judge.results import Change, Comparison, Report, Result
from checker.library.descriptions import DESCRIPTIONS, EQUATIONS
from checker.logic.definitions import Definition, DependentPair, Location, Origin, TypeConstant
from checker.logic.names import as_written
from checker.logic.node import Node
from checker.logic.statement import Declaration, definition_roots, is_unread, mentioned
from checker.logic.terms import Call
from checker.printing.latex import Math, Typeset, typeset, typeset_definition
from checker.report.unneeded import unneeded_hypotheses
from checker.report.wording import is_removed

MAX_TYPESET_SIZE = 400  # nodes; a larger formula is no easier to read than its Lean

# Mathlib's constants that get an entry, besides those with an equation. The rest are too common.
_NOTABLE = re.compile(r"(MeasureTheory|ProbabilityTheory|InformationTheory|PMF)\.|\w+vary|\w+Poch")
_NOTATION = re.compile(r".*(\.coeFn|✝|\.real)")
_STAND_IN = re.compile(r"\.(unread_\d+|_default|_instances)$")


@dataclass(eq=False)
class TheoremEntry:
    name: str
    anchor: str
    result: Result
    spec: Declaration | None
    lean: Declaration | None
    match: Comparison | None  # of the Lean statement with the spec
    assumed: tuple[str, ...]  # the definitions that the match takes from the catalogue
    twin: TheoremEntry | None = None  # a Lean theorem's spec; lists name only the spec
    mentions: list[Concept] = field(default_factory=list)
    uses: list[Concept] = field(default_factory=list)  # those, and all that they reach
    # What its proof cites: an entry or, for a theorem that is not in the report, its name.
    citations: list[TheoremEntry | str] = field(default_factory=list)
    cited_by: list[TheoremEntry] = field(default_factory=list)

    @property
    def cites(self) -> list[TheoremEntry]:
        return [each for each in self.citations if isinstance(each, TheoremEntry)]

    @cached_property
    def typeset(self) -> Typeset | None:
        statement = self.result.declaration.statement
        if statement is None or sum(root.size for root in statement.roots) > MAX_TYPESET_SIZE:
            return None
        try:
            return typeset(statement, unneeded_hypotheses(self.result))
        except RecursionError:  # small, yet nested deeper than a caller's Python allows
            return None


@dataclass(eq=False)
class Concept:
    """A definition of a constant or a type."""

    name: str
    anchor: str
    definition: Definition | TypeConstant
    is_old: bool = False  # only a removed theorem reaches it
    mentions: list[Concept] = field(default_factory=list)
    used_by: list[TheoremEntry | Concept] = field(default_factory=list)

    @property
    def description(self) -> str:
        is_library = self.definition.origin is Origin.LIBRARY
        return DESCRIPTIONS.get(self.name, "") if is_library else self.definition.description

    @property
    def size(self) -> int:
        return sum(root.size for root in definition_roots(self.definition))

    @property
    def stand_ins(self) -> list[Definition | TypeConstant]:
        """What it has in place of its unread parts."""
        return list(filter(_is_stand_in, mentioned(*definition_roots(self.definition))))

    @cached_property
    def formulas(self) -> list[tuple[Math, ...]]:
        """The equations that define it."""
        definition = self.definition
        if definition.origin is Origin.LIBRARY:
            return [(Math(equation),) for equation in EQUATIONS.get(self.name, ())]
        if not isinstance(definition, Definition) or is_unread(definition):
            return []
        return [typeset_definition(definition)] if self.size <= MAX_TYPESET_SIZE else []


class References:
    """`slug` makes an anchor of a name. Anchors are then numbered to keep them apart."""

    def __init__(
        self, report: Report, slug: Callable[[str], str] = str, reserved: tuple[str, ...] = ()
    ) -> None:
        self._slug = slug
        self._taken = dict.fromkeys(reserved, 0)
        self._concepts: dict[tuple[str, Location | None], Concept] = {}
        self._unread: list[Concept] = []  # those whose bodies are still to be followed
        self.library: set[str] = set()  # every name of Mathlib's that is mentioned
        linked = {result.declaration.name: result for result in report.linked}
        self.theorems = [
            self._theorem(result, linked.get(result.declaration.name, result))
            for result in report.results
        ]
        specs = {t.name: t for t in self.theorems if t.result.declaration.is_spec}
        for theorem in self.theorems:
            if not theorem.result.declaration.is_spec:
                theorem.twin = specs.get(theorem.name)
            self._follow_definitions(theorem)
        self._follow_citations()
        for concept in self._concepts.values():
            concept.used_by = list(dict.fromkeys(concept.used_by))
        self.concepts = sorted(
            self._concepts.values(), key=lambda each: each.definition.origin is Origin.LIBRARY
        )

    def _anchor(self, name: str) -> str:
        anchor = base = self._slug(name) or "unnamed"
        while anchor in self._taken:
            self._taken[base] += 1
            anchor = f"{base}-{self._taken[base]}"
        self._taken[anchor] = 0
        return anchor

    def _theorem(self, result: Result, linked: Result) -> TheoremEntry:
        own, comparison = result.declaration, linked.comparison
        known = [own, linked.declaration, *filter(None, [comparison.old if comparison else None])]
        spec = next((each for each in known if each.is_spec), None)
        lean = next((each for each in known if not each.is_spec), None)
        is_paired = spec and comparison and (lean or comparison.change is Change.REMOVED)
        match = comparison if is_paired else None
        assumed = linked.reading.assumed_definitions if linked is not result else ()
        return TheoremEntry(own.name, self._anchor(own.name), result, spec, lean, match, assumed)

    def _follow_definitions(self, theorem: TheoremEntry) -> None:
        if (statement := theorem.result.declaration.statement) is None:
            return
        classes = {h.prop for h in statement.hypotheses if h.instance and _is_mathlib(h.prop)}
        self._note_library(mentioned(*classes))
        is_old = is_removed(theorem.result)
        theorem.mentions = self._mentioned([r for r in statement.roots if r not in classes], is_old)
        while self._unread:
            concept = self._unread.pop()
            found = self._mentioned(definition_roots(concept.definition), is_old)
            concept.mentions = [other for other in found if other is not concept]
            for other in concept.mentions:
                other.used_by.append(concept)
        reached = dict.fromkeys(theorem.mentions)
        pending = list(reached)
        for concept in pending:
            concept.used_by.append(theorem.twin or theorem)
            for other in concept.mentions:
                if other not in reached and other.definition.origin is not Origin.LIBRARY:
                    reached[other] = None
                    pending.append(other)
        theorem.uses = pending

    def _mentioned(self, roots: Sequence[Node], is_old: bool) -> list[Concept]:
        found = list(_written(*roots))
        self._note_library(found)
        return list(dict.fromkeys(self._concept(d, is_old) for d in found if _is_notable(d)))

    def _note_library(self, found: Sequence[Definition | TypeConstant]) -> None:
        self.library.update(as_written(d.name) for d in found if d.origin is Origin.LIBRARY)

    def _concept(self, definition: Definition | TypeConstant, is_old: bool) -> Concept:
        name = as_written(definition.name)
        key = name, definition.location
        if key not in self._concepts:
            concept = Concept(name, self._anchor(name), definition, is_old)
            self._concepts[key] = concept
            if definition.origin is not Origin.LIBRARY:
                self._unread.append(concept)
        return self._concepts[key]

    def _follow_citations(self) -> None:
        named: dict[str, list[TheoremEntry]] = defaultdict(list)
        for theorem in self.theorems:
            if not theorem.twin:
                named[theorem.name].append(theorem)
        for theorem in self.theorems:
            names = theorem.lean.cites if theorem.lean else ()
            theorem.citations = [_cited(theorem, named.get(name, [])) or name for name in names]
            for cited in () if is_removed(theorem.result) else theorem.cites:
                cited.cited_by.append(theorem.twin or theorem)
        for theorem in self.theorems:
            theorem.cited_by = list(dict.fromkeys((theorem.twin or theorem).cited_by))


def _written(*roots: Node) -> Iterator[Definition | TypeConstant]:
    """What the source mentions, without the definitions made for a `Σ` or an unread part."""
    for each in mentioned(*roots):
        if isinstance(each, DependentPair) or _is_stand_in(each):
            yield from _written(*definition_roots(each))
        else:
            yield each


def _is_stand_in(definition: Definition | TypeConstant) -> bool:
    return bool(_STAND_IN.search(as_written(definition.name))) and is_unread(definition)


def _is_mathlib(node: Node) -> bool:
    return isinstance(node, Call) and node.definition.origin is Origin.LIBRARY


def _is_notable(definition: Definition | TypeConstant) -> bool:
    name = definition.name
    if definition.origin is not Origin.LIBRARY or name in EQUATIONS:
        return True
    is_idea = _NOTABLE.match(name) and not _NOTATION.fullmatch(name)
    return isinstance(definition, Definition) and bool(is_idea)


def _cited(citing: TheoremEntry, namesakes: list[TheoremEntry]) -> TheoremEntry | None:
    """Several files may each have a theorem of one name. Then only the proof's own file is sure."""
    near = [other for other in namesakes if _path(other) == _path(citing)]
    candidates = near or namesakes
    return candidates[0] if len(candidates) == 1 else None


def _path(theorem: TheoremEntry) -> str:
    return (theorem.lean or theorem.result.declaration).location.path
