"""Whole Lean projects, from checkouts given by path. The checkouts are not written to."""

import re
import shutil
from collections import Counter
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.data import CHECKED


def linglib(bench: Bench) -> None:
    copy = bench.folder() / "linglib"
    shutil.copytree(bench.given("linglib"), copy, ignore=shutil.ignore_patterns(".*"))
    cold = bench.lemmascope("check", ".", "--format", "text", inside=copy, once=True)
    pairs = (each.split()[:2] for each in _counts(cold.output).split(", "))
    counts = Counter({verdict: int(number.replace(",", "")) for number, verdict in pairs})
    each = cold.cpu / (counts.total() - counts["unsupported"]) / bench.unit
    checked = sum(counts[verdict] for verdict in CHECKED)
    met = each <= 0.06 and checked >= 23_000 and counts["proved"] >= 18_000
    note = f"{each:.3f} F of CPU for each theorem read; {_counts(cold.output)}"
    bench.row("All of Linglib", cold, note, "0.06 F each, 23,000 checked, 18,000 proved", met)
    leaf = _leaf(copy)
    with leaf.open("a", encoding="utf-8") as file:
        file.write("\ntheorem newly_added (n : Nat) : n ≤ n + 1 := sorry\n")
    again = bench.lemmascope("check", ".", "--format", "text", inside=copy, once=True)
    note = f"1/{cold.wall / again.wall:.0f} of the cold run; edited {leaf.name}"
    bench.row("The same after editing a leaf", again, note, "1/20", 20 * again.wall <= cold.wall)


def imo(bench: Bench) -> None:
    _timed(bench, "IMO-Steps", bench.given("imo") / "Lemmas")


def econ(bench: Bench) -> None:
    _timed(
        bench, "EconCSLib's probability", bench.given("econ") / "EconCSLib/Foundations/Probability"
    )


def _timed(bench: Bench, work: str, folder: Path) -> None:
    timing = bench.lemmascope("check", folder, "--format", "text", once=True)
    bench.row(work, timing, _counts(timing.output))


def _counts(report: str) -> str:
    return report.rpartition("Verdicts: ")[2].partition("\n")[0]


def _leaf(root: Path) -> Path:
    """Of the files that no file with theorems imports, the one that has the most theorems."""
    counts: dict[Path, int] = {}
    imported: set[str] = set()
    for path in sorted(root.rglob("*.lean")):
        text = path.read_text("utf-8")
        counts[path] = len(re.findall(r"^(?:theorem|lemma) ", text, re.MULTILINE))
        if counts[path]:
            imported.update(re.findall(r"\bimport (\S+)", text))
    leaves = (
        p for p in counts if ".".join(p.relative_to(root).with_suffix("").parts) not in imported
    )
    return max(leaves, key=counts.__getitem__)
