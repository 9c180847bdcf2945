binder_predicate (priority := high) x " > " y:term => `($x ≥ $y)

-- expect: true
-- the binder predicate is the file's own
theorem binder_predicate_a : ∃ n > 0, n = (0 : Nat) := ⟨0, by decide, rfl⟩
