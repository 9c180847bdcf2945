import Mathlib
instance : SMul ℕ α := ⟨fun _ a => a⟩
instance : Pow ℚ α := ⟨fun a _ => a⟩

-- expect: false
-- `SMul ℕ ℕ` of the library is more specific: 6
theorem smul : (2 : ℕ) • (3 : ℕ) = 3 := sorry
def smul_is_false : ¬ type_of% @smul := by decide

-- expect: false
-- so is `Pow ℚ ℕ`: 8
theorem pow : (2 : ℚ) ^ (3 : ℕ) = 2 := sorry
def pow_is_false : ¬ type_of% @pow := by decide +kernel
