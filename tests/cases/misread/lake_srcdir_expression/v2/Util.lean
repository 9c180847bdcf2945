def k : Nat := 1
