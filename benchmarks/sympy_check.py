"""What the check in sympy costs the catalogue, and how many of its specs sympy verifies."""

from collections import Counter

from benchmarks.bench import Bench

_OTHERS = ("--engine", "search", "--engine", "bounded", "--engine", "symbolic")


def sympy_check(bench: Bench) -> None:
    runs = {"without sympy": _OTHERS, "with sympy": (), "by sympy alone": ("--engine", "sympy")}
    for work, options in runs.items():
        timing = bench.lemmascope("check", *options)
        evidence = (each for result in timing.results for each in result["evidence"])
        counts = Counter(each["outcome"] for each in evidence if each["engine"] == "sympy")
        note = ", ".join(f"{count} {outcome}" for outcome, count in counts.most_common())
        bench.row(f"The catalogue, {work}", timing, note or timing.tally())
