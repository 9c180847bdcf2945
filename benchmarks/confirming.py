"""What real Lean says of our readings, our certificates and our values.

`MATHLIB_LEAN` holds a command that runs Lean with Mathlib.
"""

import os
import sys
from collections import Counter
from pathlib import Path

from benchmarks.bench import Bench, Skipped, Timing, Word
from benchmarks.public import checkout


def lean_cases(bench: Bench) -> None:
    """The labelled cases, except the folders that are Lake projects, which would have to be
    built."""
    cases = bench.given("shared") / "cases"
    files = [path for each in (".", "misread") for path in sorted((cases / each).glob("*.lean"))]
    _row(bench, "The labelled cases", _confirmed(bench, _mathlib(), *files), 0.95, 0.9)


def lean_mutants(bench: Bench) -> None:
    for path in sorted(bench.given("mutants").glob("*.lean")):
        _row(bench, f"List mutants, {path.stem}", _confirmed(bench, "lean", path), 0.95, 0.9)


def lean_minif2f(bench: Bench) -> None:
    root = checkout(bench, "yangky11/miniF2F-lean4", "5746b7d") / "MiniF2F"
    _row(bench, "miniF2F", _confirmed(bench, _mathlib(), root / "Test", root / "Valid"), 0.98)


def lean_files(bench: Bench) -> None:
    """The files that `--lean-files` lists. The command must have their imports."""
    if not (listed := bench.file_given("lean_files")):
        raise Skipped("needs --lean-files FILE")
    files = map(Path, listed.read_text("utf-8").splitlines())
    timing = _confirmed(bench, _mathlib(), *files, "--engine", "search")
    _row(bench, "The files listed", timing, 0.95)


def lean_values(bench: Bench) -> None:
    timing = bench.run(sys.executable, "-m", "benchmarks.known_values", _mathlib())
    summary = timing.output.strip().rpartition("\n")[2]
    bench.row("Known values", timing, summary, "none disproved", timing.status == 0)


def _mathlib() -> str:
    if not (command := os.environ.get("MATHLIB_LEAN")):
        raise Skipped("needs MATHLIB_LEAN")
    return command


def _confirmed(bench: Bench, command: str, *words: Word) -> Timing:
    return bench.lemmascope("check", *words, "--lean", "--lean-command", command, once=True)


def _row(bench: Bench, work: str, timing: Timing, confirmed: float, certified: float = 0) -> None:
    """The targets are shares: of the statements that were read, and of the refutations."""
    results = timing.results
    readings = Counter(
        each["lean_reading"]
        for each in results
        if each.get("lean_reading_reason") != "it was not read"
    )
    notes = [", ".join(f"{count:,} {name}" for name, count in readings.most_common())]
    met = not readings["differs"] and readings["confirmed"] >= confirmed * readings.total()
    target = f"{confirmed:.0%} confirmed, none differs"
    for verdict in ("refuted", "vacuous"):
        if found := [each["certified"] for each in results if each["verdict"] == verdict]:
            notes.append(f"{sum(found)} of {len(found)} {verdict} are certified")
            if certified and verdict == "refuted":
                met &= sum(found) >= certified * len(found)
                target += f", {certified:.0%} certified"
    bench.row(f"{work}, `--lean`", timing, "; ".join(notes), target, met)
