"""Public benchmarks of statements, and the faults that their own histories have put right.

`--repositories` is a folder of clones, each named OWNER+NAME, bare or not. They are only read.
"""

import json
import re
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any

from benchmarks.bench import FALSE_ALARMS, JOBS, LEMMASCOPE, Bench, Skipped, Timing, Word

CAUGHT = ("refuted", "vacuous")
_SOURCES = (".lean", "lakefile.toml", "lean-toolchain")


def real_faults(bench: Bench) -> None:
    """Each is checked in its project, as that stood before the fix."""
    listed = bench.file_given("faults") or bench.given("shared") / "cases/real_faults.jsonl"
    faults = [json.loads(row) for row in listed.read_text("utf-8").splitlines() if row.strip()]
    checkouts: dict[tuple[str, str], Path] = {}
    timings, verdicts = [], []
    for fault in faults:
        revision, name = (fault["repo"], fault["commit"]), fault["theorem"]
        if revision not in checkouts:
            checkouts[revision] = checkout(bench, *revision)
        path = checkouts[revision] / fault["path"]
        timings.append(
            bench.lemmascope("check", path, "--only", f"*{name}", "--allow-empty", once=True)
        )
        found = [r["verdict"] for r in timings[-1].results if f".{r['name']}".endswith(f".{name}")]
        if not found:
            raise RuntimeError(f"{fault['path']} has no theorem {name} at {fault['commit']}")
        verdicts.append(next((each for each in found if each in CAUGHT), found[0]))
    caught = sum(each in CAUGHT for each in verdicts)
    tally = ", ".join(f"{count} {name}" for name, count in Counter(verdicts).most_common())
    note = f"{caught} of {len(faults)} caught, {caught / len(faults):.0%}: {tally}"
    bench.row("Real faults", _total(timings), note, "55% caught", caught >= 0.55 * len(faults))


def minif2f(bench: Bench) -> None:
    root = checkout(bench, "yangky11/miniF2F-lean4", "5746b7d") / "MiniF2F"
    words: tuple[Word, ...] = "check", root / "Test", root / "Valid"
    usual, quick = (bench.lemmascope(*words, "--effort", e, once=True) for e in ("normal", "quick"))
    _unsupported(bench, "miniF2F", usual, 8)
    words += "--jobs", str(JOBS), "--format", "json"
    old = bench.run(*LEMMASCOPE, *words, PYTHONPATH=str(bench.given("released")))
    bench.row("miniF2F, with the released code", old, old.tally())
    for work, new in ("At the default effort", usual), ("`--effort quick`", quick):
        finds = all(new.count(*each) >= old.count(*each) for each in (("proved",), CAUGHT))
        note = f"{new.cpu / old.cpu:.2f} of its CPU; {new.tally()}"
        bench.row(work, new, note, "as much, in half the CPU", finds and 2 * new.cpu <= old.cpu)


def putnam(bench: Bench) -> None:
    root = checkout(bench, "trishullab/PutnamBench", "3c9b926")
    _unsupported(
        bench, "PutnamBench", bench.lemmascope("check", root / "lean4/src", once=True), 270
    )


def compfiles(bench: Bench) -> None:
    """Lean accepts a file that has no `sorry`, so to refute its problem is a fault of ours."""
    root = checkout(bench, "dwrensha/compfiles", "HEAD") / "Compfiles"
    texts = {path: path.read_text("utf-8") for path in sorted(root.rglob("*.lean"))}
    solved = [path for path, text in texts.items() if not re.search(r"\bsorry\b|_wanted", text)]
    names = {name for path in solved for name in re.findall(r"(?m)^problem (\S+)", texts[path])}
    only = [word for name in sorted(names) for word in ("--only", f"*{name}")]
    timing = bench.lemmascope("check", *solved, *only, "--timeout", "2", *FALSE_ALARMS, once=True)
    met = not timing.count("refuted", "error")
    bench.row("compfiles' solved problems", timing, timing.tally(), "none refuted, no error", met)


def _unsupported(bench: Bench, work: str, timing: Timing, most: int) -> None:
    met = timing.count("unsupported") <= most and not timing.count("error")
    bench.row(work, timing, timing.tally(), f"at most {most} unsupported, no error", met)


def _total(timings: list[Timing]) -> Timing:
    wall, cpu = sum(each.wall for each in timings), sum(each.cpu for each in timings)
    return Timing(wall, cpu, max(each.megabytes for each in timings), 0, "")


def checkout(bench: Bench, repository: str, revision: str) -> Path:
    """The Lean files of a revision, less any that a partial clone lacks."""
    name = repository.replace("/", "+")
    clone = bench.given("repositories") / name
    if not clone.is_dir():
        raise Skipped(f"needs a clone of {repository}, named {name}")
    git = ("git", f"--git-dir={clone / '.git' if (clone / '.git').exists() else clone}")
    listing = subprocess.run((*git, "ls-tree", "-rz", revision), capture_output=True, check=False)
    if listing.returncode:
        raise Skipped(f"{name} lacks the revision {revision}")
    folder = bench.folder()
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": -1}
    with subprocess.Popen((*git, "cat-file", "--batch"), **pipes) as blobs:
        for row in filter(None, listing.stdout.decode().split("\0")):
            about, _, path = row.partition("\t")
            is_wanted = path.endswith(_SOURCES) and ".." not in path.split("/")
            if is_wanted and (content := _blob(blobs, about.split()[2])) is not None:
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_bytes(content)
    return folder


def _blob(blobs: Any, identity: str) -> bytes | None:
    blobs.stdin.write(f"{identity}\n".encode())
    blobs.stdin.flush()
    size = blobs.stdout.readline().split()[-1]
    return blobs.stdout.read(int(size) + 1)[:-1] if size.isdigit() else None
