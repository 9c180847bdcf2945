"""How long the answer to a save takes under `--watch`."""

import os
import re
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from benchmarks.bench import JOBS, LEMMASCOPE, ROOT, Bench, print_row

FILES = (
    "Linglib/Studies/Zwarts2005.lean",
    "Linglib/Studies/Chierchia1984.lean",
    "Linglib/Studies/TesslerGoodman2022.lean",
)
FOLDER = "Linglib/Fragments/English"
SAVES = 5

# A theorem whose conclusion starts a line.
_THEOREM = re.compile(r"(?ms)^theorem (\S+)(?:(?!:=).)*? :\n +(?![ (\[{])((?:(?!:=).)*) :=")


def watching(bench: Bench) -> None:
    """Each save negates the conclusion of another theorem, which no cache has seen."""
    project = bench.folder() / "linglib"
    shutil.copytree(bench.given("linglib"), project, ignore=shutil.ignore_patterns(".*"))
    for source in *FILES, FOLDER:
        files = sorted((project / source).rglob("*.lean")) or [project / source]
        with _watcher(project, source) as lines:
            seconds, rounds = zip(*(_answered(lines, *edit) for edit in _edits(files)), strict=True)
        typical, worst = median(seconds), max(seconds)
        bench.misses += typical > bench.unit
        target = f"1 F: {'met' if typical <= bench.unit else '**missed**'}"
        figures = f"{typical:.2f}", f"{typical / bench.unit:.2f}", "", ""
        note = f"slowest of {len(seconds)}: {worst / bench.unit:.2f} F; "
        note += f"the whole round: {median(rounds) / bench.unit:.2f} F"
        print_row((f"`--watch {source}`, one theorem edited", *figures, target, note))


@contextmanager
def _watcher(project: Path, source: str) -> Iterator[Iterator[str]]:
    words = "check", source, "--watch", "--format", "lines", "--verbose", "--jobs", str(JOBS)
    with subprocess.Popen(
        (*LEMMASCOPE, *words),
        cwd=project,
        env={**os.environ, "PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ) as process:
        try:
            lines = iter(process.stdout or ())
            _until_idle(lines)
            yield lines
        finally:
            process.terminate()


def _edits(files: list[Path]) -> list[tuple[Path, str, str]]:
    found = [
        (file, match[0], f"{match[0][: match.start(2) - match.start()]}¬ ({match[2]}) :=")
        for file in files
        for match in _THEOREM.finditer(file.read_text(encoding="utf-8"))
    ]
    return found[:: max(len(found) // SAVES, 1)][:SAVES]


def _answered(lines: Iterator[str], file: Path, old: str, new: str) -> tuple[float, float]:
    """From the save to the line about that theorem, and to the end of the last round."""
    text, name = file.read_text(encoding="utf-8").replace(old, new), old.split()[1]
    began = time.perf_counter()
    file.write_text(text, encoding="utf-8")
    next(line for line in lines if f"{name}: " in line)
    seconds = time.perf_counter() - began
    _until_idle(lines)
    return seconds, time.perf_counter() - began


def _until_idle(lines: Iterator[str]) -> None:
    next(line for line in lines if line.startswith("lemmascope: watching") and "to go" not in line)
