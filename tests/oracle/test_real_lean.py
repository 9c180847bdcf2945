"""Real Lean judges the reader: live where `lean` is on PATH, and by recorded answers elsewhere."""

from collections import Counter

import pytest

from checker.engines.evaluate import Assignment, evaluate
from checker.engines.lowering import lower
from checker.lean import read_text
from checker.logic.errors import Unsupported
from checker.logic.statement import Statement
from tests.confirm.support import needs_lean
from tests.oracle.generator import DEFINITIONS, statements
from tests.oracle.lean_judge import COUNT, SEED, ask_lean, recorded

REFUSED = "refused"


def our_answers(texts):
    """`P ↔ True` keeps the leading quantifiers of P in one closed term."""
    source = DEFINITIONS + "".join(f"example : ({text}) ↔ True := sorry\n" for text in texts)
    read = (declaration.statement for declaration in read_text(source))
    return dict(zip(texts, map(value, read), strict=True))


def value(statement: Statement | None):
    try:
        problem = statement and lower(statement)
    except Unsupported:
        return REFUSED
    truth = problem and evaluate(problem.goal, Assignment({}, {}), problem)
    return {True: "true", False: "false", None: REFUSED}[truth]


def assert_agreement(lean):
    ours = our_answers(list(lean))
    wrong = [
        f"Lean: {answer}, lemmascope: {ours[text]}, for {text}"
        for text, answer in lean.items()
        if answer in ("true", "false") and ours[text] not in (answer, REFUSED)
    ]
    assert not wrong, "\n".join(wrong[:20])
    agreed = Counter(answer for text, answer in lean.items() if ours[text] == answer)
    assert min(agreed["true"], agreed["false"]) >= len(lean) // 3
    decided = sum(answer in ("true", "false") for answer in lean.values())
    assert agreed.total() >= 0.95 * decided
    # Lean also rejects some statements whose types it merely infers too late: see the docs.
    rejected = [ours[text] for text, answer in lean.items() if answer == "rejected"]
    assert rejected.count(REFUSED) >= 0.95 * len(rejected)


@pytest.mark.slow
def test_recorded_answers_agree():
    assert_agreement(recorded())


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("↑i + 1 = 0", "true"),
        ("↑↑i + 1 = 0", "false"),
        ("↑↑z < 5", REFUSED),
        ("(↑(↑m / 2) : ℚ) = 2", REFUSED),
        ("(↑(match n with | 0 => m | _ + 1 => m / 2) : ℚ) = 2", "false"),
        ("z = (j : ℕ) → 7 = 4", "true"),
        ("(· + 2) n ≥ q", REFUSED),
        ("(let x : ℕ := -1; n) = 3", REFUSED),
        ("2 ∣ j", REFUSED),
    ],
)
def test_rare_forms_are_read_as_lean_reads_them_or_refused(text, answer):
    assert our_answers([text]) == {text: answer}


def test_the_record_is_of_what_the_generator_writes():
    assert list(recorded()) == statements(SEED, COUNT)


@needs_lean
def test_live_answers_agree():
    assert_agreement(ask_lean(statements(SEED + 1, 200)))
