"""The whole pipeline on the labelled statements of tests/cases."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from checker.judge.check import check
from checker.judge.settings import Settings
from checker.lean import Project, read_text
from tests.support import CASES

PROOFS = {"proved", "proved-finite"}
OPEN = {"bounded", "tested", "unknown"}
# The verdicts that settle each label, and the others that are not wrong.
SETTLING = {"true": PROOFS, "false": {"refuted"}, "vacuous": {"vacuous"}}
TOLERATED = {"true": OPEN - {"unknown"}, "false": OPEN, "vacuous": PROOFS | {"unknown"}}


@pytest.mark.parametrize(
    ("file", "least"),
    [
        ("reading", {"true": 19, "false": 21}),
        ("slips", {"false": 10, "vacuous": 2}),
        ("needles", {"false": 14}),
        ("data", {"false": 18, "vacuous": 1}),
        pytest.param("narrow", {"false": 12}, marks=pytest.mark.slow),
        pytest.param(
            "probability",
            {"true (tier 1)": 17, "true (tier 2)": 9, "false": 33, "vacuous": 4},
            marks=pytest.mark.slow,
        ),
    ],
)
def test_no_verdict_is_wrong_and_enough_are_settled(file, least):
    source = (CASES / f"{file}.lean").read_text(encoding="utf-8")
    labels = re.findall(r"-- expect: ((\w+)(?: \(tier \d\))?)", source)
    settled = Counter()
    for (label, truth), declaration in zip(labels, read_text(source), strict=True):
        # A true one that need not be proved gets only the first round, which keeps the test quick.
        is_sorry = truth != "true" or label in least
        verdict = check(replace(declaration, is_sorry=is_sorry), Settings(timeout=60)).verdict
        assert verdict in SETTLING[truth] | TOLERATED[truth], declaration.name
        settled[label] += verdict in SETTLING[truth]
    assert settled >= Counter(least)


def labelled(path):
    """Each theorem of a file, with the label in the comment above it."""
    lines = path.read_text(encoding="utf-8").splitlines()
    for declaration in Project().read(str(path)):
        above = "\n".join(lines[: declaration.location.line])
        yield declaration, re.findall(r"-- expect: (\w+)", above)[-1]


MISREAD = [
    path
    for path in sorted((CASES / "misread").rglob("*.lean"))
    if "-- expect" in path.read_text(encoding="utf-8")
]


@pytest.mark.parametrize(
    "path",
    [*MISREAD, CASES / "slips_wider.lean"],
    ids=lambda path: path.relative_to(CASES).as_posix(),
)
def test_what_is_easy_to_misread_gets_no_wrong_verdict(path):
    """A check that is cut short is open, which is never wrong."""
    for declaration, truth in labelled(path):
        verdict = check(replace(declaration, is_sorry=False), Settings(timeout=0.7)).verdict
        allowed = SETTLING[truth] | TOLERATED[truth] | {"unknown", "unsupported"}
        assert verdict in allowed, declaration.name
