namespace Lemmascope
section
open MeasureTheory ProbabilityTheory

-- On finite types, each of these is a formula in the masses of points.
variable {α β : Type*} [Fintype α] [MeasurableSpace α] [MeasurableSingletonClass α]
  [Fintype β] [MeasurableSpace β] [MeasurableSingletonClass β]
  {μ : Measure α} {ν : Measure β} {κ : Kernel α β}
set_option linter.unusedSectionVars false

@[scoped simp] theorem kernel_apply (f : α → Measure β) (a : α) :
    Kernel.ofFunOfCountable f a = f a := rfl

@[scoped simp] theorem isMarkovKernel_iff : IsMarkovKernel κ ↔ ∀ a, κ a .univ = 1 :=
  ⟨fun _ _ => measure_univ, fun h => ⟨fun a => ⟨h a⟩⟩⟩

@[scoped simp] theorem isFiniteKernel_iff : IsFiniteKernel κ ↔ ∀ a, κ a .univ < ⊤ :=
  ⟨fun _ _ => measure_lt_top _ _, fun h => ⟨∑ a, κ a .univ, ENNReal.sum_lt_top.2 fun a _ => h a,
    fun a => Finset.single_le_sum (f := (κ · .univ)) (by simp) (Finset.mem_univ a)⟩⟩

@[scoped simp high] theorem bind_mass (f : α → Measure β) (s : Set β) :
    μ.bind f s = ∑ a, f a s * μ {a} := by
  rw [Measure.bind_apply .of_discrete .of_discrete, lintegral_fintype]

@[scoped simp high] theorem map_mass (f : α → β) (s : Set β) : μ.map f s = μ (f ⁻¹' s) :=
  Measure.map_apply .of_discrete .of_discrete

@[scoped simp] theorem fst_mass (ρ : Measure (α × β)) (s : Set α) : ρ.fst s = ρ (Prod.fst ⁻¹' s) :=
  Measure.fst_apply .of_discrete

@[scoped simp] theorem snd_mass (ρ : Measure (α × β)) (s : Set β) : ρ.snd s = ρ (Prod.snd ⁻¹' s) :=
  Measure.snd_apply .of_discrete

@[scoped simp] theorem prod_mass [SFinite ν] (s : Set (α × β)) :
    μ.prod ν s = ∑ a, ν (Prod.mk a ⁻¹' s) * μ {a} := by
  rw [Measure.prod_apply .of_discrete, lintegral_fintype]

@[scoped simp] theorem compProd_mass [SFinite μ] [IsSFiniteKernel κ] (s : Set (α × β)) :
    (μ ⊗ₘ κ) s = ∑ a, κ a (Prod.mk a ⁻¹' s) * μ {a} := by
  rw [Measure.compProd_apply .of_discrete, lintegral_fintype]

@[scoped simp] theorem cond_mass (s t : Set α) : cond μ s t = (μ s)⁻¹ * μ (s ∩ t) :=
  cond_apply' .of_discrete μ

open Classical in
@[scoped simp high] theorem integral_mass (f : α → ℝ) :
    ∫ a, f a ∂μ = if ∀ a, f a = 0 ∨ μ {a} < ⊤ then ∑ a, (μ {a}).toReal * f a else 0 := by
  have : Integrable f μ ↔ ∀ a, f a = 0 ∨ μ {a} < ⊤ := by
    simp only [Integrable, HasFiniteIntegral, AEStronglyMeasurable.of_discrete, lintegral_fintype,
      ENNReal.sum_lt_top, ENNReal.mul_lt_top_iff, true_and, Finset.mem_univ, true_imp_iff,
      enorm_lt_top, enorm_eq_zero]
    exact forall_congr' fun a => by by_cases h : μ {a} = 0 <;> simp [h, or_comm]
  split_ifs with h
  · exact integral_fintype (this.2 h)
  · exact integral_undef (mt this.1 h)

/-- A mass that Mathlib leaves open, under a name that `simp` does not rewrite again. -/
def unspecified (μ : Measure α) (s : Set α) : ENNReal := μ s

@[scoped simp] theorem unspecified_whole [IsProbabilityMeasure μ] {s : Set α} (h : ∀ a, a ∈ s) :
    unspecified μ s = 1 := by
  rw [unspecified, Set.eq_univ_of_forall h, measure_univ]

@[scoped simp] theorem posterior_mass [StandardBorelSpace α] [Nonempty α] [IsFiniteMeasure μ]
    [IsFiniteKernel κ] (b : β) (s : Set α) :
    posterior κ μ b s = if (κ ∘ₘ μ) {b} = 0 then unspecified (posterior κ μ b) s
      else (μ ⊗ₘ κ) (s ×ˢ {b}) / (κ ∘ₘ μ) {b} := by
  split_ifs with h
  · rfl
  rw [ENNReal.eq_div_iff h (measure_ne_top _ _), mul_comm, ← lintegral_singleton (posterior κ μ · s),
    ← Measure.compProd_apply_prod .of_discrete .of_discrete, compProd_posterior_eq_map_swap,
    map_mass, Set.preimage_swap_prod]

end
end Lemmascope
