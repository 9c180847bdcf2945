namespace Lemmascope

/-- As `evaluate`, and with Mathlib's tactics for the numbers that Lean cannot compute with. -/
scoped syntax "weigh" (" [" ident,* "]")? : tactic
scoped macro_rules
  | `(tactic| weigh) => `(tactic| weigh [])
  | `(tactic| weigh [$names,*]) => `(tactic| all_goals (repeat' premise) <;> first
    | decide +kernel +revert
    | (norm_num [$[$names:ident],*]; done)
    | evaluate [$names,*])

end Lemmascope
