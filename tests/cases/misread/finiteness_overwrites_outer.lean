import Mathlib

-- expect: true
-- n is 0, so only i = 0 and i = 1 count.
theorem finiteness_overwrites_outer :
    ∃ n : ℕ, n < 1 ∧ {y : ℝ | ∃ i : ℕ,
      (∀ a : ℕ, a < 2 → ∀ b : ℕ, b < 2 → ∀ c : ℕ, c < 2 → (0 : ℝ) ≤ y + a + b + c) ∧
      (i < 2 ∨ 0 < n) ∧
      (∑ j ∈ Finset.range 1, ∑ k ∈ Finset.range 1, ∑ l ∈ Finset.range 1,
        ((i : ℝ) + j + k + l)) = y}.Finite := sorry
