"""What the prover proves, what it must not, and what it reports."""

import math
from itertools import islice

import pytest

from benchmarks.soundness import false_mutants
from checker.engines.evidence import Budget, Outcome
from checker.engines.lowering import lower
from checker.engines.symbolic import contradict, prove
from checker.lean import read_text
from checker.run.specs import catalogue
from tests.lean_problems import BAYES, FAMILY, SPACE, budget, lowered
from tests.support import SHARED, needs_shared

LAW = f"{FAMILY} (p f : ι → ℝ) (h0 : ∀ i, 0 ≤ p i) (h1 : ∑ i, p i = 1)"
CHANCE = f"{SPACE} (μ : Measure Ω) [IsProbabilityMeasure μ]"

TRUE = {
    "Markov in ℝ≥0∞": f"{SPACE} (μ : Measure Ω) (f : Ω → ENNReal) (t : ENNReal)"
    " : t * μ {ω | t ≤ f ω} ≤ ∫⁻ ω, f ω ∂μ",
    "a value above the mean": f"{LAW} : ∃ i, ∑ j, p j * f j ≤ f i",
    "harmonic mean": f"{LAW} (hf : ∀ i, 0 < f i) : 1 ≤ (∑ i, p i * f i) * (∑ i, p i / f i)",
    "chain rule": f"{CHANCE} (A B C : Set Ω) : (μ[|A ∩ B]) C * (μ[|A]) B * μ A = μ (A ∩ B ∩ C)",
    "telescoping": "(n : ℕ) (a : ℕ → ℝ) : ∑ k ∈ Finset.range n, (a (k + 1) - a k) = a n - a 0",
    "binomial masses": "(n : ℕ) (p : ℝ)"
    " : ∑ k ∈ Finset.range (n + 1), (n.choose k : ℝ) * p ^ k * (1 - p) ^ (n - k) = 1",
    "Weierstrass": f"{FAMILY} (p : ι → ℝ) (h : ∀ i, 0 ≤ p i ∧ p i ≤ 1)"
    " : 1 - ∑ i, p i ≤ ∏ i, (1 - p i)",
    "bijection": f"{FAMILY} (σ : ι → ι) (h : Function.Bijective σ) (g : ι → ℝ)"
    " : ∑ i, g (σ i) = ∑ i, g i",
    "large factors": "(x : ℝ) (h : x ^ 2 = 10 ^ 20) : x ≤ 10 ^ 10",
    "a power too long to write out": "(x : ℕ) (h : 2024 ^ 2024 < x) : 0 < x",
    "a tower": "(x : ℝ) (h : 2 ^ 10 ^ 30 < x) : 1 < x",
    "sum over Bool": "(p : Bool → ℝ) : ∑ b, p b = p true + p false",
    "greatest": f"{FAMILY} (f : ι → ENNReal) (a : ι) : f a ≤ ⨆ i, f i",
    "exp and log": "(x y : ℝ) (h : 0 < x) (p : y < Real.log x) : Real.exp y < x",
}

FALSE = {
    "the empty type has no witness": f"{FAMILY} (f : ι → ℝ) : ∃ i, f i ≤ f i",
    "an empty sum is not positive": f"{FAMILY} (f : ι → ℝ) (h : ∀ i, 0 < f i) : 0 < ∑ i, f i",
    "Fin 0 is empty": "(n : ℕ) (f : Fin n → ℝ) (h : ∀ i, 0 < f i) : 0 < ∑ i, f i",
    "a function needs no value": f"{FAMILY} (n : ℕ) (s : Fin n → ι) : Nonempty ι",
    "a long power may be negative": "(x : ℤ) (h : (-2024) ^ 2025 < x) : 0 < x",
    "a long power may be small": "(x : ℝ) (h : 2 ^ (-30000 : ℤ) < x) : 1 < x",
    "a divisor in closed form": "(n : ℕ) : (∏ k ∈ Finset.Ico 4 n, 3) ∣ 1",
    "0 / 0": "(x : ℝ) : x / x = 1",
    "∞ / ∞": "(x : ENNReal) (h : x ≠ 0) : x / x = 1",
    "a backward range is empty": "(m n : ℕ) : ∑ k ∈ Finset.Ico m n, (1 : ℤ) = n - m",
    "a power of 0": "(x : ℝ) (k : ℤ) : x ^ (k + 1) = x ^ k * x",
    "ℚ has gaps": "(x : ℝ) (h : ∀ q : ℚ, (q : ℝ) ≠ x) : False",
    "∀ over ℝ≥0 misses ∞": "(f : ENNReal → ENNReal) (h : ∀ r : NNReal, f r ≠ ⊤) : f ⊤ ≠ ⊤",
    "finite on part of a range": "(f : ℕ → ENNReal) (n : ℕ) (h : ∀ i < n, f i ≠ ⊤) : f n ≠ ⊤",
    "the posterior at a null observation": f"{BAYES} (h : μ {{ω}} = 0) : (κ†μ) x {{ω}} = 0",
}


