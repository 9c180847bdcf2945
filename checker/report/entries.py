"""What is said about one theorem or one definition, whatever the format."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

from checker.engines.evidence import Engine, Outcome, Step
from checker.judge.results import (
    Audit,
    Change,
    Comparison,
    Confirmation,
    Mutant,
    Need,
    Reading,
    Report,
    Result,
    Side,
)
from checker.judge.verdict import Judgement, Verdict
from checker.logic.definitions import Definition, Location, Origin, UnreadType
from checker.logic.frozen import frozen
from checker.logic.names import enclosing, short_name
from checker.logic.statement import Declaration
from checker.logic.terms import Unread
from checker.printing.latex import Typeset
from checker.printing.lean import show_declaration
from checker.printing.lean_terms import MAX_PRINTED_NODES
from checker.report import gaps, wording
from checker.report.details import CLASHING, consequence_lines
from checker.report.docstrings import docstring
from checker.report.document import (
    Block,
    CodeSpan,
    Differences,
    Display,
    Emphasis,
    Fields,
    Item,
    Items,
    Line,
    Link,
    Listing,
    Paragraph,
    Section,
    Tag,
    Verbatim,
    joined,
)
from checker.report.paths import file_url, page_path, portable, web_url
from checker.report.phrases import anchor_url, description, display_name, mathlib_link, prose
from checker.report.proofs import proof_blocks
from checker.report.references import Concept, TheoremEntry
from checker.report.sympy_check import sympy_sections
from checker.report.unneeded import marked_statement

HYPOTHESES = "Hypotheses"
MAX_USERS, MAX_CITED = 6, 30  # how many are named, before the rest are counted

_FAILS = "This fails the run"
_LEAN_NAME = re.compile(r"[\w.'!?₀-₉]+")

Row = tuple[str, Line]


@frozen
class Entries:
    sides: tuple[str, str]  # what to call the old and the new
    folder: Path | None = None  # from which links to files start
    sources: tuple[Side, Side] = (Side(), Side())
    shown_path: Callable[[str], str] = page_path
    is_typeset: bool = True  # else formulas are given in Lean alone

    @classmethod
    def of(cls, report: Report, folder: Path | None = None) -> Self:
        return cls(wording.sides(report), folder, report.sides or (Side(), Side()))

    def theorem(self, theorem: TheoremEntry) -> Iterator[Section]:
        result = theorem.result
        yield Section("", tuple(self._opening(theorem)))
        if result.comparison:
            yield self.change(result, result.comparison)
        yield from verdict_sections(result, self.is_typeset)
        if result.confirmation:
            yield _lean_section(result.confirmation)
        if result.audit:
            yield from _audit_sections(result.audit)
        yield Section("Cross references", tuple(self._cross_references(theorem)))

    def _opening(self, theorem: TheoremEntry) -> Iterator[Block]:
        """The description and the statement."""
        result = theorem.result
        sources = (result.declaration, theorem.spec, theorem.lean)
        yield from docstring(next((s.description for s in sources if s and s.description), ""))
        if self.is_typeset and theorem.typeset:
            yield from typeset_statement(theorem.typeset)
        if not result.comparison and (
            text := _in_lean(result.declaration, marked_statement(result))
        ):
            yield Listing(text)
        if assumed := result.reading.assumed_definitions:
            yield Paragraph(assumed_line(assumed))
        yield from note_paragraphs(result)

    def change(self, result: Result, comparison: Comparison) -> Section:
        """What became of it, with each side's statement whole."""
        fails = (
            (" ", Emphasis((_FAILS,), is_strong=True), ".")
            if wording.fails_by_change(result)
            else ()
        )
        reason = prose(wording.change_reason(comparison))
        blocks: list[Block] = [Paragraph((Tag(comparison.change), " ", *reason, *fails))]
        blocks += self._both_sides(result, comparison)
        if comparison.differences:
            blocks += (
                Paragraph(("They differ in:",)),
                Differences(comparison.differences, self.sides),
            )
        if comparison.disagreement:
            blocks += Paragraph(("The two disagree at these values.",)), comparison.disagreement
        return Section("Change", tuple(blocks))

    def concept(self, concept: Concept) -> Iterator[Block]:
        definition = concept.definition
        rows: list[Row] = []
        if definition.origin is Origin.LIBRARY:
            yield from [Paragraph(description(concept.description))] if concept.description else ()
            yield from map(Display, concept.formulas)
            rows.append(("Mathlib", (mathlib_link(concept.name),)))
        else:
            yield from _defining(concept)
        if definition.location:
            rows.append(("Defined at", self._place(definition.location, concept.is_old)))
        if concept.mentions:
            rows.append(("Uses", _names(concept.mentions)))
        rows.append(("Used by", _names(concept.used_by, MAX_USERS)))
        yield Fields(tuple(rows))

    def _both_sides(self, result: Result, comparison: Comparison) -> Iterator[Block]:
        """The text is given once where it is the same on both."""
        own, is_removed = result.declaration, wording.is_removed(result)
        label = self._side(own, is_removed)
        text = _in_lean(own, result.reading.statement)
        if comparison.old and not is_removed:
            old = comparison.old
            old_label, old_text = self._side(old, True), _in_lean(old, Reading.of(old).statement)
            if old_text == text:
                label = (*old_label, "; ", *label)
            elif old_text:
                yield from (Paragraph(old_label), Listing(old_text))
        yield from (Paragraph(label), Listing(text)) if text else ()

    def _side(self, declaration: Declaration, is_old: bool) -> Line:
        label = self.sides[not is_old].capitalize()
        revision = wording.revision(self.sources[not is_old])
        place = CodeSpan(self._shown(declaration.location))
        return f"{label}: ", place, f" in {revision}" if revision else ""

    def _cross_references(self, theorem: TheoremEntry) -> Iterator[Block]:
        """The Lean theorem and its proof come first."""
        leading, rest = tuple(self._lean_rows(theorem)), tuple(self._other_rows(theorem))
        proof = theorem.lean.proof if theorem.lean else ""
        if set(proof.split()) - {"by", "sorry"}:
            yield from (Fields(leading), Verbatim(tuple(proof.split("\n"))))
            leading = ()
        if leading or rest:
            yield Fields((*leading, *rest))

    def _lean_rows(self, theorem: TheoremEntry) -> Iterator[Row]:
        spec, lean = theorem.spec, theorem.lean
        known = [each for each in (lean, spec) if each]
        page = next(filter(None, (web_url(each.documentation_url) for each in known)), "")
        if lean:
            place = self._place(lean.location, wording.is_removed(theorem.result))
            source = (", ", Link("source", url)) if (url := web_url(lean.source_url)) else ()
            yield "Lean theorem", (Link(CodeSpan(lean.name), page), " at ", *place, *source)
            if lean.is_sorry is not None:
                yield "Lean proof", ("uses " if lean.is_sorry else "has no ", CodeSpan("sorry"))
        elif spec and spec.module and not theorem.match:
            yield "Lean theorem", (Link(CodeSpan(spec.name), page), " in ", spec.module)

    def _other_rows(self, theorem: TheoremEntry) -> Iterator[Row]:
        if theorem.citations:
            cited = [(_citation(each, theorem),) for each in theorem.citations]
            yield "Cites", _some(cited, MAX_CITED)
        if theorem.cited_by:
            citing = [(_citation(each, theorem),) for each in theorem.cited_by]
            yield "Cited by", _some(citing, MAX_USERS)
        if spec := theorem.spec:
            is_old = spec is not theorem.result.declaration or wording.is_removed(theorem.result)
            yield "Spec", self._place(spec.location, is_old)
        if theorem.match:
            yield "Against the spec", _match(theorem.match)
        if theorem.assumed:
            yield "", assumed_line(theorem.assumed)
        if theorem.uses:
            yield "Uses", _names(theorem.uses)
        works = [work for each in (spec, theorem.lean) if each for work in each.literature]
        for index, work in enumerate(works):
            yield "" if index else "Literature", (work,)

    def _shown(self, location: Location) -> str:
        return f"{self.shown_path(location.path)}:{location.line}"

    def _place(self, location: Location, is_old: bool) -> Line:
        """A line of a commit gets no link, as the file on the disk may have another there."""
        side, shown = self.sources[not is_old], self._shown(location)
        if side.commit:
            return (f"{shown} in {wording.revision(side)}",)
        on_disk = replace(location, path=str(Path(side.root, location.path)))
        return (Link(shown, file_url(on_disk, self.folder)),)


