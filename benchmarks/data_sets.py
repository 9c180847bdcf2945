"""What a row of a data set costs: cold, resumed, and as the set grows."""

import json
from collections import Counter
from pathlib import Path

from benchmarks.bench import JOBS, LEMMASCOPE, Bench, Timing
from benchmarks.rows import rows

CPU_FOR_A_ROW = 0.06  # F


def data_sets(bench: Bench) -> None:
    count, folder = 2000, bench.folder()
    for work, most in ("cold", CPU_FOR_A_ROW), ("resumed", CPU_FOR_A_ROW / 10):
        timing, tally = _checked(bench, folder, count)
        each = timing.cpu / count / bench.unit
        note, target = f"{each:.4f} F of CPU each; {tally}", f"{most:g} F of CPU each"
        bench.row(f"{count:,} rows of arithmetic, {work}", timing, note, target, each <= most)


def data_set_growth(bench: Bench) -> None:
    small, tally = _checked(bench, bench.folder(), 10_000)
    bench.row("10,000 rows", small, tally)
    large, tally = _checked(bench, bench.folder(), 100_000)
    time, memory = large.wall / small.wall, large.megabytes / small.megabytes
    note = f"{time:.1f} times the time, {memory:.2f} times the memory; {tally}"
    bench.row("100,000 rows", large, note, "11 and 1.5 times", time <= 11 and memory <= 1.5)


def _checked(bench: Bench, folder: Path, count: int) -> tuple[Timing, str]:
    """Rows and answers go through files, as this process must stay small."""
    with (folder / "rows.jsonl").open("w") as file:
        file.writelines(f"{json.dumps(row)}\n" for row in rows(count))
    words = "check", "rows.jsonl", "--jobs", str(JOBS), "--format", "jsonl", "-o", "answers.jsonl"
    timing, verdicts = bench.run(*LEMMASCOPE, *words, inside=folder), Counter[str]()
    with (folder / "answers.jsonl").open() as answers:
        for row, answer in zip(rows(count), map(json.loads, answers), strict=True):
            wrong = ("refuted", "vacuous", "error") if row["is_true"] else ("proved", "error")
            if answer["name"] != row["name"] or answer["verdict"] in wrong:
                raise RuntimeError(f"{row['name']} got a wrong answer: {answer}")
            verdicts[answer["verdict"]] += 1
    return timing, ", ".join(f"{number:,} {name}" for name, number in verdicts.most_common())
