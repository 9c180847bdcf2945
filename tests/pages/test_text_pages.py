"""Text copies of pages, and the real pages in ../shared."""

import json
from functools import cache
from runpy import run_path

import pytest

from checker.lean import SourceError
from checker.lean.pages import read_page
from checker.logic.definitions import Origin
from checker.logic.statement import project_definitions
from checker.printing.lean import show_statement
from checker.spec.modules import collecting
from tests.support import ROOT, SHARED, needs_shared

COPY = """Documentation

Demo.Dice

The theorem below is easy.
structure of the proof: by cases.

source
def Dice.mean (n : ℕ) :
ℚ

For instance:
theorem quoted (n : ℕ) : n = 1 := by simp

Equations
• Dice.mean n = (↑n + 1) / 2
Instances For
    source
    @[simp]
    theorem Dice.mean_pos
    (n : ℕ) :

    0 < mean n ∧
      mean n ≤ ↑n + 1
    The mean is positive.

    Bounds #

theorem Dice.mean_six : mean 6 = 7 / 2

Other dice #"""
SAVED = {
    "with a byte-order mark": lambda text: "\ufeff" + text,
    "with CRLF": lambda text: text.replace("\n", "\r\n"),
    "with trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "with wide spaces": lambda text: text.replace(" : ", "\xa0:  "),
}


def read(text, path="dice.txt"):
    return read_page(path, text.encode(), catalogue)


@cache
def catalogue():
    with collecting() as specs:
        for path in sorted((ROOT / "theorems").glob("[a-z]*.py")):
            run_path(str(path))
    return project_definitions(*(root for spec in specs for root in spec.statement.roots))


def test_declarations_are_told_from_prose():
    first, second = read(COPY)
    assert (first.name, first.location.line, first.module) == ("Dice.mean_pos", 20, "Demo.Dice")
    assert show_statement(first.statement) == (
        "(n : ℕ) : 0 < Dice.mean n ∧ Dice.mean n ≤ (↑n : ℚ) + 1"
    )
    assert (first.description, first.is_sorry) == ("The mean is positive.", None)
    assert second.statement and not second.description


@pytest.mark.parametrize("way", SAVED)
def test_how_a_copy_is_saved_changes_nothing(way):
    assert read(SAVED[way](COPY)) == read(COPY)


def test_lines_that_end_in_cr_alone_are_named_as_the_cause():
    with pytest.raises(SourceError, match="end in CR alone"):
        read(COPY.replace("\n", "\r"))


def test_a_copy_cannot_show_that_a_structure_has_no_more_fields():
    (found,) = read("structure Coin : Type\np : ℚ\n\ntheorem t (c : Coin) : c.p ≤ 1")
    assert not found.statement


def test_other_text_is_no_page():
    with pytest.raises(SourceError, match="not a doc-gen4 page"):
        read("theorem t : 1 = 1 := rfl\nShopping list")


def shared_page(name):
    return (SHARED / "pages" / name).read_text(encoding="utf-8")


@needs_shared
def test_the_linglib_pages_are_read_in_full():
    found = read(shared_page("polya_urn.txt")) + read(shared_page("posterior.txt"))
    assert [each.reason for each in found] == [""] * 40
    reached = project_definitions(*(root for each in found for root in each.statement.roots))
    assert {each.name.rpartition(".")[2]: each.origin for each in reached} == {
        "countVec": Origin.ASSUMED,
        "polyaUrnPredictive": Origin.ASSUMED,
        "polyaUrnProb": Origin.PROJECT,
    }


@needs_shared
def test_each_edit_is_read_and_changes_one_fingerprint():
    for line in (SHARED / "cases" / "edits.jsonl").read_text(encoding="utf-8").splitlines():
        edit = json.loads(line)
        text = shared_page(edit["page"])
        start = text.index(f"theorem {edit['theorem']} ")
        end = text.find("theorem ", start + 1)
        changed_text = text[start : max(end, 0) or None].replace(edit["old"], edit["new"], 1)
        edited = read((text[:start] if "def " in text else "") + changed_text)
        before = {each.fingerprint for each in unedited(edit["page"])}
        (changed,) = [each for each in edited if each.fingerprint not in before]
        assert changed.name == edit["theorem"]
        assert changed.statement, changed.reason


@cache
def unedited(name):
    return read(shared_page(name))


@needs_shared
def test_most_of_the_mathlib_pages_are_read():
    paths = sorted((SHARED / "pages" / "mathlib").iterdir())
    found = [each for path in paths for each in read_page(path.name, path.read_bytes())]
    assert len(found) == 417
    assert sum(bool(each.statement) for each in found) >= 360
    assert all(each.statement or ".html:" in each.reason for each in found)
