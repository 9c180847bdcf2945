import Mathlib
open Filter Topology Real Set MeasureTheory Asymptotics

/-! Known values of the constants of analysis, junk values included. -/

-- Filters
example : (∀ᶠ n : ℕ in atTop, n ^ 3 < 2 ^ n) ∧ ¬∀ᶠ n : ℕ in atTop, Even n := sorry
example : (∃ᶠ n : ℕ in atTop, n % 3 = 2) ∧ (∀ᶠ x : ℝ in atBot, exp x < 1 / x ^ 2) := sorry
example : (∀ᶠ n : ℤ in cofinite, n ≠ 5) ∧ ¬(∀ᶠ n : ℤ in cofinite, 0 < n) := sorry
example : (∀ᶠ x in cocompact ℝ, 1 < x ^ 2) ∧ ∀ᶠ _i : Fin 3 in cofinite, False := sorry
example : (∀ᶠ x : ℝ in 𝓝[≠] 0, x / x = 1) ∧ ¬∀ᶠ x : ℝ in 𝓝 0, x / x = 1 := sorry
example : (∀ᶠ n : ℕ in 𝓝 3, n = 3) ∧ ∀ᶠ x : ℝ in 𝓟 (Icc 1 2), 0 < x := sorry
example : ∀ᶠ _x : ℝ in ⊥, False := sorry
example : NeBot (⊤ : Filter ℝ) ∧ ¬NeBot (𝓝 (0 : ℝ) ⊓ atTop) ∧ ¬NeBot (𝓝[<] (0 : NNReal)) := sorry
example : 𝓝[<] (0 : ℝ) ⊔ 𝓝[≥] 0 ≤ 𝓝 0 ∧ ¬𝓝 (0 : ℝ) ≤ 𝓝[≤] 0 := sorry
example : (fun x : ℝ => |x|) =ᶠ[atTop] id ∧ (fun x : ℝ => x ^ 2) ≤ᶠ[𝓝[>] 0] id := sorry
example : IsBoundedUnder (· ≤ ·) atTop fun n : ℕ => 1 / (n : ℝ) := sorry

-- Limits
example : Tendsto (fun x => sin x / x) (𝓝[≠] 0) (𝓝 1) ∧ ¬Tendsto (fun x => sin x / x) (𝓝 0) (𝓝 1) := sorry
example : Tendsto (fun n : ℕ => (1 + 1 / (n : ℝ)) ^ n) atTop (𝓝 (exp 1)) := sorry
example : Tendsto (fun n : ℕ => (n : ℝ) ^ (1 / n : ℝ)) atTop (𝓝 1) ∧ Tendsto (fun n : ℕ => 1 / n) atTop (𝓝 0) := sorry
example : Tendsto (fun n : ℕ => (n.factorial : ℝ) ^ (1 / n : ℝ) / n) atTop (𝓝 (exp (-1))) := sorry
example : Tendsto (fun x : ℝ => x⁻¹) (𝓝[<] 0) atBot ∧ Tendsto (fun x => x * log x) (𝓝 0) (𝓝 0) := sorry
example : Tendsto (fun x => x * sin (1 / x)) (𝓝 0) (𝓝 0) ∧ ¬∃ y, Tendsto sin atTop (𝓝 y) := sorry
example : ¬∃ y : ℚ, Tendsto (fun n : ℕ => (1 + 1 / (n : ℚ)) ^ n) atTop (𝓝 y) := sorry
example : CauchySeq (fun n : ℕ => (1 + 1 / (n : ℚ)) ^ n) ∧ ¬CauchySeq fun n : ℕ => (-1 : ℝ) ^ n := sorry
example : limUnder atTop (fun x : ℝ => √(x ^ 2 + x) - x) = 1 / 2 := sorry
example : Function.leftLim (fun x : ℝ => (⌊x⌋ : ℝ)) 1 = 0 ∧ Function.rightLim (fun x : ℝ => 1 / (x - 1) + 2) 1 = 2 := sorry
example : Tendsto (fun n : ℕ => ((n : ℝ)⁻¹, (2 : ℝ))) atTop (𝓝 (0, 2)) := sorry
example : MapClusterPt (-1) atTop (fun n : ℕ => (-1 : ℝ) ^ n) ∧ ¬MapClusterPt 0 atTop fun n : ℕ => (-1 : ℝ) ^ n := sorry
example : ClusterPt (0 : ℝ) (𝓝[>] 0) ∧ AccPt (0 : ℝ) (𝓟 (Ioo 0 1)) ∧ ¬AccPt (0 : ℝ) (𝓟 {0}) := sorry
example : limsup (fun n : ℕ => (-1 : ℝ) ^ n) atTop = 1 ∧ liminf (fun n : ℕ => (-1 : ℝ) ^ n) atTop = -1 := sorry
example : limsup (fun n : ℕ => (n + 5 : ℝ)) atTop = 0 ∧ liminf (fun n : ℕ => (n + 5 : ℝ)) atTop = 0 := sorry
example : limsup (fun n : ℕ => (n : ENNReal)) atTop = ⊤ ∧ liminf (fun n : ℕ => ((-n : ℝ) : EReal)) atTop = ⊥ := sorry
example : liminf (fun n : ℕ => if Even n then (n : ℝ) else 7) atTop = 7 ∧ limsup (fun _ : ℕ => (3 : ℝ)) ⊥ = 0 := sorry

