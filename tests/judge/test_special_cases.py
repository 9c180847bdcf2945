"""Statements that hold on finite types, or under the usual laws, and fail elsewhere."""

import pytest

from checker.engines.evaluate import Assignment, evaluate
from checker.engines.evidence import Engine
from checker.engines.lowering import Extension, lower
from checker.judge.check import check
from checker.judge.settings import Settings
from checker.judge.verdict import Verdict
from checker.lean import read_text

FALSE_AT_NATURALS = [
    "(A B : Set α) (h : A ⊆ B) : Nat.card A ≤ Nat.card B",
    "(A B : Set α) (h : A ⊆ B) : A.ncard ≤ B.ncard",
    "(s : Set α) (h : s.ncard = 0) : s = ∅",
    "(s : Set α) : s.ncard + sᶜ.ncard = Nat.card α",
    "[Nonempty α] : 0 < Nat.card α",
    "(s : Set α) : s.Finite",
    ": Finite α",
    "[Countable α] : Finite α",
    "[Infinite α] : False",
    "[Infinite α] (s : Set α) : s.Infinite",
    "(f : α → α) (h : Function.Injective f) : Function.Surjective f",
    "(f : α → α) (h : Function.Surjective f) : Function.Injective f",
    "(f g : α → α) (h : ∀ a, g (f a) = a) (a : α) : f (g a) = a",
    "(f : ℕ → α) : ¬ Function.Injective f",
    "(f : α → ℕ) : ∃ n, ∀ a, f a ≤ n",
    "[Nonempty α] (f : α → ℝ) : ∃ a, ∀ b, f b ≤ f a",
    "(f : α → ℝ) : BddAbove (Set.range f)",
    "(f : α → ℝ) (h : ∀ a, 0 < f a) : ∃ c, 0 < c ∧ ∀ a, c ≤ f a",
    "(f : α → ℝ) (a : α) : f a ≤ ⨆ i, f i",
    "(f : α → ℝ) (a : α) : ⨅ i, f i ≤ f a",
    "(f : α → ℕ) (a : α) : f a ≤ sSup (Set.range f)",
    "(f : α → ℝ≥0∞) (h : ∀ a, f a ≠ ∞) : ∑' a, f a ≠ ∞",
    "(f g : α → ℝ) : ∑' a, (f a + g a) = ∑' a, f a + ∑' a, g a",
    "(f : α → ℝ) (h : ∀ a, 0 ≤ f a) (a : α) : f a ≤ ∑' i, f i",
    "(f : α → ℝ) : Summable f",
    "(f : α → ℝ) (s : Set α) (a : α) (h : a ∈ s) : f a ≤ sSup (f '' s)",
    "[Nonempty α] (f : α → ℝ) (h : ∀ a, 0 < f a) : 0 < ⨅ i, f i",
    "[LinearOrder α] (f : α → ℝ) (a : α) : f a ≤ ⨆ i, f i",
    "(s t : Set α) : (s ∪ t).ncard + (s ∩ t).ncard = s.ncard + t.ncard",
    "(s : Set α) : ∃ t : Finset α, ↑t = s",
    ": ∃ t : Finset α, ∀ a, a ∈ t",
    "(p : α → Prop) : (∃ s : Finset α, ∀ x, p x → x ∈ s) ↔ (∃ s : Set α, ∀ x, p x → x ∈ s)",
    "(r : α → α → Prop) (h : Transitive r) (g : ∀ a, ¬ r a a) (a : α) : ∃ m, ∀ b, ¬ r m b",
    "{ι : Type} (s : ι → Set α) (h : ∀ i, (s i).Finite) : (⋃ i, s i).Finite",
    "{β : Type} [Fintype β] (f : α → β) (b : β) : (f ⁻¹' {b}).Finite",
    "{K : Type} [Field K] (f : α → K) : (Function.support f).Finite",
]
TRUE_EVERYWHERE = [
    "(A B : Set α) (h : A ⊆ B) (g : B.Finite) : Nat.card A ≤ Nat.card B",
    "(f : α → ℝ) (c : ℝ) (h : ∀ i, f i ≤ c) (a : α) : f a ≤ ⨆ i, f i",
    "(f : α → ℝ≥0∞) (a : α) : f a ≤ ⨆ i, f i",
    "(f : α → ℕ) (a : α) : ⨅ i, f i ≤ f a",
    "(f : α → ℝ≥0∞) (a : α) : f a ≤ ∑' i, f i",
    "(f g : α → ℝ≥0∞) : ∑' a, (f a + g a) = ∑' a, f a + ∑' a, g a",
    "(f g : α → ℝ) (_ : Summable f) (_ : Summable g) : ∑' a, (f a + g a) = ∑' a, f a + ∑' a, g a",
    "(f : α → ℝ) (c : ℝ) : ∑' a, c * f a = c * ∑' a, f a",
    "(f : α → ℝ) (c : ℝ) (h : HasSum f c) (g : ∀ a, 0 ≤ f a) (a : α) : f a ≤ c",
    "(s : Set α) (h : s.Finite) : ∃ t : Finset α, ↑t = s",
    "(f : α → α) (h : Function.Involutive f) : Function.Surjective f",
]
WITHOUT_LAWS = [
    "[LT α] (a b : α) (h : a < b) : a ≠ b",
    "[LT α] (a b : α) (h : a < b) : Nontrivial α",
    "[LE α] (a : α) : a ≤ a",
    "[LE α] [LT α] (a b : α) (h : a < b) : a ≤ b",
    "[Add α] (a b : α) : a + b = b + a",
    "[Mul α] [One α] (a : α) : a * 1 = a",
    "{R : Type} [Ring R] [Add α] (f : α → R) (a b : α) : f (a + b) = f (b + a)",
]


