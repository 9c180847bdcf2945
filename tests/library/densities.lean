import Mathlib

/-! Values of densities, divergences and the logarithm of ℝ≥0∞. -/

open MeasureTheory InformationTheory ENNReal
noncomputable def m (a b : ℝ≥0∞) : Measure (Fin 2) := a • Measure.dirac 0 + b • Measure.dirac 1

example : EReal.exp ⊥ = 0 ∧ EReal.exp 0 = 1 ∧ EReal.exp ⊤ = ∞ ∧ EReal.exp (ENNReal.log 3) = 3 := sorry
example : ENNReal.log 0 = ⊥ ∧ ENNReal.log 1 = 0 ∧ ENNReal.log ∞ = ⊤ ∧ ENNReal.log 2⁻¹ < 0 := sorry
example : (m 1 2).HaveLebesgueDecomposition (m 0 1) ∧ ¬ (m 1 2).HaveLebesgueDecomposition (m ∞ 1) := sorry
example : (m 3 2).singularPart (m 0 1) = m 3 0 ∧ (m 1 2).singularPart (m ∞ 0) = 0 := sorry
example : (m 3 2).rnDeriv (m 0 4) 1 = 1 / 2 ∧ (m ∞ 0).rnDeriv (m 1 ∞) = ![∞, 0] := sorry
example : (m 1 2).rnDeriv (m ∞ 1) = 0 ∧ (m 1 2).rnDeriv (m ∞ 0) = 0 := sorry
example : llr (m 0 2) (m 1 1) = ![0, Real.log 2] ∧ llr (m ∞ 1) (m 1 1) 0 = 0 := sorry
example : klDiv (m 1 0) (m 2⁻¹ 2⁻¹) = ENNReal.ofReal (Real.log 2) ∧ klDiv (m 2⁻¹ 2⁻¹) (m 1 0) = ∞ := sorry
example : klDiv 0 (m 1 2) = 3 ∧ klDiv (m 1 0) (m 1 0) = 0 ∧ klDiv (m 1 0) 0 = ∞ := sorry
example : klDiv (m ∞ 0) (m 1 2) = 3 ∧ klDiv (m 1 1) (m ∞ 1) = 0 := sorry
example : (m 1 1).tilted ![0, Real.log 3] = m (1 / 4) (3 / 4) ∧ (m ∞ 1).tilted 0 = 0 := sorry
