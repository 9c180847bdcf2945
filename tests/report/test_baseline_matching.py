"""A verdict in a baseline is about a statement, whatever it is called and wherever it stands."""

import json

import pytest

from checker.judge.results import Reading, Result
from checker.judge.verdict import Judgement, Verdict
from checker.lean import read_text
from checker.logic.definitions import Location
from checker.logic.statement import Declaration
from checker.report.baseline import Baseline, Saved, load_baseline

REFUTED, PROVED, UNSUPPORTED = Verdict.REFUTED, Verdict.PROVED, Verdict.UNSUPPORTED


def result(name, statement, path="A.lean", *, timed_out=False, text=""):
    declaration = Declaration(name, Location(path, 1), None, text=text)
    judgement = Judgement(Verdict.UNKNOWN, "", timed_out=timed_out)
    return Result(declaration, judgement, printed=Reading(statement))


@pytest.mark.parametrize(
    ("name", "verdict", "now", "expected"),
    [
        ("example_1", REFUTED, result("example_1", ": 1 = 3"), None),
        ("example_1", PROVED, result("example_1", ": 1 = 3"), None),
        ("example_1", REFUTED, result("N.example_4", ": 1 = 2", "B.lean"), REFUTED),
        ("t", REFUTED, result("t", ": 1 = 3"), None),
        ("t", REFUTED, result("t", ": 1 = 3", "B.lean"), None),
        ("t", Verdict.TESTED, result("t", ": 1 = 3"), None),
        ("t", PROVED, result("t", ": 1 = 3"), PROVED),
        ("t", REFUTED, result("N.t", ": 1 = 2", "B.lean"), REFUTED),
        ("t", REFUTED, result("u", ": 1 = 2"), REFUTED),
        ("t", REFUTED, result("u", ": 1 = 2", "B.lean"), None),
        ("t", PROVED, result("t", ": 1 = 2", timed_out=True), PROVED),
        ("t", PROVED, result("t", ": 1 = 3", timed_out=True), None),
        ("example_1", PROVED, result("example_1", "", timed_out=True), PROVED),
        ("example_1", REFUTED, result("example_1", ""), None),
        ("t", UNSUPPORTED, result("t", ": (1 : ℕ) = 2", text=":\n  1=2"), UNSUPPORTED),
    ],
)
def test_which_verdict_a_result_had(name, verdict, now, expected):
    assert Baseline([Saved(name, verdict, "A.lean", ": 1 = 2")]).verdicts([now]) == [expected]


def test_a_copy_of_a_known_failure_is_new():
    baseline = Baseline([Saved("t", REFUTED, "A.lean", ": 1 = 2")])
    now = [result("u", ": 1 = 2"), result("t", ": 1 = 2", "B.lean"), result("t", ": 1 = 2")]
    assert baseline.verdicts(now) == [None, None, REFUTED]


@pytest.mark.parametrize("name", ["t", "example_1"])
def test_a_failure_to_read_stays_known(name):
    baseline = Baseline([Saved(name, Verdict.ERROR, "A.lean", "")])
    assert baseline.verdicts([result(name, "")]) == [Verdict.ERROR]


def test_strings_that_were_saved_in_hexadecimal():
    baseline = Baseline([Saved("t", UNSUPPORTED, "A.lean", ': f "6162" = 1')])
    now = [result("t", "", text=f': f "{text}" = 1') for text in ("ac", "ab")]
    assert baseline.verdicts(now) == [None, UNSUPPORTED]


DATA = """
inductive C | a | b
structure P where
  x : ℕ
def C.next : C → C | .a => .b | .b => .a
"""


@pytest.mark.parametrize(
    ("source", "printed_by_0_1_0", "is_known"),
    [
        ("(c : C) : c.next = c", "(c : C) : C.next c = c", True),
        ("(p : P) : p = ⟨1⟩", "(p : P) : p = P.mk 1", True),
        ("(n : ℕ) : decide (n < 3) = true", "(n : ℕ) : Decidable.decide (n < 3) = Bool.true", True),
        (
            "(n : ℕ) : (match n with | 0 => 1 | k + 1 => k) = n",
            "(n : ℕ) : (if n = 0 then 1 else n - 1) = n",
            True,
        ),
        ("(s : Finset ℕ) : s.card = 2", "(s : Finset ℕ) : s.card = 1", False),
    ],
)
@pytest.mark.parametrize("keyword", ["theorem t", "example"])
@pytest.mark.parametrize("head", [{}, {"statement_format": 2}])
def test_data_that_was_printed_in_another_way(
    tmp_path, source, printed_by_0_1_0, is_known, keyword, head
):
    (declaration,) = read_text(f"{DATA}{keyword} {source} := sorry")
    saved = {"name": declaration.name, "verdict": "refuted", "statement": printed_by_0_1_0}
    (tmp_path / "old.json").write_text(json.dumps({"format": 1, **head, "results": [saved]}))
    now = Result(declaration, Judgement(REFUTED, ""))
    expected = REFUTED if is_known and not head else None
    assert load_baseline(tmp_path / "old.json").verdicts([now]) == [expected]


