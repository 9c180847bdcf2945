notation "sumTo" f:max => (fun i : Nat => f i + i)
notation "dbl" => (fun i : Nat => sumTo (fun j : Nat => i * j))

-- expect: true
-- the two notations bind different i
theorem hygiene_nested_a : dbl 2 3 = 9 := rfl
