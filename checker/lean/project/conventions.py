"""How public benchmarks write their problems, with the meanings that their own macros give.

We run no macro, so each of these is known by its name. compfiles' commands are keywords, in
`syntax/keywords.py`.
"""

from __future__ import annotations

import re

from checker.lean.syntax.keywords import COMMAND_START
from checker.lean.syntax.notation import MAX, Rule
from checker.lean.syntax.regexes import regex
from checker.lean.syntax.tree import Operator

ANSWER = "answer("
ANSWER_RULE = Rule(MAX, (ANSWER, 0, ")"), lambda at, inner: Operator(at, ANSWER, inner))
ANSWER_SYNTAX = regex(r'\s*\(name := Google\.answer\) "[0-9a-f]*" term "29" : term\s*\Z')
# The programs of these modules keep an index of the problems, and declare nothing about them.
BOOKKEEPING = regex(r"FormalConjectures[/\\]?Util[/\\]Attributes")

# formal-conjectures' own library. It adds to Mathlib's namespaces, and not to a problem's.
EXTENSIONS = frozenset({"FormalConjecturesForMathlib"})
_CONJECTURES = """import Mathlib
import FormalConjecturesForMathlib
syntax (name := Google.answer) "answer(" term ")" : term
"""
# What a problem needs of its repository's usual import, for a copy that is checked without it.
STAND_INS = {
    "FormalConjecturesUtil": _CONJECTURES,
    "FormalConjectures.Util.ProblemImports": _CONJECTURES,
    "OpenConjectures.Util.ProblemImports": _CONJECTURES,
    "ProblemExtraction": "import Lean",
    "Compfiles.Meta.ProblemExtraction": "import Lean",
    "MathPuzzles.Meta.ProblemExtraction": "import Lean",
    "MiniF2F.Minif2fImport": "import Mathlib.Tactic",
    # These give tactics alone.
    "LeanCopilot": "import Lean\nnamespace LeanCopilot",
    "LeanInfer": "import Lean\nnamespace LeanInfer",
}

# Names that Lean or Mathlib has since changed. Benchmarks are older than that.
FORMER_NAMES = {
    "List.bind": "List.flatMap",
    "List.join": "List.flatten",
    "List.get?": "List.get?Internal",
    "List.get!": "List.get!Internal",
    "List.indexOf": "List.idxOf",
    "List.maximum?": "List.max?",
    "List.minimum?": "List.min?",
    "Matrix.dotProduct": "dotProduct",
    "Nat.factors": "Nat.primeFactorsList",
}

# A second comment that starts with a symbol may go on with the first, so neither is taken.
_COMMENTED_ANSWER = regex(
    r"^((?:noncomputable )?abbrev \S+_solution\w*\s[^\n]*?:=[ \t]*)((?:by[ \t]+)?sorry)"
    r"([ \t]*\n[ \t]*)--([^\n]*\S)[ \t]*$(?!\n[ \t]*--[ \t]*[^\w\s])",
    re.MULTILINE,
)
_NO_TERM = regex(r'/-|-/|["`«]|\A-')


def with_answers(source: str) -> tuple[str, frozenset[int]]:
    """PutnamBench gives an answer in a comment under `abbrev …_solution := sorry`. Here the comment
    takes the place of the `sorry`. Also gives the lines of those definitions."""
    lines = set()

    def uncommented(found: re.Match[str]) -> str:
        header, placeholder, space, answer = found.groups()
        # Prose must cost only this definition, so it may start no command, comment or string.
        if _NO_TERM.search(answer) or COMMAND_START.search(answer):
            return found[0]
        lines.add(source.count("\n", 0, found.start()) + 1)
        return f"{header}{' ' * len(placeholder)}{space}  {answer}"

    text = _COMMENTED_ANSWER.sub(uncommented, source) if "_solution" in source else source
    return text, frozenset(lines)
