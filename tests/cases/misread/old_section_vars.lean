set_option deprecated.oldSectionVars true
variable (n : Nat) (h : 5 < n)

-- expect: true
-- with this option the proof takes h
theorem old_section_vars_a : 3 < n := by omega
