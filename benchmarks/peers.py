"""Other tools on the same work: the plain z3 encoding, and Plausible."""

import re
import shutil
import sys

from benchmarks.bench import Bench, Skipped
from benchmarks.targets import ONE_STATEMENT

INEQUALITY = "sum_real_mul_le_sum_posterior_real_mul"
ADVANTAGE = 100

# Prints the seconds spent inside z3's `check` while the symbolic engine proves one spec.
_SOLVER_TIME = """
import sys, time, z3
from checker.engines.evidence import Engine
from checker.judge.check import check
from checker.judge.settings import Settings
from checker.run.specs import catalogue

spent, plain_check = [], z3.Solver.check

def timed_check(*arguments):
    began = time.perf_counter()
    answer = plain_check(*arguments)
    spent.append(time.perf_counter() - began)
    return answer

z3.Solver.check = timed_check
(spec,) = (spec for spec in catalogue().theorems if spec.name.endswith(sys.argv[1]))
print(check(spec, Settings((Engine.SYMBOLIC,))).verdict, len(spent), sum(spent))
"""


def plain_z3(bench: Bench) -> None:
    plain = bench.run(sys.executable, bench.given("shared") / "baselines/plain_z3.py")
    # Each theorem's name, and beneath it a line for each size, up to the first with no answer.
    last = dict(re.findall(r"^(\w+)\n(?:  .*\n)*  (.*)", plain.output, re.MULTILINE))
    bench.row("Plain z3 on four theorems", plain, "; ".join(last.values()))
    ours = bench.typical(sys.executable, "-c", _SOLVER_TIME, INEQUALITY)
    verdict, queries, seconds = ours.output.split()
    theirs = float(last[INEQUALITY].split()[-2])
    note = f"{verdict}, with {1000 * float(seconds):.0f} ms in {queries} z3 queries"
    bench.row(
        "The expectation inequality, every size",
        ours,
        f"{note}; plain z3 at {last[INEQUALITY]}",
        f"1/{ADVANTAGE} of plain z3's solver time",
        verdict.startswith("proved") and ADVANTAGE * float(seconds) <= theirs,
    )


def plausible(bench: Bench) -> None:
    library = bench.given("plausible") / ".lake/build/lib/lean"
    if not (shutil.which("lean") and library.is_dir()):
        raise Skipped("needs `lean` on PATH, and `lake build` run in the --plausible folder")
    needles = (bench.given("shared") / "cases/needles.lean").read_text("utf-8")
    for work, text in ("one statement", ONE_STATEMENT), ("needles.lean", needles):
        tried = text.replace(":= sorry", ":= by plausible (config := { randomSeed := some 1 })")
        file = bench.file("Tried.lean", f"import Plausible\n{tried}")
        timing = bench.run("lean", file, LEAN_PATH=str(library))
        refuted = timing.output.count("Found a counter-example")
        bench.row(
            f"Stock Plausible on {work}", timing, f"{refuted} of {text.count(':= sorry')} refuted"
        )
