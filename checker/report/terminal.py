"""The report for a terminal: a table of results, then the counts."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from checker.judge.results import Change, Report, Result
from checker.judge.verdict import Verdict
from checker.report import wording
from checker.report.details import audit_lines, findings, gap_lines, indented
from checker.report.layout import statement_lines, text_lines
from checker.report.options import Options
from checker.report.paths import shown_path
from checker.report.sympy_wording import sympy_lines
from checker.report.unneeded import marked_statement
from checker.report.wording import counted, plain

MIN_WIDTH = 40

_MORE = "--verbose adds each statement and its scope; `lemmascope show NAME` gives one in full."
_CODES = {
    word: code
    for code, words in {
        "1": "bold",
        "2": "dim same unsupported structural",
        "1;31": "refuted vacuous error weaker changed removed failed fails differs lost-proof",
        "32": "proved proved-finite stronger added needed passed confirmed certified",
        "33": "tested unknown unneeded undecided no-instance timed-out unchecked uncertified",
        "36": "bounded renamed equivalent accepted ignored",
    }.items()
    for word in words.split()
}


def painted(text: str, style: str, options: Options) -> str:
    """A style is `bold`, `dim`, or the name of a verdict, a change or a finding."""
    return f"\x1b[{_CODES[style]}m{text}\x1b[0m" if options.colour else text


def wrapped(lines: Iterable[str], indent: int, options: Options) -> Iterator[str]:
    room = max(options.width - indent, MIN_WIDTH)
    for line in lines:
        own = len(line) - len(line.lstrip(" "))
        yield from indented(text_lines(line, room, min(own + 4, room // 2)), indent)


def render(report: Report, options: Options) -> str:
    shown = wording.to_list(report, options)
    lines = list(_table(shown, report, options))
    if hidden := len(report.results) - len(shown):
        note = f"{counted(hidden, 'theorem')} not listed above: --verbose lists them."
        lines += painted(note, "dim", options), ""
    elif not all(_is_explained(result, report, options) for result in shown):
        lines += painted(_MORE, "dim", options), ""
    return "\n".join((*lines, *_summary(report, options))) + "\n"


def _table(results: Sequence[Result], report: Report, options: Options) -> Iterator[str]:
    columns = zip(*map(_labels, results), strict=False)
    widths = [max(map(len, column)) for column in columns]
    for path, group in groupby(results, lambda result: result.declaration.location.path):
        yield painted(plain(shown_path(path)), "bold", options)
        for result in group:
            labels = "  ".join(
                painted(label, _style(label, result), options) + " " * (width - len(label))
                for label, width in zip(_labels(result), widths, strict=False)
            )
            mark = painted("FAIL", "failed", options) if result.failed else "    "
            name = painted(plain(result.declaration.name), "bold", options)
            line = painted(_place(result, report), "dim", options)
            remarks = *wording.notes(result), *wording.caveats(result.judgement)
            remarks += tuple(wording.lean_marks(result.confirmation))
            yield "  ".join((mark, labels, name, line, *(painted(r, r, options) for r in remarks)))
            if _is_explained(result, report, options):
                yield from _beneath(result, wording.sides(report), options)
            elif result.audit:
                yield from wrapped(audit_lines(result.audit), 8, options)
        yield ""


def _style(label: str, result: Result) -> str:
    """Nothing in the row of a theorem that fails has the colour of a pass."""
    if not result.failed:
        return label
    is_verdict = label is result.judgement.verdict
    return "dim" if is_verdict == wording.fails_by_change(result) else "failed"


def _place(result: Result, report: Report) -> str:
    line = f"line {result.declaration.location.line}"
    revision = report.sides and wording.is_removed(result) and wording.revision(report.sides[0])
    return f"{line} in {revision}" if revision else line


def _is_explained(result: Result, report: Report, options: Options) -> bool:
    """Whether it gets more than a row. A Lean theorem does, so that its reading can be checked."""
    if options.verbose or result.failed or wording.notes(result):
        return True
    if report.command == "diff":
        return wording.is_notable(result)
    if wording.caveats(result.judgement):
        return options.lists_all(len(report.results)) or wording.is_notable(result)
    is_matched = result.comparison is not None and result.comparison.change is Change.SAME
    return not ((result.declaration.is_spec or is_matched) and result.judgement.verdict.passes)


def _labels(result: Result) -> tuple[str, ...]:
    verdict = result.judgement.verdict
    return (result.comparison.change, verdict) if result.comparison else (verdict,)


def _beneath(result: Result, sides: tuple[str, str], options: Options) -> Iterator[str]:
    old = wording.old_statement(result.comparison) if result.comparison else ""
    new = plain(marked_statement(result) or result.declaration.text)
    labelled = zip((f"{side}: " for side in sides), (old, new), strict=True)
    for label, text in labelled if old and old != new else [("", new)] if new else []:
        width = max(map(len, sides)) + 2 if label else 0
        first, *rest = statement_lines(text, max(options.width - 8 - width, MIN_WIDTH))
        for line in indented((label.ljust(width) + first, *indented(rest, width)), 8):
            yield line if result.failed else painted(line, "dim", options)
    if result.judgement.verdict is not Verdict.PROVED or wording.caveats(result.judgement):
        yield from wrapped([plain(wording.full_reason(result.judgement))], 8, options)
    yield from wrapped(findings(result, sides), 8, options)
    if options.verbose or result.judgement.verdict.fails:
        yield from wrapped(sympy_lines(result.judgement, in_full=options.verbose), 8, options)


def _summary(report: Report, options: Options) -> Iterator[str]:
    results = report.results
    ranking = wording.blockers(results)
    if sum(count for _, count in ranking) > 1:
        yield painted("What blocked the unsupported theorems", "bold", options)
        yield from (
            f"{count:>8,}  {plain(name)}" for name, count in ranking[: wording.MAX_BLOCKERS]
        )
        if rest := ranking[wording.MAX_BLOCKERS :]:
            yield f"{sum(count for _, count in rest):>8,}  {counted(len(rest), 'other thing')}"
        yield ""
    if lines := list(gap_lines(report)):
        yield from (*wrapped(lines, 0, options), "")
    if assumed := wording.assumed(results):
        yield from wrapped([plain(f"{wording.ASSUMED}: {', '.join(assumed)}")], 0, options)
    yield from (plain(f"{label}: {text}") for label, text in wording.totals(report, shown_path))
    is_bad = report.unreadable or any(result.failed for result in results)
    yield painted(wording.headline(report), "failed" if is_bad else "passed", options)
