"""Asks real Lean what statements mean. Run as a module, it records the answers anew."""

import subprocess
import tempfile
from pathlib import Path

from tests.confirm.support import LEAN
from tests.oracle.generator import DEFINITIONS, statements

RECORD = Path(__file__).with_name("answers.tsv")
SEED, COUNT = 433, 3000


def ask_lean(texts):
    """Each statement's answer: true, false, rejected or undecided."""
    judge = Path(__file__).with_name("Judge.lean").read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "Judge.lean").write_bytes(judge.replace("-- DEFINITIONS", DEFINITIONS).encode())
        (folder / "statements.txt").write_bytes("\n".join(texts).encode())
        subprocess.run([LEAN, "Judge.lean"], cwd=folder, check=True)
        answers = (folder / "answers.txt").read_text(encoding="utf-8").split()
    return dict(zip(texts, answers, strict=True))


def recorded():
    rows = (line.split("\t") for line in RECORD.read_text(encoding="utf-8").splitlines())
    return {text: answer for answer, text in rows}


if __name__ == "__main__":
    answers = ask_lean(statements(SEED, COUNT))
    RECORD.write_bytes("".join(f"{answer}\t{text}\n" for text, answer in answers.items()).encode())
