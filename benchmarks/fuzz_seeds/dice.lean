import Mathlib
open MeasureTheory ProbabilityTheory Finset
open scoped ENNReal

namespace Dice
variable {Ω 𝓧 : Type*} [MeasurableSpace Ω] [MeasurableSpace 𝓧] (μ : Measure Ω) {n : ℕ} (hn : 0 < n)

/-- A side of a coin. -/
inductive Side | heads | tails deriving DecidableEq

structure Coin where
  p : ℝ
  nonneg : 0 ≤ p := by positivity

instance : Add Coin := ⟨fun a b => ⟨a.p + b.p, by sorry⟩⟩

def ways : ℕ → ℕ
  | 0 => 1
  | k + 1 => 6 * ways k

noncomputable def Coin.mass (c : Coin) (s : Side) : ℝ := match s with | .heads => c.p | .tails => 1 - c.p

abbrev Weights (α : Type*) := α → ℝ≥0∞
local notation "𝔽" x => Nat.factorial x
infixl:65 " ⊞ " => fun a b : ℕ => a + 2 * b

@[simp] theorem fair (c : Coin) : (c + c).mass .heads + c.mass Side.tails ≠ 0.5 := by simp

include hn in
lemma sums : ∑ i ∈ range n with Even i, (i : ℚ) / 2 ≤ ways n ⊞ 1 ∧ (𝔽 n) ∣ 2 ^ n := sorry

theorem bayes [IsFiniteMeasure μ] (κ : Kernel Ω 𝓧) (s t : Set Ω) : (κ ∘ₘ μ) .univ * μ[t | sᶜ] ≤ ∞ := sorry

example (f : Ω → ℝ) : ∀ᵐ ω ∂μ, |f ω| < ∫ x, f x ∂μ → ∃ k > 0, ⌊f ω⌋₊ = k := sorry

example (w : Weights (Fin 3)) (i : {j : Fin 3 // j ≠ 0}) : let v := ![1, 2, -3]; w i = 1⁻¹ ∨ v ⟨0, by omega⟩ < 1 := sorry

example : ∀ p ∈ ({1, 2} ×ˢ {x ∈ Icc 0 3 | x % 2 = 1} : Finset (ℕ × ℕ)), if h : p.1 = 0 then True else (· + 1) p.2 > ↑p.1 := sorry
end Dice