-- Asymptotics
example : log =o[atTop] (fun x : ℝ => √x) ∧ sin =O[atTop] (fun _ : ℝ => (1 : ℝ)) ∧ ¬exp =O[atTop] fun x : ℝ => x ^ 9 := sorry
example : (fun x : ℝ => 2 * x + 1) =Θ[atTop] (id : ℝ → ℝ) ∧ sin ~[𝓝 0] id ∧ IsBigOWith 2 atTop (fun x : ℝ => x + 9) (id : ℝ → ℝ) := sorry

-- Continuity and topology
example : Continuous (fun x : ℝ => |x|) ∧ ¬Continuous (fun x : ℝ => 1 / x) ∧ Continuous Real.sqrt := sorry
example : ContinuousOn log (Ioi 0) ∧ ¬ContinuousOn log (Ici 0) ∧ Continuous fun n : ℕ => n % 2 := sorry
example : ¬ContinuousAt (fun x : ℝ => (⌊x⌋ : ℝ)) 1 ∧ ContinuousWithinAt (fun x : ℝ => (⌊x⌋ : ℝ)) (Ici 1) 1 := sorry
example : IsLocalMax cos 0 ∧ IsLocalMin (fun x : ℝ => |x|) 0 ∧ ¬IsLocalExtr (fun x : ℝ => x ^ 3) 0 := sorry
example : IsLocalMinOn exp (Ici 0) 0 ∧ ¬IsLocalMaxOn exp (Ici 0) 0 := sorry
example : IsMaxFilter (fun x : ℝ => 1 / x) atTop 1 ∧ ¬IsMinFilter (fun x : ℝ => 1 / x) atTop 1 := sorry
example : closure (Ioo (0 : ℝ) 1) = Icc 0 1 ∧ interior (Icc (0 : ℝ) 1) = Ioo 0 1 ∧ frontier (Ioc (0 : ℝ) 1) = {0, 1} := sorry
example : IsOpen (Ioi (0 : ℝ)) ∧ ¬IsClosed (Ioi (0 : ℝ)) ∧ IsClopen ({1} : Set ℤ) ∧ Dense ({0}ᶜ : Set ℝ) := sorry
example : IsCompact (Icc (0 : ℝ) 1) ∧ ¬IsCompact (Ici (0 : ℝ)) ∧ Bornology.IsBounded (Ioo (0 : ℝ) 1) := sorry
example : Metric.ball (0 : ℝ) 1 = Ioo (-1) 1 ∧ Metric.closedBall (0 : ℝ) 0 = {0} ∧ Metric.sphere (0 : ℝ) (-1) = ∅ := sorry