def _defining(concept: Concept) -> Iterator[Block]:
    definition = concept.definition
    yield from docstring(concept.description)
    yield from map(Display, concept.formulas)
    if concept.size <= MAX_PRINTED_NODES:
        yield Listing(show_declaration(definition))
    match definition:
        case Definition(body=Unread(reason)) | UnreadType(reason=reason):
            yield Paragraph(prose(f"It was not read, so no verdict rests on it: {reason}."))
        case Definition(is_inductive=True):
            yield Paragraph(("It is inductive: the least predicate that meets this equation.",))
    for part in concept.stand_ins:
        if isinstance(part, Definition) and isinstance(part.body, Unread):
            name, reason = short_name(part.name), part.body.reason
            yield Paragraph(prose(f"`{name}` stands for a part that was not read: {reason}."))
    if definition.origin is Origin.ASSUMED:
        yield Paragraph((f"{wording.ASSUMED}.",))


def _in_lean(declaration: Declaration, statement: str) -> str:
    """The statement as read, under its name. If there is none, the text as written."""
    if not statement:
        return declaration.text
    name = short_name(declaration.name)
    is_named = _LEAN_NAME.fullmatch(name) and name != "example"
    return f"{f'theorem {name}' if is_named else 'example'} {statement}"


def note_paragraphs(result: Result) -> list[Paragraph]:
    return [Paragraph(prose(sentence)) for sentence in wording.notes(result).values()]


