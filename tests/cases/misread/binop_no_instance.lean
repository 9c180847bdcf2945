structure A where v : Nat
def B := Nat
instance : Add A := ⟨fun a b => ⟨a.v * b.v⟩⟩
instance : Coe A B := ⟨fun a => a.v⟩
def val (b : B) : Nat := b
def a : A := ⟨3⟩

-- expect: true
-- with no `Add B`, Lean adds in `A` and casts the sum
theorem no_add : val (a + a) = 9 := sorry
def no_add_is_true : type_of% @no_add := by decide
