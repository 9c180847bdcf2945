"""The line between `proved` and `proved-finite`."""

import pytest

from checker.engines.evidence import Engine
from checker.engines.lowering import lower
from checker.judge.check import check
from checker.judge.finite_models import beyond_finite
from checker.judge.settings import Settings
from checker.judge.verdict import Verdict
from checker.lean import read_text

DISCRETE = "[MeasurableSpace α] [MeasurableSingletonClass α]"

AS_STATED = [
    "[Finite α] (f : α → α) (h : Function.Injective f) : Function.Surjective f",
    f"[Fintype α] {DISCRETE} (μ : Measure α) : μ ∅ = 0",
    "(s t : Set α) : s ∩ t ⊆ s",
    "(s : Finset α) (f : α → ℝ) (h : ∀ i ∈ s, 0 ≤ f i) : 0 ≤ ∑ i ∈ s, f i",
    "(n : ℕ) (s : Fin n → α) (p : α → Prop) (h : ∀ a, p a) : ∀ i, p (s i)",
]
# Each is true of finite discrete types, and most are false of some other type.
WIDER = [
    "(f : α → α) (h : Function.Injective f) : Function.Surjective f",
    "(f : ℕ → α) : ¬ Function.Injective f",
    "(f : α → ℕ) : ∃ n, ∀ a, f a ≤ n",
    "(f : α → ℕ) : ¬ Function.Surjective f",
    "[Nonempty α] (f : α → ℝ) : ∃ a, ∀ b, f b ≤ f a",
    "(s : ℕ → Finset α) : ∃ n, (s n).card ≠ n",
    "(s : ℕ → Finset α) : ∃ n, s (n + 1) ⊆ s n ∨ ¬ s n ⊆ s (n + 1)",
    "(s : Set α) : ∃ t : Finset α, ↑t = s",
    "(s : Set α) : s.Finite",
    "(s : Set α) (a : α) (h : a ∈ s) : 0 < s.ncard",
    "[Nonempty α] : 0 < Nat.card α",
    "(f : α → ℝ) : Summable f",
    "(f : α → ℝ) (a : α) : f a ≤ sSup (Set.range f)",
    ": Countable α",
    ": ∃ t : Finset α, ∀ a, a ∈ t",
    "(f : α → ℝ) (h : ∀ a, 0 < f a) [Nonempty α] : 0 < ∑' a, f a",
    "(p : PMF α) : p.support.Finite",
    "(F : Finset α → ℕ) : ∃ n, ∀ s, F s ≤ n",
    "[Fintype α] [MeasurableSpace α] (s : Set α) : MeasurableSet s",
    f"{DISCRETE} (μ : Measure α) (h : ∀ a, μ {{a}} = 0) : μ = 0",
]


def declared(text):
    [declaration] = read_text(f"open MeasureTheory\ntheorem t {{α : Type*}} {text} := sorry")
    assert declaration.statement, declaration.reason
    return declaration


@pytest.mark.parametrize("text", AS_STATED)
def test_finite_models_settle_it(text):
    assert not beyond_finite(lower(declared(text).statement))


@pytest.mark.parametrize("text", WIDER)
def test_it_ranges_wider(text):
    assert beyond_finite(lower(declared(text).statement))


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("[Infinite α] (a : α) : ∃ b, b ≠ a", Verdict.UNKNOWN),
        ("(n : ℕ) (h : n < 0) : n = 1", Verdict.VACUOUS),
        ("(p : PMF α) (a : α) (n : ℕ) (h : n < 0) : p a = n", Verdict.VACUOUS),
        (": (2 : Fin 5) ∣ 3", Verdict.PROVED),
        ("(n : ℕ) (h : n < 3) (i : Fin 0) : i.val = n", Verdict.PROVED),
        ("(n : ℕ) (h : n < 0) : False", Verdict.PROVED),
        ("[MeasurableSpace α] (μ : Measure α) (A) : μ A + μ Aᶜ = μ Set.univ", Verdict.REFUTED),
        ("[CommSemiring α] (a b : α) : a * b = b * a", Verdict.PROVED),
        ("[CommSemiring α] (a b : α) (h : a + b = a) : b = 0", Verdict.REFUTED),
        ("[PartialOrder α] (a b : α) : a ≤ b ∨ b ≤ a", Verdict.REFUTED),
        ("[LinearOrder α] (a b : α) : a ≤ b ∨ b ≤ a", Verdict.PROVED),
        ("[LinearOrder α] [Fintype α] (a b : α) : a ≤ b", Verdict.REFUTED),
        ("[LinearOrder α] [Subsingleton α] (a b : α) : a ≤ b", Verdict.PROVED),
    ],
)
def test_verdicts_at_the_edge_of_the_models(text, verdict):
    assert check(declared(text), Settings(timeout=60)).verdict is verdict


@pytest.mark.parametrize("engines", [(Engine.SYMBOLIC,), (Engine.SYMBOLIC, Engine.BOUNDED)])
@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("(f : ℕ → α) (h : Function.Injective f) (s : Set α) : s.Finite", Verdict.UNKNOWN),
        ("(f : α → α) (h : f.Injective) (g : ¬ f.Surjective) (a) : f a = a", Verdict.UNKNOWN),
        ("(f : α → α) (h : Function.Injective f) (s : Set α) : s.Finite", Verdict.PROVED_FINITE),
    ],
)
def test_a_proof_for_finite_types_takes_an_instance_without_search_too(engines, text, verdict):
    [declaration] = read_text(f"theorem t {{α : Type}} {text} := sorry")
    assert check(declaration, Settings(engines=engines, timeout=60)).verdict is verdict
