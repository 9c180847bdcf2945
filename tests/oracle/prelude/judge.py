"""Asks real Lean for the signatures and values of the prelude's functions, and records them.

    python -m tests.oracle.prelude.judge [--header FILE] [NAME…]

The header goes before the questions: `import Mathlib`, where Lean can find it, or definitions
pasted from its source. What was recorded of a function that Lean lacks is kept.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

from checker.lean.project import prelude
from tests.oracle.lean_judge import LEAN
from tests.oracle.prelude.generator import DEFINITIONS, uses

RECORD = Path(__file__).with_name("answers.tsv")
_TESTED_ELSEWHERE = ("prelude/Classes.lean", "prelude/Do.lean")


def functions():
    return [
        each
        for each in prelude.index().values()
        if each.keyword == "def" and each.paragraph.path not in _TESTED_ELSEWHERE
    ]


def ask_lean(names, header=""):
    """For each function that Lean has, its signature and then the value of each use."""
    judge = Path(__file__).with_name("Judge.lean").read_text(encoding="utf-8")
    questions = "\n".join("\t".join([name, *uses(name)]) for name in names)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "Judge.lean").write_bytes(f"import Lean\n{header}{DEFINITIONS}{judge}".encode())
        (folder / "questions.txt").write_bytes(questions.encode())
        subprocess.run([LEAN, "Judge.lean"], cwd=folder, check=True)
        return _rows(folder / "answers.txt")


def recorded():
    return _rows(RECORD)


def _rows(path):
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    return {name: answers for name, *answers in rows}


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--header", type=Path)
    parser.add_argument("names", nargs="*")
    options = parser.parse_args()
    public = [each.name for each in functions() if each.visibility != "private"]
    header = options.header.read_text(encoding="utf-8") if options.header else ""
    answers = recorded() | ask_lean(options.names or public, header)
    rows = ("\t".join([name, *answers[name]]) + "\n" for name in sorted(public) if name in answers)
    RECORD.write_bytes("".join(rows).encode())
