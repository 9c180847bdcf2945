def s (n : Nat) := s!"{if n = 0 then "/-" else "x"}"

-- expect: false
-- easy to lose in silence
theorem lost : 1 + 1 = 3 := sorry
/- a comment -/
def s2 (n : Nat) := s!"{if n = 0 then "-/" else "x"}"
-- expect: true
theorem t : 1 = 1 := rfl
