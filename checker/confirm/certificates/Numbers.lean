namespace Lemmascope

/-- Writes out sums and quantifiers over small types, with those lemmas that the imports have. -/
scoped syntax "expand" " [" ident,* "]" : tactic
scoped macro_rules
  | `(tactic| expand [$names,*]) => do
    let lemmas ← #[`Fin.sum_univ_succ, `Fin.prod_univ_succ, `Fin.forall_fin_succ,
      `Fin.exists_fin_succ, `Fintype.sum_prod_type, `Finset.sum_range_succ, `Finset.prod_range_succ,
      `Finset.sum_Icc_succ_top, `Finset.prod_Icc_succ_top, `Finset.sum_filter, `tsum_fintype,
      `funext_iff, `Set.ext_iff, `Set.subset_def, `Set.indicator_apply, `Monovary, `Antivary,
      `Nat.choose_eq_descFactorial_div_factorial, `Nat.descFactorial_succ, `Nat.factorial_succ,
      `ascPochhammer_succ_eval, `descPochhammer_succ_eval, `abs_eq_max_neg, `Complex.ext_iff,
      `EuclideanSpace.norm_eq, `EuclideanSpace.dist_eq].filterM Lean.Macro.hasDecl
    let all := names.getElems ++ lemmas.map Lean.mkCIdent
    `(tactic| (try simp [$[$all:ident],*]) <;> try norm_num [$[$all:ident],*])

/-- Multiplies out square roots, and gives what is left to `grind`. -/
scoped macro "roots" : tactic => do
  let (pow, sqrt) := (Lean.mkCIdent `Real.sq_sqrt, Lean.mkCIdent `Real.sqrt_nonneg)
  `(tactic| (
    (repeat' constructor) <;>
    ((repeat (
      generalize h : $(Lean.mkIdent `Real.sqrt) _ = root at *
      have := h ▸ $sqrt _
      have : root ^ 2 = _ := h ▸ $pow (by norm_num)
      clear h))
     first | grind | nlinarith)))

/-- Shows two polynomials to differ, by their values at a small number. -/
scoped macro "by_values" : tactic => do
  let eval := Lean.mkIdent `Polynomial.eval
  `(tactic| (
    intro h
    have values := And.intro (congrArg ($eval 0) h) <| And.intro (congrArg ($eval 1) h) (congrArg ($eval 2) h)
    revert values
    expand []))

/-- As `evaluate`, and with Mathlib's tactics for the numbers that Lean cannot compute with. -/
scoped syntax "calculate" (" [" ident,* "]")? : tactic
scoped macro_rules
  | `(tactic| calculate) => `(tactic| calculate [])
  | `(tactic| calculate [$names,*]) => `(tactic| all_goals (repeat' premise) <;> first
    | decide +kernel +revert
    | (norm_num [$[$names:ident],*]; done)
    | (expand [$names,*] <;> first | decide +kernel +revert | grind | roots)
    | (by_values; done)
    | evaluate [$names,*])

scoped macro_rules
  | `(tactic| contradict [$names,*]) =>
    `(tactic| (norm_num [$[$names:ident],*] at * <;> first | grind | nlinarith))

end Lemmascope
