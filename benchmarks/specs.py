"""How long `lemmascope spec` takes, and for how many theorems it can write a spec."""

from pathlib import Path

from benchmarks.bench import JOBS, LEMMASCOPE, Bench

_SMALL = "def double (n : Nat) := n + n\ntheorem t (n : Nat) : n ≤ double n := sorry\n"


def specs(bench: Bench) -> None:
    _write(bench, "One theorem", bench.file("A.lean", _SMALL))
    _write(bench, "Linglib's `Pragmatics`", bench.given("linglib") / "Linglib" / "Pragmatics")


def _write(bench: Bench, work: str, source: Path) -> None:
    timing = bench.typical(*LEMMASCOPE, "spec", "--jobs", str(JOBS), source)
    lines = timing.output.splitlines()
    written = sum(line.startswith("@") and ".theorem(" in line for line in lines)
    left_out = sum(line.startswith("# - ") for line in lines)
    bench.row(f"`spec`: {work}", timing, f"{written:,} written, {left_out:,} left out")
