private def k : Nat := 1
