"""One result as lines of plain text, for the terminal, JUnit, SARIF and pytest."""

from collections.abc import Iterable, Iterator, Sequence

from checker.engines.evidence import Consequence, Fact, Instance, Shown
from checker.judge.results import Audit, Change, Comparison, Difference, Report, Result
from checker.report import gaps
from checker.report.wording import (
    ASSUMED,
    READERS,
    change_reason,
    full_reason,
    grouped,
    lean_says,
    notes,
    plain,
    shortfall,
    statement_text,
)

CLASHING = "Instances that clash"
WHY = "Why"
MAX_CONSEQUENCES = 12


def describe(result: Result, sides: tuple[str, str] = ("old", "new")) -> str:
    """The statement as read, the verdict and all that was found."""
    heading = f"{result.declaration.name} {statement_text(result)}"
    verdict = f"{result.judgement.verdict}: {full_reason(result.judgement)}"
    return "\n".join((plain(heading), plain(verdict), *findings(result, sides)))


def findings(result: Result, sides: tuple[str, str]) -> Iterator[str]:
    if lack := shortfall(result):
        yield plain(lack)
    yield from map(plain, notes(result).values())
    if counterexample := result.judgement.counterexample:
        yield "Counterexample:"
        yield from indented(instance_lines(counterexample))
    if consequences := result.judgement.consequences:
        yield f"{CLASHING}:"
        yield from indented(consequence_lines(consequences))
    if confirmation := result.confirmation:
        yield plain(lean_says(confirmation))
        yield from difference_lines(filter(None, [confirmation.difference]), READERS)
    if result.comparison:
        yield from comparison_lines(result.comparison, sides)
    if result.audit:
        yield from audit_lines(result.audit)
    if assumed := result.reading.assumed_definitions:
        yield plain(f"{ASSUMED}: {', '.join(assumed)}")


def gap_lines(report: Report) -> Iterator[str]:
    for kind, rows in gaps.by_kind(report).items():
        yield f"{gaps.TITLES[kind]}:"
        yield from indented(plain(f"{subject}: {remark}") for subject, remark in rows)


def failure_message(result: Result) -> str:
    """Why a result failed, or why it did not, in one line."""
    judgement, comparison = result.judgement, result.comparison
    verdict = f"{judgement.verdict}: {full_reason(judgement)}"
    if comparison:
        change = f"{comparison.change}: {change_reason(comparison)}"
        finding = (
            f"{change} Now {verdict}" if judgement.verdict.fails or result.shortfall else change
        )
    else:
        finding = verdict
    return plain(" ".join(filter(None, (finding, shortfall(result), *notes(result).values()))))


def instance_lines(instance: Instance) -> list[str]:
    worked_out = (*instance.exhibits, *instance.parts, *instance.sides)
    return [
        *(plain(f"{shown.name} := {with_decimal(shown)}") for shown in instance.variables),
        *(plain(f"{shown.name}  is  {with_decimal(shown)}") for shown in worked_out),
        *([f"{WHY}:"] if instance.why else []),
        *indented(map(fact_text, instance.why)),
    ]


def with_decimal(shown: Shown) -> str:
    if shown.decimal in ("", shown.value):
        return shown.value
    return f"{shown.value} ≈ {shown.decimal}"


def fact_words(fact: Fact) -> list[tuple[str, bool]]:
    """A sentence in pieces, each with whether it is Lean."""
    words = [("at ", False), (assignment(fact.at), True), (", ", False)] if fact.at else []
    words += (fact.claim, True), (" is true" if fact.holds else " is false", False)
    for index, shown in enumerate(fact.values):
        words += (" and " if index else ": ", False), (shown.name, True)
        words += (" is ", False), (with_decimal(shown), True)
    return words


def fact_text(fact: Fact) -> str:
    return plain("".join(f"`{text}`" if is_lean else text for text, is_lean in fact_words(fact)))


def consequence_lines(consequences: Sequence[Consequence]) -> list[str]:
    lines = [
        plain(f"{each.source} at {assignment(each.values)}  gives  {each.claim}")
        for each in consequences[:MAX_CONSEQUENCES]
    ]
    rest = len(consequences) - len(lines)
    return [*lines, f"and {rest:,} more"] if rest else lines


def assignment(variables: Iterable[Shown]) -> str:
    return plain(", ".join(f"{shown.name} := {with_decimal(shown)}" for shown in variables))


def comparison_lines(comparison: Comparison, sides: tuple[str, str]) -> Iterator[str]:
    if comparison.change is not Change.SAME:
        yield plain(f"{comparison.change}: {change_reason(comparison)}")
    yield from difference_lines(comparison.differences, sides)
    if comparison.disagreement:
        yield "They disagree at:"
        yield from indented(instance_lines(comparison.disagreement))


def difference_lines(differences: Iterable[Difference], sides: tuple[str, str]) -> Iterator[str]:
    width = max(map(len, sides)) + 1
    for difference in differences:
        yield plain(f"  {difference.part}")
        for sign, side, text in zip("-+", sides, (difference.old, difference.new), strict=True):
            if text:
                yield f"{sign} {side + ':':<{width}} {plain(text)}"


def audit_lines(audit: Audit) -> Iterator[str]:
    for names, finding in grouped(audit):
        yield f"{finding.status:<10} " + plain(f"{', '.join(names)}: {finding.reason}")
        if finding.counterexample:
            yield f"{'':<10} at {assignment(finding.counterexample.variables)}"
    for mutant in audit.survived:
        yield f"{'survived':<10} " + plain(
            f"{mutant.change} ({mutant.verdict}): {mutant.conclusion}"
        )
    if audit.killed:
        yield f"{'killed':<10} " + plain("; ".join(mutant.change for mutant in audit.killed))


def indented(lines: Iterable[str], by: int = 2) -> Iterator[str]:
    return (" " * by + line for line in lines)