@pytest.mark.parametrize(
    ("source", "saved", "is_known"),
    [
        ("(k : ℕ+) : k = 3", "(k : PNat) : k = PNat.ofNat 3", True),
        ("(i : Fin 2) : i = ⟨0, by omega⟩", "(i : Fin 2) : i = Fin.mk 0 ⋯", True),
        ("(i : Fin 2) : i = ⟨1, by omega⟩", "(i : Fin 2) : i = Fin.mk 0 ⋯", False),
        ("(k : ℕ) : Nat.add k 1 = 3", "(k : ℕ) : k.add 1 = 2", False),
    ],
)
def test_spellings_that_were_no_lean(tmp_path, source, saved, is_known):
    (declaration,) = read_text(f"theorem t {source} := sorry")
    results = [{"name": "t", "verdict": "refuted", "statement": saved}]
    (tmp_path / "old.json").write_text(json.dumps({"format": 1, "results": results}))
    now = Result(declaration, Judgement(REFUTED, ""))
    assert load_baseline(tmp_path / "old.json").verdicts([now]) == [REFUTED if is_known else None]


SETS = "(s t : Finset ℕ)"


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("(a b : ℕ) (h : a < b) : a = b", "(b x₁ : ℕ) (h' : b < x₁) : b = x₁", True),
        ("(a b : ℕ) : a < b", "(a b : ℕ) : b < a", False),
        ("(a b : ℕ) : a < b", "(a b : ℕ) : a < a", False),
        ("(a : ℕ) : a < 1", "(a : ℤ) : a < 1", False),
        ("(a : ℕ) : a = 0", "(a : ℕ) : a = a", False),
        (": ∀ a : ℕ, a < 1", "(b : ℕ) : b < 1", True),
        ("{α : Type} (A : Set α) : Aᶜ = A", "{β : Type} (B : Set β) : Bᶜ = B", True),
        (f"{SETS} : s.card = 1", "(card u : Finset ℕ) : card.card = 1", True),
        (f"{SETS} : s.card = 1", f"{SETS} : t.card = 1", False),
        (f"{SETS} : ∑ i ∈ s, i = ∑ i ∈ t, i", f"{SETS} : ∑ i ∈ s, i = ∑ j ∈ t, j", True),
        (f"{SETS} : ∑ i ∈ s, ∑ j ∈ t, i = 0", f"{SETS} : ∑ j ∈ s, ∑ i ∈ t, i = 0", False),
        ("(n : ℕ) : (∃ n, n < 0) ∨ n = 1", "(n : ℕ) : (∃ k, k < 0) ∨ n = 1", True),
        (": ∃ (a : ℕ) (b : ℤ), a < b", ": ∃ (b : ℕ) (a : ℤ), b < a", True),
        (": ∃! a : ℕ, a < 2", ": ∃! b : ℕ, b < 2", True),
        (": {a : ℕ | a < 2} = ∅", ": {b : ℕ | b < 2} = ∅", True),
        ("(a b : ℕ) : ({a} : Set ℕ) = ∅", "(a b : ℕ) : ({b} : Set ℕ) = ∅", False),
        ("(a b : ℕ) : (a : ℝ) = 0", "(a b : ℕ) : (b : ℝ) = 0", False),
        ("(f : ℕ → ℕ) : f = fun a => a + 1", "(g : ℕ → ℕ) : g = fun f => f + 1", True),
        ("(x : ℝ) : Real.exp x = 0", "(x : ℝ) : Real.log x = 0", False),
    ],
)
@pytest.mark.parametrize("is_read", [True, False])
def test_bound_names_do_not_count(old, new, is_same, is_read):
    def printed(signature):
        (declaration,) = read_text(f"theorem t {signature} := sorry")
        assert declaration.statement, declaration.reason
        return Reading.of(declaration).statement

    if not is_read and old.startswith(": ∀"):
        is_same = False  # only the printer moves a leading ∀ among the binders
    form = printed if is_read else str
    baseline = Baseline([Saved("t", REFUTED, "A.lean", form(old))])
    now = result("t", form(new))
    assert baseline.verdicts([now]) == [REFUTED if is_same else None]
