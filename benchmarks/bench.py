"""Times whole processes, and prints each figure as a row of a Markdown table."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

ROOT = Path(__file__).parent.parent
LEMMASCOPE = (sys.executable, "-m", "checker")
JOBS = 2
FALSE_ALARMS = ("--effort", "thorough")  # by default, what Lean has proved gets only a short look

Word = str | Path


@dataclass(frozen=True)
class Timing:
    wall: float
    cpu: float  # of the process and its children
    megabytes: float  # the peak of the largest of them
    status: int
    output: str

    @property
    def results(self) -> list[dict[str, Any]]:
        found: list[dict[str, Any]] = json.loads(self.output)["results"]
        return found

    def count(self, *verdicts: str) -> int:
        return sum(result["verdict"] in verdicts for result in self.results)

    def tally(self, key: str = "verdict") -> str:
        counts = Counter(result[key] for result in self.results)
        return ", ".join(f"{count:,} {name}" for name, count in counts.most_common())


class Skipped(Exception):
    """A benchmark lacks its input."""


class Bench:
    """Each run has an empty folder, and so a cold cache, unless it is given one that was used."""

    def __init__(self, scratch: Path, inputs: Mapping[str, Path | None], repeats: int) -> None:
        self._scratch, self._inputs, self._repeats = scratch, inputs, repeats
        self.misses = 0
        self.unit = median(
            self.run(sys.executable, "-c", "import sympy, z3").wall for _ in range(7)
        )

    def given(self, name: str) -> Path:
        path = self._inputs[name]
        if path is None or not path.is_dir():
            raise Skipped(f"needs --{name} FOLDER")
        return path.resolve()

    def file_given(self, name: str) -> Path | None:
        return self._inputs[name]

    def folder(self, files: Mapping[str, str] | None = None) -> Path:
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        for name, text in (files or {}).items():
            (folder / name).write_text(text, encoding="utf-8")
        return folder

    def file(self, name: str, text: str) -> Path:
        return self.folder({name: text}) / name

    def lemmascope(
        self, *arguments: Word, inside: Path | None = None, once: bool = False
    ) -> Timing:
        """The run of median time, with a JSON report unless the arguments name another format."""
        command, *rest = arguments
        words = (*LEMMASCOPE, command, "--jobs", str(JOBS), "--format", "json", *rest)
        timing = self.run(*words, inside=inside) if once else self.typical(*words, inside=inside)
        if timing.status not in (0, 1):
            raise RuntimeError(f"lemmascope {' '.join(map(str, arguments))} exited {timing.status}")
        return timing

    def typical(self, *command: Word, inside: Path | None = None) -> Timing:
        runs = [self.run(*command, inside=inside) for _ in range(self._repeats)]
        return sorted(runs, key=lambda timing: timing.wall)[len(runs) // 2]

    def run(self, *command: Word, inside: Path | None = None, **variables: str) -> Timing:
        """Time one process. Its peak memory starts at its parent's, so this one must stay small."""
        environment = {**os.environ, "PYTHONPATH": str(ROOT), **variables}
        with tempfile.TemporaryFile(dir=self._scratch) as output:
            began = time.perf_counter()
            process = subprocess.Popen(
                command, cwd=inside or self.folder(), env=environment, stdout=output
            )
            _, status, usage = os.wait4(process.pid, 0)
            wall = time.perf_counter() - began
            process.returncode = os.waitstatus_to_exitcode(status)
            output.seek(0)
            text = output.read().decode(errors="replace")
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
        return Timing(wall, usage.ru_utime + usage.ru_stime, peak, process.returncode, text)

    def row(
        self, work: str, timing: Timing, note: str = "", target: str = "", met: bool = True
    ) -> None:
        self.misses += not met
        figures = (timing.wall, timing.wall / self.unit, timing.cpu)
        verdict = f"{target}: {'met' if met else '**missed**'}" if target else ""
        print_row((work, *(f"{x:.2f}" for x in figures), f"{timing.megabytes:.0f}", verdict, note))

    def within(
        self,
        units: float,
        work: str,
        timing: Timing,
        note: str = "",
        also: str = "",
        met: bool = True,
    ) -> None:
        """A row whose target is a multiple of F, and `also` a condition that is `met` or not."""
        target = f"{units:g} F, {also}" if also else f"{units:g} F"
        self.row(work, timing, note, target, met and timing.wall <= units * self.unit)


def print_row(cells: Sequence[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)
