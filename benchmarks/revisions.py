"""`diff` on a large library's history, and on a long statement."""

from benchmarks.bench import Bench, Skipped

PROOF_EDIT = "018bced9d"  # two proofs and an import, in one of 2,917 files


def linglib_commit(bench: Bench) -> None:
    clone = bench.given("linglib")
    if not (clone / ".git").exists():
        raise Skipped("needs --linglib to be a clone, with its history")
    words = "diff", "--git", f"{PROOF_EDIT}^", PROOF_EDIT, "--no-cache"
    timing = bench.lemmascope(*words, inside=clone)
    bench.within(20, "`diff --git` of a proof edit in Linglib", timing, timing.tally("change"))


def long_sum(bench: Bench) -> None:
    for count in 1_500, 3_000:
        claim = f"theorem t (a : ℕ) : {' + '.join(['a'] * count)} = {count} * a := sorry"
        sides = bench.file("Old.lean", claim), bench.file("New.lean", claim.replace(" = ", " ≤ "))
        timing = bench.lemmascope("diff", *sides)
        bench.row(f"`diff` of a sum of {count:,} operands", timing, timing.tally("change"))
