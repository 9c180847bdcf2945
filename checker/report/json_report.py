"""The JSON report. docs/reports.md describes every key."""

import json
from collections.abc import Sequence
from typing import Any

from checker.engines.evidence import Evidence, Fact, Instance, Shown
from checker.judge.results import (
    LOST_PROOF,
    Audit,
    Change,
    Comparison,
    Confirmation,
    HypothesisFinding,
    Mutant,
    Omission,
    Report,
    Result,
    Side,
)
from checker.logic.definitions import Location
from checker.report import gaps, wording
from checker.report.options import Options

FORMAT = 1
STATEMENT_FORMAT = 2  # how statements are printed; reports of version 0.1.0 lack this key

Json = dict[str, Any]


def render(report: Report, options: Options) -> str:
    """One result a line, which is quick to write and suits `grep` and `diff`.

    Pure ASCII, so that it survives any terminal and any reader's default encoding.
    """
    results = report.results
    head = {
        "format": FORMAT,
        "statement_format": STATEMENT_FORMAT,
        "command": report.command,
        "summary": _summary(report),
    }
    lines = ",\n".join(json.dumps(result_json(result)) for result in results)
    return f'{json.dumps(head).removesuffix("}")}, "results": [\n{lines}\n]}}\n'


def result_json(result: Result) -> Json:
    declaration, judgement = result.declaration, result.judgement
    reading = result.reading
    optional = {
        "counterexample": _instance(judgement.counterexample),
        "blocker": judgement.blocker,
        "ignored": declaration.ignored,
        "lacks_instance": judgement.lacks_instance,
        "timed_out": judgement.timed_out,
        "missing_imports": declaration.missing_imports,
        "description": declaration.description,
        "module": declaration.module,
        "literature": declaration.literature,
        "documentation_url": declaration.documentation_url,
        "source_url": declaration.source_url,
        "proof": declaration.proof,
        "cites": declaration.cites,
        "requirement": _requirement(result),
    }
    return {
        "name": declaration.name,
        "location": _location(declaration.location),
        "statement": reading.statement or declaration.text,
        "verdict": judgement.verdict,
        "reason": judgement.reason,
        "failed": result.failed,
        "round": judgement.round,
        "evidence": [_evidence(item) for item in judgement.evidence],
        "assumed_definitions": reading.assumed_definitions,
        **_present(optional),
        **({} if declaration.is_sorry is None else {"sorry": declaration.is_sorry}),
        **(_audit(result.audit) if result.audit else {}),
        **(_comparison(result.comparison, wording.old_name(result)) if result.comparison else {}),
        **confirmation_json(result.confirmation),
    }


def _requirement(result: Result) -> Json | None:
    if result.shortfall is None:
        return None
    judgement = result.judgement
    return {
        "required": result.shortfall.required,
        "source": result.shortfall.source,
        "reached": judgement.verdict,
        "obstacle": wording.obstacle(judgement),
    }


def confirmation_json(confirmation: Confirmation | None) -> Json:
    if confirmation is None:
        return {}
    at = confirmation.difference
    optional = {
        "lean_reading_reason": confirmation.reason,
        "lean_difference": at and {"part": at.part, "ours": at.old, "lean": at.new},
        "certified_reason": confirmation.failure,
    }
    return {
        "lean_reading": confirmation.reading,
        **({} if confirmation.certified is None else {"certified": confirmation.certified}),
        **_present(optional),
    }


def lean_totals(results: Sequence[Result]) -> Json:
    readings = wording.lean_readings(results)
    certified = sum(wording.certifications(results))
    return {"lean_readings": readings, "certified": certified} if readings else {}


