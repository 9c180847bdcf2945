"""Strings, types and recursive definitions in each format."""

import json
import re
from xml.etree import ElementTree

import pytest

from checker.judge.results import Report, Result
from checker.judge.verdict import undecided
from checker.lean import read_text
from checker.report import render
from checker.report.layout import statement_lines
from checker.report.show import show
from tests.report.test_documents import page

AWKWARD = r'''"</script></noscript> ``` $x$ \\input{a} ]]> | ( \x1b[2J \u202e\n @me"'''
SOURCE = f"""
inductive Tree (α : Type) where | leaf | node (left : Tree α) (key : α)
structure Word where
  text : String
  h : text ≠ ""
def Tree.size {{α : Type}} : Tree α → ℕ | .leaf => 0 | .node l _ => l.size + 1
inductive Ev : ℕ → Prop where | zero : Ev 0 | step (n : ℕ) : Ev n → Ev (n + 2)
def awkward : String := {AWKWARD}
theorem t (t : Tree Word) (h : Ev t.size) : awkward = {AWKWARD} := sorry
"""


@pytest.fixture(scope="module")
def report():
    [declaration] = read_text(SOURCE)
    return Report("check", (Result(declaration, undecided("Open."), failed=True),))


def test_definitions_are_shown_as_lean(report):
    text = show(report, "t", width=200)
    for expected in (
        "inductive Tree (α : Type*) where | leaf | node (left : Tree α) (key : α)",
        'structure Word where (text : String) (h : text ≠ "")',
        "def Tree.size {α : Type*} : Tree α → ℕ | .leaf => 0 | .node l _ => l.size + 1",
        "the least predicate",
        f"def awkward : String := {AWKWARD}",
    ):
        assert expected in text


@pytest.mark.parametrize("format", ["markdown", "html"])
def test_a_string_stays_text_in_a_document(report, format):
    document = page(report, format)
    assert len(document.css("script")) == (format == "html")
    assert not document.css("code.latex")
    for formula in document.css("code.language-math"):
        assert not re.search(r"[$`<|]|\\input", formula.text())


@pytest.mark.parametrize("format", ["text", "markdown", "html", "json", "sarif", "junit"])
def test_no_control_character_of_a_string_is_written(report, format):
    text = render(report, format)
    assert not re.search("[\x1b\u202e]", text)
    {"json": json.loads, "sarif": json.loads, "junit": ElementTree.fromstring}.get(format, str)(
        text
    )


def test_a_line_never_breaks_inside_a_string():
    lines = statement_lines(""": f "a ( b c d e f g" ' ' '"' = g "h \\" i j k" x""", 12)
    assert {'"a ( b c d e f g"', '"h \\" i j k"'} <= set(map(str.strip, lines))


def test_a_long_definition_has_a_line_for_each_alternative():
    assert statement_lines("def f : C → ℕ | .red => 1 | .green => 2", 30) == [
        "def f : C → ℕ",
        "  | .red => 1",
        "  | .green => 2",
    ]