-- Derivatives
example : deriv (fun x : ℝ => 1 / x) 0 = 0 ∧ deriv (fun x : ℝ => |x|) 0 = 0 ∧ deriv Real.sqrt 0 = 0 ∧ deriv log (-2) = -1 / 2 := sorry
example : HasDerivAt (fun x => x ^ 2 * sin (1 / x)) 0 0 ∧ ¬DifferentiableAt ℝ (fun x => x * sin (1 / x)) 0 := sorry
example : derivWithin (fun x : ℝ => |x|) (Iic 0) 0 = -1 ∧ derivWithin exp {0} 0 = 0 ∧ HasDerivWithinAt exp 7 {0} 0 := sorry
example : iteratedDeriv 3 sin 0 = -1 ∧ iteratedDerivWithin 2 (fun x : ℝ => x * |x|) (Ici 0) 0 = 2 ∧ deriv^[2] exp 0 = 1 := sorry
example : Differentiable ℝ (fun x : ℝ => x * |x|) ∧ ¬DifferentiableOn ℝ Real.sqrt (Ici 0) ∧ DifferentiableWithinAt ℝ (fun x : ℝ => |x|) (Ici 0) 0 := sorry
example : ContDiff ℝ 1 (fun x : ℝ => x * |x|) ∧ ¬ContDiffAt ℝ 2 (fun x : ℝ => x * |x|) 0 ∧ ContDiff ℝ ⊤ sin := sorry
example : ContDiffOn ℝ 3 log (Ioi 0) ∧ ContDiffWithinAt ℝ 5 (fun x : ℝ => |x|) (Ici 0) 0 := sorry
example : fderiv ℝ (fun p : ℝ × ℝ => p.1 * p.2) (2, 3) (1, 0) = 3 ∧ fderiv ℝ (fun x : ℝ => |x|) 0 1 = 0 := sorry

-- Series and products
example : ∑' n : ℕ, 1 / (n : ℝ) = 0 ∧ ∑' n : ℕ, 1 / (n : ℝ) ^ 2 = π ^ 2 / 6 ∧ ∑' n : ℕ, (n : ENNReal)⁻¹ = ⊤ := sorry
example : ¬Summable (fun n : ℕ => (-1 : ℝ) ^ n / n) ∧ ∑' n : ℕ, (-1 : ℝ) ^ n / (n + 1) = 0 := sorry
example : Tendsto (fun n => ∑ k ∈ Finset.range n, (-1 : ℝ) ^ k / (k + 1)) atTop (𝓝 (log 2)) := sorry
example : HasSum (fun n : ℕ => n * (1 / 2 : ℝ) ^ n) 2 ∧ ∑' n : ℕ, (2 : ℝ) ^ n / n.factorial = exp 2 := sorry
example : ∑' n : ℤ, (1 / 2 : ℝ) ^ n.natAbs = 3 ∧ ∑' n : ℕ+, 1 / ((n : ℝ) * (n + 1)) = 1 := sorry
example : ¬Summable (fun n : ℕ => 1 / (n * log n)) ∧ Summable fun n : ℕ => 1 / (n * log n ^ 2) := sorry
example : ∑' n : ℕ, 1 / (n : ℝ) ^ 3 ∈ Ioo 1.19 1.21 ∧ ∑' n : ℕ, 1 / (n : ℚ) ^ 2 = 0 := sorry
example : ∏' _n : ℕ, (2 : ℝ) = 1 ∧ ¬Multipliable (fun _ : ℕ => (2 : ℝ)) ∧ HasProd (fun n : ℕ => (n + 1) / (n + 2 : ℝ)) 0 := sorry
example : Tendsto (fun n => ∑ k ∈ Finset.range n, 1 / (k + 1 : ℝ)) atTop atTop := sorry

