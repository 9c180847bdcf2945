def k : Nat := 0
-- expect: true
theorem a : 1 = 1 := rfl where k : Nat := 1

-- expect: true
-- k is a.k
theorem a.where_theorem_a : k = 1 := rfl
