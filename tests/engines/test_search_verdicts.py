"""What search finds, what it may claim, and how it shows it."""

import math
from collections import Counter

import pytest

from checker.engines.evaluate import Assignment, evaluate
from checker.engines.evidence import Budget, Outcome
from checker.engines.lowering import coarsenings
from checker.engines.search.numeric import record, search, shrunk
from checker.logic.terms import Binding
from tests.lean_problems import POSTERIOR, lowered, searched, values_of
from tests.random_terms import RandomTerms, problem

FINITE = "{α : Type*} [Fintype α]"
MEASURABLE = f"{FINITE} [MeasurableSpace α] [MeasurableSingletonClass α]"


@pytest.mark.parametrize(
    ("signature", "witness"),
    [
        ("(a b : ℕ) : a - b + b = a", {"a": "0", "b": "1"}),
        (f"{FINITE} (f : α → ℝ) : ∃ i, f i = f i", {"α": "Fin 0", "f": "![]"}),
        (f"{FINITE} (w : α → ℝ≥0∞) (h : ∑ i, w i ≠ 0) : ∑ i, w i / ∑ j, w j = 1", {"w": "![∞]"}),
        ("(n : ℕ) : Nat.Prime (n ^ 2 + n + 41)", {"n": "40"}),
        ("(n : ℕ) : n * n ≠ 7890481", {"n": "2809"}),
        ("(p : ℚ) : 0 < (89 * p - 31) ^ 2", {"p": "31/89"}),
        ("(x : ℝ) (h : 0 < x) : x * x ≠ 3", {"x": "√3"}),
        ("(a : ℚ) : a / (a + 1) ≠ 17 / 53", {"a": "17/36"}),
        ("(x : ℝ) : Real.exp x ≤ 1 + x + x ^ 2", {"x": "2"}),
        ("(n : ℕ) (i : Fin (n + 1)) : i.val < 9", {"n": "9", "i": "9"}),
        (": ¬∃ n : ℕ, 2 ^ n = 4096", {"n": "12"}),
        (
            "(f : ℕ → ℕ) (h0 : f 0 = 1) (h : ∀ n, f (n + 1) = 2 * f n + 1) (n : ℕ) : f n ≠ 1023",
            {"n": "9"},
        ),
        (f"{FINITE} (h : Fintype.card α = 7) : False", {"α": "Fin 7"}),
        (f"{FINITE} (σ : Equiv.Perm α) (a : α) : σ (σ a) = a", {"α": "Fin 3"}),
        (
            f"{FINITE} (p : PMF α) (a : α) : p a = 0 ∨ p a = 1",
            {"p": "PMF.ofFintype ![1/2, 1/2] sorry"},
        ),
    ],
)
def test_the_smallest_witness(signature, witness):
    evidence = searched(signature)
    assert evidence.outcome is Outcome.REFUTED
    assert witness.items() <= values_of(evidence).items()


@pytest.mark.parametrize(
    "signature",
    [
        "(a b c : ℕ) (h : a + b + c = 100) : a * b * c ≤ 30000",
        "(f : ℝ → ℝ) (h : ∀ x, 0 < x → 0 < f x) : 0 < f 0",
        "(i j : Fin 1000) : (i * j).val ≠ 1 ∨ i = j",
        "(f : ℕ → ℕ) (h : StrictMono f) : f 3 ≤ 3",
        "(s : Finset ℕ) (h : s.card = 3) : ∑ i ∈ s, i ≠ 10",
        "(n : ℕ) : ∑ k ∈ Finset.Icc 1 n, (1 : ℝ) / k < 7",
        """(p : Fin 5 → ℝ) (h0 : ∀ k, 0 ≤ p k) (h1 : ∑ k, p k = 1) (h2 : ∑ k, k.val * p k = 2)
           (h3 : ∑ k, k.val ^ 2 * p k = 6) : p 2 ≤ 2 / 5""",
        f"""{FINITE} (p : α → ℝ) (P : α → α → ℝ) (h0 : ∀ i j, 0 ≤ P i j) (h1 : ∀ i, ∑ j, P i j = 1)
           (h2 : ∑ i, p i = 1) (h3 : ∀ j, ∑ i, p i * P i j = p j) (a b : α) :
           p a * P a b = p b * P b a""",
    ],
)
def test_narrow_hypotheses_are_met(signature):
    assert searched(signature, effort=6).outcome is Outcome.REFUTED


