structure A where v : Nat
structure B where v : Nat
structure C where v : Nat
instance : Coe A B := ⟨fun _ => ⟨1⟩⟩
instance : Coe B C := ⟨fun b => ⟨b.v⟩⟩
instance : CoeOut A C := ⟨fun _ => ⟨2⟩⟩
def a : A := ⟨0⟩

-- expect: false
-- a chain of `Coe` comes before a `CoeOut`: 1
theorem chain : C.v a = 2 := sorry
def chain_is_false : ¬ type_of% @chain := by decide

instance : Coe A Nat := ⟨fun _ => 1⟩
instance : CoeDep A a Nat := ⟨2⟩

-- expect: false
-- `CoeDep` comes before `Coe`: 3
theorem dependent : Nat.succ a = 2 := sorry
def dependent_is_false : ¬ type_of% @dependent := by decide
