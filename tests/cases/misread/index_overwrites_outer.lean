import Mathlib
open Classical

-- expect: true
-- The condition holds (i = 100 gives y = 201), so the sum is 1 + 2 + 3.
theorem index_overwrites_outer_a :
    ∑ n ∈ Finset.range 3,
      ((if ∃ y ∈ Set.range (fun i : ℕ => ∑ j ∈ Finset.range 2, ((i : ℝ) + j)),
          ∀ a b : Fin 2, 10 + (a : ℕ) + (b : ℕ) < y then 1 else 0) + n) = 6 := sorry

-- expect: true
-- `n < 1` and `3 < n * n` clash, whatever stands between them.
theorem index_overwrites_outer_b :
    ¬ ∃ n : ℕ, n < 1 ∧
      (∃ y ∈ Set.range (fun i : ℕ => ∑ j ∈ Finset.range 2, ((i : ℝ) + j)),
        ∀ a b : Fin 2, 10 + (a : ℕ) + (b : ℕ) < y) ∧ 3 < n * n := sorry

-- expect: false
-- The same, without the negation.
theorem index_overwrites_outer_c :
    ∃ n : ℕ, n < 1 ∧
      (∃ y ∈ Set.range (fun i : ℕ => ∑ j ∈ Finset.range 2, ((i : ℝ) + j)),
        ∀ a b : Fin 2, 10 + (a : ℕ) + (b : ℕ) < y) ∧ 3 < n * n := sorry
