"""Which theorems a proof names, and the text of the proof."""

import pytest

from checker.lean.reader import read_text

BEFORE = """\
theorem top : True := trivial
namespace Foo
theorem trans : True := trivial
theorem step : True ↔ True := Iff.rfl
protected theorem hidden : True := trivial
def value := 1
end Foo
namespace Bar
theorem step : True := trivial
theorem only_bar : True := trivial
end Bar
"""


def last(text):
    return read_text(BEFORE + text)[-1]


@pytest.mark.parametrize(
    ("proof", "cited"),
    [
        ("trans", ["Foo.trans"]),
        ("step.mp top", ["Foo.step", "top"]),
        ("by simp [Bar.step, _root_.top, value]", ["Bar.step", "top"]),
        ("h.trans h", []),
        ("(id h).trans (h.1.trans h) |>.trans .trans", []),
        ("by exact only_bar", []),
        ("by\n  open Bar in exact only_bar", ["Bar.only_bar"]),
        ("hidden", []),
        ("Foo.hidden", ["Foo.hidden"]),
        ('by\n  -- top\n  trace "top"\n  /- step -/ simp [-step]', []),
        ("by\n  trans 1\n  · trans", []),
        ("by\n  apply trans", ["Foo.trans"]),
        ("fun top => top.foo", []),
        ("by\n  have := top\n  intro top step\n  exact step", ["top"]),
        ("by\n  obtain ⟨a, ⟨top,\n    step⟩⟩ := h\n  exact top step", []),
        ("by\n  rcases top with a | step\n  exact step", ["top"]),
        ("by\n  induction h with\n  | step top => exact top", []),
        ("by\n  by_cases top : p\n  exact top", []),
        ("f (step := top)", ["top"]),
        ("{\n  step a b := top }", ["top"]),
        ("t h", []),
    ],
)
def test_a_name_is_resolved_as_lean_would(proof, cited):
    assert list(last(f"namespace Foo\ntheorem t (h : True) : True := {proof}").cites) == cited


@pytest.mark.parametrize(
    ("text", "cited"),
    [
        ("theorem t : True := trans", []),
        ("open Foo\ntheorem t : True := trans", ["Foo.trans"]),
        ("open Foo hiding trans\ntheorem t : True := trans", []),
        ("open Foo Bar\ntheorem t : True := step", []),
        ("theorem Bar.t : True := step", ["Bar.step"]),
        ("theorem t (top : True) : True := top", []),
        ("theorem t (Foo : X) : True := Foo.trans", []),
        ("variable (a top : True)\ninclude top\ntheorem t : True := top", []),
        ("theorem Bar.top : True := top", []),
    ],
)
def test_scopes_and_hypotheses_decide_what_a_name_means(text, cited):
    assert list(last(text).cites) == cited


def test_a_proof_keeps_its_lines_and_a_long_one_is_cut():
    text = 'theorem t : True := by\n    -- why\n    have := "é"\n    · exact\n        top\n\n'
    assert last(text).proof == 'by\n  have := "é"\n  · exact\n      top'
    long = last("theorem t : True := by" + "\n  skip" * 50 + "\n  exact top")
    assert long.proof.split("\n")[-2:] == ["  skip", "  …"]
    assert long.cites == ("top",)


def test_line_endings_and_tabs_change_nothing():
    text = BEFORE + "theorem t : True := by\n  intro step\n  exact Bar.step top\n"
    clean, saved = (
        read_text(text)[-1],
        read_text(text.replace("\n", " \r\n").replace("  ", "\t"))[-1],
    )
    assert (saved.proof, saved.cites) == (clean.proof, ("Bar.step", "top"))
