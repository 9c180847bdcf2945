"""Clashes among instances, and recurrences. The other engines are left out, to save their time."""

import math
import pickle

import pytest

from checker.engines.evidence import Budget
from checker.judge.check import check
from checker.judge.quantified import reconsidered
from checker.judge.results import Result
from checker.judge.settings import Settings
from checker.judge.verdict import Verdict, undecided
from checker.lean import read_text
from checker.report.details import describe

ROOTS = "(S : Set ℤ) (hpos : ∀ z ∈ S, 0 < z) (h9 : 9 ∈ S) (hx : 1 ∉ S)"
TABLE = """(t : ℕ → ℕ → ℕ) (h0 : ∀ j, t 0 j = j + 3) (h1 : ∀ i, t (i + 1) 0 = 2)
    (h2 : ∀ i j, t (i + 1) (j + 1) = t i (t (i + 1) j))"""
BOTH_WAYS = "(f : ℤ → ℤ) (h : ∀ x, f x + 2 * x = -f (x - 1) + x % 3) (h5 : f 5 = 1)"


def declared(signature):
    [declaration] = read_text(f"theorem t {signature} := sorry\n")
    assert declaration.statement is not None, declaration.reason
    return declaration


def judged(signature):
    def again(statement):
        return reconsidered(statement, Settings(), Budget(math.inf), undecided(""), again)

    return again(declared(signature).statement)


@pytest.mark.parametrize(
    ("signature", "clash", "points"),
    [
        ("(k : ℕ) (hk : 0 < k) (h : ∀ n : ℕ, n + 1 ∣ 6) : k = 2", "h", ["3"]),
        ("(p : List ℕ → Prop) (h : ∀ l, p l = True ∧ l ≠ []) : p []", "h", ["[]"]),
        (f"{ROOTS} (hr : ∀ z, z * z ∈ S → z ∈ S) : 2 ∈ S", "hpos h9 hr", ["-3", "-3"]),
        ("(g : ℕ+ → ℕ+) (h : ∀ n, g (2 * n) + g n = g 2) : g 1 = 1", "h", ["⟨1, sorry⟩"]),
        ("(M : ℕ → ℕ) (h : ∀ n, (M n).choose n < 1 + n * M 0) : M 1 = 1", "h", ["0"]),
        ("(M : ℕ → ℕ) (h : ∀ n, IsGreatest {m | m * n < 9} (M n)) : M 1 = 1", "h", ["0"]),
        ("{α : Type} (r : α → α → Prop) (a : α) (h : ∀ x y, r x y ↔ ¬r y x) : r a a", "h", ["a"]),
    ],
)
def test_instances_clash(signature, clash, points):
    judgement = judged(signature)
    assert judgement.verdict is Verdict.VACUOUS
    assert judgement.evidence[0].clash == tuple(clash.split())
    assert [each.values[0].value for each in judgement.consequences] == points


@pytest.mark.parametrize(
    "signature",
    [
        f"{ROOTS} (hr : ∀ z, 0 < z → z * z ∈ S → z ∈ S) : 2 ∈ S",
        # Each holds where a type is empty, and so has no instance to clash.
        "{α : Type} (r : α → α → Prop) (h : ∀ x y, r x y ↔ ¬r y x) : Nonempty α",
        "(g : Fin n → Fin n) (h : ∀ i, g i < g i) (k : ∀ p : 0 < n, g ⟨0, p⟩ = ⟨0, p⟩) : n = 1",
        "(h : ∀ x : {x : ℕ // x < 0}, x.val = 7) (f : ℕ → ℕ) : f 0 = 1",
        "(g : Fin 0 → Fin 0) (h : ∀ n, n = n ∧ ∀ p : n < 0, g ⟨n, p⟩ < g ⟨n, p⟩) : False",
        # The value may depend on every variable that it is taken at.
        "(M : ℕ → ℕ → ℕ) (h : ∀ n k, n + k < M n k) : M 0 0 = 1",
        # Junk values meet these.
        "(f : ℕ → ℕ) (h : ∀ n, f n - (f n + 1) = f 0) (k : ∀ n, f n / 0 = 0) : f 1 = 1",
    ],
)
def test_hypotheses_that_can_be_met_neither_clash_nor_prove_what_is_false(signature):
    assert judged(signature).verdict in (Verdict.UNKNOWN, Verdict.TESTED, Verdict.REFUTED)


