"""Cross references, derived from the catalogue and from Lean files."""

from dataclasses import replace

import pytest
from selectolax.lexbor import LexborHTMLParser

from checker import check_all
from checker.judge.results import Change, Comparison, Report, Result
from checker.logic.definitions import Location
from checker.report import render
from checker.report.references import References
from checker.report.show import show
from tests.report import samples

LEAN = """\
namespace Demo
def double (n : ℕ) : ℕ := n + n
def quadruple (n : ℕ) : ℕ := double (double n)

theorem double_zero : double 0 = 0 := rfl
theorem double_iff : double 1 = 2 ↔ True := by decide

/-- Four times nothing. -/
theorem quadruple_zero : quadruple 0 = 0 := by
  -- not by Other.lonely
  have := double_iff.mpr trivial
  simp [quadruple, double_zero, later]

theorem later : (1 : ℕ) = 1 := sorry
end Demo

namespace Other
theorem double_zero : (2 : ℕ) = 2 := rfl
theorem lonely : (3 : ℕ) = 3 := by have := double_zero; have := Demo.later; rfl
end Other
"""


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    path = tmp_path_factory.mktemp("references") / "Demo.lean"
    path.write_text(LEAN, encoding="utf-8")
    return Report("check", tuple(each.result for each in check_all(path, engines=["search"])))


def names(targets):
    return [target.name for target in targets]


def test_a_proof_cites_the_theorems_that_lean_would_find(report):
    theorems = {theorem.name: theorem for theorem in References(report).theorems}
    assert names(theorems["Demo.quadruple_zero"].cites) == ["Demo.double_iff", "Demo.double_zero"]
    assert names(theorems["Other.lonely"].cites) == ["Other.double_zero", "Demo.later"]
    assert names(theorems["Demo.double_zero"].cited_by) == ["Demo.quadruple_zero"]


def test_definitions_are_followed_both_ways(report):
    references = References(report)
    assert names(references.theorems[2].uses) == ["Demo.quadruple", "Demo.double"]
    assert set(names(references.concepts[0].used_by)) == {
        "Demo.double_zero",
        "Demo.double_iff",
        "Demo.quadruple",
        "Demo.quadruple_zero",
    }


def test_show_gives_the_line_the_proof_status_and_the_citations(report):
    text = " ".join(show(report, "quadruple_zero", width=500).split())
    assert "Four times nothing." in text
    assert (
        "Demo.quadruple_zero at " in text and "Demo.lean:9 Lean proof has no sorry by have" in text
    )
    assert "later] Cites double_iff, double_zero" in text
    assert "Demo.lean:14 Lean proof uses sorry Cited by Other.lonely" in " ".join(
        show(report, "later", width=500).split()
    )


@pytest.mark.parametrize("as_link", [False, True])
@pytest.mark.parametrize(
    ("change", "words"), [(Change.SAME, "matches the spec"), (Change.WEAKER, "It assumes more.")]
)
def test_a_spec_is_set_beside_its_lean_theorem(as_link, change, words):
    spec = samples.spec("sum_polyaUrnPredictive")
    lean = replace(
        spec,
        is_spec=False,
        location=Location("Urn.lean", 7),
        literature=(),
        source_url="https://example.org/Urn.lean#L7",
    )
    linked = Result(lean, samples.PROVED, comparison=Comparison(change, "It assumes more.", spec))
    alone = Result(spec, samples.PROVED)
    report = Report("link", (linked,)) if as_link else Report("check", (alone,), (linked,))
    text = show(report, spec.name, width=500)
    for part in (words, "polya_urn.py:", "Urn.lean:7", lean.source_url, "Pitman"):
        assert part in text


def test_a_spec_and_its_lean_theorem_count_as_one_user():
    specs = [samples.spec(name) for name in ("countVec_zero", "sum_countVec")]
    lean = [replace(each, is_spec=False, location=Location("Urn.lean", 1)) for each in specs]
    references = References(Report("check", tuple(Result(d, samples.PROVED) for d in specs + lean)))
    assert references.concepts[0].used_by == references.theorems[:2]


def test_mathlib_ideas_are_followed_but_not_its_notation():
    theorems = {theorem.name: theorem for theorem in References(samples.audited()).theorems}
    assert set(names(theorems["ProbabilityTheory.posterior_apply_singleton"].uses)) == {
        "ProbabilityTheory.posterior",
        "MeasureTheory.Measure.bind",
    }


def test_anchors_stay_apart():
    results = tuple(samples.unread(name) for name in ("a", "A", "a-1", "a", "top", ""))
    theorems = References(Report("check", results), str.lower, ("top",)).theorems
    assert len({"top", "", *(theorem.anchor for theorem in theorems)}) == 8


def test_a_dependent_pair_is_none_of_the_projects_definitions(tmp_path):
    path = tmp_path / "Pairs.lean"
    source = """def size (n : Nat) := n + 1
theorem t (p : Σ n : Nat, Fin (size n)) : p = p := rfl"""
    path.write_text(source, encoding="utf-8")
    results = tuple(each.result for each in check_all(path, engines=["search"]))
    assert names(References(Report("check", results)).theorems[0].uses) == ["size"]


def test_what_stands_for_an_unread_part_is_no_definition():
    source = "def f (n : ℕ) : ℕ := if n = 0 then 0 else mystery n\ntheorem t : f 0 = 0 := rfl"
    results = tuple(each.result for each in check_all(source, engines=["search"]))
    assert names(References(Report("check", results)).concepts) == ["f"]
    assert "`unread_1` stands for a part" in render(Report("check", results), "markdown")


def test_search_covers_a_constant_that_only_a_definition_mentions():
    source = """import Mathlib
noncomputable def up (x : ℝ) : ℝ := (ascPochhammer ℝ 2).eval x
theorem t : up 0 = 0 := sorry"""
    results = tuple(each.result for each in check_all(source, engines=["search"]))
    card = LexborHTMLParser(render(Report("check", results), "html")).css_first(".theorem")
    assert "ascPochhammer" in card.attributes["data-search"]
