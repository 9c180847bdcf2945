"""`search_models` finds the instances that random values do not."""

import re

import pytest

from checker.engines.bounded import search_models
from checker.engines.evidence import Engine, Outcome
from tests.lean_problems import BAYES, FAMILY, SPACE, budget, lowered

CHANCES = f"{SPACE} (μ : Measure Ω) [IsProbabilityMeasure μ] (A B C : Set Ω)"
MOMENTS = f"{FAMILY} (p f : ι → ℝ) (h : ∀ i, 0 < p i) (h₀ : ∑ i, p i = 1) (h₁ : ∑ i, p i * f i = 0)"

NEEDLES = {
    "remainders": "(n : ℕ) (h : n % 97 = 3) (h' : n % 101 = 5) : n < 10",
    "factors": "(a b : ℕ) (ha : 1 < a) (hb : 1 < b) : a * b ≠ 1022117",
    "cubes": "(a b c d : ℕ) (h : 0 < a ∧ a < c ∧ c < d ∧ d < b) : a ^ 3 + b ^ 3 ≠ c ^ 3 + d ^ 3",
    "exponent": "(n k : ℕ) (h : 20 ≤ n) : 2 ^ n ≠ 1000 * k + 152",
    "divisor": "(a b : ℕ) (h : Nat.gcd a b = 37) (h' : a + b = 1110) : a ≤ 37 ∨ b ≤ 37",
    "irrational": "(x y : ℝ) (h : x ^ 2 + y ^ 2 = 1) (h' : x ^ 3 + y = 1 / 2) : x < 0",
    "rational": "(p q : ℚ) (h : p * p + q * q = 1) (hp : 0 < p) (hq : 0 < q) : p = q",
    "moments": f"{MOMENTS} (h₃ : ∑ i, p i * f i ^ 3 = 0) : ∑ i, p i * f i ^ 5 = 0",
    "five points": f"{FAMILY} (σ : ι → ι) (h : ∀ i, σ (σ (σ (σ (σ i)))) = i) (a : ι) : σ a = a",
    "independence": f"""{CHANCES} (hB : μ (A ∩ B) = μ A * μ B) (hC : μ (A ∩ C) = μ A * μ C) :
        μ (A ∩ (B ∪ C)) = μ A * μ (B ∪ C)""",
    "set of numbers": """(s : Finset ℕ) (h : ∑ i ∈ s, i = 17) (h' : ∑ i ∈ s, i * i = 101) :
        s.card ≠ 3""",
    "recurrence": """(a : ℕ → ℝ) (h : ∀ n, a (n + 1) = 3 * a n + 1) (h₄ : a 4 = 1) : 0 ≤ a 0""",
    "positive mass": f"{BAYES} (h : 1 < Fintype.card Ω) : posterior κ μ x {{ω}} ≠ 1 / 7",
}


def searched(statement, max_size=None, example=False):
    return search_models(lowered(statement), budget(max_size), example=example)


@pytest.mark.parametrize("statement", NEEDLES.values(), ids=NEEDLES)
def test_a_rare_counterexample_is_found(statement):
    evidence = searched(statement)
    assert (evidence.outcome, evidence.engine) == (Outcome.REFUTED, Engine.SEARCH)


def test_the_counterexample_is_the_one_there_is():
    [shown] = searched("(n : ℕ) : n * n ≠ 1522756").instance.variables
    assert (shown.name, shown.value) == ("n", "1234")


@pytest.mark.parametrize(
    "statement",
    [
        f"{MOMENTS} : 0 ≤ ∑ i, p i * f i ^ 2",
        "(x : ℚ) : x * x ≠ 2",
        "(x : ℝ) (h : 0 < x) : Real.exp (Real.log x) = x",
        "(f : ℕ → ℕ) (h : ∀ n, f n < f (n + 1)) (n : ℕ) : n ≤ f n",
    ],
)
def test_a_model_of_a_loose_encoding_refutes_nothing(statement):
    assert searched(statement).outcome is Outcome.INCONCLUSIVE


def test_no_type_is_larger_than_asked():
    assert searched(NEEDLES["five points"], max_size=4).outcome is Outcome.INCONCLUSIVE


def test_examples_meet_narrow_hypotheses():
    evidence = searched(f"{MOMENTS} (h₂ : ∑ i, p i * f i ^ 2 = 7) : 0 < ∑ i, f i ^ 2", example=True)
    assert (evidence.outcome, evidence.engine) == (Outcome.TESTED, Engine.SEARCH)
    assert evidence.details["instances"] > 1
    assert evidence.instance


def test_hypotheses_that_clash_have_no_example():
    evidence = searched("(a b : ℕ) (h : 2 * a = 2 * b + 1) : a = b", example=True)
    assert evidence.outcome is Outcome.INCONCLUSIVE


def test_results_do_not_depend_on_what_ran_before():
    first = searched(NEEDLES["moments"])
    searched(NEEDLES["factors"])
    assert searched(NEEDLES["moments"]) == first


def test_short_fractions_are_preferred():
    shown = searched(NEEDLES["moments"]).instance.variables
    assert max(len(digits) for item in shown for digits in re.findall(r"\d+", item.value)) <= 3


def test_sizes_that_were_checked_are_skipped():
    problem = lowered(f"{FAMILY} : Fintype.card ι ≠ 2 ∧ Fintype.card ι ≠ 5")
    [type_] = problem.types
    assert search_models(problem, budget(), covered={type_: 3}).outcome is Outcome.REFUTED
    assert search_models(problem, budget(4), covered={type_: 3}).outcome is Outcome.INCONCLUSIVE