@pytest.mark.parametrize(
    "signature",
    [
        "(p : ℕ → ℝ) (h : ∀ k, 0 ≤ p k) (n : ℕ) : 0 ≤ ∑ k ∈ Finset.range n, p k",
        "(x y : ℝ) (hx : 0 < x) (hy : 0 < y) : Real.log (x * y) = Real.log x + Real.log y",
        "(f : ℕ → ℝ) (h : ∀ i j, i ≠ j → f i ≠ f j) : f 0 ≠ f 1",
        "(n : ℕ) (f : ℕ → ℕ) (hf : f = fun x => n - x) (h : f 0 = n) : f n = 0",
        "(b : ℕ) : Monotone fun a => Nat.choose a b",
        "(f : ℝ → ℝ) (h : ∀ x, 0 < x → f x = x ^ 2) (y : ℝ) (hy : 1 < y) : y < f y",
    ],
)
def test_a_true_statement_is_tested_on_many_instances(signature):
    evidence = searched(signature)
    assert evidence.outcome is Outcome.TESTED
    assert evidence.details["instances"] >= 5
    assert f"{evidence.details['instances']} exact instances" in evidence.summary


@pytest.mark.parametrize(
    "signature",
    [
        "(f : ℕ → ℕ) (h : ∀ n, f (n + 1) < f n) : False",
        "(f : ℕ → ℕ) (h : ∀ n, f n = f n + 1) : False",
        "(f : ℕ → ℕ) (h0 : ∀ n, f n = 0) (h1 : ∀ n, f (n + 100) = 1) : False",
        "(f : ℕ → ℕ) (h0 : ∀ n, f (n + 1) = 0) (h1 : f 500 = 1) : False",
        "(f g : ℕ → ℕ) (h0 : ∀ n, f n = g n + 1) (h1 : ∀ n, g n = f n + 1) : False",
        "(f : ℕ → ℕ) (h : ∀ m n, f m = n) : False",
        "(f : ℤ → ℕ) (h : ∀ z, f (z + 1) = f z + 1) : False",
        "(c : ℕ) (h : ∀ n, n % 1000003 ≤ c) (hc : c < 5000) : False",
    ],
)
def test_hypotheses_that_hold_only_in_part_refute_nothing(signature):
    assert searched(signature).instance is None


def test_few_cases_are_settled_by_exhaustion():
    evidence = searched("(f : Fin 2 → Fin 3) (P : Prop) (h : f 0 < f 1) : f 1 ≠ 0")
    assert (evidence.outcome, evidence.details) == (Outcome.PROVED, {"instances": 6})
    assert searched(": ∀ n < 100, n * n ≠ 50").details == {"instances": 100}
    assert searched("(n : ℕ) : n * n ≠ 50").outcome is Outcome.TESTED


def test_exhaustion_names_the_hypotheses_that_clash():
    binders = "(i j : Fin 3) (h0 : i < j) (h1 : i ≠ 1) (h2 : j = 0)"
    evidence = searched(f"{binders} : i = 2")
    assert (evidence.outcome, evidence.clash) == (Outcome.CONTRADICTORY, ("h0", "h2"))
    assert searched(f"{binders} : False").outcome is Outcome.PROVED


def test_only_distinct_instances_are_counted():
    assert searched(f"{FINITE} : 0 ≤ Fintype.card α", max_size=3).details["instances"] == 4


def test_max_size_is_kept_to():
    signature = f"{FINITE} : Fintype.card α < 4"
    assert searched(signature, max_size=3).outcome is Outcome.TESTED
    assert searched(signature).outcome is Outcome.REFUTED


