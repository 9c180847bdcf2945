"""Every cross reference of a report, derived once from its terms and declarations."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from checker.judge.results import Change, Comparison, Report, Result
from checker.logic.definitions import Definition, DependentPair, Location, Origin, TypeConstant
from checker.logic.names import as_written, enclosing, join, short_name
from checker.logic.node import Node
from checker.logic.statement import Declaration, definition_roots, mentioned
from checker.logic.terms import Call

# Mathlib's constants that are ideas worth following. The rest is notation, used by everything.
_NOTABLE = re.compile(r"(MeasureTheory|ProbabilityTheory|InformationTheory|PMF)\.|\w+vary|\w+Poch")
_NOTATION = re.compile(r".*(\.coeFn|✝|\.real)")


@dataclass(eq=False)
class TheoremEntry:
    name: str
    anchor: str
    result: Result
    spec: Declaration | None
    lean: Declaration | None
    match: Comparison | None  # of the Lean statement with the spec
    assumed: tuple[str, ...]  # the definitions that the match takes from the catalogue
    twin: TheoremEntry | None = None  # of a Lean theorem: its spec, which stands for both in lists
    mentions: list[Concept] = field(default_factory=list)
    uses: list[Concept] = field(default_factory=list)  # those, and all that they reach
    cites: list[TheoremEntry] = field(default_factory=list)
    cited_by: list[TheoremEntry] = field(default_factory=list)


@dataclass(eq=False)
class Concept:
    """A definition of a constant or a type."""

    name: str
    anchor: str
    definition: Definition | TypeConstant
    mentions: list[Concept] = field(default_factory=list)
    used_by: list[TheoremEntry | Concept] = field(default_factory=list)


class References:
    """`slug` makes an anchor of a name. Anchors are then numbered to keep them apart."""

    def __init__(
        self, report: Report, slug: Callable[[str], str] = str, reserved: tuple[str, ...] = ()
    ) -> None:
        self._slug = slug
        self._taken = dict.fromkeys(reserved, 0)
        self._concepts: dict[tuple[str, Location | None], Concept] = {}
        self._unread: list[Concept] = []  # those whose bodies are still to be followed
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
        theorem.mentions = self._mentioned(*(r for r in statement.roots if r not in classes))
        while self._unread:
            concept = self._unread.pop()
            found = self._mentioned(*definition_roots(concept.definition))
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

    def _mentioned(self, *roots: Node) -> list[Concept]:
        return list(dict.fromkeys(map(self._concept, filter(_is_notable, _written(*roots)))))

    def _concept(self, definition: Definition | TypeConstant) -> Concept:
        name = as_written(definition.name)
        key = name, definition.location
        if key not in self._concepts:
            concept = Concept(name, self._anchor(name), definition)
            self._concepts[key] = concept
            if definition.origin is not Origin.LIBRARY:
                self._unread.append(concept)
        return self._concepts[key]

    def _follow_citations(self) -> None:
        by_short: dict[str, list[TheoremEntry]] = defaultdict(list)
        for theorem in self.theorems:
            if not theorem.twin:
                by_short[short_name(theorem.name)].append(theorem)
        for theorem in self.theorems:
            written = theorem.lean.cites if theorem.lean else ()
            found = (_cited(theorem, identifier, by_short) for identifier in written)
            theorem.cites = list(dict.fromkeys(filter(None, found)))
            for cited in theorem.cites:
                cited.cited_by.append(theorem.twin or theorem)
        for theorem in self.theorems:
            theorem.cited_by = list(dict.fromkeys((theorem.twin or theorem).cited_by))


def _written(*roots: Node) -> Iterator[Definition | TypeConstant]:
    """The structure that stands for a `Σ` is ours. The text has only what its fields mention."""
    for each in mentioned(*roots):
        if isinstance(each, DependentPair):
            yield from _written(*definition_roots(each))
        else:
            yield each


def _is_mathlib(node: Node) -> bool:
    return isinstance(node, Call) and node.definition.origin is Origin.LIBRARY


def _is_notable(definition: Definition | TypeConstant) -> bool:
    name = definition.name
    return definition.origin is not Origin.LIBRARY or bool(
        isinstance(definition, Definition)
        and _NOTABLE.match(name)
        and not _NOTATION.fullmatch(name)
    )


def _cited(
    citing: TheoremEntry, written: str, by_short: dict[str, list[TheoremEntry]]
) -> TheoremEntry | None:
    """The theorem in the nearest enclosing namespace, or else the only one with such a name."""
    for name in enclosing(written.removeprefix("_root_.")):  # `foo.mp` cites `foo`
        candidates = [
            other
            for other in by_short.get(short_name(name), ())
            if f".{other.name}".endswith(f".{name}") and _comes_before(other, citing)
        ]
        for namespace in (*enclosing(citing.name.rpartition(".")[0]), ""):
            full = join(namespace, name)
            if exact := [other for other in candidates if other.name == full]:
                return next((other for other in exact if _shares_file(other, citing)), exact[0])
        if len(candidates) == 1:
            return candidates[0]
    return None


def _place(theorem: TheoremEntry) -> Location:
    return (theorem.lean or theorem.result.declaration).location


def _shares_file(one: TheoremEntry, other: TheoremEntry) -> bool:
    return _place(one).path == _place(other).path


def _comes_before(one: TheoremEntry, other: TheoremEntry) -> bool:
    return not _shares_file(one, other) or _place(one).line < _place(other).line
