"""`--lean` and `--format lean` for rows. Each is a Lean file that is never written to the disk."""

from collections.abc import Sequence
from dataclasses import replace

from checker.judge.results import Result
from checker.lean.rows.text import whole_file
from checker.run.confirm.confirming import LeanRun
from checker.run.jobs import Findings, Plan
from checker.run.reading import File
from checker.run.runner import Runner, TheoremRun
from checker.run.sets.rows import Row
from checker.run.trees import Disk, Text


def confirmed(
    runner: Runner, lean: LeanRun, rows: Sequence[Row], answers: Sequence[Result]
) -> list[Result]:
    """Confirm the answers of rows, by finding each one's theorem in a file made from its row."""
    read = {each.declaration.location for each in answers if not each.declaration.reason}
    files = {row.location: _file(row) for row in rows if row.location in read}
    listed = runner.theorems(list(files.values()))
    runner.examine(listed, Plan(judge=False))
    by_text = {(t.home and t.home.file, t.findings.declaration.text): t for t in listed}
    theorems, results = [], []
    for result in answers:
        own = result.declaration
        theorem = by_text.get((files.get(own.location), own.text)) or TheoremRun(Findings(own))
        if lean.writes:  # a certificate goes by its theorem's name and file
            there = theorem.findings.declaration
            result = replace(
                result, declaration=replace(own, name=there.name, location=there.location)
            )
        theorems.append(theorem)
        results.append(result)
    results = lean.confirm(runner, theorems, results)
    if not lean.writes:
        lean.files.clear()
    return results


def _file(row: Row) -> File:
    path = f"{row.location.path.rpartition('.')[0]}_{row.location.line}.lean"
    text = whole_file(row.header, row.statement)
    if isinstance(row.tree, Disk):
        return File(row.tree.holding(path, text.encode(errors="replace")), path)
    return File(Text(path, text), path)
