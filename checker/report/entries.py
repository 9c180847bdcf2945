"""What is said about one theorem or one definition, whatever the format."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from urllib.parse import quote

from checker.engines.evidence import Outcome
from checker.judge.results import Audit, Change, Comparison, Confirmation, Mutant, Report, Result
from checker.judge.verdict import Judgement, Verdict
from checker.logic.definitions import Definition, Location, Origin, TypeConstant, UnreadType
from checker.logic.frozen import frozen
from checker.logic.names import short_name
from checker.logic.statement import Statement, definition_roots, is_unread
from checker.logic.terms import Unread
from checker.printing.latex import typeset, typeset_definition
from checker.printing.lean import show_declaration
from checker.printing.lean_terms import MAX_PRINTED_NODES
from checker.report import gaps, wording
from checker.report.details import CLASHING, consequence_lines
from checker.report.document import (
    Block,
    CodeSpan,
    Differences,
    Display,
    Fields,
    Item,
    Items,
    Line,
    Link,
    Listing,
    Paragraph,
    Section,
    Tag,
    joined,
)
from checker.report.paths import file_url, shown_location, web_url
from checker.report.references import Concept, TheoremEntry

MAX_TYPESET_SIZE = 400  # nodes; a larger formula is no easier to read than its Lean
MATHLIB_SEARCH = "https://leanprover-community.github.io/mathlib4_docs/find/?pattern={}#doc"

_LEAN_NAME = re.compile(r"[\w.'!?₀-₉]+")
_NOT_LEAN_NAMES = {  # the library's names for what Mathlib writes otherwise
    "ascPochhammer.eval": "ascPochhammer",
    "descPochhammer.eval": "descPochhammer",
    "MeasureTheory.Measure.almostEverywhere": "MeasureTheory.ae",
}


@frozen
class Entries:
    sides: tuple[str, str]
    folder: Path | None = None
    most_users: int = 3  # how many of a definition's other users a theorem's entry names
    most_listed: int = 200  # of a definition's users, or of citations

    def theorem(self, theorem: TheoremEntry) -> Iterator[Section]:
        result = theorem.result
        yield Section("", tuple(self.opening(theorem)))
        if result.comparison:
            yield change_section(result.comparison, self.sides)
        yield from _verdict_sections(result.judgement)
        if result.confirmation:
            yield _lean_section(result.confirmation)
        if result.audit:
            yield from _audit_sections(result.audit)
        yield Section("Cross references", (Fields(tuple(self._references(theorem))),))

    def opening(self, theorem: TheoremEntry, is_typeset: bool = True) -> Iterator[Block]:
        """The description and the statement."""
        declaration = theorem.result.declaration
        sources = (declaration, theorem.spec, theorem.lean)
        if text := next((each.description for each in sources if each and each.description), ""):
            yield Paragraph(prose(text))
        if is_typeset and declaration.statement:
            yield from _typeset(declaration.statement)
        yield from _in_lean(theorem.result)
        yield from note_paragraphs(theorem.result)

    def concept(self, concept: Concept) -> Iterator[Block]:
        definition = concept.definition
        rows: list[tuple[str, Line]] = []
        if definition.description:
            yield Paragraph(prose(definition.description))
        if definition.origin is Origin.LIBRARY:
            name = _NOT_LEAN_NAMES.get(concept.name, concept.name)
            rows.append(("Mathlib", (Link(CodeSpan(name), MATHLIB_SEARCH.format(quote(name))),)))
        else:
            yield from _defining(definition)
        if definition.origin is Origin.ASSUMED:
            yield Paragraph((f"{wording.ASSUMED}.",))
        if definition.location:
            rows.append(("Defined at", (self._file(definition.location),)))
        if concept.mentions:
            rows.append(("Uses", _names(concept.mentions)))
        rows.append(("Used by", _names(concept.used_by, self.most_listed)))
        yield Fields(tuple(rows))

    def _references(self, theorem: TheoremEntry) -> Iterator[tuple[str, Line]]:
        spec, lean = theorem.spec, theorem.lean
        for index, concept in enumerate(theorem.uses):
            yield "" if index else "Uses", self._use(concept, theorem)
        if spec:
            yield "Spec", (self._file(spec.location),)
        if lean:
            source = web_url(lean.source_url)
            link = (", ", Link("source", source)) if source else ()
            yield "Lean", (self._file(lean.location), *link)
        if theorem.match:
            yield "Against the spec", _match(theorem.match)
        if theorem.assumed:
            yield "", assumed_line(theorem.assumed)
        if lean and lean.is_sorry is not None:
            yield "Lean proof", ("uses " if lean.is_sorry else "has no ", CodeSpan("sorry"))
        for label, others in ("Cites", theorem.cites), ("Cited by", theorem.cited_by):
            if others:
                yield label, _names(others, self.most_listed)
        sources = [each for each in (spec, lean) if each]
        for index, work in enumerate(work for each in sources for work in each.literature):
            yield "" if index else "Literature", (work,)
        for each in sources:
            if url := web_url(each.documentation_url):
                yield "Documentation", (Link(each.module or each.name, url),)
                break

    def _use(self, concept: Concept, theorem: TheoremEntry) -> Line:
        others = (user for user in concept.used_by if user is not (theorem.twin or theorem))
        named = list(islice(others, self.most_users))
        if not named:
            return (_link(concept),)
        rest = len(concept.used_by) - 1 - len(named)
        more = (" and ", Link(f"{rest:,} more", anchor_url(concept))) if rest else ()
        return _link(concept), " (also used by ", *_names(named), *more, ")"

    def _file(self, location: Location) -> Link:
        return Link(shown_location(location), file_url(location, self.folder))


def anchor_url(target: TheoremEntry | Concept) -> str:
    return f"#{quote(target.anchor)}"


def prose(text: str) -> Line:
    """Text in which backticks mark code, as they do in docstrings."""
    parts = re.split(r"`([^`]+)`", text)
    return tuple(CodeSpan(part) if index % 2 else part for index, part in enumerate(parts) if part)


def _defining(definition: Definition | TypeConstant) -> Iterator[Block]:
    size = sum(root.size for root in definition_roots(definition))
    if (
        isinstance(definition, Definition)
        and size <= MAX_TYPESET_SIZE
        and not is_unread(definition)
    ):
        yield Display(typeset_definition(definition))
    if size <= MAX_PRINTED_NODES:
        yield Listing(show_declaration(definition))
    match definition:
        case Definition(body=Unread(reason)) | UnreadType(reason=reason):
            yield Paragraph(prose(f"It was not read, so no verdict rests on it: {reason}."))
        case Definition(is_inductive=True):
            yield Paragraph(("It is inductive: the least predicate that meets this equation.",))


def _in_lean(result: Result) -> Iterator[Block]:
    declaration, reading = result.declaration, result.reading
    if reading.statement:
        name = short_name(declaration.name)
        is_named = _LEAN_NAME.fullmatch(name) and name != "example"
        yield Listing(f"{f'theorem {name}' if is_named else 'example'} {reading.statement}")
    elif declaration.text:
        yield Listing(declaration.text)
    if reading.assumed_definitions:
        yield Paragraph(assumed_line(reading.assumed_definitions))


def note_paragraphs(result: Result) -> list[Paragraph]:
    return [Paragraph(prose(sentence)) for sentence in wording.notes(result).values()]


def assumed_line(names: Sequence[str]) -> Line:
    return f"{wording.ASSUMED}: ", *joined((CodeSpan(name),) for name in names), "."


def gap_sections(report: Report) -> dict[str, Section]:
    """By kind. They are of the whole run, so a report gives them once and not in each entry."""
    return {
        kind: Section(
            gaps.TITLES[kind],
            (Items(tuple(Item((CodeSpan(subject), ": ", remark)) for subject, remark in rows)),),
        )
        for kind, rows in gaps.by_kind(report).items()
    }


def change_section(comparison: Comparison, sides: tuple[str, str]) -> Section:
    reason = wording.change_reason(comparison)
    blocks: list[Block] = [Paragraph((Tag(comparison.change), " ", *prose(reason)))]
    if comparison.differences:
        blocks.append(Differences(comparison.differences, sides))
    if comparison.disagreement:
        blocks += Paragraph(("The two disagree at these values.",)), comparison.disagreement
    return Section("Change", tuple(blocks))


def _typeset(statement: Statement) -> Iterator[Block]:
    if sum(root.size for root in statement.roots) > MAX_TYPESET_SIZE:
        return
    try:
        parts = typeset(statement)
    except RecursionError:  # small, yet nested deeper than a caller's Python allows
        return
    opening: Line = ("Let ", *joined(parts.givens, "; "), ". ") if parts.givens else ()
    if parts.hypotheses:
        yield Paragraph((*opening, "If"))
        yield from (Display((formula,), name) for name, formula in parts.hypotheses)
        yield Paragraph(("then",))
    elif opening:
        yield Paragraph((*opening, "Then"))
    yield Display(parts.conclusion)


def _verdict_sections(judgement: Judgement) -> Iterator[Section]:
    is_settled = judgement.verdict.is_proof or judgement.verdict is Verdict.REFUTED
    methods = dict.fromkeys(
        (item.engine.capitalize(), prose(item.summary))
        for item in judgement.evidence
        if item.summary not in judgement.reason
        and not (is_settled and item.outcome is Outcome.INCONCLUSIVE)
    )
    verdict = Paragraph((Tag(judgement.verdict), " ", *prose(wording.full_reason(judgement))))
    yield Section("Verdict", (verdict, Fields(tuple(methods))) if methods else (verdict,))
    if judgement.counterexample:
        yield Section("Counterexample", (judgement.counterexample,))
    yield from clash_sections(judgement)
    for item in judgement.evidence:
        if item.steps and item.outcome is not Outcome.INCONCLUSIVE:
            steps = tuple(
                Item(
                    (*prose(step.text), " (", CodeSpan(step.rule), ")"),
                    tuple((CodeSpan(fact),) for fact in step.facts),
                )
                for step in item.steps
            )
            subject = "Why the hypotheses clash" if item.clash else "Proof"
            title = f"{subject}, in {wording.counted(len(steps), 'step')}"
            yield Section(title, (Items(steps, is_numbered=True),), is_folded=True)
    if (example := judgement.example) and example.variables and not judgement.counterexample:
        yield Section("An example that meets the hypotheses", (example,), is_folded=True)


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
        yield Section("Hypotheses", (Items(findings),))
    if audit.survived:
        yield Section("Changes to the conclusion that survive", (_mutants(audit.survived),))
    if audit.killed:
        title = f"{wording.counted(len(audit.killed), 'change')} to the conclusion caught"
        yield Section(title, (_mutants(audit.killed),), is_folded=True)


def _mutants(mutants: Sequence[Mutant]) -> Items:
    return Items(
        tuple(
            Item((Tag(m.verdict), " ", *prose(m.change)), ((CodeSpan(m.conclusion),),))
            for m in mutants
        )
    )


def _match(comparison: Comparison) -> Line:
    is_same = comparison.change is Change.SAME
    words = "The Lean statement matches the spec." if is_same else comparison.reason
    return Tag(comparison.change), " ", *prose(words)


def _link(target: TheoremEntry | Concept) -> Link:
    return Link(CodeSpan(display_name(target)), anchor_url(target))


def display_name(target: TheoremEntry | Concept) -> str:
    """A theorem's last name; a Mathlib constant needs its namespace, as in `Measure.bind`."""
    if isinstance(target, Concept) and target.definition.origin is Origin.LIBRARY:
        return re.sub(r"^\w+Theory\.|\.eval$", "", target.name)
    return short_name(target.name)


def _names(targets: Sequence[TheoremEntry | Concept], most: int | None = None) -> Line:
    named = targets[:most]
    rest = len(targets) - len(named)
    return *joined((_link(target),) for target in named), f" and {rest:,} more" if rest else ""
