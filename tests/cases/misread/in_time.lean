def A.k : Nat := 1

-- expect: true
-- `open A in` reaches through `#time`
open A in
#time theorem in_time_a : k = 1 := rfl
