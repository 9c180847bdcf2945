"""Orders that the text names, and types that a formula binds."""

import pytest

from tests.lean.reading import holds, refusal, verdict

ORDERS = """
import Mathlib
def byRank {α} (f : α → ℕ) : Preorder α where
  le a b := f a ≤ f b
def down : Preorder ℕ := byRank (10 - ·)
def best {W} (p : Preorder W) (d : Set W) : Set W := {w | @Minimal W p.toLE (· ∈ d) w}
def below {W} (p : Preorder W) (a b : W) : Prop := p.lt a b
def two {W V} (p : Preorder W) [Preorder V] (a b : W) (c d : V) : Prop := a ≤ b ∧ c ≤ d
"""


@pytest.mark.parametrize(
    ("claim", "is_true"),
    [
        (": down.le 2 1 ∧ (byRank (· % 2)).lt 2 1 ∧ below down 2 1 ∧ two down 2 1 1 2", True),
        (": down.le 1 2 ∨ below down 1 2 ∨ two down 2 1 2 1", False),
        (": (2 : Fin 3) ∈ best (byRank fun i : Fin 3 => 5 - i.val) Set.univ", True),
        (": (0 : Fin 3) ∈ best (byRank fun i : Fin 3 => 5 - i.val) Set.univ", False),
        ("{W} (p : Preorder W) (a b : W) (h : below p a b) : p.le a b", True),
        ("{W} [Preorder W] (f : W → ℕ) (a b : W) (h : a < b) : below (byRank f) a b", False),
    ],
)
def test_a_named_order(claim, is_true):
    assert holds(f"{ORDERS}theorem t {claim} := sorry") == is_true


@pytest.mark.parametrize(
    "source",
    [
        "theorem t {W} (p q : Preorder W) (a b : W) (h : p.le a b) : q.le a b",
        "theorem t (p : Preorder ℕ) : p.le 1 2",
        """variable {W : Type} (p : Preorder W) [Preorder W]
def agree (a b : W) : Prop := p.le a b ↔ a ≤ b
theorem t : agree down 1 2""",
    ],
)
def test_two_orders_are_not_taken_for_one(source):
    assert verdict(f"{ORDERS}{source} := sorry") == "unsupported"


def test_a_class_above_the_lattice_keeps_its_operations():
    source = """
        import Mathlib
        structure T where n : Fin 3
        instance : CompleteLattice T where
          le a b := b.n ≤ a.n
          sup a b := ⟨min a.n b.n⟩
        instance : CompleteDistribLattice T :=
          CompleteDistribLattice.ofMinimalAxioms {{ __ := (inferInstance : CompleteLattice T) }}
        theorem t : (⟨1⟩ ⊔ ⟨2⟩ : T) = ⟨{}⟩ := sorry"""
    assert holds(source.format(1))
    assert not holds(source.format(2))


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("∃ (W : Type) (a b : W), a ≠ b", "proved"),
        ("¬∀ (W : Type) (p q : W → Prop), (∃ x, p x) → (∃ x, q x) → ∃ x, p x ∧ q x", "proved"),
        ("True ∧ ∀ (W : Type) (a b : W), a = b", "refuted"),
        ("∃ W : Type, Infinite W", "unsupported"),
        ("¬∃ W : Type, Infinite W", "unsupported"),
        ("(∀ W : Type, Finite W) ↔ ∀ W : Type, True", "unsupported"),
        ("∃ (W : Sort u) (a b : W), a ≠ b", "unsupported"),
    ],
)
def test_a_bound_type_is_tried_at_small_ones(claim, expected):
    assert verdict(f"import Mathlib\ntheorem t : {claim} := sorry") == expected


def test_a_type_that_only_a_hypothesis_tells_is_not_taken_for_its_carrier():
    source = """def T := Nat
instance : LE T := ⟨fun a b => Nat.le b a⟩
def below {α : Type} [LE α] {a b : α} (_ : a ≠ b) : Prop := a ≤ b
theorem t (a b : TYPE) (h : a ≠ b) : below h ↔ a ≤ b := sorry"""
    assert refusal(source.replace("TYPE", "T")).blocker == "defined type in a hypothesis"
    assert holds(source.replace("TYPE", "Fin 3"))
