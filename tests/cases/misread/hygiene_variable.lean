variable (n : Nat)
local notation "M" => n + 1
local notation "G" => (fun n : Nat => n + M)

-- expect: true
-- the n of M is the section variable, not the one that G binds
theorem hygiene_variable_a : G 0 = n + 1 := by simp
