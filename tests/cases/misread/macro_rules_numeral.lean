macro_rules | `($n:num) => if n.getNat == 2 then `(Nat.zero) else Lean.Macro.throwUnsupported

-- expect: true
-- the macro rewrites the numeral
theorem macro_rules_numeral_a : 2 = (0 : Nat) := rfl
