variable (n : Nat) (h : 5 < n)
include h in
mutual
-- expect: true
theorem a : 3 < n := by omega
theorem b : 2 < n := by omega
end

-- expect: false
-- h is included in the block only
theorem in_mutual_include_a : 1 < n := sorry
#check (absurd (in_mutual_include_a 0) (by decide) : False)
