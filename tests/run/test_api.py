"""The Python API."""

import pickle
from pathlib import Path

import pytest

import checker
from checker import Nat, RunError, Verdict, theorem

QUICK = {"engines": ["search"], "timeout": 120}


def test_a_false_proposition_is_refuted_and_shows_why():
    found = checker.check("∀ n : ℕ, n - 1 + 1 = n", **QUICK)
    assert found.verdict is Verdict.REFUTED and found.failed and not found
    assert [(each.name, each.value) for each in found.counterexample.variables] == [("n", "0")]
    assert found.statement in repr(found) and "refuted" in repr(found)
    assert "refuted" in found._repr_html_()


@pytest.mark.parametrize("text", ["1 = 2 -- no theorem", "@[simp]theorem t : 1 = 2 := sorry"])
def test_a_proposition_is_told_from_a_declaration(text):
    assert checker.check(text, **QUICK).verdict is Verdict.REFUTED


def test_results_are_true_only_if_all_pass():
    assert checker.check_all("1 = 1", **QUICK) and not checker.check_all("1 = 1", "1 = 2", **QUICK)


def test_a_spec_is_checked_as_it_is():
    @theorem("four")
    def four(given):
        return checker.number(2, Nat) + 2 == 4

    assert checker.check(four, **QUICK).verdict is Verdict.PROVED
    assert checker.check(four, **QUICK)


def test_an_audit_finds_a_needed_hypothesis():
    found = checker.audit("theorem t (n : ℕ) (h : 0 < n) : n - 1 + 1 = n := sorry", **QUICK)
    assert [(h.name, h.status) for h in found.audit.hypotheses] == [("h", "needed")]


def test_a_file_is_read_afresh_wherever_the_caller_now_is(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for number, failed in (2, []), (3, ["b"]):
        Path("T.lean").write_text(f"theorem a : 1 = 1 := rfl\ntheorem b : 2 = {number} := sorry")
        found = checker.check_all(Path("T.lean"), **QUICK)
        assert [each.name for each in found] == ["a", "b"]
        assert [each.name for each in found.failed] == failed
    assert '"verdict": "refuted"' in found.render("json")
    assert [path.name for path in tmp_path.iterdir()] == ["T.lean"]


@pytest.mark.parametrize(
    "subject, options, error",
    [
        ("example : 1 = 1 := rfl\nexample : 2 = 2 := rfl", QUICK, RunError),
        ("", QUICK, RunError),
        ("Missing.lean", QUICK, RunError),
        (3, QUICK, TypeError),
        ("1 = 1", {"timeout": 0}, ValueError),
        ("1 = 1", {"max_size": 1.5}, ValueError),
        ("1 = 1", {"engines": ["guess"]}, ValueError),
    ],
)
def test_misuse_raises(subject, options, error):
    with pytest.raises(error):
        checker.check(subject, **options)


def test_a_row_gets_one_verdict_and_never_raises():
    header, claim = "def f (n : ℕ) := n + n", "```lean\ntheorem t : f 2 = 5 := by\n```"
    row = {"name": "row", "header": header, "formal_statement": claim}
    found = checker.check_all(row, {**row, "formal_statement": None}, "1 = 1", **QUICK)
    assert [each.verdict for each in found] == ["refuted", "unsupported", "proved"]
    assert checker.check(claim, header=header, **QUICK).verdict == "refuted"
    assert checker.check("", header="", **QUICK).verdict == "unsupported"


def test_a_row_that_looks_like_a_file_is_not_opened(tmp_path):
    (spec := tmp_path / "spec.py").write_text("raise SystemExit")
    found = checker.check_all(str(spec), "1 = 2 -- from A.lean", header="", **QUICK)
    assert [each.verdict for each in found] == ["unsupported", "refuted"]
    (rows := tmp_path / "set.jsonl").write_text('{"formal_statement": "c = 1"}')
    assert checker.check(str(rows), header="def c := 2", **QUICK).verdict == "refuted"


def test_the_result_for_a_long_sum_can_be_pickled():
    found = checker.check(f"∀ x : ℕ, {' + '.join('x' * 600)} = 1", **QUICK)
    copy = pickle.loads(pickle.dumps(found))
    assert (copy.verdict, copy.statement) == ("refuted", found.statement)


@pytest.mark.parametrize("ending", ["", " :=", " := by\n"])
def test_a_statement_whose_proof_is_left_out_counts_as_unproved(ending):
    assert checker.check(f"theorem t : 1 = 2{ending}", **QUICK).result.declaration.is_sorry


def test_effort_sets_how_far_an_open_theorem_is_searched():
    claim = "theorem t (xs : List ℕ) : xs.reverse.length = xs.length"
    assert checker.check(claim, effort="quick", **QUICK).round == 1
    with pytest.raises(ValueError, match="thorough"):
        checker.check(claim, effort="hard")


def test_text_is_searched_fully_even_if_it_has_a_proof(tmp_path):
    text = "theorem t (l : List Bool) : l.reverse.reverse = l := by simp"
    (tmp_path / "A.lean").write_text(text)
    assert (checker.check(text).round, checker.check(tmp_path / "A.lean").round) == (2, 1)