def _summary(report: Report) -> Json:
    results = report.results
    ranking = [{"blocker": name, "count": count} for name, count in wording.blockers(results)]
    noted = wording.note_counts(results)
    return {
        "theorems": len(results),
        "failed": sum(result.failed for result in results),
        "verdicts": wording.verdicts(results),
        **dict(zip(("old", "new"), map(_side, report.sides or ()), strict=False)),
        **lean_totals(results),
        **_present(
            {
                "changes": wording.changes(results),
                "lost_proofs": noted[LOST_PROOF],
                "accepted": noted[wording.ACCEPTED],
                "ignored": noted[wording.IGNORED],
                "unaffected_files": report.unaffected,
                "unchecked": report.unchecked,
                "other_specs": report.other_specs,
                "hypotheses": wording.needs(results),
                "blockers": ranking,
                "lacks_instance": sum(result.judgement.lacks_instance for result in results),
                "timed_out": sum(result.judgement.timed_out for result in results),
                "unreadable": list(map(_omission, report.unreadable)),
                "skipped": list(map(_omission, report.skipped)),
                "lean_incomplete": list(map(_omission, report.unconfirmed)),
                "missing_imports": [
                    {"module": module, "paths": paths}
                    for module, paths in gaps.importers(report).items()
                ],
            }
        ),
    }


def _side(side: Side) -> Json:
    found = {"revision": side.revision, "commit": side.commit, "working_tree": bool(side.root)}
    return {"paths": side.paths, **_present(found)}


def _present(fields: Json) -> Json:
    return {key: value for key, value in fields.items() if value}


def _location(location: Location) -> Json:
    return {"path": location.path, "line": location.line}


def _omission(omission: Omission) -> Json:
    return {"path": omission.path, **_present({"line": omission.line}), "reason": omission.reason}


def _evidence(item: Evidence) -> Json:
    steps = [{"rule": step.rule, "text": step.text, "facts": step.facts} for step in item.steps]
    own = {"engine": item.engine, "outcome": item.outcome, "summary": item.summary}
    optional: Json = {"instance": _instance(item.instance), "steps": steps, "clash": item.clash}
    optional["consequences"] = [
        {"source": each.source, "values": _expressions(each.values), "claim": each.claim}
        for each in item.consequences
    ]
    # `own` comes first in the output, and no detail may replace it.
    return {**own, **item.details, **own, **_present(optional)}


def _instance(instance: Instance | None) -> Json | None:
    if instance is None:
        return None
    optional = {
        "exhibits": _expressions(instance.exhibits),
        "parts": _expressions(instance.parts),
        "decimals": {shown.name: shown.decimal for shown in instance.variables if shown.decimal},
        "why": [_fact(fact) for fact in instance.why],
    }
    return {
        "variables": {shown.name: shown.value for shown in instance.variables},
        "sides": _expressions(instance.sides),
        **_present(optional),
    }


def _fact(fact: Fact) -> Json:
    at = {shown.name: shown.value for shown in fact.at}
    optional = {"at": at, "values": _expressions(fact.values)}
    return {"claim": fact.claim, "holds": fact.holds, **_present(optional)}


def _expressions(shown: tuple[Shown, ...]) -> list[Json]:
    return [
        {"expression": item.name, "value": item.value, **_present({"decimal": item.decimal})}
        for item in shown
    ]


def _audit(audit: Audit) -> Json:
    return {
        "hypotheses": [_finding(finding) for finding in audit.hypotheses],
        "mutants": {
            "killed": [_mutant(mutant) for mutant in audit.killed],
            "survived": [_mutant(mutant) for mutant in audit.survived],
        },
    }


def _finding(finding: HypothesisFinding) -> Json:
    optional = {"verdict": finding.verdict, "counterexample": _instance(finding.counterexample)}
    own = {"name": finding.name, "status": finding.status, "reason": finding.reason}
    return {**own, **_present(optional)}


def _mutant(mutant: Mutant) -> Json:
    return {"change": mutant.change, "conclusion": mutant.conclusion, "verdict": mutant.verdict}


def _comparison(comparison: Comparison, old_name: str) -> Json:
    old = comparison.old
    differs = comparison.differences or comparison.change not in (Change.SAME, Change.UNSUPPORTED)
    optional = {
        "old_name": old_name,
        "old_location": old and _location(old.location),
        "old_statement": differs and wording.old_statement(comparison),
        "disagreement": _instance(comparison.disagreement),
        "accepted": comparison.accepted,
    }
    return {
        "change": comparison.change,
        "change_reason": comparison.reason,
        **({} if comparison.lost_proof is None else {"lost_proof": comparison.lost_proof}),
        "differences": [
            {"part": d.part, "old": d.old, "new": d.new} for d in comparison.differences
        ],
        **_present(optional),
    }
