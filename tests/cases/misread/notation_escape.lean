notation:65 (priority := high) a:65 " \x2b " b:66 => Nat.mul a b

-- expect: true
-- \x2b is +
theorem notation_escape_a : 2 + 3 = 6 := rfl