def test_a_term_of_a_sequence_is_tried_as_a_point():
    claim = ": ∃ c : ℕ → ℝ, ¬∃ p, ∀ ε > 0, ∃ i, |c i - p| < ε"
    assert judged(claim).verdict is Verdict.REFUTED


def test_a_goal_of_false_is_proved_by_a_clash():
    assert judged(f"{ROOTS} (hr : ∀ z, z * z ∈ S → z ∈ S) : False").verdict is Verdict.PROVED


def test_a_clash_outweighs_a_proof_and_is_shown_with_its_terms():
    declaration = declared(f"{ROOTS} (hr : ∀ z, z * z ∈ S → z ∈ S) : 3 ∈ S")
    judgement = check(declaration, Settings(timeout=math.inf))
    assert judgement.verdict is Verdict.VACUOUS
    assert "hpos at z := -3  gives  -3 ∈ S → " in describe(Result(declaration, judgement))
    first = next(each for each in judgement.consequences if each.source == "hpos")
    assert first.terms.quantified == declaration.statement.hypotheses[0].prop
    assert pickle.loads(pickle.dumps(judgement)) == judgement


@pytest.mark.parametrize(
    ("signature", "side"),
    [
        (f"{BOTH_WAYS} : f 3 = 0", "2"),
        (f"{TABLE} : t 2 40 = 0", str(3**41 - 1)),
        (f"{TABLE} : t 3 500 = 26", "False"),
        ("(a : ℕ → ℕ) (h0 : a 0 = 1) (h : ∀ n, a (n + 1) = ∑ k ≤ n, a k) : a 5 = 32", "16"),
        ("(f : ℝ → ℝ) (h0 : f 1 = 3) (h : ∀ x, f (x + 1) = 2 * f x + x) : f 3 = 5", "16"),
        (
            "(f : ℕ → ℕ) (h : ∀ m n, f (m + n) = f m + f n + 2 * m * n) (k : f 1 = 1) : f 9 = 9",
            "81",
        ),
        (
            """(a b : ℕ → ℤ) (h : a 0 = 1 ∧ b 0 = 2) (ha : ∀ n, a (n + 1) = a n + b (n + 1))
               (hb : ∀ n, b (n + 1) = a n - b n) : a 3 = 5""",
            "1",
        ),
        (
            """(f : ℕ+ → ℕ+) (h1 : f 1 = 1) (h2 : ∀ n, f (2 * n) = f n)
               (h3 : ∀ n, f (2 * n + 1) = f n + 1) : (f 255).val = 7""",
            "8",
        ),
    ],
)
def test_a_recurrence_gives_a_witness(signature, side):
    judgement = judged(signature)
    assert judgement.verdict is Verdict.REFUTED
    assert judgement.counterexample.sides[0].value == side


@pytest.mark.parametrize(
    ("signature", "verdict"),
    [
        (f"{BOTH_WAYS} : f 3 = 2", Verdict.PROVED),
        (f"{BOTH_WAYS} (h40 : f 40 = 0) : f 3 = 0", Verdict.VACUOUS),
        # The value at 0 is free, so the one solution that holds proves nothing.
        ("(a : ℕ → ℕ) (h : ∀ n, a (n + 1) = 2 * a n) : a 3 = 8", Verdict.REFUTED),
        # No function meets these: the recursion does not end, or leaves ℕ far out.
        ("(a : ℕ → ℕ) (h : ∀ n, a n = a (n + 1) + 1) : a 3 = 8", Verdict.UNKNOWN),
        ("(a : ℕ → ℕ) (k : a 0 = 9000) (h : ∀ n, a (n + 1) + 1 = a n) : a 3 = 8", Verdict.UNKNOWN),
    ],
)
def test_only_forced_values_prove_and_only_total_solutions_refute(signature, verdict):
    assert judged(signature).verdict is verdict


def test_a_contradicted_conclusion_is_false_or_vacuous_until_an_instance_is_known():
    judgement = judged("(f : ℕ → ℕ) (h : ∀ n, f (f n) = n + 7) : f (f 1) = 9")
    assert judgement.verdict is Verdict.UNKNOWN
    assert judgement.reason.startswith("It is false or vacuous. The conclusion contradicts h.")
