"""An instance is `unneeded` only where nothing can rely on it."""

import pytest

from checker.judge.audit import reliance
from checker.judge.results import Need
from checker.library import CONSTANTS
from tests.judge.test_audit import BAYES, finding

JOIN = "variable {α : Type} [DecidableEq α]\ndef join (s t : ℕ → Finset α) := s ⊔ t"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("(p : Prop) (h : Decidable p) : (if p then 1 else 0) ≤ 1", "h"),
        ("(p : α → Prop) (h : DecidablePred p) (s : Finset α) : s.filter p ⊆ s", "h"),
    ],
)
def test_an_explicit_hypothesis_may_be_an_instance(text, name):
    assert finding(f"{{α : Type}} {text}", name).status is Need.STRUCTURAL


@pytest.mark.parametrize(
    "text",
    [
        "(p : α → Prop) (h : ∀ a, Decidable (p a)) (s : Finset α) : s.filter p ⊆ s",
        "[h : DecidableEq α] (s t : ℕ → Finset α) : s ≤ s ⊔ t",
        "[h : DecidableEq α] (s t : Finset α) : Set.uIcc s t = Set.uIcc t s",
        "[h : DecidableEq α] (s t u : Finset α) (g : u ∈ Finset.Icc s t) : s ⊆ u",
        "[h : Fintype α] [DecidableEq α] (f g : α → ℕ) : Finset.Icc f g = Finset.Icc f g",
        "(n : ℕ) [h : NeZero n] (a : Fin n) : ∑ i ∈ Finset.range 1, a = a",
        "(n : ℕ) [h : NeZero n] (f : ℕ → Fin n) (g : f = 0) : f 1 = f 2",
        "(n : ℕ) [h : NeZero n] (f : ℕ → Fin n) : Function.support f ⊆ Set.univ",
        "(n : ℕ) [h : NeZero n] (f : ℕ → Fin n) : Set.univ.indicator f 0 = f 0",
        "[h : Subsingleton α] (a b : α) : (if a = b then 1 else 0) ≤ 1",
    ],
)
def test_what_may_rely_on_an_instance_leaves_it_undecided(text):
    assert finding(f"{{α : Type}} {text}", "h").status is Need.UNDECIDED


def test_a_definition_may_take_an_instance_from_its_section():
    found = finding("(s t : ℕ → Finset α) : s ≤ join s t", "DecidableEq α", JOIN)
    assert found.status is Need.UNDECIDED
    assert "Lean may need it for join s t" in found.reason


def test_a_proof_in_a_definition_may_take_one_too():
    top = """variable (α : Type) [Fintype α] [Nonempty α]
def first : Fin (Fintype.card α) := ⟨0, Fintype.card_pos⟩"""
    assert finding(": (first α).val = 0", "Nonempty α", top).status is Need.UNDECIDED


@pytest.mark.parametrize(
    "text",
    [
        "[h : DecidableEq α] (s t : Set α) : s ∩ t ⊆ s ⊔ t",
        "[h : DecidableEq α] (s : Finset α) (f : α → ℝ) : 0 ≤ ∑ a ∈ s, |f a|",
        "[h : Nonempty α] [Fintype α] (f : α → ℝ) : 0 ≤ ∑ a, Real.exp (f a)",
        "[h : Fintype α] (f : α → ℕ) (s : Set α) : s ⊆ f ⁻¹' Set.range f",
        "(n : ℕ) [h : NeZero n] (a : Fin n) : a.val < n + 1",
        "(n : ℕ) [h : NeZero n] : ∑ i ∈ Finset.range n, 1 = n",
    ],
)
def test_what_asks_for_nothing_leaves_it_unneeded(text):
    assert finding(f"{{α : Type}} {text}", "h").status is Need.UNNEEDED


def test_the_reason_names_the_instance_that_lean_derives_it_from():
    text = f"{BAYES} [IsFiniteMeasure μ] [h : MeasurableSingletonClass Ω] : posterior κ μ x ∅ = 0"
    found = finding(text, "h")
    assert (found.status, found.reason) == (
        Need.UNNEEDED,
        "Lean derives it from StandardBorelSpace Ω.",
    )


def test_the_tables_name_constants_of_the_library():
    assert (reliance._KNOWN | reliance._ALGEBRAIC) - CONSTANTS.keys() == set()
