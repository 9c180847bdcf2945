"""The catalogue against the pages that it follows, those pages against edits, and its audit."""

import json
import re
from collections import Counter
from functools import cache

import pytest

from checker.judge.check import check
from checker.judge.compare import compare, pair_up
from checker.judge.results import Change
from checker.judge.settings import Settings
from checker.judge.verdict import Verdict
from checker.lean.pages import read_page
from checker.run.specs import catalogue
from tests.support import SHARED, needs_shared

SETTINGS = Settings(timeout=120)
PAGES = ("polya_urn.txt", "posterior.txt")
EDITS = SHARED / "cases" / "edits.jsonl"


def text_of(page):
    return (SHARED / "pages" / page).read_text(encoding="utf-8")


@cache
def read(text):
    return read_page("page.txt", text.encode(), lambda: catalogue().definitions)


def changes(old, new):
    return {(p.new or p.old).name: compare(p, SETTINGS).change for p in pair_up(old, new)}


def edited(text, name, old, new):
    at = text.index(old, re.search(rf"theorem {re.escape(name)}\s", text).end() - 1)
    return text[:at] + new + text[at + len(old) :]


def labelled_edits():
    lines = EDITS.read_text(encoding="utf-8").splitlines() if EDITS.exists() else []
    return list(map(json.loads, lines))


@needs_shared
def test_every_spec_is_the_statement_on_its_page():
    theorems = [theorem for page in PAGES for theorem in read(text_of(page))]
    assert Counter(changes(catalogue().theorems, theorems).values()) == {Change.SAME: 40}


@needs_shared
@pytest.mark.parametrize("edit", labelled_edits(), ids=lambda edit: edit["theorem"])
@pytest.mark.slow
def test_an_edit_gets_its_label(edit):
    text, name = text_of(edit["page"]), edit["theorem"]
    new = read(edited(text, name, edit["old"], edit["new"]))
    found = changes(read(text), new)
    change = found.pop(name)
    assert set(found.values()) == {Change.SAME}
    if edit["kind"] == "false":
        assert change in (Change.STRONGER, Change.WEAKER, Change.CHANGED)
        [theorem] = (theorem for theorem in new if theorem.name == name)
        assert check(theorem, SETTINGS).verdict is Verdict.REFUTED
    else:
        assert change == edit["kind"]


@needs_shared
@pytest.mark.parametrize("trivial", ["True", "(1 : ℕ) = 1"])
def test_a_trivial_conclusion_is_weaker(trivial):
    """Even in place of one that is as true, with no hypothesis."""
    text, name = text_of("posterior.txt"), "MeasureTheory.Measure.comp_apply_singleton"
    emptied = edited(text, name, "(μ.bind ⇑κ) {x} = ∑ ω : Ω, μ {ω} * (κ ω) {x}", trivial)
    assert changes(read(text), read(emptied))[name] is Change.WEAKER


@needs_shared
def test_an_edited_body_flags_every_theorem_that_uses_it():
    text = text_of("polya_urn.txt")
    old = read(text)
    found = changes(old, read(text.replace("ℝ (∑ c : α, x c))", "ℝ (∑ c : α, x c + 1))")))
    assert found == {
        theorem.name: Change.CHANGED if "polyaUrnProb " in theorem.text else Change.SAME
        for theorem in old
    }
