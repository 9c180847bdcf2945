"""`path:line:column: severity: verdict: message`, which editors read as they do a compiler's."""

from collections.abc import Iterator

from checker.judge.results import Need, Report, Result
from checker.judge.verdict import Verdict
from checker.report import gaps, wording
from checker.report.details import WHY, assignment, fact_text, failure_message, with_decimal
from checker.report.options import Options
from checker.report.paths import shown_path
from checker.report.removals import placed_results
from checker.report.wording import plain

ERROR, WARNING, NOTE = "error", "warning", "note"

_GAP_SEVERITIES = {gaps.UNREADABLE: ERROR, gaps.SKIPPED: NOTE}


def render(report: Report, options: Options) -> str:
    lines = [line for result in placed_results(report) for line in _lines(result, options)]
    for gap in gaps.by_file(report):
        place = f"{shown_path(gap.omission.path)}:{max(gap.omission.line, 1)}:1"
        lines.append(f"{place}: {_GAP_SEVERITIES.get(gap.kind, WARNING)}: {gap.kind}: {gap.text}")
    return "".join(f"{plain(line)}\n" for line in lines)


def _lines(result: Result, options: Options) -> Iterator[str]:
    declaration = result.declaration
    for severity, message in _findings(result, options):
        column = declaration.extent.column if declaration.extent else 1
        place = f"{shown_path(declaration.location.path)}:{declaration.location.line}:{column}"
        yield f"{place}: {severity}: {wording.finding_kind(result)}: {declaration.name}: {message}"


def _findings(result: Result, options: Options) -> Iterator[tuple[str, str]]:
    """No line means that the theorem held as far as it was checked, with nothing assumed."""
    if severity := _severity(result) or (NOTE if options.verbose else ""):
        yield severity, " ".join(_sentences(result))
    for each in result.audit.hypotheses if result.audit else ():
        if each.status is Need.UNNEEDED:
            yield WARNING, f"It does not need {each.name}. {each.reason}"
    for mutant in result.audit.survived if result.audit else ():
        yield NOTE, f"It is {mutant.verdict} after {mutant.change}: {mutant.conclusion}"


def _severity(result: Result) -> str:
    judgement, confirmation = result.judgement, result.confirmation
    if result.failed:
        return ERROR
    is_loss = result.comparison and result.comparison.lost_proof
    if judgement.verdict.fails or is_loss or (confirmation and confirmation.difference):
        return WARNING
    if result.comparison:
        is_open = not wording.is_unchanged(result) or judgement.verdict is Verdict.UNSUPPORTED
    else:
        is_open = judgement.verdict in (Verdict.UNKNOWN, Verdict.UNSUPPORTED)
    has_caveat = wording.caveats(judgement) or result.reading.assumed_definitions
    return NOTE if is_open or has_caveat or wording.notes(result) else ""


def _sentences(result: Result) -> Iterator[str]:
    message = failure_message(result).removeprefix(f"{wording.finding_kind(result)}: ")
    yield message
    yield from wording.unsaid_caveats(result.judgement, message)
    if found := result.judgement.counterexample:
        said = {each.name for each in found.variables}
        parts = (each for each in (*found.exhibits, *found.sides) if each.name not in said)
        shown = (f"{each.name} is {with_decimal(each)}" for each in parts)
        yield f"Counterexample: {'; '.join(filter(None, (assignment(found.variables), *shown)))}."
        if found.why:
            yield f"{WHY}: {'; '.join(map(fact_text, found.why))}."
    if result.confirmation:
        yield wording.lean_says(result.confirmation)
        if at := result.confirmation.difference:
            yield f"In the {at.part}, ours is `{at.old}` and Lean's is `{at.new}`."
    if assumed := result.reading.assumed_definitions:
        yield f"{wording.ASSUMED}: {', '.join(assumed)}."
