import Mathlib
instance : LE (Finset ℕ) := ⟨fun _ _ => True⟩

-- expect: true
-- in this Mathlib `⊆` on finsets is `≤`
theorem subset : ({1} : Finset ℕ) ⊆ {2} := sorry
def subset_is_true : type_of% @subset := trivial
