namespace Lemmascope

/-- `norm_num` does little in ℝ≥0∞, so each finite number there is written as a real one. -/
noncomputable def real (x : Real) : ENNReal := ENNReal.ofReal x

section
variable {a b : Real}

theorem real_zero : 0 = real 0 := ENNReal.ofReal_zero.symm
theorem real_one : 1 = real 1 := ENNReal.ofReal_one.symm
theorem real_ofNat (n : Nat) [n.AtLeastTwo] : (no_index (OfNat.ofNat n) : ENNReal) = real (OfNat.ofNat n) :=
  (ENNReal.ofReal_ofNat n).symm
theorem real_ofReal : ENNReal.ofReal a = real a := rfl
theorem real_coe (a : NNReal) : (a : ENNReal) = real a := ENNReal.ofReal_coe_nnreal.symm
theorem real_neg (ha : a < 0) : real a = real 0 := by simp [real, ha.le]
theorem real_add (ha : 0 ≤ a) (hb : 0 ≤ b) : real a + real b = real (a + b) := (ENNReal.ofReal_add ha hb).symm
theorem real_sub (hb : 0 ≤ b) : real a - real b = real (a - b) := (ENNReal.ofReal_sub a hb).symm
theorem real_mul (ha : 0 ≤ a) : real a * real b = real (a * b) := (ENNReal.ofReal_mul ha).symm
theorem real_pow (ha : 0 ≤ a) (n : Nat) : real a ^ n = real (a ^ n) := (ENNReal.ofReal_pow ha n).symm
theorem real_inv (ha : 0 < a) : (real a)⁻¹ = real a⁻¹ := (ENNReal.ofReal_inv_of_pos ha).symm
theorem real_div (x y : ENNReal) : x / y = x * y⁻¹ := rfl
theorem real_toReal (ha : 0 ≤ a) : (real a).toReal = a := ENNReal.toReal_ofReal ha
theorem real_eq (ha : 0 ≤ a) (hb : 0 ≤ b) : real a = real b ↔ a = b := ENNReal.ofReal_eq_ofReal_iff ha hb
theorem real_le (hb : 0 ≤ b) : real a ≤ real b ↔ a ≤ b := ENNReal.ofReal_le_ofReal_iff hb
theorem real_lt (ha : 0 ≤ a) : real a < real b ↔ a < b := ENNReal.ofReal_lt_ofReal_iff_of_nonneg ha

@[scoped simp] theorem real_eq_zero : real a = 0 ↔ a ≤ 0 := ENNReal.ofReal_eq_zero
@[scoped simp] theorem real_ne_top : real a ≠ ⊤ := ENNReal.ofReal_ne_top
@[scoped simp] theorem top_ne_real : ⊤ ≠ real a := ENNReal.top_ne_ofReal
@[scoped simp] theorem real_lt_top : real a < ⊤ := ENNReal.ofReal_lt_top
@[scoped simp] theorem real_zero_eq : real 0 = 0 := ENNReal.ofReal_zero
end

/-- Does the arithmetic of the finite numbers in ℝ≥0∞. `simp` knows that of 0 and ∞. -/
scoped macro "as_reals" : tactic =>
  `(tactic| simp (disch := first | (norm_num; done) | fail) only [real_zero, real_one, real_ofNat,
    real_ofReal, real_coe, real_neg, real_add, real_sub, real_mul, real_pow, real_inv, real_div,
    real_toReal, real_eq, real_le, real_lt, ne_eq])

/-- As `calculate`, in ℝ≥0∞ and with measures. -/
scoped syntax "weigh" (" [" ident,* "]")? : tactic
scoped macro_rules
  | `(tactic| weigh) => `(tactic| weigh [])
  | `(tactic| weigh [$names,*]) => do
    let lemmas ← #[`PMF.toOuterMeasure_apply_fintype, `PMF.ext_iff, `PMF.pure_apply,
      `PMF.toMeasure_apply_fintype, `MeasureTheory.measureReal_def,
      `MeasureTheory.isProbabilityMeasure_iff, `MeasureTheory.isFiniteMeasure_iff,
      `MeasureTheory.Measure.ext_iff_singleton, `MeasureTheory.ae_iff_of_countable,
      `MeasureTheory.lintegral_fintype, `ProbabilityTheory.Kernel.ext_iff].filterM Lean.Macro.hasDecl
    let all := names.getElems ++ lemmas.map Lean.mkCIdent
    `(tactic| all_goals (repeat' premise) <;> first
      | ((iterate 4 all_goals (expand [$all,*] <;> try as_reals)); done)
      | calculate [$names,*])

end Lemmascope