@pytest.mark.parametrize("text", TRUE.values(), ids=TRUE)
def test_it_proves(text):
    assert prove(lowered(text), budget()).outcome is Outcome.PROVED


@pytest.mark.parametrize("text", FALSE.values(), ids=FALSE)
def test_it_does_not_prove(text):
    assert prove(lowered(text), budget()).outcome is Outcome.INCONCLUSIVE


def test_it_proves_the_catalogue_and_none_of_a_slice_of_its_false_mutants():
    statements = [theorem.statement for theorem in catalogue().theorems]
    assert {prove(lower(s), budget()).outcome for s in statements} == {Outcome.PROVED}
    mutants = list(islice(false_mutants(statements[::4], seed=1), 10))
    assert len(mutants) == 10
    assert {prove(mutant, budget()).outcome for mutant in mutants} == {Outcome.INCONCLUSIVE}


@needs_shared
def test_it_proves_every_statement_of_the_first_tier():
    text = (SHARED / "cases" / "probability.lean").read_text(encoding="utf-8")
    labels = [line for line in text.splitlines() if line.startswith("-- expect:")]
    first = [d for d, label in zip(read_text(text), labels, strict=True) if "tier 1" in label]
    assert len(first) == 18
    assert {prove(lower(d.statement), budget()).outcome for d in first} == {Outcome.PROVED}


def test_it_follows_a_recursive_definition():
    total = "def total : ℕ → ℕ\n  | 0 => 0\n  | n + 1 => total n + 2 * n + 1"
    assert prove(lowered("(n : ℕ) : total n = n ^ 2", total), budget()).outcome is Outcome.PROVED
    assert prove(lowered(": total 9 = 81", total), budget()).outcome is Outcome.PROVED
    assert prove(lowered("(n : ℕ) : total n = n", total), budget()).outcome is Outcome.INCONCLUSIVE


def test_the_evidence_does_not_depend_on_what_ran_before():
    problem = lowered(TRUE["harmonic mean"])
    first = prove(problem, budget())
    prove(lowered(TRUE["chain rule"]), budget())
    assert prove(lowered(TRUE["harmonic mean"]), budget()) == first


def test_a_clash_is_a_smallest_one():
    problem = lowered(f"{LAW} (a : ι) (idle : f a = 3) (big : 1 < p a) : p = f")
    found = contradict(problem, budget())
    assert (found.outcome, found.clash) == (Outcome.CONTRADICTORY, ("h0", "h1", "big"))


@pytest.mark.parametrize(
    "text",
    [
        "(x : ℝ) (h : 0 < x) : x = 1",
        "(i : Fin 0) (x : ℝ) (h : 0 < x) : x = 1",
        "(p : PMF (Fin 0)) (x : ℝ) (h : 0 < x) : x = 1",
        f"{FAMILY} (f : ι → ℝ) (h : ∀ i, f i < f i) : f = 0",
    ],
)
def test_hypotheses_that_are_not_to_blame_do_not_clash(text):
    assert contradict(lowered(text), budget()).outcome is Outcome.INCONCLUSIVE


@pytest.mark.parametrize(
    "claim", ["2 ^ 2 ^ 100 + x = y", "(10 ^ 9).factorial = 7", "(x + y + 1) ^ 5000 = x"]
)
def test_it_gives_up_on_what_is_too_large_without_the_clock(claim):
    found = prove(lowered(f"(x y : ℕ) : {claim}"), Budget(math.inf))
    assert found.outcome is Outcome.INCONCLUSIVE


def test_it_stops_when_the_budget_is_spent():
    found = prove(lowered(TRUE["chain rule"]), Budget.of(0))
    assert found.summary == "The prover ran out of time."
