"""What SARIF says of each kind of finding: what it is, how it was found, and what to do."""

from typing import Any

from checker.judge.results import LOST_PROOF, Change
from checker.judge.verdict import Verdict
from checker.report import gaps, wording

UNNEEDED, STRENGTHENING = "unneeded-hypothesis", "surviving-mutant"
ASSUMED, DIFFERS = "assumed-definition", "reading-differs"

_SHORT = {
    **{str(kind): meaning for kind, meaning in wording.MEANINGS.items()},
    LOST_PROOF: wording.PROOF_IS_LOST,
    UNNEEDED: "The theorem holds without one of its hypotheses.",
    STRENGTHENING: "A small change makes the conclusion stronger, and it still holds.",
    ASSUMED: f"{wording.ASSUMED}.",
    **wording.CAVEATS,
    gaps.UNREADABLE: "A file could not be read, so none of its theorems was checked.",
    gaps.SKIPPED: "Something that may hold theorems was not read.",
    gaps.MISSING_IMPORT: "A module that the file imports, directly or not, was not found.",
    gaps.UNCONFIRMED: "Lean could not be run on a file, or the file does not compile.",
    DIFFERS: "Lean reads the theorem differently, so it has no verdict.",
}

_IGNORE = "To keep it as it is, put `-- lemmascope: ignore (reason)` above the theorem."
_ACCEPT = "If the change is meant, put `-- lemmascope: accept (reason)` above the theorem."
_SHORT_OF = (
    "It is listed because the run asks for more, by `--require` or a baseline, or because a "
    "comment is addressed to it.",
    "`lemmascope show NAME FILE` says what was found. A longer `--timeout` may settle more.",
)
_LOOK = "Read the finding for the verdict, or the comment, that has it listed."

# For each rule, the rest of its description, and its help.
_DETAILS: dict[str, tuple[str, str]] = {
    **dict.fromkeys(
        (Verdict.PROVED_FINITE, Verdict.BOUNDED, Verdict.TESTED, Verdict.UNKNOWN), _SHORT_OF
    ),
    Verdict.PROVED: (
        "It is listed only because a comment is addressed to it.",
        "The theorem has no finding, so an ignore comment above it can go.",
    ),
    Verdict.UNSUPPORTED: (
        "lemmascope does not guess at a meaning, so this says nothing of the theorem's truth.",
        f"The finding names the construct that stopped the reader. {_IGNORE}",
    ),
    Verdict.REFUTED: (
        "The values in the finding meet every hypothesis, and make the conclusion false.",
        "Compare the statement as it was read with what you meant. Common causes are a missing "
        "hypothesis, subtraction or division in the natural numbers, and a sum that ends sooner "
        f"than it seems to. {_IGNORE}",
    ),
    Verdict.VACUOUS: (
        "No values meet them all, so the theorem is true whatever it concludes.",
        f"Mend or drop one of the hypotheses that the finding names. {_IGNORE}",
    ),
    Verdict.ERROR: (
        "This is a fault in lemmascope, and says nothing of the theorem.",
        f"Please report it, with the statement. {_IGNORE}",
    ),
    Change.SAME: ("The statement and the definitions that it reaches are unchanged.", _LOOK),
    Change.ADDED: ("The older source has no theorem of this name or meaning.", _LOOK),
    Change.RENAMED: (
        "A theorem is gone, and a new one says the same.",
        "Update the uses of the old name, or leave a deprecated alias.",
    ),
    Change.EQUIVALENT: (
        "The theorem says as much as it did.",
        "Nothing needs to be done, unless other code relies on its form.",
    ),
    Change.STRONGER: (
        "The new statement is proved to imply the old one.",
        "Nothing needs to be done, if the new statement is true.",
    ),
    Change.WEAKER: (
        "The old statement is proved to imply the new one. Lean's build does not notice that.",
        f"Restore the hypotheses or the conclusion that the finding shows. {_ACCEPT}",
    ),
    Change.CHANGED: (
        "The statement, or a definition that it reaches, may mean something else than it did.",
        f"Read the parts that differ, and any values on which the two forms disagree. {_ACCEPT}",
    ),
    Change.REMOVED: (
        "No theorem of the newer source has its name or says the same.",
        "Restore the theorem. If it is meant to go, accept its removal by a comment that names it.",
    ),
    LOST_PROOF: (
        "Lean accepts a `sorry` with only a warning, so the build stays green.",
        f"Restore the proof. {_ACCEPT}",
    ),
    UNNEEDED: (
        "The theorem is proved without it, or the other hypotheses imply it.",
        "Drop the hypothesis. Drop one at a time, as two may each be unneeded and yet not both.",
    ),
    STRENGTHENING: (
        "The new conclusion is proved to imply the old one, and is itself proved or well tested.",
        "Consider stating the stronger form. The finding gives its verdict.",
    ),
    ASSUMED: (
        "The verdict holds for that definition, which may not be the project's.",
        "Check the Lean source that has the body, in place of a page or a `sorry`.",
    ),
    wording.NO_INSTANCE: (
        "The theorem is proved, and may be so only because its hypotheses cannot be met.",
        "Make sure that some values meet them all, as by an `example`.",
    ),
    wording.TIMED_OUT: (
        "What the clock decided is not cached, and fails no comparison.",
        "Run again with a longer `--timeout`.",
    ),
    gaps.UNREADABLE: (
        "The run's status is 2, and the other files are still reported.",
        "Mend the cause that the finding names, such as an encoding other than UTF-8.",
    ),
    gaps.SKIPPED: (
        "Any theorems in it have no verdict.",
        "The finding says why. Name the file as a source if it should be checked.",
    ),
    gaps.MISSING_IMPORT: (
        "Statements that may depend on what it declares are `unsupported`.",
        "Fetch the project's dependencies before the run, as `lake build` does.",
    ),
    gaps.UNCONFIRMED: (
        "Some of its readings and counterexamples are therefore not confirmed by Lean.",
        "Build the project first, or say how to run Lean with `--lean-command`.",
    ),
    DIFFERS: (
        "`--lean` found that lemmascope's reading of the statement is not Lean's.",
        "The theorem may well be right. Please report the two readings, which the finding shows.",
    ),
}


def rule(name: str) -> dict[str, Any]:
    more, advice = _DETAILS[name]
    return {
        "id": name,
        "shortDescription": {"text": _SHORT[name]},
        "fullDescription": {"text": f"{_SHORT[name]} {more}"},
        "help": {"text": advice, "markdown": advice},
    }