-- Integrals
example : ∫ x in (1 : ℝ)..0, x = -1 / 2 ∧ ∫ x in Ioo (1 : ℝ) 0, x = 0 ∧ ∫ x in (0 : ℝ)..1, 1 / x = 0 := sorry
example : ∫ x in (-1 : ℝ)..1, 1 / x ^ 2 = 0 ∧ ∫ x in (0 : ℝ)..1, log x = -1 ∧ ∫ x in (0 : ℝ)..3, (⌊x⌋ : ℝ) = 3 := sorry
example : ∫ x in Ioi (0 : ℝ), x * exp (-x) = 1 ∧ ∫ _x : ℝ, (1 : ℝ) = 0 ∧ ∫ x in Ioi (0 : ℝ), sin x / x = 0 := sorry
example : (∫ x : ℝ, exp (-x ^ 2)) ∈ Ioo 1.772 1.773 ∧ ∫ x in (0 : ℝ)..π, sin x ^ 2 = π / 2 := sorry
example : IntervalIntegrable (fun x => 1 / √x) volume 0 1 ∧ ¬Integrable (fun x : ℝ => 1 / (1 + |x|)) := sorry
example : volume (Icc (1 : ℝ) 3 ∪ {7}) = 2 ∧ volume (Ioi (0 : ℝ)) = ⊤ ∧ uIoc (2 : ℝ) 1 = Ioc 1 2 := sorry
example : ⨍ x in (0 : ℝ)..2, x = 1 ∧ ⨍ x in Ioi (0 : ℝ), exp (-x) = 0 := sorry
example : (1 : ℝ) ∉ Metric.ball 0 1 ∧ (1 : ℝ) ∈ Metric.closedBall 0 1 ∧ (-1 : ℝ) ∈ Metric.sphere 0 1 := sorry
example : ConvexOn ℝ ({1} : Set ℝ) (fun x : ℝ => -x ^ 2) ∧ ¬ConcaveOn ℝ ({0, 1} : Set ℝ) (fun x : ℝ => x) := sorry

-- Laws on the line, and risks.
section
open MeasureTheory ProbabilityTheory
example : cdf (gaussianReal 1 4) 1 = 1 / 2 ∧ 0.8413 < cdf (gaussianReal 1 4) 3 ∧ cdf (gaussianReal 1 4) 3 < 0.8414 := sorry
example : cdf (gaussianReal 1 0) 1 = 1 ∧ cdf (gaussianReal 0 1) (-2) = 1 - cdf (gaussianReal 0 1) 2 := sorry
example : gaussianPDFReal 1 2 3 = Real.exp (-1) / √(4 * Real.pi) ∧ gaussianPDF 0 0 0 = 0 := sorry
example : 0.68 < (gaussianReal 0 1).real (Set.Icc (-1) 1) ∧ (gaussianReal 0 1).real (Set.Icc (-1) 1) < 0.69 := sorry
example : cdf ((volume.restrict (Set.Icc 0 1)).withDensity fun x => ENNReal.ofReal (2 * x)) (1 / 2) = 1 / 4 := sorry
example : (volume.withDensity fun x : ℝ => ENNReal.ofReal (1 / x)) (Set.Ioo 0 1) = ⊤ := sorry
example : ∫ x in Set.Icc 0 1, x ∂(volume.withDensity fun x : ℝ => ENNReal.ofReal x) = 1 / 3 := sorry
example : (PMF.uniformOfFintype (Fin 2)).bindOnSupport (fun a _ => PMF.pure a.succ) 1 = 1 / 2 := sorry
example : avgRisk ![![0, 1], ![3, 0]] (Kernel.const (Fin 2) (Measure.dirac 1)) (Kernel.id : Kernel (Fin 2) _) Measure.count = 1 := sorry
example : bayesRisk ![![0, 2], ![3, 0]] (Kernel.const (Fin 2) (Measure.dirac ())) Measure.count = 2 := sorry
example : bayesRisk (fun (_ : Fin 1) (_ : Fin 0) => 0) Kernel.id 0 = ⊤ := sorry
end
