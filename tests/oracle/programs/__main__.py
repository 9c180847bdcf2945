"""Compares the reader with real Lean on random programs, and prints where they disagree."""

import argparse
import sys
from contextlib import nullcontext

from tests.confirm.support import LEAN
from tests.oracle.programs.comparison import Tally, shown, shrunk
from tests.oracle.programs.judge import lean, live, recorded


def options():
    parser = argparse.ArgumentParser("python -m tests.oracle.programs", description=__doc__)
    parser.add_argument("--seed", type=int, help="ask Lean; without it, use the recorded answers")
    parser.add_argument("--count", type=int, default=300, help="statements to ask Lean about")
    parser.add_argument("--shrink", type=int, default=10, help="how many disagreements to shrink")
    parser.add_argument("--explain", action="store_true", help="print the commands Lean rejects")
    chosen = parser.parse_args()
    if chosen.seed is not None and not LEAN:
        parser.error("`lean` is not on PATH")
    return chosen


def main():
    chosen = options()
    needs_lean = LEAN and (chosen.seed is not None or chosen.shrink)
    with lean(chosen.explain) if needs_lean else nullcontext() as ask:
        programs = recorded() if chosen.seed is None else list(live(ask, chosen.seed, chosen.count))
        tally = Tally.of(programs)
        for index, (judged, name) in enumerate(tally.wrong):
            is_shrunk = ask and index < chosen.shrink
            commands = shrunk(ask, judged, name) if is_shrunk else shown(judged, name)
            print(f"-- Program {programs.index(judged)}: Lean finds {name} {judged.truths[name]}")
            print(*commands, sep="\n", end="\n\n", flush=True)
    for reason, times in tally.refused.most_common(15):
        print(f"{times:6} refused: {reason}")
    marks = "".join(judged.marks for judged in programs)
    print(
        f"Lean: {len(programs)} programs, {marks.count('x')} of {len(marks)} commands rejected;"
        f" {marks.count('T')} true, {marks.count('F')} false, {marks.count('?')} undecided\n"
        f"lemmascope: {tally.agreed.total()} agree, {len(tally.wrong)} disagree,"
        f" {tally.refused.total()} refused"
    )
    return bool(tally.wrong)


if __name__ == "__main__":
    sys.exit(main())
