"""Statements about lists, options and inductive types."""

import re
from collections import Counter

from benchmarks.bench import Bench

CHECKED = ("proved", "proved-finite", "bounded", "tested")
PAGES = ("Init/Data/List", "Mathlib/Data/List", "Mathlib/Data/Multiset")


def labelled_data(bench: Bench) -> None:
    path = bench.given("shared") / "cases/data.lean"
    timing = bench.lemmascope("check", path, once=True)
    labels = re.findall(r"-- expect: (\w+)", path.read_text("utf-8"))
    pairs = Counter(zip(labels, (result["verdict"] for result in timing.results), strict=True))
    refuted, held = pairs["false", "refuted"], sum(pairs["true", each] for each in CHECKED)
    note = f"false {refuted}/{labels.count('false')}, true {held}/{labels.count('true')}"
    met = refuted >= 18 and held == labels.count("true")
    bench.row("data.lean", timing, note, "18 refuted, all true ones checked", met)


def mutants(bench: Bench) -> None:
    """Each file holds 400 mutants of Lean's own list lemmas, made with one seed."""
    for path in sorted(bench.given("mutants").glob("*.lean")):
        timing = bench.lemmascope("check", path, once=True)
        met = timing.count("refuted") >= 335 and timing.cpu <= 29 * bench.unit
        note = f"{timing.cpu / bench.unit:.1f} F of CPU; {timing.tally()}"
        bench.row(f"List mutants, {path.stem}", timing, note, "335 refuted, in 29 F of CPU", met)


def list_pages(bench: Bench) -> None:
    pages = (bench.given("docs") / each for each in PAGES)
    timing = bench.lemmascope("check", *pages, once=True)
    share = timing.count(*CHECKED) / len(timing.results)
    met = share >= 0.8 and not timing.count("refuted", "error")
    note = f"{share:.0%} of {len(timing.results):,}: {timing.tally()}"
    bench.row("Pages on lists and multisets", timing, note, "80% checked, none refuted", met)