def assumed_line(names: Sequence[str]) -> Line:
    return f"{wording.ASSUMED}: ", *joined((CodeSpan(name),) for name in names), "."


def gap_sections(report: Report) -> dict[str, Section]:
    """What the run could not read, skipped or lacked, by kind. A report gives these once."""
    return {
        kind: Section(
            gaps.TITLES[kind],
            (Items(tuple(Item((CodeSpan(what), ": ", portable(why))) for what, why in rows)),),
        )
        for kind, rows in gaps.by_kind(report, page_path).items()
    }


def typeset_statement(parts: Typeset) -> Iterator[Block]:
    opening: Line = ("Let ", *joined(parts.givens, "; "), ". ") if parts.givens else ()
    if parts.hypotheses:
        yield Paragraph((*opening, "If"))
        for (name, formula), is_unneeded in zip(parts.hypotheses, parts.unneeded, strict=True):
            yield Display((formula,), name, Need.UNNEEDED if is_unneeded else "")
        yield Paragraph(("then",))
    elif opening:
        yield Paragraph((*opening, "Then"))
    yield Display(parts.conclusion)


def verdict_sections(result: Result, is_typeset: bool = True) -> Iterator[Section]:
    judgement = result.judgement
    if wording.is_removed(result):
        return
    yield Section("Verdict", tuple(verdict_paragraphs(result)))
    if judgement.counterexample:
        yield Section("Counterexample", (judgement.counterexample,))
    yield from clash_sections(judgement)
    for item in judgement.evidence:
        if item.steps and item.outcome is not Outcome.INCONCLUSIVE:
            title = "Why the hypotheses clash" if item.clash else "Proof"
            yield Section(
                title, tuple(proof_blocks(item.steps) if is_typeset else _steps(item.steps))
            )
    yield from sympy_sections(judgement, is_typeset)
    if (example := judgement.example) and example.variables and not judgement.counterexample:
        yield Section("An example that meets the hypotheses", (example,), is_folded=True)
    if methods := _methods(judgement):
        yield Section("How it was checked", (Fields(methods),), is_folded=True)


