namespace Lemmascope

theorem not_forall_at {α : Sort _} {p : α → Prop} (a : α) (h : ¬p a) : ¬∀ x, p x :=
  fun all => h (all a)

theorem not_imp_at {q : Prop} {p : q → Prop} (h : ∀ hq, ¬p hq) (hq : q) : ¬∀ hq, p hq :=
  fun all => h hq (all hq)

/-- In a goal `¬ ∀ …`, supplies the first binder if it is an instance. If it is a hypothesis, that
becomes a later goal. -/
scoped macro "premise" : tactic =>
  `(tactic| first | refine not_forall_at inferInstance ?_ | refine not_imp_at (fun _ => ?_) ?_)

/-- In a goal `¬ ∀ …`, gives the next variable its value. The name is only for the reader. -/
scoped syntax "take " ident " := " term : tactic
scoped macro_rules
  | `(tactic| take $x := $value) =>
    `(tactic| first | refine not_forall_at $value ?_ | (premise; take $x := $value))

/-- In a goal `¬ ∀ …`, proves the next hypothesis. -/
scoped macro "meet" " by " proof:tacticSeq : tactic =>
  `(tactic| (
    repeat refine not_forall_at inferInstance ?_
    refine not_imp_at (fun _ => ?_) (by $proof)))

/-- Proves every goal about the values that were taken, unfolding the given definitions. -/
scoped syntax "evaluate" (" [" ident,* "]")? : tactic
scoped macro_rules
  | `(tactic| evaluate) => `(tactic| evaluate [])
  | `(tactic| evaluate [$names,*]) => `(tactic| all_goals (repeat' premise) <;> first
    | decide +kernel +revert
    | rfl
    | (intro; contradiction)
    | (simp +decide [$[$names:ident],*]; done)
    | (simp +decide [funext_iff, Fin.forall_fin_succ, Fin.exists_fin_succ, Option.forall,
        Option.exists, List.subset_def, $[$names:ident],*] <;> first | decide +kernel +revert | grind)
    | (cbv <;> first | decide +kernel +revert | (intro; contradiction) | grind)
    | ((repeat' first | decide +kernel +revert | constructor); done)
    | solve_by_elim (maxDepth := 12) only [rfl, $[$names:ident],*]
    | grind [$[$names:ident],*])

/-- Proves `False` from the hypotheses. -/
scoped syntax "contradict" (" [" ident,* "]")? : tactic
scoped macro_rules
  | `(tactic| contradict) => `(tactic| contradict [])
  | `(tactic| contradict [$names,*]) => `(tactic| first
    | contradiction
    | grind [$[$names:ident],*]
    | (simp_all +decide [$[$names:ident],*] <;> grind))

-- Mathlib has these, and Lean alone does not.
scoped instance (priority := low) {n : Nat} : Min (Fin n) := minOfLe
scoped instance (priority := low) {n : Nat} : Max (Fin n) := maxOfLe

end Lemmascope
