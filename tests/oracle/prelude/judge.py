"""Asks real Lean for the signatures and values of the prelude's functions, and records them.

    python -m tests.oracle.prelude.judge [--header FILE] [NAME…]

The header goes before the questions: `import Mathlib`, where Lean can find it, or definitions
pasted from its source with the variables of their sections. What was recorded of a function that
Lean lacks is kept.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

from checker.lean.project import prelude
from tests.confirm.support import LEAN
from tests.oracle.prelude.generator import definitions, is_named, uses

RECORD = Path(__file__).with_name("answers.tsv")
# The first is tested by programs, and the second by known.lean, as no value of its types is drawn.
# The others have their values in tests/library/combinatorics.lean.
_TESTED_APART = tuple(
    f"prelude/{name}.lean" for name in ("Do", "Synonyms", "Combinatorics", "Functions")
) + tuple(  # in tests/library/structures.lean
    f"prelude/{name}.lean"
    for name in ("Groups", "Homomorphisms", "Rings", "Substructures", "Topology")
)
# Lean computes little of these. Their values are in tests/library.
WORKED_APART = tuple(
    f"prelude/{name}.lean"
    for name in ("Geometry", "Matrix", "MvPolynomial", "Polynomial", "SimpleGraph", "Units")
) + tuple(
    f"prelude/{name}.lean" for name in ("Extensions", "NumberTheory", "Calculus", "Distributions")
)


def functions():
    return [
        each
        for each in prelude.index().values()
        if each.keyword == "def" and each.paragraph.path not in _TESTED_APART + WORKED_APART
    ]


def ask_lean(names, header=""):
    """For each function that Lean has, its signature and then the value of each use."""
    judge = Path(__file__).with_name("Judge.lean").read_text(encoding="utf-8")
    questions = "\n".join("\t".join([name, *uses(name)]) for name in names)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        source = f"import Lean\n{header}{definitions(questions)}{judge}"
        (folder / "Judge.lean").write_bytes(source.encode())
        (folder / "questions.txt").write_bytes(questions.encode())
        subprocess.run(
            [LEAN, "-Dlinter.unusedVariables=false", "Judge.lean"], cwd=folder, check=True
        )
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
    named = [each.name for each in functions() if is_named(each.name)]
    header = options.header.read_text(encoding="utf-8") if options.header else ""
    answers = recorded() | ask_lean(options.names or named, header)
    rows = ("\t".join([name, *answers[name]]) + "\n" for name in sorted(named) if name in answers)
    RECORD.write_bytes("".join(rows).encode())