def _steps(steps: Sequence[Step]) -> Iterator[Block]:
    """A proof with Lean for its formulas."""
    for step in steps:
        yield Paragraph(prose(step.text))
        if step.facts:
            yield Items(tuple(Item((CodeSpan(fact),)) for fact in step.facts))


def verdict_paragraphs(result: Result) -> Iterator[Paragraph]:
    verdict, reason = result.judgement.verdict, prose(wording.full_reason(result.judgement))
    if wording.fails_by_change(result):  # a verdict in bold would read as a pass
        yield Paragraph((f"Taken by itself, the statement is now {verdict}. ", *reason))
    else:
        yield Paragraph((Tag(verdict), " ", *reason))
    if shortfall := wording.shortfall(result):
        yield Paragraph((Tag("fails"), " ", *prose(shortfall)))


def _methods(judgement: Judgement) -> tuple[Row, ...]:
    """What each engine did. Failed attempts are left out once the theorem is settled."""
    is_settled = judgement.verdict.is_proof or judgement.verdict is Verdict.REFUTED
    rows = (
        (item.engine.capitalize(), prose(item.summary))
        for item in judgement.evidence
        if item.summary not in judgement.reason
        and item.engine is not Engine.SYMPY  # it has a section of its own
        and not (is_settled and item.outcome is Outcome.INCONCLUSIVE)
    )
    return tuple(dict.fromkeys(rows))


def _lean_section(confirmation: Confirmation) -> Section:
    blocks: list[Block] = [Paragraph(prose(wording.lean_says(confirmation)))]
    if confirmation.difference:
        blocks.append(Differences((confirmation.difference,), wording.READERS))
    return Section("In Lean", tuple(blocks))


def clash_sections(judgement: Judgement) -> Iterator[Section]:
    if judgement.consequences:
        yield Section(CLASHING, (Listing("\n".join(consequence_lines(judgement.consequences))),))


def _audit_sections(audit: Audit) -> Iterator[Section]:
    findings = tuple(
        Item(
            (
                Tag(first.status),
                " ",
                *joined((CodeSpan(n),) for n in names),
                ". ",
                *prose(first.reason),
            ),
            witness=first.counterexample,
        )
        for names, first in wording.grouped(audit)
    )
    if findings:
        yield Section(HYPOTHESES, (Items(findings),))
    if audit.survived:
        yield Section("Mutants that survived", (_mutants(audit.survived),))
    if audit.killed:
        title = f"{wording.counted(len(audit.killed), 'mutant')} killed"
        yield Section(title, (_mutants(audit.killed),), is_folded=True)


def _mutants(mutants: Sequence[Mutant]) -> Items:
    def item(mutant: Mutant) -> Item:
        tag = () if mutant.verdict is Verdict.REFUTED else (Tag(mutant.verdict), " ")
        return Item((*tag, *prose(mutant.change), ": ", CodeSpan(mutant.conclusion)))

    return Items(tuple(map(item, mutants)))


def _match(comparison: Comparison) -> Line:
    is_same = comparison.change is Change.SAME
    words = "The Lean statement matches the spec." if is_same else comparison.reason
    return Tag(comparison.change), " ", *prose(words)


def _citation(cited: TheoremEntry | str, within: TheoremEntry) -> Link:
    """Less the namespace that the two share."""
    name, url = (cited, "") if isinstance(cited, str) else (cited.name, anchor_url(cited))
    shared = (f"{each}." for each in enclosing(within.name) if name.startswith(f"{each}."))
    return Link(CodeSpan(name.removeprefix(next(shared, ""))), url)


def _names(targets: Sequence[TheoremEntry | Concept], most: int | None = None) -> Line:
    links = [(Link(CodeSpan(display_name(each)), anchor_url(each)),) for each in targets]
    return _some(links, most or len(links))


def _some(lines: Sequence[Line], most: int) -> Line:
    rest = len(lines) - most
    return *joined(lines[:most]), f" and {rest:,} more" if rest > 0 else ""
