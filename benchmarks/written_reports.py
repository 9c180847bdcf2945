"""What docstrings, citations and the glossary cost: one run, in three formats."""

from benchmarks.bench import Bench


def written_reports(bench: Bench) -> None:
    clone = bench.given("linglib")
    words = (
        "check",
        "Linglib/Core/Order",
        "--verbose",
        "--no-cache",
        "--effort",
        "quick",
        "--engine",
        "search",
    )
    for format in "json", "markdown", "html":
        timing = bench.lemmascope(*words, "--format", format, inside=clone, once=True)
        size = f"{len(timing.output.encode()) / 1e6:.1f} MB"
        bench.row(f"Linglib's order theory, as {format}", timing, size)