def judged(text, engines=tuple(Engine)):
    header = "open MeasureTheory Classical\nopen scoped ENNReal\n"
    [declaration] = read_text(f"{header}theorem t {{α : Type}} {text} := sorry")
    assert declaration.statement, declaration.reason
    return check(declaration, Settings(engines, timeout=120))


def names(judgement):
    return [shown.name for shown in judgement.counterexample.variables]


@pytest.mark.parametrize("text", FALSE_AT_NATURALS)
def test_it_is_refuted_at_the_naturals(text):
    assert "ℕ" in [shown.value for shown in judged(text).counterexample.variables]


@pytest.mark.parametrize("text", TRUE_EVERYWHERE)
def test_junk_values_refute_nothing_true(text):
    assert judged(text, (Engine.SEARCH,)).verdict is Verdict.TESTED


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("∑' n : ℕ, (if n < 4 then (n : ℝ) else 0)", "6"),
        ("∑' n : ℕ, (1 : ℝ)", "0"),
        ("∑' n : ℕ, 1 / (n + 1 : ℝ)", "0"),
        ("∑' n : ℕ, 1 / (n + 1 : ℝ≥0∞)", "∞"),
        ("⨆ n : ℕ, (n : ℤ)", "0"),
        ("⨆ n : ℕ, (n : ℝ≥0∞)", "∞"),
        ("⨆ n : ℕ, (3 - n : ℝ)", "3"),
        ("⨅ n : ℕ, (3 - n : ℝ)", "0"),
        ("⨅ n : ℕ, |(n : ℝ) - 5 / 2|", "1 / 2"),
        ("⨆ n : ℕ, (2 * n / (n + 1) : ℝ)", "2"),
        ("⨆ n : ℕ, 1 / (2 * n - 5 : ℝ)", "1"),
        ("⨅ n : ℕ, 1 / (2 * n - 5 : ℝ)", "-1"),
        ("∑' n : ℕ, 1 / (n + 1 : ℝ) ^ 2", None),
        ("∑' n : ℕ, (1 / 2 : ℝ) ^ n", None),
    ],
)
def test_a_series_has_mathlibs_value_or_none(expression, value):
    [declaration] = read_text(f"open ENNReal\ntheorem t : ({expression}) = {value or 0} := sorry")
    problem = lower(declaration.statement, extension=Extension(series=True))
    assert evaluate(problem.goal, Assignment(), problem) is (True if value else None)


@pytest.mark.parametrize("text", WITHOUT_LAWS)
def test_a_bare_operation_has_no_laws(text):
    assert judged(text).verdict is Verdict.REFUTED


def test_what_needs_no_law_is_not_refuted():
    assert judged("[LT α] (a b : α) (h : a < b) : ∃ c, c > a").verdict is Verdict.PROVED


@pytest.mark.parametrize(
    "text",
    [
        "[Infinite α] : False",
        "(h : ¬ ((∀ s : Finset α, ∃ x, x ∉ s) ↔ (∀ s : Set α, ∃ x, x ∉ s))) : ∃ a b : α, a ≠ b",
        "(t : Set α) (i : Fin (if ∃ s : Finset α, ↑s = t then 0 else 1)) : False",
        "(f : α → α) (h : Function.Injective f) (g : ¬ Function.Surjective f) : False",
    ],
)
def test_hypotheses_that_no_finite_type_meets_settle_nothing(text):
    assert judged(text, (Engine.SYMBOLIC, Engine.BOUNDED)).verdict is Verdict.UNKNOWN


def test_a_function_is_integrable_at_its_own_type():
    text = "(μ : Measure (Fin 1)) (z : Fin 1 → ℤ) (h : z 0 = 1) : Integrable (fun x => z x / 2) μ"
    assert judged(text).verdict.passes


def test_a_symmetric_difference_of_finsets_is_a_finset():
    assert judged(": (symmDiff ({1, 2} : Finset ℕ) {2, 3}).card = 2").verdict is Verdict.PROVED
    assert judged("(s t : Set α) : symmDiff s t = s \\ t ∪ t \\ s").verdict is Verdict.PROVED


def test_a_counterexample_shows_only_the_statements_own_variables():
    wilson = "(n : ℕ) (h : ¬ n.Prime) (h4 : n ≠ 4) : (n - 1).factorial ≡ 0 [MOD n]"
    assert names(judged(wilson)) == ["α", "n"]
    assert names(judged("(n : ℕ) (h : ¬ n.Prime) : n = 9 ∨ ∀ m : ℕ, m < n + 3")) == ["α", "n", "m"]


@pytest.mark.parametrize("engine", Engine)
@pytest.mark.parametrize("bound", ["2024 ^ 2024", "Nat.factorial 2000"])
def test_numbers_may_have_any_length(engine, bound):
    assert not judged(f"(x : ℕ) (h : {bound} < x) : 0 < x", (engine,)).verdict.fails


def test_a_long_number_is_a_counterexample():
    [_, x] = judged("(x : ℕ) (h : 2024 ^ 2024 < x) : x < 5").counterexample.variables
    assert x.value.endswith("/- 6,692 digits -/")
