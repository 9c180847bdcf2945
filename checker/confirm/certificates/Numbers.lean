namespace Lemmascope

/-- As `evaluate`, and with Mathlib's tactics for the numbers that Lean cannot compute with. -/
scoped syntax "calculate" (" [" ident,* "]")? : tactic
scoped macro_rules
  | `(tactic| calculate) => `(tactic| calculate [])
  | `(tactic| calculate [$names,*]) => `(tactic| all_goals (repeat' premise) <;> first
    | decide +kernel +revert
    | (norm_num [$[$names:ident],*]; done)
    | evaluate [$names,*])

end Lemmascope
