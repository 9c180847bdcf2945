"""Explains the notation, the constants and the words of a report: those that occur in it."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from importlib.resources import files

from checker.judge.results import LOST_PROOF, Need, Result
from checker.library.descriptions import DESCRIPTIONS
from checker.printing.latex import Math
from checker.report import wording
from checker.report.document import (
    Calculation,
    CodeSpan,
    Display,
    Grid,
    Inline,
    Line,
    Link,
    Paragraph,
    Section,
    Tag,
)
from checker.report.entries import verdict_sections
from checker.report.phrases import anchor_url, description, mathlib_link
from checker.report.references import References

_NEEDS = {
    Need.NEEDED: "Without this hypothesis the theorem fails, at the values that are given.",
    Need.UNNEEDED: "The theorem is proved without this hypothesis, or the others imply it. Each "
    "is dropped alone, so two that are unneeded may not both be dropped.",
    Need.STRUCTURAL: "The statement cannot be written without this hypothesis. For example, a sum "
    "over a type needs the type to be finite.",
    Need.UNDECIDED: "Without this hypothesis, neither a proof nor a counterexample was found.",
}
_MUTANT = "A copy of the theorem with one small change to its conclusion, such as `≤` to `<`."
_KILLED = "Of a mutant: refuted, which shows that the check would notice such a slip."
_SURVIVED = "Of a mutant: it says more than the theorem, and seems to hold too."
_SORRY = "Lean's mark for a missing proof. No verdict depends on it."
_NOTES = {
    LOST_PROOF: wording.PROOF_IS_LOST,
    wording.ACCEPTED: "A new comment in the source accepts the change, so it fails nothing.",
    wording.IGNORED: "A comment in the source says to ignore the finding, so it fails nothing.",
}
_ENGINES = {
    "search": "Evaluates the statement exactly, at chosen and random values.",
    "bounded": "Has the solver z3 cover every value, on types up to a small size.",
    "symbolic": "Looks for a proof that holds at every size. It is lemmascope's, and not Lean's.",
    "sympy": "Checks an identity again at small sizes, with symbols for its numbers.",
}


def glossary(references: References) -> list[Section]:
    """The words, the notation, and the constants that have no entry of their own."""
    results = [theorem.result for theorem in references.theorems]
    return [*words(results), *notation(references), *constants(references)]


def words(results: Sequence[Result]) -> list[Section]:
    rows = (((word,), description(meaning)) for word, meaning in _words(results))
    return _table("Words", ("Word", "Meaning"), tuple(rows))


def notation(references: References) -> list[Section]:
    formulas = "\n".join(_formulas(references))
    values = "\n".join(_values([theorem.result for theorem in references.theorems]))
    urls = {concept.name: anchor_url(concept) for concept in references.concepts}
    table = files(__package__).joinpath("notation.toml").read_text(encoding="utf-8")
    rows = (
        (
            (Math(row["symbol"]),) if "symbol" in row else (),
            (Link(CodeSpan(row["lean"]), urls.get(row.get("constant"), "")),),
            description(row["meaning"]),
        )
        for row in tomllib.loads(table)["row"]
        if row.get("constant") in references.library
        or ("formula" in row and re.search(row["formula"], formulas))
        or ("value" in row and row["value"] in values)
    )
    return _table("Notation", ("Typeset", "In Lean", "Meaning"), tuple(rows))


def constants(references: References) -> list[Section]:
    explained = {concept.name for concept in references.concepts}
    names = sorted((references.library & DESCRIPTIONS.keys()) - explained)
    rows = (((mathlib_link(name),), description(DESCRIPTIONS[name])) for name in names)
    return _table("Other names from Mathlib", ("Name", "Meaning"), tuple(rows))


def _table(title: str, header: Sequence[str], rows: tuple[tuple[Line, ...], ...]) -> list[Section]:
    return [Section(title, (Grid(tuple((cell,) for cell in header), rows),))] if rows else []


def _words(results: Sequence[Result]) -> Iterator[tuple[Tag | str, str]]:
    outcomes = dict.fromkeys((*wording.changes(results), *wording.verdicts(results)))
    yield from ((Tag(word), wording.MEANINGS[word]) for word in outcomes)
    yield from ((Tag(word), wording.CAVEATS[word]) for word in wording.caveat_counts(results))
    yield from ((Tag(word), _NOTES[word]) for word in wording.note_counts(results))
    yield from ((Tag(need), _NEEDS[need]) for need in wording.needs(results))
    audits = [result.audit for result in results if result.audit]
    if any(audit.killed or audit.survived for audit in audits):
        yield from (("mutant", _MUTANT), ("killed", _KILLED), ("survived", _SURVIVED))
    if any(result.declaration.is_sorry for result in results):
        yield "sorry", _SORRY
    engines = {item.engine for result in results for item in result.judgement.evidence}
    yield from ((f"{name} engine", text) for name, text in _ENGINES.items() if name in engines)


def _formulas(references: References) -> Iterator[str]:
    for concept in references.concepts:
        yield from (piece.latex for formula in concept.formulas for piece in formula)
    for theorem in references.theorems:
        if typeset := theorem.typeset:
            givens = (part for phrase in typeset.givens for part in phrase)
            # The colon of `f : A → B` is no cast.
            yield from (part.latex.replace(":", "") for part in givens if isinstance(part, Math))
            yield from (formula.latex for _, formula in typeset.hypotheses)
            yield from (piece.latex for piece in typeset.conclusion)
        for section in verdict_sections(theorem.result):
            yield from (part.latex for part in _inlines(section) if isinstance(part, Math))


def _inlines(section: Section) -> Iterator[Inline]:
    for block in section.blocks:
        match block:
            case Paragraph(parts) | Display(parts):
                yield from parts
            case Calculation(rows):
                yield from (part for pieces, reason in rows for part in (*pieces, *reason))


def _values(results: Sequence[Result]) -> Iterator[str]:
    for result in results:
        yield result.reading.statement
        findings = result.audit.hypotheses if result.audit else ()
        instance = result.judgement.counterexample or result.judgement.example
        for each in filter(None, (instance, *(finding.counterexample for finding in findings))):
            yield from (shown.value for shown in (*each.variables, *each.parts, *each.sides))
