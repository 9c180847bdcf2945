"""SARIF 2.1.0, which puts findings on the lines of a pull request."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from checker.judge.results import LOST_PROOF, Change, Need, Report, Result
from checker.report import gaps, sarif_rules, wording
from checker.report.details import describe, failure_message
from checker.report.json_report import confirmation_json, lean_totals
from checker.report.options import Options
from checker.report.paths import shown_path
from checker.report.removals import placed_results
from checker.report.wording import plain

SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)

_GAP_LEVELS = {
    gaps.UNREADABLE: "error",
    gaps.SKIPPED: "note",
    gaps.MISSING_IMPORT: "warning",
    gaps.UNCONFIRMED: "warning",
}


class _Finding(NamedTuple):
    rule: str
    level: str
    text: str


def render(report: Report, options: Options) -> str:
    results, seen = [], Counter[tuple[str, ...]]()
    for result in placed_results(report):
        for finding in _findings(result, wording.sides(report)):
            key = _uri(result.declaration.location.path), result.declaration.name, finding.rule
            seen[key] += 1
            results.append(_result(result, finding, repr((key, seen[key]))))
    results += map(_gap, gaps.by_file(report))
    used = dict.fromkeys(result["ruleId"] for result in results)
    driver = {
        "name": "lemmascope",
        "rules": list(map(sarif_rules.rule, used)),
    }
    run = {
        "tool": {"driver": driver},
        "invocations": [{"executionSuccessful": not report.unreadable}],
        "columnKind": "unicodeCodePoints",
        "results": results,
        "properties": {
            "command": report.command,
            "verdicts": wording.verdicts(report.results),
            **lean_totals(report.results),
            **({"unaffected_files": report.unaffected} if report.unaffected else {}),
            **({"other_specs": report.other_specs} if report.other_specs else {}),
        },
    }
    return json.dumps({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}, indent=1) + "\n"


def _findings(result: Result, sides: tuple[str, str]) -> Iterator[_Finding]:
    """A theorem that merely passes, or is merely open, is not a finding."""
    name, comparison = plain(result.declaration.name), result.comparison
    is_worse = comparison and (comparison.change.regresses or comparison.lost_proof)
    is_wrong = result.failed or result.judgement.verdict.fails or is_worse
    noted = (Change.RENAMED, Change.EQUIVALENT, Change.STRONGER)
    if is_wrong or wording.notes(result) or (comparison and comparison.change in noted):
        level = "error" if result.failed else "warning" if is_wrong else "note"
        text = f"{name}: {failure_message(result)}\n{describe(result, sides)}"
        yield _Finding(wording.finding_kind(result), level, text)
    elif assumed := result.reading.assumed_definitions:
        text = plain(f"{name}: {wording.ASSUMED}: {', '.join(assumed)}")
        yield _Finding(sarif_rules.ASSUMED, "note", text)
    if result.confirmation and result.confirmation.difference:
        yield _Finding(sarif_rules.DIFFERS, "warning", describe(result, sides))
    for caveat in wording.caveats(result.judgement):
        text = f"{name} is {result.judgement.verdict}. {wording.CAVEATS[caveat]}"
        yield _Finding(caveat, "note", text)
    if result.audit:
        for each in result.audit.hypotheses:
            if each.status is Need.UNNEEDED:
                text = plain(f"{name} does not need {each.name}. {each.reason}")
                yield _Finding(sarif_rules.UNNEEDED, "warning", text)
        for mutant in result.audit.survived:
            text = plain(f"{name} is {mutant.verdict} after {mutant.change}: {mutant.conclusion}")
            yield _Finding(sarif_rules.STRENGTHENING, "note", text)


def _result(result: Result, finding: _Finding, identity: str) -> dict[str, Any]:
    declaration = result.declaration
    column = declaration.extent.column if declaration.extent else 1
    location = {
        **_place(declaration.location.path, declaration.location.line, column),
        "logicalLocations": [{"fullyQualifiedName": plain(declaration.name)}],
    }
    excuse = declaration.ignored or (result.comparison and result.comparison.accepted)
    suppressions = [{"kind": "inSource", "justification": plain(excuse)}] if excuse else []
    return {
        **({"suppressions": suppressions} if suppressions and not result.failed else {}),
        "ruleId": finding.rule,
        "level": finding.level,
        "message": {"text": _unlinked(finding.text)},
        "locations": [location],
        "partialFingerprints": {"theorem/v1": sha256(identity.encode()).hexdigest()},
        "properties": {
            "verdict": result.judgement.verdict,
            "assumed_definitions": result.reading.assumed_definitions,
            **({"lost_proof": True} if LOST_PROOF in wording.notes(result) else {}),
            **confirmation_json(result.confirmation),
        },
    }


def _gap(gap: gaps.Gap) -> dict[str, Any]:
    path = gap.omission.path
    identity = repr((_uri(path), gap.kind))
    return {
        "ruleId": gap.kind,
        "level": _GAP_LEVELS[gap.kind],
        "message": {"text": _unlinked(plain(f"{shown_path(path)}: {gap.text}"))},
        "locations": [_place(path, gap.omission.line)],
        "partialFingerprints": {"file/v1": sha256(identity.encode()).hexdigest()},
    }


def _place(path: str, line: int, column: int = 1) -> dict[str, Any]:
    """On one line, as GitHub shows a finding in a pull request only if all its lines are edited."""
    line = max(line, 1)
    region = {"startLine": line, "startColumn": column, "endLine": line, "endColumn": column + 1}
    return {"physicalLocation": {"artifactLocation": {"uri": _uri(path)}, "region": region}}


def _uri(path: str) -> str:
    path = shown_path(path)
    return Path(path).as_uri() if Path(path).is_absolute() else quote(os.fsencode(path))


def _unlinked(text: str) -> str:
    """In a SARIF message `[text](target)` is a link, and `{0}` a placeholder."""
    return re.sub(r"\{(\d+)\}", r"{ \1 }", text.replace("](", "] ("))
