"""Asks real Lean about programs. Run as a module, it records the answers anew."""

import hashlib
import json
import re
import subprocess
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple

from tests.confirm.support import LEAN
from tests.oracle.programs.generator import program

RECORD = Path(__file__).with_name("answers.txt")
SEED, COUNT = 433, 2200
CLAIM = re.compile(r"claim\d+")


class Judged(NamedTuple):
    commands: list[str]
    marks: str  # one for each command: see Judge.lean

    @property
    def accepted(self):
        """The program without the commands that Lean rejects, which therefore compiles."""
        return [text for text, mark in zip(self.commands, self.marks, strict=True) if mark != "x"]

    @property
    def truths(self):
        pairs = zip(self.commands, self.marks, strict=True)
        return {CLAIM.search(text)[0]: mark == "T" for text, mark in pairs if mark in "TF"}


@contextmanager
def lean(explain=False):
    """A function that judges a program. One process serves every call, as Lean is slow to start."""
    command = [LEAN, "--run", Path(__file__).with_name("Judge.lean"), *["explain"] * explain]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as process:

        def ask(commands):
            print(json.dumps(commands, ensure_ascii=False), file=process.stdin, flush=True)
            marks = process.stdout.readline().strip()
            if len(marks) != len(commands) or marks.strip("x.TF?"):
                raise RuntimeError(f"Lean's judge failed: {marks}")
            return Judged(commands, marks)

        yield ask


def live(ask, seed, statements):
    """Judged programs, until Lean has decided that many statements."""
    for index in count():
        if statements <= 0:
            return
        yield (judged := ask(program(seed, index)))
        statements -= len(judged.truths)


def digest(programs):
    return hashlib.sha256(json.dumps([each.commands for each in programs]).encode()).hexdigest()


def recorded():
    expected, *rows = RECORD.read_text(encoding="utf-8").split()
    programs = [Judged(program(SEED, index), marks) for index, marks in enumerate(rows)]
    if digest(programs) != expected:
        raise RuntimeError(f"the generator has changed: run `python -m {__spec__.name}`")
    return programs


if __name__ == "__main__":
    with lean() as ask:
        programs = list(live(ask, SEED, COUNT))
    lines = [digest(programs), *(each.marks for each in programs)]
    RECORD.write_bytes("".join(f"{line}\n" for line in lines).encode())
