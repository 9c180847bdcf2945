"""The check in sympy, by itself."""

import pytest
import sympy

from checker.engines.computer_algebra import check
from checker.lean import read_text
from tests.lean_problems import BAYES, FAMILY, HEADER, SPACE, budget

RISING = "(ascPochhammer ℝ ({})).eval ({})".format
FIBONACCI = "def fib : ℕ → ℕ\n  | 0 => 0\n  | 1 => 1\n  | n + 2 => fib (n + 1) + fib n\n"


def checked(signature):
    [declaration] = read_text(f"{HEADER}{FIBONACCI}\ntheorem t {signature} := sorry\n")
    assert declaration.statement is not None, declaration.reason
    return check(declaration.statement, budget()).evidence


@pytest.mark.parametrize(
    "signature",
    [
        f"(a : ℝ) (n : ℕ) : {RISING('n + 1', 'a')} = {RISING('n', 'a')} * (a + n)",
        f"(a : ℝ) (m n : ℕ) : {RISING('m + n', 'a')} = {RISING('m', 'a')} * {RISING('n', 'a + m')}",
        "(n : ℕ) : (n + 1).factorial = (n + 1) * n.factorial",
        "(x y : ℝ) : 2 * x * y ≤ x ^ 2 + y ^ 2",
        "(x y z : ℝ) (h : 0 < z) : x * z < y * z ↔ x < y",
        "(x y : ℝ) (h : x + 2 * y = 1) : x ^ 2 = (1 - 2 * y) * x",
        "(x y : ℝ) (h : y = 0) : x / y = 0",
        "(x y : ℝ) : max x y + min x y = x + y",
        "(x y : ℝ) : Real.exp (x + y) = Real.exp x * Real.exp y",
        "(a b : ℕ) (h : b ≤ a) : a - b + b = a",
        "(f : ℕ → ℝ) (n : ℕ) : ∑ i ∈ Finset.range n, (f (i + 1) - f i) = f n - f 0",
        "(n : ℕ) : ∑ i ∈ Finset.range n, fib i + 1 = fib (n + 1)",
        "(xs ys : List ℝ) : (xs ++ ys).sum = xs.sum + ys.sum",
        "{K : Type} [Field K] (a b : K) : (a + b) * (a - b) = a ^ 2 - b ^ 2",
        f"{FAMILY} (f g : ι → ℝ) : ∑ i, (f i + g i) = ∑ i, f i + ∑ i, g i",
        f"{BAYES} (h : (κ ∘ₘ μ) {{x}} ≠ 0) : ∑ a, (κ†μ) x {{a}} = 1",
    ],
)
def test_it_verifies(signature):
    assert checked(signature).outcome == "verified"


@pytest.mark.parametrize(
    "signature",
    [
        f"(a : ℝ) (n : ℕ) : {RISING('n + 1', 'a')} = {RISING('n', 'a')} * (a + n + 1)",
        "(x y z : ℝ) (h : 0 ≤ z) : x * z < y * z ↔ x < y",
        "(x y : ℝ) : 2 * x * y < x ^ 2 + y ^ 2",
        "(a b : ℕ) : a - b + b = a",
        "(a : ℤ) : a / 2 * 2 = a",
        "(x : ℝ) : Real.sqrt (x ^ 2) = x",
        "(x y : ℝ) (h : y = 0) : x * y / y = x",
        "(m n : ℕ) : ∑ _k ∈ Finset.Icc m n, (1 : ℤ) = n - m + 1",
        "(n : ℕ) : ∑ k ∈ Finset.range (n + 1), (-1 : ℤ) ^ k * n.choose k = 0",
        "(xs ys : List ℝ) : xs ++ ys = ys ++ xs",
        f"{FAMILY} (f g : ι → ℝ) : ∑ i, f i * g i = (∑ i, f i) * ∑ i, g i",
        f"{FAMILY} (f : ι → ℝ) (h : ∀ i, 0 < f i) : 0 < ∑ i, f i",
        "{α : Type} (a b c : α) : a = b ∨ b = c ∨ a = c",
    ],
)
def test_it_finds_values_at_which_a_false_statement_fails(signature):
    assert checked(signature).outcome == "refuted"


@pytest.mark.parametrize(
    ("signature", "reason"),
    [
        ("(x y : ℝ) : x * y ≤ x ^ 2 + y ^ 2", "do not settle it"),
        ("(x : ℝ) : Real.sin x ≤ 1", "`Real.sin` is not translated"),
        ("(x : ℝ) : ∃ y : ℝ, x < y", "ℝ, which is not finite"),
        ("(n : ℕ) : ∃ m, n * n + 100 < m", "all of ℕ"),
        (": ∃ f : Fin 2000 → Fin 2000 → Bool, f 0 0 ≠ f 0 0", "too much"),
        ("(i : Fin 1000000000) : i = i", "too much"),
        ("(z : ℂ) : z * 1 = z", "Complex is not translated"),
        ("(n : ℕ) (h : 100 < n) : n = 0", "no small case"),
        ("(x : ℝ) (h : x ^ 2 + 1 = 0) : x = x", "no small case"),
        ("(a b c d e f : ℝ) : (a + b + c + d + e + f) ^ 60 = (a + b + c + d + e) ^ 60", "too m"),
    ],
)
def test_it_says_why_it_did_not_decide(signature, reason):
    evidence = checked(signature)
    assert evidence.outcome == "inconclusive"
    assert reason in evidence.summary


def test_it_says_what_it_assumed():
    details = checked("(x y : ℝ) (h : 0 < x) : (x + y) / (x + y) = x / x").details
    assert [each["sympy"] for each in details["assumed_nonzero"]] == ["x + y"]
    assert [each["sympy"] for each in details["known_nonzero"]] == ["x"]
    assert not details["assumed_finite"]
    assert checked(f"{SPACE} (μ : Measure Ω) : μ Set.univ ≠ ⊤").details["assumed_finite"]


def test_a_count_stays_a_symbol_unless_it_bounds_a_sum():
    evidence = checked("(k n : ℕ) : ∑ _i ∈ Finset.range n, k = n * k")
    assert evidence.details["bounds"] == {"n": 5}
    assert "`n` up to 5" in evidence.summary


def test_sympy_reads_back_what_is_shown_whatever_the_names():
    evidence = checked("(E x' x₁ x1 lambda : ℝ) : 0 ≤ (E * x' + x₁ - x1 * lambda) ^ 2")
    [difference] = evidence.details["shown"]["differences"]
    given, returned = (sympy.sympify(difference[key]["sympy"]) for key in ("given", "returned"))
    assert len(given.free_symbols) == 5
    assert sympy.expand(given - returned) == 0
