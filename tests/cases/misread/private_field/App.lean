import B

-- expect: true
-- S.m is private to B, so m is the root one
theorem S.private_field_a : m s = 0 := rfl
