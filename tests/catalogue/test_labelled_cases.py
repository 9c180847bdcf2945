"""The whole pipeline on the labelled statements of ../shared/cases."""

import re
from collections import Counter

import pytest

from checker.judge.check import check
from checker.judge.results import Settings
from checker.lean import read_text
from tests.support import SHARED, needs_shared

PROOFS = {"proved", "proved-finite"}
OPEN = {"bounded", "tested", "unknown"}
# The verdicts that settle each label, and the others that are not wrong.
SETTLING = {"true": PROOFS, "false": {"refuted"}, "vacuous": {"vacuous"}}
TOLERATED = {"true": OPEN - {"unknown"}, "false": OPEN, "vacuous": PROOFS | {"unknown"}}


@needs_shared
@pytest.mark.parametrize(
    ("file", "least"),
    [
        ("reading", {"true": 19, "false": 21}),
        ("slips", {"false": 10, "vacuous": 2}),
        ("needles", {"false": 14}),
        ("probability", {"true (tier 1)": 17, "true (tier 2)": 9, "false": 33, "vacuous": 4}),
    ],
)
def test_no_verdict_is_wrong_and_enough_are_settled(file, least):
    source = (SHARED / "cases" / f"{file}.lean").read_text(encoding="utf-8")
    labels = re.findall(r"-- expect: ((\w+)(?: \(tier \d\))?)", source)
    settled = Counter()
    for (label, truth), declaration in zip(labels, read_text(source), strict=True):
        verdict = check(declaration, Settings(timeout=60)).verdict
        assert verdict in SETTLING[truth] | TOLERATED[truth], declaration.name
        settled[label] += verdict in SETTLING[truth]
    assert settled >= Counter(least)
