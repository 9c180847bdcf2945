"""The work that has a target, on the catalogue, the labelled cases and generated files."""

import re
from collections import Counter
from collections.abc import Callable

from benchmarks.bench import LEMMASCOPE, Bench, Timing

ONE_STATEMENT = "theorem sub_add (a b : Nat) : a - b + b = a := sorry\n"
PROOFS = ("proved", "proved-finite")
GROWTH = 12  # times the time and memory, for ten times the input


def start_up(bench: Bench) -> None:
    bench.within(0.3, "`lemmascope --help`", bench.typical(*LEMMASCOPE, "--help"))
    one = bench.lemmascope("check", bench.file("One.lean", ONE_STATEMENT))
    met = one.count("refuted") == 1 and one.megabytes < 200
    bench.within(0.6, "Refute a one-statement Lean file", one, one.tally(), "under 200 MB", met)


def catalogue(bench: Bench) -> None:
    used = bench.folder()
    bench.lemmascope("check", inside=used, once=True)
    for units, work, folder in (4.7, "The catalogue", None), (1, "The same, warm cache", used):
        timing = bench.lemmascope("check", inside=folder)
        met = timing.count(*PROOFS) == len(timing.results)
        bench.within(units, work, timing, timing.tally(), "all proved", met)
    text = bench.lemmascope("check", "--format", "text")  # it writes out no proof and no example
    bench.within(4.7, "The catalogue as text, cold", text, "", "none fails", not text.status)


def audit(bench: Bench) -> None:
    timing = bench.lemmascope("audit", once=True)
    needs = Counter(each["status"] for result in timing.results for each in result["hypotheses"])
    note = ", ".join(f"{count} {status}" for status, count in needs.most_common())
    bench.within(40, "`audit` of the catalogue", timing, note)


def needles(bench: Bench) -> None:
    timing = bench.lemmascope(
        "check", bench.given("shared") / "cases/needles.lean", "--timeout", "2"
    )
    met = timing.count("refuted") >= 14
    bench.within(10, "needles.lean, `--timeout 2`", timing, timing.tally(), "14 refuted", met)


def probability(bench: Bench) -> None:
    path = bench.given("shared") / "cases/probability.lean"
    timing = bench.lemmascope("check", path, once=True)
    labels = re.findall(r"-- expect: (true \(tier \d|false|vacuous)", path.read_text("utf-8"))
    pairs = Counter(zip(labels, (result["verdict"] for result in timing.results), strict=True))
    wanted = {
        "false": (("refuted",), 33),
        "vacuous": (("vacuous",), 4),
        "true (tier 1": (PROOFS, 17),
        "true (tier 2": (PROOFS, 9),
    }
    found = {
        label: sum(pairs[label, v] for v in verdicts) for label, (verdicts, _) in wanted.items()
    }
    holds = all(v in (*PROOFS, "bounded", "tested") for label, v in pairs if "true" in label)
    met = holds and all(found[label] >= least for label, (_, least) in wanted.items())
    note = ", ".join(f"{k.replace('(', '')} {n}/{labels.count(k)}" for k, n in found.items())
    bench.within(120, "probability.lean", timing, note, "the required verdicts", met)


def growth(bench: Bench) -> None:
    _tenfold(bench, "theorems", 200, many_theorems)
    _tenfold(bench, "terms in one statement", 300, _long_statement)


def many_theorems(count: int) -> str:
    """No two alike, so that none is answered from the cache. One in five is false."""
    claims = (
        "(a b : ℕ) : a + b + {k} = {k} + b + a",
        "(x : ℝ) (h : {k} < x) : 0 < x",
        "(f : Fin 3 → ℕ) : f 0 ≤ ∑ i, f i + {k}",
        "(xs : List ℕ) : xs.length ≤ xs.length + {k}",
        "(n : ℕ) : n - {k} + {k} = n",
    )
    lines = (f"theorem t{k} {claims[k % 5].format(k=k)} := sorry\n" for k in range(1, count + 1))
    return "".join(lines)


def _long_statement(terms: int) -> str:
    total = " + ".join(f"{k} * a" for k in range(terms))
    return f"theorem long (a : ℕ) : {total} = 1 := sorry\n"


def _tenfold(bench: Bench, what: str, size: int, make: Callable[[int], str]) -> None:
    def timed(count: int) -> Timing:
        return bench.lemmascope("check", bench.file("Generated.lean", make(count)), once=True)

    small, large = timed(size), timed(10 * size)
    ratios = large.wall / small.wall, large.megabytes / small.megabytes
    bench.row(f"{size:,} {what}", small, small.tally())
    note = f"{ratios[0]:.1f}× the time, {ratios[1]:.1f}× the memory; {large.tally()}"
    bench.row(f"{10 * size:,} {what}", large, note, f"{GROWTH}×", max(ratios) <= GROWTH)
