def k : Nat := 0
