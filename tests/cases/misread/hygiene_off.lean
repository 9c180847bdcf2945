def x : Nat := 0
set_option hygiene false in
notation "X" => x

-- expect: true
-- without hygiene X is the local x
theorem hygiene_off_a (x : Nat) : X = x := rfl
