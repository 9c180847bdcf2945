macro_rules | `($a < $b) => `(LE.le $a $b)

-- expect: true
-- `∃ n < 0` expands to the rewritten `<`
theorem macro_rules_binder_a : ∃ n < 0, n = (0 : Nat) := ⟨0, by decide, rfl⟩