@pytest.mark.parametrize(
    ("rest", "outcome"),
    [
        ("(h : (κ ∘ₘ μ) {x} = 0) : (κ†μ) x Set.univ = 1", Outcome.TESTED),
        ("(h : (κ ∘ₘ μ) {x} = 0) (ω : Ω) : (κ†μ) x {ω} = 0", Outcome.REFUTED),
        ("(h : 1 < Fintype.card Ω) (ω : Ω) : (κ†μ) x {ω} = 2", Outcome.REFUTED),
        (
            "(h : 1 < Fintype.card Ω) (ω : Ω) (hω : μ {ω} = 0) : (κ†μ) x {ω} = 0",
            Outcome.UNSPECIFIED,
        ),
        ("(h : 1 < Fintype.card Ω) (h0 : μ = 0) (ω : Ω) : (κ†μ) x {ω} ≠ 0", Outcome.UNSPECIFIED),
    ],
)
def test_the_posterior_at_mass_zero(rest, outcome):
    assert searched(f"{POSTERIOR} {rest}").outcome is outcome


def test_a_measure_is_shown_with_its_table_and_both_sides():
    instance = searched(
        f"{MEASURABLE} (μ : Measure α) [IsProbabilityMeasure μ] (s : Set α) : μ s * μ sᶜ = 0"
    ).instance
    μ = instance.variables[1]
    assert μ.value == "(1/2 : ℝ≥0∞) • Measure.dirac 0 + (1/2 : ℝ≥0∞) • Measure.dirac 1"
    assert (μ.table.rows, μ.table.cells, μ.table.is_weights) == (("0", "1"), (("1/2",),) * 2, True)
    assert [side.value for side in instance.sides] == ["1/4", "0"]


def test_structures_and_enumerations_are_shown_as_lean_terms():
    preamble = (
        "inductive Side | heads | tails\nstructure Toss where\n  side : Side\n  stake : ℕ × ℤ\n"
    )
    evidence = searched("(t : Toss) (h : t.side = .tails) : t.stake.2 = 0", preamble)
    assert values_of(evidence) == {"t": "{ side := .tails, stake := (0, 1) }"}


def test_a_coarse_algebra_is_shown_as_its_atoms():
    signature = (
        f"{FINITE} [MeasurableSpace α] (μ : Measure α) (s : Set α) : μ s + μ sᶜ = μ Set.univ"
    )
    [coarse] = coarsenings(lowered(signature))
    shown = values_of(search(coarse, Budget(math.inf, 3)))
    assert shown["MeasurableSpace α"] == "MeasurableSpace.generateFrom {{0, 1}}"


def test_a_witness_from_elsewhere_is_shrunk():
    found = lowered("(n : ℕ) : n < 37")
    evidence = shrunk(found, Assignment({}, {found.variables[0]: 10**6}), Budget(math.inf))
    assert values_of(evidence) == {"n": "37"}


def test_a_spent_budget_ends_the_search():
    assert "time limit" in search(lowered(f"{FINITE} (a : α) : a ≠ a"), Budget(0)).summary


def search_random_problems(seeds, monkeypatch):
    """Every instance that is counted is well typed, and gets the same verdict from scratch."""
    judge = record.judge

    def checked(found, machine):
        trial = judge(found, machine)
        if trial.finding.name in ("HOLDS", "FAILS"):
            assert all(machine.belongs(machine.get(var), var.type) for var in found.variables)
            sizes = {type_: machine.get(type_) for type_ in found.types}
            at = Assignment(sizes, {var: machine.get(var) for var in found.variables})
            assert all(evaluate(premise.formula, at) for premise in found.premises)
            assert evaluate(found.goal, at) is (trial.finding.name == "HOLDS")
        return trial

    monkeypatch.setattr(record, "judge", checked)
    outcomes = Counter()
    for seed in seeds:
        terms = RandomTerms(seed, without=[Binding.PRODUCT] * (seed % 2))
        found = problem(*(terms.proposition(3) for _ in range(1 + seed % 4)))
        outcomes[search(found, Budget(math.inf)).outcome] += 1
    return outcomes


def test_random_problems(monkeypatch):
    outcomes = search_random_problems(range(60), monkeypatch)
    assert outcomes[Outcome.REFUTED] > 20 and outcomes[Outcome.TESTED] > 2


def test_results_repeat():
    signature = (
        f"{FINITE} (p f : α → ℝ) (h : ∑ i, p i = 1) : (∑ i, p i * f i) ^ 2 ≤ ∑ i, p i * f i ^ 2"
    )
    assert searched(signature) == searched(signature)
