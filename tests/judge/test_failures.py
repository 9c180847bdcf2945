"""Counterexamples that take a case of the statement, or a formula for a function or a set."""

import math

import pytest

from checker.engines.evidence import Budget, Outcome
from checker.engines.reduction.splitting import cases
from checker.judge.check import check_statement
from checker.judge.failures import counterexample
from checker.judge.settings import Settings
from checker.judge.verdict import Verdict
from checker.printing.lean import show_statement
from tests.lean.reading import statement


def stated(signature):
    return statement(f"theorem t {signature} := sorry")


def found(signature):
    return counterexample(stated(signature), Settings(), Budget(math.inf), is_tested=False)


@pytest.mark.parametrize(
    ("signature", "expected"),
    [
        (
            "(a : ℝ) : IsLeast {y : ℝ | ∃ x, y = x ^ 2} a",
            ["(a : ℝ) : a ∈ {y : ℝ | ∃ x : ℝ, y = x ^ 2}", "(a x : ℝ) : a ≤ x ^ 2"],
        ),
        (
            "(k : ℕ) : {n : ℕ | k < n} = {3, 4}",
            [
                "(k x : ℕ) : x ∈ {n : ℕ | k < n} → x ≠ 3 → x ∈ ({4} : Set ℕ)",
                "(k : ℕ) : 3 ∈ {n : ℕ | k < n}",
                "(k : ℕ) : 4 ∈ {n : ℕ | k < n}",
            ],
        ),
    ],
)
def test_each_way_to_fail_is_a_case(signature, expected):
    shown = [show_statement(case.statement) for case in cases(stated(signature), lambda _: None)]
    assert shown == expected


@pytest.mark.parametrize(
    ("signature", "witness"),
    [
        (
            "(f : ℝ → ℝ) (h : ∀ x, f x + 2 * f (1 - x) = 3 * x ^ 2) : f 4 = 3",
            {"f": "fun x => x ^ 2 - 4 * x + 2"},
        ),
        (
            "(f : ℝ → ℝ) (h : ∀ x > 0, ∀ y > 0, f (x * y) = f x / y) (k : f 7 = 3) : f 21 = 2",
            {"f": "fun x => 21/x"},
        ),
        (
            "(f : ℤ → ℤ) : (∀ a b, f (a + b) = f a + f b) ↔ ∃ c > 0, ∀ z, f z = c * z",
            {"f": "fun x => 0"},
        ),
        ("(f : ℕ → ℕ) (m : StrictMono f) (h : ∀ n, f n % 2 = 1) : f 10 = 21", {}),
        ("(S : Set ℕ) (a : 2 ∈ S) (h : ∀ n ∈ S, n + 3 ∈ S) : 9 ∈ S", {}),
        ("(f : {x : ℝ // 0 < x} → {x : ℝ // 0 < x}) (h : ∀ x, f (f x) = x) : f = id", {}),
        ("(S : Set (Fin 9 → ℤ)) (h : ∀ v ∈ S, ∑ i, v i = 18) : ∀ v ∈ S, v 0 < 2", {}),
        ("(M : Finset ℕ) (h : M.card = 300) : ∃ m ∈ M, 400 < m", {}),
        (": sInf {y : ℝ | ∃ x > 0, y = x + 9 / x} = 7", {}),
        (": IsGreatest {k : ℕ | ∃ a : ℕ → ℕ, StrictMono a ∧ a k ≤ 10} 9", {}),
        ("(n : ℕ) : (n < 10 ^ 9 ∧ 7 ∣ n ∧ n ∣ 10 ^ 9) ↔ n ∈ ({70000} : Set ℕ)", {}),
    ],
)
def test_a_counterexample(signature, witness):
    evidence = found(signature)
    assert evidence.outcome is Outcome.REFUTED
    shown = {each.name: each.value for each in evidence.instance.variables}
    assert witness.items() <= shown.items()
    assert all(not evidence.instance.witness[var].free for var in stated(signature).variables)


@pytest.mark.parametrize(
    "signature",
    [
        "(f : ℝ → ℝ) (h : ∀ x, f x + 2 * f (1 - x) = 3 * x ^ 2) : f 4 = 2",
        # A formula may meet a hypothesis at every point that is tried, and not beyond.
        "(f : ℕ → ℕ) (h : ∀ n, f n % 10 ^ 6 = f n) (m : StrictMono f) : f 0 = 7",
        # The bounds of a set that has none are 0.
        ": sInf {y : ℝ | y < 5} = 0",
        ": sSup {n : ℕ | n % 2 = 1} = 0",
        ": sInf {y : ℝ | 2 < y} = 2",
        # `n - 1` is no positive number at 1.
        "(f : ℕ+ → ℕ+) : 0 < (f 1).val",
        "(S : Finset ℕ) (h : ∀ n, n ∈ S ↔ n % 2 = 0) : 1 ∈ S",
    ],
)
def test_none_to_a_true_statement(signature):
    assert found(signature) is None


def test_it_is_part_of_a_check():
    signature = "(f : ℝ → ℝ) (h : ∀ x y, f (x + y) = f x + f y + 2 * x * y) (k : f 1 = 4) : f 3 = 9"
    judgement = check_statement(stated(signature), Settings(timeout=math.inf))
    assert judgement.verdict is Verdict.REFUTED
