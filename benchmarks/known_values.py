"""Asks Lean to prove each known value of the library's constants, and else to disprove it.

    python -m benchmarks.known_values COMMAND [FILE…]

The command runs Lean with Mathlib. The files are by default those that the tests hold our values
against. It exits 1 if Lean disproves one.
"""

import re
import shlex
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.bench import ROOT
from checker.confirm.certificates.context import Context
from checker.confirm.certificates.tactics import Tactic
from checker.lean import read_text
from checker.logic.build import operands
from checker.logic.statement import Statement
from checker.logic.terms import Op
from checker.printing.dialects import Dialect
from checker.printing.lean_terms import TermPrinter

FILES = [*sorted(ROOT.glob("tests/library/*.lean")), ROOT / "tests/oracle/prelude/known.lean"]
_CONTEXT = Context(frozenset({"Mathlib"}))
_OPTIONS = "set_option maxHeartbeats 8000\nset_option autoImplicit false\nopen Lemmascope"


def answers(command: str, source: str) -> dict[str, str]:
    """For each conjunct of each statement, what Lean makes of it."""
    tactics = {}
    for statement in filter(None, (each.statement for each in read_text(source))):
        for claim in () if statement.binders else operands(Op.AND, statement.conclusion):
            text = TermPrinter((), (), Dialect()).text(claim)
            tactics[text] = Tactic.of(Statement((), claim), _CONTEXT)
    lemmas = dict.fromkeys(text for each in tactics.values() for text in each.lemmas)
    definitions = re.sub(r"(?m)^(import|example) .*(\n +.*)*", "", source)
    header = "\n".join(("import Mathlib", *lemmas, definitions, _OPTIONS))

    def accepted(commands: dict[str, str]) -> set[str]:
        with TemporaryDirectory() as folder:
            path = Path(folder, "Values.lean")
            path.write_text("\n".join((header, *commands.values(), "#print Unit")), "utf-8")
            words = (*shlex.split(command), "-DmaxErrors=0", str(path))
            said = subprocess.run(words, capture_output=True, text=True, check=False).stdout
        if "Unit : Type" not in said:
            raise RuntimeError(f"Lean did not reach the end: {said[-300:]}")
        failed = set(map(int, re.findall(r"Values\.lean:(\d+):\d+: error", said)))
        return {c for line, c in enumerate(commands, header.count("\n") + 2) if line not in failed}

    stated = accepted({claim: f"example : Prop := {claim}" for claim in tactics})
    proved = accepted({c: f"example : {c} := by {tactics[c]}" for c in tactics if c in stated})
    disproved = accepted({c: f"example : ¬({c}) := by {tactics[c]}" for c in stated - proved})
    found = dict.fromkeys(tactics, "not stated") | dict.fromkeys(stated, "open")
    return found | dict.fromkeys(proved, "proved") | dict.fromkeys(disproved, "disproved")


def main(command: str, *names: str) -> int:
    counts: Counter[str] = Counter()
    for path in list(map(Path, names)) or FILES:
        for claim, answer in answers(command, path.read_text("utf-8")).items():
            counts[answer] += 1
            if answer != "proved":
                print(f"{path.name}: {answer}: {claim}", flush=True)
    print(", ".join(f"{count:,} {answer}" for answer, count in counts.most_common()))
    return bool(counts["disproved"])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
