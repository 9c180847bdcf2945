import Mathlib

-- expect: true
-- a semiring has no `-`, so Lean subtracts in ℕ and casts the result
theorem sub_semiring {α : Type} [Semiring α] (a b : ℕ) : (a - b : α) = ((a - b : ℕ) : α) := sorry
def sub_semiring_is_true : type_of% @sub_semiring := fun _ _ => rfl

-- expect: true
-- likewise `/` in a ring
theorem div_ring {α : Type} [Ring α] (a b : ℕ) : (a / b : α) = ((a / b : ℕ) : α) := sorry
def div_ring_is_true : type_of% @div_ring := fun _ _ => rfl
